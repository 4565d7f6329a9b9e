"""A column means what its heading says, and a row stays whole."""

import re
from collections import Counter

import pytest

from generator.common.errors import UserError
from generator.rules.making import CharacterOrder, roll_characters
from generator.rules.real_dice import row_thrown
from generator.views.rules import printed_steps
from tests.content.test_book_markdown import load
from tests.support.commands import run
from tests.support.printing import print_document


def game_of(steps, book="x", **files):
    settings = "title: T\nvalues: {hp: HP, money: Coins}\ncreation:\n" + "".join(f"  - {step}\n" for step in steps)
    files = {name.replace("_", "."): text for name, text in files.items()}
    return load({"game.yaml": settings, "stats.yaml": "[Grit]", "book.md": f"# A\n{book}\n\n# Z\nz"} | files)


def rolled(game, count=80):
    return list(roll_characters(game, CharacterOrder("s", count)))


def problem_of(*given, **files):
    with pytest.raises(UserError) as raised:
        rolled(game_of(*given, **files))
    return raised.value.problems[0]


def chances(table):
    ways = Counter()
    for entry, weight in zip(table.entries, table.weights, strict=True):
        ways[entry.name] += weight
    return {name: round(weight / ways.total(), 4) for name, weight in ways.items()}


@pytest.mark.parametrize(
    "odds", [("70%", "25%", "5%"), ("14", "5", "1"), ("7 in 10", "1/4", "0.05"), ('"70,0 %"', "25%", "5%")]
)
def test_odds_are_odds(odds):
    game = game_of(["{pick: sky, into: Sky}"], sky_csv="Name,Odds\nSun,{}\nRain,{}\nHail,{}".format(*odds))
    assert (chances(game.tables["sky"]), game.warnings) == ({"Sun": 0.7, "Rain": 0.25, "Hail": 0.05}, ())


@pytest.mark.parametrize("odds", ["rare", "", "0", "1/0", "1,000"])
def test_unclear_odds_are_never_rolled_on(odds):
    problem = problem_of(["{pick: Sky}"], f"## Sky\n|Name|Odds|\n|-|-|\n|Sun|3|\n|Hail|{odds}|")
    assert problem.place.line == 6 and "odds" in problem.cause


@pytest.mark.parametrize("rows", ["Weight\nPin,1\nAnvil,99\nTotal,100", "Chance\nPin,1%\nAnvil,99%\nTotal,100%"])
def test_any_other_column_is_only_printed_and_a_total_is_no_row(rows):
    game = game_of(["{pick: kit}"], kit_csv=f"Name,{rows}")
    assert chances(game.tables["kit"]) == {"Pin": 0.5, "Anvil": 0.5} and game.tables["kit"].entries[1].details
    assert [(w.place.line, "Odds" in w.fix) for w in game.warnings] == [(1, True), (4, False)]


CASES = "## Met\n|Marsh|Moor|Result|\n|-|-|-|\n|1–5|1|Gulls|\n|6|2–3|Pedlar|\n|—|4–6|Goats|"
OWN_DICE = "## Met\n|Roll|Marsh (d4)|Moor (d2)|\n|-|-|-|\n|1|a|x|\n|2|b|y|\n|3|c||\n|4|d||"


@pytest.mark.parametrize(
    ("book", "name", "expected"),
    [
        (CASES, "Marsh", {"Gulls": 0.8333, "Pedlar": 0.1667}),
        (CASES, "Met/Moor", {"Gulls": 0.1667, "Pedlar": 0.3333, "Goats": 0.5}),
        (OWN_DICE, "Met/Moor", {"x": 0.5, "y": 0.5}),
        (OWN_DICE, "Marsh", dict.fromkeys("abcd", 0.25)),
        (
            "## Met\n|d6|d4|Omen|\n|-|-|-|\n|1|1|Crow|\n||2-4|Moth|\n|2-6|1-2|Hare|\n|2-6|3-4|Toad|",
            "Met",
            {"Crow": 0.0417, "Moth": 0.125, "Hare": 0.4167, "Toad": 0.4167},
        ),
    ],
)
def test_several_columns_of_rolls(book, name, expected):
    assert chances(game_of([f"{{pick: {name}}}"], book).tables[name.lower()]) == expected


