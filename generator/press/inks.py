"""Colours as a print shop's press should get them."""

import io
import zlib
from typing import cast

import pikepdf
from pikepdf import Name, Operator

from generator.press.assembly import pdf_bytes

_DARK, _NEUTRAL = 0.2, 0.06  # A colour that is so dark, and so close to grey, would be printed with all four inks.
_GREY_OPERATORS = {"rg": "g", "RG": "G"}


def with_plain_inks(data: bytes, grey_only: bool) -> bytes:
    """Return the PDF with pure black for what is nearly black, and with greys in black ink. Or make all of it grey."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            page.Contents = pdf.make_stream(_recoloured(page.obj, grey_only))
        for thing in pdf.objects:
            if isinstance(thing, pikepdf.Stream) and (thing.get("/Subtype") == Name.Form or "/PaintType" in thing):
                thing.write(_recoloured(thing, grey_only))
            if grey_only:
                _without_colour(thing)
        return pdf_bytes(pdf, pdf.pdf_version)


def _recoloured(drawn: pikepdf.Object, grey_only: bool) -> bytes:
    instructions = list(pikepdf.parse_content_stream(drawn))
    for at, instruction in enumerate(instructions):
        if operator := _GREY_OPERATORS.get(str(instruction.operator)):
            colour = list(map(float, instruction.operands))
            spread = max(colour) - min(colour)
            is_black = max(colour) <= _DARK and spread <= _NEUTRAL
            if is_black or grey_only or not spread:
                grey = 0 if is_black else _grey(*colour)
                instructions[at] = pikepdf.ContentStreamInstruction([grey], Operator(operator))
    return pikepdf.unparse_content_stream(instructions) or b"\n"


def _grey(red: float, green: float, blue: float) -> float:
    return round(0.299 * red + 0.587 * green + 0.114 * blue, 3)


def _without_colour(thing: object) -> None:
    """Make an object grey if it is a picture, a gradient or a group, and likewise any that are written inside it."""
    if not isinstance(thing, pikepdf.Dictionary | pikepdf.Stream):
        return
    if thing.get("/Subtype") == Name.Image and thing.get("/ColorSpace") != Name.DeviceGray:
        _make_grey(thing)
    if thing.get("/S") == Name.Transparency:
        thing.CS = Name.DeviceGray
    if "/ShadingType" in thing and thing.ColorSpace == Name.DeviceRGB:
        thing.ColorSpace = Name.DeviceGray
        for step in thing.Function.get("/Functions", pikepdf.Array([thing.Function])).as_list():
            step.C0, step.C1 = ([_grey(*map(float, end.as_list()))] for end in (step.C0, step.C1))
    for _, inside in thing.items():
        if isinstance(inside, pikepdf.Dictionary) and not inside.is_indirect:
            _without_colour(inside)


def _make_grey(picture: pikepdf.Stream | pikepdf.Dictionary) -> None:
    pixels = pikepdf.PdfImage(cast(pikepdf.Stream, picture)).as_pil_image().convert("L").tobytes()
    picture.write(zlib.compress(pixels), filter=Name.FlateDecode)
    picture.ColorSpace, picture.BitsPerComponent = Name.DeviceGray, 8
    if "/Decode" in picture:
        del picture["/Decode"]
