"""A game's entries, sorted into those that can be features and those that can be items."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from generator.content.game import Game, by_key
from generator.content.model.entries import Entry
from generator.content.model.steps import Step
from generator.content.names import key


class Catalog:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._kinds: dict[Entry, set[str]] = {}
        for step in game.parts:
            if isinstance(step, Step) and not step.into:
                for entry in self._given_by(step):
                    self._kinds.setdefault(entry, set()).add(key(step.kind or entry.kind))
        # A row that is only a name, or a name and a price, adds nothing to the words typed.
        telling = [
            entry
            for table in game.tables.values()
            for entry in table.everything()
            if entry.name and not entry.goto and entry.model_fields_set - {"name", "lines", "table", "price", "weight"}
        ]
        entries = [*game.gainable, *telling]
        self.features = by_key((entry.name, entry) for entry in entries if self.kind(entry))
        self.items = by_key((e.name, e) for e in entries if "" in self._kinds.get(e, {key(e.kind)}))
        # Ranks are looked up by these very entries, so a character's changed copy of one would lose its rank.
        ranked = game.tables.get(key(game.settings.sheet.ranked))
        skills = (game.entry(part.skill) for part in game.parts if isinstance(part, Entry) and part.skill)
        self.fixed = {*(ranked.everything() if ranked else ()), *filter(None, skills)}

    def kind(self, entry: Entry) -> str:
        """Its own kind; or else, of those that steps give it, the first that the game declares."""
        return key(entry.kind) or next((kind for kind in self._game.kinds if kind in self._kinds.get(entry, ())), "")

    def _given_by(self, step: Step) -> Iterator[Entry]:
        game, opened = self._game, set[str]()

        def rows(table: str) -> Iterable[Entry]:
            if key(table) in opened or key(table) not in game.tables:
                return ()
            opened.add(key(table))
            return game.tables[key(table)].entries

        waiting = [*rows(step.table), *filter(None, (game.entry(name, anywhere=True) for name in step.give))]
        while waiting:
            row = waiting.pop()
            waiting += (*row.options, *rows(row.goto))
            yield row


@lru_cache(maxsize=4)
def catalog(game: Game) -> Catalog:
    return Catalog(game)
