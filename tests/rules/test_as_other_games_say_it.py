"""Rules as other people write them: every key has an effect, and what is plain is read right."""

import itertools
import random
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from generator.common.errors import UserError
from generator.content.dice.counting import Tally
from generator.content.dice.notation import parse_dice
from generator.content.references import resolve
from generator.rules.odds import odds, percent
from generator.rules.rolling import roll
from tests.rules.helpers import assert_odds, names, rolled, tiny_game
from tests.support.printing import print_document

SHOP = "shop: [{name: Mace, damage: d8, text: Dents things.}, {name: Lance, damage: d10, price: 4}]\n"


def book_of(rules):
    html = print_document(rules, "book", with_pdf=False).html
    return " ".join(
        Markup(re.sub(r'<img class="face"[^>]*showing (\d)">', r"[\1]", html).replace("</td>", " </td>"))
        .striptags()
        .split()
    )


def problems_of(settings, tables=""):
    with pytest.raises(UserError) as raised:
        tiny_game(settings, tables)
    return raised.value.problems


@pytest.mark.parametrize("table", ["[{options: [mace, shop/Lance]}]", "[Mace, shop/Lance]"])
def test_a_bare_name_that_is_gained_means_the_entry_described_elsewhere(table):
    rules = tiny_game("creation: {pick: arms}", f"arms: {table}\n{SHOP}")
    assert {(a["name"], a["damage"]) for one in rolled(rules, 30) for a in one["attacks"]} == {
        ("Mace", "d8"),
        ("Lance", "d10"),
    }
    assert book_of(rules).count("Dents things.") == 2 and rules.warnings == ()


def test_a_bare_name_that_is_only_a_word_stays_one():
    rules = tiny_game("creation: {write: Sign, from: '[[signs]]'}", f"signs: [Mace, Moon]\n{SHOP}")
    assert book_of(rules).count("Dents things.") == 1


def test_a_bare_name_keeps_its_rank_and_is_not_gained_twice():
    settings = """
        kinds: {adept: Adept}
        checks:
          name: Test
          dice: d6
          bands: [{name: No, range: 3 or less}, {name: Yes, range: 4+}]
          edges: {name: Adept, kind: adept, bonus: 2}
        creation: [{pick: first, as: adept}, {pick: arts, as: adept}, {give: Foil}]
    """
    rules = tiny_game(
        settings,
        "arts: [{name: Fencing, stat: Arm}, {name: Song, stat: Head}]\nfirst: [Fencing]\n"
        "kit: [{name: Foil, damage: d4, skill: arts/Fencing}]",
    )
    for one in rolled(rules, 10):
        assert names(one["features"]) == ["Fencing", "Song"] and one["attacks"][0]["bonus"] == 2


def test_like_copies_all_but_what_is_typed_or_left_empty():
    rules = tiny_game(
        "creation: {give: [Maul, Twig]}",
        SHOP
        + "more:\n- {name: Maul, like: Big mace, damage: 2d8}\n- {name: Big mace, like: Mace, slots: 2, weight: 3}\n"
        "- name: Twig\n  like: Mace\n  text:\n",
    )
    maul, twig = rules.lookup.entry("Maul"), rules.lookup.entry("Twig")
    assert (maul.text, maul.slots, maul.weight, str(maul.damage), maul.table) == ("Dents things.", 2, 1, "2d8", "more")
    assert (twig.text, str(twig.damage)) == ("", "d8")


def test_like_works_outside_tables():
    rules = tiny_game("sheet: {attacks: {name: Kick, like: Mace}}", SHOP)
    assert rolled(rules)[0]["attacks"][0] | {"bonus": 0} == {"name": "Kick", "damage": "d8", "stat": None, "bonus": 0}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("[{name: A, like: Mase}]", 'Did you mean "Mace"'),
        ("[{name: A, like: B}, {name: B, like: A}]", "in a loop"),
        ("[{name: A, like: A}]", "no other entry"),
    ],
)
def test_a_like_that_leads_nowhere(rows, words):
    assert words in str(problems_of("", f"{SHOP}more: {rows}")[0])


def test_options_share_what_their_row_says():
    rules = tiny_game(
        "creation: {pick: arms}",
        "arms: [{damage: d4, text: Small., options: [Dirk, {name: Dart, text: Flies., weight: 3}]}]",
    )
    assert "Dirk d4 Small." in (book := book_of(rules)) and "Dart d4 Small. Flies." in book
    assert_odds((one["attacks"][0]["name"] for one in rolled(rules, 400)), {"Dirk": 1, "Dart": 3})


