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
        self._warnings = []
        self._document = None  # the request for the present one
        self._is_laid_out = False  # whether WeasyPrint has been given it

    def lay_out(self, html, assets):
        self._document, self._is_laid_out = (html, dict(assets)), False
        return self._about_the_document("anchors", self._lay_out)

    def write(self, tagged=False):
        def write():
            if not self._is_laid_out:
                self._lay_out()
                self._engine.take_warnings()  # lay_out has already passed these on
            return self._engine.write(tagged)

        return self._about_the_document(("pdf", tagged), write)

    def set_part(self, *arguments):
        return shared(_key_of(("set_part", *arguments)), lambda: self._engine.set_part(*arguments))

    def set_pieces(self, *arguments):
        return shared(_key_of(("set_pieces", *arguments)), lambda: self._engine.set_pieces(*arguments))

    def expect_pieces(self, *arguments):
        pass

    def embed(self, *arguments):
        return shared(_key_of(("embed", *arguments)), lambda: self._engine.embed(*arguments))

    def take_warnings(self):
        warnings, self._warnings = self._warnings, []
        return warnings

    def _about_the_document(self, question, answer):
        key = _key_of((question, *self._document))
        answered, warnings = shared(key, lambda: (answer(), self._engine.take_warnings()))
        self._warnings += warnings
        return answered

    def _lay_out(self):
        self._is_laid_out = True
        return self._engine.lay_out(*self._document)


class CountingEngine(SharedEngine):
    """An engine that lists the HTML of each document or part that it is asked to lay out."""

    def __init__(self):
        super().__init__()
        self.laid_out = []

    def set_part(self, html, *more):
        self.laid_out.append(html)
        return super().set_part(html, *more)

    def lay_out(self, html, *more):
        self.laid_out.append(html)
        return super().lay_out(html, *more)
