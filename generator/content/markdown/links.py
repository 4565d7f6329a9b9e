"""Links, pictures, footnotes and [[references]]. Brackets that lead nowhere are part of what is said."""

import re

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from generator.content.markdown.addresses import has_scheme, is_address
from generator.content.markdown.reference_syntax import EMBEDS, REFERENCE
from generator.content.markdown.rules import ENDS_A_BLOCK, inline_rule, line_text, only_if

_DEFINITION = re.compile(r"\[(?:\\.|[^\]\\]){1,999}+\]:\s*<?([^\s>]*)")
_NO_ADDRESS = re.compile(r"\[[^\[\]]{1,200}\]\(\s*\)")
_AUTOLINK = re.compile(r"<([^<>\s]+)>")
_SPACED_ADDRESS = re.compile(r'\( *((?:[^<>"()\[\]]|\([^()]*\)){1,300}?)(?: +"([^"\n]*)")? *\)')
_PAGE_NAME = re.compile(r"(?![dD]\d)[^\W\d]\S*|\S*[a-z]\S*/.*|#.*")  # not "2d6"
_REFERENCE = re.compile(rf"(!?){REFERENCE.pattern}(?!\((?:http|\.?/))")


def extend(parser: MarkdownIt) -> None:
    def is_link(address: str) -> bool:
        """Let a forbidden address through too, so that `check` can name it. In a file, a word may name a page."""
        return is_address(address) or bool(parser.options["html"] and _PAGE_NAME.fullmatch(address))

    parser.validateLink = is_link  # type: ignore[method-assign, assignment]
    parser.normalizeLink = str  # type: ignore[method-assign, assignment]
    footnote_plugin(parser, move_to_end=False)
    gfm_autolink_plugin(parser)
    parser.block.ruler.at("reference", only_if(_defines_an_address, rules_block.reference))
    parser.block.ruler.before("lheading", "embed", _embed, {"alt": [*ENDS_A_BLOCK, "list"]})
    parser.inline.ruler.at("link", _link)
    parser.inline.ruler.at("autolink", _autolink)
    parser.inline.ruler.before("link", "reference", inline_rule(_REFERENCE, _push_reference))
    parser.inline.ruler.after("image", "spaced_address", _spaced_address)


def _defines_an_address(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Say whether the line defines a link. Markdown would take "[Note]: secret" for one, and drop it."""
    found = _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line])
    return bool(found and (is_address(found[1]) or found[1] == "#" or "/" in found[1].strip("/0123456789")))


def _embed(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    match = REFERENCE.fullmatch(line_text(state, line))
    if not match or ":" not in match[1] or match[1].partition(":")[0].strip().lower() not in EMBEDS:
        return False
    if not silent:
        token = state.push("embed", "", 0)
        token.content, token.map = match[1], [line, line + 1]
        state.line = line + 1
    return True


def _push_reference(state: StateInline, match: re.Match[str]) -> None:
    state.push("include" if match[1] else "reference", "", 0).content = match[2].replace("\\|", "|")


def _link(state: StateInline, silent: bool) -> bool:
    """Read a link, unless it is like "[ ]()", whose brackets would vanish."""
    if state.src[state.pos] != "[" or _NO_ADDRESS.match(state.src, state.pos):
        return False
    return rules_inline.link(state, silent)


def _autolink(state: StateInline, silent: bool) -> bool:
    """Read an address in angle brackets. Markdown would take "<STR:12>" for one."""
    inside = _AUTOLINK.match(state.src, state.pos)
    return bool(inside and (has_scheme(inside[1]) or "@" in inside[1])) and rules_inline.autolink(state, silent)


def _spaced_address(state: StateInline, silent: bool) -> bool:
    """Take a link or picture whose address has spaces in it, or was wrapped over two lines."""
    is_picture = state.src.startswith("![", state.pos)
    start = state.pos + 1 if is_picture else state.pos
    if state.src[start] != "[" or state.src.find("](", start, state.posMax) < 0:
        return False
    words_end = state.md.helpers.parseLinkLabel(state, start, True)
    found = _SPACED_ADDRESS.match(state.src, words_end + 1, state.posMax) if words_end > 0 else None
    if not found or not is_address(address := found[1].replace("\n", "")):
        return False
    if not silent:
        attrs: dict[str, str | int | float] = {"src" if is_picture else "href": address, "title": found[2] or ""}
        if is_picture:
            token = state.push("image", "img", 0)
            token.attrs, token.content = (
                attrs | {"typed": state.src[state.pos : found.end()]},
                state.src[start + 1 : words_end],
            )
            token.children = []
            state.md.inline.parse(token.content, state.md, state.env, token.children)
        else:
            state.push("link_open", "a", 1).attrs = attrs
            end, state.pos, state.posMax = state.posMax, start + 1, words_end
            state.md.inline.tokenize(state)
            state.posMax = end
            state.push("link_close", "a", -1)
        state.push("lines", "", 0).meta["lines"] = found[0].count("\n")
    state.pos = found.end()
    return True
