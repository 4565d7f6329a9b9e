"""Guesses at a rejected line whose mistake is in how it is typed, not where it starts."""

import re
from collections.abc import Iterator, Sequence

from generator.content.problems import SOURCE_LENGTH
from generator.content.reading.repairs import KEYED, Repair, indent_of, lines_above, one_line, shifts
from generator.content.reading.rewriting import LINE, quoted, with_quotes, write_it

_BLOCK_START = re.compile(r"( *(?:- +)?)[^:#]+: +[|>][+-]? *$")
_FEW_TABS = 3  # lines; with more, the editor is putting them in


def slips(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """Mistakes that show in the line itself."""
    line = lines[index].rstrip()
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    indent, above = line[: len(line) - len(body)], lines_above(lines, index)
    if indent.strip(" "):
        what = "a tab" if "\t" in indent else "a no-break space"
        cause = f"This line is indented with {what}; YAML allows only ordinary spaces."
        if sum(other.startswith("\t") for other in lines) > _FEW_TABS:
            spaced = tuple(re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), other) for other in lines[index:])
            fix = f"Replace each tab in this file with two spaces. {write_it(spaced[0])}"
            yield Repair(cause, fix, spaced)
        yield from (one_line(cause, moved.lines[0]) for moved in shifts(lines, index))
        return
    if line.startswith("```"):
        yield Repair("This line came along when the text was copied; it is not YAML.", "Delete it.", ("",))
    if re.match(r"-(?:[^\s-]|[\t\xa0])", body):
        yield one_line("The dash that starts an entry needs a space after it.", f"{indent}- {body[1:].lstrip()}")
    if re.match(r"[–—•*][ \t]", body):
        yield one_line(f'An entry starts with a plain hyphen, not "{body[0]}".', f"{indent}- {body[2:]}")
    if match := re.match(r"( *(?:- +)?\w+):(?!//)\xa0?(\S.*)", line):
        yield one_line("The colon needs an ordinary space after it.", f"{match[1]}: {match[2]}")
    match = re.match(r"( *(?:- +)?)([a-z_]+)(?: *[=;：] *| +|$)([^:]*)$", line)
    if match and any(other.startswith(f"{match[1]}{match[2]}:") for other in lines):
        yield one_line("This line needs a colon after its first word.", f"{match[1]}{match[2]}: {match[3]}".rstrip())
    below = lines[index + 1] if index + 1 < len(lines) else ""
    if re.match(r"- +[^:]+$", body) and KEYED.match(below) and indent_of(below) == len(indent) + 2:
        yield one_line('An entry of several lines starts with "name:".', f"{indent}- name: {body[1:].lstrip()}")
    yield from _loose_text(lines, index, above)
    if len(line) < 10 * SOURCE_LENGTH and (match := LINE.match(line)):
        yield from _value_slips(match["head"], match["value"])
    if ":" not in body and body[0] != "-" and any(a.startswith(f"{indent}- ") for a in above[:1]):
        yield one_line("An entry starts with a dash.", f"{indent}- {body}")


def _loose_text(lines: Sequence[str], index: int, above: list[str]) -> Iterator[Repair]:
    """Text of several lines that is not marked, or not indented, as such."""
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


def _value_slips(head: str, value: str) -> Iterator[Repair]:
    start, needs = value[0], "This text needs quotation marks around it"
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
