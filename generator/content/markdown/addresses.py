"""What the address of a link or a picture is, and which file it names."""

import posixpath
import re
from functools import cached_property
from urllib.parse import quote, unquote

from generator.common.errors import Mistake, shorten
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import BOOK

_WEB = ("https://", "http://", "mailto:")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://|(?:javascript|vbscript|data|file|mailto):", re.IGNORECASE)
_PATH = re.compile(r"\.{0,2}/|#[^\W\d]|www\.|\{[{%]|.*\.[a-z]{2,4}(?:[/#?]|$)|.*[a-z]/$", re.IGNORECASE)
INSIDE_THE_FILE = "data:image/"  # how Google Docs exports a picture


def is_web_address(address: str) -> bool:
    """Say whether it is a link that the reader may choose to follow. Nothing is ever fetched from it."""
    return address.lower().startswith(_WEB)


def has_scheme(address: str) -> bool:
    return bool(_SCHEME.match(address))


def is_address(typed: str) -> bool:
    return has_scheme(typed) or bool(_PATH.match(typed))


def is_outside(address: str) -> bool:
    return has_scheme(address) or address.startswith("//")


def file_name(address: str) -> str:
    """Return the path in an address, as it is spelt on the disk."""
    if address.startswith(INSIDE_THE_FILE):
        return address
    return unquote(address.partition("#")[0].partition("?")[0]).replace("\\", "/").removeprefix("./")


class PictureFinder:
    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder

    def find(self, beside: str, address: str) -> str:
        """Return a picture's address from the game's folder. It may be named from there, `beside` or the book.

        Failing those it is, as in Obsidian, the only file that has its name.
        """
        name = file_name(address)
        tries = [posixpath.normpath(posixpath.join(start, name.lstrip("/"))) for start in (beside, BOOK, "")]
        alike = self._files.get(posixpath.basename(name).lower(), [])
        found = [path for tried in tries for path in alike if path.lower() == tried.lower()]
        if not found and len(alike) == 1:
            found = alike
        return quote(found[0], safe="/ ") if found else address

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path in sorted(self._folder.every_name()[0]):
            files.setdefault(posixpath.basename(path).lower(), []).append(path)
        return files


def dead_link(address: str, near: str | None) -> Mistake:
    fix = "Link to a heading, an https:// address or a file of the book, which has none of the GM's."
    cause = f'The link to "{shorten(address)}" leads nowhere in the book, so only its words are printed.'
    return Mistake(cause, f'Did you mean "{near}"?' if near else fix, missing=address.partition(".")[0])
