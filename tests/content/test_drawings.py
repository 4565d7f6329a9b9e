"""An SVG prints as Chromium draws the file that its editor saved."""

import base64
import io
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from generator.common import limits
from generator.common.errors import UserError
from generator.content.files.folder import GameFolder
from generator.content.pictures import read_picture
from generator.content.style.fonts import font_files
from generator.pages.rendering.assets import Assets
from tests.support.fonts import bar_font
from tests.support.games import ROOT
from tests.support.printing import print_html

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 300 200">{}</svg>'
)
BOX = '<rect x="40" y="40" width="150" height="110" fill="teal" {}/>'
PAGE = (
    "<style>@page {{ size: 400px 200px; margin: 0 }} body {{ margin: 0 }}"
    "img {{ display: block; width: 400px; height: 200px; object-fit: contain }}</style><img src='{}'>"
)


def data_url(kind, data):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def turned_photo():
    photo, exif = Image.new("RGB", (120, 60), "red"), Image.Exif()
    photo.paste("blue", (60, 0, 120, 60))
    exif[0x0112] = 6
    photo.save(file := io.BytesIO(), "JPEG", exif=exif)
    return data_url("image/jpeg", file.getvalue())


VECTOR = {
    "classes": SVG.format("<style>.a, #b { fill: var(--ink, #c00) } g > .a { stroke: rgb(0 0 200) }</style>"
        '<g stroke-width="12"><circle class="a" cx="90" cy="90" r="60"/></g>'),
    "beside the page": SVG.format('<rect x="250" y="20" width="400" height="90"/>'),
    "CSS transform": SVG.format(BOX.format('style="transform: translateX(60px) rotate(10deg)"')),
    "Illustrator": '<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns_ai "urn:ai">'
        '<!ENTITY st0 "fill:#E30613;">]><svg xmlns="http://www.w3.org/2000/svg" xmlns:i="&ns_ai;" x="90px" y="0px" '
        'viewBox="0 0 300 200"><switch><foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>'
        '<g i:extraneous="self"><circle style="&st0;" cx="90" cy="90" r="70"/></g></switch><i:pgf>eJz</i:pgf></svg>',
    "Inkscape": SVG.format('<defs><marker id="unused"><path d="M0 0h9"/></marker></defs>'
        '<g style="display:none"><text>Secret door</text></g>'
        + BOX.format(r'style="fill:navy;marker:none;paint-order:markers fill stroke;-inkscape-font:\'Sans\'"')),
    "Figma frame": SVG.format('<g clip-path="url(#clip0_1_2)"><circle cx="90" cy="90" r="80" fill="#00f" '
        'style="fill:#0a0;fill:color(display-p3 0.28 0.66 0.18)"/></g><defs><clipPath id="clip0_1_2">'
        '<rect width="120" height="120" fill="white" transform="translate(20 9)"/></clipPath></defs>'),
    "Affinity": '<svg xmlns="http://www.w3.org/2000/svg" xmlns:serif="http://www.serif.com/" width="100%" '
        'height="100%" viewBox="0 0 300 200" xml:space="preserve" style="fill-rule:evenodd;clip-rule:evenodd">'
        + '<g serif:id="Layer 1" transform="matrix(1,0,0,1,1,0)">' * 40 + BOX.format("") + "</g>" * 40 + "</svg>",
}  # fmt: skip
DRAWN = {
    "text on a path": SVG.format('<path id="p" d="M20 150Q150 0 280 150" fill="none" stroke="blue"/>'
        '<text style="font: 40px Fira Sans Condensed"><textPath xlink:href="#p">Salt Road</textPath></text>'),
    "blend": SVG.format(BOX.format("") + '<circle cx="180" cy="99" r="70" style="fill:gold;mix-blend-mode:multiply"/>'),
    "blur": SVG.format('<filter id="f"><feGaussianBlur stdDeviation="8"/></filter>' + BOX.format('filter="url(#f)"')),
    "mask": SVG.format('<mask id="m" style="mask-type:alpha"><circle cx="90" cy="90" r="70"/></mask>'
        + BOX.format('mask="url(#m)"')),
    "gradient stroke": SVG.format('<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
        + BOX.format('stroke="url(#g)" stroke-width="30"')),
    "translucent group": SVG.format('<g opacity=".5">' + BOX.format('transform="translate(90 30)"') + "</g>"),
    "translucent outline": SVG.format(BOX.format('style="stroke: rgb(200 0 0 / 50%)" stroke-width="30"')),
    "outline behind": SVG.format(BOX.format('stroke="red" stroke-width="30" paint-order="stroke"')),
    "background": SVG.format(BOX.format(""))
        .replace("viewBox", 'width="300" height="200" style="background-color: tan" viewBox'),
    "turned photo": SVG.format(f'<image x="40" y="30" xlink:href="{turned_photo()}"/>'),
    "drawing within": SVG.format(f'<image width="200" height="150" '
        f'href="{data_url("image/svg+xml", SVG.format(BOX.format("")).encode())}"/>'),
}  # fmt: skip


