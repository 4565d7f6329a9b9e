"""A mistake in one adventure, or in one of the GM's notes, stops only what prints it."""

from functools import partial
from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.content.files.folder import GameFolder
from generator.documents.checking import open_game
from generator.rules.making import CharacterOrder
from tests.support.commands import run
from tests.support.store import sharing_previewer

pytestmark = pytest.mark.slow
DEAD_REFERENCE = "# The Mill\n\n[[table: nowhere]]\n"
BROKEN = [
    ("adventures/mill.md", DEAD_REFERENCE),
    ("adventures/mill.md", b"# The Mill\n\n\0"),
    pytest.param("adventures/mill.md", "x" * 2**21 + "x", id="too large"),
    ("adventures/mill.yaml", "pitch: It has no name."),
    ("Adventures/Mill.yml", "name: [The Mill\n- }{"),
    ("adventures/mill.yaml", "name: The Mill\nmap: gone.svg"),
]


@pytest.fixture
def starter(copy):
    return copy("starter").write("adventures/well.md", "# The Well\n\nIt is deep.\n")


@pytest.mark.parametrize(("file", "text"), BROKEN)
def test_only_the_commands_that_print_it_give_its_errors(starter, file, text):
    starter.write(file, text)
    assert run("roll", "--strict").exit_code == 0
    kept = run("edition", "today", "--strict")
    assert kept.exit_code == 0 and f"{Path(file)} has a mistake" in kept.stderr
    for command in (["adventure", "mill"], ["adventure", "The Mill"], ["adventure"], ["all"], ["check"]):
        result = run(*command)
        assert result.exit_code == 1 and f"{Path(file)}:" in result.stderr and "no adventure" not in result.stderr
    assert not Path("build").exists()


def test_the_other_documents_are_printed(starter):
    starter.write("adventures/mill.md", DEAD_REFERENCE).write("gm/notes.md", "# Plots\n\nMany.")
    for command in (["book"], ["adventure", "well"], ["gm"], ["pack", "--seed", 7], ["site", "--seed", 7]):
        assert run(*command, "--strict").exit_code == 0


@pytest.mark.parametrize(
    ("file", "text", "stopped"),
    [
        ("adventure.yaml", "name: A\ntext: '[[table: nowhere]]'", "pack"),
        ("adventure.yaml", "pitch: It has no name.", "pack"),
        ("gm/plots.md", DEAD_REFERENCE, "gm"),
        ("gm/plots.md", b"\0", "gm"),
    ],
)
def test_the_packs_adventure_stops_the_pack_and_a_note_stops_the_notes(starter, file, text, stopped):
    starter.write(file, text)
    result = run(stopped)
    assert result.exit_code == 1 and f"{Path(file)}:" in result.stderr
    assert run("adventure", "well").exit_code == 0


def test_its_warnings_come_with_it(starter):
    starter.write("adventures/mill.md", "# The Mill\n\nAsk [[Nobody]].\n")
    assert run("roll", "--strict").exit_code == 0
    for command in (["adventure", "mill"], ["check"]):
        result = run(*command)
        assert result.exit_code == 0 and result.stderr.count("mill.md:3: warning") == 1
        assert run(*command, "--strict").exit_code == 1


def test_its_unread_text_excuses_no_mistake_elsewhere(starter):
    starter.write("adventures/mill.yaml", "pitch: It has no name, and speaks of omens.")
    line = starter.append("book.yaml", "- {name: More, text: '[[table: omens]]'}\n")
    result = run("book")
    assert result.exit_code == 1 and f"book.yaml:{line}:" in result.stderr


def test_the_gms_tables_may_still_use_the_names_of_its_rolls(copy):
    frontier = copy()
    frontier.write("adventures/next-town.md", frontier.read("adventures/next-town.md").encode() + b"\0")
    assert run("roll", "--strict").exit_code == 0


def test_the_previews_other_tabs_carry_on(starter):
    starter.write("adventures/mill.md", DEAD_REFERENCE)
    with sharing_previewer(open_game) as previewer:
        proof, order = partial(previewer.proof, GameFolder(starter.path)), CharacterOrder("7")
        assert not proof("sheet", order).problems and not previewer.further_problems()
        assert {one["name"] for one in proof("adventure", order, "well").adventures} == {"mill", "well"}
        with pytest.raises(UserError, match=r"mill\.md:3"):
            proof("adventure", order, "mill")
