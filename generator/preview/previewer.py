"""Pages and PDFs on request. Each request reads the game afresh, so none is ever stale."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict

from generator.common.errors import Problem, UserError, in_order, refuse
from generator.content.game import Game
from generator.documents.builder import Builder
from generator.documents.catalog import DOCUMENTS, Job
from generator.documents.checking import try_rules
from generator.layout.documents import AnyDocument, SlottedDocument
from generator.layout.nodes import Block, TypesetRequest, Typesetter
from generator.pages.paper import PrintOptions
from generator.press.engine import Engine, Printed, Progress
from generator.rules.adventures import has_rolls
from generator.rules.character import Character
from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.stacks import store_stack


class Offered(TypedDict):
    """One of the game's adventures."""

    name: str
    title: str
    rolled: bool


@dataclass(frozen=True)
class PreviewPage:
    title: str
    html: str
    problems: Sequence[Problem]
    adventures: Sequence[Offered]


class Previewer:
    """Its `page` and `pdf` raise UserError, and must be called from one thread."""

    def __init__(self, open_game: Callable[[], Game], printing: PrintOptions, strict: bool = False) -> None:
        self._open_game, self._printing, self._strict = open_game, printing, strict
        self._measured: dict[str, _MeasuredPieces] = defaultdict(_MeasuredPieces)
        self._assets: dict[str, Mapping[str, bytes]] = {name: {} for name in DOCUMENTS}

    def page(self, name: str, order: CharacterOrder, adventure: str = "") -> PreviewPage:
        game = self._open_game()
        builder = _CachingBuilder(self._measured[name])
        printed, _ = self._print(builder, game, name, order, adventure)
        self._assets[name] = printed.assets
        problems = [*game.warnings, *builder.warnings]
        try:
            try_rules(game)
        except UserError as error:
            problems += error.problems
        return PreviewPage(game.settings.title, printed.html, in_order(problems), _offered(game))

    def pdf(self, name: str, order: CharacterOrder, adventure: str = "") -> bytes:
        game = self._open_game()
        printed, party = self._print(Builder(), game, name, order, adventure)
        if party:
            store_stack(game, party)
        return printed.pdf

    def asset(self, address: str) -> bytes | None:
        """A picture or font of the latest pages. No address is ever looked up on the disk."""
        return next((assets[address] for assets in self._assets.values() if address in assets), None)

    def _print(
        self, builder: Builder, game: Game, name: str, order: CharacterOrder, adventure: str
    ) -> tuple[Printed, Sequence[Character]]:
        party = tuple(deal_stack(game, order)) if DOCUMENTS[name].has_stack else ()
        jobs = Job(name, game, self._printing, party, seed=order.seed).each(name)
        if not jobs:
            raise refuse("This game has no adventures.", f"Write one as {game.folder.label('adventures/first.md')}.")
        # The one that was chosen may since have been deleted.
        printed = builder.build(next((job for job in jobs if job.adventure == adventure), jobs[0]))
        if self._strict and builder.warnings:
            raise UserError(*builder.warnings)
        return printed, party


def _offered(game: Game) -> list[Offered]:
    """A title that is rolled gives way to the file's name."""
    return [
        Offered(name=name, title=name if "[[" in adventure.name else adventure.name, rolled=has_rolls(adventure))
        for name, adventure in game.gm.adventures.items()
    ]


@dataclass
class _MeasuredPieces:
    """Of one document's pieces. They hold while the page around them, with its styles and fonts, is the same."""

    around: str = ""
    blocks: dict[TypesetRequest, Block] = field(default_factory=dict)


@dataclass
class _CachingTypesetter:
    typesetter: Typesetter
    known: dict[TypesetRequest, Block]
    used: dict[TypesetRequest, Block]

    def typeset(self, requests: Sequence[TypesetRequest]) -> Sequence[Block]:
        self.used.update((request, self.known[request]) for request in requests if request in self.known)
        if new := [request for request in requests if request not in self.used]:
            self.used.update(zip(new, self.typesetter.typeset(new), strict=True))
        return [self.used[request] for request in requests]


class _CachingBuilder(Builder):
    """Measures only the pieces that changed. HTML only: a remembered block has a size, but nothing to draw in a PDF."""

    def __init__(self, measured: _MeasuredPieces) -> None:
        super().__init__(with_pdf=False)
        self._measured = measured

    def press(self, game: Game, source: AnyDocument, engines: Sequence[Engine], progress: Progress) -> Printed:
        if not isinstance(source, SlottedDocument):
            return super().press(game, source, engines, progress)
        around, earlier_warnings = source.shell(""), self.warnings
        known = self._measured.blocks if around == self._measured.around else {}
        used: dict[TypesetRequest, Block] = {}
        cached = replace(source, pages=lambda fresh: source.pages(_CachingTypesetter(fresh, known, used)))
        printed = super().press(game, cached, engines, progress)
        # What drew a warning must be set again, or the warning would go while its cause stays.
        self._measured.around, self._measured.blocks = around, used if self.warnings == earlier_warnings else {}
        return printed