@pytest.mark.parametrize("book", [CASES, OWN_DICE])
def test_a_table_with_several_ways_to_roll_asks_which_and_prints_as_typed(book):
    problem = problem_of(["{pick: Met}"], book)
    assert problem.place.line == 4 and problem.fix == 'Name one: "Met/Marsh", "Met/Moor".'
    screen = print_document(
        game_of(["{roll: d6, into: hp}"], book, screen_yaml="- {name: S, text: '[[table: Met]]'}"),
        "screen",
        with_pdf=False,
    )
    assert "Marsh" in screen.html and "Moor" in screen.html


def test_two_dice_with_a_gap_are_refused():
    problem = problem_of(["{pick: Met}"], "## Met\n|d2|d4|Omen|\n|-|-|-|\n|1|1-4|Crow|\n|2|1|Hare|\n|2|3-4|Toad|")
    assert "each face of a d4" in problem.cause and problem.place.line == 6


def test_a_row_stays_whole():
    book = "## Stars\n|d2|Sign|Temper|\n|-|-|-|\n|1|Sun|Sunny|\n|2|Moon|Moony|\n"
    book += "## Jobs\n|d2|Job|HP|Tool|\n|-|-|-|-|\n|1|Cook|3|Ladle|\n|2|Smith|6|Tongs|"
    steps = ["{pick: Stars, into: Born}", "{write: Both, from: '[[Sign]], [[Temper]]'}", "{pick: Jobs}"]
    party = rolled(game_of(steps, book))
    assert {one.notes["Born"] for one in party} == {"Sun (Temper: Sunny)", "Moon (Temper: Moony)"}
    assert {one.notes["Both"] for one in party} == {"Sun, Sunny", "Moon, Moony"}
    jobs = {
        (job.name, job.entry.hp, *job.entry.detail("HP"), *job.entry.detail("Tool"))
        for one in party
        for job in one.items
    }
    assert jobs == {("Cook", None, "3", "Ladle"), ("Smith", None, "6", "Tongs")}


TRADES = """## Trades
| HP | Coins | Trade | First | Second | Grit |
|---|---|---|---|---|---|
| 1 | 1 | Cook | Ladle | Rope | +1 |
| 1 | 2 | Smith | Tongs | Rope | 2 |
| 2 | 1 | Thief | Picks | — | 3 |
| 2 | 2 | Monk | Bell | Chalk | d2+3 |"""
NUMBERS = ["{roll: d2, into: hp}", "{roll: d2, into: money}"]


def test_a_row_is_found_by_the_numbers_that_head_it_and_its_columns_are_gained():
    game = game_of(
        [*NUMBERS, "{pick: Trades, into: Trade, take: [First, Second, Grit]}"],
        TRADES,
        gear_yaml="- {name: Rope, text: Ten yards.}",
    )
    party = rolled(game)
    found = {
        (c.numbers["hp"], c.numbers["money"], c.notes["Trade"], c.numbers["grit"], *(i.name for i in c.items))
        for c in party
    }
    assert found == {
        (1, 1, "Cook", 1, "Ladle", "Rope"),
        (1, 2, "Smith", 2, "Tongs", "Rope"),
        (2, 1, "Thief", 3, "Picks"),
        (2, 2, "Monk", 4, "Bell", "Chalk"),
        (2, 2, "Monk", 5, "Bell", "Chalk"),
    }
    assert {item.entry.text for one in party for item in one.items if item.name == "Rope"} == {"Ten yards."}
    assert (
        printed_steps(game, game.creation)[2][1]
        == "Find your row of [[Trades]] by HP, Coins. Take its First, Second, Grit."
    )


def test_a_row_is_found_by_dice_or_formulas_and_one_column_is_chosen():
    party = rolled(game_of(["{pick: Trades, by: [d2, 1 + Grit], take: First or Second}"], TRADES))
    assert {tuple(item.name for item in one.items) for one in party} == {("Ladle",), ("Rope",), ("Picks",)}


