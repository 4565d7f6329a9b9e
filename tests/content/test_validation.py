"""Each mistake gets one message, on its own line, and sets off no false ones."""

import pytest

from tests.support.games import BUNDLED, game

STEP = "- name: Cook\n  then:\n    - "


def only(problems, line, *words):
    assert len(problems) == 1, problems
    (problem,) = problems
    assert problem.place.line == line, problem
    assert all(word in f"{problem.cause} {problem.fix}" for word in words), problem


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_games_have_no_warnings(name):
    assert game(name).warnings == ()


@pytest.mark.parametrize(
    ("typed", "offset", "words"),
    [
        ("- name: Cook\n  damge: d6", 1, 'Did you mean "damage"?'),
        ("- nmae: Cook", 0, 'Did you mean "name"?'),
        ("- text: Nameless", 0, 'no "name"'),
        ("- name: Cook\n  text: See [[geer]].", 1, 'Did you mean "gear"?'),
        ("- name: Cook\n  text: |\n    One.\n    [[Spear.damge]]", 3, 'Did you mean "damage"?'),
        ("- name: Cook\n  text: '[[table: gear]]'", 1, "cannot be shown here"),
        ("- name: Cook\n  goto: geer", 1, 'Did you mean "gear"?'),
        ("- name: Cook\n  goto: foes", 1, "is not rolled"),
        ("- name: Cook\n  stat: Brwan", 1, 'Did you mean "Brawn"?'),
        ("- name: Cook\n  kind: caling", 1, 'Did you mean "calling"?'),
        ("- name: Cook\n  bonus:\n    hp: 1\n    armour: 1", 3, 'Did you mean "armor"?'),
        ("- name: Cook\n  armor: 1", 1, "bonus: {armor: 1}"),
        ("- name: Cook\n  hp: lots\n  armor: 1", 1, "not a clear number"),
        ("- name: Cook\n  tags: a, b", 1, "[a, b]"),
        ("- name: Cook\n  price: 1.000", 1, "not a clear number"),
        ("- name: Cook\n  price: 1,5", 1, "not a clear number"),
        ("- name: Cook\n  price: 50¢", 1, "not a clear number"),
        ("- name: Cook\n  damage: 2x6", 1, "not a dice roll"),
        ("- name: Cook\n  damage: d6+", 1, "not a dice roll"),
        ("- name: Cook\n  damage: d66", 1, "digits"),
        ("- name: Cook\n  damage: d6+1 x 2", 1, "(d6+1) x 2"),
        ("- name: Cook\n  damage: 2d6 keep 3", 1, "would keep 3 of 2"),
        ("- name: Cook\n  damage: 101d6", 1, "limit of 100 dice"),
        ("- name: Cook\n  damage: d1001", 1, "limit of 1,000 sides"),
        (STEP + "give: Sper", 2, 'Did you mean "Spear"?'),
        (STEP + "give: Spear, Shield", 2, "[Spear, Shield]"),
        (STEP + "{add: d6, to: hp}", 2, "cannot roll dice"),
        (STEP + "{give: Bow, if: has(Spear)}", 2, "has('Spear')"),
        (STEP + "{give: Bow, if: has('Sper')}", 2, 'Did you mean "spear"?'),
        (STEP + "{give: Bow, if: level = 2}", 2, "level == 2"),
        (STEP + "{give: Bow, if: false}", 2, "can never happen"),
    ],
)
def test_in_an_entry(starter, typed, offset, words):
    line = starter.append("callings.yaml", typed + "\n")
    only(starter.problems(), line + offset, words)


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("game.yaml", "title: Lantern", "titel: Lantern", 'Did you mean "title"?'),
        ("game.yaml", "pick: gear", "pik: gear", 'Did you mean "pick"?'),
        ("game.yaml", "pick: gear", "pick: geer", 'Did you mean "gear"?'),
        ("game.yaml", "foes: {", "foe: {", 'Did you mean "foes"?'),
        ("game.yaml", "into: money", "into: mony", 'Did you mean "money"?'),
        ("game.yaml", "kinds:", "categories:", "not a key"),
        ("game.yaml", "times: 2", "times: 20", "can never succeed"),
        ("game.yaml", "[2, 1, 0]", "[2, 1]", "can never succeed"),
        ("game.yaml", "[2, 1, 0]", "[2, one, 0]", "not a clear number"),
        ("game.yaml", "[2, 1, 0]", "2, 1, 0", "[2, 1, 0]"),
        ("game.yaml", "6 + Brawn", "6 + Brwan", 'Did you mean "Brawn"?'),
        ("game.yaml", "6 + Brawn", "6 + hp", "loop"),
        ("game.yaml", "range: 7-9", "range: 6-9", "overlap at 6"),
        ("game.yaml", "range: 7-9", "range: 7-8", "no range covers a roll of 9"),
        ("game.yaml", "range: 7-9", "range: 7..9", "not a range"),
        ("game.yaml", "dice: 2d6", "dice: two", "not a dice roll"),
        ("game.yaml", "dice: [d6]", "dice: d6, d20", "[d6, d20]"),
        ("game.yaml", "Alfa Slab One", "Alpha Slab One", 'Did you mean "Alfa Slab One"?'),
        ("stats.yaml", "- name: Brawn", "- name: [Brawn]", "reads this as a list"),
        ("book.yaml", "[[table: arms]]", "[[table: arm]]", 'Did you mean "arms"?'),
        ("book.yaml", "[[table: arms]]", "See [[table: arms]]", "line of its own"),
        ("book.yaml", "[[table: arms]]", "[[tabel: arms]]", 'Did you mean "table"?'),
    ],
)
def test_in_the_rules(starter, file, old, new, words):
    line = starter.replace(file, old, new)
    only(starter.problems(), line, words)


