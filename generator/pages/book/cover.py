"""The book's cover in one piece, for a print shop."""

from functools import partial

from generator.content.game import Game
from generator.layout.documents import FlowingDocument, FlowingPart
from generator.layout.page_filling import Filling, TypeChoice
from generator.pages.paper import PrintOptions, Size
from generator.pages.rendering.renderer import Renderer

BLEED = 3.175  # These millimetres are an eighth of an inch.
_BLURB_SIZES = (11.5, 11, 10, 9, 8)


def whole_cover(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer, spine = Renderer(game, printing), printing.spine
    width, height = renderer.paper.folded
    size = Size(2 * (width + BLEED) + spine, height + 2 * BLEED)

    def html(choice: TypeChoice) -> str:
        return renderer.render("whole-cover.html", bleed=BLEED, spine=spine, size=choice.size)

    shell = partial(renderer.document, "book", game.settings.title, size, more_styles=["whole-cover"])
    return FlowingDocument(shell, renderer.assets.files, [FlowingPart("back", html, Filling(_BLURB_SIZES))])
