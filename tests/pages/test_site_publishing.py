"""The site command, and what a rebuild does to the folder."""

import errno
import hashlib
import os
from pathlib import Path

import pikepdf
import pytest

from generator.common.errors import UserError
from generator.documents import combining
from generator.documents.outputs import RECORD, publish
from generator.pages.site import site
from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.stacks import latest_stack, store_stack
from tests.support.commands import run
from tests.support.games import game

SITE = Path("build/starter/site")
OLD = {"index.html": b"old", "character-2.html": b"two", "assets/old.svg": b"art"}
NEW = {"index.html": b"new", "assets/new.svg": b"more art"}


def held():
    files = (path for path in SITE.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(SITE).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def without_pdfs(monkeypatch):
    monkeypatch.setattr(combining, "build_site", lambda builder, game, printing, party: site(game, party, {}))


def test_the_command_writes_a_site_and_stores_its_stack():
    result = run("site", "--game", "starter", "--count", 1, "--name", "Ada Quill")
    home, *pdfs = map(Path, result.stdout.splitlines()[1:])
    assert (result.exit_code, home) == (0, SITE / "index.html")
    assert {pdf.stem for pdf in pdfs} == {"book", "booklet", "pregens", "sheet", "screen", "cards"}
    for path in pdfs:
        with pikepdf.open(path) as pdf:
            assert len(pdf.pages) > 0
    assert b"Ada Quill" in held()["character-1.html"]
    assert [character.name for character in latest_stack(game("starter"))[1]] == ["Ada Quill"]


@pytest.mark.parametrize(
    ("options", "reused"), [((), True), (("--low-ink",), True), (("--level", 1), False), (("--count", 6), False)]
)
def test_the_latest_stack_is_shown_unless_another_is_asked_for(options, reused, without_pdfs):
    store_stack(game("starter"), list(deal_stack(game("starter"), CharacterOrder("7", 2, names=["Ada Quill"]))))
    assert run("site", "--game", "starter", *options).exit_code == 0
    assert (b"Ada Quill" in held()["characters.html"]) == reused
    assert len(list(SITE.glob("character-*"))) == (2 if reused else 6)


def test_a_broken_template_leaves_the_site_and_the_stack(copy, without_pdfs):
    starter = copy("starter")
    run("site", "--seed", 1)
    before = held()
    starter.write("templates/site-home.html", "{{ nonsense }}")
    result = run("site", "--seed", 2)
    assert (result.exit_code, held(), latest_stack(game("starter"))[1][0].seed) == (1, before, "1")
    assert "site-home.html:1" in result.stderr


def test_a_rebuild_removes_only_its_own_leftovers():
    publish(OLD | {"character-3.html": b"three"}, SITE)
    theirs = {"CNAME": b"a", "assets/photo.png": b"b", "character-9.html": b"c", "character-3.html": b"edited"}
    for name, data in theirs.items():
        (SITE / name).write_bytes(data)
    publish(NEW, SITE)
    assert held() == NEW | theirs


@pytest.mark.parametrize("name", NEW)
def test_a_users_file_is_never_replaced(name):
    publish(OLD, SITE)
    (SITE / name).write_bytes(b"mine")
    with pytest.raises(UserError) as raised:
        publish(NEW, SITE)
    assert str(SITE / name) in raised.value.problems[0].cause
    assert held() == OLD | {name: b"mine"}


def test_a_full_disk_leaves_the_old_site_whole(monkeypatch):
    publish(OLD, SITE)
    room = [1, 2]

    def fsync(_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(UserError):
        publish(NEW, SITE)
    assert held() == OLD


def test_a_build_that_was_cut_short_is_finished_by_the_next(monkeypatch):
    publish(OLD, SITE)
    replace = Path.replace

    def interrupted(part, path):
        if path.name == "new.svg":
            raise KeyboardInterrupt
        replace(part, path)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        publish(NEW, SITE)
    publish({"index.html": b"newer"}, SITE)
    assert held() == {"index.html": b"newer"}


def test_the_record_cannot_name_a_file_outside_the_site():
    publish(OLD, SITE)
    (SITE.parent / "book.pdf").write_bytes(b"x")
    with (SITE / RECORD).open("a") as record:
        record.write(f"{hashlib.sha256(b'x').hexdigest()}  ../book.pdf\n")
    publish(NEW, SITE)
    assert (SITE.parent / "book.pdf").exists()
