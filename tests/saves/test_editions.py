"""Keeping an edition, reading from one, and refusing zips that are damaged or hostile."""

import os
import random
import stat
import zipfile
from pathlib import Path

import pytest

from generator.common import limits
from generator.common.errors import UserError
from generator.content.files.zips import files_in_zip
from generator.saves.editions import editions_of
from tests.support.commands import run

SATURDAY = Path("editions/starter/saturday.zip")
GAME = {"g/game.yaml": "title: A"}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile("a.zip", "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return Path("a.zip")


def test_an_edition_is_kept_whole_is_never_replaced_and_comes_back(copy):
    starter = copy("starter").write("gm/épée plot.md", b"# Plot\r\n\r\nHush.").write(".git/config", "x")
    result = run("edition", "saturday")
    assert result.stdout.strip() == str(SATURDAY) and "GM's things" in result.stderr
    kept = SATURDAY.read_bytes()
    starter.replace("game.yaml", "Lantern and Rope", "Candle")
    result = run("edition", "Saturday")
    assert result.exit_code == 1 and "never replaced" in result.stderr and SATURDAY.read_bytes() == kept
    assert run("check", "--edition", "saturday").stdout.startswith("Lantern and Rope: no errors")
    assert run("new", "old", "--from", SATURDAY).exit_code == 0
    assert Path("content/old/gm/épée plot.md").read_bytes() == b"# Plot\r\n\r\nHush."
    assert "title: Lantern and Rope" in Path("content/old/game.yaml").read_text("utf-8")
    assert not Path("content/old/.git").exists()


def test_an_edition_rolls_as_it_did_even_when_the_game_is_broken(copy):
    starter = copy("starter")
    commands = (["roll", "--seed", "1", "--json"], ["odds"])
    before = [run(*command).stdout for command in commands]
    run("edition", "saturday")
    starter.write("game.yaml", "title: [")
    assert [run(*command, "--edition", "saturday").stdout for command in commands] == before
    assert run("edition", "sunday").exit_code == 1 and editions_of("starter") == [SATURDAY]


def test_the_latest_is_the_last_kept_whatever_its_name_or_its_files_date(copy):
    copy("starter")
    for name in ("zebra", "apple"):
        run("edition", name)
    os.utime("editions/starter/apple.zip", (0, 0))
    assert [path.stem for path in editions_of("starter")] == ["zebra", "apple"]


def test_what_cannot_be_done_is_explained(copy):
    copy("starter")
    assert "saddlestitch edition NAME" in run("changes").stderr
    assert "cannot be an edition's name" in run("edition", "../up").stderr
    run("edition", "saturday")
    assert 'Did you mean "saturday"?' in run("odds", "--edition", "saterday").stderr
    for command in (["serve"], ["edition", "b"], ["new", "b"]):
        assert "never changes" in run(*command, "--edition", "saturday").stderr
    zipped({"game.yaml": "title: A\nlevle: 1\n"}).rename("editions/starter/odd.zip")
    assert f"{Path('editions/starter/odd.zip/game.yaml')}:2: error" in run("odds", "--edition", "odd").stderr


def link():
    entry = zipfile.ZipInfo("g/a.yaml")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"g/../../out.txt": ""}, "leads outside"),
        ({"g\\..\\..\\out.txt": ""}, "leads outside"),
        ({"/out.txt": ""}, "leads outside"),
        ({"C:/out.txt": ""}, "every computer"),
        ({"g/nul.yaml": ""}, "every computer"),
        ({"g/" + "a" * 300: ""}, "every computer"),
        ({"g/" * 99 + "a": ""}, "every computer"),
        ({"g/\x1b[2J": ""}, "every computer"),
        ({link(): "../../out.txt"}, "is a link"),
        ({"g/GAME.yaml": ""}, "two things"),
        ({"g/game.yaml/a": ""}, "two things"),
        ({"h/notes.md": ""}, "not in the game's folder"),
        ({"g/big.yaml": b" " * (2**21 + 1)}, "2 MB"),
    ],
)
def test_a_hostile_zip_is_refused_and_nothing_is_written(files, said):
    result = run("new", "a", "--from", zipped(GAME | files))
    assert result.exit_code == 1 and said in result.stderr and "\x1b" not in result.stderr
    assert [path.name for path in Path().iterdir()] == ["a.zip"]


@pytest.mark.parametrize(("limit", "most"), [("EDITION_FILES", 3), ("EDITION_BYTES", 9_000)])
def test_a_zip_that_holds_too_much_is_refused(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    path = zipped(GAME | {f"g/{number}.png": bytes(4_000) for number in range(3)})
    assert "over the limit" in run("new", "a", "--from", path).stderr


def test_other_zips_that_cannot_be_used():
    assert "no game.yaml" in run("new", "a", "--from", zipped({"book.md": "# A"})).stderr
    assert "unusual way" in run("new", "a", "--from", zipped(GAME, zipfile.ZIP_BZIP2)).stderr
    with zipfile.ZipFile("liar.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.yaml", bytes(9_000_000))
        archive.infolist()[0].file_size = 9
    assert "damaged" in run("new", "a", "--from", "liar.zip").stderr


def test_a_zip_that_a_mac_made_opens():
    extras = {"g/": "", "g/.DS_Store": "x", "__MACOSX/g/._game.yaml": "x"}
    assert files_in_zip(zipped(GAME | extras), "a.zip") == {"game.yaml": b"title: A"}


def test_any_damage_is_refused_or_changes_no_text():
    path, chance = zipped(GAME | {"g/a.md": "words " * 50}), random.Random(0)
    whole, refused = path.read_bytes(), 0
    for at in range(len(whole)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ chance.randint(1, 255)]) + whole[at + 1 :]):
            path.write_bytes(data)
            try:
                assert list(files_in_zip(path, "a.zip").values()) == [b"title: A", b"words " * 50], at
            except UserError:
                refused += 1
    assert refused > len(whole)
