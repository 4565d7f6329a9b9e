"""Seconds that the preview's server takes over each thing that its page can ask for, without a browser."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from benchmarks.preview import served
from benchmarks.projects import SIZE_NAMES, SIZES, Project, marks_for

HEADINGS = ("Action", *SIZE_NAMES)
_VIEWS = ("book", "booklet", "sheet", "pregens", "screen", "cards", "adventure", "pack")


def actions(folder: Path) -> Iterator[tuple[str, ...]]:
    columns = []
    for sample, factor in SIZES:
        project = Project(folder, sample, factor)
        with served(project.folder) as address:
            page = _Page(address)
            _view_and_edit(page, project)
            _use_the_editor(page, project)
            _run_a_party(page, project)
        columns.append(page.seconds)
    for action in columns[0]:
        yield action, *(", ".join(f"{one:.2f}" for one in column.get(action, ())) for column in columns)


class _Page:
    def __init__(self, address: str) -> None:
        self._address, self._secret = address.split("#secret=")
        self.seconds: dict[str, list[float]] = {}

    def ask(self, action: str, path: str, **given: object) -> Any:
        request = Request(self._address + path, json.dumps(given).encode(), {"Authorization": f"Bearer {self._secret}"})
        start = time.perf_counter()
        with urlopen(request) as response:
            data = response.read()
        self.seconds.setdefault(action, []).append(time.perf_counter() - start)
        return json.loads(data) if data.startswith(b"{") else data


def _view_and_edit(page: _Page, project: Project) -> None:
    for view in _VIEWS:
        page.ask(f"open {view}, and edit", f"pages/{view}")
        project.edit(project.sample.entry if view == "cards" else project.sample.stat)
        page.ask(f"open {view}, and edit", f"pages/{view}")


def _use_the_editor(page: _Page, project: Project) -> None:
    proof = page.ask("open the book again", "pages/book")["id"]
    page.ask("draw a page", f"pages/book/{proof}/4/1100x1700")
    page.ask("mark the changed pages", "page-changes/book")
    page.ask("check the rest", "problems")
    page.ask("click words", "files/trace", view="book", proof=proof, index=4, point=(99, 300), drafts={}, characters=[])
    [(name, line, _), *_] = page.ask("search", "files/search", words=project.sample.entry.text, drafts={})["lines"]
    file = page.ask("open a file", "files/read", name=name)
    page.ask("move the cursor", "files/outline", name=name, text=file["text"], line=line, column=9)
    page.ask("save", "files/save", name=name, text=file["text"] + "\n", version=file["version"])
    page.ask("download the book", "pdfs/book")


def _run_a_party(page: _Page, project: Project) -> None:
    [person, *_] = page.ask("deal a new stack", "pages/pregens?seed=7")["people"]
    who = person["id"]
    page.ask("keep a pregen", "files/keep", who=who)
    page.ask("open the party", "pages/party")
    page.ask("another face", "files/face", who=who)
    page.ask("paste marks", "files/paste", text=marks_for(who), write=True)
    if person["has_levels"]:
        page.ask("level up", "files/level", who=who, level=1, seed="7", answers=[])
    page.ask("build the site", "files/site")
    page.ask("keep an edition", "files/edition", name="first")
    project.edit(project.sample.entry)
    page.ask("open the changes", "pages/changes")
