import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
import yaml

from generator.common.errors import UserError
from generator.rules.making import CharacterOrder, deal_stack, level_up
from generator.saves.files import read_file
from generator.saves.recording import record
from generator.saves.yaml_text import file_text
from generator.views.as_json import as_json
from tests.rules.helpers import Script
from tests.saves.helpers import RIDER, level_file, opened, written
from tests.support.games import game

pytestmark = pytest.mark.slow
SECOND = RIDER.replace("level: 1", "level: 2")
FEATURES = "features:\n  - name: Combat Training\n    improves: Rifle\n"


class Wants(Script):
    """Takes the first option that starts with one of these names."""

    def __init__(self, *names, meanwhile=lambda: None):
        self.names, self.meanwhile, self.offered = names, meanwhile, []

    def choose(self, question, options):
        self.meanwhile()
        self.offered += (option.name for option in options)
        return next((n for n, option in enumerate(options) if option.name.startswith(self.names)), None)

    def write(self, question, tables):
        return "Crow, #2: black"

    def tell(self, news):
        pass


def levelled(text, *names, played=None):
    path = written(text)
    level_file(played or game(), read_file(path), "1", Wants(*names))
    return path.read_bytes()


def edits(text):
    """Less the wording that is remembered at the end."""
    return re.sub(r"\r?\n# Nothing below.*\nremembered:\r?\n(  .*\n?)+\Z", "", text)


@pytest.mark.parametrize("name", ["frontier", "starter", "barrow-mice", "ronde-de-nuit", "salvage-crew"])
def test_a_file_gains_what_the_character_would(name):
    played = game(name)
    for character in deal_stack(played, CharacterOrder("up", 4)):
        path = written(file_text(record(played, character)))
        for _ in range(4):
            level_up(played, character, path.name)
            assert as_json(played, level_file(played, read_file(path), path.name)) == as_json(played, character)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("features:\n  - Thievery  # mine\n\n# next\n", "features:\n  - Thievery  # mine\n  - Medicine\n\n# next\n"),
        ("FEATURES:\n- Thievery\n", "FEATURES:\n- Thievery\n- Medicine\n"),
        ("features: [Thievery]  # mine\n", "features: [Thievery, Medicine]  # mine\n"),
        ("features: [\n  Thievery,  # mine\n]\n", "features: [\n  Thievery, Medicine,  # mine\n]\n"),
        ("features: []\n", "features: [Medicine]\n"),
        ("features:  # none yet\n", "features:  # none yet\n  - Medicine\n"),
        ("features: Thievery\n", "features: [Thievery, Medicine]\n"),
        ("features: {name: Thievery}\n", "features: [{name: Thievery}, Medicine]\n"),
        (
            "features:\n  name: Thievery # a\n  text: x\n",
            "features:\n  - name: Thievery # a\n    text: x\n  - Medicine\n",
        ),
        ("features:\n- name: Ż𝒜\n  text: |\n    a\n", "features:\n- name: Ż𝒜\n  text: |\n    a\n- Medicine\n"),
        ("features: [{name: Ż𝒜, text: é}]\n", "features: [{name: Ż𝒜, text: é}, Medicine]\n"),
    ],
)
def test_a_list_keeps_its_layout(before, after):
    result = levelled(SECOND.replace(FEATURES, before), "A Skill", "Medicine")
    assert edits(result.decode()) == SECOND.replace(FEATURES, after).replace("level: 2", "level: 3")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encoding_line_endings_and_a_missing_last_break_are_kept(encoding, newline):
    before = "# Zoë's\n" + SECOND.replace(FEATURES, "").rstrip()
    after = before.replace("level: 2", "level: 3") + "\nfeatures:\n  - Medicine"
    result = levelled(before.replace("\n", newline).encode(encoding), "A Skill", "Medicine")
    assert result.startswith(after.replace("\n", newline).encode(encoding))
    text = result.decode(encoding)
    assert edits(text) == (after + "\n").replace("\n", newline) and not {"\r", "\n"} & set(text.replace(newline, ""))