@pytest.mark.parametrize(
    ("typed", "sizes", "total"),
    [
        ("d10 + d4 keep highest", (10, 4), max),
        ("1d4+1d6+1d8 keep lowest + 1", (4, 6, 8), lambda f: min(f) + 1),
        ("2d4 + d6 keep 2", (4, 4, 6), lambda f: sum(f) - min(f)),
        ("d8 + d6 + d4 drop lowest", (8, 6, 4), lambda f: sum(f) - min(f)),
        ("(d8 + 2d4) keep highest", (8, 4, 4), max),
        ("(d8, d6) keep best x 10", (8, 6), lambda f: 10 * max(f)),
        ("d8 + 2d4 keep highest", (8, 4, 4), lambda f: f[0] + max(f[1:])),
        ("d8 + (2d4 keep highest)", (8, 4, 4), lambda f: f[0] + max(f[1:])),
    ],
)
def test_keeping_among_different_dice(typed, sizes, total):
    dice, ways = parse_dice(typed), Counter(map(total, itertools.product(*(range(1, n + 1) for n in sizes))))
    assert Tally().ways(dice) == ways
    assert (dice.totals()[0], dice.totals()[-1]) == (min(ways), max(ways))
    stream = random.Random(1)
    assert_odds((roll(dice, stream) for _ in range(2000)), ways)
    assert parse_dice(dice.spelled("keep best", "keep worst")) == dice


@pytest.mark.parametrize(
    ("rows", "die", "weights"),
    [
        ("[1-2 Fog, 3–5 Rain, 6 Hail]", "d6", (2, 3, 1)),
        ("[1. Fog, 2. Rain, 3. Sun, 4. Hail]", "d4", (1, 1, 1, 1)),
        ("['01-50: Fog', '51-90: Rain', '91-00: Hail']", "d100", (50, 40, 10)),
        ("[2-6 Fog, 7 Rain, 8 to 12 Hail]", "2d6", (15, 6, 15)),
        ("[11-36 - Fog, 41-56 - Rain, 61-66 - Hail]", "d66", (18, 12, 6)),
        ("[1 Fog, 2 Rain, 3-4 Fog, 5-8 Hail]", "d8", (1, 1, 2, 4)),
        ("{1: Fog, 2-5: Rain, 6: Hail}", "d6", (1, 4, 1)),
        ("[1-3: Fog, 4: Hail]", "d4", (3, 1)),
        ("[1-4 Fog, 5-8 Rain, 9-0 Hail]", "d10", (4, 4, 2)),
        ("[1-4 Fog, 5-9 Rain, 0 Hail]", "d10", (4, 5, 1)),
        ("[01-40 Fog, 41-99 Rain, 00 Hail]", "d100", (40, 59, 1)),
        ("[4 Fog, 3 Rain, 2 Sun, 1 Hail]", "d4", (1, 1, 1, 1)),
        ("[3-5 Fog, 1-2 Rain, 6 Hail]", "d6", (3, 2, 1)),
        ("[{name: Fog, range: 1-9}, {name: Hail, range: 10-20}]", "d20", (9, 11)),
    ],
)
def test_pasted_ranges_are_the_tables_own(rows, die, weights):
    rules = tiny_game("", f"sky: {rows}")
    table = rules.tables["sky"]
    assert (table.ranges.die.name, table.weights, table.entries[0].name, rules.warnings) == (die, weights, "Fog", ())


@given(
    st.sampled_from([4, 6, 8, 10, 12, 20, 100]),
    st.sets(st.integers(1, 99), min_size=1, max_size=9),
    st.sampled_from(["-", "–", " - "]),
    st.sampled_from([" ", ". ", ": ", ") "]),
)
def test_any_pasted_table_keeps_its_ranges_and_its_words(sides, cuts, dash, after):
    ends = [*sorted({cut % (sides - 1) + 1 for cut in cuts}), sides]
    spans = [(low + 1, high) for low, high in itertools.pairwise([0, *ends])]
    rows = [f"{low}{f'{dash}{high}' * (high > low)}{after}{n + 2} wolves" for n, (low, high) in enumerate(spans)]
    table = tiny_game("", f"sky: {rows}").tables["sky"]
    assert [(span.low, span.high) for span in table.ranges.spans] == spans
    assert [entry.name for entry in table.entries] == [f"{n + 2} wolves" for n in range(len(spans))]


@pytest.mark.parametrize(
    "rows",
    [
        "[1-2 Fog, 4-6 Rain]",
        "[1-4 Fog, 5-7 Rain]",
        "[1-3 Fog, 4-6 Rain, Hail]",
        "[1-4 Fog, 4-6 Rain]",
    ],
)
def test_pasted_ranges_that_cover_no_die_are_asked_about(rows):
    rules = tiny_game("", f"sky: {rows}")
    assert "start with numbers" in rules.warnings[0].cause and rows[1:8] in book_of(rules)


