"""The named sections of a character sheet, each as pieces to be stacked in any of its places."""

from collections.abc import Callable, Iterable

from generator.content.model.settings import MAIN, SIDE, TOP
from generator.layout.nodes import FULL, Filler, Layers, Node
from generator.pages.rendering.pieces import Pieces
from generator.pages.rendering.renderer import Renderer
from generator.pages.sheet_sections.column import ALONE, Column, Nodes, Together
from generator.pages.sheet_sections.features import creation_section, features_section, notes_section, options_section
from generator.pages.sheet_sections.gear import attacks_section, creatures_section, gear_section
from generator.pages.sheet_sections.numbers import (
    MANY_STATS,
    ranked_section,
    rolls_section,
    stats_section,
    values_section,
)
from generator.views.characters import CharacterView

_SHORT_SIDE = 6  # rows
_PORTRAIT = 120.945  # Its layers are drawn this many pixels wide, which is 32 mm.


def arranged(pieces: Pieces, view: CharacterView, without: str = "") -> dict[str, list[Node | Filler]]:
    """Return what each place of the sheet holds, less the section named by `without`.

    No place is left empty, or nearly so, while a section could move into it.
    """
    sheet = view.game.settings.sheet
    names = sheet.sections
    placed = {without}

    def nodes(place: str, sections: Iterable[str]) -> list[Node | Filler]:
        own = [name for name in sections if name not in placed]
        placed.update(own)
        return [node for name in own for node in SECTIONS[name](Column(pieces, view, place))]

    top = nodes(TOP, names[TOP]) or nodes(TOP, ["values"]) or nodes(TOP, ["stats"]) or nodes(TOP, ["notes"])
    side = nodes(SIDE, names[SIDE])
    rows = sum(len(node.children) if isinstance(node, Together) else 1 for node in side)
    if side and rows <= _SHORT_SIDE and len(view.stats) <= MANY_STATS:
        side += nodes(SIDE, (name for name in ("notes", "creation") if name not in sheet.main))
    return {TOP: top, SIDE: side, MAIN: nodes(MAIN if side else ALONE, names[MAIN])}


def down_to_stats(pieces: Pieces, view: CharacterView) -> dict[str, list[Node | Filler]]:
    """Return the top of the sheet, and the place that has the stats as far down as their section ends."""
    sections = view.game.settings.sheet.sections
    return {
        place: [
            node
            for name in (names if place == TOP else names[: names.index("stats") + 1])
            for node in SECTIONS[name](Column(pieces, view, place))
        ]
        for place, names in sections.items()
        if place == TOP or "stats" in names
    }


def addresses_of_portrait(renderer: Renderer, view: CharacterView) -> list[str]:
    """Return the addresses of the pictures that make up a character's portrait, from back to front."""
    assets = renderer.assets
    return [assets.add(*view.portrait.printable())] if view.portrait else list(map(assets.picture, view.face))


def portrait(pieces: Pieces, view: CharacterView, width: float = FULL) -> Layers:
    """Return a character's portrait in its frame. Each drawing is a piece, which all who have it share."""
    pictures = [pieces.plain("likeness", address) for address in addresses_of_portrait(pieces.renderer, view)]
    stand_in = pieces.plain("to_draw" if view.is_blank else "stand_in")
    return Layers((*(pictures or [stand_in]), pieces.plain("portrait_frame")), _PORTRAIT, width)


def lines_for_notes(pieces: Pieces) -> Filler:
    return Filler(pieces("line"), heading=pieces("heading", pieces.renderer.game.labels("notes")))


SECTIONS: dict[str, Callable[[Column], Nodes]] = {
    "values": values_section,
    "stats": stats_section,
    "rolls": rolls_section,
    "notes": notes_section,
    "ranked": ranked_section,
    "attacks": attacks_section,
    "features": features_section,
    "options": options_section,
    "gear": gear_section,
    "creatures": creatures_section,
    "creation": creation_section,
}
