"""What was typeset before, kept under a digest of all that it depends on. Losing any of it costs only time."""

import ctypes
import hashlib
import importlib.util
import json
import os
import random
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
from generator.press.weasy import PYTHON_LIBRARIES, type_libraries

_OURS = re.compile(r"[0-9a-f]{64}(\.\d+)?")
_BLOCK = 4096  # A smaller file still takes this many bytes of most disks.
Stored = tuple[Any, bytes]  # what JSON can hold, and a PDF


class Store:
    """Entries in memory and, given a folder, on the disk. When either is full, what was used longest ago goes."""

    def __init__(
        self, folder: Path | None = None, in_memory: int = 48_000_000, on_disk: int = 200_000_000, saves: bool = True
    ) -> None:
        self._folder, self._saves, self._turn = folder, saves, threading.Lock()
        self._most_in_memory, self._most_on_disk = in_memory, on_disk  # bytes
        self._recent: OrderedDict[str, bytes] = OrderedDict()
        self._size = 0
        self._unsaved: dict[str, bytes] = {}

    def get(self, key: str) -> Stored | None:
        with self._turn:
            entry = self._recent.get(key) or self._unsaved.get(key) or self._read(key)
            if not entry:
                return None
            self._remember(key, entry)
        return _opened(entry)

    def put(self, key: str, facts: object, pdf: bytes = b"", lasting: bool = True) -> Stored:
        """Keep an entry, and return it as `get` would. Only what is lasting reaches the disk."""
        entry = json.dumps(facts).encode() + b"\n" + pdf
        with self._turn:
            self._remember(key, entry)
            if lasting and self._folder and self._saves:
                self._unsaved[key] = entry
        return _opened(entry)

    def save(self) -> None:
        """Write the new entries to the disk.

        Each file appears whole, and any writer's entry is right for its key, so two commands need no lock.
        """
        if not self._folder or not self._unsaved:
            return
        written = sum(map(len, self._unsaved.values()))
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            while self._unsaved:
                key, entry = self._unsaved.popitem()
                part = self._folder / f"{key}.{os.getpid()}"
                part.write_bytes(_checksum(key, entry) + entry)
                part.replace(self._folder / key)
        # Trimming looks at every file, so it is done about once for each twentieth of the room that is written.
        if written > random.uniform(0, self._most_on_disk / 20):
            _trim(self._folder, self._most_on_disk)

    def _remember(self, key: str, entry: bytes) -> None:
        self._size += len(entry) - len(self._recent.pop(key, b""))
        self._recent[key] = entry
        while self._size > self._most_in_memory:
            self._size -= len(self._recent.popitem(last=False)[1])

    def _read(self, key: str) -> bytes | None:
        entry = None
        if self._folder:
            with suppress(OSError):
                data = (self._folder / key).read_bytes()
                if data[:32] == _checksum(key, data[32:]):
                    entry = data[32:]
                    os.utime(self._folder / key)
        return entry


def _opened(entry: bytes) -> Stored:
    facts, _, pdf = entry.partition(b"\n")
    return json.loads(facts), pdf


def _checksum(key: str, entry: bytes) -> bytes:
    return hashlib.sha256(key.encode() + entry).digest()


def _trim(folder: Path, size: int) -> None:
    """Delete the entries that were used longest ago, until the rest take no more than `size` bytes."""
    with suppress(OSError):  # Another command may be trimming it too.
        files = [(file.stat(), file) for file in folder.iterdir() if _OURS.fullmatch(file.name) and file.is_file()]
        for facts, file in sorted(files, key=lambda found: -found[0].st_mtime):
            size -= max(facts.st_size, _BLOCK)
            if size < 0:
                file.unlink(missing_ok=True)


def discard(folder: Path) -> None:
    _trim(folder, -1)
    with suppress(OSError):
        folder.rmdir()


class Keys:
    """A maker of keys for one document's pages. A key covers the HTML, the assets that it names, and the typesetter."""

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
    """Return a digest that changes with the press's code or with any library's, without importing them."""
    digest = hashlib.sha256(sys.version.encode())
    for file in (*sorted(Path(__file__).parent.rglob("*.py")), Path(limits.__file__)):
        digest.update(file.read_bytes())
    for name in (*PYTHON_LIBRARIES, "pikepdf"):
        if (found := importlib.util.find_spec(name)) and found.origin:
            facts = Path(found.origin).stat()
            digest.update(repr((found.origin, facts.st_size, facts.st_mtime_ns)).encode())
    for file_name, function in type_libraries():
        with suppress(OSError, AttributeError):
            version = getattr(ctypes.CDLL(file_name), function)
            version.restype = ctypes.c_char_p
            digest.update(version())
    return digest.hexdigest()
