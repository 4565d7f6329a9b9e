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
    parts = {anchor: part for part, anchor in renderer.prose.placed.items()}
    gaps, chapter = [], ""
    for number, page in enumerate(pages[1:-1], 1):  # The covers get none.
        shown = [parts[anchor] for anchor in page.ids if anchor in parts]
        chapter = next((part.name for part in reversed(shown) if isinstance(part, Chapter)), chapter)
        names = " ".join([chapter, *(getattr(part, "name", "") for part in shown)])
        gaps.append(Gap(number, page.width, page.height, page.free, _words(names)))
    return [_overlay(renderer, spot) for spot in spots(gaps, drawings)]


def _overlay(renderer: Renderer, spot: Spot) -> Overlay:
    html = renderer.macro("spot.html", "spot", spot.name, *(round(side, 2) for side in spot.full_size))
    return Overlay(spot.page, str(html), spot.left, spot.top, spot.scale)


def _words(names: str) -> frozenset[str]:
    """Return the words of the names, in the singular. Short words say nothing of a subject, and are left out."""
    return frozenset(word.removesuffix("s") for word in slug(names).split("-") if len(word) > 3)
