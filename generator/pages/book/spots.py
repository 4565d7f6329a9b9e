"""The game's spot drawings, laid over the book's pages once it is known what the text leaves of them."""

from collections.abc import Sequence
from pathlib import PurePath

from generator.common.names import slug
from generator.content.model.prose import Chapter
from generator.content.pictures.spots import spot_pictures
from generator.layout.documents import Overlay, PageRoom
from generator.layout.spots import Gap, Spot, SpotDrawing, spots
from generator.pages.rendering.renderer import Renderer


def spot_overlays(renderer: Renderer, pages: Sequence[PageRoom]) -> list[Overlay]:
    pictures, _ = spot_pictures(renderer.game.folder)
    drawings = [SpotDrawing(one.name, one.shape, _words(PurePath(one.name).stem), one.sharp_height) for one in pictures]
    starts = {anchor: part.name for part, anchor in renderer.prose.placed.items() if isinstance(part, Chapter)}
    gaps, chapter = [], None
    for number, page in enumerate(pages[1:-1], 1):  # The covers get none.
        chapter = next((_words(starts[anchor]) for anchor in reversed(page.ids) if anchor in starts), chapter)
        is_last = any(anchor in starts or anchor.startswith("back.") for anchor in pages[number + 1].ids)
        gaps.append(Gap(number, page.width, page.height, page.free, chapter if is_last else None))
    return [_overlay(renderer, spot) for spot in spots(gaps, drawings)]


def _overlay(renderer: Renderer, spot: Spot) -> Overlay:
    html = renderer.macro("spot.html", "spot", spot.name, *(round(side, 2) for side in spot.full_size))
    return Overlay(spot.page, str(html), spot.left, spot.top, spot.scale)


def _words(names: str) -> frozenset[str]:
    """Return the words of the names, in the singular. Short words say nothing of a subject, and are left out."""
    return frozenset(word.removesuffix("s") for word in slug(names).split("-") if len(word) > 3)
