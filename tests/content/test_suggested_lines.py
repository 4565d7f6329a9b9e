"""An offered fix is right: it gives what was meant, or none is offered."""

import random
import re

import pytest

from generator.common.errors import Edit
from generator.saves.files import parse_file
from tests.content.breaking import EDITS, SLIPS, bundled_cases, cases_in, outcome, problems_of
from tests.support.games import ROOT


def follow_the_advice(game, file, line, cause):
    (problem,) = game.problems()
    assert (problem.place.file.endswith(file), problem.place.line) == (True, line)
    assert cause in problem.cause
    lines = game.read(file).split("\n")
    assert f"| {lines[line - 1]}".replace("\xa0", " ") in str(problem)
    assert all(f"\n        {new}" in str(problem) for new in problem.edit.new)
    return game.write(file, problem.edit.applied(game.read(file)).encode()).load()


@pytest.mark.parametrize("shape", ["- name: Cook\n  text: {}\n", "- Baker\n- {{name: Cook, text: {}, price: 1}}\n"])
@pytest.mark.parametrize(
    "text",
    [
        *["Room #3 is dark", "#3 is dark", "## Rooms", "Warning: hot", "As follows:", "*Bold* start", "**Bold**"],
        *['"Hi" he said', '"Hi" #3', "[[gear]] is good", "[sic] he said", "> 5 is good", "@home"],
        *["&c and so on", "!important thing", "% of it", "`code`", "*Sigh", 'It\'s "hot": run'],
    ],
)
def test_text_that_needs_quotes(starter, shape, text):
    line = starter.append("callings.yaml", shape.format(text)) + 1
    assert follow_the_advice(starter, "callings.yaml", line, "").tables["callings"].entries[-1].text == text


@pytest.mark.parametrize(
    ("typed", "offset", "cause"),
    [
        ("- name: Cook\n\ttext: a, b", 1, "a tab"),
        ("- name: Cook\n\xa0\xa0text: a, b", 1, "no-break space"),
        ("- name: Cook\ntext: a, b", 1, "line up"),
        ("- name: Cook\n text: a, b", 1, "line up"),
        ("- name: Cook\n    text: a, b", 1, "line up"),
        ("- name: Cook\n  text a, b", 1, "needs a colon"),
        ("- name: Cook\n  text = a, b", 1, "needs a colon"),
        ("- name: Cook\n  text:a, b", 1, "needs a space"),
        ("- name: Cook\n  text:\xa0a, b", 1, "needs a space"),
        ('- name: Cook\n  text: "a, b', 1, "never closed"),
        ('- name: Cook\n  text: "a, b\n- name: Baker\n  text: "c"', 1, "never closed"),
        ("- name: Cook\n  text: a, b\n  boxes: Uses: 2", 2, "inside { }"),
        ("- Cook\n  text: a, b", 0, 'starts with "name:"'),
        ("- Cook:\n  text: a, b", 0, 'starts with "name:"'),
        ("name: Cook\n  text: a, b", 0, "starts with a dash"),
        ("-name: Cook\n  text: a, b", 0, "needs a space"),
        ("– name: Cook\n  text: a, b", 0, "plain hyphen"),
        (" - name: Cook\n  text: a, b", 0, "line up"),
        ("- {name: Cook, text: a, b}", 0, "at its comma"),
        ('- {name: Cook, text: "a, b"', 0, "never closed"),
    ],
)
def test_slips_of_layout(starter, typed, offset, cause):
    line = starter.append("callings.yaml", typed + "\n") + offset
    cook = follow_the_advice(starter, "callings.yaml", line, cause).lookup.entry("Cook")
    assert (cook.table, cook.text) == ("callings", "a, b")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('- "Doc" Holliday', '"Doc" Holliday'),
        ("- name: #1 fan", "#1 fan"),
        ("- Room #3", "Room #3"),
        ('- name: "this\\that"', "this\\that"),
        ('- name: "a\\d"', "a\\d"),
        ("- name:Cook", "Cook"),
    ],
)
def test_names(starter, typed, name):
    line = starter.append("callings.yaml", typed + "\n")
    assert follow_the_advice(starter, "callings.yaml", line, "").tables["callings"].entries[-1].name == name


