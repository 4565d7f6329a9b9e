"""What a line that YAML rejects or misreads was meant to be. The reader keeps the guess that parses best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from generator.common.errors import SOURCE_LENGTH

# What comes before the value: the indent, any dashes, and a key.
LINE = re.compile(r"(?P<head>\s*+(?:- +)*+(?:[^\s:\"'\[{#-][^:]{0,60}: +)?)(?P<value>\S.*)")
_BRACES = re.compile(r"\{\s*(\w[\w ]*: .*)\}(\s+# .*)?")
_WHOLE = re.compile(r"\"[^\"]*\"|'(?:[^']|'')*'|\[(?!\[).*\]|\{.*\}")
_UNSAFE_IN_BRACES = re.compile(r"[,\[\]{}]|: |:$|(?:^| )#|^[*\"'&!%@`|>?]")
KEYED = re.compile(r"( *(?:- +)?)([a-z_]+):(?: |$)")
_OPENS = re.compile(r":(?: +[|>][+-]?)?(?: +# .*)? *$")
NEARBY = 200  # lines
_BLOCK_START = re.compile(r"( *(?:- +)?)[^:#]+: +[|>][+-]? *$")
_FEW_TABS = 3  # lines; with more, the editor is putting them in


def quoted(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def with_quotes(line: str) -> str:
    """Return the line with its value in quotation marks. In {braces}, each value that needs them gets them."""
    match = LINE.match(line.rstrip())
    if not match:
        return line
    if braces := _BRACES.fullmatch(match["value"]):
        rewritten = f"{match['head']}{{{', '.join(map(_safe_pair, _pairs(braces[1])))}}}{braces[2] or ''}"
        if rewritten != line:
            return rewritten
    return match["head"] + quoted(match["value"])


def _pairs(inside: str) -> list[str]:
    """Split what stands inside { } into its "key: value" pairs. A comma within a value does not split it."""
    pairs: list[str] = []
    for piece in re.split(r", *(?=\w+: )", inside.strip()):
        if pairs and (pairs[-1].count("{") > pairs[-1].count("}") or pairs[-1].count('"') % 2):
            pairs[-1] += f", {piece}"
        else:
            pairs.append(piece)
    return pairs


def _safe_pair(pair: str) -> str:
    name, _, value = pair.partition(": ")
    value = value.strip()
    return f"{name}: {quoted(value)}" if _UNSAFE_IN_BRACES.search(value) and not _WHOLE.fullmatch(value) else pair


def write_it(line: str) -> str:
    """Return advice that shows the mended line, or that describes it if it is too long to show."""
    if len(line) >= SOURCE_LENGTH:
        return "Put quotation marks around the text, or start it with | and indent it below."
    return f"Write the line like this:\n        {line}"


@dataclass(frozen=True, slots=True)
class Repair:
    cause: str
    fix: str
    lines: tuple[str, ...]  # to stand in for the faulty line, and as many after it


def one_line(cause: str, line: str) -> Repair:
    return Repair(cause, write_it(line), (line,))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def lines_above(lines: Sequence[str], index: int) -> list[str]:
    """Return the nearby lines above this one, nearest first, without blank lines and comments."""
    return [line for line in reversed(lines[max(0, index - NEARBY) : index]) if line.strip()[:1] not in ("", "#")]


def indent_repairs(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """Yield the line at other indents, or with the dash that it lacks, the likeliest first."""
    line = lines[index].rstrip()
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    above, width = lines_above(lines, index), indent_of(line)
    # An odd indent is likely one space out; and under a key with no value, only an indented line makes sense.
    likeliest = [width - 1, width + 1] if width % 2 else []
    if above and _OPENS.search(above[0]):
        likeliest.append(indent_of(above[0].replace("- ", "  ", 1)) + 2)
    guesses = [" " * column + body for column in likeliest]
    guesses += _like_its_twins(line, body, [*above, *lines[index + 1 : index + NEARBY]])
    for moved in dict.fromkeys([*guesses, *(" " * column + body for column in _columns(above, body))]):
        if moved.lstrip() != body and moved.lstrip().startswith("-") and not body.startswith("-"):
            yield one_line("An entry starts with a dash.", moved)
        elif moved != line:
            yield one_line("This line does not line up with the ones above it.", moved)
    if ":" not in body and not body.startswith("-"):
        yield one_line("An entry starts with a dash.", f"{' ' * indent_of(line)}- {body}")


def _like_its_twins(line: str, body: str, nearby: list[str]) -> list[str]:
    """Return the line as it would be if it started like nearby lines that have the same key."""
    if not (own := KEYED.match(body)):
        return []
    twins = (twin[1] for twin in map(KEYED.match, nearby) if twin and twin[2] == own[2])
    lost_dash = line.removesuffix(body) + "- "
    starts = [start for start in dict.fromkeys(twins) if ("-" in start) == bool(own[1]) or start == lost_dash]
    starts.sort(key=lambda start: abs(indent_of(start) - indent_of(line.expandtabs(2))))
    return [start + body[len(own[1]) :] for start in starts[:3]]


def _columns(above: list[str], body: str) -> list[int]:
    """Return the columns at which the lines above, and their keys, start. The likeliest for this line come first."""
    is_entry = body.startswith("- ")
    alike: list[int] = []
    others: list[int] = []
    for line in above[:40]:
        width = indent_of(line)
        if line[width] in "\t\xa0":
            continue
        is_nearest = not others
        if _OPENS.search(line) and is_nearest:
            alike.append(width + 2)
        elif _OPENS.search(line):
            others.append(width + 2)
        if line.startswith("- ", width):
            alike.append(width if is_entry else width + 2)
        elif not is_entry:
            alike.append(width)
        others.append(width)
    return list(dict.fromkeys([*alike, *others, 0]))[:6]


def typing_repairs(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """Yield a repair for each mistake that may show in the line itself."""
    line = lines[index].rstrip()
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    indent = line.removesuffix(body)
    if indent.strip(" "):
        yield from _tab_repairs(lines, index, indent)
        return
    above = lines_above(lines, index)
    if line.startswith("```"):
        yield Repair("This line came along when the text was copied; it is not YAML.", "Delete it.", ("",))
    yield from _dash_repairs(indent, body)
    yield from _key_repairs(lines, index, indent, body)
    yield from _loose_text(lines, index, above)
    if len(line) < 10 * SOURCE_LENGTH and (match := LINE.match(line)):
        yield from _closing_repairs(match["head"], match["value"])
        yield from _quoting_repairs(match["head"], match["value"])
    if ":" not in body and body[0] != "-" and above and above[0].startswith(f"{indent}- "):
        yield one_line("An entry starts with a dash.", f"{indent}- {body}")


def _tab_repairs(lines: Sequence[str], index: int, indent: str) -> Iterator[Repair]:
    """Yield repairs for a line that is indented with a tab or a no-break space."""
    what = "a tab" if "\t" in indent else "a no-break space"
    cause = f"This line is indented with {what}; YAML allows only ordinary spaces."
    if sum(other.startswith("\t") for other in lines) > _FEW_TABS:
        spaced = tuple(re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), other) for other in lines[index:])
        fix = f"Replace each tab in this file with two spaces. {write_it(spaced[0])}"
        yield Repair(cause, fix, spaced)
    for moved in indent_repairs(lines, index):
        yield one_line(cause, moved.lines[0])


def _dash_repairs(indent: str, body: str) -> Iterator[Repair]:
    if re.match(r"-(?:[^\s-]|[\t\xa0])", body):
        yield one_line("The dash that starts an entry needs a space after it.", f"{indent}- {body[1:].lstrip()}")
    if re.match(r"[–—•*][ \t]", body):
        yield one_line(f'An entry starts with a plain hyphen, not "{body[0]}".', f"{indent}- {body[2:]}")


def _key_repairs(lines: Sequence[str], index: int, indent: str, body: str) -> Iterator[Repair]:
    """Yield repairs for a line that lacks its key, the key's colon, or the space after that."""
    line = indent + body
    if match := re.match(r"( *(?:- +)?\w+):(?!//)\xa0?(\S.*)", line):
        yield one_line("The colon needs an ordinary space after it.", f"{match[1]}: {match[2]}")
    match = re.match(r"( *(?:- +)?)([a-z_]+)(?: *[=;：] *| +|$)([^:]*)$", line)
    if match and any(other.startswith(f"{match[1]}{match[2]}:") for other in lines):
        yield one_line("This line needs a colon after its first word.", f"{match[1]}{match[2]}: {match[3]}".rstrip())
    below = lines[index + 1] if index + 1 < len(lines) else ""
    if re.match(r"- +[^:]+$", body) and KEYED.match(below) and indent_of(below) == len(indent) + 2:
        yield one_line('An entry of several lines starts with "name:".', f"{indent}- name: {body[1:].lstrip()}")


