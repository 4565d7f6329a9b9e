import io
import re
from itertools import pairwise

import pikepdf
import pytest

from generator.rules.derived_stats import DerivedStats
from tests.support.games import game
from tests.support.geometry import faults
from tests.support.pdfs import letters, page_texts, text_of
from tests.support.printing import party, print_document, printed, words, words_of_entry

pytestmark = pytest.mark.slow


def sheets_of(pdf):
    """The pages of each character, found by the bookmarks. The roster comes last."""
    document, texts = pikepdf.open(io.BytesIO(pdf)), page_texts(pdf)
    numbers = {page.obj.objgen: number for number, page in enumerate(document.pages)}
    starts = [numbers[item.destination[0].objgen] for item in document.open_outline().root]
    return [texts[start:end] for start, end in pairwise([*starts, len(texts)])]


def lost_text(of, character, pages):
    text = letters(" ".join(pages))
    wanted = [letters(text) for text in (character.name, *character.notes.values())]
    for held in character.held_entries:
        if held.entry.table != of.settings.sheet.ranked:
            # A theme's summons is printed only with the spell that calls it up, as one of that spell's notes.
            summons = [words(of, line) for line in held.entry.details.get("Summons", ())]
            wanted += (letters(held.name), *(one for one in words_of_entry(of, held.entry)[1:] if one not in summons))
        for part in held.with_parts():
            wanted += map(letters, (part.name, part.target, *part.notes.values()))
            wanted += [words(of, part.entry.text)] if part is not held else []
    return [piece for piece in wanted if piece not in text]


@pytest.mark.parametrize(
    ("name", "paper", "counts"),
    [
        # Thirteen riders have every starting knack between them.
        ("frontier", "letter", {1: 13, 3: 6, 10: 4}),
        ("frontier", "a4", {1: 13, 6: 6}),
        ("dungeon-electric", "a4", {1: 12}),
    ],
)
def test_a_long_stack_of_pregens_loses_nothing(name, paper, counts):
    characters = [c for level, count in counts.items() for c in party(game(name), count, level, f"{paper}{level}")]
    pdf = print_document(game(name), "pregens", characters, paper=paper).pdf
    *sheets, roster = sheets_of(pdf)
    for character, pages in zip(characters, sheets, strict=True):
        assert lost_text(game(name), character, pages) == []
        assert f"Seed {character.seed} · No. {character.number}" in pages[0]
        assert character.name.upper() in pages[0].upper()
        assert character.name in " ".join(roster)
        assert len(pages) == 1 or character.level > 1
    assert faults(pdf) == []


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_fullest_level_one_riders_still_take_one_page(paper):
    def length(rider):
        held = [part for one in rider.held_entries for part in one.with_parts()]
        return len(
            "".join([*rider.notes.values(), *(text for one in held for text in words_of_entry(game(), one.entry))])
        )

    characters = sorted(party(game(), 40, wishes=["Conjuration", "Magical object", "Horse"]), key=length)[-15:]
    assert any(c.items[-1].parts["Its spell"].name == "Conjuration" for c in characters)
    *sheets, _ = sheets_of(print_document(game(), "pregens", characters, paper=paper).pdf)
    assert [len(pages) for pages in sheets] == [1] * 15


def test_a_pregen_can_be_played_without_the_book():
    stack = party(game(), 60, 3, wishes=["Combat Training", "Rifle", "3 ammo"])
    rider = next(c for c in stack if [f.name for f in c.features] == ["Combat Training"] * 2)
    sheet = print_document(game(), "pregens", [rider])
    text, derived = page_texts(sheet.pdf)[0], DerivedStats(game(), rider)
    assert f"Rifle Long range. 2d6+{derived.number('Dexterity')} Dexterity d6+4 Ammo" in text
    assert re.search(r'Ammo<span[^>]*>(<i class="tick"[^>]*></i>){6}<', sheet.html)
    assert re.search(r"1d6\+4 Short rest|Short rest a harsh camp 1d6\+4", text)
    assert re.search(r"2d6\+4 Full rest|Full rest somewhere comfortable 2d6\+4", text)
    assert f"Hit Points {derived.number('hp')}" in text
    rules = [*game().stats.values(), *(band for check in game().settings.checks for band in check.bands)]
    assert [rule.name for rule in rules if words(game(), rule.text) not in letters(text)] == []


def test_a_stat_of_zero_prints_as_plus_zero():
    rider = party(game(), 1)[0]
    rider.numbers |= dict.fromkeys(game().stats, 0)
    text = text_of(print_document(game(), "pregens", [rider]).pdf)
    assert all(f"+0 {stat.name}" in text for stat in game().stats.values())


def test_each_skill_shows_its_rank_and_both_totals():
    dungeon = game("dungeon-electric")
    hero, text = party(dungeon)[0], page_texts(printed("dungeon-electric", "pregens").pdf)[0].replace("−", "-")
    ranks = {feature.name: feature.kind for feature in hero.features}
    for skill in dungeon.tables["skills"].entries:
        rank, stat = ranks.get(skill.name, "untrained"), hero.numbers[skill.stat.lower()]
        standard, binary = {"untrained": (0, 0), "trained": (0, 2), "master": (1, 3)}[rank]
        assert f"{skill.name} {skill.stat} {rank.title()} {stat + standard:+d} {stat + binary:+d}" in text


def test_the_blank_sheet_has_the_creation_steps():
    text = letters(text_of(printed("frontier", "sheet").pdf))
    assert all(letters(step.name) + words(game(), step.text) in text for step in game().creation if step.name)


@pytest.mark.parametrize("name", ["salvage-crew", "barrow-mice", "ronde-de-nuit", "night-ferry"])
def test_other_games_pregens_lose_nothing(name):
    characters = party(game(name))
    pdf = print_document(game(name), "pregens", characters).pdf
    assert [lost_text(game(name), c, pages) for c, pages in zip(characters, sheets_of(pdf), strict=False)] == [[]] * 6
    assert faults(pdf) == []


def test_level_fifty_carries_on_to_more_pages():
    [rider] = party(game(), 1, 50)
    pdf = print_document(game(), "pregens", [rider]).pdf
    pages = sheets_of(pdf)[0]
    assert len(pages) > 1
    assert all(rider.name in page for page in pages)
    assert lost_text(game(), rider, pages) == []
    assert faults(pdf) == []
