"""Characters on the terminal."""

from generator.cli.terminal import print_rows, say
from generator.content.game import Game
from generator.rules.character import Character
from generator.views.character_rows import changed_rows, character_rows


def print_character(game: Game, character: Character) -> None:
    level = f"{game.labels('level')} {character.level}" if game.settings.level_up else ""
    say(" · ".join(filter(None, [character.name, level])), bold=True)
    print_rows(character_rows(game, character))


def print_changes(game: Game, before: Character, after: Character) -> None:
    say(f"{after.name or 'This character'} is now level {after.level}.", bold=True)
    print_rows(changed_rows(game, before, after))
