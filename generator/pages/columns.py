"""The widths of the columns of a table that was typed in prose, or that has chosen columns."""

from collections.abc import Sequence

from markupsafe import Markup

_PADDING = 1.6  # letters between columns
_LETTER = 0.5  # ems
_SURE_FIT = 0.6  # of the room: a card has less
_SHORTEST_LINE = 12  # letters, in a column of sentences


def table_opening(rows: Sequence[Sequence[str]], across: int, room: int, classes: str = "") -> Markup:
    """`rows` has each cell's words; `room` is in letters.

    The typesetter fits columns to their content, but lets a table that is too wide run off the page. So the style
    sheet is told how many ems the longest words need, and makes the type smaller to suit. A table that may be too
    wide even then gets fixed columns, in which a word is broken sooner than lost.
    """
    widths = [0.0] * across
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], *map(_width, cell.split()), min(_width(cell) / 3, _SHORTEST_LINE))
    widths = [width + _PADDING for width in widths[:-1]] + [max(1, widths[-1])]
    total = sum(widths)
    opening = Markup('<table class="typed-table{}" style="--needs:{:.1f}">')
    if total <= room:
        return opening.format(classes + " wide" * (total > room * _SURE_FIT), total * _LETTER)
    columns = Markup().join(Markup('<col style="width:{:.2f}%">').format(100 * width / total) for width in widths)
    return opening.format(classes + " wide crowded", total * _LETTER) + Markup("<colgroup>{}</colgroup>").format(
        columns
    )


def _width(text: str) -> float:
    """Roughly, in average letters."""
    return sum(
        0.55
        if c in " fijlrt.,:;'’!()/-"
        else 2
        if c >= "\u2e80" or c == "—"
        else 1.5
        if c in "mwMW%"
        else 1
        if c.islower()
        else 1.2
        for c in text
    )
