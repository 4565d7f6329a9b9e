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
        self._batches = []  # the requests that make up the present document
        self._laid_out = 0  # how many of them WeasyPrint has been given
        self._used_system_fonts = False

    def lay_out(self, html, assets, batch=None):
        if not batch:
            self._batches, self._laid_out = [], 0
        self._batches.append(("lay_out", html, dict(assets), batch))
        return self._about_the_document("anchors", self._lay_out_the_rest)

    def write(self, tagged=False):
        def write():
            self._lay_out_the_rest()
            self._engine.take_warnings()  # lay_out has already passed these on
            return self._engine.write(tagged), self._engine.used_system_fonts()

        pdf, self._used_system_fonts = self._about_the_document(("pdf", tagged), write)
        return pdf

    def used_system_fonts(self):
        return self._used_system_fonts

    def set_part(self, *arguments):
        return shared(_key_of(("set_part", *arguments)), lambda: self._engine.set_part(*arguments))

    def embed(self, *arguments):
        return shared(_key_of(("embed", *arguments)), lambda: self._engine.embed(*arguments))

    def take_warnings(self):
        warnings, self._warnings = self._warnings, []
        return warnings

    def _about_the_document(self, question, answer):
        key = question, [_key_of(request) for request in self._batches]
        answered, warnings = shared(key, lambda: (answer(), self._engine.take_warnings()))
        self._warnings += warnings
        return answered

    def _lay_out_the_rest(self):
        """Give WeasyPrint the batches that it has not seen, and return the last one's anchors."""
        anchors = None
        for _, *arguments in self._batches[self._laid_out :]:
            self._engine.take_warnings()  # those of an earlier batch have already been passed on
            anchors = self._engine.lay_out(*arguments)
        self._laid_out = len(self._batches)
        return anchors
