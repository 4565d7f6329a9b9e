"""Character files to test with."""

from pathlib import Path
from textwrap import dedent

from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.files import parse_file
from generator.saves.levelling import with_a_level
from generator.saves.restoring import restore
from generator.saves.rewriting import replace_files
from generator.saves.stacks import store_stack

RIDER = """\
format: 1
game: frontier
name: Ada Quill
level: 1
stats:
  Toughness: 1
  Dexterity: 2
  Eeriness: 0
  Wisdom: 0
values:
  hp: 7
  money: 3
features:
  - name: Combat Training
    improves: Rifle
items:
  - Knife
"""
SCOUT = """\
format: 1
game: starter
name: Ada Quill
level: 1
stats: {Brawn: 0, Speed: 1, Wits: 2}
items:
  - Rope
"""


def opened(game, text):
    file = parse_file(Path("ada.yaml"), dedent(text).encode())
    assert not file.problems
    return restore(game, file.saved)


def written(text, name="ada.yaml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(name)


def stored(game, seed="77", count=3, level=1):
    party = list(deal_stack(game, CharacterOrder(seed, count, level)))
    store_stack(game, party)
    return party


def level_file(game, file, seed, chooser=None):
    levelled, character = with_a_level(game, file, seed, chooser)
    replace_files([(file, levelled)])
    return character