@pytest.mark.parametrize(
    "files",
    [
        {"book": "## Kit\n|Best|1|2-3|\n|-|-|-|\n|0-9|Axe|Bow|".replace("Best", "")},
        {"kit_yaml": "{rolled: no, entries: {1: Axe, 2+: Bow}}"},
    ],
)
def test_a_two_way_table_and_one_in_yaml_are_found_by_numbers(files):
    by = "[Grit, hp]" if "book" in files else "hp"
    party = rolled(game_of(["{roll: d3, into: hp}", f"{{pick: Kit, by: {by}}}"], **files))
    assert {(one.numbers["hp"], one.items[0].name) for one in party} == {(1, "Axe"), (2, "Bow"), (3, "Bow")}


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("{pick: Trades, by: hp}", "found by 2 numbers"),
        ("{pick: Trades, by: [hp, Luck]}", '"Luck"'),
        ("{pick: Trades, by: [hp, 7]}", "has no row for"),
        ("{pick: Trades, take: Frist}", 'Did you mean "First"'),
    ],
)
def test_a_mistake_in_finding_a_row_has_the_steps_line(step, said):
    problem = problem_of([*NUMBERS, step], TRADES)
    assert said in str(problem) and problem.place.line == 6


def test_what_was_taken_is_saved_and_opened_again(copy):
    starter = copy("starter").write(
        "book.md", f"# A\n{TRADES.replace('Grit', 'Wits').replace('HP | Coins', 'd2 | d2')}"
    )
    starter.replace(
        "game.yaml", "\ncreation:\n", "\ncreation:\n  - {pick: Trades, by: [2, 2], take: [First, Second]}\n"
    )
    assert run("roll", "--save", "ada.yaml").exit_code == 0
    result = run("sheet", "ada.yaml", "--strict")
    assert result.exit_code == 0, result.output
    assert "Chalk" in (starter.content.parent / "build/starter/sheet-ada.html").read_text("utf-8")


@pytest.mark.parametrize(("steps", "dice"), [(["{roll: d6, into: hp}"], 0), (["{pick: Lamps}"], 1)])
def test_a_price_list_has_a_die_only_if_something_rolls_on_it(steps, dice):
    book = "## Lamps\n|Item|Price|\n|-|-|\n|Candle|1|\n|Torch|2|"
    game = game_of(steps, book, screen_yaml="- {name: S, text: '[[table: Lamps]]'}")
    assert len(re.findall('class="die"', print_document(game, "screen", with_pdf=False).html)) == dice


@pytest.mark.parametrize(
    "book",
    [
        "## Callings\n- **Scout.** Sees *far*.\n- Sage: Knows much.",
        "## Callings\nPick one.\n### Scout\nSees *far*.\n### Sage\nKnows much.",
    ],
)
def test_bullets_and_subheadings_can_be_chosen_from(book):
    party = rolled(game_of(["{choose: Callings}"], book))
    assert {(one.items[0].name, one.items[0].entry.text) for one in party} == {
        ("Scout", "Sees far."),
        ("Sage", "Knows much."),
    }


def test_shares_and_plain_numbers_do_not_mix():
    assert "plain numbers" in problem_of(["{pick: sky}"], sky_csv="Name,Odds\nSun,50%\nHail,50").cause


def test_a_row_that_seems_to_head_a_group_is_named():
    game = game_of(["{pick: pets}"], pets_csv="Name,Size\nRat,small\n**Dragon**,\nCat,big\nDog,big")
    assert "Dragon" not in chances(game.tables["pets"]) and [w.place.line for w in game.warnings] == [3]


def test_two_columns_of_text_both_print():
    game = game_of(["{pick: kit}"], "[[table: kit]]", kit_csv="Name,Description,Notes\nSpear,Long,Far\nAxe,Heavy,Near")
    html = print_document(game, "book", with_pdf=False).html
    assert [html.count(word) for word in ("Heavy", "Near")] == [1, 1]


def test_a_column_that_is_taken_is_no_key_of_the_row():
    jobs = "## Jobs\n|d6|Job|HP|Damage|Coins|\n|-|-|-|-|-|\n|1-3|Monk|2|d4|5|\n|4-6|Lord|7|d8|9|"
    characters = rolled(game_of(["{pick: Jobs, into: Job, take: [HP, Coins]}"], jobs))
    assert {(c.notes["Job"][:4], c.numbers["hp"], c.numbers["money"]) for c in characters} == {
        ("Monk", 2, 5),
        ("Lord", 7, 9),
    }


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("## Sky\n|2d20 keep lowest|Name|\n|-|-|\n|1-10|Sun|\n|11-20|Hail|", 0.75),
        ("## Sky\n|2d6 (keep lowest)|Name|\n|-|-|\n|1-3|Sun|\n|4-6|Hail|", 0.75),
        ("## Sky\n|Name|2d6|\n|-|-|\n|Sun|2-4|\n|Hail|5-12|", round(1 / 6, 4)),
        ("## Sky\n- 1-5: Sun\n- **6** Hail", round(5 / 6, 4)),
        ("## Sky (2d2)\n- Sun\n- Rain\n- Hail", 0.25),
        ("## Sky\n|2d4|d4|Name|\n|-|-|-|\n|2|1|Sun|\n|2|2-4|Fog|\n|3-8|1-4|Hail|", round(1 / 64, 4)),
    ],
)
def test_the_dice_that_the_author_states_are_rolled(typed, first):
    assert chances(game_of(["{pick: Sky, into: Sky}"], typed).tables["sky"])["Sun"] == first