@pytest.mark.parametrize("ending", ["Lew, Zinnia", "Lew] Zinnia", "Lew], Zinnia"])
def test_a_list_in_brackets(starter, ending):
    line = starter.replace("people.yaml", "Lew]", ending)
    assert follow_the_advice(starter, "people.yaml", line, "").tables["given names"].entries[-1].name == "Zinnia"


@pytest.mark.parametrize("indent", ["\t", " ", "   "])
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("game.yaml", "hp:"),
        ("game.yaml", "- name: Stats"),
        ("callings.yaml", "favors: Speed"),
    ],
)
def test_a_bad_indent_is_put_back_as_it_was(starter, file, text, indent):
    before = starter.read(file)
    line = starter.replace(file, f"\n  {text}", f"\n{indent}{text}") + 1
    follow_the_advice(starter, file, line, "This line")
    assert starter.read(file) == before


def test_a_whole_file_indented_with_tabs_gets_one_message(starter):
    text = re.sub(r"(?m)^(  )+", lambda indent: "\t" * (len(indent[0]) // 2), starter.read("game.yaml"))
    (problem,) = starter.write("game.yaml", text).problems()
    assert "each tab in this file with two spaces" in problem.fix
    assert problem.edit.applied(text) == text.replace("\t", "  ")


def test_a_code_fence_copied_from_a_web_page(starter):
    problems = starter.write("more.yaml", "```yaml\n- name: Cook\n```\n").problems()
    assert [(problem.place.line, problem.fix) for problem in problems] == [(1, "Delete it."), (3, "Delete it.")]


def test_a_colour_without_quotes(starter):
    line = starter.replace("game.yaml", '"#24564b"', "#123456")
    assert follow_the_advice(starter, "game.yaml", line, "comment").settings.look.accent == "#123456"


@pytest.mark.parametrize(
    ("typed", "offset", "cause"),
    [
        ("- name: Cook\n  text: |\n  Pasted in\n  as it came.\n\n  And more.\n- Baker", 2, "more than one way"),
        ("- name: Cook\n  text: 'Tis the season", 1, "more than one way"),
        ("- {name: Cook, text: Deal extra damage: d6}", 0, "more than one way"),
        ("- Cook: of stew", 0, "as a key"),
        ("- name: [Cook]", 0, "as a list"),
        ("- name: Cook\n  text: Stew #hot", 1, "as a comment"),
        ("- name: Cook\n  text: a\n  text: b", 2, "given twice"),
        ("- {name: Cook, text: Cold, wet, favors Wits}", 0, "at its comma"),
        ("- name: Cook\n  weight: 2 lbs", 1, "how likely"),
        ("- name: Cook\n  Uses: 3", 1, "not a key"),
        ("- name: Cook\n  details:\n    Hat: Tall\n  price: lots", 3, "not a clear number"),
        ("- name: Cook\n  text: 'Tis so\n- name: Baker\n  text: the boys'", 1, "not closed until"),
        ("- Cook\n   - Baker", 1, "join this line"),
        ("- name: Cook\n  tags: [$1,000]", 1, "split this number"),
        ("---\n- Cook", 1, "second document"),
    ],
)
def test_trouble_with_no_sure_edit(starter, typed, offset, cause):
    line = starter.append("callings.yaml", typed + "\n") + offset
    (problem,) = starter.problems()
    assert problem.place.line == line and cause in problem.cause
    assert problem.fix and not problem.edit


@pytest.mark.parametrize(
    ("typed", "ways"),
    [
        ("- {name: Chalk, Writes on anything.}", ["quotation marks", "each part a key"]),
        ("- {name: Dirk, d4, Melee, text: Sharp.}", ["quotation marks", "each part a key"]),
        ("- {name: Dirk, kind: gear, Sharp.}", ["quotation marks", "each part a key"]),
        ("- {name: Ogre, hp:14, dmg: d8, txet: Big.}", ["quotation marks", "space after its colon"]),
        ('- name: Cook\n  text: "Stew."\n  Rats owe you.', ["carries on this text", "Add a dash"]),
    ],
)
def test_two_readings_are_both_described_and_neither_is_offered(starter, typed, ways):
    problems = starter.write("more.yaml", f"- Baker\n{typed}\n").problems()
    assert not any(problem.edit for problem in problems)
    assert any(all(way in problem.fix for way in ways) for problem in problems)


@pytest.mark.parametrize("text", ['"Stew."', "[[Baker]] obeys you."])
@pytest.mark.parametrize("rest", ["Rats owe you.", "Rats owe you.\n  So do mice."])
def test_a_wrapped_text_does_not_become_an_entry(starter, text, rest):
    typed = f"- Baker\n- name: Cook\n  text: {text}\n  {rest}\n  price: 1\n"
    said = "\n".join(map(str, starter.write("more.yaml", typed).problems()))
    assert "If line 4 carries on this text, indent it by 4 spaces" in said
    assert "dash" not in said and "name:" not in said


def test_the_advice_ends_before_the_offered_line(starter):
    (problem,) = starter.write("more.yaml", "- {name: Cook, price: 1\n").problems()
    assert problem.advice.startswith("Put a } where it ends. Write line 1")


@pytest.mark.parametrize(
    ("data", "advice"),
    [("- Ash\n- José\n".encode("cp1252"), "not saved as UTF-8"), ("- ééééé\n- \f\n- c\n- d\n".encode(), "control")],
)
def test_bytes_that_cannot_be_read(starter, data, advice):
    (problem,) = starter.write("extra.yaml", data).problems()
    assert str(problem.place).endswith("extra.yaml:2") and advice in problem.cause
    assert "Save the file as UTF-8" in problem.fix


@pytest.mark.slow
def test_the_law_on_a_sample_of_the_bundled_games():
    cases = list(bundled_cases())
    samples = (random.Random(slip).sample([case for case in cases if case.slip == slip], 2) for slip in SLIPS | EDITS)
    outcomes = {case[:4]: outcome(case, problems_of(case)) for sample in samples for case in sample}
    assert [where for where, result in outcomes.items() if result == "wrong"] == []
    assert list(outcomes.values()).count("right") > len(outcomes) / 2


def test_the_law_on_a_saved_character():
    path = ROOT / "tests/fixtures/version-1/characters/edited.yaml"
    sample = random.Random(1).sample(list(cases_in("", path.name, path.read_text("utf-8"))), 40)
    outcomes = [outcome(case, parse_file(path, case.typed.encode()).problems) for case in sample]
    assert "wrong" not in outcomes and "right" in outcomes


LONG = "Far " * 600 + "away"
THEME = "- name: Ash\n  details:\n    Casting: Smoke.\n    Summons: A moth.\n    Mishaps:\n      - Soot.\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("- {name: Bow like: Ash, price: 1}", "- {name: Bow, like: Ash, price: 1}"),
        ('- {name: Bow, text: "Far, quiet., price: 1}', '- {name: Bow, text: "Far, quiet.", price: 1}'),
        ("- {name: Bow, Hue: Red, price: 1} # new", "- {name: Bow, price: 1, details: {Hue: Red}} # new"),
        ("- {name: Bow, Hue: Red, Size: Big}", "- {name: Bow, details: {Hue: Red, Size: Big}}"),
        ('- {name: Bow, details: {Hue: "a, b"}, Size: Big}', '- {name: Bow, details: {Hue: "a, b", Size: Big}}'),
        (
            "- name: Bow\n  Hue: Red\n  price: 1\n  Size: Big",
            "- name: Bow\n  details:\n    Hue: Red\n    Size: Big\n  price: 1",
        ),
        ("- name: Bow\n  casting: Twang.", "- name: Bow\n  details:\n    Casting: Twang."),
        ("- {name: Bow, hp:5, damage:d4}", "- {name: Bow, hp: 5, damage: d4}"),
        ("- name: Bow\n  then:\n  give: Ash", "- name: Bow\n  then:\n    give: Ash"),
        ("- name: Bow\n  Detects: Gold", "- name: Bow\n  details:\n    Detects: Gold"),
        ("- name: Bow\n  detials:\n    Hue: Red", "- name: Bow\n  details:\n    Hue: Red"),
        ("- name: Bow\n  desc: Twang.", "- name: Bow\n  text: Twang."),
        ("- name: Bow\n  damge: d6", "- name: Bow\n  damage: d6"),
        ("- name: Bow\n  text: Note: far. # why", '- name: Bow\n  text: "Note: far." # why'),
        ("- name: Bow\n  text: If you\n    aim: hit.", '- name: Bow\n  text: "If you\n    aim: hit."'),
        (f"- name: Bow\n  text: Note: {LONG}", f'- name: Bow\n  text: "Note: {LONG}"'),
        (
            THEME.replace("Ash", "Elm").replace("- Soot", "- Note: soot"),
            THEME.replace("Ash", "Elm").replace("Soot.", '"Note: soot."'),
        ),
        *(
            (THEME.replace("Ash", "Elm").replace(f"  {label}", label), THEME.replace("Ash", "Elm"))
            for label in ("Casting", "Summons", "Mishaps")
        ),
    ],
    ids=lambda text: text[:50],
)
def test_the_edit_is_what_was_meant(starter, typed, meant):
    problem, *others = starter.write("more.yaml", THEME + typed).problems()
    assert problem.edit.applied(THEME + typed) == THEME + meant
    assert all(line in str(problem) for line in problem.edit.new)
    assert all(other.cause.startswith('"Size"') and not other.edit for other in others)


