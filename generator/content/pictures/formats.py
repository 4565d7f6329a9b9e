"""Which kinds of picture are printed, and what to do with the others."""

import re
from typing import NamedTuple

PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp")
_CURES = {
    (".heic", ".heif"): "Save a copy as JPEG: File > Export in Preview on a Mac, or Save as in Photos on Windows.",
    (".avif", ".jxl", ".jp2", ".tif", ".tiff", ".bmp", ".tga", ".ico", ".dng", ".cr2", ".cr3", ".nef", ".arw"): (
        "Open it in a picture viewer, and save a copy as JPEG or PNG."
    ),
    (".psd", ".xcf", ".kra", ".procreate", ".afphoto"): "Export it as PNG from the program that made it.",
    (".pdf", ".ai", ".eps", ".svgz", ".emf", ".wmf", ".drawio", ".afdesign", ".fig"): (
        "Export it as SVG or PNG from the program that made it."
    ),
}
UNPRINTED_SUFFIXES = {suffix: cure for suffixes, cure in _CURES.items() for suffix in suffixes}
# People change a file's ending in the hope of changing its kind.
_OPENINGS = {
    rb"....ftypavi[fs]": ".avif",
    rb"....ftyp(hei|hev|m[is]f1)": ".heic",
    rb"II\*\0|MM\0\*": ".tiff",
    rb"BM....\0\0\0\0": ".bmp",
    rb"8BPS": ".psd",
    rb"%PDF": ".pdf",
    rb"\x1f\x8b": ".svgz",
}


class Flaw(NamedTuple):
    cause: str  # goes on from the picture's name
    fix: str


def unprinted(suffix: str) -> Flaw:
    """Return why a file with this ending cannot be printed, and what to do."""
    if suffix not in UNPRINTED_SUFFIXES:
        return Flaw("is not a kind of picture that can be printed", "Use SVG, PNG, JPEG, GIF or WebP.")
    return Flaw(f"is in the {suffix[1:].upper()} format, which cannot be printed", UNPRINTED_SUFFIXES[suffix])


def misnamed(data: bytes) -> Flaw | None:
    """Return a flaw if the bytes are those of a format that cannot be printed, whatever the file is called."""
    for opening, suffix in _OPENINGS.items():
        if re.match(opening, data, re.DOTALL):
            cause, fix = unprinted(suffix)
            return Flaw(cause, f"{fix} Changing its name is not enough.")
    return None
