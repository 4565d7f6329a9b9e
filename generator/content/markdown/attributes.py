"""Styles in braces, as kramdown, Pandoc and Homebrewery have them. Only an id and a picture's width are used."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_STYLE = r"""(?:[.#][^\W\d][\w:.-]*+|[a-z-]+[:=] ?(?:"[^"\n]*"|'[^'\n]*'|[^\s{},"]++))"""
# After kramdown's colon anything goes. Otherwise each word must be a style, or it may be words: {damage:2d6 to all}
_ATTRIBUTES = re.compile(
    rf"(?<!\{{)\{{(?:: ?[.#]?[a-z][^{{}}\n]*|(?:[\w-]+,)*(?![a-z-]+: ){_STYLE}(?:[ ,;]+{_STYLE}|,[\w-]+)*;? ?)\}}"
)
# CSS has few properties without a hyphen, so {cost:5} is words.
_ONE_WORD = "color|background|border|font|width|height|margin|padding|position|top|right|bottom|left|float|clear"
_NO_STYLE = re.compile(rf"\{{(?!(?:{_ONE_WORD}|display|opacity|transform|filter):)[a-z]+:")
# Only a picture's style may have spaces after its colons, or be a class alone: {width: 80px} or {wrapLeft}
# Something in it must be more than a word, as {dragon} is there to be read.
_NOT_ONLY_WORDS = r"(?=[^{}]*[:=.#]| ?[a-z]+[A-Z]\w* ?\})"
_AFTER_A_PICTURE = re.compile(rf"\{{{_NOT_ONLY_WORDS} ?(?:(?:{_STYLE}|[\w-]+(?= ?[,}}]))[ ,;]*)+\}}")
_ID = re.compile(r"(?:\{:?|\s)#([^\s{},]+)")
_WIDTH = re.compile(r"(?<![\w-])width[:=] ?\"?(\d{1,4})(?:px)?(?![\w%.])")


def extend(parser: MarkdownIt) -> None:
    parser.inline.ruler.push("attributes", _attributes)


def _attributes(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "{":
        return False
    last = state.tokens[-1] if state.tokens and not state.pending.strip() else None
    picture = last if last and last.type == "image" else None
    patterns = (_ATTRIBUTES, _AFTER_A_PICTURE) if picture else (_ATTRIBUTES,)
    found = next(filter(None, (pattern.match(state.src, state.pos, state.posMax) for pattern in patterns)), None)
    if not found or _NO_STYLE.match(found[0]):
        return False
    if not silent:
        if picture and (width := _WIDTH.search(found[0])):
            picture.attrSet("width", width[1])
        if name := _ID.search(found[0]):
            state.push("anchor", "", 0).attrSet("id", name[1])
    state.pos = found.end()
    return True
