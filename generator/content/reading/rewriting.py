"""A line as it should have been written."""

import re

from generator.content.problems import SOURCE_LENGTH

# What comes before the value: the indent, any dashes, and a key.
LINE = re.compile(r"(?P<head>\s*+(?:- +)*+(?:[^\s:\"'\[{#-][^:]{0,60}: +)?)(?P<value>\S.*)")
_BRACES = re.compile(r"\{\s*(\w[\w ]*: .*)\}(\s+# .*)?")
_WHOLE = re.compile(r"\"[^\"]*\"|'(?:[^']|'')*'|\[(?!\[).*\]|\{.*\}")
_UNSAFE_IN_BRACES = re.compile(r"[,\[\]{}]|: |:$|(?:^| )#|^[*\"'&!%@`|>?]")


def quoted(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def with_quotes(line: str) -> str:
    """The line with its value in quotation marks; or, in {braces}, each value that needs them."""
    match = LINE.match(line.rstrip())
    if not match:
        return line
    if braces := _BRACES.fullmatch(match["value"]):
        rewritten = f"{match['head']}{{{', '.join(map(_safe_pair, _pairs(braces[1])))}}}{braces[2] or ''}"
        if rewritten != line:
            return rewritten
    return match["head"] + quoted(match["value"])


def _pairs(inside: str) -> list[str]:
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
    if len(line) >= SOURCE_LENGTH:
        return "Put quotation marks around the text, or start it with | and indent it below."
    return f"Write the line like this:\n        {line}"
