"""Tables, lists and stat blocks as rulebooks and spreadsheets really have them."""

import re

import pytest
from markupsafe import Markup

from generator.common.errors import UserError
from generator.pages.book.chapters import chapters
from generator.rules.making import CharacterOrder, roll_characters
from tests.content.test_book_markdown import body, load, rendered

STATS = {"stats.yaml": "[Grit]"}
HATS = "|d2|Result|\n|-|-|\n|1|Cap|\n|2|Hood|\n"
MOODS = "1. Glum\n2. Merry,\n   mostly\n3. Sly\n4. Calm\n"


def picking(name, text):
    return load({"game.yaml": f"title: T\ncreation: [{{pick: {name}}}]", "book.md": f"# A\n\n{text}\n\n# Z\nz"} | STATS)


def names(name, text):
    return [entry.title for entry in picking(name, text).tables[name.lower()].entries]


def problems(make, *given):
    with pytest.raises(UserError) as raised:
        make(*given)
    return raised.value.problems


def with_csv(data, settings="{}"):
    files = {"game.yaml": f"title: T\ntables: {{shop: {settings}}}", "book.md": "# A\n\n[[table: shop]]\n\n# Z\nz"}
    return load(files | STATS | {"shop.csv": data})


def cells(html):
    rows = re.findall(r"<tr>(.*?)</tr>", html, re.DOTALL)
    return [[Markup(cell).striptags() for cell in re.findall(r"<td.*?</td>", row, re.DOTALL)] for row in rows]


def test_a_heading_names_its_list_and_not_a_table_with_another_caption():
    text = f"## Moods (d4)\n\n{MOODS}\n**Hats**\n\n{HATS}"
    assert names("Moods", text) == ["Glum", "Merry, mostly", "Sly", "Calm"]
    assert names("Hats", text) == ["Cap", "Hood"]
    assert picking("Moods", "## Moods\n\n1-5 Glum\n6 Merry").tables["moods"].weights == (5, 1)


@pytest.mark.parametrize("caption", ["**Hats**", "<b>Hats</b>", "**Hats** (d2)\n\nRoll once.", "**Hats**  \nRoll:"])
def test_another_caption_is_not_rolled_on_and_the_hint_has_it(caption):
    [problem] = problems(picking, "Moods", f"## Moods\n\n{caption}\n\n{HATS}")
    assert 'no table "Moods"' in problem.cause and "Hats" in problem.fix and problem.place.line == 2


def test_a_list_and_a_table_under_one_heading_are_not_guessed_between():
    assert "two tables" in problems(picking, "Moods", f"## Moods\n\n{MOODS}\n{HATS}")[0].cause


@pytest.mark.parametrize(
    "above",
    [
        "## Hats (one each)",
        "**Hats** are rolled here:",
        "## Hats\n\n**Roll d2:**",
        "## Hats\n\n**Note:** only one.",
        "## Hats\n\n**Table 2: Odd hats**",
        "## Hats\n\n1. Roll.\n2. Read.\n3. Wear.",
    ],
)
def test_what_names_a_table(above):
    assert names("Hats", f"{above}\n\n{HATS}") == ["Cap", "Hood"]


@pytest.mark.parametrize(
    "table",
    [
        "|Name|Cost|\n|-|-|\n|**Blades**||\n|Dirk|2|\n|*Poles*||\n|Pike||",
        "|d2|Name|\n|-|-|\n|**Blades**||\n|1|Dirk|\n|**Poles**||\n|2|Pike|",
        "|Name|A|B|C|\n|-|-|-|-|\n|Blades||||\n|Dirk|a|b|c|\n|Pike|a|b|c|",
        "|Name|Cost|\n|-|-|\n|**Dirk**|2|\n|**Pike**||",
    ],
)
def test_a_groups_heading_is_no_row(table):
    assert names("Arms", f"## Arms\n\n{table}") == ["Dirk", "Pike"]


@pytest.mark.parametrize(
    ("heading", "cell", "gained"),
    [
        ("Gift", "Dirk, War Pick or Pike", {"Dirk", "War Pick", "Pike"}),
        ("Gift", "Fight or Flight", {"Fight or Flight"}),
        ("Gift", "Roll on the Hats table", {"Cap", "Hood"}),
        ("Gift", "Hats", {"Hats"}),
        ("Gift (roll on table indicated)", "Hat", {"Cap", "Hood"}),
        ("Gift (roll on table indicated)", "Hat or Mood", {"Cap", "Hood", "Glum", "Merry, mostly", "Sly", "Calm"}),
    ],
)
def test_a_cell_that_leads_on(heading, cell, gained):
    game = picking(
        "Gift", f"## {heading}\n\n|d6|Result|\n|-|-|\n|1-6|{cell}|\n\n## Hats\n\n{HATS}\n## Moods\n\n{MOODS}"
    )
    assert {one.items[0].name for one in roll_characters(game, CharacterOrder("s", 60))} == gained


