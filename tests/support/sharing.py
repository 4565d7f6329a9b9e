"""Slow work that is done once in a run, however many tests and workers need it. Nothing outlives the run."""

import hashlib
import os
import pickle
from functools import cache, lru_cache
from pathlib import Path

from generator.press.weasy import WeasyEngine
from tests.support.style_sheets import parse_each_once

FOLDER = "SADDLESTITCH_TESTS_SHARED"  # conftest.py sets this variable to a new folder, and the workers inherit it


def shared(key, make):
    """Return what `make` gives. It is called only if nothing has yet been made under this key."""
    path = Path(os.environ[FOLDER], hashlib.sha256(repr(key).encode()).hexdigest())
    if path.exists():
        return pickle.loads(path.read_bytes())
    made, part = make(), path.with_suffix(f".{os.getpid()}")
    part.write_bytes(pickle.dumps(made))
    part.replace(path)
    return made


@cache
def _weasyprint():
    """Return this process's one engine, which keeps its fonts and style sheets from test to test."""
    parse_each_once()
    return WeasyEngine()


@lru_cache(maxsize=512)
def _digest(asset):
    return hashlib.sha256(asset).digest()


def _key_of(request):
    """Return the request with a digest in place of each asset."""
    method, html, assets, *more = request
    return method, html, sorted((address, _digest(data)) for address, data in assets.items()), more


class SharedEngine:
    """An engine that asks WeasyPrint only what no test has asked it yet, byte for byte.

    A test of the engine itself, or of whether two builds agree, needs a WeasyEngine of its own.
    """

    def __init__(self):
        self._engine = _weasyprint()

    def set_part(self, html, assets, start, is_whole, tagged):
        arguments = html, assets, start, is_whole, tagged
        return shared(_key_of(("set_part", *arguments)), lambda: self._engine.set_part(*arguments))

    def set_pieces(self, *arguments):
        return shared(_key_of(("set_pieces", *arguments)), lambda: self._engine.set_pieces(*arguments))

    def expect_pieces(self, *arguments):
        pass

    def embed(self, *arguments):
        return shared(_key_of(("embed", *arguments)), lambda: self._engine.embed(*arguments))


class CountingEngine(SharedEngine):
    """An engine that lists the HTML of each part that it is asked to lay out."""

    def __init__(self):
        super().__init__()
        self.laid_out = []

    def set_part(self, html, *more):
        self.laid_out.append(html)
        return super().set_part(html, *more)
