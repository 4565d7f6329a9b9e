"""The third law: change a number or a name in one place, and no page shows the old one."""

import re
from html import unescape

import pytest

from generator.documents.catalog import Job
from generator.pages.pack import front_page, primer
from generator.pages.paper import PrintOptions
from generator.rules.making import level_up
from generator.saves.renaming import plan_renaming
from generator.views.characters import CharacterView
from tests.support.games import BUNDLED, Copy, game
from tests.support.printing import HtmlBuilder, first_html, party, words_in
from tests.support.sharing import SharedEngine

# Each row is a file, its one edit, what no page may say afterwards, and what some page must.
EDITS = {
    "frontier": [
        ("game.yaml", "Full rest, dice: 2d6", "Full rest, dice: 3d8", "2d6 in comfort", "3d8 in comfort"),
        ("game.yaml", "Short rest, dice: 1d6", "Short rest, dice: 1d7", r"rest : roll 1d6|1d6 in a harsh", "1d7 in a"),
        (
            "game.yaml",
            "roll: 2d6\n",
            "roll: 2d6 + Toughness + 4\n",
            r"one rider in six|Her 2d6 ",
            r"Her 2d6\+4 \+ Tough",
        ),
        ("game.yaml", "roll: 1d6", "roll: 4d4", r"1d6 dollars|Her 1d6|Dollars Roll 1d6", "4d4 dollars"),
        ("game.yaml", "boxes: 10", "boxes: 6", "10 XP", "6 XP"),
        ("game.yaml", "range: 6 or less\n", "range: 5 or less\n", r"(Miss|6−) (6−|Miss)", "5−"),
        ("game.yaml", "range: 7-9\n", "range: 6-9\n", r"7–9(?! Hurt)|\b7\+", r"6–9 spills"),
        (
            "game.yaml",
            "dice: 2d6\n    odds: [0, 1, 2, 3]",
            "dice: 2d7\n    odds: [0]",
            r"[Rr]oll (2d6[ ,]|two dice,)",
            "2d7",
        ),
        ("game.yaml", "times: 2", "times: 3", r"twice on|2 rolls", "3 rolls"),
        ("game.yaml", "xp for a miss: 1", "xp for a miss: 2", r"\b1 XP|(One|1) for each miss", "2 XP"),
        ("game.yaml", "debility: -1", "debility: -2", "−1 to one", "−2 to one"),
        ("game.yaml", "hazard: 1d6", "hazard: 1d9", r"1d6 (for a|to whoever)|gear or 1d6", "1d9 to whoever"),
        ("game.yaml", "spell healing: 1d6", "spell healing: 1d11", "an ally 1d6", "an ally 1d11"),
        ("game.yaml", "ward armor: 1", "ward armor: 3", r"(combat,|combatant) \+1 armor", r"combat, \+3 armor"),
        ("game.yaml", "summons burn: 1d6", "summons burn: 1d5", r"Each 1d6", "Each 1d5"),
        ("game.yaml", "least hp: 6", "least hp: 9", "at least 6 HP", "at least 9 HP"),
        ("game.yaml", "damage: d6-1", "damage: d4-1", "d6−1", "d4−1"),
        ("knacks.yaml", "hp_bonus: 2", "hp_bonus: 5", "Add 2 whenever", "Add 5 whenever"),
        ("gear.yaml", "boxes: {Ammo: 3}", "boxes: {Ammo: 4}", "comes with 3", "comes with 4"),
        ("prices.yaml", "a horse, price: 60", "a horse, price: 75", r"horse costs \$60", r"horse costs \$75"),
    ],
    "dungeon-electric": [
        ("game.yaml", "8 + Constitution", "11 + Constitution", r"8 \+ Con", r"11 \+ Con"),
        ("game.yaml", "range: 6 or less", "range: 5 or less", "6 or less", "5 or less"),
        ("game.yaml", "range: 7-9", "range: 6-8", "7–9", "6–8 costs"),
        ("game.yaml", "range: 10-11", "range: 9-11", "under 10|10–11", "under 9"),
        ("game.yaml", "roll: 1d4 - 1d4", "roll: 1d5 - 1d5", "1d4|−3 and", r"−4 and \+4"),
        ("game.yaml", "  harm: d6", "  harm: d8", r"([Tt]ake|costs|for) d6", "take d8"),
        ("game.yaml", "deals: 2d6", "deals: 3d8", "deal 2d6", "deal 3d8"),
        ("gear.yaml", "damage: d6", "damage: d10", "deal d6", "deal d10"),
        ("game.yaml", "bonus: 3", "bonus: 5", r"Master(’s| adds) \+3", r"adds \+5"),
        ("game.yaml", "bonus: 1", "bonus: 4", r"and (adds )?\+1", r"and \+4"),
        ("game.yaml", "    times: 3", "    times: 4", "roll (three|3) items", "roll 4 items"),
        ("gear.yaml", "armor: 1", "armor: 2", "[Ss]ubtracts? 1", "subtracts 2"),
    ],
    "starter": [
        ("game.yaml", "6 + Brawn", "9 + Brawn", r"\b6 \+ Brawn", r"9 \+ Brawn"),
        ("game.yaml", "assign: [2, 1, 0]", "assign: [3, 1, -1]", r"2, 1, 0|\+2, one", "3, 1, −1"),
        ("game.yaml", "times: 2", "times: 3", "(two|2) pieces", "3 pieces"),
        ("game.yaml", "roll: 2d6", "roll: 3d4", "2d6 coins", "3d4 coins"),
        ("game.yaml", "max: 3", "max: 5", r"up to \+3", r"up to \+5"),
    ],
}
RENAMED = {"frontier": ["Combat Training", "Eeriness"], "dungeon-electric": ["Thievery"], "starter": ["Poacher"]}
# These words teach the notation, or are the one place where their number is typed.
ONLY_HERE = re.compile(
    r"\*\*1?2?d\d+(\+1)?\*\*|two d6 as digits|on the d12|Heals? 1?d6|heal a rider 1d6|Does 2d6|heals d6|with d6 HP"
)


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", " ", html.partition("</head>")[2]))


