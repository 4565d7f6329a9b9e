"""The columns of an odds chart. Lengths are ems."""

from collections.abc import Callable
from typing import NamedTuple

from generator.views.rules import Chart

_LEAST_BAR, _GOOD_BAR = 3, 5
_SWATCH = 1.6
_ONE_LINE = 9  # letters: a longer name may wrap
_MOST_ROWS = 18  # that are kept on one page


class ChartColumns(NamedTuple):
    indent: float  # of the bars
    widths: list[float]
    rights: list[float]  # from each column to the right edge; the first is from the bars
    names_fit: bool  # side by side, each over its figures
    beside_shades: float  # room for a group's name
    least_width: float
    is_long: bool  # so that each group has the key again


def chart_columns(chart: Chart, measure: Callable[[str], float], room: float) -> ChartColumns:
    bars = [bar for _, group in chart.groups for bar in group]
    indent = max(1.8, *(measure(bar.label) + 0.4 for bar in bars))
    narrow = max(4, *(len(figure) for bar in bars for figure in bar.figures)) * 0.6 - 0.1
    names = (band.name.split() if len(band.name) > _ONE_LINE else [band.name] for band in chart.check.bands)
    widths = [round(max(narrow, *(measure(word) + 0.6 for word in words)), 2) for words in names]
    if not (names_fit := indent + _GOOD_BAR + sum(widths) <= room):
        widths = [round(narrow, 2)] * len(widths)
    rights = [round(sum(widths[at:]), 2) for at in range(len(widths) + 1)]
    least, is_long = round(indent + _LEAST_BAR + rights[0], 1), len(bars) + len(chart.groups) > _MOST_ROWS
    return ChartColumns(round(indent, 2), widths, rights, names_fit, room - rights[1] - _SWATCH, least, is_long)