def test_a_key_given_twice_names_both_lines(starter):
    line = starter.append("callings.yaml", "- name: Cook\n  text: a\n  Text: b\n")
    only(starter.problems(), line + 2, f"line {line + 1} and line {line + 2}")


def test_a_name_given_twice_names_both_lines(starter):
    line = starter.append("callings.yaml", "- Cook\n- Baker\n- name: COOK\n")
    only(starter.problems(), line + 2, f"callings.yaml:{line}")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        ("# Nothing yet.\n", 1, "empty"),
        ("[]", 1, "empty"),
        ("a: [x]\nb:\n", 2, '"b" is empty'),
        ("gear: [x]\n", 1, "two tables"),
        ("a: [{name: x, goto: b}]\nb: [{name: y, goto: a}]\n", 1, "a → b → a"),
        ("a: ['x [[b]]']\nb: ['y [[a]]']\n", 1, "forever"),
        ("a: [{name: x, then: {pick: a}}]\n", 1, "forever"),
    ],
)
def test_tables(starter, text, line, words):
    only(starter.write("more.yaml", text).problems(), line, words)


def test_a_loop_with_a_way_out_is_fine(starter):
    starter.write("more.yaml", "a: [{name: x, goto: b}]\nb: [{name: y, goto: a}, {name: z, goto: c}]\nc: [end]")
    assert starter.load().tables.keys() >= {"a", "b", "c"}


@pytest.mark.parametrize(
    ("second", "line", "words"),
    [("5-6", 1, "a roll of 4"), ("3-6", 2, "overlap at 3"), ("4-7", 2, "cannot roll"), ("4 5", 2, "not a range")],
)
def test_typed_ranges(starter, second, line, words):
    starter.replace("game.yaml", "  foes: {", "  more: {die: d6}\n  foes: {")
    starter.write("more.yaml", f"- {{name: a, range: 1-3}}\n- {{name: b, range: {second}}}\n")
    only(starter.problems(), line, words)


