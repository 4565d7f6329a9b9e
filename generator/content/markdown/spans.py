"""When *, _, ` and quotation marks inside a line are markup, and when they are part of what is said."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from generator.content.markdown.rules import inline_rule

_RUN = re.compile(r"\*+|_+|`+")
_TAG = re.compile(r"""(?P<br></?br ?/?>[ \t]*\n?)|<\w+(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'))+\s*/?>""", re.IGNORECASE)
_BOLD_IN_A_WORD = re.compile(r"\*\*+[a-z]{2,}\*\*")
_BLANK = re.compile(r"_++[^\w\n]{1,20}_")
_PAIRS = ("()", "[]", "{}", '""', "''", "“”", "‘’")
_QUOTE = re.compile("['\"]")
_FEET_AND_INCHES = re.compile(r"\d' ?[\d½]{1,3}\"")


def extend(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "typed_sign", _typed_sign)
    if not parser.options["html"]:
        parser.inline.ruler.before("autolink", "tag_as_text", inline_rule(_TAG, _push_tag))
    parser.core.ruler.before("smartquotes", "measures", _measures)


def _push_tag(state: StateInline, match: re.Match[str]) -> None:
    """Add a tag in YAML text. <br> breaks the line, and any other prints as typed, down to its quotation marks."""
    if match["br"]:
        state.push("hardbreak", "br", 0).meta["lines"] = match[0].count("\n")
    else:
        state.push("text_special", "", 0).content = match[0]


def _typed_sign(state: StateInline, silent: bool) -> bool:
    run = _RUN.match(state.src, state.pos, state.posMax)
    if not run or _is_markup(state, run):
        return False
    if not silent:
        state.pending += run[0]
    state.pos = run.end()
    return True


def _is_markup(state: StateInline, run: re.Match[str]) -> bool:
    sign, text = run[0][0], state.src
    before, after = text[run.start() - 1 : run.start()] or " ", text[run.end() : run.end() + 1] or " "
    if sign == "`":
        return not (before.isalpha() and after.isalpha())  # typed for an apostrophe
    if before + after in _PAIRS:
        return False
    if sign == "_":
        return len(run[0]) < 4 and (_closes(state, sign) or not _BLANK.match(text, run.start()))
    if not (_is_operand(before, ")]%") and _is_operand(after, "([$-+−")):
        return True
    if after.isnumeric() and len(run[0]) == 1:
        return False  # 2d6*10, even in italics
    return _closes(state, sign) or bool(_BOLD_IN_A_WORD.match(text, run.start()))


def _is_operand(character: str, signs: str) -> bool:
    """Say whether a sign could multiply this character. Scripts without capitals put no space before emphasis."""
    return character.isnumeric() or character.islower() or character.isupper() or character in signs


def _closes(state: StateInline, sign: str) -> bool:
    """Say whether one of the last few of these signs opened an emphasis that is still open."""
    marks = [mark for mark in state.delimiters[-40:] if mark.marker == ord(sign)]
    unclosed = at = 0
    while at < len(marks):
        mark = marks[at]
        unclosed = max(0, unclosed - mark.length) if mark.close and unclosed else unclosed + mark.length * mark.open
        at += mark.length
    return bool(unclosed)


def _text_of(token: Token) -> str:
    if token.type == "text":
        return token.content
    return "" if token.nesting else " "


def _measures(state: StateCore) -> None:
    """Keep the marks of feet and inches straight, so that they close no quotation."""
    for block in state.tokens:
        if block.children and re.search("[\\d½]['\"]", block.content):
            texts = list(map(_text_of, block.children))
            marks, start, children = set(_marks_of_measure("".join(texts))), 0, list[Token]()
            for child, text in zip(block.children, texts, strict=True):
                cuts = [match.start() for match in _QUOTE.finditer(text) if start + match.start() in marks]
                children += _with_kept_signs(child, cuts) if cuts else [child]
                start += len(text)
            block.children = children


def _marks_of_measure(text: str) -> Iterator[int]:
    heights = {at for match in _FEET_AND_INCHES.finditer(text) for at in (match.start() + 1, match.end() - 1)}
    yield from heights
    for mark in "'\"":
        places = [at for at, sign in enumerate(text) if sign == mark and at not in heights]
        # An apostrophe is neither a measure nor a quotation mark.
        places = [
            at for at in places if not (text[at - 1 : at].isalnum() and re.match("[a-wyz]", text[at + 1 : at + 2]))
        ]
        opens = [at == 0 or text[at - 1] in " ([—" for at in places]
        is_open = False
        for index, at in enumerate(places):
            later = places[index + 1 : index + 2]
            closed_later = later and not opens[index + 1] and not text[later[0] - 1].isnumeric()
            if at and text[at - 1].isnumeric() and (closed_later or not is_open):
                yield at
            else:
                is_open = opens[index]


def _with_kept_signs(text: Token, cuts: list[int]) -> Iterator[Token]:
    start = 0
    for cut in cuts:
        yield text.copy(content=text.content[start:cut])
        yield text.copy(type="text_special", content=text.content[cut])
        start = cut + 1
    yield text.copy(content=text.content[start:])
