"""The GM's notes in a character's file are on the roster, whole, and nowhere else."""

import re
from pathlib import Path

import pytest

from tests.documents.test_secrets import marked
from tests.saves.helpers import RIDER, SCOUT, opened, written
from tests.support.commands import run
from tests.support.games import game
from tests.support.pdfs import page_texts

OUT = Path("build/starter")
WITH_SECRETS = f"""{SCOUT}\
  - {{name: Pocket watch, gm: Zzyzx one, notes: {{Case: Silver, DM note: Zzyzx two}}}}
conditions:
  - {{name: Cough, Secret: Zzyzx three}}
notes:
  Look: Tall
  GM notes (do not show): Zzyzx four
  Past: |
    Born at sea.
    Spoiler: Zzyzx five
    Zzyzx six
gm:
  - Zzyzx seven
  - Debt: Zzyzx eight
"""
SECRETS = [f"Zzyzx {number}" for number in ("one", "two", "three", "four", "five", "six", "seven", "eight")]


@pytest.fixture
def party():
    Path("characters").mkdir()
    written(WITH_SECRETS, "characters/ada.yaml")
    written(SCOUT.replace("Ada Quill", "Bo Lusk"), "characters/bo.yaml")
    return Path("characters")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("gm: Cursed.", [("", "Cursed.")]),
        ("gm: [Cursed, Broke]", [("", "Cursed; Broke")]),
        ("GM: {Watch: Cursed.}", [("Watch", "Cursed.")]),
        ("gm:", []),
        ("notes: {Secrets: Cursed.}", [("Secrets", "Cursed.")]),
        ("notes: 'GM note: Cursed.'", [("GM note", "Cursed.")]),
        ("notes: {Secret handshake: Thumbs.}", []),
    ],
)
def test_ways_to_write_them(typed, expected):
    assert list(opened(game(), f"{RIDER}{typed}\n").character.gm_notes) == expected


def test_a_label_that_the_games_steps_write_is_the_players(copy):
    frontier = copy()
    frontier.replace("game.yaml", "\ncreation:\n", "\ncreation:\n  - {write: Secret, from: Afraid of hens}\n")
    restored = opened(frontier.load(), RIDER + "notes: {secret: Afraid of hens, Spoiler: A hen}\n")
    assert restored.character.notes == {"secret": "Afraid of hens"}
    [remark] = restored.remarks
    assert remark.startswith('ada.yaml:18: "Spoiler"') and "another label" in remark


@pytest.mark.slow
def test_no_byte_for_the_players_has_them(party):
    for command in (["site", party], ["cards", party], ["sheet", party, "--no-roster"]):
        assert run(*command, "--strict").exit_code == 0
    result = run("sheet", party / "ada.yaml", "--fillable", "--strict")
    assert "add --roster" in result.stderr and marked("build") == []
    [sheet] = page_texts(OUT / "sheet-ada.pdf")
    assert all(words in sheet for words in ("Tall", "Born at sea.", "Silver", "Cough"))


@pytest.mark.slow
@pytest.mark.parametrize("command", [["characters"], ["characters", "--half"], ["characters/ada.yaml", "--roster"]])
def test_the_roster_has_them_on_its_own_page(party, command):
    result = run("sheet", *command, "--strict")
    [pdf] = OUT.glob("*.pdf")
    *sheets, roster = page_texts(pdf)
    assert "--no-roster" in result.stderr and "Zzyzx" not in " ".join(sheets)
    assert all(words in roster for words in (*SECRETS, "The GM’s roster", "For the GM only · Ada Quill"))


@pytest.mark.slow
def test_long_notes_in_a_large_party_are_whole(party):
    words = [f"w{number}x" for number in range(2500)]
    written(f"{SCOUT}gm: {' '.join(words)}\n", party / "ada.yaml")
    for number in range(15):
        written(f"{SCOUT}gm: short{number}x\n", party / f"more-{number}.yaml")
    assert run("sheet", party).exit_code == 0
    roster = page_texts(OUT / "sheet-party.pdf")[17:]
    assert all("The GM’s roster" in page for page in roster)
    assert re.findall(r"\bw\d+x", " ".join(roster)) == words
    assert len(set(re.findall(r"short\d+x", " ".join(roster)))) == 15


@pytest.mark.slow
def test_a_pack_for_one_lists_the_roster_as_the_gms(party):
    assert run("pack", party / "ada.yaml", "--seed", 7, "--strict").exit_code == 0
    pages = page_texts(OUT / "pack-ada.pdf")
    assert [number for number, page in enumerate(pages, 1) if "Zzyzx" in page] == [3]
    assert re.search(r"2 [^\d]+ to hand out 3 The GM’s roster for the GM 4", pages[0])


def test_levelling_keeps_them_in_the_file_and_off_the_terminal(party):
    result = run("level-up", party / "ada.yaml", "--seed", 1)
    text = (party / "ada.yaml").read_text("utf-8")
    assert result.exit_code == 0 and "Zzyzx" not in result.output and "level: 2" in text
    assert all(secret in text for secret in SECRETS) and "gm:\n  - Zzyzx seven\n  - Debt: Zzyzx eight\n" in text