def test_quantities_are_not_ranges():
    rules = tiny_game("", "kit: [1 rope, 2 torches, 3 rations]\nmore: [10 arrows, 20 bolts, 50 feet of rope, 60 pins]")
    assert "2 torches" in book_of(rules) and rules.warnings == ()


def test_pasted_ranges_in_a_table_to_look_up():
    rules = tiny_game("tables: {rank: {rolled: no}}", "rank: [0-50 Page, 51-200 Squire, 201+ Knight]")
    assert [(str(row.range), row.name) for row in rules.tables["rank"].entries] == [
        ("0–50", "Page"),
        ("51–200", "Squire"),
        ("201+", "Knight"),
    ]


def test_counts_in_a_list_that_is_not_rolled_stay_in_their_names():
    rules = tiny_game("tables: {kit: {rolled: no}}", "kit: [1 rope, 2 torches, 3 rations, 4 nails]")
    assert [row.name for row in rules.tables["kit"].entries] == ["1 rope", "2 torches", "3 rations", "4 nails"]


@pytest.mark.parametrize("settings", ["", "tables: {kit: {rolled: no}}\n"])
def test_a_pasted_row_still_answers_to_its_name_as_typed(settings):
    rules = tiny_game(settings + "creation: [{give: [4-6 Lamp]}]", "kit: [1-3 Rope, 4-6 Lamp]")
    assert [entry.name for entry in rules.lookup.gainable] == ["Lamp"]


def test_a_note_on_one_price_leaves_the_list_a_list():
    rows = "{name: Rope, price: 1}, {name: Oil, price: 2}, {name: Pot, price: 1}, {name: Mule, price: 9, text: Kicks.}"
    assert "1 Rope; Pot 2 Oil 9 Mule Kicks." in book_of(tiny_game("tables: {shop: {rolled: no}}", f"shop: [{rows}]"))


@pytest.mark.parametrize(("typed", "price"), [("12,50", 12.5), ("1.200,50 €", 1200.5), ("1,200", 1200)])
def test_a_price_with_a_decimal_comma(typed, price):
    assert tiny_game("", f"shop: [{{name: Pot, price: '{typed}'}}]").tables["shop"].entries[0].price == price


@pytest.mark.parametrize("typed", ["Nothing.", "(nothing)", "No item", "—"])
def test_ways_to_say_nothing(typed):
    assert not tiny_game("", f"hats: [Cap, {typed}]").tables["hats"].entries[1].kept


def test_a_bare_name_one_letter_from_a_described_one():
    rules = tiny_game("creation: [{pick: kit}]", SHOP + "kit: [{options: [Lanse, Mace]}, Rope]")
    assert [warning.fix for warning in rules.warnings] == ['Did you mean "Lance"?']


def test_a_table_that_is_not_rolled_prints_its_ranges():
    rules = tiny_game(
        "tables: {falls: {rolled: no, die: 3d6}}",
        "falls: [{range: 3 or less, name: Bruise}, {range: 4-9, name: Sprain, price: 2}, {range: 10+, name: Break}]",
    )
    assert "3d6 Falls 3− Bruise 4–9 Sprain Price 2 10+ Break" in book_of(rules)


@pytest.mark.parametrize(
    ("settings", "tables", "key"),
    [
        ("tables: {a: {rolled: no}}", "a: [{name: X, weight: 2}]", "weight"),
        ("", "a: [{name: X, suits: Arm > 1}]", "suits"),
        ("", "a: [{options: [X, {name: Y, range: 1}]}]", "range"),
        ("", "a: [{name: X, attack: bite}]", "attack"),
        ("sheet: {attacks: {name: X, damage: d4, repeat: yes}}", "", "repeat"),
        ("values: {luck: {name: Luck, hidden: yes, boxes: 3}}", "", "boxes"),
    ],
)
def test_a_key_that_can_do_nothing_there_is_named(settings, tables, key):
    [warning] = tiny_game(settings, tables).warnings
    assert warning.cause.startswith(f'"{key}" has no effect')


def test_every_steps_text_is_printed():
    settings = "creation: [{name: Kit, pick: kit}, {add: 1, to: Arm, text: Then flex.}]"
    book = book_of(tiny_game(settings, "kit: [{name: Map, slots: 2, then: {write: Of, from: home, text: Say where.}}]"))
    assert "Then flex." in book and "Say where." in book and "Slots 2" in book


def test_a_band_that_cannot_happen():
    rules = tiny_game(
        "checks: {name: Save, dice: d20, under: yes, bands: [Botch, Miss, Hit, Crit], "
        "naturals: {name: Ouch, roll: 19, always: Miss}}"
    )
    assert [warning.cause.partition(":")[0] for warning in rules.warnings] == ['"Hit" can never happen']


