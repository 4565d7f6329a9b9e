"""What a key that the model does not have may have been meant to be: another key, or one of an entry's details."""

import re
from collections.abc import Iterator, Sequence

from generator.common.names import by_key, key
from generator.content.yaml.slips import Reading, end_of, split
from generator.content.yaml.to_model import Stray

DETAILS = "details"
_PIECE = re.compile(r"""(?<=[ \[{])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|.""")


def key_slips(lines: Sequence[str], index: int, strays: Sequence[Stray]) -> Iterator[Reading]:
    """Yield the readings of the first stray key on this line. Those that go under "details" all go together."""
    stray = next((stray for stray in strays if stray.name.place.line == index + 1), None)
    if not stray:
        return
    for meant in stray.meant:
        yield Reading(index, index + 1, (_renamed(lines[index], stray.name, meant),))
        if meant != DETAILS:
            continue
        moved = [other.name for other in strays if other.owner is stray.owner and DETAILS in other.meant]
        # A label is spelled as the rest of the file spells it.
        typed = re.findall(r"(?m)(?:^ +|[{,] *)(\w[\w ]{0,60}):", "\n".join(lines))
        usual = by_key((label, label) for label in typed if label not in moved)
        labels = {str(name): usual.get(key(name), name) for name in moved}
        if stray.owner.typed:
            mended = lines[index].replace(stray.owner.typed, _moved_in_braces(stray.owner.typed, labels), 1)
            yield Reading(index, index + 1, (mended,))
        else:
            own = [name.place.line - 1 for name in stray.owner if key(name) == DETAILS]
            yield _moved_in_lines(lines, [name.place.line - 1 for name in moved], own, labels)


def _renamed(text: str, old: str, new: str) -> str:
    return re.sub(rf"(^ *(?:- +)?|[{{,] *){re.escape(old)}(?= *:)", lambda found: found[1] + new, text, count=1)


def _pairs(braces: str) -> list[str]:
    """Return the "key: value" pairs that stand directly in these braces."""
    pairs, depth = [""], 0
    for piece in _PIECE.findall(braces[1:-1]):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and not depth:
            pairs.append("")
        else:
            pairs[-1] += piece
    return [pair.strip() for pair in pairs if pair.strip()]


def _moved_in_braces(braces: str, labels: dict[str, str]) -> str:
    kept, details = [], []
    for pair in _pairs(braces):
        name, _, value = map(str.strip, pair.partition(":"))
        if name in labels:
            details.append(f"{labels[name]}: {value}")
        elif key(name) == DETAILS and value.startswith("{"):
            details += _pairs(value)
        else:
            kept.append(pair)
    return "{" + ", ".join([*kept, DETAILS + ": {" + ", ".join(details) + "}"]) + "}"


def _moved_in_lines(lines: Sequence[str], moved: list[int], own: list[int], labels: dict[str, str]) -> Reading:
    """Return the lines with the keys at `moved` gathered under one "details", which may be at `own` already."""
    margin, details, kept = " " * len(split(lines[moved[0]])["start"]), list[str](), list[str]()
    start = stop = min(moved + own)
    for index in sorted(moved + own):
        kept += lines[stop:index]
        stop, line = end_of(lines, index), split(lines[index])
        if index in moved:
            first = _renamed(lines[index], line["key"] or "", labels.get(line["key"], ""))
            details += [f"  {text}".rstrip() for text in (first, *lines[index + 1 : stop])]
        elif line["value"].startswith("{") and line["value"].endswith("}"):
            details += [f"{margin}  {pair}" for pair in _pairs(line["value"])]
        else:
            details += lines[index + 1 : stop]
    has_own_line = own and not split(lines[own[0]])["value"].endswith("}")
    return Reading(start, stop, (lines[own[0]] if has_own_line else f"{margin}{DETAILS}:", *details, *kept))
