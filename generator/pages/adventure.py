"""An adventure with its handouts, and the GM's own notes and tables."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import groupby

from markupsafe import Markup

from generator.common.errors import refuse
from generator.content.fights import Fight
from generator.content.files.gm_folders import GM
from generator.content.game import Game
from generator.content.model.adventures import Adventure
from generator.content.model.base import Marked, Part
from generator.content.model.entries import Table
from generator.content.references import ADDITION_SIGN, Embed, without_references
from generator.layout.documents import FlowingDocument, FlowingPart
from generator.layout.page_filling import Filling, TypeChoice, scale_of
from generator.pages.handouts import Handouts
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import LARGE_TYPE, Renderer
from generator.pages.tables.room import Room
from generator.rules.character import Character
from generator.views.adventures import outline
from generator.views.fights import FightLines

_USUAL, _SMALLEST = 10.5, 9  # points
_STEPS = range(-9, 9)
_COLUMN, _ROOM = 85, Room(52, 16)  # The column is in millimetres.
_UNEVEN = (15, 30, 50)  # These millimetres let the last columns be uneven, as blocks that cannot be broken make them.
_FIRST_HANDOUT = "handout-0-1"  # `_document` and `Handouts` give it this id.
_LONG_ROW, _LONG_RUN = 600, 3_000  # characters


def adventure(game: Game, printing: PrintOptions, seed: str = "", party: Sequence[Character] = ()) -> FlowingDocument:
    """Return the game's adventure, followed by its handouts.

    `seed` is that of its rolls, if it had any. Its fights are weighed for the `party`, or for a typical one.
    """
    lines = FightLines(game, party)
    # Each new party changes the odds of the fights and nothing else, so the type is chosen without them.
    stand_in = [_GmPages(game, printing, lines.stand_in, seed)] if party else []
    return _document([[_GmPages(game, printing, lines, seed)]], stand_in)


def gm_notes(game: Game, printing: PrintOptions) -> FlowingDocument:
    """Return the GM's own notes and tables, which are printed as runs of adventures."""
    if not (game.gm.notes or game.gm.tables):
        notes, lists = (game.folder.label(f"{GM}/{name}") for name in ("notes.md", "tables.yaml"))
        fix = f"Write notes in {notes}, or tables in {lists}. The players see neither."
        raise refuse("This game has no notes or tables for the GM alone.", fix)
    title = game.labels("more_tables" if game.gm.notes else "gm")
    runs = []
    for parts in _cut_between_files(game):
        run = [part for part in parts if isinstance(part, Adventure)]
        if tables := tuple(part for part in parts if isinstance(part, Table)):
            run.append(Adventure.model_construct(name=title, tables=tables))
            title = ""  # Any further tables go on under the same title.
        runs.append([_GmPages(each, printing, FightLines(each, ())) for each in map(game.for_gm, run)])
    return _document(runs)


def _cut_between_files(game: Game) -> Iterator[list[Adventure | Table]]:
    """Yield the notes and tables in runs of a few pages, so that an edit has only one of those typeset again."""
    own_first = sorted(game.gm.tables.values(), key=lambda table: bool(table.addition))
    in_order: list[Adventure | Table] = [*game.gm.notes, *own_first]
    run: list[Adventure | Table] = []
    for _, in_file in groupby(in_order, key=lambda part: (place := part.where()) and place.file):
        run += in_file
        if sum(_letters(inside) for part in run for inside in part.parts()) > _LONG_RUN:
            yield run
            run = []
    if run:
        yield run


def _letters(part: Part) -> int:
    return sum(len(text) for _, text in part.texts())


def pages_before_handouts(anchors: Sequence[Collection[str]]) -> int | None:
    """Given the ids on each page of an adventure, count the GM's pages. Return None if no handout follows them."""
    return next((number for number, ids in enumerate(anchors) if _FIRST_HANDOUT in ids), None)