def test_long_odds_never_read_as_certain():
    rules = tiny_game(
        "checks: {name: Feat, dice: 6d6, odds: [0, 99], "
        "bands: [{name: No, range: 35 or less}, {name: Yes, range: 36+}]}"
    )
    [check] = rules.settings.checks
    assert [list(map(percent, odds(check, bonus).chances.values())) for bonus in (0, 99)] == [
        [">99.9", "<0.1"],
        ["0.0", "100.0"],
    ]
    assert ">99.9 <0.1" in book_of(rules)


def test_rows_that_give_nothing_or_only_their_parts():
    tables = "hats: [Nothing, {name: Bald, kept: no}]\nkits: [{name: Both, kept: no, then: {give: [Mace, Lance]}}]\n"
    rules = tiny_game("creation: [{pick: hats, times: 3}, {pick: kits}]", tables + SHOP)
    assert {tuple(names(one["items"])) for one in rolled(rules, 20)} == {("Mace", "Lance")}
    assert [entry.name for entry in rules.lookup.gainable] == ["Mace", "Lance"]
    assert all(words in book_of(rules) for words in ("Nothing", "Bald", "Both Comes with Mace, Lance"))


@pytest.mark.parametrize(
    ("language", "label", "letter"), [("de", "", "W"), ("pl", "", "k"), ("en", "die_letter: Z", "Z")]
)
def test_a_languages_own_letter_for_a_die(language, label, letter):
    Path("tiny").mkdir()
    Path("tiny/labels.yaml").write_text(f"name: Name\n{label}")
    rules = tiny_game(
        f"language: {language}\ndice: [{letter}6]",
        f"arms: [{{name: Axt, damage: 3{letter}6 keep 2}}, {{name: Dolch, damage: d4}}]",
    )
    assert all(
        words in book_of(rules) for words in (f"{letter}6 Arms", f"3{letter}6 keep highest 2", f"Dolch {letter}4")
    )


def test_any_other_letter_is_a_mistake():
    [problem] = problems_of("", "arms: [{name: Axe, damage: 2f6}]")
    assert "Write 2d6" in problem.fix and "die_letter: f" in problem.fix


def with_book(text, tables="wounds: [Cut, Gash]"):
    Path("tiny").mkdir(exist_ok=True)
    Path("tiny/book.yaml").write_text(text)
    return tiny_game("", tables)


TWINS = (
    "- {name: Mage, sections: {name: Spells, text: Fire.}}\n- {name: Monk, sections: {name: Spells, text: Light.}}\n"
)


def test_two_chapters_may_each_have_a_section_of_one_name():
    rules = with_book(TWINS + "- name: End\n  text: |\n    See [[Monk/Spells]].\n\n    [[section: Mage/Spells]]\n")
    html = print_document(rules, "book", with_pdf=False).html
    target = re.search(r'See <a class="ref" href="#(.*?)">Spells<', html)[1]
    assert re.search(rf'id="{re.escape(target)}">Spells</h2>\s*<p>Light', html) and html.count("Fire.") == 2
    with pytest.raises(UserError, match=r"\[\[Mage/Spells\]\] or \[\[Monk/Spells\]\]"):
        with_book(TWINS + "- {name: End, text: 'See [[Spells]].'}")


def test_a_name_that_is_a_section_and_a_table_elsewhere():
    book = "- {name: One, sections: {name: Wounds, text: 'See [[%s]].'}}\n- {name: Two, text: '[[table: wounds]]'}"
    [warning] = with_book(book % "wounds").warnings
    assert warning.fix == "Say which: [[One/Wounds]] or [[table/wounds]]"
    rules = with_book(book % "table/wounds")
    assert rules.warnings == () and resolve(rules, "table/wounds").target is rules.tables["wounds"]
    assert (
        with_book(
            "- {name: One, text: 'See [[wounds]].', sections: {name: Wounds, text: '[[table: wounds]]'}}"
        ).warnings
        == ()
    )


def test_ranges_may_be_pasted_in_some_rows_and_typed_in_others():
    table = tiny_game("", "coats: [1-3 Rags, {name: Mail, range: 4-19}, 20 Plate]").tables["coats"]
    assert ([entry.name for entry in table.entries], table.weights) == (["Rags", "Mail", "Plate"], (3, 16, 1))


def test_an_edge_adds_dice_to_any_pool_that_is_counted():
    bands = "[{name: No, range: 0}, {name: One, range: 1}, {name: Two, range: 2+}]"
    rules = tiny_game(
        f"checks: [{{name: Aim, dice: 1d6 count <= stat, bands: {bands}, edges: {{name: Set, bonus: 1}}}}]"
    )
    [check] = rules.settings.checks
    assert list(odds(check, 2, check.edges[0]).chances.values()) == [Fraction(n, 9) for n in (4, 4, 1)]
