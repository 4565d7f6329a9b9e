"""The adventures that ship with the games: two written ones, and the frontier's rolled one."""

import re
from functools import cache

import pytest

from generator.content.references import without_references
from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.pages.paper import PrintOptions
from generator.rules.adventures import rolled_adventure
from tests.support.forking import run_forked
from tests.support.games import folder_of, game
from tests.support.pdfs import letters, page_texts
from tests.support.sharing import SharedEngine

pytestmark = pytest.mark.slow
SEEDS = [str(seed) for seed in range(120)]


@cache
def next_town(seed):
    return rolled_adventure(game(), game().gm.adventures["next-town"], seed)


def length_of_town(seed):
    return sum(len(text) for part in next_town(seed).parts() for _, text in part.texts())


def pages_of(name, adventure, paper, seed=""):
    builder = Builder([SharedEngine()])
    printed = builder.build(Job("adventure", game(name), PrintOptions(paper=paper), adventure=adventure, seed=seed))
    assert builder.warnings == ()
    return page_texts(printed.pdf)


def names_in(table):
    return [entry.name for entry in game().gm.tables[table].entries]


def test_every_seed_has_every_part():
    for town in map(next_town, SEEDS):
        trouble, _, name = town.name.rpartition(" at ")
        assert trouble in names_in("local troubles") and name in names_in("small towns") and name in town.opening
        patron, _, culprit = people = [person.name for person in town.people]
        assert len(set(people)) == 3 and set(people) <= set(names_in("townsfolk"))
        assert all(re.search(r"Wants: \S.*\n.*Secret: \S", person.text) for person in town.people)
        assert patron in town.opening and culprit in town.text and culprit not in town.opening
        [rumors] = (note.text for note in town.notes if note.name == "Rumors")
        assert (rumors.count("(True.)"), rumors.count("(Wrong.)")) == (2, 2) and people[1] in rumors
        [foe], (store, home, lair) = town.foes, town.places
        assert foe.name in town.text and foe.name in lair.text and lair.read_aloud
        assert foe.detail("Bring")[0] in store.text and culprit in home.text
        assert len(set(town.ticks)) == 3


def test_the_poster_matches_and_gives_nothing_away():
    for town in map(next_town, SEEDS):
        [poster, accusing], [foe], (patron, suspect, culprit) = town.every_handout, town.foes, town.people
        assert poster.name == f"The {foe.name}" and town.name.rpartition(" at ")[2] in poster.text
        assert patron.name in poster.signed
        assert accusing.name == accusing.face[0] == suspect.name and culprit.name not in accusing.text
        assert culprit.name not in poster.text and foe.detail("Weakness")[0] not in poster.text


def test_nothing_is_left_unfilled():
    of = game().for_gm(game().gm.adventures["next-town"])
    for town in map(next_town, SEEDS):
        for text in (text for part in town.parts() for _, text in part.texts()):
            text = without_references(of, text)  # as the page is set
            # Brackets, a placeholder, the gap that an empty detail leaves, or a doubled article or stop.
            assert not re.search(r"\[\[|\]\]|‹|\w  +\w| [.,]|\.\.|\*{4}|\b(?:the|an?) (?:the|an?)\b", text, re.I), text


def test_those_seeds_reach_every_trouble_and_foe():
    towns = list(map(next_town, SEEDS))
    assert {town.name.rpartition(" at ")[0] for town in towns} == set(names_in("local troubles"))
    assert {town.foes[0].name for town in towns} == set(names_in("bestiary"))


def test_a_table_s_entries_all_have_the_same_details_and_are_marked_as_ours():
    for table in game().gm.tables.values():
        assert table.addition and len({tuple(entry.details) for entry in table.entries}) == 1, table.name


def test_the_bestiary_is_in_scale_with_the_game_s_own_foes():
    for foe in game().gm.tables["bestiary"].entries:
        assert 3 <= foe.hp <= 14 and (foe.armor or 0) <= 2 and str(foe.damage) in ("d6", "d6+1", "d6+2", "2d6")


@pytest.mark.parametrize(("rank", "paper"), [(0, "a4"), (-1, "letter"), (-1, "a4")])
def test_the_next_town_is_one_page_and_two_posters(rank, paper):
    seed = sorted(SEEDS, key=length_of_town)[rank]
    page, poster, suspect = pages_of("frontier", "next-town", paper, seed)
    town = next_town(seed)
    assert letters(town.name) in letters(page) and letters(town.ticks[-1]) in letters(page)
    assert "wanted" in letters(poster) and letters(town.foes[0].name) in letters(poster)
    assert letters(town.handouts[0].name) in letters(suspect) and letters(town.handouts[0].name) in letters(page)
    assert not re.search(r"[\[\]‹*]", page + poster + suspect)


def test_a_seed_gives_the_same_town_in_every_run():
    """The command's process has a hash seed of its own."""
    assert run_forked("adventure", "next-town", "--game", "frontier", "--seed", 7).returncode == 0
    assert page_texts("build/frontier/adventure-next-town.pdf") == pages_of("frontier", "next-town", "letter", "7")


@pytest.mark.parametrize(
    ("name", "adventure"), [("frontier", "the-bell-of-mercy-wells"), ("dungeon-electric", "the-humming-barrow")]
)
def test_a_written_adventure_is_two_pages_and_three_handouts(name, adventure):
    """The test of the pack counts its pages on A4 too."""
    first, *rest = pages_of(name, adventure, "letter")
    assert len(rest) == 4 and "A lone" in first
    assert all(place.read_aloud and "- " in place.text for place in game(name).gm.in_pack.places)
    assert '<g id="key">' in (folder_of(name) / "art/map.svg").read_text("utf-8")