def test_sections_that_show_each_other(starter):
    starter.append("book.yaml", "- {name: A, text: '[[section: B]]'}\n- {name: B, text: '[[section: A]]'}\n")
    (problem,) = starter.problems()
    assert "loop" in problem.cause


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("game.yaml", "gmae.yaml", 'Did you mean "game.yaml"?'),
        ("game.yaml", "game.yaml.txt", 'Did you mean "game.yaml"?'),
        ("book.yaml", "boook.yaml", 'Did you mean "book.yaml"?'),
        ("callings.yaml", "calings.yaml", "calings.yaml to callings.yaml"),
    ],
)
def test_a_misspelt_file_name(starter, old, new, words):
    (starter.path / old).rename(starter.path / new)
    problems = [problem for problem in starter.problems() if not problem.warning]
    assert any(words in problem.fix for problem in problems)
    assert len(problems) == 1, problems


def test_a_misspelt_picture(copy):
    frontier = copy()
    line = frontier.replace("game.yaml", "art/cover.svg", "atr/cover.svg")
    only(frontier.problems(), line, 'Did you mean "art/cover.svg"?')


@pytest.mark.parametrize(
    ("file", "text", "line", "words"),
    [
        ("more.yaml.txt", "- a", 1, '"more.yaml"'),
        ("styles.css", "p {}", 1, '"style.css"'),
        ("calling.yaml", "- Cook", 1, 'Did you mean "callings"?'),
        ("sceen.yaml", "- {name: Fights, text: Roll.}", 1, '"screen.yaml"'),
        ("more.yaml", "- name: a\n  text: See [[gear].", 2, "not closed"),
        ("more.yaml", "- name: a\n  text: |\n    Sharp.\n    damage: d6", 4, "part of the text"),
        ("more.yaml", "- a\n- 龍\n- 龍 too", 2, "U+9F8D"),
    ],
)
def test_warnings(starter, file, text, line, words):
    only(starter.write(file, text).load().warnings, line, words)


def test_many_warnings_hide_no_error(starter):
    starter.write("more.yaml", "".join(f"- {{name: n{n}, text: '[[{n}'}}\n" for n in range(300)) + "- '[[nowhere]]'")
    assert [problem.place.line for problem in starter.problems() if not problem.warning] == [301]


def test_everything_is_reported_at_once(starter):
    first = starter.append("callings.yaml", "- name: A\n  text: Hot: very\n\tprice: 1\n- name: B\n  damge: d6\n- A\n")
    expected = [("callings.yaml", first + offset) for offset in (1, 2, 4, 5)]
    expected += [
        (file, starter.replace(file, old, new))
        for file, old, new in [
            ("book.yaml", "[[table: arms]]", "[[table: arm]]"),
            ("game.yaml", "roll: 2d6", "roll: 2d"),
            ("game.yaml", "range: 7-9", "range: 6-9"),
            ("gear.yaml", "Fifty feet.", "Fifty feet, knotted."),
        ]
    ]
    starter.write("people.yaml", starter.read("people.yaml").replace("Ash,", "Zoé,").encode("cp1252", "replace"))
    found = [
        (problem.place.file.replace("\\", "/").rpartition("/")[2], problem.place.line) for problem in starter.problems()
    ]
    assert found == sorted([*expected, ("people.yaml", 3)])


def test_a_hyphenated_name_in_a_formula(copy):
    starter = copy("starter")
    starter.replace("game.yaml", "  armor: Armor\n", "  armor: Armor\n  sang-froid: Nerve\n")
    line = starter.replace("game.yaml", "6 + Brawn", "6 + sang-froid")
    assert [(p.place.line, p.fix) for p in starter.problems()] == [(line, "Write it as sang_froid.")]


@pytest.mark.parametrize("fence", ["```", "~~~"])
@pytest.mark.parametrize(
    ("beside", "dead"), [("Ask [[Quoit]].", True), ("![[Quoit]]", True), ("[[table: gear]]", False)]
)
def test_a_fence_hides_only_the_brackets_inside_it(copy, fence, beside, dead):
    text = f"{fence}\\n[[Quoit]] [[table: gear]] [[door\\n{fence}\\n\\n{beside}"
    starter = copy("starter")
    starter.append("book.yaml", f'- {{name: Cellar, text: "{text}"}}\n')
    if dead:
        assert [problem.missing for problem in starter.problems()] == ["Quoit"]
    else:
        assert not starter.load().warnings
