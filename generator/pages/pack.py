"""The pages that only the pack has: its front page, the primer and any further tables."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from generator.content.game import Game
from generator.content.model.adventures import Adventure
from generator.content.model.entries import Table
from generator.content.model.prose import Pack
from generator.layout.documents import FlowingDocument, FlowingPart
from generator.layout.page_filling import Filling, TypeChoice
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.pages.screen import panels_of
from generator.rules.character import Character
from generator.rules.derived_stats import holds_for_the_table
from generator.views.cross_references import tables_not_shown

_TYPE_SCALES = (1, 0.94, 0.88, 0.8)
_COLUMN = 85  # millimetres


class Listing(NamedTuple):
    """One line of "what is inside"."""

    title: str
    audience: str
    first: int
    last: int


class PackWords(NamedTuple):
    """What pack.yaml says to this many players."""

    bring: tuple[str, ...]
    advice: str
    primer: str


def front_page(
    game: Game, printing: PrintOptions, contents: Sequence[Listing], seed: str, is_later: bool = False
) -> FlowingDocument:
    """Return the page that lists the rest. What pack.yaml says is for the first evening, so a later one has none."""
    words = PackWords((), "", "") if is_later else _words(game)
    return _pages(game, printing, "front", _TYPE_SCALES, contents=contents, seed=seed, pack=words, is_later=is_later)


def _words(game: Game) -> PackWords:
    pack = game.pack or Pack()
    bring, advice, primer = (
        tuple(wording.text for wording in wordings if holds_for_the_table(game, wording.condition))
        for wordings in (pack.bring, pack.advice, pack.primer)
    )
    return PackWords(bring, "\n\n".join(advice), "\n\n".join(primer))


def primer(game: Game, printing: PrintOptions) -> FlowingDocument:
    made_up = [game.labels("primer_text"), *(f"[[check: {check.name}]]" for check in game.settings.checks)]
    text = _words(game).primer or "\n\n".join(made_up)
    vignette = next((chapter.picture for chapter in game.book if chapter.picture), "")
    return _pages(game, printing, "primer", _TYPE_SCALES, text=text, vignette=vignette)


def more_tables(
    game: Game, printing: PrintOptions, party: Sequence[Character], adventure: Adventure | None
) -> FlowingDocument:
    text = "\n\n".join(f"[[table: {table.name}]]" for table in tables_sent_for(game, party, adventure))
    return _pages(game, printing, "more-tables", (1,), text=text)


def tables_sent_for(game: Game, party: Sequence[Character], adventure: Adventure | None) -> list[Table]:
    """Return the tables that the pack's pages point to, and that none of them shows."""
    words, settings = _words(game), game.settings
    held = [part.entry for one in party for entry in one.held_entries for part in entry.with_parts()]
    texts = [*words.bring, words.advice, words.primer, *(panel.text for panel in panels_of(game))]
    shown = [settings.sheet, *settings.checks, *settings.values.values(), *settings.kinds.values(), *held]
    return tables_not_shown(game.for_gm(adventure), texts, [*shown, adventure] if adventure else shown)


def _pages(game: Game, printing: PrintOptions, name: str, scales: Sequence[float], **values: object) -> FlowingDocument:
    """Return one template as a document. Its type may be scaled down to save a page."""
    renderer = Renderer(game, printing)

    def html(choice: TypeChoice) -> str:
        return renderer.hyphenated(renderer.render(f"{name}.html", scale=choice.size, **values), _COLUMN, 13)

    shell = partial(renderer.document, "pack", game.labels("pack"), renderer.paper.sheet)
    return FlowingDocument(shell, renderer.assets.files, [FlowingPart(name, html, Filling(scales))])