@pytest.mark.parametrize("prices", [("5 sp", "1,200 gp", "2 cp/day"), ("£1.50", "£3", "40p"), ("7", "3 sp", "kr 20")])
def test_prices_print_as_typed_and_an_empty_cell_stays_empty(prices):
    data = 'Item,Cost,Slots\nOar,"{}",2\nBoat,"{}",\nPie,"{}",1'.format(*prices)
    game = with_csv(data, "{rolled: no, columns: [price, slots]}")
    expected = [list(row) for row in zip(("Oar", "Boat", "Pie"), prices, "2–1", strict=True)]
    assert (cells(rendered(game)[0]), game.warnings) == (expected, ())


def test_a_foes_cells():
    game = with_csv("Name,HP,Attack,Damage\nEel,9 (2d8),jaws,d6 + gulp\nRat,1,bite,d4 + Grit")
    eel, rat = game.tables["shop"].entries
    assert (eel.hp, eel.damage, bool(rat.damage), [w.place.line for w in game.warnings]) == (9, None, True, [2])
    text = Markup(rendered(game)[0]).striptags()
    assert "Eel 9 HP (2d8)" in text and "d6 + gulp" in text and "jaws" in text


def test_a_spreadsheets_error_brings_no_false_ones():
    [problem] = problems(with_csv, "d6,Item,Price\n01-Jun,Oar,5")
    assert "date" in problem.cause


@pytest.mark.parametrize(
    ("before", "typed", "numbers"), [(2, (1, 2), "12345"), (1, (4, 6), "1467"), (0, (0, 1), "012")]
)
def test_no_two_chapters_share_a_number(before, typed, numbers):
    files = {"book.md": "".join(f"# Chapter {n}: Part\nwords\n" for n in typed), "hats.yaml": "[Cap, Hood]"}
    files |= {"book.yaml": "".join(f"- {{name: C{n}, text: words}}\n" for n in range(before))} if before else {}
    assert "".join(c.number_at(n) for n, c in enumerate(chapters(load(files)), 1)) == numbers


@pytest.mark.parametrize("text", ["Imp, 2 HP\n- Hides.", "**Imp**  \n2 HP\n* Hides.", "- Hides."])
def test_one_item_is_a_list(text):
    assert re.search(r"<li>\s*Hides.\s*</li>", body(text))


@pytest.mark.parametrize("gap", ["\n\n", "\n", "  \n"])
def test_a_stat_block_has_its_stats_and_no_more(gap):
    lines = ["**Speed:** 30", "**Senses:** keen nose", f"**Resists:** {'fire, ' * 15}cold", "**Rank:** 2"]
    inside, after = body(gap.join(lines) + "\n\n**Actions**\n\nIt bites.").split("</div>")
    assert "typed-stats" in inside and inside.count("<p") == 4 and "Actions" in after


def test_a_long_stat_does_not_break_its_block():
    assert body(f"**Saves** +1\n\n**Resists** {'fire, ' * 15}cold\n\n**Rank** 2").startswith('<div class="typed-stats')


def test_spells_by_level_keep_their_lines():
    spells = "*glow*, *mend*, *spark*, *whisper*, *chill*, *trip*"
    assert body(f"Cantrips (at will): {spells}\n1st level (2 slots): {spells}").count("<li>") == 2


def test_a_stray_empty_row_goes_and_a_form_keeps_its_own():
    assert body(HATS + "| | |").count("<tr>") == 3
    assert body("|Name|Debt|\n|-|-|\n|Al|3|\n" + "| | |\n" * 3).count("<tr>") == 5


def test_a_folded_list_too_tall_for_a_page_is_cut_into_blocks():
    rows = ("".join(f"|{n}|Spell number {n}" for n in range(first, 101, 25)) + "|\n" for first in range(1, 26))
    blocks = body("|" * 9 + "\n" + "|-" * 8 + "|\n" + "".join(rows)).split("<tbody")[1:]
    numbers = [sorted(map(int, re.findall(r"number (\d+)", block))) for block in blocks]
    assert [n for block in numbers for n in block] == list(range(1, 101))
    assert max(block.count("<tr>") for block in blocks) == 5


def test_rolls_along_the_top_maps_and_addresses():
    assert body("|1-3|4-6|\n|-|-|\n|Cap|Hood|").count("top-roll") == 2
    assert 'class="lined-up"' in body("```\n#.#\n```")
    assert Markup(body("See [this](https://example.org/a/).")).striptags() == "See this (example.org/a)."
    assert "web-address" not in body("<https://example.org>") + body("[a](https://example.org) " * 4)