class _GmPages:
    """The GM's pages of one adventure."""

    def __init__(self, game: Game, printing: PrintOptions, fight_line: Callable[[Fight], str], seed: str = "") -> None:
        assert game.adventure
        self.adventure = game.adventure
        # As in the book, names are links, and additions have their sign.
        self.renderer = renderer = Renderer(game, printing, in_book=True, room=_ROOM)
        renderer.prose.fight_line = fight_line
        blocks = outline(game, self.adventure)
        shown = [*self.adventure.parts(), *(foe.entry for block in blocks for foe in block.every_foe)]
        named = (self.adventure, *self.adventure.named_parts)
        tables = [part for block in blocks for part in block.parts if isinstance(part, Table)]
        self._values = {
            "adventure": self.adventure,
            "blocks": blocks,
            "seed": seed,
            "has_additions": any(_is_added(part) for part in shown if part is not self.adventure),
            "titles": {part: without_references(game, part.name) for part in named},
            "tables": {table: renderer.prose.embed(Embed("table", table)) for table in tables},
            "with_long_rows": set(filter(_has_long_rows, tables)),
            "map_shape": renderer.assets.shape(self.adventure.map) if self.adventure.map else 0,
        }
        self._placed = dict(renderer.prose.placed)

    def html(self, choice: TypeChoice, is_first: bool, is_last: bool) -> Markup:
        """Return the pages in the chosen type. Only the last of a run has spare room for notes."""
        renderer = self.renderer
        renderer.prose.placed = dict(self._placed)  # Each try must print the same ids again.
        values = {**choice._asdict(), **self._values}
        body = renderer.render("adventure.html", is_first=is_first, is_last=is_last, **values)
        return renderer.hyphenated(renderer.prose.without_dead_links(body), _COLUMN, 13)


def _has_long_rows(table: Table) -> bool:
    """Say whether any of the table's rows is too long to keep in one piece."""
    return any(_letters(row) > _LONG_ROW for row in table.entries)


def _is_added(part: object) -> bool:
    return isinstance(part, Marked) and bool(part.addition or ADDITION_SIGN in getattr(part, "text", ""))


def _document(runs: Sequence[Sequence[_GmPages]], stand_in: Sequence[_GmPages] = ()) -> FlowingDocument:
    """Return one document that has the GM's pages, with each run starting a page, and then all of their handouts."""
    every = [pages for run in runs for pages in run]
    renderer = every[0].renderer
    handouts = [Handouts(pages.renderer.game, renderer.printing, f"handout-{n}") for n, pages in enumerate(every)]
    title = (
        without_references(renderer.game, every[0].adventure.name) if len(every) == 1 else renderer.game.labels("gm")
    )

    def shell(body: str) -> str:
        return renderer.document("adventure", title, renderer.paper.sheet, f'<div class="pack-document">{body}</div>')

    def html(run: Sequence[_GmPages], choice: TypeChoice) -> str:
        shown = stand_in if choice.is_stand_in else run
        return "".join(pages.html(choice, pages is shown[0], pages is shown[-1]) for pages in shown)

    usual, smallest = (LARGE_TYPE, LARGE_TYPE) if renderer.printing.large_print else (_USUAL, _SMALLEST)
    sizes = scale_of(usual, _STEPS, smallest) if len(runs) == 1 else [usual]  # Runs would differ in their type.
    filling = Filling(sizes, usual, fewest_pages=False, allowances=_UNEVEN, has_stand_in=bool(stand_in))
    parts = [FlowingPart(f"adventure-{n}", partial(html, run), filling) for n, run in enumerate(runs)]
    parts += (part for more in handouts for part in more.parts)
    renderers = [*(pages.renderer for pages in every), *(more.renderer for more in handouts)]
    files = ChainMap(*(each.assets.files for each in renderers))

    def notes() -> list[str]:
        return [note for each in renderers for note in each.assets.notes]

    return FlowingDocument(shell, files, parts, notes=notes)
