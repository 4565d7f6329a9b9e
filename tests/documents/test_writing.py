"""Whatever stops a build, the earlier files are whole; and a build that ends shows the files as they are now."""

import errno
import os
from pathlib import Path

import pytest

from generator.content.files.project import RECORD
from generator.saves.stacks import latest_stack
from tests.support.commands import run
from tests.support.pdfs import text_of

pytestmark = pytest.mark.slow

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="{}"/></svg>'


def outputs():
    return {path: path.read_bytes() for path in Path("build").rglob("*") if path.is_file() and path.name != RECORD}


@pytest.fixture
def earlier(copy):
    game = copy("starter")
    for name in ("screen.pdf", "screen.html"):
        (path := Path("build/starter", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"earlier")
    return game, outputs()


def failing(real, error, on_call):
    calls = iter(range(1, 1000))

    def call(*arguments, **options):
        if next(calls) == on_call:
            raise error
        return real(*arguments, **options)

    return call


@pytest.mark.parametrize("on_call", [1, 3])
@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (KeyboardInterrupt(), 130, ""),
        (OSError(errno.ENOSPC, "No space left on device"), 1, "The disk is full"),
        (OSError(errno.EROFS, "Read-only file system"), 1, "that you may write to"),
    ],
)
def test_stopped_while_writing(earlier, monkeypatch, error, code, words, on_call):
    monkeypatch.setattr(os, "fsync", failing(os.fsync, error, on_call))
    result = run("screen")
    assert result.exit_code == code and words in result.stderr
    assert outputs() == earlier[1]


def held_open(monkeypatch, name):
    replace = Path.replace

    def refusing(part, path):
        if path.name == name:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(part, path)

    monkeypatch.setattr(Path, "replace", refusing)


def test_a_pdf_held_open_by_a_viewer_leaves_the_files_and_the_latest_stack(copy, monkeypatch):
    game = copy("starter").load()
    run("pregens", "--count", 1, "--seed", 1)
    before = outputs()
    held_open(monkeypatch, "pregens.pdf")
    result = run("pregens", "--count", 1, "--seed", 2)
    assert result.exit_code == 1 and "pregens.pdf" in result.stderr and "open in a viewer" in result.stderr
    assert outputs() == before and latest_stack(game).party[0].seed == "1"


def test_a_build_that_fails_after_its_pdf_is_in_place_can_be_kept_from(copy, monkeypatch):
    game = copy("starter").load()
    held_open(monkeypatch, "pregens.html")
    assert run("pregens", "--count", 1, "--seed", 2).exit_code == 1 and Path("build/starter/pregens.pdf").exists()
    assert run("keep", 2, 1).exit_code == 0 and not latest_stack(game).party


def test_files_with_no_record_are_kept_with_one_message(earlier):
    result = run("screen", "--strict")
    assert result.exit_code == 0 and len(result.stderr.splitlines()) == 1 and "kept" in result.stderr
    assert [path.read_bytes() for path in Path("build/starter/kept").iterdir()] == [b"earlier"] * 2
    assert run("screen").stderr == ""


@pytest.mark.parametrize("out", ["build/starter/screen.pdf", "build/starter/screen.pdf/below"])
def test_a_file_where_the_folder_should_be(earlier, out):
    result = run("screen", "--out", out)
    assert result.exit_code == 1 and "could not be written" in result.stderr
    assert outputs() == earlier[1]


def test_a_mistake_in_the_game(earlier):
    earlier[0].append("gear.yaml", "\t- Mirror\n")
    assert run("screen").exit_code == 1 and outputs() == earlier[1]


def test_a_build_follows_every_change_and_deletion(copy):
    game, folder = copy("starter"), Path("build/starter")

    def build(word):
        files = {
            "more.yaml": f"- {word}entry",
            "style.css": f'h1::after {{ content: " {word}style" }}',
            "labels.yaml": f"contents: {word}label",
        }
        for name, text in (files | {"art/cover.svg": SVG.format(word)}).items():
            os.utime(game.write(name, text).path / name, (0, 0))  # as unzipping may leave it
        for name in () if word != "none" else files:
            (game.path / name).unlink()
        assert run("book").exit_code == 0
        html = (folder / "book.html").read_text("utf-8")
        (cover,) = (path for path in folder.glob("assets/cover-*") if path.name in html)
        assert word in cover.read_text("utf-8")
        pdf = text_of(folder / "book.pdf").lower()
        marks = [colour + kind for colour in ("blue", "gold", "none") for kind in ("entry", "style", "label")]
        assert [mark for mark in marks if mark in pdf] == [mark for mark in marks if mark in html]
        return [mark for mark in marks if mark in pdf]

    game.replace("game.yaml", "# cover: art/cover.png", "cover: art/cover.svg")
    assert build("blue") == ["blueentry", "bluestyle", "bluelabel"]
    assert build("gold") == ["goldentry", "goldstyle", "goldlabel"]
    for asset in folder.glob("assets/*"):
        asset.write_bytes(b"damaged")
    assert build("none") == []
    html = (folder / "book.html").read_text("utf-8")
    assert all(path.read_bytes() != b"damaged" for path in folder.glob("assets/*") if path.name in html)
