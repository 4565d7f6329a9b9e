"""Our rulings and additions, gathered from wherever the content records them."""

from collections.abc import Iterable
from dataclasses import dataclass

from generator.content.game import Game
from generator.content.model.base import Marked, Part
from generator.content.model.entries import Entry, Table, TableSettings
from generator.content.model.settings import Settings


@dataclass(frozen=True)
class Note:
    part: Marked
    name: str
    text: str = ""


@dataclass(frozen=True)
class Appendix:
    rulings: list[Note]
    additions: list[Note]
    wholly_ours: list[Note]

    def __bool__(self) -> bool:
        return bool(self.rulings or self.additions or self.wholly_ours)


def appendix(game: Game, placed: Iterable[Part] = ()) -> Appendix:
    """In the order in which the book has `placed` things."""
    # A table's settings are part of the table by now.
    parts = [p for p in game.parts if isinstance(p, Marked) and type(p) is not TableSettings]
    order = {part: number for number, part in enumerate(placed)}
    parts.sort(key=lambda part: order.get(part, len(order)))
    variants: dict[Marked, str] = {variant: name for name, variant in game.settings.variants.items()}

    def name_of(part: Marked) -> str:
        if isinstance(part, Table):
            return part.heading
        if isinstance(part, Entry | Settings):
            return part.title
        return variants.get(part) or getattr(part, "name", "") or game.labels("making_a_character")

    def notes(field: str) -> list[Note]:
        return [
            Note(part, name_of(part), " ".join(getattr(part, field)).strip()) for part in parts if getattr(part, field)
        ]

    additions = notes("addition")
    whole = {note.name: note for note in additions if not note.text}  # a section and its table may share a name
    return Appendix(notes("ruling"), [n for n in additions if n.text], list(whole.values()))
