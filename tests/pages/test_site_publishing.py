"""The site command, and what a rebuild does to the folder."""

import errno
import hashlib
import os
from pathlib import Path

import pikepdf
import pytest

from generator.common.errors import UserError
from generator.content.files.project import RECORD
from generator.documents import publishing
from generator.documents.outputs import publish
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
    monkeypatch.setattr(publishing, "build_site", lambda builder, public, printing, party: site(public.game, party, {}))


@pytest.mark.slow
def test_the_command_writes_a_site_and_stores_its_stack():
    result = run("site", "--game", "starter", "--count", 1, "--name", "Ada Quill")
    home, *pdfs = map(Path, result.stdout.splitlines()[1:])
    assert (result.exit_code, home) == (0, SITE / "index.html")
    assert {pdf.stem for pdf in pdfs} == {"book", "booklet", "pregens", "sheet", "cards"}
    for path in pdfs:
        with pikepdf.open(path) as pdf:
            assert len(pdf.pages) > 0
    [ada] = latest_stack(game("starter")).party
    assert ada.name == "Ada Quill" and b"Ada Quill" in held()[f"character-{ada.id}.html"]


@pytest.mark.slow
@pytest.mark.parametrize(("options", "reused"), [(("--low-ink",), True), (("--level", 1), False)])
def test_the_latest_stack_is_shown_unless_another_is_asked_for(options, reused, without_pdfs):
    store_stack(game("starter"), list(deal_stack(game("starter"), CharacterOrder("7", 2, names=["Ada Quill"]))))
    assert run("site", "--game", "starter", *options).exit_code == 0
    assert (b"Ada Quill" in held()["characters.html"]) == reused
    assert len(list(SITE.glob("character-[a-z]*"))) == (2 if reused else 6)


def test_a_copied_file_cannot_share_a_page_with_its_original(without_pdfs):
    assert run("roll", "--game", "starter", "--save", "ada.yaml").exit_code == 0
    Path("twin.yaml").write_bytes(Path("ada.yaml").read_bytes())
    result = run("site", "ada.yaml", "twin.yaml")
    assert result.exit_code == 1 and "twin.yaml:" in result.stderr and '"id:" line' in result.stderr


def test_a_broken_template_leaves_the_site_and_the_stack(copy, without_pdfs):
    starter = copy("starter")
    run("site", "--seed", 1)
    before = held()
    starter.write("templates/site-home.html", "{{ nonsense }}")
    result = run("site", "--seed", 2)
    assert (result.exit_code, held(), latest_stack(game("starter"))[1][0].seed) == (1, before, "1")
    assert "site-home.html:1" in result.stderr


def test_what_the_latest_stack_has_lost_is_told_and_fails_when_strict(copy, without_pdfs):
    starter = copy("starter").write("extras.yaml", "- {name: Arquebus, damage: d12, stat: Speed}\n")
    starter.replace("game.yaml", "\ncreation:\n", "\ncreation:\n  - give: Arquebus\n")
    run("site", "--count", 2)
    for file in ("game.yaml", "extras.yaml"):
        starter.replace(file, "Arquebus", "Musket")
    lenient, strict = run("site"), run("site", "--strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 1) and lenient.stderr == strict.stderr
    assert lenient.stderr.count('"Arquebus" is no longer in the game') == 1


def test_a_site_that_cannot_be_written_leaves_the_latest_stack(without_pdfs):
    run("site", "--game", "starter", "--seed", 1)
    Path("file").touch()
    assert run("site", "--game", "starter", "--seed", 2, "--out", "file").exit_code == 1
    assert latest_stack(game("starter")).party[0].seed == "1"


def test_a_rebuild_removes_only_its_own_leftovers():
    publish(OLD | {"character-3.html": b"three"}, SITE)
    theirs = {"CNAME": b"a", "assets/photo.png": b"b", "character-9.html": b"c", "character-3.html": b"edited"}
    for name, data in theirs.items():
        (SITE / name).write_bytes(data)
    publish(NEW, SITE)
    assert held() == NEW | theirs


@pytest.mark.parametrize("name", NEW)
def test_a_users_file_that_is_in_the_way_is_kept_outside_the_site(name):
    publish(OLD, SITE)
    (SITE / name).write_bytes(b"mine")
    publish(NEW, SITE)
    assert held() == NEW and (SITE.parent / "kept/site" / name).read_bytes() == b"mine"


def test_a_site_from_the_released_version_is_known_by_its_own_record():
    for name, data in OLD.items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_bytes(data)
    (SITE / RECORD).write_text("".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in OLD.items()))
    publish(NEW, SITE)
    assert held() == NEW and sorted(path.name for path in SITE.parent.iterdir()) == [RECORD, "site"]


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


@pytest.mark.parametrize("name", ["site/../../mine.pdf", "assets/../../mine.pdf"])
def test_the_record_cannot_name_a_file_outside_its_folder(name):
    publish(OLD, SITE)
    Path("build/mine.pdf").write_bytes(b"x")
    (SITE.parent / "assets").mkdir()
    with (SITE.parent / RECORD).open("a") as record:
        record.write(f"{hashlib.sha256(b'x').hexdigest()}  {name}\n")
    publish(NEW, SITE)
    assert Path("build/mine.pdf").exists()
