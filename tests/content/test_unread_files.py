"""No file of the GM's goes unread in silence."""

import pytest


@pytest.mark.parametrize("folder", ["characters", "build", "stacks", "town/characters", "#1"])
def test_the_gms_folders_may_have_any_name(copy, folder):
    starter = copy("starter").write(f"gm/{folder}/#1 mayor.md", "# The mayor\n\nHe did it.")
    gm = starter.write(f"adventures/{folder}/mill.md", "# The mill\n\nMud.").load().gm
    assert [one.name for one in (*gm.notes, *gm.adventures.values())] == ["The mayor", "The mill"]


@pytest.mark.parametrize("folder", ["adventures", "gm/maps"])
def test_a_folder_with_too_many_files_is_refused(copy, folder):
    starter = copy("starter").write(f"{folder}/zoo.md", "# The zoo\n\nMud.")
    for number in range(499):
        starter.write(f"{folder}/{number}.png", b"")
    gm = starter.load().gm
    assert gm.notes or gm.adventures
    [problem] = starter.write(f"{folder}/one more.png", b"").problems()
    assert "limit of 500 files" in problem.cause


def test_any_number_of_other_folders_and_pictures_hides_nothing(copy):
    starter = copy("starter").write("gm/plots.md", "# Plots\n\nMany.").write("art/more/zoo.yaml", "- Yak")
    for number in range(501):
        starter.write(f"art/more/{number}.png", b"").write(f"art/old/{number}/map.png", b"")
    game = starter.load()
    assert [note.name for note in game.gm.notes] == ["Plots"]
    assert [warning.place.file.endswith("zoo.yaml") for warning in game.warnings] == [True]


def test_a_link_to_a_folder_is_named(copy, tmp_path):
    starter = copy("starter")
    (tmp_path / "elsewhere").mkdir()
    (starter.path / "adventures").symlink_to(tmp_path / "elsewhere")
    [warning] = starter.load().warnings
    assert "not followed" in warning.cause and warning.place.file.endswith("adventures")


def test_a_saved_character_among_the_gms_files_is_named(copy):
    [warning] = copy("starter").write("gm/characters/ada.yaml", "format: 1\ngame: starter\nname: Ada").load().warnings
    assert "a character's file" in warning.cause
