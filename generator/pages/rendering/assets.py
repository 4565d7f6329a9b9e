"""The pictures and fonts that pages point to. They are held in memory, so the press reads no file."""

import hashlib
from functools import cached_property
from pathlib import Path, PurePath

from generator.common import bundled
from generator.common.errors import shorten
from generator.common.names import ascii_slug
from generator.content.files.folder import GameFolder
from generator.content.model.settings import Look
from generator.content.pictures import Picture, read_picture
from generator.content.style.fonts import LAST_RESORT, FontFile, code_font, font_file, font_files, is_font_file

FOLDER = "assets"
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # Each is a cell of a 3 × 3 grid.


class Assets:
    def __init__(self, folder: GameFolder, look: Look) -> None:
        self.files: dict[str, bytes] = {}  # Each is under its address.
        self._folder, self._look = folder, look
        self._addresses: dict[str, str] = {}
        self.without_keys = False  # Maps lose their keys on pages that are handed to the players.
        self.has_code = False  # Few books have fenced code, so only those load its typeface.
        self.notes: list[str] = []  # These say what such pages leave out.

    def add(self, name: str, data: bytes) -> str:
        """Keep a file, and return its address. That names its content, so a page never shows a stale picture."""
        path, digest = PurePath(name), hashlib.sha256(data).hexdigest()[:8]
        stem = ascii_slug(path.stem)
        address = f"{FOLDER}/{stem}-{digest}{path.suffix.lower()}"
        self.files[address] = data
        return address

    def picture(self, name: str, default: str = "") -> str:
        """Return the address of one of the game's pictures, or with no name, of the bundled one called `default`."""
        wanted = name or f":{default}"
        if wanted not in self._addresses:
            file = self._linked(name) if name else (f"{default}.svg", _default_art()[default].read_bytes())
            self._addresses[wanted] = self.add(*file)
        return self._addresses[wanted]

    def shape(self, name: str) -> float:
        """Return a picture's width over its height."""
        return read_picture(self._folder, name).shape

    def is_dark_on_top(self, name: str) -> bool:
        return bool(name) and read_picture(self._folder, name).is_dark_on_top

    def _linked(self, name: str) -> tuple[str, bytes]:
        """Return the name and the bytes of the file that a page gets for one of the game's pictures or fonts."""
        if is_font_file(name):  # A game's CSS names its fonts as it does its pictures.
            font = font_file(self._folder, name)
            return font.name, font.data
        picture = read_picture(self._folder, name)
        if self.without_keys and (layers := picture.key_layers):
            self.notes.append(_layers_left_out(picture, layers))
        typefaces = (self._look.text_font, self._look.label_font, self._look.display_font) if picture.lettering else ()
        own = (font_files(self._folder, typeface) for typeface in dict.fromkeys(typefaces) if is_font_file(typeface))
        return picture.printable([file for files in own for file in files.values()], self.without_keys)

    def die_face(self, number: int) -> str:
        """Return the address of a drawing of this face of a d6."""
        pips = "".join(f"M{10 + int(cell) % 3 * 10} {10 + int(cell) // 3 * 10}h.01" for cell in _PIPS[number])
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">'
            f'<rect width="40" height="40" rx="8" fill="{self._look.accent}"/>'
            f'<path d="{pips}" stroke="#fff" stroke-width="7.6" stroke-linecap="round"/></svg>'
        )
        return self.add(f"die-{number}.svg", svg.encode())

    def font_faces(self) -> str:
        """Return the CSS that loads the fonts.

        Families are named for their role, so an installed font of the same name cannot stand in.
        """
        if self.has_code:
            return self._font_faces + "\n" + self._face("Code", "Regular", code_font())
        return self._font_faces

    @cached_property
    def _font_faces(self) -> str:
        look = self._look
        roles = {"Text": look.text_font, "Label": look.label_font}
        rules = [
            self._face(role, style, file)
            for role, typeface in roles.items()
            for style, file in font_files(self._folder, typeface).items()
        ]
        if look.label_font != LAST_RESORT:
            rules += (self._face("Fallback", s, font_files(self._folder, LAST_RESORT)[s]) for s in ("Regular", "Bold"))
        # Titles are set bold, so that a letter borrowed from another typeface is heavy too.
        display = font_files(self._folder, look.display_font)
        return "\n".join([*rules, self._face("Display", "Bold", display.get("Bold") or display["Regular"])])

    def _face(self, role: str, style: str, file: FontFile) -> str:
        # Naming one weight would tie a variable font to its default widths.
        weight = "" if file.has_weights else f"font-weight: {700 if 'Bold' in style else 400}; "
        return (
            f'@font-face {{ font-family: "Game {role}"; src: url({self.add(file.name, file.data)}); '
            f"{weight}font-style: {'italic' if 'Italic' in style else 'normal'} }}"
        )


def _layers_left_out(picture: Picture, layers: list[str]) -> str:
    listed = ", ".join(f'"{shorten(layer)}"' for layer in layers)
    return f"The players' copy of {picture.place.file} leaves out these layers: {listed}. To show one, rename it."


def _default_art() -> dict[str, Path]:
    return {path.stem: path for path in (bundled.TEMPLATES / "art").iterdir()}
