"""What only a browser can draw is printed more plainly, and a warning names whatever that loses."""

import base64
import io
import struct

import pytest
from PIL import Image

from generator.content.files.folder import GameFolder
from generator.content.pictures import read_picture

HTML = """<foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml" style="display: flex">
    <style>b {{ color: red }}</style><div>{}</div></div></foreignObject>"""
TEXT = '<text x="20" y="90" font-size="40">{}</text>'
NOTICE = """<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
    <a><text y="190">Text is not SVG - cannot display</text></a></switch>"""
ROUGH = '<feTurbulence baseFrequency=".02"/><feDisplacementMap in="SourceGraphic" scale="16"/>'
BOX = '<rect x="40" y="40" width="150" height="110" fill="teal" {}/>'


@pytest.fixture
def drawing(tmp_path):
    def read(inside):
        (tmp_path / "art/cards").mkdir(parents=True, exist_ok=True)
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 200">{inside}</svg>'
        (tmp_path / "art/cards/a.svg").write_text(svg, "utf-8")
        return read_picture(GameFolder(tmp_path), "art/cards/a.svg")

    return read


def drawio(label, stand_in):
    return f"<switch>{HTML.format(label)}{stand_in}</switch>{NOTICE}"


def test_a_label_whose_plain_line_is_whole_prints_as_that_line(drawing):
    picture = drawing(drawio("Guard\xa0<b>room</b>", TEXT.format("Guard room")))
    assert not picture.warnings
    assert picture.printable() == drawing(TEXT.format("Guard room")).printable()


def test_a_label_with_a_picture_of_itself_needs_no_warning(drawing):
    Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), "PNG")
    image = f'<image width="80" height="20" href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
    picture = drawing(drawio("Guard room", image))
    assert not picture.warnings and not picture.lettering


@pytest.mark.parametrize(
    ("inside", "printed"),
    [
        (drawio("Guard room<br/>3 kobolds", TEXT.format("Guard room...")), "Guard room..."),
        (HTML.format("Guard room<br/>3 kobolds"), ""),
        (f"<switch>{HTML.format('Guard room<br/>3 kobolds')}</switch>", ""),
    ],
    ids=["cut short", "only HTML", "no stand-in"],
)
def test_a_label_that_loses_words_is_quoted_in_a_warning(drawing, inside, printed):
    picture = drawing(inside)
    (warning,) = picture.warnings
    assert '"Guard room 3 kobolds"' in warning.cause and "PNG" in warning.fix
    assert picture.lettering == printed


def test_roughened_shapes_print_smooth_with_a_warning(drawing):
    filtered = BOX.format('filter="url(#f)"')
    picture = drawing(f'<filter id="f">{ROUGH}</filter>{filtered}')
    (warning,) = picture.warnings
    assert "smooth" in warning.cause and "PNG" in warning.fix
    assert picture.printable() == drawing(f'<filter id="f"><feOffset/></filter>{filtered}').printable()


def test_a_filter_that_nothing_uses_needs_no_warning(drawing):
    assert not drawing(f'<defs><filter id="f">{ROUGH}</filter></defs>{BOX.format("")}').warnings


@pytest.mark.parametrize("tag", [0x010F, 0x011A, 0x8769, 0x8825], ids=["maker", "resolution", "details", "place"])
@pytest.mark.parametrize("kind", [2, 11], ids=["text", "fraction"])
def test_a_photo_is_turned_though_its_other_metadata_is_damaged(tmp_path, tag, kind):
    turned, damaged = struct.pack("<HHII", 0x0112, 3, 1, 6), struct.pack("<HHI4s", tag, kind, 1, b"abcd")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + turned + damaged + bytes(4)
    Image.new("RGB", (64, 32)).save(tmp_path / "a.jpg", exif=exif)
    printed = read_picture(GameFolder(tmp_path), "a.jpg").printable()[1]
    assert Image.open(io.BytesIO(printed)).size == (32, 64)


def test_a_label_keeps_its_colour_for_a_light_page(drawing):
    def label(fill):
        return drawing(drawio("Well", f'<text y="90" font-size="40" fill="{fill}">Well</text>')).printable()

    assert label("light-dark(#ff0000, #0000ff)") == label("#ff0000") != label("#000000")
