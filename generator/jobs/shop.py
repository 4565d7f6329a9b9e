"""Every document of one game. Each is printed at most once, since some are parts of others."""

from collections.abc import Sequence
from functools import cached_property

from generator.content.game import Game
from generator.content.glyphs import missing_glyphs
from generator.content.problems import Problem, in_order
from generator.pages import book, cards, pack, screen, sheets
from generator.pages.edition import Printing
from generator.pages.flowing import Flowing
from generator.pages.paper import PAPERS
from generator.pages.slots.galley import Slotted
from generator.press.binding import gather, impose
from generator.press.engine import Engine
from generator.press.placing import print_slotted
from generator.press.printed import Printed
from generator.press.whole import print_flowing
from generator.rules.character import Character

_BLANK_SHEETS_IN_PACK = 2


class Shop:
    def __init__(self, game: Game, printing: Printing, with_pdf: bool = True) -> None:
        self.game, self.printing, self._with_pdf = game, printing, with_pdf
        self._engine = Engine()

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return in_order(self._engine.warnings)

    def _print(self, source: Flowing | Slotted) -> Printed:
        if isinstance(source, Slotted):
            return print_slotted(self._engine, source, self._with_pdf)
        return print_flowing(self._engine, source) if self._with_pdf else Printed(source.html({}), source.assets)

    @cached_property
    def book(self) -> Printed:
        return self._print(book.book(self.game, self.printing))

    @cached_property
    def screen(self) -> Printed:
        return self._print(screen.screen(self.game, self.printing))

    def sheet(self, characters: Sequence[Character | None] = (None,)) -> Printed:
        """None stands for a blank sheet."""
        return self._sheets("sheet", characters, roster=False)

    def pregens(self, party: Sequence[Character], roster: bool = True) -> Printed:
        return self._sheets("pregens", party, roster)

    def _sheets(self, title: str, characters: Sequence[Character | None], roster: bool) -> Printed:
        self._engine.warnings += missing_glyphs(self.game, "".join(c.name for c in characters if c))
        return self._print(sheets.sheets(self.game, self.printing, self.game.labels(title), characters, roster))

    def cards(self, backs: bool = True, party: Sequence[Character] | None = None) -> Printed:
        entries = self.game.gainable if party is None else cards.entries_of(self.game, party)
        return self._print(cards.cards(self.game, self.printing, entries, backs))

    def booklet(self) -> Printed:
        settings = self.game.settings
        pages = self._print(book.book(self.game, self.printing, for_booklet=True))
        missing = -pages.pages % 4
        fillers = self._print(book.fillers(self.game, self.printing, missing)).pdf if missing else b""
        sheet = PAPERS[self.printing.paper or settings.paper].sheet.landscape
        title = f"{settings.title}: {self.game.labels('booklet')}"
        return Printed(
            "", {}, impose(pages.pdf, fillers, sheet, title, settings.language), (pages.pages + missing) // 2
        )

    def pack(self, party: Sequence[Character]) -> Printed:
        game, t = self.game, self.game.labels
        players, gm = t("pack_for_players"), t("pack_for_gm")
        parts = [
            (t("primer"), players, self._print(pack.primer(game, self.printing))),
            (t("pregens"), players, self.pregens(party)),
            (t("blank_sheets"), players, self.sheet([None] * _BLANK_SHEETS_IN_PACK)),
            (t("screen"), gm, self.screen),
            (t("cards"), players, self.cards(backs=False, party=party)),
        ]
        if game.adventure:
            parts.append((t("adventure"), gm, self._print(pack.adventure(game, self.printing))))
        front_pages = 1
        while True:  # the front page lists page numbers, which depend on its own length
            contents, last = [], front_pages
            for title, audience, part in parts:
                contents.append(pack.Listing(title, audience, last + 1, last := last + part.pages))
            front = self._print(pack.front_page(game, self.printing, contents, party[0].seed))
            if front.pages <= front_pages:
                break
            front_pages = front.pages
        pdfs = [(t("pack_inside"), front.pdf), *((title, part.pdf) for title, _, part in parts)]
        return Printed("", {}, gather(pdfs, f"{game.settings.title}: {t('pack')}", game.settings.language), last)
