"""An adventure with its handouts, and the GM's own notes and tables."""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence

from markupsafe import Markup

from generator.common.errors import refuse
from generator.content.files.gm_folders import GM
from generator.content.game import Game
from generator.content.model.adventures import Adventure
from generator.content.model.base import Marked
from generator.content.model.entries import Entry
from generator.content.model.prose import Section
from generator.content.references import ADDITION_SIGN, Embed, without_references
from generator.layout.documents import FlowingDocument
from generator.layout.lettering import PIXELS_PER_MM
from generator.layout.page_filling import STEP, Filling
from generator.pages.handouts import Handouts
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import LARGE_TYPE, Renderer
from generator.pages.rendering.sandbox import OVERRIDES
from generator.pages.tables.room import Room
from generator.views.adventures import foes_of, outline

_USUAL, _SMALLEST = 10.5, 9  # points
_STEPS = range(-9, 9)
_COLUMN, _ROOM = 85, Room(52, 16)  # millimetres; letters and lines
_MARGINS = 13 + 17  # millimetres, above and below
_PART = "adventure"
_TWO_PAGE_PARTS, _TWO_PAGE_SCALES = ("opening", "places", "handout"), (1, 0.94, 0.88, 0.8)
_FIRST_HANDOUT = ("handout-0-1", "handout")  # its id, in our template and in a two-page one


def adventure(game: Game, printing: PrintOptions, seed: str = "") -> FlowingDocument:
    """`seed` is that of its rolls, if it had any."""
    assert game.adventure
    pages = _Pages(game, printing, seed)
    if "adventure.html" in game.folder.names(OVERRIDES) and f'id="{_PART}"' not in pages.html({}):
        if _suits_two_pages(game.adventure):
            return _on_two_pages(pages)
        pages = _Pages(game, printing, seed, template="bundled/adventure.html")
    return _document([pages])


def gm_notes(game: Game, printing: PrintOptions) -> FlowingDocument:
    if not (game.gm.notes or game.gm.tables):
        notes, lists = (game.folder.label(f"{GM}/{name}") for name in ("notes.md", "tables.yaml"))
        fix = f"Write notes in {notes}, or tables in {lists}. The players see neither."
        raise refuse("This game has no notes or tables for the GM alone.", fix)
    title = game.labels("more_tables" if game.gm.notes else "gm")
    own_first = sorted(game.gm.tables.values(), key=lambda table: bool(table.addition))
    tables = Adventure.model_construct(name=title, tables=tuple(own_first))
    run = [*game.gm.notes, *[tables] * bool(tables.tables)]
    return _document([_Pages(game.for_gm(note), printing, template="bundled/adventure.html") for note in run])


def pages_before_handouts(anchors: Sequence[Collection[str]]) -> int | None:
    """Given the ids on each page of an adventure, count the GM's pages. Return None if no handout follows them."""
    return next((number for number, ids in enumerate(anchors) if any(name in ids for name in _FIRST_HANDOUT)), None)


class _Pages:
    """The GM's pages of one adventure."""

    def __init__(self, game: Game, printing: PrintOptions, seed: str = "", template: str = "adventure.html") -> None:
        assert game.adventure
        self.adventure, self._template = game.adventure, template
        # As in the book, names are links, and additions have their sign.
        self.renderer = renderer = Renderer(game, printing, in_book=True, room=_ROOM)
        prose, blocks = renderer.prose, outline(game, self.adventure)
        boxes = [*(block.foes for block in blocks), *(passage.foes for block in blocks for passage in block.passages)]
        shown = [*self.adventure.parts(), *(foe.entry for box in boxes for foe in box)]
        self._values = {
            "adventure": self.adventure,
            "blocks": blocks,
            "seed": seed,
            "foes": foes_of(game, self.adventure),
            "added": [part for part in shown if isinstance(part, Entry | Section) and part.addition],
            "has_additions": any(_is_added(part) for part in shown if part is not self.adventure),
            "titles": {
                part: without_references(game, part.name) for part in (self.adventure, *self.adventure.named_parts)
            },
            "tables": {t: prose.embed(Embed("table", t)) for b in blocks if b.kind == "tables" for t in b.parts},
            "map_shape": renderer.assets.shape(self.adventure.map) if self.adventure.map else 0,
        }
        self._placed = dict(prose.placed)

    def html(self, steps: Mapping[str, int], is_first: bool = True, is_last: bool = True) -> Markup:
        renderer = self.renderer
        usual, smallest = (LARGE_TYPE, LARGE_TYPE) if renderer.printing.large_print else (_USUAL, _SMALLEST)
        size = round(max(smallest, usual * STEP ** steps.get(_PART, 0)), 2)
        renderer.prose.placed = dict(self._placed)
        body = renderer.render(
            self._template,
            size=size,
            spare=steps.get(f"{_PART}-spare", 0) / PIXELS_PER_MM * is_last,
            is_first=is_first,
            is_last=is_last,
            scales={part: _TWO_PAGE_SCALES[steps.get(part, 0)] for part in _TWO_PAGE_PARTS},
            **self._values,
        )
        return renderer.hyphenated(renderer.prose.without_dead_links(body), _COLUMN, 13)


def _is_added(part: object) -> bool:
    return isinstance(part, Marked) and bool(part.addition or ADDITION_SIGN in getattr(part, "text", ""))


def _document(run: Sequence[_Pages]) -> FlowingDocument:
    renderer = run[0].renderer
    handouts = [Handouts(pages.renderer.game, renderer.printing, f"handout-{n}") for n, pages in enumerate(run)]
    title = without_references(renderer.game, run[0].adventure.name) if len(run) == 1 else renderer.game.labels("gm")

    def html(steps: Mapping[str, int]) -> str:
        own = (pages.html(steps, pages is run[0], pages is run[-1]) for pages in run)
        body = "".join((*own, *(more.html(steps) for more in handouts)))
        return renderer.document("adventure", title, renderer.paper.sheet, f'<div class="pack-document">{body}</div>')

    steps = range(_STEPS.start, 1) if renderer.printing.large_print else _STEPS
    parts = {_PART: Filling(steps, (renderer.paper.sheet.height - _MARGINS) * PIXELS_PER_MM, wants_spare=True)}
    parts |= {name: filling for more in handouts for name, filling in more.parts.items()}
    renderers = [*(pages.renderer for pages in run), *(more.renderer for more in handouts)]
    files = ChainMap(*(each.assets.files for each in renderers))

    def notes() -> list[str]:
        return [note for each in renderers for note in each.assets.notes]

    return FlowingDocument(html, files, filling_parts=parts, notes=notes)


def _suits_two_pages(adventure: Adventure) -> bool:
    """Whether it keeps to the keys that the first release's adventure.html prints."""
    scenes = any(place.read_aloud or place.foes or place.number for place in adventure.places)
    is_poster = not adventure.handout or adventure.handout.kind == "poster"
    return is_poster and not (adventure.is_markdown or scenes or adventure.tables or adventure.handouts)


def _on_two_pages(pages: _Pages) -> FlowingDocument:
    """For a game's own copy of that template, which has the handout in it too."""
    renderer = pages.renderer

    def html(steps: Mapping[str, int]) -> str:
        body = f'<div class="pack-document">{pages.html(steps)}</div>'
        return renderer.document("adventure", renderer.game.labels("adventure"), renderer.paper.sheet, body)

    return FlowingDocument(html, renderer.assets.files, dict.fromkeys(_TWO_PAGE_PARTS, len(_TWO_PAGE_SCALES) - 1))
