"""The docs' examples, carried out as a reader would.

A code block says what to do with it after its language: `append FILE`, `write FILE`, a diff's FILE, `fails` for
commands that must fail, or `output` for lines that the last command printed.
"""

import os
import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from generator.content.dice.die_ranges import fairest_die, parse_table_die, ranges_by_weight
from generator.content.dice.notation import parse_dice
from generator.content.model.formula import parse_formula
from generator.content.references import resolve
from generator.content.style.fonts import BUNDLED
from generator.rules.derived_stats import DerivedStats
from generator.rules.making import CharacterOrder, roll_characters
from tests.rules.helpers import names, rolled
from tests.support.commands import run
from tests.support.games import ROOT, game
from tests.support.pdfs import letters, text_of

DOCS = ROOT / "docs"
REFERENCE = (DOCS / "reference.md").read_text("utf-8")


def follow(page):
    printed = ""
    for info, body in re.findall(r"^```(.+?)\n(.*?)^```$", (DOCS / page).read_text("utf-8"), re.M | re.S):
        match info.split():
            case ["sh", *fails]:
                for arguments in commands(body):
                    result = run(*arguments)
                    assert bool(result.exit_code) == bool(fails), result.output
                    printed = result.output
            case ["text", "output"]:
                assert set(map(tidy, body.splitlines())) <= set(map(tidy, printed.splitlines())), printed
            case ["diff", file]:
                before, after = ("".join(s[1:] for s in body.splitlines(True) if s[0] != sign) for sign in "+-")
                text = Path(file).read_text("utf-8")
                assert text.count("\n" + before) == 1, before
                Path(file).write_text(text.replace("\n" + before, "\n" + after), "utf-8")
            case [_, "append" | "write" as verb, file]:
                Path(file).parent.mkdir(exist_ok=True)
                with Path(file).open(verb[0], encoding="utf-8") as opened:
                    opened.write(body)
            case _:
                pytest.fail(f"Nothing tests the block ```{info}")


def tidy(line):
    """Line numbers move whenever a game is edited."""
    return re.sub(r"(?<=:)\d+(?=:)|(?<=line )\d+|^\d+(?= \|)", "N", " ".join(line.replace("\\", "/").split()))


def commands(script):
    """The arguments that each line gives the program, if it is pasted in a clone."""
    for program, *words in (shlex.split(line, comments=True) for line in script.splitlines()):
        if program == ".venv/bin/saddlestitch":
            yield words
            continue
        assert program == "make"
        if not shutil.which("make"):
            pytest.skip("make is not installed")
        plan = subprocess.run(
            ["make", "-n", "-o", ".venv/pango", "-o", ".venv/installed", *words],
            cwd=ROOT,
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
        )
        assert plan.returncode == 0, plan.stderr
        yield from map(shlex.split, re.findall(r" -m generator (.*)", plan.stdout))