def _loose_text(lines: Sequence[str], index: int, above: list[str]) -> Iterator[Repair]:
    """Yield repairs for text of several lines that is not marked, or not indented, as such."""
    line = lines[index]
    if not above or KEYED.match(line):
        return
    if (start := _BLOCK_START.match(above[0])) and indent_of(line) <= len(start[1]):
        outside = (i for i in range(index + 1, len(lines)) if KEYED.match(lines[i]) or lines[i].startswith("- "))
        end = next(outside, len(lines))
        margin = " " * (len(start[1]) + 2)
        fix = f"Start each of its lines with {len(margin)} spaces."
        yield Repair(
            "This text must be indented further than its key.", fix, tuple(margin + t for t in lines[index:end])
        )
    owner = next((other for other in above if indent_of(other) < indent_of(line)), "")
    keyed = KEYED.match(owner)
    runs_on = keyed and owner[keyed.end() :][:1].isalnum() and indent_of(line) > len(keyed[1])
    if keyed and runs_on and re.search(r":( |$)", line):
        fix = f'Write "{keyed[2]}: >" above, and move the text that was after it to the next line, indented.'
        yield Repair("YAML reads the colon in this text as the start of a new key.", fix, (line.replace(":", ";"),))


def _closing_repairs(head: str, value: str) -> Iterator[Repair]:
    """Yield repairs for a value whose quotation marks or brackets are unclosed, misplaced or of the wrong sort."""
    start = value[0]
    if start == '"' and value.count(start) == 1:
        yield one_line("This quotation mark is never closed.", head + value + start)
    if start == '"' and value.endswith(start) and value.count(start) == 2 and "\\" in value:
        yield one_line(
            "Between double quotation marks, YAML reads \\ as the start of a code.", head + quoted(value[1:-1])
        )
    for opening, closing in ("[]", "{}"):
        if start == opening and value.count(opening) > value.count(closing):
            yield one_line(f"This {opening} is never closed.", head + value + closing)
    if after := re.fullmatch(r"(\[[^\[\]]*,[^\[\]]*)\],? *(\w[^\[\]]*)", value):
        yield one_line("This is outside the list's brackets.", f"{head}{after[1]}, {after[2]}]")


def _quoting_repairs(head: str, value: str) -> Iterator[Repair]:
    """Yield the one repair, if any, for a value that needs quotation marks or braces around it."""
    start = value[0]
    needs = "This text needs quotation marks around it"
    if start == "{" and (mended := with_quotes(head + value)).startswith(head + "{"):
        yield one_line("Inside { }, text that holds a comma, a colon or a symbol needs quotation marks.", mended)
    elif start in "\"'" and head.strip():
        yield one_line(f"{needs}: YAML ends quoted text at the next quotation mark.", head + quoted(value))
    elif start in "*[{&!%@`|>?,-" and head.strip():
        yield one_line(f"{needs}: a {start} at the start of text means something else in YAML.", head + quoted(value))
    elif ":" in head and re.fullmatch(r"\w[\w ]*: +[+-]?\d+", value) and not re.search("text|name|brief", head):
        yield one_line("Names with values go inside { }.", f"{head}{{{value}}}")
    elif ":" in head and (": " in value or value.endswith(":")):
        yield one_line(f"{needs}: YAML reads its colon as the start of a new key.", head + quoted(value))
