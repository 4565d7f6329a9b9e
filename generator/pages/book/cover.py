"""The book's cover in one piece, for a print shop."""

from collections.abc import Mapping

from generator.content.game import Game
from generator.layout.documents import FlowingDocument
from generator.pages.paper import PrintOptions, Size
from generator.pages.rendering.renderer import Renderer

BLEED = 3.175  # These millimetres are an eighth of an inch.
_BLURB_SIZES = (11.5, 11, 10, 9, 8)


def whole_cover(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer, spine = Renderer(game, printing), printing.spine
    width, height = renderer.paper.folded
    size = Size(2 * (width + BLEED) + spine, height + 2 * BLEED)

    def html(steps: Mapping[str, int]) -> str:
        body = renderer.render("whole-cover.html", bleed=BLEED, spine=spine, size=_BLURB_SIZES[steps.get("back", 0)])
        return renderer.document("book", game.settings.title, size, body, ["whole-cover"])

    return FlowingDocument(html, renderer.assets.files, {"back": len(_BLURB_SIZES) - 1})