def test_a_head_that_names_a_stat_is_not_rolled_as_a_bare_die():
    typed = "## Sky\n|d6+Grit|Name|\n|-|-|\n|5 or less|Sun|\n|6+|Hail|"
    assert problem_of(["{pick: Sky, into: Sky}"], typed).fix.endswith("by: [d6+Grit]")
    for grit, skies in ((0, {"Sun", "Hail"}), (5, {"Hail"})):
        game = game_of([f"{{add: {grit}, to: Grit}}", "{pick: Sky, into: Sky, by: [d6+Grit]}"], typed)
        assert {character.notes["Sky"] for character in rolled(game)} == skies
    assert "Gritt" in problem_of(["{pick: Sky, into: Sky, by: d6+Gritt}"], typed).cause


def test_two_real_dice_find_their_row():
    typed = "## Sky\n|d4|d6|Name|\n|-|-|-|\n|1|1-5|Sun|\n|1|6|Fog|\n|2-4|1-6|Hail|"
    table = game_of(["{pick: Sky, into: Sky}"], typed).tables["sky"]
    assert table.dice(str) == "d4 and d6"
    assert [row_thrown(table, thrown, table.entries).name for thrown in ("1 6", "1, 2", "4 6")] == [
        "Fog",
        "Sun",
        "Hail",
    ]


def test_a_row_that_says_to_roll_again_is_never_gained():
    game = game_of(["{pick: kit}"], "[[table: kit]]", kit_csv="d4,Name\n1,Pin\n2,Cap\n3-4,Roll again")
    assert {held.name for character in rolled(game) for held in character.held_entries} == {"Pin", "Cap"}
    assert print_document(game, "book", with_pdf=False).html.count("Roll on") == 1  # the step's own words


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Roll 2d6.\n\n|Roll|Name|\n|-|-|\n|1-3|Sun|\n|4-12|Hail|", [5]),
        ("Roll 2d2 and count down.\n\n- Sun\n- Rain\n- Hail", [5]),
        ("Roll d4.\n\n- Sun\n- Rain\n- Hail\n- Roll twice", [8]),
        ("Roll 2d6.\n\n|Roll|Name|\n|-|-|\n|2-3|Sun|\n|4-12|Roll of thunder|", []),
    ],
)
def test_words_that_tell_of_another_roll_are_named(typed, lines):
    assert [w.place.line for w in game_of(["{pick: Sky, into: Sky}"], f"## Sky\n{typed}").warnings] == lines


def test_a_step_links_to_the_list_that_it_rolls_on():
    game = game_of(["{pick: Quirks, into: Quirk}"], "## Quirks (d2)\n- Hums\n- Limps")
    html = print_document(game, "book", with_pdf=False).html
    target = re.search(r'Roll on <a class="ref" href="#([^"]+)">Quirks', html)[1]
    assert html.index(f'id="{target}"') < html.index("Hums")


def test_a_game_that_lists_no_dice_rolls_six_sided_ones():
    game = load({"game.yaml": "title: T\ndice: []", "book.md": "x", "pets.yaml": "[Cat, Dog]"})
    assert game.tables["pets"].ranges.die.name == "d6"


@pytest.mark.parametrize("rows", ["|1-6|Sun|\n|4-6|Hail|\n|7+|Fog|", "|4+|Sun|\n|4 or less|Hail|"])
def test_numbers_that_find_two_rows_are_refused(rows):
    problem = problem_of(["{pick: Sky, into: Sky, by: d6+Grit}"], f"## Sky\n|d6+Grit|Name|\n|-|-|\n{rows}")
    assert "Sun" in problem.cause and "Hail" in problem.cause and problem.place.line in (5, 6)
