"""Keeping the GM's things from the players: a word about a reference to one, and what a site may publish."""

import re
from dataclasses import dataclass, replace
from urllib.parse import unquote

from generator.common.errors import Place, Problem
from generator.common.names import key
from generator.content.files.gm_folders import GM
from generator.content.game import Game
from generator.content.lookup import Start
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.entries import Table
from generator.content.model.steps import Step
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.content.references import Embed, references_in


def secret_named(game: Game, name: str, place: Place | None) -> Problem | None:
    """Return a problem if the name means nothing here because it is the GM's, or belongs to one adventure."""
    if game.lookup.named(name):
        return None
    for scope in game.gm_scopes:
        found, adventure = scope.lookup.named(name), scope.adventure
        if not found and adventure and key(adventure.name) == key(name):
            found = [adventure]
        if found and (where := found[0].where()):
            if game.adventure or not game.gm.tables.keys().isdisjoint(game.tables):
                fix = f"To share it between adventures, move it to a file in {GM}."
                return Problem(f'"{name}" belongs to one adventure, at {where}.', fix, place)
            fix = "Take this out. Or, if the players may know it, move it to a file beside game.yaml."
            return Problem(f'"{name}" is for the GM alone, at {where}, and the players can read this.', fix, place)
    return None


def pictures_named(text: str) -> list[str]:
    """Return every address that Markdown or CSS might find in the text, after the text itself if it names a picture."""
    addresses = re.findall(r"(?:\]\(|\]:|url\()\s*[<\"']?([^)>\"'\n]+)", text)
    names = [unquote(address).replace("\\", "/") for address in addresses]
    if text.lower().endswith(PICTURE_SUFFIXES):
        names.insert(0, text)
    return names


@dataclass(frozen=True)
class Published:
    game: Game
    left_out: tuple[Table, ...]  # the GM's own are not counted


def published(game: Game) -> Published:
    """Return the players' game with only the tables that the book places or that a character can draw on."""
    texts = [part.text for chapter in game.book for part in chapter.written]
    placed = {r.target for text in texts for r in references_in(game, text) if isinstance(r, Embed)}
    shown = placed | _drawn_on(game)
    tables = {name: table for name, table in game.tables.items() if table in shown}
    public = replace(game.for_players, tables=tables, whole=game.for_players)
    left_out = tuple(table for table in game.tables.values() if table not in shown)
    return Published(public, left_out)


def _drawn_on(game: Game) -> set[Start]:
    """Return every step, table and row that a character or its sheet can draw on."""
    settings = game.settings
    seen: set[Start] = set()
    waiting: list[Start] = [*_tables_named(game, [settings.stats, settings.sheet.ranked])]
    waiting += (part for part in settings.parts() if isinstance(part, Step))
    while waiting:
        start = waiting.pop()
        names = []
        if isinstance(start, Step):
            waiting += game.lookup.taken_by(start)
            names += REFERENCE.findall(start.source)
        for row in game.lookup.rows(start, seen):
            waiting += (step for step in row.then if step not in seen)
            names += [row.table, *REFERENCE.findall(row.name)]
        waiting += _tables_named(game, names) - seen
    return seen


def _tables_named(game: Game, names: list[str]) -> set[Table]:
    return {game.tables[key(name)] for name in names if key(name) in game.tables}
