"""The usual slips in typing YAML, each undone. Nothing here chooses among the readings: `mending.py` tries them all."""

import re
from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from generator.common.errors import SOURCE_LENGTH

_NEARBY = 200  # lines
_MARGIN = " \t\xa0"
_LINE = re.compile(r"(?P<head>(?P<start>[ \t\xa0]*+(?:- +)*+)(?:(?P<key>\w[^:\"]{0,60}):(?: +|$))?)(?P<value>.*)")
_KEY = r"(^ *+(?:- +)?|[{,] *(?=.*\}))"  # what may stand before a key
_VALUE_START = r"(?:(?<=: )|(?<=- )|(?<=, )|(?<=[^\[]\[))(?=\S)"
_VALUE_END = r"(?<=\S)(?= *[,\]}]| +# | *$)"
_NEEDS_QUOTES = "This text needs quotation marks: YAML takes a colon or a symbol in it for a mark of its own."
_NEEDS_COLON = "This key needs a colon.", "Put a colon after the key."
QUOTE_IT = "Put quotation marks around the text."
QUOTE_IT_OR_ADD_KEYS = (
    "If it is all one text, put quotation marks around it. "
    'If not, give each part a key, a colon and a space, like "text: Sharp".'
)

# Where one mark may be missing or wrong, what goes there, and the cause and the fix to report.
_MARKS = (
    # As in "text:Stew".
    (_KEY + r"(\w[\w ]*):(?!//)\s?", r"\1\2: ", "The colon needs a space after it.", "Put a space after the colon."),
    # As in "text Stew".
    *((_KEY + rf"((?:\w+ ){{{n}}}\w+)(?: *[=;：] *| +|$)", r"\1\2: ", *_NEEDS_COLON) for n in range(3)),
    # As in "-Cook".
    (r"^( *)-\s?(?=[^\s-])", r"\1- ", "The dash needs a space after it.", "Put a space after the dash."),
    # As in "– Cook".
    (r"^( *)[–—•*]\s", r"\1- ", "An entry starts with a plain hyphen.", "Start it with - and a space."),
    # As in "```yaml".
    (r"^```.*", "", "This line came along when the text was copied.", "Delete it."),
    # As in "{name: Cup price: 1}".
    (r"(?<=[^\s,:-])(?= +(?:\w+ ){0,3}\w+: | +[\"\[{]|$)", ",", "A comma is missing here.", "Add the comma."),
    # As in "[Ash, Lew] Zinnia".
    (r"(,[^\[\]]*)\],? *(\w[^\[\]]*)$", r"\1, \2]", "This is outside the list's brackets.", "Move the ] to the end."),
    # As in "text: Stew #mine".
    (r"(?<= )#(?![0-9a-fA-F]{3,6}\b)(?=[^\W\d])", "# ", "This # starts a comment.", "Put a space after the #."),
    # As in "boxes: Uses: 2".
    (r"(?<=: )(\w[\w ]*: [^#]*[^#\s])", r"{\1}", "Names with values go inside { }.", "Put { } around the pair."),
    # As in "hp: [8]".
    (r"(?<=: )\[([^\[\],]*)\](?= *[,}]|$)", r"\1", "One thing goes here, not a list.", "Take the brackets away."),
    # As in "- Cook, with keys below it".
    (r"^( *- +)(\w[^:]*):?$", r"\1name: \2", 'An entry of several lines starts with "name:".', 'Add "name:".'),
)


