"""The simulation of a fight, against exact sums that are worked out here from the games' written rules."""

import re
from collections import Counter
from functools import cache
from itertools import product

import pytest

from generator.content.fights import parse_fight
from generator.rules.fights import fighters, simulate
from generator.rules.making import typical_characters
from generator.saves.files import parse_file
from generator.saves.party import party_of
from tests.support.commands import run
from tests.support.games import Copy, game
from tests.support.printing import words_in

D6 = range(1, 7)


@cache
def frontier_blows(bonus, plus, foe_plus, armor):
    """Weigh each (dealt, taken) of an attack at 2d6 + bonus for d6 + plus, on a foe that does d6 + foe_plus."""
    blows = Counter()
    for a, b, mine, theirs in product(D6, repeat=4):
        total = a + b + bonus
        times = 0 if total < 7 else 1 if total < 12 else 2
        blows[max(0, times * (mine + plus) - armor), theirs + foe_plus if total < 10 else 0] += 1 / 6**4
    return blows


@cache
def dungeon_blows(bonus, armor, own_armor):
    blows = Counter()
    for a, b, one, two, theirs in product(D6, repeat=5):
        total = 2 if a + b == 2 else max(10, 12 + bonus) if a + b == 12 else a + b + bonus
        dealt = 0 if total < 7 else one if total < 12 else one + two
        blows[max(0, dealt - armor), max(0, theirs - own_armor) if total < 10 else 0] += 1 / 6**5
    return blows


def exact(hps, foes, blows, spared=0):
    """Return the chances of a win and of a drop. `blows[who][foe]` counts the results of one attack.

    A partner stops the first `spared` hits. A lone fighter repeats an attack that changes nothing.
    """

    @cache
    def onward(hps, at, left, who, spared):
        if at == len(foes) or not any(hps):
            return float(at == len(foes) and any(hps)), float(not all(hps))
        following = (who + 1) % len(hps)
        if not hps[who]:
            return onward(hps, at, left, following, spared)
        wins = drops = 0
        idle = blows[who][at][0, 0]
        assert len(hps) == 1 or not idle
        for (dealt, taken), chance in blows[who][at].items():
            if not dealt and not taken:
                continue
            stopped = bool(taken and spared)
            after = (*hps[:who], hps[who] if stopped else max(0, hps[who] - taken), *hps[who + 1 :])
            foe = (at, left - dealt) if left > dealt else (at + 1, (*foes, 0)[at + 1])
            won, dropped = onward(after, *foe, following, spared - stopped)
            wins, drops = wins + chance * won, drops + chance * dropped
        return wins / (1 - idle), drops / (1 - idle)

    return onward(tuple(hps), 0, foes[0], 0, spared)


def saved(tmp_path, name, *typed):
    texts = (f"format: 1\ngame: {name}\nname: Al\n{text}" for text in typed)
    files = [parse_file(tmp_path / f"{number}.yaml", text.encode()) for number, text in enumerate(texts)]
    return [member.character for member in party_of(game(name), files).members]


def weighed(of, party, against):
    return simulate(of, fighters(of, party), len(party), parse_fight(of, against))


def test_two_riders_against_a_bandit_and_a_leader(tmp_path):
    party = saved(
        tmp_path,
        "frontier",
        "stats: {Dexterity: 2}\nvalues: {hp: 5}\nitems: [Knife, Rifle]",
        "stats: {Toughness: 1}\nvalues: {hp: 9}\ncurrent: {hp: 4}\nitems: [Axe]",
    )
    blows = [[frontier_blows(bonus, plus, 0, 0), frontier_blows(bonus, plus, 1, 1)] for bonus, plus in ((2, 2), (1, 1))]
    odds = weighed(game(), party, "bandit, 1 Leader")
    assert (odds.wins, odds.someone_drops) == pytest.approx(exact([5, 4], [3, 8], blows), abs=0.01)
    assert odds == weighed(game(), party, "Bandit x1, Leader")


def test_a_master_in_armor_against_a_knight(tmp_path):
    typed = "stats: {Strength: 1}\nfeatures: [{name: Melee, kind: master}]\nitems: [Sword, Leather armor]"
    odds = weighed(game("dungeon-electric"), saved(tmp_path, "dungeon-electric", typed), "Fallen knight")
    assert (odds.wins, odds.someone_drops) == pytest.approx(exact([8], [10], [[dungeon_blows(2, 1, 1)]]), abs=0.01)


@pytest.mark.parametrize(("hp", "rounds"), [(1, 1), (9, 3)])
def test_the_usual_number_of_rounds(tmp_path, hp, rounds):
    starter = Copy(tmp_path, "starter")
    starter.replace("game.yaml", '", takes: damage}', '", deals: 3}')
    starter.replace("game.yaml", "deals: damage, takes: damage}", "deals: 3}")
    starter.replace("game.yaml", "deals: damage}", "deals: 3}")
    starter.append("foes.yaml", f"- {{name: Sack, hp: {hp}}}\n")
    of = starter.load()
    odds = weighed(of, typical_characters(of, 1), "Sack")
    assert (odds.wins, odds.someone_drops, odds.rounds) == (1, 0, rounds)


