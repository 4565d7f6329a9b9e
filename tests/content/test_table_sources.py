"""Tables that are typed in the book's text, or saved from a spreadsheet."""

from collections import Counter
from textwrap import indent

import pytest

from generator.rules.making import CharacterOrder, roll_characters
from generator.rules.real_dice import row_thrown
from tests.support.games import game


def rows(table):
    return [(str(span), entry.name) for span, entry in zip(table.ranges.spans, table.entries, strict=True)]


@pytest.fixture
def starter(copy):
    starter = copy("starter")

    def picks(name):
        starter.replace("game.yaml", "\ncreation:\n", f"\ncreation:\n  - {{pick: {name}, into: Found}}\n")
        return starter

    def typed(markdown):
        return starter.append("book.yaml", f"\n- name: Extra\n  text: |\n{indent(markdown, '    ')}\n") + 3

    starter.picks, starter.typed = picks, typed
    return starter


@pytest.mark.parametrize(
    ("head", "rolls", "die", "weights"),
    [
        ("d100", ["01–05", "06–99", "00"], "d100", (5, 94, 1)),
        ("d%", ["00", "01-49", "50-99"], "d100", (1, 49, 50)),
        ("Roll", ["0-4", "5-8", "9"], "d10", (5, 4, 1)),
        ("", ["11-16", "21-56", "61-66"], "d66", (6, 24, 6)),
        ("2d6", ["6-", "7–9", "10+"], "2d6", (15, 15, 6)),
        ("**1D6**", ["**≤2**", "3 to 5", "6+"], "d6", (2, 3, 1)),
        ("#", ["1.", "2.", "3."], "d3", (1, 1, 1)),
    ],
)
def test_a_pipe_table_rolls_by_its_own_numbers(starter, head, rolls, die, weights):
    body = "".join(f"| {roll} | {sky} |\n" for roll, sky in zip(rolls, ("Fog", "*Rain*", "Fog"), strict=True))
    starter.typed(f"## Table: Weather\n\n| {head} | Sky |\n|---|---|\n{body}")
    rules = starter.picks("weather").load()
    table = rules.tables["weather"]
    assert (table.ranges.die.name, table.weights, rules.warnings) == (die, weights, ())
    assert [entry.name for entry in table.entries] == ["Fog", "Rain", "Fog"]


@pytest.mark.parametrize(
    ("body", "name", "expected"),
    [
        ("|d4|Hat|d4|Hat|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", "Hat", "abcd"),
        ("|d4|Hat|d4|Hat|\n|-|-|-|-|\n|1|a|2|b|\n|3|c|4|d|", "Extra", "abcd"),
        ("| | | | |\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", "Extra", "abcd"),
        ("|d2|Hat|d2|Coat|\n|-|-|-|-|\n|1|a|1|c|\n|2|b|2|d|", "Coat", "cd"),
        ("|d2|Hat|Coat|\n|-|-|-|\n|1|a|c|\n|2|b|d|", "Extra/Coat", "cd"),
        ("## Looks (d20)\n\n|Hat||||\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", "Hat", "abcd"),
        ("|Armor|||\n|-|-|-|\n|1|2|3|\n|a|b|c|", "Armor", "abc"),
        ("|1|2|3|\n|-|-|-|\n|a|b|c|", "Extra", "abc"),
        ("|d2|1|2|\n|-|-|-|\n|Hat|a|b|\n|Coat|c|d|", "Coat", "cd"),
        ("**Hats (d2)**\n\n|Roll|Result|\n|-|-|\n|1|a|\n|2|b|", "Hats", "ab"),
    ],
)
def test_folded_tables_and_several_columns(starter, body, name, expected):
    starter.typed(body)
    table = starter.picks(name).load().tables[name.lower()]
    assert rows(table) == [(str(n), letter) for n, letter in enumerate(expected, 1)]


def test_a_gap_matters_only_once_the_table_is_used(starter):
    line = starter.typed("| d6 | Sky |\n|---|---|\n| 1-2 | Fog |\n| 4-6 | Rain |")
    assert starter.load().warnings == () and "sky" not in starter.load().tables
    [problem] = starter.picks("sky").problems()
    assert "roll of 3" in problem.cause and problem.place.line == line + 2


def test_two_tables_of_one_name_are_not_guessed_between(starter):
    starter.typed("## A\n\n|d2|Sky|\n|-|-|\n|1|a|\n|2|b|\n\n## B\n\n|d2|Sky|\n|-|-|\n|1|c|\n|2|d|")
    assert "two tables" in starter.picks("sky").problems()[0].cause


def test_a_misspelt_name_finds_the_table(starter):
    starter.typed("| d2 | Weather |\n|---|---|\n| 1 | Fog |\n| 2 | Rain |")
    assert 'Did you mean "Weather"' in starter.picks("wether").problems()[0].fix


SHOP = 'Name,Cost,Damage,Sold at\nPike,"$1,200",d8 blast,"Smith, or ""Old"" Tom"\nCafé,2.50,,\n'


