"""Bold and italic show in a typeface that has one file."""

import io

import pytest
from PIL import Image

from generator.layout.documents import SlottedDocument
from generator.layout.nodes import Fitted, TypesetRequest
from generator.pages.rendering.assets import Assets
from generator.press.pieces import PieceTypesetter
from generator.press.slotted import print_slotted
from generator.press.store import Store
from generator.press.weasy import WeasyEngine
from tests.support.fonts import bar_font
from tests.support.pdfs import picture_of, text_of
from tests.support.printing import print_html

LINE = "<p>狼<b>狼</b><i>狼</i><b><i>狼</i></b>狼<i>&nbsp;&nbsp;&nbsp;&nbsp;狼</i>"


def bars(picture, height):
    """The left edge and the width of each stroke, at a part of its height."""
    ink = picture.point(lambda level: 255 * (level < 128))
    _, top, _, bottom = ink.getbbox()
    row = [ink.getpixel((x, round(bottom - (bottom - top) * height))) for x in range(ink.width)]
    edges = [x for x in range(1, len(row)) if row[x] != row[x - 1]]
    return [(left, right - left) for left, right in zip(edges[::2], edges[1::2], strict=True)]


def assert_emphasis(picture):
    low, high = bars(picture, 0.2), bars(picture, 0.8)
    assert [width > low[0][1] * 1.15 for _, width in low] == [False, True, False, True, False, False]
    leans = [up[0] - down[0] for down, up in zip(low, high, strict=True)]
    assert [round(lean / 19) for lean in leans] == [0, 0, 1, 1, 0, 1]  # ten to fifteen degrees, once


@pytest.fixture(params=[False, True], ids=["static", "variable"])
def page(copy, request):
    """The letter is borrowed from label_font, among spaces from a text_font that has real italics."""
    starter = copy("starter").write("Mine.ttf", bar_font("狼", variable=request.param))
    starter.replace("game.yaml", "look:", "look:\n  label_font: Mine.ttf")
    game = starter.load()
    assets = Assets(game.folder, game.settings.look)
    style = '@page { size: 1200px 400px; margin: 0 } p { margin: 20px; font: 200px "Game Text", "Game Label" }'
    return f"<meta charset=utf-8><style>{assets.font_faces()}{style}</style>{LINE}", assets.files


def _whole(html, assets):
    return print_html(html, assets).pdf


def _as_a_piece(html, assets):
    def pages(typesetter):
        [block] = typesetter.typeset([TypesetRequest(LINE, "", 1200, False, 0)])
        return [(Fitted(1200, 400, block, ()), "")]

    source = SlottedDocument(lambda body: html.replace(LINE, f"<body>{body}"), assets, "", "en", pages)
    return print_slotted(PieceTypesetter([WeasyEngine()], source, Store()), source, lambda *_: None).pdf


@pytest.mark.parametrize("print_it", [_whole, _as_a_piece])
def test_in_a_pdf(page, print_it):
    pdf = print_it(*page)
    assert_emphasis(picture_of(pdf, dpi=96))
    assert text_of(pdf).count("狼") == 6


@pytest.mark.slow
def test_in_a_browser(page, browser, tmp_path):
    (tmp_path / "assets").mkdir()
    for address, data in {**page[1], "a.html": page[0].encode()}.items():
        (tmp_path / address).write_bytes(data)
    tab = browser.new_page()
    tab.goto((tmp_path / "a.html").as_uri())
    tab.evaluate("document.fonts.ready")
    assert_emphasis(Image.open(io.BytesIO(tab.screenshot())).convert("L"))