def test_each_of_several_slips_gets_its_own_edit(starter):
    text = THEME.replace("Smoke.", "Note: smoke.") + THEME.replace("Ash", "Elm").replace("Summons: ", "Summons:")
    for problem in starter.write("more.yaml", text).problems():
        text = problem.edit.applied(text)
    assert text == THEME.replace("Smoke.", '"Note: smoke."') + THEME.replace("Ash", "Elm")


@pytest.mark.parametrize(
    ("text", "new", "mended"),
    [
        ("\ufeffa\r\nb\r\nc", ("x", "y"), "\ufeffa\r\nx\r\ny\r\nc"),
        ("a\nb", ("x",), "a\nx"),
        ("a\nb\nc\n", (), "a\nc\n"),
        ("a\nchanged\n", ("x",), None),
        ("a", ("x",), None),
    ],
)
def test_applying_an_edit(text, new, mended):
    assert Edit(2, ("b",), new).applied(text) == mended


def test_rolling_a_table_points_to_pick(starter):
    starter.append("callings.yaml", "- name: Cook\n  then:\n    - roll: horses\n")
    (problem,) = starter.problems()
    assert '"pick:"' in problem.fix


def test_a_foe_from_another_adventure_can_be_shared(starter):
    starter.write("adventures/one.yaml", "name: One\nfoes:\n  - {name: Old Tom, hp: 3}")
    starter.write("adventures/two.yaml", "name: Two\nplaces:\n  - {name: C, text: D, foes: Old Tom}")
    (problem,) = starter.problems()
    assert "one.yaml:3" in problem.cause and "To share it" in problem.fix


def test_an_adventures_front_matter(starter):
    text = "---\ntitle: The Bell: Part 2\nmood: grim\n---\n\nIt rings.\n"
    (problem,) = starter.write("adventures/bell.md", text).problems()
    assert problem.edit.applied(text) == text.replace("The Bell: Part 2", '"The Bell: Part 2"')


def test_no_edit_hides_a_key_under_a_faulty_one(starter):
    meant = "".join(f"{name}:\n  addition: yes\n  entries:\n    - {name} one\n" for name in ("hats", "boots", "belts"))
    typed = meant.replace("  entries:\n    - boots", "entries:\n    - boots")
    (problem,) = starter.write("more.yaml", typed).problems()
    assert problem.edit.applied(typed) == meant
