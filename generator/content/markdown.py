"""The one Markdown dialect: CommonMark with tables and [[references]], and no raw HTML."""

from functools import cache, lru_cache
from itertools import count

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from generator.content.game import Game
from generator.content.references import EMBEDS, REFERENCE, without_references


def markdown_parser(quotes: str = "“”‘’") -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True, "quotes": quotes})
    # Indented prose is far likelier a mistake than a code block.
    parser.enable(["table", "smartquotes"]).disable(["code", "lheading", "entity"])
    parser.inline.ruler.before("link", "reference", _inline_reference)
    parser.block.ruler.before("paragraph", "embed", _embed, {"alt": ["paragraph", "list", "blockquote"]})
    parser.core.ruler.after("block", "list_numbers", _list_numbers)
    # Every address is let through here, so that `check` can name a bad one instead of printing it.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


def is_web_address(address: str) -> bool:
    """A link that the reader may choose to follow. Nothing is ever fetched from it."""
    return address.lower().startswith(("https://", "http://", "mailto:"))


def _inline_reference(state: StateInline, silent: bool) -> bool:
    match = REFERENCE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("page_reference", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _embed(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    match = REFERENCE.fullmatch(state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip())
    if not match or ":" not in match[1] or match[1].partition(":")[0].strip().lower() not in EMBEDS:
        return False
    if not silent:
        state.push("embed", "", 0).content = match[1]
        state.line = line + 1
    return True


def _list_numbers(state: StateCore) -> None:
    """Each item carries its own number, so a list can be cut anywhere. One number typed throughout counts up."""
    lists: list[list[Token]] = []
    for token in state.tokens:
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            typed = [int(item.info) for item in items]
            for item, number in zip(items, typed if len(set(typed)) > 1 else count(typed[0]), strict=False):
                # Browsers read the attribute; WeasyPrint reads only the style.
                item.attrs |= {
                    "value": number,
                    "style": f"counter-set:list-item {number};counter-increment:list-item 0",
                }


@cache
def _plain_parser() -> MarkdownIt:
    return markdown_parser()


def plain_text(game: Game, markdown: str) -> str:
    """The words that it prints, on one line."""
    return _stripped(without_references(game, markdown))


@lru_cache(maxsize=1024)
def _stripped(markdown: str) -> str:
    return Markup(_plain_parser().render(markdown)).striptags()
