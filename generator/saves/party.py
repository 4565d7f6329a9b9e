"""Character files, opened together in their game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from generator.common.errors import Problem, UserError, errors_in, refuse
from generator.common.names import key, suggest
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.content.model.labels import Labels
from generator.rules.character import Character
from generator.saves.conditions import words_for_conditions
from generator.saves.files import CharacterFile, files_named, parse_file, read_file, shared_ids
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

    def require_members(self) -> None:
        if not self.members:
            raise refuse("Nobody has been kept yet.", "Keep some pregens first.")


def is_for(game: str | None, file: CharacterFile) -> bool:
    """Say whether the file may be for the game of this name. One that cannot be read may be for any."""
    return not game or not file.saved or key(file.saved.game) == key(game)


def party_of(game: Game, files: Sequence[CharacterFile], known: Iterable[Problem] = ()) -> Party:
    """Return the files' characters. If there is an error, raise every problem at once, with those already `known`."""
    problems, members, remarks = list(known), [], []
    files = [_with_own_words(game, file) for file in files]
    problems += (problem for file in files for problem in file.problems)
    problems += shared_ids(files)
    game = _with_shared_variants(game, [file.saved for file in files if file.saved], problems)
    for file in files:
        if saved := file.saved:
            restored = restore(game, saved)
            problems += restored.problems
            remarks += restored.remarks
            portrait = portrait_of(game, file.path, saved, problems)
            members.append(Member(file, saved, replace(restored.character, file=file.path.stem, portrait=portrait)))
    if errors_in(problems):
        raise UserError(*problems)
    return Party(game, members, problems, remarks)


def _with_own_words(game: Game, file: CharacterFile) -> CharacterFile:
    """Read a file with problems again, since a key that was unknown may be the game's word for conditions."""
    return parse_file(file.path, file.data, words_for_conditions(game)) if file.saved and file.problems else file


def _with_shared_variants(game: Game, party: Sequence[SavedCharacter], problems: list[Problem]) -> Game:
    """Return the game with the variants that all the characters have, since one set of rules is printed."""
    own = {saved: set(_variants(game, saved, problems)) for saved in party}
    shared = set.intersection(*own.values()) if own else set()
    for saved, names in own.items():
        for name, variant in game.variants_called(names - shared - set(game.variants)).items():
            if variant.changes:
                cause = f'Not everyone here has the variant "{name}", so the numbers that it sets are not used.'
                fix = f"To use them for everyone, add --variant {name}."
                problems.append(Problem(cause, fix, saved.where("variants"), warning=True))
    return game.with_variants([*game.variants, *sorted(shared)])


def files_in(game: Game, folder: GameFolder) -> list[CharacterFile]:
    """Return the game's characters in the folder, with any unsaved text in place of a file's. There may be none."""
    with suppress(UserError):
        drafts, paths = dict(folder.drafts), files_named([folder.path] if folder.path.is_dir() else [])
        files = (parse_file(path, drafts[path.name]) if path.name in drafts else read_file(path) for path in paths)
        return [file for file in files if is_for(game.name, file)]
    return []


def _variants(game: Game, saved: SavedCharacter, problems: list[Problem]) -> Iterator[str]:
    """Yield the keys of the character's variants that the game has, and add a warning for each of the others."""
    for name in saved.variants:
        if key(name) in map(key, game.settings.variants):
            yield key(name)
        else:
            fix = f"Delete it here. {suggest(name, game.settings.variants) if game.settings.variants else ''}".strip()
            problems.append(Problem(f'This game has no variant "{name}".', fix, saved.where("variants"), warning=True))
