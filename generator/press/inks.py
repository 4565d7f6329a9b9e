"""Colours as a print shop's press should get them."""

import io
import zlib

import pikepdf
from pikepdf import Name, Operator

from generator.press.assembly import pdf_bytes

_BLACK = 0.2  # A colour with no more than this of red, green or blue would be printed with all four inks.
_GREY_OPERATORS = {"rg": "g", "RG": "G"}


def with_plain_inks(data: bytes, grey_only: bool) -> bytes:
    """Return the PDF with pure black for what is nearly black, and with greys in black ink. Or make all of it grey."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            page.Contents = pdf.make_stream(_recoloured(page.obj, grey_only))
        for thing in pdf.objects:
            if not isinstance(thing, pikepdf.Stream):
                continue
            if thing.get("/Subtype") == Name.Form or "/PaintType" in thing:
                thing.write(_recoloured(thing, grey_only))
            if grey_only and "/Group" in thing:
                thing.Group.CS = Name.DeviceGray
            if grey_only and thing.get("/Subtype") == Name.Image and thing.get("/ColorSpace") != Name.DeviceGray:
                _make_grey(thing)
        return pdf_bytes(pdf, pdf.pdf_version)


def _recoloured(drawn: pikepdf.Object, grey_only: bool) -> bytes:
    instructions = list(pikepdf.parse_content_stream(drawn))
    for at, instruction in enumerate(instructions):
        if operator := _GREY_OPERATORS.get(str(instruction.operator)):
            red, green, blue = map(float, instruction.operands)
            is_black = max(red, green, blue) <= _BLACK
            if is_black or grey_only or red == green == blue:
                grey = 0 if is_black else round(0.299 * red + 0.587 * green + 0.114 * blue, 3)
                instructions[at] = pikepdf.ContentStreamInstruction([grey], Operator(operator))
    return pikepdf.unparse_content_stream(instructions) or b"\n"


def _make_grey(picture: pikepdf.Stream) -> None:
    pixels = pikepdf.PdfImage(picture).as_pil_image().convert("L").tobytes()
    picture.write(zlib.compress(pixels), filter=Name.FlateDecode)
    picture.ColorSpace, picture.BitsPerComponent = Name.DeviceGray, 8
    if "/Decode" in picture:
        del picture["/Decode"]
