"""One store for a whole run of the tests, which are then like commands in a project that has printed before."""

import os
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from generator.content.files.project import BUILD, CACHE
from generator.documents.builder import Builder
from generator.pages.paper import PrintOptions
from generator.press.store import Store
from generator.preview.previewer import Previewer
from tests.support.sharing import FOLDER, SharedEngine


def _folder():
    return Path(os.environ[FOLDER], "store")


@cache
def shared_store():
    return Store(_folder())


def link_store(project):
    """Let the commands that run in this project, in processes of their own, use the shared store."""
    _folder().mkdir(exist_ok=True)
    (project / BUILD).mkdir(exist_ok=True)
    with suppress(OSError):  # Windows may not allow a link, and the commands are then only slower.
        (project / BUILD / CACHE).symlink_to(_folder())


class SharingBuilder(Builder):
    def __init__(self, *arguments, store=None):
        """Take a plain Builder's arguments, but not its store."""
        super().__init__(*arguments, store=shared_store())

    def build_all(self, jobs):
        try:
            return super().build_all(jobs)
        finally:
            shared_store().save()


@contextmanager
def sharing_previewer(open_game, **options):
    """Yield a Previewer that typesets in this process, which saves starting a worker."""
    with (
        patch("generator.preview.renewed_engine.LoneWorker", _no_worker),
        closing(Previewer(open_game, PrintOptions(), store=shared_store(), **options)) as previewer,
    ):
        yield previewer


def _no_worker():
    return SimpleNamespace(engine=SharedEngine(), stop=lambda: None)
