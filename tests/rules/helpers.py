"""Shortcuts for the rules' tests."""

from collections import Counter
from functools import cache
from math import sqrt
from pathlib import Path
from textwrap import dedent

from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.rules.draft import Option
from generator.rules.making import CharacterOrder, deal_stack, roll_characters
from generator.views.as_json import as_json
from tests.support.games import game
from tests.support.sharing import shared


@cache
def crowd(name, count, level=1):
    """Independent characters, as `roll --json` gives them."""
    return shared(("crowd", name, count, level), lambda: rolled(game(name), count, level))


def rolled(rules, count=1, level=1, seed="test", chooser=None, **more):
    return [as_json(rules, c) for c in roll_characters(rules, CharacterOrder(seed, count, level, **more), chooser)]


def dealt(rules, count, level=1, seed="test", **more):
    return [as_json(rules, c) for c in deal_stack(rules, CharacterOrder(seed, count, level, **more))]


def names(things, kind=None):
    return [thing["name"] for thing in things if kind in (None, thing.get("kind"))]


def find(things, name):
    return next((thing for thing in things if thing["name"] == name), None)


def assert_odds(results, weights):
    """Exactly the weighted results come up, each within four standard deviations of its share."""
    counts, total = Counter(results), sum(weights.values())
    assert set(counts) <= set(weights)
    trials = counts.total()
    assert trials >= 100
    for result, weight in weights.items():
        chance = weight / total
        expected = trials * chance
        assert abs(counts[result] - expected) <= 4 * sqrt(expected * (1 - chance)) + 1, (result, counts, expected)


def evenly(results):
    return dict.fromkeys(results, 1)


def tiny_game(settings, tables=""):
    """A game of three stats, written into the test's own folder."""
    folder = Path("tiny")
    folder.mkdir(exist_ok=True)
    (folder / "game.yaml").write_text("title: Tiny\n" + dedent(settings), "utf-8")
    (folder / "lists.yaml").write_text("stats: [Arm, Leg, Head]\n" + dedent(tables), "utf-8")
    return load_game(GameFolder(folder))


class Script:
    """A player who gives these answers in turn, each when it is on offer, and otherwise leaves it to the dice."""

    def __init__(self, *answers, **written):
        self.answers, self.written = list(answers), written
        self.asked, self.heard = [], []

    def choose(self, question, options):
        offered = [option.name for option in options]
        self.asked.append((question, offered))
        for index, name in enumerate(offered):
            if self.answers and self.answers[0] in (name, name.rpartition(" (")[0]):
                self.answers.pop(0)
                return index
        return None

    def throw(self, question, dice):
        return None

    def take_row(self, table, rows, may_choose):
        index = self.choose(table.heading, [Option(row.title) for row in rows]) if may_choose else None
        return None if index is None else rows[index]

    def write(self, question, tables):
        return self.written.get(question.rpartition(": ")[2])

    def tell(self, news):
        self.heard.append(news)
