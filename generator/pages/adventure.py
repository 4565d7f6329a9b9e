"""An adventure, and the GM's own notes and tables."""

from generator.content.game import Game
from generator.content.model.adventures import Adventure
from generator.content.model.prose import Section
from generator.layout.documents import FlowingDocument
from generator.pages import pack
from generator.pages.paper import PrintOptions


def adventure(game: Game, printing: PrintOptions) -> FlowingDocument:
    return pack.adventure(game, printing)


def gm_notes(game: Game, printing: PrintOptions) -> FlowingDocument:
    notes = tuple(Section(name=table.heading, text=f"[[table: {table.name}]]") for table in game.gm.tables.values())
    return adventure(game.for_gm(Adventure(name=game.labels("gm"), notes=notes)), printing)
