"""The program holds no name or rule of the games that come with it."""

import re

import pytest

from tests.support.games import ROOT, game

# Words of the games' rules that have no other use in a program.
RULE_WORDS = ["frontier", "rider", "knack", "ammo", "sturdy", "dungeon", "endure", "mishap", "eeriness"]
# Names that are also everyday words.
PLAIN_WORDS = {"yes", "no", "success", "failure", "down", "rope"}
SOURCE = sorted(
    path for folder in ("generator", "templates") for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc"
)


def test_the_source_is_found():
    assert {path.suffix for path in SOURCE} >= {".py", ".js", ".html", ".css", ".yaml"}


def own_names(rules):
    settings = rules.settings
    checks = [part for check in settings.checks for part in (check, *check.bands, *check.naturals, *check.edges)]
    parts = (*rules.stats.values(), *rules.lookup.gainable, *checks, *settings.sheet.rolls, *settings.sheet.attacks)
    return {rules.name, settings.title, *settings.variants, *(part.name for part in parts)}


@pytest.mark.parametrize("name", ["frontier", "dungeon-electric"])
def test_no_name_or_rule_of_the_game_is_in_the_source(name):
    words = sorted(word for word in own_names(game(name)) if word.lower() not in PLAIN_WORDS)
    assert len(words) > 40
    # Names count as they are written, and rule words in any case.
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, words))}|(?i:{'|'.join(RULE_WORDS)})s?)\b")
    found = [
        f"{path.relative_to(ROOT)}:{number}: {match[0]}"
        for path in SOURCE
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        for match in pattern.finditer(line)
    ]
    assert not found, "\n".join(found)
