"""Giving a thing a new name in all of a project's files, or in none.

`uses.py` finds where the name means that thing. It need not be perfect, since `proof.py` loads the result first.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, errors_in, refuse
from generator.common.names import key, reserved_on_windows
from generator.common.safe_writing import changing
from generator.content.files.content_files import MARKDOWN_SUFFIXES
from generator.content.files.folder import YAML_SUFFIXES, GameFolder
from generator.content.files.gm_folders import is_for_gm
from generator.content.files.project import BUILD, CHARACTERS, EDITIONS, STACKS, in_project
from generator.content.game import Game
from generator.saves.conditions import words_for_conditions
from generator.saves.files import files_named, parse_file, read_file
from generator.saves.renaming.characters import rename_in_character, rename_in_stack
from generator.saves.renaming.file_names import new_file_names
from generator.saves.renaming.game_files import SPREADSHEET_SUFFIXES, GameFile
from generator.saves.renaming.proof import prove
from generator.saves.renaming.sources import Source
from generator.saves.renaming.spelling import Spelling, Splice, pattern_for, with_capital
from generator.saves.renaming.things import Thing, thing_meant, things_in
from generator.saves.renaming.uses import Uses

_LONGEST_FILE_NAME = 255  # This is in bytes, and is what file systems allow.
_TEXT_SUFFIXES = (*YAML_SUFFIXES, *MARKDOWN_SUFFIXES, *SPREADSHEET_SUFFIXES, ".css", ".svg")
# These are no mentions: keys, references to other things, all of a drawing but its lettering, and the parts of a
# character that its player does not write.
_NO_MENTION = {
    "game": re.compile(r"(?m)(?:^[ -]*|[{,] *)[a-z_]+:|\[\[[^\[\]|]*"),
    ".svg": re.compile(r"(?s)(?:\A|</text>).*?(?:<text\b|\Z)|<[^>]*>"),
    "character": re.compile(r"(?ms)^remembered:.*|^face:[^\n]*"),
}


@dataclass(frozen=True)
class Renaming:
    """All that a renaming will do. It has been proved, and nothing has been written yet."""

    spelling: Spelling
    sources: list[Source]  # These are the files whose text changes.
    moves: dict[Path, Path]
    mentions: list[tuple[Place, int]]  # Each is a line and a column at which the old name will still stand.
    warnings: list[Problem]

    def carry_out(self) -> None:
        with changing() as changes:
            for source in self.sources:
                # The newest of several stacks is told by its date.
                changes.rewrite(source.path, source.data, source.new_data, keep_date=source.path.suffix == ".json")
            for path, new in self.moves.items():
                changes.rename(path, new)


def plan_renaming(game: Game, old: str, new: str, characters: Sequence[Path] = ()) -> Renaming:
    """Work out a renaming, or raise UserError. `characters` are any that are not in the project's own folder."""
    old, new = " ".join(old.split()), " ".join(new.split())
    thing = thing_meant(things_in(game), old, new)
    spelling = _spelling(thing, old, new)
    players, gm, *adventures = (Uses(scope, thing, spelling) for scope in (game, *game.gm_scopes))
    if players.keeps_key and not spelling.is_old(name := game.values[key(thing.name)].name):
        cause = f'Commands know this value by the key "{thing.name}", so that cannot change.'
        raise refuse(cause, f'To change what is printed for it, rename "value/{name}".', thing.place)
    folder, names = game.folder, _file_names(game.folder)
    moves = new_file_names(thing, gm)
    _require_free(folder, moves)
    sources = dict(_game_sources(folder, names))
    for name, source in sources.items():
        source.edits += _in_paths(source.text, moves)
        usual = gm if is_for_gm(name) or Path(name).stem.lower() == "screen" else players
        GameFile(source, thing, _of_adventure(source, adventures) or usual).rename()
    # A character may have been handed something of the GM's, or of an adventure's.
    knowing = (one for one in (players, gm, *adventures) if one.is_first_of(one.game.lookup.named(thing.name)))
    held = next(knowing, players)
    saved, warnings = list(_saved_characters(game, characters, held)), list[Problem]()
    stacks = list(_stacks(game, held, warnings))

    files: dict[str, Path | bytes] = {name: folder.path / name for name in names}
    files |= {name: source.new_data for name, source in sources.items() if source.edits}
    warnings += prove(game, thing, spelling, files, moves, [*saved, *stacks])
    for name in moves.keys() & sources.keys():
        sources[name].label = folder.label(moves[name])
    changed = [source for source in (*sources.values(), *saved, *stacks) if source.new_text != source.text]
    paths = {folder.path / name: folder.path / new_name for name, new_name in moves.items()}
    return Renaming(spelling, changed, paths, list(_mentions(spelling, sources.values(), saved)), warnings)


