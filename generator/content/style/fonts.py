"""The typefaces that a game can name, bundled or in its folder, and the letters that they lack."""

import importlib.util
import io
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem
from generator.common.names import key, suggest
from generator.common.remembering import once_per_content
from generator.content.files.folder import GameFolder
from generator.content.game import Game

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
STYLES = ("Regular", "Italic", "Bold", "BoldItalic")
BUNDLED = ("Alegreya Sans", "Alfa Slab One", "Crimson Text", "Fira Sans Condensed", "Russo One", "Spectral")
LAST_RESORT = BUNDLED[0]  # has Latin, Greek and Cyrillic
# The last-resort typeface has the rest, so most games never open a font here.
UNUSUAL = re.compile(r"[^\s -~\xa0-\xff–—‘’“”…•†−→≤]")
_UPRIGHT = re.compile(r"(regular|roman|book|normal|reg|r)(?=(var)?$)")
# The short endings are those of Windows' and Adobe's files.
_STYLE_WORDS = {
    "Italic": "italic|oblique|it?$",
    "Bold": "bold|bd?$",
    "BoldItalic": "bold(italic|oblique|it)|(bi|z)$",
}


@dataclass(frozen=True, slots=True)
class FontFile:
    name: str
    data: bytes
    has_weights: bool = False  # a variable font, which holds its own bold


@dataclass(frozen=True, slots=True)
class _Font:
    data: bytes  # as browsers, WeasyPrint and resvg can all read it
    characters: frozenset[str]
    has_weights: bool


def is_font_file(name: str) -> bool:
    return name.lower().endswith(FONT_SUFFIXES)


def font_files(folder: GameFolder, typeface: str) -> dict[str, FontFile]:
    """Return a typeface's files by style. A style with no file is made from another, as the page is drawn."""
    if not is_font_file(typeface):
        for family in BUNDLED:
            if key(family) == key(typeface):
                return _bundled(family)
        raise Mistake(f'There is no typeface "{typeface}".', suggest(typeface, BUNDLED) + " Or name a .ttf file.")
    files = {"Regular": font_file(folder, typeface)}
    for style, name in sibling_fonts(folder, typeface).items():
        with suppress(Mistake):  # validation warns of it
            files[style] = font_file(folder, name)
    return files


def font_file(folder: GameFolder, name: str) -> FontFile:
    path = PurePath(name)
    data = folder.read(name, limits.FONT_BYTES)
    try:
        font = _read(data)
    except Exception as error:  # fontTools raises all sorts on a damaged file
        raise Mistake(f'"{path.name}" is not a font file that can be read.', "Use a .ttf or .otf file.") from error
    return FontFile(path.stem + (".otf" if font.data.startswith(b"OTTO") else ".ttf"), font.data, font.has_weights)


def sibling_fonts(folder: GameFolder, typeface: str) -> dict[str, str]:
    """Return the paths of Name-Bold.ttf and the other styles that lie beside Name.ttf or Name-Regular.ttf."""
    if not is_font_file(typeface):
        return {}
    path, found = PurePath(typeface), {}
    own = _plain_name(path)
    family = {own, _UPRIGHT.sub("", own), own.replace("regular", "")}
    # Where a font comes in several formats, that of the named file is taken.
    for other in sorted(map(PurePath, folder.names(str(path.parent))), key=lambda p: p.suffix == path.suffix):
        if not is_font_file(other.name):
            continue
        name = _plain_name(other)
        for style, words in _STYLE_WORDS.items():
            if any(name[: word.start()] + name[word.end() :] in family for word in re.finditer(words, name)):
                found[style] = (path.parent / other).as_posix()
    return {style: found[style] for style in STYLES if style in found}


def _plain_name(path: PurePath) -> str:
    return re.sub(r"[\W_]", "", path.stem.lower())


@once_per_content
def _read(data: bytes) -> _Font:
    from fontTools.ttLib import TTFont  # plain Western text never needs this import

    font = TTFont(io.BytesIO(data), fontNumber=0, recalcBBoxes=False, recalcTimestamp=False)
    if font.flavor or data.startswith(b"ttcf"):  # packed for the web, or the first of a collection
        font.flavor = None
        single = io.BytesIO()
        font.save(single)
        data = single.getvalue()
    weights = [axis.maxValue for axis in font["fvar"].axes if axis.axisTag == "wght"] if "fvar" in font else []
    return _Font(data, frozenset(map(chr, font.getBestCmap())), max(weights, default=0) >= 600)


def code_font() -> FontFile:
    return _bundled("IBM Plex Mono")["Regular"]


def code_letters() -> frozenset[str]:
    return _read(code_font().data).characters


def bundled_fonts() -> list[FontFile]:
    return [file for family in BUNDLED for file in _bundled(family).values()]


@cache
def _bundled(family: str) -> dict[str, FontFile]:
    # The package is not imported, since its registry scans every installed distribution.
    spec = importlib.util.find_spec("fontpkg_" + key(family).replace(" ", "_"))
    assert spec and spec.origin, f"{family} is a declared dependency"
    paths = {s: Path(spec.origin).parent / "files" / f"{family.replace(' ', '')}-{s}.ttf" for s in STYLES}
    return {style: FontFile(path.name, path.read_bytes()) for style, path in paths.items() if path.exists()}


def lacking(game: Game, text: str) -> list[str]:
    """Return the text's characters that neither the last-resort typeface nor the game's label font has, each once."""
    unusual = [c for c in dict.fromkeys(UNUSUAL.findall(text)) if unicodedata.category(c) != "Cf"]
    for typeface in (LAST_RESORT, game.settings.look.label_font):
        if unusual:
            has = _read(font_files(game.folder, typeface)["Regular"].data).characters
            unusual = [character for character in unusual if character not in has]
    return unusual


def missing_glyphs(game: Game, text: str, place: Place | None = None) -> list[Problem]:
    """Return one warning that names the text's characters which have no glyph, or none if all have one."""
    unusual = lacking(game, text)
    if not unusual:
        return []
    named = ", ".join(f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})" for c in unusual[:12])
    fix = "Use another character, or put a font that has it in the game's folder and name it as label_font."
    cause = f"None of this game's typefaces has {named}, so it may print as a box."
    return [Problem(cause, fix, place.find(unusual[0]) if place else None, warning=True)]
