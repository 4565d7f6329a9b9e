"""A game's pictures. Reading one is a quick check; what pages show is made afresh, with nothing but the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, refuse
from generator.common.names import slug
from generator.content.folder import GameFolder
from generator.content.fonts import FontFile
from generator.content.pictures import rasters, svg, svg_printing
from generator.content.pictures.formats import PICTURE_SUFFIXES, UNPRINTED_SUFFIXES, Flaw, unprinted
from generator.content.pictures.svg_sizes import shown_size

_CARDS = "art/cards"
FACES = "art/faces"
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
    def has_key(self) -> bool:
        """Whether it has a layer that handouts leave out."""
        return _is_svg(self.name) and svg.has_key(self._source)

    def printable(self, fonts: Sequence[FontFile] = (), without_key: bool = False) -> tuple[str, bytes]:
        """A file name and its content. A drawing's text may use the `fonts` as well as the bundled ones."""
        path = PurePath(self.name)
        is_small = self.is_small or path.parent == PurePath(_CARDS) or path.is_relative_to(FACES)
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
    """Raises Mistake for one that cannot be used."""
    data, place = folder.read(name, limits.PICTURE_BYTES), Place(folder.label(name))
    try:
        if (suffix := PurePath(name).suffix.lower()) not in PICTURE_SUFFIXES:
            raise Mistake(*unprinted(suffix))
        if _is_svg(name):
            drawing = svg.read(data)
            return Picture(name, place, drawing.flaws, drawing.lettering, data)
        return Picture(name, place, rasters.read(data).flaws, "", data)
    except Mistake as mistake:
        raise Mistake(f'"{name}" {mistake.cause}.', mistake.fix) from mistake


def _is_svg(name: str) -> bool:
    return name.lower().endswith(".svg")


def card_pictures(folder: GameFolder) -> dict[str, str]:
    """A card shows the picture that is named after its entry. Gives their paths, by the slug of that name."""
    paths = (PurePath(name) for name in folder.names(_CARDS))
    return {slug(path.stem): f"{_CARDS}/{path.name}" for path in paths if path.suffix.lower() in PICTURE_SUFFIXES}


def unprinted_card_pictures(folder: GameFolder) -> list[Problem]:
    """An original that lies beside its printable copy is no mistake."""
    shown, problems = card_pictures(folder), []
    for path in map(PurePath, folder.names(_CARDS)):
        if path.suffix.lower() in UNPRINTED_SUFFIXES and slug(path.stem) not in shown:
            name, flaw = f"{_CARDS}/{path.name}", unprinted(path.suffix.lower())
            problems.append(Problem(f'"{name}" {flaw.cause}.', flaw.fix, Place(folder.label(name)), warning=True))
    return problems
