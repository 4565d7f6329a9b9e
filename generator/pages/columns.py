"""The widths of the columns of a table that was typed in prose."""

from collections.abc import Sequence

from markupsafe import Markup

_PADDING = 1.8  # characters between columns
_SURE_FIT = 0.7  # of a column of the page: cards and sheets have less room than that
_SMALLEST_TYPE = 0.7


def table_opening(rows: Sequence[Sequence[str]], across: int, room: int) -> Markup:
    """`rows` has each cell's words; `room` is in characters.

    The typesetter fits columns to their content, but lets a table that is too wide run off the page. So a table
    that may be too wide gets fixed columns in the ratio of their longest words, and smaller type if it needs it.
    """
    least, most = [_PADDING] * across, [_PADDING] * across
    for row in rows:
        for column, cell in enumerate(row):
            least[column] = max(least[column], _PADDING + max(map(_width, cell.split()), default=0))
            most[column] = max(most[column], _PADDING + _width(cell))
    if sum(least) <= room * _SURE_FIT:
        return Markup('<table class="typed-table">')
    spare, wanted = max(0, room - sum(least)), sum(most) - sum(least)
    share = min(1, spare / wanted) if wanted else 0
    widths = [low + (high - low) * share for low, high in zip(least, most, strict=True)]
    scale = max(_SMALLEST_TYPE, min(1, room / sum(least)))
    columns = Markup().join(Markup('<col style="width:{:.2f}%">').format(100 * w / sum(widths)) for w in widths)
    opening = Markup('<table class="typed-table crowded" style="--scale:{:.2f}em"><colgroup>{}</colgroup>')
    return opening.format(scale, columns)


def _width(text: str) -> float:
    """Roughly, in average letters."""
    return sum(
        0.55
        if c in " fijlrt.,:;'’!()/-"
        else 2
        if c >= "\u2e80"
        else 1.5
        if c in "mwMW%"
        else 1
        if c.islower()
        else 1.2
        for c in text
    )
