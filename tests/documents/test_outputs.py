"""Only what we wrote, and nobody changed, is replaced or deleted."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from generator.content.files.project import RECORD
from generator.documents.outputs import publish, write_document
from generator.press.engine import Printed
from tests.support.commands import run

FOLDER = Path("build/mine")


def write(name, words, *pictures):
    assets = {f"assets/{picture}.svg": picture.encode() for picture in pictures}
    html = words + "".join(f'<img src="{address}">' for address in assets)
    write_document(Printed(html, assets, words.encode()), FOLDER, name)


def held(pattern="*"):
    files = (path for path in FOLDER.rglob(pattern) if path.is_file() and path.name != RECORD)
    return {path.relative_to(FOLDER).as_posix(): path.read_text() for path in files}


def test_each_change_is_kept_and_nothing_else():
    for words in ("one", "two"):
        write("sheet", words)
    for typing in ("Ada", "Bo"):
        (FOLDER / "sheet.pdf").write_text(typing)
        write("sheet", "two")
    assert held() == {"sheet.pdf": "two", "sheet.html": "two", "kept/sheet.pdf": "Ada", "kept/sheet (2).pdf": "Bo"}


@pytest.mark.parametrize("record", [b"", b"\xff\0 junk\n"])
def test_without_a_usable_record_only_what_differs_is_kept(record):
    write("book", "same", "map")
    write("sheet", "old", "gone")
    (FOLDER / RECORD).write_bytes(record)
    before = held()
    write("book", "same", "map")
    assert held() == before
    write("sheet", "new")
    write("sheet", "newer")
    assert held("*.pdf") == {"book.pdf": "same", "sheet.pdf": "newer", "kept/sheet.pdf": "old"}
    assert "assets/gone.svg" in held()


@pytest.mark.skipif(os.name == "nt", reason="makes a link")
def test_a_folder_or_a_link_in_the_way_is_kept():
    (FOLDER / "sheet.pdf").mkdir(parents=True)
    (FOLDER / "sheet.pdf/notes").write_text("notes")
    Path("page").write_text("page")
    (FOLDER / "sheet.html").symlink_to(Path("page").resolve())
    write("sheet", "new")
    assert held() == {
        "sheet.pdf": "new",
        "sheet.html": "new",
        "kept/sheet.pdf/notes": "notes",
        "kept/sheet.html": "page",
    }


def test_a_picture_goes_with_the_last_page_that_shows_it():
    write("book", "1", "shared", "cover", "edited")
    write("sheet", "1", "shared")
    (FOLDER / "assets/edited.svg").write_text("mine")
    write("book", "2")
    assert held("*.svg") == {"assets/shared.svg": "shared", "assets/edited.svg": "mine"}
    write("sheet", "2")
    assert held("*.svg") == {"assets/edited.svg": "mine"}


def test_a_page_that_is_kept_keeps_its_pictures():
    write("book", "1", "cover")
    with (FOLDER / "book.html").open("a") as page:
        page.write("mine")
    for words in "23":
        write("book", words)
    assert held("*.svg") == {"assets/cover.svg": "cover"}


def test_builds_at_once_are_all_recorded(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: time.sleep(0.005))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: write(name, name, name), ["book", "sheet", "cards", "screen"]))
    assert len(held()) == 12
    assert (run("clean").stderr, list(Path("build").iterdir())) == ("", [])


def test_clean_leaves_and_names_what_is_the_users():
    write("sheet", "blank", "art")
    publish({"index.html": b"home", "assets/a.svg": b"a"}, FOLDER / "site")
    theirs = {"sheet.pdf": "filled in", "site/CNAME": "example.org", "ada.yaml": "name: Ada"}
    for name, text in theirs.items():
        (FOLDER / name).write_text(text)
    Path("build/bo.yaml").write_text("name: Bo")
    (FOLDER / ".book.pdf.123-4.part").write_text("of a build that was killed")
    result = run("clean")
    assert (result.exit_code, held()) == (0, theirs) and Path("build/bo.yaml").exists()
    assert all(name in result.stderr for name in ("sheet.pdf", "CNAME", "ada.yaml", "bo.yaml"))


def test_clean_can_be_limited_to_a_game_and_needs_no_folder():
    assert run("clean").exit_code == 0 and not list(Path().iterdir())
    write("sheet", "blank")
    assert run("clean", "--game", "other").exit_code == 0 and held()
    assert run("clean", "--game", "Mine").exit_code == 0 and not held()
