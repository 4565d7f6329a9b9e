"""The typefaces that a game can name, bundled or in its folder, and the letters that they lack."""

import importlib.util
import io
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from generator.common.errors import Mistake, Place, Problem
from generator.common.names import key, suggest
from generator.content.folder import GameFolder
from generator.content.game import Game

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
STYLES = ("Regular", "Italic", "Bold", "BoldItalic")
BUNDLED = ("Alegreya Sans", "Alfa Slab One", "Crimson Text", "Fira Sans Condensed", "Russo One", "Spectral")
LAST_RESORT = BUNDLED[0]  # has Latin, Greek and Cyrillic
# The last-resort typeface has the rest, so most games never open a font here.
UNUSUAL = re.compile(r"[^\s -~\xa0-\xff–—‘’“”…•†−→]")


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


def missing_glyphs(game: Game, text: str, place: Place | None = None) -> list[Problem]:
    unusual = [c for c in dict.fromkeys(UNUSUAL.findall(text)) if unicodedata.category(c) != "Cf"]
    for typeface in (game.settings.look.label_font, LAST_RESORT) if unusual else ():
        has = characters(font_files(game.folder, typeface)["Regular"])
        unusual = [character for character in unusual if character not in has]
    if not unusual:
        return []
    named = ", ".join(f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})" for c in unusual[:12])
    fix = "Use another character, or put a font that has it in the game's folder and name it as label_font."
    cause = f"None of this game's typefaces has {named}, so it may print as a box."
    return [Problem(cause, fix, place.find(unusual[0]) if place else None, warning=True)]
