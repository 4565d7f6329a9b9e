"""A pack fits its table, and stands alone."""

import re
from dataclasses import replace

import pytest

from generator.pages.pack import tables_sent_for
from generator.rules.making import CharacterOrder, deal_stack
from tests.rules.helpers import rolled, tiny_game
from tests.support.commands import run
from tests.support.games import BUNDLED, game
from tests.support.pdfs import page_texts

pytestmark = pytest.mark.slow


def pack(name, *options):
    assert run("pack", "--game", name, "--seed", 7, "--strict", *options).exit_code == 0
    return page_texts(f"build/{name}/pack.pdf")


def sheets_in(pages):
    return sum(bool(re.search(r"Seed 7 · No\. ?\d", page)) for page in pages)


def test_one_player():
    pages = pack("frontier", "--players", 1)
    assert sheets_in(pages) == 3 and len(pages) <= 14 and "A lone" in pages[0]
    assert not re.findall(r"on your left|around the table|roster|Blank sheets|Ask everyone|friends", " ".join(pages))


def test_three_players():
    pages = pack("frontier", "--players", 3)
    text = " ".join(pages)
    assert sheets_in(pages) == 5 and "A lone" not in pages[0] and "Making a character" not in text
    assert all(words in text for words in ("on your left", "around the table", "roster", "Blank sheets"))


def test_a_table_that_a_page_points_to_is_added(copy):
    starter = copy("starter")
    starter.write("screen.yaml", "- {name: Rules, text: 'At night, roll on [[omens]].'}\n")
    starter.write("omens.yaml", "omens: [Owl, {name: Worse, goto: dooms}]\ndooms: [Comet, Flood]\nhats: [Fez, Wig]\n")
    text = " ".join(pack("starter", "--players", 1))
    assert "Owl" in text and "Comet" in text and "Fez" not in text


@pytest.mark.parametrize("name", BUNDLED)
def test_the_bundled_packs_need_no_more_tables(name):
    party = list(deal_stack(game(name), CharacterOrder("1", 40)))
    assert tables_sent_for(game(name).for_gm(), party, game(name).gm.in_pack) == []


def test_a_formula_knows_the_players_unless_the_game_has_its_own():
    steps = "creation: [{add: 12 // players, to: hp}]\n"
    plain = tiny_game("values: {hp: HP}\n" + steps)
    assert [rolled(one)[0]["hp"] for one in (plain, replace(plain, players=1))] == [3, 12]
    own = tiny_game("values: {hp: HP, players: {name: Band, formula: 6}}\n" + steps)
    assert rolled(own)[0]["hp"] == 2


def test_the_packs_text_can_ask_only_about_the_players(copy):
    starter = copy("starter").write("pack.yaml", "advice:\n  - {if: Brawn > 1, text: Go gently.}\n")
    [problem] = starter.problems()
    assert problem.place.line == 2 and "players == 1" in problem.fix


def test_a_panel_of_short_rows_keeps_to_its_page(copy):
    starter = copy("starter").write("screen.yaml", "- {name: Rules, text: '[[table: days]]'}\n")
    starter.write("days.yaml", "".join(f"- {{name: D{n}, text: Wet.}}\n" for n in range(36)))
    assert run("screen").exit_code == 0 and len(page_texts("build/starter/screen.pdf")) == 2  # with the players' side


def test_the_first_page_says_whom_each_page_is_for(copy):
    adventure = "name: The Mill\ntext: Mud.\nhandouts: [{title: Wanted}, {kind: letter, title: Dear Peg, text: Come.}]"
    copy("starter").write("adventure.yaml", adventure)
    pages = pack("starter", "--players", 2)
    last = len(pages)
    assert "wanted" in pages[-2].lower() and "Dear Peg" in pages[-1] and "The GM’s roster" in pages[6]
    assert re.search(r"3–6 [^\d]+ to hand out 7 The GM’s roster for the GM 8", pages[0])
    assert re.search(rf"{last - 2} [^\d]+ for the GM {last - 1}–{last} Handouts to hand out", pages[0])


def test_a_game_with_nothing_for_a_screen_has_none_in_its_pack(copy):
    copy("starter").emptied().write("stats.yaml", "[Luck]\n").append("game.yaml", "tables: {stats: {printed: no}}\n")
    assert "GM screen" not in pack("starter")[0]
