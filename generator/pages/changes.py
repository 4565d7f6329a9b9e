"""The page that tells the players what has changed since an edition."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from generator.content.game import Game
from generator.layout.documents import FlowingDocument, FlowingPart
from generator.layout.page_filling import Filling, TypeChoice
from generator.pages.book.chapters import chapters
from generator.pages.book.rulebook import book_text
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.views.changes import compare
from generator.views.passages import Passage, passages

_TYPE_SCALES = (1, 0.94, 0.88, 0.83)
_COLUMN = 40  # millimetres


class Reprints(NamedTuple):
    pages: str  # These are the book's, as a print dialog takes them.
    sheets: str  # These say whose they are.


def changes(
    game: Game,
    earlier: Game,
    withheld: Collection[str],
    printing: PrintOptions,
    pages: Mapping[str, int],
    reprints: Reprints,
) -> FlowingDocument:
    """Return the document. `pages` has the page of each id in the book, and `withheld` the keys of secret names."""
    written, book = chapters(game), Renderer(game, printing, in_book=True)
    book_text(book, written)  # This gives each part the id that it has in the book.
    ids = book.prose.placed

    def page_of(passage: Passage) -> int:
        return next((pages[ids[part]] for part in passage.parts if ids.get(part) in pages), 0)

    now = [passage._replace(page=page_of(passage)) for passage in passages(game, written)]
    now.sort(key=lambda passage: (not passage.page, passage.page))
    # A ruling that is only no longer printed still holds.
    earlier = replace(earlier, settings=earlier.settings.model_copy(update={"my_game": game.settings.my_game}))
    found = compare(passages(earlier, chapters(earlier), withheld), now)
    renderer = Renderer(game, printing)
    values = {"found": found, "reprints": reprints, "edition": earlier.folder.edition_name}

    def html(choice: TypeChoice) -> str:
        return renderer.hyphenated(renderer.render("changes.html", scale=choice.size, **values), _COLUMN, 12)

    shell = partial(renderer.document, "changes", game.labels("changes"), renderer.paper.sheet)
    part = FlowingPart("changes", html, Filling(_TYPE_SCALES))
    return FlowingDocument(shell, renderer.assets.files, [part], tagged=True)
