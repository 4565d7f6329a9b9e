"""Right-to-left HTML. WeasyPrint orders the words within one element, but not across elements, unless it is told."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

_TOKEN = re.compile(r"<(?:br|img)\b[^>]*>|<(\w+)[^>]*></\1>|(?P<tag><[^>]*>)|&[#\w]+;|.", re.DOTALL)
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}


class _Atom(NamedTuple):
    """A character or an empty element, with the opening tags that it is inside."""

    html: str
    inside: tuple[str, ...]
    direction: str


def in_reading_order(html: str, direction: str) -> str:
    """Return a line of HTML that runs in `direction`, with each phrase that runs the other way marked as one."""
    atoms, other = _atoms(html), "ltr" if direction == "rtl" else "rtl"
    strong = (index for index, atom in enumerate(atoms) if atom.direction)
    for runs, group in groupby(strong, lambda index: atoms[index].direction):
        places = list(group)
        start, stop = places[0], places[-1] + 1
        # Its numbers go with it: 2d6+1 is one word.
        while start and atoms[start - 1].html.isdigit():
            start -= 1
        while number := re.match(r"[-+−*×/.,]?\d", "".join(atom.html for atom in atoms[stop : stop + 2])):
            stop += number.end()
        if runs == other:
            atoms[start:stop] = [a._replace(inside=(f'<span dir="{other}">', *a.inside)) for a in atoms[start:stop]]
    return _written(atoms)


def _atoms(html: str) -> list[_Atom]:
    atoms, inside = [], tuple[str, ...]()
    for token in _TOKEN.finditer(html):
        if tag := token["tag"]:
            inside = inside[:-1] if tag.startswith("</") else (*inside, tag)
        else:
            atoms.append(_Atom(token[0], inside, _DIRECTIONS.get(unicodedata.bidirectional(token[0][0]), "")))
    return atoms


def _written(atoms: list[_Atom]) -> str:
    html, inside = list[str](), tuple[str, ...]()
    for atom in (*atoms, _Atom("", (), "")):
        shared = len(inside)
        while inside[:shared] != atom.inside[:shared]:
            shared -= 1
        html += (f"</{tag[1:-1].split()[0]}>" for tag in reversed(inside[shared:]))
        html += (*atom.inside[shared:], atom.html)
        inside = atom.inside
    return "".join(html)
