"""Each piece of a sheet or card is typeset once in a run of the tests, as in a project that has printed before."""

import os
from functools import cache
from pathlib import Path

from generator.documents.builder import Builder
from generator.layout.documents import SlottedDocument
from generator.press.store import Store
from tests.support.sharing import FOLDER


@cache
def known_pieces():
    return Store(Path(os.environ[FOLDER], "pieces"))


class SharingBuilder(Builder):
    def press(self, game, source, engines, progress):
        own = self._store
        if isinstance(source, SlottedDocument):
            self._store = known_pieces()
        try:
            return super().press(game, source, engines, progress)
        finally:
            self._store = own
            known_pieces().save()
