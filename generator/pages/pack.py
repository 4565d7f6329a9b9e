"""The pages that only the pack has: its front page, the primer and the adventure."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.prose import Pack, Section
from generator.layout.documents import FlowingDocument
from generator.pages.paper import PrintOptions
from generator.pages.renderer import Renderer

_TYPE_SCALES = (1, 0.94, 0.88, 0.8)
_COLUMN = 85  # millimetres


class Listing(NamedTuple):
    """One line of "what is inside"."""

    title: str
    audience: str
    first: int
    last: int


def front_page(game: Game, printing: PrintOptions, contents: Sequence[Listing], seed: str) -> FlowingDocument:
    return _pages(game, printing, "front", ["front"], contents=contents, seed=seed, pack=game.pack or Pack())


def primer(game: Game, printing: PrintOptions) -> FlowingDocument:
    made_up = [game.labels("primer_text"), *(f"[[check: {check.name}]]" for check in game.settings.checks)]
    text = (game.pack and game.pack.primer) or "\n\n".join(made_up)
    vignette = next((chapter.picture for chapter in game.book if chapter.picture), "")
    return _pages(game, printing, "primer", ["primer"], text=text, vignette=vignette)


def adventure(game: Game, printing: PrintOptions) -> FlowingDocument:
    assert game.adventure
    foes = [_foe(game, foe) for foe in game.adventure.foes]
    parts = ["opening", "places", *(["handout"] if game.adventure.handout else [])]
    inside = (part for part in game.adventure.parts() if isinstance(part, Entry | Section))
    added = [part for part in inside if part.addition]
    return _pages(game, printing, "adventure", parts, adventure=game.adventure, foes=foes, added=added)


def _foe(game: Game, foe: Entry) -> Entry:
    """One with no numbers or text is the game's own of that name, with whatever the adventure adds to it."""
    if foe.hp is not None or foe.text or not (known := game.lookup.entry(foe.name)):
        return foe
    own = {name: getattr(foe, name) for name in foe.model_fields_set - {"name", "lines", "place", "table"}}
    return known.model_copy(update=own | {"details": {**known.details, **foe.details}})


def _pages(game: Game, printing: PrintOptions, template: str, parts: list[str], **values: object) -> FlowingDocument:
    renderer = Renderer(game, printing)

    def html(steps: Mapping[str, int]) -> str:
        scales = {part: _TYPE_SCALES[steps.get(part, 0)] for part in parts}
        body = renderer.hyphenated(renderer.render(f"{template}.html", scales=scales, **values), _COLUMN, 13)
        return renderer.document("pack", game.labels("pack"), renderer.paper.sheet, body)

    return FlowingDocument(html, renderer.assets.files, dict.fromkeys(parts, len(_TYPE_SCALES) - 1))
