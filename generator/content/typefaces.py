"""The typefaces that a game can name: bundled families, or a font file in its folder."""

import importlib.util
import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from generator.content.folder import GameFolder
from generator.content.names import key, suggest
from generator.content.problems import Mistake

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
STYLES = ("Regular", "Italic", "Bold", "BoldItalic")
BUNDLED = ("Alegreya Sans", "Alfa Slab One", "Crimson Text", "Fira Sans Condensed", "Russo One", "Spectral")
LAST_RESORT = BUNDLED[0]  # has Latin, Greek and Cyrillic


@dataclass(frozen=True, slots=True)
class FontFile:
    name: str
    data: bytes


def font_files(folder: GameFolder, typeface: str) -> dict[str, FontFile]:
    """A typeface's files by style. Beside a game's Name-Regular.ttf, Name-Bold.ttf and the rest are found."""
    if not typeface.lower().endswith(FONT_SUFFIXES):
        for family in BUNDLED:
            if key(family) == key(typeface):
                return _bundled(family)
        raise Mistake(f'There is no typeface "{typeface}".', suggest(typeface, BUNDLED) + " Or name a .ttf file.")
    path = Path(typeface)
    files = {"Regular": FontFile(path.name, folder.read(typeface))}
    for style in STYLES[1:] if "Regular" in path.name else ():
        if (name := path.name.replace("Regular", style)) in folder.names(str(path.parent)):
            files[style] = FontFile(name, folder.read(str(path.with_name(name))))
    for file in files.values():
        characters(file)
    return files


@cache
def _bundled(family: str) -> dict[str, FontFile]:
    # Found without importing the package, whose registry scans every installed distribution.
    spec = importlib.util.find_spec("fontpkg_" + key(family).replace(" ", "_"))
    assert spec and spec.origin, f"{family} is a declared dependency"
    paths = {s: Path(spec.origin).parent / "files" / f"{family.replace(' ', '')}-{s}.ttf" for s in STYLES}
    return {style: FontFile(path.name, path.read_bytes()) for style, path in paths.items() if path.exists()}


@cache
def characters(file: FontFile) -> frozenset[str]:
    from fontTools.ttLib import TTFont  # plain Western text never needs this import

    try:
        return frozenset(map(chr, TTFont(io.BytesIO(file.data), lazy=True).getBestCmap()))
    except Exception as error:  # fontTools raises all sorts on a damaged file
        raise Mistake(f'"{file.name}" is not a font file that can be read.', "Use a .ttf or .otf file.") from error