@pytest.mark.slow
def test_a_fight_that_cannot_end_is_won_by_nobody(copy):
    copy("starter").append("foes.yaml", "- {name: Wall, hp: 5, armor: 50, damage: 0}\n")
    output = run("odds", "--game", "starter", "--against", "Wall", "--players", "1").output
    assert re.search(r"wins +0.0%.*Nobody wins +100.0%", output, re.DOTALL)
    assert "Usual number" not in output


@pytest.mark.slow
@pytest.mark.parametrize(("name", "foe"), [("frontier", "Bandit"), ("dungeon-electric", "Copper Saint")])
def test_a_lone_newcomer_wins_the_fight_that_cannot_be_avoided(name, foe):
    of = game(name).for_gm(game(name).gm.in_pack)
    [group] = parse_fight(of, foe).groups
    hp, armor = group.foe.hp, group.foe.armor or 0

    @cache
    def wins(own_hp, bonus, plus, own_armor):
        blows = frontier_blows(bonus, plus, 0, armor) if name == "frontier" else dungeon_blows(bonus, armor, own_armor)
        return exact([own_hp], [hp], [[blows]], spared=1)[0]

    pool = fighters(of, typical_characters(of, 40))
    chances = [wins(one.hp, one.attack.bonus, one.attack.damage.bonus, one.stance.armor) for one in pool]
    assert sum(chances) / len(chances) >= 0.7


@pytest.mark.parametrize(
    ("against", "said"),
    [
        ("2 wolfs, Trol", 'Did you mean "Troll"?'),
        ("two wolves and a troll", "counts in figures"),
        ("Spear", "has no hp"),
        ("101 wolves", "from 1 to 100"),
        ("0 wolves", "from 1 to 100"),
        ("Goat", "has no damage"),
    ],
)
def test_foes_that_cannot_be_fought_are_refused(against, said, monkeypatch):
    monkeypatch.setattr("generator.cli.fights.TYPICAL", 4)
    result = run("odds", "--game", "starter", "--against", against)
    assert result.exit_code
    assert said in result.output


def test_a_game_that_says_nothing_of_fights_is_shown_how(copy):
    starter = copy("starter")
    starter.write("game.yaml", re.sub(r", (deals|takes): damage", "", starter.read("game.yaml")))
    result = run("odds", "--game", "starter", "--against", "Wolf")
    assert result.exit_code
    assert "range: 7-9, deals: damage, takes: damage" in result.output


@pytest.mark.slow
def test_the_gms_page_has_a_line_for_each_fight_that_it_states(tmp_path):
    starter = Copy(tmp_path, "starter")
    starter.write("gm/beasts.yaml", "- {name: Moth, hp: 1, damage: 0}\n")
    text = "# Den\n\n[[odds: 2 wolves each]]\n\n- A [[roll: beasts as beast]] **waits**. [[odds: beast]]\n"
    words = words_in(starter.write("adventures/den.md", text).load(), "adventure")
    assert re.search(r"4 against Wolf ×8: win \d+% · one drops \S+% · rounds \d", words)
    assert "4 against Moth: win >95% · one drops <5% · rounds 1" in words
    assert "strong" not in words
    starter.write("adventure.yaml", "name: Den\nhandouts: [{title: Psst, text: '[[odds: Wolf]]'}]\n")
    assert "this is a handout" in starter.problems()[0].cause


def test_damage_may_have_more_sides_than_a_check(copy, monkeypatch):
    monkeypatch.setattr("generator.cli.fights.TYPICAL", 4)
    copy("starter").write("ogres.yaml", "- {name: Titan, hp: 1000, damage: 3d100}\n")
    result = run("odds", "--game", "starter", "--against", "Titan")
    assert result.exit_code == 0 and re.search(r"The party wins +0", result.output)


def test_damage_with_too_many_outcomes_is_refused(copy, monkeypatch):
    monkeypatch.setattr("generator.cli.fights.TYPICAL", 4)
    monkeypatch.setattr("generator.common.limits.FIGHT_OUTCOMES", 3_000)
    copy("starter").write("ogres.yaml", "- {name: Ogre, hp: 5, damage: d6}\n- {name: Titan, hp: 5, damage: d1000}\n")
    assert not run("odds", "--game", "starter", "--against", "Ogre").exit_code
    result = run("odds", "--game", "starter", "--against", "Titan")
    assert result.exit_code
    assert "over the limit of 3,000 outcomes" in result.output