def test_a_file_all_in_brackets_takes_awkward_text():
    flow = yaml.safe_dump(yaml.safe_load(SECOND), default_flow_style=True)
    character = opened(game(), levelled(flow, "A Spell", "Shapeshift").decode()).character
    assert character.features[1].notes == {"Form": "Crow, #2: black"}
    assert character.features[2].kind == "theme"


def test_numbers_change_where_they_stand():
    text = "format: 1\ngame: starter\nStats: {BRAWN: +1, Speed: 0, Wits: 0} # x\nvalues: {hp: 20, money: 2.50}\n"
    wanted = text.replace("+1", "+2").replace("20", "21") + "level: 2\n"
    assert levelled(text, "Brawn", played=game("starter")).decode() == wanted


@pytest.mark.parametrize("end", ["", "remembered:\n", "remembered: {Knife: {text: Old.}}\n"])
@pytest.mark.parametrize(
    "line", ["Arquebus", "ARQUEBUS", "{name: Bess, is: extras/Arquebus}", "{name: Case, parts: {In: Arquebus}}"]
)
def test_an_entry_that_was_added_by_hand_is_remembered(copy, line, end):
    played = copy("starter").write("extras.yaml", "- {name: Arquebus, damage: d12, boxes: {Shot: 4}}\n")
    text = f"format: 1\ngame: starter\nstats: {{Brawn: 0, Speed: 0, Wits: 0}}\nitems:\n  - {line}\n{end}"
    text = levelled(text, played=played.load()).decode()
    played.replace("extras.yaml", "Arquebus", "Musket")
    restored = opened(played.load(), text)
    assert "d12" in [attack["damage"] for attack in as_json(played.load(), restored.character)["attacks"]]
    assert [problem.cause for problem in restored.problems if "no longer in the game" in problem.cause]


def test_a_changed_or_renamed_feature_is_not_gained_again():
    chooser = Wants("A Skill")
    path = written(SECOND.replace(FEATURES, "features: [{name: Doctoring, is: Medicine, text: Mine.}]\n"))
    level_file(game(), read_file(path), "1", chooser)
    assert "Survival" in chooser.offered and "Medicine" not in chooser.offered


def test_an_edit_that_would_change_something_else_is_refused():
    text = RIDER.replace("level: 1", "level: &one 1").replace("money: 3", "money: *one")
    with pytest.raises(UserError, match="cannot be changed safely"):
        levelled(text)
    assert Path("ada.yaml").read_text() == text


def test_an_edit_made_while_the_player_thinks_is_not_lost():
    path = written(SECOND)
    with pytest.raises(UserError, match="in the meantime"):
        level_file(game(), read_file(path), "1", Wants(meanwhile=lambda: written(SECOND + "  - Rifle\n")))
    assert path.read_text() == SECOND + "  - Rifle\n"


def test_two_at_once_never_both_succeed_with_one_level(monkeypatch, tmp_path):
    path, together, fsync = written(RIDER), Barrier(2), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: time.sleep(0.1) or fsync(file))

    def level(file):
        together.wait()
        level_file(game(), file, "1")

    with ThreadPoolExecutor() as pool:
        errors = [job.exception() for job in [pool.submit(level, file) for file in [read_file(path)] * 2]]
    [refusal] = filter(None, errors)
    assert "changed in the meantime" in str(refusal) and "level: 2" in path.read_text()
    assert [file.name for file in tmp_path.iterdir()] == [path.name]


def test_a_full_disk_leaves_the_file_whole(monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="disk is full"):
        levelled(RIDER)
    assert [path.read_text() for path in tmp_path.iterdir()] == [RIDER]


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    path, link = written(RIDER), tmp_path / "link.yaml"
    path.chmod(0o600)
    link.symlink_to(path)
    level_file(game(), read_file(link), "1")
    assert link.is_symlink() and "level: 2" in path.read_text() and path.stat().st_mode & 0o777 == 0o600
