"""Every piece of text in a game, with the line where it starts."""

from collections.abc import Iterator
from dataclasses import dataclass

from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.problems import Place


@dataclass(frozen=True, slots=True)
class Passage:
    part: Part
    field: str
    text: str

    def place(self, of: str = "") -> Place | None:
        start = self.part.where(self.field)
        return start.find(of) if start and of else start


def passages(game: Game) -> Iterator[Passage]:
    for part in game.parts:
        for field in sorted(part.model_fields_set - {"lines", "table"}):
            yield from (Passage(part, field, text) for text in _strings(getattr(part, field)))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | dict):
        for inside in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings(inside)
