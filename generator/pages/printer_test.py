"""Four pages that show how to put a stack back into a printer that prints only one side."""

from generator.content.game import Game
from generator.layout.documents import FlowingDocument
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer


def printer_test(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer = Renderer(game, printing)
    body = renderer.render("printer-test.html")
    html = renderer.document("printer-test", game.labels("printer_test"), renderer.paper.sheet.landscape, body)
    return FlowingDocument(lambda _: html, renderer.assets.files)
