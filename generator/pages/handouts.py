"""An adventure's handouts. The players get these pages, so nothing else of the adventure is on them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from generator.common.errors import Place
from generator.common.names import key
from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import HEADINGS, Node, as_blocks, lines_of, parsed_text, words_of
from generator.content.model.adventures import Handout
from generator.content.references import without_references
from generator.layout.documents import FlowingPart
from generator.layout.page_filling import Filling, TypeChoice, scale_of
from generator.pages.paper import PrintOptions, Size
from generator.pages.rendering.renderer import LARGE_TYPE, Renderer
from generator.rules.faces import Artist, files_of

_MARGINS = 26.4  # These millimetres are the top and the bottom together.
_SIDEWAYS = 1.1  # A map that is this much wider than high is printed in landscape.
_REWARD_WORDS = 6


class _Style(NamedTuple):
    usual: float  # points
    steps: range
    reserved: float  # Its frame takes these millimetres of the page's height.


_STYLES = {
    "poster": _Style(15, range(-22, 15), 17),
    "letter": _Style(17, range(-16, 22), 36),
    "telegram": _Style(19, range(-20, 28), 76),
    "newspaper": _Style(13, range(-6, 14), 0),
    "map": _Style(13, range(0, 15), 0),
}


class HandoutLine(NamedTuple):
    kind: str  # It is "big", "reward" or "prose".
    text: str


class _HandoutPage(NamedTuple):
    handout: Handout
    size: Size  # This is the room inside its margins.
    picture: str


class Handouts:
    """The pages of one adventure's handouts. Their ids start with `prefix`."""

    def __init__(self, game: Game, printing: PrintOptions, prefix: str) -> None:
        assert game.adventure
        self._game, self._map = game, game.adventure.map
        self.renderer = Renderer(game, printing)
        self.renderer.assets.without_keys = True
        self._pages = {f"{prefix}-{n}": self._page(one) for n, one in enumerate(game.adventure.every_handout, 1)}

    @property
    def parts(self) -> list[FlowingPart]:
        pages = self._pages.items()
        return [FlowingPart(name, partial(self._html, name, page), self._filling(page)) for name, page in pages]

    def _page(self, handout: Handout) -> _HandoutPage:
        sheet, picture = self.renderer.paper.sheet, handout.picture
        if handout.kind == "map" and not picture:
            picture = self._map
        is_wide_map = handout.kind == "map" and picture and self.renderer.assets.shape(picture) > _SIDEWAYS
        width, height = sheet.landscape if is_wide_map or handout.kind == "telegram" else sheet
        return _HandoutPage(handout, Size(width - 28, height - _MARGINS), picture)

    def _filling(self, page: _HandoutPage) -> Filling:
        usual, steps, reserved = _STYLES[page.handout.kind]
        smallest = LARGE_TYPE if self.renderer.printing.large_print else 0
        sizes = scale_of(usual, steps, smallest)
        allowances = () if page.handout.kind == "map" else (0,)
        return Filling(sizes, max(usual, smallest), allowances=allowances, reserved=reserved)

    def _html(self, name: str, page: _HandoutPage, choice: TypeChoice) -> str:
        game, renderer, handout = self._game, self.renderer, page.handout
        words = {field: without_references(game, getattr(handout, field)) for field in ("subtitle", "name", "signed")}
        # "## Letter" says only what it is.
        is_untitled = key(handout.title) in (handout.kind, key(game.labels(handout.kind)), key(game.labels("handout")))
        html = renderer.render(
            "handout.html",
            id=name,
            handout=handout,
            title="" if is_untitled else without_references(game, handout.title),
            image=page.picture,
            face=files_of(game, Artist(game).likeness(handout.face)) if handout.face else (),
            lines=list(_poster_lines(game, handout.text)),
            room=page.size,
            size=choice.size,
            spare=choice.spare,
            **words,
        )
        return renderer.hyphenated(html, 50 if handout.kind == "newspaper" else 140, choice.size)


def _poster_lines(game: Game, text: str) -> Iterator[HandoutLine]:
    """Yield a poster's text in lines. Headings are large, and so is a short line about the reward."""
    reward = re.compile(rf"(?:\S*\d\S* (?:\w+ )?)?(?:reward|{re.escape(game.labels('reward'))})\b", re.IGNORECASE)
    prose: list[Node] = []
    for block in blocks_of(text, game.labels("quotes")):
        if block.kind not in ("p", *HEADINGS):
            prose.append(block)
            continue
        ordinary: list[Node] = []
        for line in lines_of(block):
            words = without_references(game, words_of(line))
            is_reward = reward.match(words) and (block.kind != "p" or len(words.split()) <= _REWARD_WORDS)
            if not is_reward and block.kind == "p":
                ordinary += line
                continue
            yield from _prose_line([*prose, *as_blocks(ordinary)])
            yield HandoutLine("reward", words.rstrip(".")) if is_reward else HandoutLine("big", words)
            prose, ordinary = [], []
        prose += as_blocks(ordinary)
    yield from _prose_line(prose)


def _prose_line(blocks: list[Node]) -> list[HandoutLine]:
    return [HandoutLine("prose", parsed_text(blocks, Place("")))] if blocks else []
