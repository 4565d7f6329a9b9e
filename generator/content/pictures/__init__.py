"""A game's pictures. Reading one is a quick check; what pages show is made afresh, with nothing but the picture."""

from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import PurePath
from urllib.parse import unquote_to_bytes

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, refuse
from generator.content.files.folder import GameFolder
from generator.content.markdown.addresses import INSIDE_THE_FILE
from generator.content.pictures import rasters, svg, svg_printing
from generator.content.pictures.formats import PICTURE_SUFFIXES, Flaw, unprinted
from generator.content.pictures.svg_sizes import shown_size
from generator.content.style.fonts import FontFile

CARDS = "art/cards"
FACES = "art/faces"
_MM_PER_SHARP_PIXEL = 25.4 / 150
_PAGE_PIXELS = 6_000_000  # 300 to the inch over a book's cover, or a map across a whole sheet
_CARD_PIXELS = 1_200_000  # the same, over a whole card


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    place: Place
    flaws: Sequence[Flaw]
    lettering: str  # the text in a drawing
    _source: bytes  # as it was saved, metadata and all
    is_small: bool = False  # never printed larger than a card

    @property
    def warnings(self) -> list[Problem]:
        return [Problem(f'"{self.name}" {flaw.cause}.', flaw.fix, self.place, warning=True) for flaw in self.flaws]

    @property
    def shape(self) -> float:
        """Its width over its height."""
        size = shown_size(svg.read(self._source).root) if _is_svg(self.name) else rasters.upright_size(self._source)
        return size[0] / size[1] if size else 1

    @property
    def sharp_height(self) -> float:
        """The most millimetres that it can be printed at before its pixels show."""
        return inf if _is_svg(self.name) else rasters.upright_size(self._source)[1] * _MM_PER_SHARP_PIXEL

    @property
    def is_opaque(self) -> bool:
        """Whether it is a photo or scan with nothing clear in it."""
        return not _is_svg(self.name) and rasters.is_opaque(self._source)

    @property
    def is_dark_on_top(self) -> bool:
        """Whether it is a photo or scan on whose top third dark words would be lost."""
        return not _is_svg(self.name) and rasters.is_dark_on_top(self._source)

    @property
    def key_layers(self) -> list[str]:
        """The names of the layers that handouts leave out."""
        return list(dict.fromkeys(svg.read(self._source, without_key=True).left_out)) if _is_svg(self.name) else []

    def printable(self, fonts: Sequence[FontFile] = (), without_key: bool = False) -> tuple[str, bytes]:
        """Return a file name and the bytes to print. A drawing's text may use the `fonts` and the bundled ones."""
        path = PurePath(self.name)
        is_small = self.is_small or path.parent == PurePath(CARDS) or path.is_relative_to(FACES)
        pixels = _CARD_PIXELS if is_small else _PAGE_PIXELS
        try:
            if _is_svg(self.name):
                used = tuple(fonts) if self.lettering else ()
                return path.name, svg_printing.printable(self._source, pixels, used, without_key)
            kind, data = rasters.printable(self._source, pixels)
        except Mistake as mistake:
            raise refuse(f'"{self.name}" {mistake.cause}.', mistake.fix, self.place) from mistake
        return f"{path.stem}.{kind}", data


def read_picture(folder: GameFolder, name: str) -> Picture:
    """Read and check a picture in the game's folder, or one at a data: address. Raise Mistake if it is unusable."""
    if name.startswith(INSIDE_THE_FILE):
        name, data = _from_inside_the_file(name)
    else:
        data = folder.read(name, limits.PICTURE_BYTES)
    place = Place(folder.label(name))
    try:
        if (suffix := PurePath(name).suffix.lower()) not in PICTURE_SUFFIXES:
            raise Mistake(*unprinted(suffix))
        if _is_svg(name):
            drawing = svg.read(data)
            return Picture(name, place, drawing.flaws, drawing.lettering, data)
        return Picture(name, place, rasters.read(data).flaws, "", data)
    except Mistake as mistake:
        raise Mistake(f'"{name}" {mistake.cause}.', mistake.fix) from mistake


def _from_inside_the_file(address: str) -> tuple[str, bytes]:
    """Return a name and the bytes for a picture that is pasted into a file as a data: address."""
    header, _, content = address.removeprefix(INSIDE_THE_FILE).partition(",")
    name = "pasted picture." + header.partition(";")[0].partition("+")[0][:10]
    try:
        return name, b64decode(content + "==") if header.endswith("base64") else unquote_to_bytes(content)
    except ValueError as error:
        raise Mistake("A picture that is pasted into this file is damaged.", "Export the file again.") from error


def _is_svg(name: str) -> bool:
    return name.lower().endswith(".svg")