def pages_of(of):
    words = [words_in(of, "book"), words_in(of, "screen"), words_in(of, "pregens", party(of, 1))]
    adventures = Job("adventure", of, PrintOptions(), (), seed="7").each("adventure")
    words += (words_of(HtmlBuilder([SharedEngine()]).build(job).html) for job in adventures)
    for pack_page in (front_page(of, PrintOptions(), [], ""), primer(of, PrintOptions())):
        words.append(words_of(first_html(pack_page)))
    return " ".join(" ".join(words).replace("\xad", "").split())


def typed_prose(of):
    """Yield each line of prose in the game's files, without its references."""
    for adventure in (None, *of.gm.adventures.values()):
        for part in of.for_gm(adventure).parts:
            for field, text in part.texts():
                if field in ("text", "brief", "details", "ruling", "addition", "read_aloud", "opening", "ticks"):
                    yield part, " ".join(re.sub(r"\[\[.*?\]\]", "…", text).split())


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_every_page_follows_a_changed_number_or_name(copy, name):
    usual = pages_of(game(name))
    assert [gone for *_, gone, _ in EDITS[name] if not re.search(gone, usual)] == []
    copy = copy(name)
    for file, old, new, _, _ in EDITS[name]:
        copy.replace(file, old, new)
    for number, old in enumerate(RENAMED[name]):
        plan_renaming(copy.load(), old, f"Quux{'abc'[number]}", ()).carry_out()
    pages = pages_of(copy.load())
    assert [old for old in RENAMED[name] if old in pages] == []
    stale = [found[0] for *_, gone, _ in EDITS[name] if (found := re.search(rf".{{20}}({gone}).{{20}}", pages))]
    assert stale == []
    assert [shown for *_, shown in EDITS[name] if not re.search(shown, pages)] == []


def test_the_rules_follow_a_changed_number_too(tmp_path):
    copy = Copy(tmp_path)
    copy.replace("game.yaml", "Full rest, dice: 2d6", "Full rest, dice: 3d6")
    copy.replace("game.yaml", "boxes: 10", "boxes: 6")
    of = copy.load()
    [rider] = party(of, 1, wishes=["Combat Training"])
    assert ("Healing stops at", "20") in CharacterView(of, rider).all_rolls
    rider.numbers["xp"] = 7
    level_up(of, rider, "7")
    assert rider.numbers["xp"] == 1


@pytest.mark.parametrize("name", BUNDLED)
def test_no_prose_types_dice_or_a_range_again(name):
    typed = re.compile(r"\b\d?d(?!66)\d+\b|\b\d+–\d+\b|\b\d+ or less|\b\d+\+")
    again = {text for _, text in typed_prose(game(name)) if typed.search(ONLY_HERE.sub("", text))}
    assert again == set()


@pytest.mark.parametrize("name", BUNDLED)
def test_no_prose_types_a_stat_or_a_feature_again(name):
    of = game(name)
    things = [*of.stats.values(), *(entry for entry in of.lookup.gainable if of.lookup.kind(entry))]
    named = re.compile(rf"\b({'|'.join(re.escape(thing.name) for thing in things)})\b")
    assert {found[0] for _, text in typed_prose(of) if (found := named.search(text))} == set()
