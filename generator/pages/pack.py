"""The pages that only the pack has: its front page, the primer and the adventure."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.prose import Pack
from generator.pages.edition import Edition, Printing
from generator.pages.flowing import Flowing

# The parts in order, by label, and whom each is for.
AUDIENCES = {
    "primer": "pack_for_players",
    "pregens": "pack_for_players",
    "blank_sheets": "pack_for_players",
    "screen": "pack_for_gm",
    "cards": "pack_for_players",
    "adventure": "pack_for_gm",
}
_TYPE_SCALES = (1, 0.94, 0.88, 0.8)


class Listing(NamedTuple):
    """One line of "what is inside"."""

    title: str
    audience: str
    first: int
    last: int


def front_page(game: Game, printing: Printing, lengths: Mapping[str, int], start: int, seed: str) -> Flowing:
    """`lengths` has each part's pages by its label, and the first part begins on page `start`."""
    t, firsts = game.labels, accumulate(lengths.values(), initial=start)
    contents = [
        Listing(t(label), t(AUDIENCES[label]), first, first + length - 1)
        for (label, length), first in zip(lengths.items(), firsts, strict=False)
    ]
    return _pages(game, printing, "front", ["front"], contents=contents, seed=seed, pack=game.pack or Pack())


def primer(game: Game, printing: Printing) -> Flowing:
    made_up = [game.labels("primer_text"), *(f"[[check: {check.name}]]" for check in game.settings.checks)]
    text = (game.pack and game.pack.primer) or "\n\n".join(made_up)
    vignette = next((chapter.picture for chapter in game.book if chapter.picture), "")
    return _pages(game, printing, "primer", ["primer"], text=text, vignette=vignette)


def adventure(game: Game, printing: Printing) -> Flowing:
    assert game.adventure
    foes = [_foe(game, foe) for foe in game.adventure.foes]
    parts = ["opening", "places", *(["handout"] if game.adventure.handout else [])]
    return _pages(game, printing, "adventure", parts, adventure=game.adventure, foes=foes)


def _foe(game: Game, foe: Entry) -> Entry:
    return (game.entry(foe.name) if foe.hp is None and not foe.text else None) or foe


def _pages(game: Game, printing: Printing, template: str, parts: list[str], **values: object) -> Flowing:
    edition = Edition(game, printing)

    def html(steps: Mapping[str, int]) -> str:
        scales = {part: _TYPE_SCALES[steps.get(part, 0)] for part in parts}
        body = edition.render(f"{template}.html", scales=scales, **values)
        return edition.document("pack", game.labels("pack"), edition.paper.sheet, body)

    return Flowing(html, edition.assets.files, dict.fromkeys(parts, len(_TYPE_SCALES) - 1))
