"""What was typeset before, kept under a digest of all that it depends on. Losing any of it costs only time."""

import ctypes
import hashlib
import importlib.util
import json
import os
import re
import sys
import threading
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from generator.common import limits
from generator.press.weasy import type_libraries

_IN_MEMORY, _ON_DISK = 48_000_000, 200_000_000  # bytes
_OURS = re.compile(r"[0-9a-f]{64}(\.\d+)?")
_LIBRARIES = ("weasyprint", "pydyf", "tinycss2", "tinyhtml5", "cssselect2", "pyphen", "fontTools", "PIL")
Stored = tuple[Any, bytes]  # what JSON can hold, and a PDF


class Store:
    """In memory, and with a folder also on the disk. What was used longest ago goes first."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder, self._turn = folder, threading.Lock()
        self._recent: OrderedDict[str, bytes] = OrderedDict()
        self._size = 0
        self._used: set[str] = set()
        self._unsaved: dict[str, bytes] = {}

    def get(self, key: str) -> Stored | None:
        with self._turn:
            if not (entry := self._recent.get(key) or self._unsaved.get(key) or self._read(key)):
                return None
            self._remember(key, entry)
        return _opened(entry)

    def put(self, key: str, facts: object, pdf: bytes = b"", lasting: bool = True) -> Stored:
        """Gives it back as `get` would. Only what is lasting reaches the disk."""
        entry = json.dumps(facts).encode() + b"\n" + pdf
        with self._turn:
            self._remember(key, entry)
            if lasting and self._folder:
                self._unsaved[key] = entry
        return _opened(entry)

    def save(self) -> None:
        """Each file appears whole, and a name always means the same contents, so two commands need no lock."""
        if not self._folder or not self._unsaved:
            return
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            while self._unsaved:
                key, entry = self._unsaved.popitem()
                part = self._folder / f"{key}.{os.getpid()}"
                part.write_bytes(_checksum(key, entry) + entry)
                part.replace(self._folder / key)
        _trim(self._folder, _ON_DISK)

    def forget_unused(self) -> None:
        """Memory keeps only what was used since the last call, if anything was."""
        with self._turn:
            for key in self._recent.keys() - self._used if self._used else ():
                self._size -= len(self._recent.pop(key))
            self._used.clear()

    def _remember(self, key: str, entry: bytes) -> None:
        self._used.add(key)
        self._size += len(entry) - len(self._recent.pop(key, b""))
        self._recent[key] = entry
        while self._size > _IN_MEMORY:
            self._size -= len(self._recent.popitem(last=False)[1])

    def _read(self, key: str) -> bytes | None:
        if self._folder:
            with suppress(OSError):
                data = (self._folder / key).read_bytes()
                if data[:32] == _checksum(key, data[32:]):
                    os.utime(self._folder / key)
                    return data[32:]
        return None


def _opened(entry: bytes) -> Stored:
    facts, _, pdf = entry.partition(b"\n")
    return json.loads(facts), pdf


def _checksum(key: str, entry: bytes) -> bytes:
    return hashlib.sha256(key.encode() + entry).digest()


def _trim(folder: Path, size: int) -> None:
    with suppress(OSError):  # another command is trimming it too
        files = [(file.stat(), file) for file in folder.iterdir() if _OURS.fullmatch(file.name) and file.is_file()]
        for facts, file in sorted(files, key=lambda found: -found[0].st_mtime):
            if (size := size - facts.st_size) < 0:
                file.unlink(missing_ok=True)


def discard(folder: Path) -> None:
    _trim(folder, -1)
    with suppress(OSError):
        folder.rmdir()


class Keys:
    """Makes the keys for one document's pages."""

    def __init__(self, assets: Mapping[str, bytes]) -> None:
        self._assets = assets
        self._digests: dict[str, str] = {}

    def __call__(self, html: str, *more: object) -> str:
        named = [self._digest(address) for address in sorted(self._assets) if address in html]
        return hashlib.sha256(json.dumps([_typesetter(), html, named, more]).encode()).hexdigest()

    def _digest(self, address: str) -> str:
        if address not in self._digests:
            self._digests[address] = hashlib.sha256(self._assets[address]).hexdigest()
        return self._digests[address]


@cache
def _typesetter() -> str:
    """Changes with our code or any library's. Nothing is imported to find that out."""
    digest = hashlib.sha256(sys.version.encode())
    for file in (*sorted(Path(__file__).parent.glob("*.py")), Path(limits.__file__)):
        digest.update(file.read_bytes())
    for name in _LIBRARIES:
        if (found := importlib.util.find_spec(name)) and found.origin:
            facts = Path(found.origin).stat()
            digest.update(repr((found.origin, facts.st_size, facts.st_mtime_ns)).encode())
    for file_name, function in type_libraries():
        with suppress(OSError, AttributeError):
            version = getattr(ctypes.CDLL(file_name), function)
            version.restype = ctypes.c_char_p
            digest.update(version())
    return digest.hexdigest()
