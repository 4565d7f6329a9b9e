"""Four pages that show how to put a stack back into a printer that prints only one side."""

from functools import partial

from generator.content.game import Game
from generator.layout.documents import FlowingDocument, FlowingPart
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer


def printer_test(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer = Renderer(game, printing)
    body = renderer.render("printer-test.html")
    shell = partial(renderer.document, "printer-test", game.labels("printer_test"), renderer.paper.sheet.landscape)
    return FlowingDocument(shell, renderer.assets.files, [FlowingPart("test", lambda _: body)])