def printable(drawing, name="art/cards/a.svg"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(drawing, "utf-8")
    return read_picture(GameFolder(Path.cwd()), name).printable()[1]


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 400, "height": 200})


def in_chromium(page, drawing):
    font = data_url("font/ttf", font_files(None, "Fira Sans Condensed")["Regular"].data)
    face = f'<style>@font-face {{ font-family: "Fira Sans Condensed"; src: url({font}) }}</style></svg>'
    before, _, after = drawing.rpartition("</svg>")
    has_text = "Fira" in drawing
    page.set_content(PAGE.format(data_url("image/svg+xml", (before + face + after if has_text else drawing).encode())))
    page.wait_for_timeout(200 if has_text else 0)  # a picture gives no sign when its font has loaded
    return Image.open(io.BytesIO(page.screenshot()))


def in_a_pdf(data):
    printed = print_html(PAGE.format("assets/a.svg"), {"assets/a.svg": data})
    assert not printed.warnings
    return pypdfium2.PdfDocument(printed.pdf)[0].render(4).to_pil().reduce(3)


def difference(*pictures):
    """Blurring forgives an edge that falls on the other side of a pixel."""
    first, second = (picture.convert("RGB").filter(ImageFilter.BoxBlur(3)) for picture in pictures)
    return max(high for _, high in ImageChops.difference(first, second).getextrema())


@pytest.mark.slow
@pytest.mark.parametrize("name", VECTOR | DRAWN)
def test_same_pixels_as_chromium(page, name):
    drawing = (VECTOR | DRAWN)[name]
    ours, theirs = printable(drawing), in_chromium(page, drawing)
    assert theirs.convert("L").getextrema()[0] < 200
    assert difference(in_a_pdf(ours), theirs) < 56
    assert difference(in_chromium(page, ours.decode()), theirs) < 56
    assert (b"<image" not in ours) == (name in VECTOR)


def test_all_bundled_art_stays_vector():
    paths = list(ROOT.glob("content/**/*.svg"))
    assert len(paths) > 100
    assert not [path for path in paths if b"<image" in read_picture(GameFolder(path.parent), path.name).printable()[1]]


def test_text_in_a_typeface_that_we_lack_is_set_in_one_of_its_sort():
    def set_in(family):
        return printable(SVG.format(f'<text y="90" font-size="60" font-family="{family}">Keep</text>'))

    assert set_in("DejaVu Sans") == set_in("Arial") == set_in("Fira Sans Condensed") != set_in("Crimson Text")
    assert set_in("'Times New Roman'") == set_in("Crimson Text")


@pytest.mark.parametrize(
    ("inside", "said"),
    [("<flowRoot><flowPara>Crypt</flowPara></flowRoot>", "flowed text"), ("<text>狼</text>", "U+72FC")],
)
def test_what_cannot_be_drawn_is_warned_of(copy, inside, said):
    (warning,) = copy("starter").write("art/cards/spear.svg", SVG.format(inside)).load().warnings
    assert said in warning.cause and warning.place.file.endswith("spear.svg")


@pytest.mark.slow
def test_a_drawing_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "DRAWING_SECONDS", 0.3)
    slow = '<filter id="f">' + '<feTurbulence baseFrequency=".1" numOctaves="9"/>' * 200 + "</filter>"
    with pytest.raises(UserError, match=r"a\.svg.*limit of 0\.3 seconds"):
        printable(SVG.format(slow + BOX.format('filter="url(#f)"')))


@pytest.mark.slow
def test_a_drawings_text_may_borrow_letters_from_the_games_font(copy):
    starter = copy("starter").write("Mine.ttf", bar_font("狼"))
    starter.write("art/cards/spear.svg", SVG.format('<text y="150" font-size="200" font-family="Arial">狼</text>'))
    starter.replace("game.yaml", "look:", "look:\n  label_font: Mine.ttf")
    game = starter.load()
    assets = Assets(game.folder, game.settings.look)
    address = assets.picture("art/cards/spear.svg")
    ink = in_a_pdf(assets.files[address]).convert("L").point(lambda level: level < 128)
    assert ink.getbbox() == pytest.approx((70, 10, 90, 150), abs=1) and not game.warnings
