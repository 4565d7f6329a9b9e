"""The page of changes: what it finds, what it keeps from the players, and what it says to print again."""

import io
from pathlib import Path

import pytest
import yaml
from fontTools.ttLib import TTFont

from generator.pages.book.chapters import chapters
from generator.views.changes import compare
from generator.views.passages import passages
from tests.documents.test_secrets import everything_in
from tests.support.commands import run
from tests.support.fonts import bar_font
from tests.support.games import BUNDLED, game
from tests.support.pdfs import page_texts

GAME = """\
title: Tiny
values: {hp: {name: HP, formula: Brawn + 4}}
checks:
  - {name: Test, dice: 2d6, bands: [{name: Miss, range: 6 or less}, {name: Hit, range: 7+}]}
creation:
  - {name: Muscle, roll: d6, into: each stat}
"""
FILLER = "The road goes on over the hill. " * 60
BOOK = f"""\
- {{name: Roads, text: "{FILLER} A toll is 2 coins. Pay it gladly, or go round by the ford."}}
- {{name: Shops, text: "{FILLER}\\n\\n[[table: gear]]"}}
"""
GEAR = """\
- {name: Spear, damage: d6, text: Long.}
- {name: Rope, price: 3}
- {name: Lamp, text: It lights a room.}
"""


@pytest.fixture
def tiny(copy):
    made = copy("starter")
    for path in made.path.rglob("*.*"):
        path.unlink()
    return (
        made.write("game.yaml", GAME).write("stats.yaml", "- Brawn").write("book.yaml", BOOK).write("gear.yaml", GEAR)
    )


def said(of):
    return passages(of, chapters(of))


def marked(runs):
    return " ".join(f"<{run.text}>" if run.differs else run.text for run in runs).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("file", "old", "new", "title", "was", "now"),
    [
        ("gear.yaml", "d6", "d8", "Spear", "<d6> · Long.", "<d8> · Long."),
        ("gear.yaml", "3", "5", "Rope", "Price <3>", "Price <5>"),
        ("book.yaml", "2 coins", "9 coins", "Roads", "A toll is <2> coins.", "A toll is <9> coins."),
        ("book.yaml", "A toll is 2 coins. ", "", "Roads", "<A toll is 2 coins.>", ""),
        ("game.yaml", "+ 4", "+ 6", "HP", "Brawn + <4>", "Brawn + <6>"),
        ("game.yaml", "dice: 2d6", "dice: 2d8", "Test", "<2d6> + stat", "<2d8> + stat"),
    ],
)
def test_one_edit_is_one_change(tiny, file, old, new, title, was, now):
    before = said(tiny.load())
    tiny.replace(file, old, new)
    [change], added, gone = compare(before, said(tiny.load()))
    [excerpt] = change.excerpts
    assert (change.passage.title, marked(excerpt.was), marked(excerpt.now), added, gone) == (title, was, now, [], [])


def test_new_gone_and_renamed(tiny):
    before = said(tiny.load())
    tiny.replace("gear.yaml", "Lamp", "Lantern")
    tiny.replace("gear.yaml", "Rope, price: 3", "Chalk, text: It marks a wall.")
    changed, new, gone = compare(before, said(tiny.load()))
    assert [(one.old_title, one.passage.title) for one in changed if one.old_title] == [("Lamp", "Lantern")]
    assert ([one.title for one in new], [one.title for one in gone]) == (["Chalk"], ["Rope"])


def test_moving_and_reformatting_yaml_is_no_change(tiny):
    before = said(tiny.load())
    (tiny.path / "gear.yaml").unlink()
    tiny.write("things.yml", yaml.dump({"gear": yaml.safe_load(GEAR)}).replace("\n", "\r\n").encode("utf-8-sig"))
    tiny.write("book.yaml", "# Chapters\n" + yaml.dump(yaml.safe_load(BOOK), width=30))
    assert compare(before, said(tiny.load())) == ([], [], [])


@pytest.mark.parametrize("name", BUNDLED)
def test_any_game_can_be_compared_with_another(name):
    changed, new, gone = compare(said(game("starter")), said(game(name)))
    assert bool(changed) == bool(new) == bool(gone) == (name != "starter")