@pytest.mark.parametrize(
    "data",
    [
        SHOP.encode(),
        SHOP.replace("\n", "\r\n").encode("utf-8-sig") + b",,,\r\n\r\n",
        SHOP.encode("utf-16"),
        b"Shop,,,\n,,,\n" + SHOP.encode(),
        'sep=;\nName;Cost;Damage;Sold at\nPike;1200;d8 blast;"Smith, or ""Old"" Tom"\nCafé;2,5;;\n'.encode(),
        'NAME;price;dmg;Sold at;\nPike;1 200;d8 blast;Smith, or "Old" Tom;\nCafé;2,50;–;;'.encode(),
    ],
)
def test_a_spreadsheet_however_it_was_saved(starter, data):
    rules = starter.write("Shop.CSV", data).picks("shop").load()
    pike, coffee = rules.tables["shop"].entries
    assert (pike.name, pike.price, str(pike.damage), pike.damage_type) == ("Pike", 1200, "d8", "blast")
    assert pike.details == {"Sold at": ('Smith, or "Old" Tom',)}
    assert (coffee.name, coffee.price, coffee.damage, coffee.details, rules.warnings) == ("Café", 2.5, None, {}, ())


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b'name,text\nRope,"two\nlines"\nRope,again\n', 4, "twice"),
        (b"name,text\nRope,Long, and strong\n", 2, "more cells"),
        (b'name,text\nPole,x\nRope,"Long\nLamp,Dim\n', 3, "quotation mark"),
        (b"d6,Sky\n3-Jan,Fog\n4-6,Rain\n", 2, "into the date"),
        (b"name\nRope\nCaf\xe9\n", 3, "UTF-8"),
        (b"name,price\nRope,1\n,2\n", 3, "name"),
        (b"name,price\n", 1, "no rows"),
    ],
)
def test_a_spreadsheets_mistakes_have_their_lines(starter, data, line, words):
    [problem] = starter.write("shop.csv", data).picks("shop").problems()
    assert (problem.place.line, words in problem.cause) == (line, True), problem


def test_the_die_may_head_any_column(starter):
    rules = starter.write("sky.csv", "Sky,d6\nFog,1-5\nSun,6\n").picks("sky").load()
    assert rows(rules.tables["sky"]) == [("1–5", "Fog"), ("6", "Sun")]


@pytest.mark.parametrize("name", ["secrets.csv", "gear.csv", "gm/secrets.csv"])
@pytest.mark.parametrize("data", [b"d2,Secret\n1,The mayor did it\n2,He has a twin\n", b'\xff\x00"'])
def test_a_stray_spreadsheet_is_only_warned_of(starter, name, data):
    rules = starter.write(name, data).load()
    assert [warning.place.file.endswith(name) for warning in rules.warnings] == [True]
    assert len(rules.for_gm().lookup.entries) == len(game("starter").lookup.entries)


def test_a_name_that_means_something_else_brings_in_no_spreadsheet(starter):
    starter.write("map.csv", "name\nThe way in").write("wolf.csv", "name\nIts lair").write("a.yaml", "[Map/compass]")
    starter.replace("game.yaml", "\ncreation:\n", "\ncreation:\n  - give: Map/compass\n")
    starter.write("adventure.yaml", "name: Hunt\nfoes: [{name: Wolf, hp: 3}]\ntables: {met: ['Two of [[Wolf]]']}")
    assert {"map", "wolf"}.isdisjoint(starter.load().tables)


def test_a_spreadsheet_of_the_gms_stays_the_gms(starter):
    starter.write("gm/secrets.csv", "d2,Secret\n1,The mayor\n2,A twin\n")
    rules = starter.write("adventures/one.md", "# One\n\nIt was [[roll: secrets]].").load()
    assert "secrets" in rules.gm.tables and "secrets" not in rules.tables
    assert "for the GM alone" in starter.picks("secrets").problems()[0].cause


def test_a_grid_of_two_dice_reads_as_row_and_column():
    catches = game("fen-market").tables["catches"]
    thrown = [row_thrown(catches, dice, catches.entries).name for dice in ("1 1", "3 6", "5 3", "6 5")]
    assert thrown == ["Weed", "Eel", "Tench", "Mother Pike"]


def test_a_table_that_counts_from_nought():
    villages = game("fen-market").tables["villages"]
    assert [row_thrown(villages, dice, villages.entries).name for dice in ("00", "99")] == ["Alderby", "Merefen"]


def test_steps_roll_at_the_printed_odds():
    traders = roll_characters(game("fen-market"), CharacterOrder("fens", 600))
    tools = Counter(trader.items[0].name for trader in traders)
    assert tools.keys() == {"Peat spade", "Eel glaive", "Net"} and 355 < tools["Eel glaive"] < 445  # 24 in 36


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("[1 rope, 2 torches, 3 spikes, 4 candles]", ["1 rope", "2 torches", "3 spikes", "4 candles"]),
        ("[1 rope, 2 torch, 3 spikes, 4 candle]", ["rope", "torch", "spikes", "candle"]),
        ("[00-49 Fog, 50-99 Rain]", ["Fog", "Rain"]),
    ],
)
def test_counts_are_not_taken_for_rolls(starter, typed, names):
    rules = starter.write("finds.yaml", typed).load()
    assert [entry.name for entry in rules.tables["finds"].entries] == names and rules.warnings == ()


@pytest.mark.parametrize(
    ("typed", "words"),
    [("armour: 1", '"armor"'), ("damage: d6 keep hihgest", "not a dice roll"), ("damage: d6 or so", "not a dice roll")],
)
def test_a_stat_block_hides_no_mistake(starter, typed, words):
    assert words in str(starter.write("more.yaml", f"- {{name: Ogre, hp: 4, {typed}}}").problems()[0])


def test_a_misspelt_stat(starter):
    [warning] = starter.write("more.yaml", "- {name: Ogre, hp: 4, Brwan: 3, Morale: 7}").load().warnings
    assert warning.fix == 'Did you mean "Brawn"?'
