"""The GM screen: landscape panels of three columns."""

from collections.abc import Mapping, Sequence

from generator.content.game import Game
from generator.content.model.prose import Panel
from generator.layout.documents import FlowingDocument
from generator.pages.paper import PrintOptions
from generator.pages.renderer import Renderer

_TYPE_SIZES = (12.6, 11.8, 11, 10)  # still to be read at arm's length
_COLUMN, _SPARSE_TYPE = 120, 21.4  # millimetres and points: a panel with little on it has the fewest letters to a line


def screen(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer = Renderer(game, printing)
    panels = [
        (f"panel-{n}", panel.name, renderer.hyphenated(renderer.prose.blocks(panel.text, 2), _COLUMN, _SPARSE_TYPE))
        for n, panel in enumerate(panels_of(game))
    ]

    def html(steps: Mapping[str, int]) -> str:
        sizes = {name: _TYPE_SIZES[steps.get(name, 0)] for name, _, _ in panels}
        body = renderer.render("screen.html", panels=panels, sizes=sizes)
        return renderer.document("screen", game.labels("screen"), renderer.paper.sheet.landscape, body)

    return FlowingDocument(html, renderer.assets.files, {name: len(_TYPE_SIZES) - 1 for name, _, _ in panels})


def panels_of(game: Game) -> Sequence[Panel]:
    """A game with no screen.yaml gets its rules, what characters can have, and its other tables."""
    if game.screen:
        return game.screen
    gained = {entry.table for entry in game.lookup.gainable}
    tables = [table.name for table in game.tables.values() if table.printed or table.typed_in]
    contents = {
        "rules": [f"[[{verb}: {check.name}]]" for verb in ("check", "odds") for check in game.settings.checks]
        + [f"## {game.labels('making_a_character')}\n\n[[steps: creation]]"] * bool(game.settings.creation),
        "features_and_gear": [f"[[table: {name}]]" for name in tables if name in gained],
        "more_tables": [f"[[table: {name}]]" for name in tables if name not in gained],
    }
    return [Panel(name=game.labels(label), text="\n\n".join(lines)) for label, lines in contents.items() if lines]