def plant(tiny, word):
    tiny.write("gm/town.yaml", f"- {{name: {word}, text: {word}}}").write("gm/plot.md", f"# {word}\n{word}")
    tiny.write("screen.yaml", f"- {{name: {word}, text: {word}}}").write("adventures/mill.md", f"# Mill\n\n{word}")
    tiny.write("unplaced.yaml", f"{{printed: no, entries: [{{name: A, text: {word}}}, {word}]}}")
    tiny.write("book/rules.md", f"# Rules\n\nOpen. <!-- {word} --> %% {word} %%").write("book/gm/a.md", f"# {word}\nx")
    tiny.write("book/later.md", f"---\npublish: false\n---\n# {word}\n{word}")


@pytest.mark.slow
def test_the_page_has_the_changes_and_what_to_print_again_and_nothing_of_the_gms(tiny):
    plant(tiny, "Zzyzxold")
    tiny.write("foes.yaml", "- {name: Zzyzxrat, hp: 2}\n- {name: Zzyzxbat, hp: 1}")
    tiny.append("gear.yaml", "- {name: Zzyzxkey, text: Zzyzx opens it.}\n")
    Path("characters").mkdir()
    for name, item in (("Ada", "Spear"), ("Bo", "Rope")):
        facts = f"format: 1\ngame: starter\nname: {name}\nstats: {{Brawn: 1}}\ngm: Zzyzx\nitems: [{item}]\n"
        Path(f"characters/{name}.yaml").write_text(facts)
    run("edition", "saturday")
    plant(tiny, "Zzyzxnew")
    (tiny.path / "foes.yaml").rename(tiny.path / "gm/foes.yaml")
    tiny.write("gear.yaml", GEAR.replace("d6", "d8").replace("Long.", "Long <b> & *sharp*."))
    tiny.append("gm/foes.yaml", "\n- {name: Zzyzxkey, text: Zzyzx opens it.}\n")

    result = run("changes")
    assert result.exit_code == 0 and "Sheets: Ada\n" in result.stdout, result.output
    assert "now only the GM's" in result.stdout and "Zzyzxkey" in result.stdout
    assert [path for path in Path("build/starter").rglob("*.*") if b"zzyzx" in everything_in(path)] == []
    [page] = page_texts("build/starter/changes.pdf")
    run("book")
    now = page_texts("build/starter/book.pdf")
    number = next(number for number, text in enumerate(now, 1) if "sharp" in text)
    assert all(words in " ".join(page.split()) for words in ("saturday", f"Gear · p. {number}", "d6", "d8", "Ada"))


@pytest.mark.slow
def test_the_book_counts_from_the_edition_and_sees_a_redrawn_font(tiny):
    tiny.append("game.yaml", "look: {display_font: bars.ttf}\n")
    tiny.write("bars.ttf", bar_font("R"))
    run("edition", "saturday")
    tiny.replace("gear.yaml", "Long.", "Lung.")
    assert 'Changed in book.pdf: page 4.\nThat is since the edition "saturday".' in run("book").stdout
    tiny.replace("book.yaml", "2 coins", "3 coins")
    assert "Changed in book.pdf: pages 3-4.\n" in run("book").stdout
    run("edition", "sunday")
    assert "No page of book.pdf changed." in run("book").stdout

    font = TTFont(tiny.path / "bars.ttf")
    font["glyf"]["bar"].coordinates[1] = (150, 700)
    font.save(redrawn := io.BytesIO())
    tiny.write("bars.ttf", redrawn.getvalue())
    assert "Changed in book.pdf: page" in run("book").stdout
    Path("editions/starter/sunday.zip").write_text("Not a zip")
    result = run("book")
    assert result.exit_code == 0 and "not compared" in result.stdout


@pytest.mark.slow
def test_dropping_the_appendix_changes_no_rule(tiny):
    tiny.replace("gear.yaml", "Long.", "Long., ruling: It reaches twice as far.")
    run("edition", "first")
    tiny.append("game.yaml", "my_game: yes\n")
    assert run("changes").exit_code == 0
    assert "twice as far" not in " ".join(page_texts(Path("build/starter/changes.pdf").read_bytes()))
