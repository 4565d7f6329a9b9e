"""Character files, opened together in their game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from generator.common.errors import Problem, UserError, errors_in
from generator.common.names import key, suggest
from generator.content.game import Game
from generator.content.model.labels import Labels
from generator.rules.character import Character
from generator.saves.conditions import words_for_conditions
from generator.saves.files import CharacterFile, parse_file
from generator.saves.model import SavedCharacter
from generator.saves.portraits import portrait_of
from generator.saves.restoring import restore


class Member(NamedTuple):
    file: CharacterFile
    saved: SavedCharacter
    character: Character


@dataclass(frozen=True)
class Party:
    game: Game  # It has the variants that all of them have.
    members: list[Member]
    warnings: list[Problem]
    remarks: list[str]  # These are worth knowing, but are no fault.

    @property
    def characters(self) -> list[Character]:
        return [member.character for member in self.members]

    @property
    def game_to_print(self) -> Game:
        """The game, worded for them: they are no stack to pick from, and this need not be their first session."""
        t = self.game.labels
        labels = Labels({**t.words, "pregens": t("our_party"), "pack": t("pack_party")})
        return replace(self.game, labels=labels, players=len(self.members))


def is_for(game: str | None, file: CharacterFile) -> bool:
    """Say whether the file may be for the game of this name. One that cannot be read may be for any."""
    return not game or not file.saved or key(file.saved.game) == key(game)


def party_of(game: Game, files: Sequence[CharacterFile], known: Iterable[Problem] = ()) -> Party:
    """Return the files' characters. If there is an error, raise every problem at once, with those already `known`."""
    problems, members, variants, remarks = list(known), [], [], []
    for file in files:
        if file.saved and file.problems:  # A key that was unknown may be the game's word for conditions.
            file = parse_file(file.path, file.data, words_for_conditions(game))
        problems += file.problems
        if saved := file.saved:
            variants.append(set(_variants(game, saved, problems)))
            restored = restore(game, saved)
            problems += restored.problems
            remarks += restored.remarks
            portrait = portrait_of(game, file.path, saved, problems)
            members.append(Member(file, saved, replace(restored.character, file=file.path.stem, portrait=portrait)))
    if errors_in(problems):
        raise UserError(*problems)
    # Each sheet's foot names the variants, so only those that are true of every sheet are turned on.
    shared = sorted(set.intersection(*variants)) if variants else []
    return Party(game.with_variants([*game.variants, *shared]), members, problems, remarks)


def _variants(game: Game, saved: SavedCharacter, problems: list[Problem]) -> Iterator[str]:
    """Yield the keys of the character's variants that the game has, and add a warning for each of the others."""
    for name in saved.variants:
        if key(name) in map(key, game.settings.variants):
            yield key(name)
        else:
            fix = f"Delete it here. {suggest(name, game.settings.variants) if game.settings.variants else ''}".strip()
            problems.append(Problem(f'This game has no variant "{name}".', fix, saved.where("variants"), warning=True))
