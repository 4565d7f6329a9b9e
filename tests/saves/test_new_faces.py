"""Another face."""

import re

import pytest

from generator.saves.new_faces import another_face
from tests.saves.helpers import RIDER, opened, written
from tests.support.commands import run
from tests.support.games import game


def faces(name):
    character = opened(game(), RIDER.replace("Ada Quill", name)).character
    return [another_face(game(), character, str(seed)) for seed in range(15)]


def test_a_name_that_the_game_does_not_know_may_get_anybodys_face():
    assert {"beard" in face for face in faces("Javier")} == {True, False}
    assert not any("beard" in face for face in faces("Nell Vane"))


@pytest.mark.parametrize("line", ["", "face: {hat: bowler} # mine\r\n", "face:\r\n  hat: bowler\r\n"])
def test_only_the_face_changes(line):
    text = RIDER.replace("\n", "\r\n")
    path = written(text.replace("level: 1", f"{line}level: 1"))
    assert run("face", path, "--strict").exit_code == 0
    after = path.read_bytes().decode()
    assert "head:" in after and ("# mine" in after) == ("# mine" in line)
    assert re.sub(r"face:\s+\{.*\r\n", "", after) == text
