"""The columns of an odds chart. Lengths are ems."""

from collections.abc import Callable
from typing import NamedTuple

from generator.views.rules import Chart

_LEAST_BAR, _GOOD_BAR = 3, 5
_SWATCH = 1.6
_ONE_LINE = 9  # A name with more letters may wrap.
_MOST_ROWS = 18  # A chart with more may break across pages.


class ChartColumns(NamedTuple):
    indent: float  # The bars start here.
    widths: list[float]
    rights: list[float]  # These go to the right edge: first from the bars, and then from each column.
    names_fit: bool  # The results' names fit side by side, each over its figures.
    beside_shades: float  # This is the room for a group's name.
    least_width: float
    is_long: bool  # Each group of a long chart has the key again.


def chart_columns(chart: Chart, measure: Callable[[str], float], room: float) -> ChartColumns:
    """Return the columns that fit the room. `measure` gives the width of a word."""
    bars = [bar for _, group in chart.groups for bar in group]
    indent = max(1.8, *(measure(bar.label) + 0.4 for bar in bars))
    narrow = max(4, *(len(figure) for bar in bars for figure in bar.figures)) * 0.6 - 0.1
    names = (band.name.split() if len(band.name) > _ONE_LINE else [band.name] for band in chart.check.bands)
    widths = [round(max(narrow, *(measure(word) + 0.6 for word in words)), 2) for words in names]
    names_fit = indent + _GOOD_BAR + sum(widths) <= room
    if not names_fit:
        widths = [round(narrow, 2)] * len(widths)
    rights = [round(sum(widths[at:]), 2) for at in range(len(widths) + 1)]
    least = round(indent + _LEAST_BAR + rights[0], 1)
    is_long = len(bars) + len(chart.groups) > _MOST_ROWS
    return ChartColumns(round(indent, 2), widths, rights, names_fit, room - rights[1] - _SWATCH, least, is_long)
