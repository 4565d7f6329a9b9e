"""Sheets and cards after a save: only the pieces that changed are measured again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from generator.content.game import Game
from generator.jobs.shop import Shop
from generator.pages.edition import Printing
from generator.pages.flowing import Flowing
from generator.pages.slots.galley import Block, Setting, Slotted, Typesetter
from generator.press.printed import Printed


@dataclass
class Measures:
    """Of one document's pieces. They hold while the page around them, with its styles and fonts, is the same."""

    around: str = ""
    blocks: dict[Setting, Block] = field(default_factory=dict)


@dataclass
class _Recalling:
    typesetter: Typesetter
    known: dict[Setting, Block]
    used: dict[Setting, Block]

    def typeset(self, settings: Sequence[Setting]) -> Sequence[Block]:
        self.used.update((setting, self.known[setting]) for setting in settings if setting in self.known)
        if new := [setting for setting in settings if setting not in self.used]:
            self.used.update(zip(new, self.typesetter.typeset(new), strict=True))
        return [self.used[setting] for setting in settings]


class RememberingShop(Shop):
    """HTML only: a remembered block has a size, but nothing to draw in a PDF."""

    def __init__(self, game: Game, printing: Printing, measures: Measures) -> None:
        super().__init__(game, printing, with_pdf=False)
        self._measures = measures

    def run_press(self, source: Flowing | Slotted) -> Printed:
        if not isinstance(source, Slotted):
            return super().run_press(source)
        around, earlier_warnings = source.shell(""), self.warnings
        known = self._measures.blocks if around == self._measures.around else {}
        used: dict[Setting, Block] = {}
        printed = super().run_press(replace(source, pages=lambda fresh: source.pages(_Recalling(fresh, known, used))))
        # What drew a warning must be set again, or the warning would go while its cause stays.
        self._measures.around, self._measures.blocks = around, used if self.warnings == earlier_warnings else {}
        return printed