def tables_under(heading, page="reference.md"):
    """Each table of a section of a page, as rows of cells."""
    section = (DOCS / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    tables = re.findall(r"(?:^\|.*\n)+", section, re.M)
    return [[row.strip("| ").split(" | ") for row in table.splitlines()[2:]] for table in tables]


def examples(heading, column=0, table=None):
    tables = tables_under(heading)
    rows = tables[table] if table is not None else [row for each in tables for row in each]
    return [code.replace("\\|", "|") for row in rows for code in re.findall(r"`(.+?)`", row[column])]


def assert_printed(pdf, *phrases):
    text = letters(text_of(Path("build", pdf)))
    assert [phrase for phrase in phrases if letters(phrase) not in text] == []


@pytest.mark.slow
def test_editing(copy):
    frontier = copy()
    follow("editing.md")
    assert_printed(
        "frontier/book.pdf",
        *("Rust and rail", "A mule of boiler plate", "Bullwhip", "Two suns", "brings the pie"),
    )
    assert_printed("frontier/screen.pdf", "Rust and rail")
    frontier.replace("gear.yaml", "damge:", "damage:")
    [rider] = rolled(frontier.load(), wishes=["Conjuration", "Rust and rail"])
    assert rider["features"][0]["notes"] == {"Calls up": "A mule of boiler plate."}


@pytest.mark.slow
def test_your_own_game():
    follow("own-game.md")
    assert_printed("night-mail/book.pdf", "Night Mail", "does 2d6 damage", "A ticking hatbox", "First class")
    assert_printed("night-mail/sheet.pdf", "Nerve", "Parcel")
    assert_printed("night-mail/pregens.pdf", "Coach driver", "Blunderbuss", "Carrying")
    assert_printed("night-mail/screen.pdf", "First class")
    assert_printed("night-mail/cards.pdf", "Horses will go anywhere")


@pytest.mark.slow
def test_the_references_labels_style_and_template(copy):
    copy("starter")
    follow("reference.md")
    assert run("book", "--strict").exit_code == run("cards", "--strict", "--backs").exit_code == 0
    assert_printed("starter/book.pdf", "Sommaire", "Chapitre 1")
    assert "HOW TO PLAY" in text_of(Path("build/starter/book.pdf"))
    assert_printed("starter/cards.pdf", "Mind the step")


@pytest.mark.parametrize(("length", "owned", "die", "first", "again"), tables_under("In YAML", "tables.md")[0])
def test_derived_dice(length, owned, die, first, again):
    ranges = ranges_by_weight(fairest_die(int(length), list(map(int, re.findall(r"\d+", owned)))), [1] * int(length))
    assert (ranges.die.name, str(ranges.spans[0]), str(ranges.again or "none")) == (die, first, again)


def test_dice_notation():
    assert all(parse_dice(typed, with_names=True).pools for typed in examples("Dice"))
    assert {parse_dice(typed) for typed in examples("Dice") if typed.startswith("4d6")} == {parse_dice("4d6 keep 3")}
    assert [len(parse_table_die(die).faces) for die in ("d66", "d666", "d44", "d88")] == [36, 216, 16, 64]


def test_formulas():
    [guard] = roll_characters(game("starter"), CharacterOrder("docs", wishes=["Guard", "Rope"]))
    guard.numbers |= {"brawn": 2, "speed": -1, "wits": 3}
    results = [
        parse_formula(typed).evaluate(DerivedStats(game("starter"), guard).look_up) for typed in examples("Formulas")
    ]
    assert results == [8, 1, 1.5, 1, 2, 1, True, False, True, False, 2, True, 2, "Sworn Guard", 6, 12, 1]


@pytest.mark.slow
@pytest.mark.parametrize("recipe", examples("Recipes", column=1, table=0))
def test_recipes_for_game_yaml(copy, recipe):
    starter = copy("starter").write("book.yaml", "- Rules").write("suits.yaml", "- {name: Brigandine, tags: suit}")
    settings = yaml.safe_load(starter.read("game.yaml")) | yaml.safe_load(recipe)
    starter.write("game.yaml", yaml.safe_dump(settings).replace("[[hp.formula]]", ""))
    result = run("check")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("recipe", "gained"),
    list(
        zip(
            examples("Recipes", column=1, table=1),
            ["Smith", "Mail", "Pack", "Drum", "Staff", "Pike", "Chalk", "Brute", "Hawk"],
            strict=True,
        )
    ),
)
def test_recipes_for_entries(copy, recipe, gained):
    starter = copy("starter").write("finds.yaml", f"- {recipe}")
    starter.replace("game.yaml", "\ncreation:\n", "\nslots: 9\ncreation:\n  - pick: finds\n")
    [one] = rolled(starter.load(), wishes=[gained])
    assert gained in (names(one["items"])[0], names(one["features"])[0])


@pytest.mark.parametrize("typed", examples("References"))
def test_references(typed):
    assert resolve(game("starter"), typed[2:-2])


def test_the_bundled_fonts_are_all_named():
    assert all(family in " ".join((DOCS / "pictures.md").read_text("utf-8").split()) for family in BUNDLED)


def test_the_key_tables_are_not_stale():
    assert runpy.run_path(str(ROOT / "tools" / "reference.py"))["page"]() == REFERENCE, "Run: make generated"


@pytest.mark.slow
def test_tinkering(copy):
    frontier = copy()
    follow("tinkering.md")
    deadly = frontier.load().with_variants(["deadly"])
    assert resolve(deadly, "Rifle.damage").text == "d6+4"
    assert resolve(deadly, "Healing stops at.plus").text == "18 + HP bonus"