class Reading(NamedTuple):
    """What some lines may have been meant to be. One that is not sure is never offered, but it casts doubt."""

    start: int  # the index of the first line
    stop: int
    lines: tuple[str, ...]
    cause: str = ""
    fix: str = ""
    sure: bool = True


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_typed(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def split(line: str) -> re.Match[str]:
    """Return the line's `head`, which is its `start` and any `key`, and its `value`."""
    parts = _LINE.match(line.rstrip())
    assert parts
    return parts


def outline(lines: Sequence[str], index: int) -> list[int]:
    """Return the index of the line above this one, and of each line that that one stands under."""
    found: list[int] = []
    for above in reversed(range(max(0, index - _NEARBY), index)):
        if is_typed(lines[above]) and (not found or indent_of(lines[above]) < indent_of(lines[found[-1]])):
            found.append(above)
    return found


def end_of(lines: Sequence[str], index: int, column: int | None = None) -> int:
    """Return the index after this line and all below it that are indented past the column, or else past its key."""
    if column is None:
        line = split(lines[index])
        column = len(line["start"]) if line["key"] else indent_of(line[0])
    below = range(index + 1, len(lines))
    inside = takewhile(lambda i: not is_typed(lines[i]) or indent_of(lines[i]) > column, below)
    return max((i for i in inside if is_typed(lines[i])), default=index) + 1


def _nearby(lines: Sequence[str], index: int) -> str:
    return "\n".join(lines[max(0, index - _NEARBY) : index + _NEARBY])


def typing_slips(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the line with one mark put right, or one text quoted, in each possible way."""
    line = lines[index].rstrip()
    if len(line) > SOURCE_LENGTH:
        yield from _whole_text_quoted(lines, index)
        return
    for pattern, mark, cause, fix in _MARKS:
        each = (line[: at.start()] + at.expand(mark) + line[at.end() :] for at in re.finditer(pattern, line))
        for mended in (*each, re.sub(pattern, mark, line)):
            yield Reading(index, index + 1, (mended.rstrip(),), cause, fix)
    yield from _paired(lines, index)
    yield from _whole_text_quoted(lines, index)
    if split(line)["value"][:1] in "[{" or line.endswith((",", "]", "}")):
        yield from _part_quoted(lines, index)
    if row := re.fullmatch(r"( *- +)(?![a-z_]+:)(\w[^:]*): +(.+?)( +# .*)?", line):
        yield from _quoted(index, row[1], line[row.start(2) : row.end(3)], row[4] or "")
        apart = f"{row[1]}{{name: {row[2]}, text: {in_quotes(row[3])}}}"
        yield Reading(index, index + 1, (apart,), _NEEDS_QUOTES, 'Put "name:" and "text:" before its parts.', False)


def _paired(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the line with a bracket or a quotation mark added where a value starts or ends."""
    line = lines[index].rstrip()
    so_far = "".join(lines[i] for i in (*outline(lines, index), index))
    for opening, closing in ("[]", "{}", '""', "''"):
        unclosed = f"This {opening} is never closed.", f"Put a {closing} where it ends."
        for found in re.finditer(_VALUE_END, line):
            # After a colon, any mark at all would get the parser past it.
            if opening in (line if line[found.end() - 1] == ":" else so_far):
                yield Reading(index, index + 1, (line[: found.end()] + closing + line[found.end() :],), *unclosed)
        unopened = f"This {closing} is never opened.", f"Put a {opening} where it starts."
        for found in re.finditer(_VALUE_START, line):
            if closing in line[found.end() :] and closing != "'":  # That is most likely an apostrophe.
                yield Reading(index, index + 1, (line[: found.end()] + opening + line[found.end() :],), *unopened)


def _part_quoted(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the line with each stretch inside its brackets in quotation marks."""
    line, nearby = lines[index].rstrip(), _nearby(lines, index)
    for start, end in product(re.finditer(_VALUE_START, line), re.finditer(_VALUE_END, line)):
        text = line[start.end() : end.end()]
        # After a comma, a word with a colon is likely a key, and surely one if no sentence could run on into it.
        if re.search(r"[,:#\[{]|^\W", text) and not re.search(r"(?:\W, *\w|, *[A-Z])[\w ]*: ", text):
            words = re.findall(r", (\w+) ", text)  # A key may have lost its colon.
            sure = not re.search(r", [\w ]+:", text) and not any(f" {word}:" in nearby for word in words)
            # Only prose is sure to hold a comma. After any other value, a key may have been left out.
            may_be_several = ", " in text and re.search(r"(?<!\btext): +$", line[: start.end()].partition("{")[2])
            for reading in _quoted(index, line[: start.end()], text, line[end.end() :]):
                fix = QUOTE_IT_OR_ADD_KEYS if may_be_several else reading.fix
                yield reading._replace(fix=fix, sure=reading.sure and sure and not may_be_several)


def _whole_text_quoted(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the line's value in quotation marks, with the lines that it runs on to and without its comment."""
    line = split(lines[index])
    if not line["head"].strip() or re.match(r"[|>][+-]?(?: +#.*)?$|# |$|\{\w[\w ]*: ", line["value"]):
        return
    *texts, last = line["value"], *lines[index + 1 : end_of(lines, index)]
    keys = (split(text)["key"] for text in [*texts, last][1:_NEARBY])
    if any(name and _nearby(lines, index).count(f" {name}:") > 1 for name in keys):
        return  # That line is a key like the others of its name, and no part of this text.
    last, mark, comment = last.rstrip().partition(" # ")
    yield from _quoted(index, line["head"], "\n".join([*texts, last.rstrip()]), mark + comment)


def _quoted(index: int, before: str, text: str, after: str) -> Iterator[Reading]:
    """Yield the text in quotation marks, unless it has those already or has lost one of a pair of marks."""
    if re.fullmatch(r'"[^"]*"', text):
        if "\\" not in text:
            return
        text = text[1:-1]
    quotes = len(re.findall(r'(?<!\d)"', text)) if text.count('"') % 2 else 0  # After a digit, it may be inches.
    if quotes % 2 == 0 and text.count("[") == text.count("]") and text.count("{") == text.count("}"):
        mended = tuple((before + in_quotes(text) + after).split("\n"))
        sure = not re.search(r"\n *[-|\n#]| # ", text)  # Quotation marks would join paragraphs, lists and tables.
        fix = QUOTE_IT if sure else "Start the text with |, and indent it below."
        yield Reading(index, index + len(mended), mended, _NEEDS_QUOTES, fix, sure)


def in_quotes(text: str) -> str:
    return "'" + text.replace("'", "''") + "'" if '"' in text or "\\" in text else f'"{text}"'


def indent_slips(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the line at each indent that those around it allow: alone, with a dash, and with all that is under it."""
    line = lines[index].rstrip()
    body, width = line.lstrip(_MARGIN), indent_of(line)
    if re.match(r"-[^\s\d]|[–—•]|```", body):  # The fault is in its first mark.
        return
    cause = "This line does not line up with the ones around it."
    if line[width] in _MARGIN:
        cause = "This line is indented with a tab or a no-break space; YAML allows only ordinary spaces."
    under = lines[index : end_of(lines, index, width)]
    yield from _pasted_text(lines, index)
    yield from _carried_on(lines, index)
    margins = [" " * column for column in _columns(lines, index)]
    for margin in margins:
        if not body.startswith("- ") and _has_rows_at(lines, index, margin):
            yield Reading(index, index + 1, (f"{margin}- {body}",), "An entry starts with a dash.", "Add a dash.")
    for margin in margins:
        fix = f"Indent it by {len(margin)} spaces." if margin else "Move it to the left edge."
        if not (split(line)["key"] or body.startswith("- ")):
            fix = f"If it carries on the text above, {fix.lower()}"
        yield Reading(index, index + 1, (margin + body,), cause, fix)
        if len(under) > 1:
            moved = tuple(re.sub(rf"^ {{{width}}}(?=.)", margin, other) for other in under)
            yield Reading(index, index + len(under), moved, cause, fix)
    if line[width] in _MARGIN:
        odd = [i for i, other in enumerate(lines) if re.match(r" *[\t\xa0]", other)] or [index]
        spaced = (re.sub(r"^\s+", lambda margin: " " * len(margin[0].expandtabs(2)), other) for other in lines)
        fix = "Replace each tab in this file with two spaces, and each no-break space with one."
        yield Reading(odd[0], odd[-1] + 1, tuple(spaced)[odd[0] : odd[-1] + 1], cause, fix)
    yield from _spare_key(lines, index)


def _spare_key(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the line taken out, if its key is typed twice. Which of the two is wanted is never sure."""
    own = split(lines[index])
    parent = next((i for i in outline(lines, index) if indent_of(lines[i]) < len(own["start"])), 0)
    others = map(split, lines[max(parent, index - _NEARBY) : index])
    if own["key"] and any((other["key"], len(other["start"])) == (own["key"], indent_of(own[0])) for other in others):
        stop = end_of(lines, index)
        yield Reading(index, stop, ("",) * (stop - index), "This key is given twice.", "Delete one.", sure=False)


def _has_rows_at(lines: Sequence[str], index: int, margin: str) -> bool:
    """Say whether the row before this line, or the one after it, has its dash after this margin."""
    around = [*outline(lines, index), *range(index + 1, min(end_of(lines, index, len(margin)) + 3, len(lines)))]
    return any(lines[i].startswith(f"{margin}- ") for i in around)


def _columns(lines: Sequence[str], index: int) -> list[int]:
    """Return the columns at which a line could start here."""
    below = [indent_of(line) for line in lines[index + 1 : index + _NEARBY] if is_typed(line)][:1]
    columns = []
    for above in (split(lines[i]) for i in outline(lines, index)):
        if above["key"]:
            columns.append(len(above["start"]) + 2)
        columns += [indent_of(above[0]), len(above["start"])]
    return list(dict.fromkeys([*below, *columns, 0]))


def _carried_on(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the lines below a quoted text moved inside its quotation marks. That is never sure."""
    above = split(lines[index - 1])
    rest = list(takewhile(_is_only_words, lines[index : index + _NEARBY]))
    if index and rest and above["value"].endswith(('"', "'")):
        mark, margin = above["value"][-1], " " * (len(above["start"]) + 2)
        *moved, last = above[0][:-1], *(margin + line.strip().replace(mark, "") for line in rest)
        cause = "The line below this one is outside its quotation marks."
        fix = (
            f"If line {index + 1} carries on this text, indent it by {len(margin)} spaces, "
            f"and move the closing {mark} to the end of the text."
        )
        yield Reading(index - 1, index + len(rest), (*moved, last + mark), cause, fix, sure=False)


def _is_only_words(line: str) -> bool:
    return is_typed(line) and not split(line)["head"].strip()


def _pasted_text(lines: Sequence[str], index: int) -> Iterator[Reading]:
    """Yield the lines below a | moved under it. Where such text ends is never sure."""
    above = split(lines[index - 1])
    if index and above["value"] in ("|", ">"):
        text = takewhile(lambda line: not re.match(r"- | *(?:- +)?[a-z_]+:( |$)", line), lines[index:])
        margin = " " * (len(above["start"]) + 2)
        moved = tuple(margin + line for line in text)
        cause, fix = "This text must be indented further than its key.", "Indent all of the text."
        if moved:
            yield Reading(index, index + len(moved), moved, cause, fix, sure=False)