def _spelling(thing: Thing, old: str, new: str) -> Spelling:
    if not re.search(r"[^\W_]", new) or not new.isprintable():
        raise refuse(f'"{new}" cannot be a name.', "Give it at least one letter or digit, and only signs that print.")
    if signs := [sign for sign in "[]|\\" if sign in new and sign not in thing.name]:
        raise refuse(f"A name cannot hold {signs[0]}, since no reference could then name it.", "Leave that out.")
    typed = old[-len(thing.name) :]
    # Whoever types both names without capitals does not mean to take one away.
    if typed.islower() and new.islower() and thing.name[0].isupper():
        new = with_capital(new)
    if new == thing.name:
        raise refuse(f'It is already called "{new}".', "Give the old name first, and then the new one.", thing.place)
    return Spelling(thing.name, new)


def _file_names(folder: GameFolder) -> list[str]:
    """Return the paths of the game's files, without those that are set aside with a ~ or are a project's own."""
    paths = (path for path in folder.every_file()[0] if path.parts[0] not in (BUILD, CHARACTERS, EDITIONS, STACKS))
    shown = (path for path in paths if not any(name.startswith("~") for name in path.parts))
    return [path.as_posix() for path in shown if (folder.path / path).is_file()]


def _require_free(folder: GameFolder, moves: dict[str, str]) -> None:
    for name, new in moves.items():
        beside = {other.name.casefold() for other in (folder.path / name).parent.iterdir()} - {
            Path(name).name.casefold()
        }
        if Path(new).name.casefold() in beside:
            cause = f"{folder.label(name)} would become {Path(new).name}, which is taken, so nothing was changed."
            raise refuse(cause, "Move that file away, or choose another name.")
        if reserved_on_windows(Path(new).stem) or len(Path(new).name.encode()) > _LONGEST_FILE_NAME:
            cause = f"{folder.label(name)} would get a name that not every computer allows, so nothing was changed."
            raise refuse(cause, "Choose another name, or a shorter one.")


def _game_sources(folder: GameFolder, names: Iterable[str]) -> Iterator[tuple[str, Source]]:
    """Yield each text file with its name. The game has loaded, so one that cannot be read is no part of it."""
    for name in names:
        with suppress(Mistake, UnicodeError, yaml.YAMLError):
            if name.lower().endswith(_TEXT_SUFFIXES):
                source = Source(folder.path / name, folder.label(name), folder.read(name, limits.BOOK_BYTES))
                if source.text:
                    yield name, source


def _of_adventure(source: Source, adventures: list[Uses]) -> Uses | None:
    """Return the uses as the adventure or note in this file sees them, if it holds one."""
    for own in adventures:
        if own.game.adventure and (place := own.game.adventure.where()) and place.file == source.label:
            return own
    return None


def _in_paths(text: str, moves: dict[str, str]) -> Iterator[Splice]:
    """Yield the edits to any address of a picture that moves."""
    for old, new in moves.items():
        for found in re.finditer(re.escape(old), text) if old.startswith("art/") else ():
            yield Splice(*found.span(), new)


def _saved_characters(game: Game, others: Sequence[Path], uses: Uses) -> Iterator[Source]:
    """Yield each character of this game, edited. Raise UserError for one that may need editing and has a mistake."""
    found = (path for path in sorted(in_project(CHARACTERS).rglob("[!.~#]*")) if path.suffix.lower() in YAML_SUFFIXES)
    paths = {path.resolve(): path for path in (*found, *files_named(others))}
    for path in paths.values():
        file = read_file(path)
        if file.data:
            file = parse_file(path, file.data, words_for_conditions(game))
        is_for_another = file.saved and key(file.saved.game) != key(game.name)
        may_need_it = not file.data or uses.spelling.pattern.search(file.data.decode(errors="replace"))
        if (errors := errors_in(file.problems)) and may_need_it and not is_for_another:
            raise UserError(*errors, Problem(f"Nothing was changed, since {path} has a mistake.", "Mend it first."))
        if not errors and not is_for_another:
            source = Source(path, str(path), file.data)
            rename_in_character(source, uses)
            yield source


def _stacks(game: Game, uses: Uses, warnings: list[Problem]) -> Iterator[Source]:
    for path in sorted((in_project(STACKS) / game.name).glob("*/*.json")):
        try:
            source = Source(path, str(path), path.read_bytes())
            rename_in_stack(source, uses)
        except (OSError, ValueError, KeyError, TypeError, RecursionError, yaml.YAMLError):
            cause = "This stored stack is damaged, so it is left as it is."
            warnings.append(Problem(cause, "Restore it from a backup, or delete it.", Place(str(path)), warning=True))
        else:
            yield source


def _mentions(spelling: Spelling, sources: Iterable[Source], saved: list[Source]) -> Iterator[tuple[Place, int]]:
    old, new = spelling.singular_or_plural, pattern_for(spelling.new)
    for source in sources:
        yield from source.mentions(old, (new, _NO_MENTION.get(source.path.suffix.lower(), _NO_MENTION["game"])))
    for source in saved:
        yield from source.mentions(old, (new, _NO_MENTION["character"]))
