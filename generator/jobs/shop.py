"""Every document of one game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from generator.content.game import Game
from generator.content.glyphs import missing_glyphs
from generator.content.model.entries import Entry
from generator.content.problems import Problem, in_order
from generator.content.style import placed_in_style
from generator.pages import book, cards, pack, screen, sheets
from generator.pages.edition import Printing
from generator.pages.flowing import Flowing
from generator.pages.slots.galley import Slotted
from generator.pages.wording import titled
from generator.press.binding import gather, impose
from generator.press.engine import Engine, Progress, local_engine, with_free_engines
from generator.press.placing import print_slotted
from generator.press.printed import Printed
from generator.press.whole import print_flowing
from generator.rules.character import Character

_BLANK_SHEETS_IN_PACK = 2


def _unwatched(stage: str, done: int, total: int | None) -> None:
    pass


@dataclass
class Shop:
    game: Game
    printing: Printing
    with_pdf: bool = True
    engines: Sequence[Engine] = field(default_factory=lambda: [local_engine()])
    progress: Progress = _unwatched
    noted: list[Problem] = field(default_factory=list)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return in_order(self.noted)

    def document(self, name: str, party: Sequence[Character] = ()) -> Printed:
        """Any document by its name, with the usual options."""
        make: Callable[..., Printed] = getattr(self, name)
        return make(party) if name in ("pregens", "pack") else make()

    def together(self, jobs: Mapping[str, Callable[["Shop"], Printed]]) -> dict[str, Printed]:
        """Several documents, as many at once as there are engines. Put the longest first."""
        done: dict[str, Printed] = {}

        def run(name: str, engine: Engine) -> None:
            self.progress("Printing parts", len(done), len(jobs))
            done[name] = jobs[name](Shop(self.game, self.printing, self.with_pdf, [engine], noted=self.noted))

        with_free_engines(self.engines, [partial(run, name) for name in jobs])
        return done

    def run_press(self, source: Flowing | Slotted) -> Printed:
        self.progress("Typesetting", 0, None)
        if isinstance(source, Slotted):
            printed = print_slotted(self.engines, source, self.with_pdf, self.progress)
        elif self.with_pdf:
            printed = print_flowing(self.engines[0], source)
        else:
            printed = Printed(source.html({}), source.assets)
        for engine in self.engines:
            self.noted += [placed_in_style(self.game.folder, warning) for warning in engine.take_warnings()]
        return printed

    def book(self) -> Printed:
        return self.run_press(book.book(self.game, self.printing))

    def screen(self) -> Printed:
        return self.run_press(screen.screen(self.game, self.printing))

    def sheet(self, characters: Sequence[Character | None] = (None,)) -> Printed:
        """None stands for a blank sheet."""
        return self._sheets("sheet", characters, roster=False)

    def pregens(self, party: Sequence[Character], roster: bool = True) -> Printed:
        return self._sheets("pregens", party, roster)

    def _sheets(self, title: str, characters: Sequence[Character | None], roster: bool) -> Printed:
        self.noted += missing_glyphs(self.game, "".join(c.name for c in characters if c))
        return self.run_press(sheets.sheets(self.game, self.printing, self.game.labels(title), characters, roster))

    def cards(self, backs: bool = True, entries: Sequence[Entry] | None = None) -> Printed:
        chosen = self.game.gainable if entries is None else entries
        return self.run_press(cards.cards(self.game, self.printing, chosen, backs))

    def booklet(self, pages: Printed | None = None) -> Printed:
        """Of the book, or of these pages if it is printed already."""
        pages = pages or self.book()
        settings, missing = self.game.settings, -pages.pages % 4
        fillers = self.run_press(book.fillers(self.game, self.printing, missing)).pdf if missing else b""
        sheet = self.printing.paper_for(self.game).sheet.landscape
        pdf = impose(pages.pdf, fillers, sheet, titled(self.game, self.game.labels("booklet")), settings.language)
        return Printed("", {}, pdf, (pages.pages + missing) // 2)

    def pack(self, party: Sequence[Character]) -> Printed:
        game, printing, t = self.game, self.printing, self.game.labels
        held = cards.entries_of(game, party)
        jobs: dict[str, Callable[[Shop], Printed]] = {
            "screen": lambda shop: shop.screen(),
            "pregens": lambda shop: shop.pregens(party),
            "cards": lambda shop: shop.cards(backs=False, entries=held),
            "adventure": lambda shop: shop.run_press(pack.adventure(game, printing)),
            "blank_sheets": lambda shop: shop.sheet([None] * _BLANK_SHEETS_IN_PACK),
            "primer": lambda shop: shop.run_press(pack.primer(game, printing)),
        }
        if not game.adventure:
            del jobs["adventure"]
        if not held:
            del jobs["cards"]
        done = self.together(jobs)
        parts = {label: done[label] for label in pack.AUDIENCES if label in done}
        lengths = {label: part.pages for label, part in parts.items()}
        # The front page lists page numbers, which depend on its own length.
        assumed, front = 0, Printed("", {}, pages=1)
        while front.pages > assumed:
            assumed = front.pages
            front = self.run_press(pack.front_page(game, printing, lengths, assumed + 1, party[0].seed))
        parts = {"pack_inside": front} | parts
        pdf = gather(
            [(t(label), part.pdf) for label, part in parts.items()], titled(game, t("pack")), game.settings.language
        )
        return Printed("", {}, pdf, sum(part.pages for part in parts.values()), parts)
