"""Exact odds, against the rules' own tables and against counting every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from generator.rules.odds import odds, odds_table, percent
from tests.support.games import game

D6, D20 = range(1, 7), range(1, 21)


def chances(rules, check, bonus, edge=None):
    check = rules.checks[check]
    edge = edge and next(known for known in check.edges if known.name == edge)
    return {band.name: chance for band, chance in odds(check, bonus, edge).chances.items() if chance}


def shares(results):
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


@pytest.mark.parametrize(
    ("bonus", "edge", "row"),
    [
        (0, None, "41.7 41.7 13.9 2.8"),
        (2, None, "16.7 41.7 25.0 16.7"),
        (0, "With a skill", "19.4 44.9 28.2 7.4"),
        (2, "With a skill", "5.1 26.9 32.4 35.6"),
    ],
)
def test_the_frontier_table(bonus, edge, row):
    assert " ".join(map(percent, chances(game(), "the roll", bonus, edge).values())) == row


@pytest.mark.parametrize(
    ("bonus", "row"), [(-3, [30, 5, 1]), (0, [15, 15, 5, 1]), (3, [3, 12, 11, 10]), (4, [1, 9, 11, 15])]
)
def test_the_dungeon_table(bonus, row):
    expected = dict(zip(["Failure", "Complication", "Success", "Critical"], row, strict=False))
    found = chances(game("dungeon-electric"), "standard check", bonus)
    assert {name: 36 * chance for name, chance in found.items()} == expected


@pytest.mark.parametrize("bonus", range(-2, 12))
def test_a_skill_is_really_rerolling_the_lowest_die(bonus):
    def outcome(first, second, again):
        low, high = sorted((first, second))
        total = high + max(low, again) + bonus
        return "Miss" if total <= 6 else "At a cost" if total <= 9 else "Success" if total <= 11 else "Triumph"

    assert chances(game(), "the roll", bonus, "With a skill") == shares(outcome(*d) for d in product(D6, repeat=3))


@pytest.mark.parametrize("bonus", range(4))
def test_endure(bonus):
    totals = (a + b + bonus for a, b in product(D6, D6))
    expected = shares("Standing" if total >= 10 else "Hurt" if total >= 7 else "Down" for total in totals)
    assert chances(game(), "endure", bonus) == expected


@pytest.mark.parametrize("rank", [None, "Trained", "Master"])
def test_ranks_snake_eyes_and_boxcars(rank):
    def outcome(a, b, stat):
        total = a + b + stat + (rank == "Master")
        if a == b == 1:
            return "Failure"
        if total >= 10 or a == b == 6:
            return "Critical" if total >= 12 else "Success"
        return "Complication" if total >= 7 else "Hard bargain" if rank else "Failure"

    for stat in range(-7, 11):
        expected = shares(outcome(a, b, stat) for a, b in product(D6, D6))
        assert chances(game("dungeon-electric"), "standard check", stat, rank) == expected


@pytest.mark.parametrize(("rank", "worth"), [(None, 0), ("Trained", 2), ("Master", 3)])
def test_binary_checks(rank, worth):
    rules = game("dungeon-electric")
    assert chances(rules, "binary check", -worth, rank)["Yes"] == Fraction(5, 12)
    for stat in range(-5, 8):
        expected = shares("Yes" if face + stat + worth >= 8 else "No" for face in range(1, 13))
        assert chances(rules, "binary check", stat, rank) == expected


@pytest.mark.parametrize("stat", [0, 3, 10, 18, 25])
def test_rolling_under(stat):
    def outcome(face):
        return "Clear" if face == 1 or (face <= stat and face != 20) else "Caught"

    rules = game("barrow-mice")
    assert chances(rules, "save", stat) == shares(map(outcome, D20))
    assert chances(rules, "save", stat, "Brought up to it") == shares(outcome(min(d)) for d in product(D20, D20))


@pytest.mark.parametrize("bonus", [-10, 0, 4, 12])
def test_rolling_over(bonus):
    def outcome(face):
        return "Botch" if face == 1 else "Pass" if face == 20 or face + bonus >= 12 else "Fail"

    rules = game("salvage-crew")
    assert chances(rules, "task", bonus) == shares(map(outcome, D20))
    assert chances(rules, "task", bonus, "At your post") == shares(outcome(max(d)) for d in product(D20, D20))


def test_a_chart_without_chosen_rows_shows_usual_numbers_for_each_edge():
    for name, usual in (("barrow-mice", [6, 8, 10, 12, 14, 16]), ("salvage-crew", [-1, 0, 1, 2, 3])):
        assert [[row.bonus for row in rows] for rows in odds_table(game(name).settings.checks[0])] == [usual] * 2


def test_the_odds_change_when_the_yaml_does(copy):
    edited = copy()
    edited.replace("game.yaml", "range: 6 or less", "range: 5 or less")
    edited.replace("game.yaml", "range: 7-9", "range: 6-9")
    edited.replace("game.yaml", "3d6 keep 2", "4d6 keep 2")
    assert chances(edited.load(), "the roll", 0)["Miss"] == Fraction(10, 36)
    assert chances(edited.load(), "the roll", 0, "With a skill")["Triumph"] == Fraction(171, 1296)


def test_halves_round_up():
    assert [percent(Fraction(*f)) for f in ((1, 16), (1, 400), (0, 1), (1, 1))] == ["6.3", "0.3", "0.0", "100.0"]
