"""Reading character files, and creating them without ever replacing one."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from generator.common import limits
from generator.common.errors import Place, Problem, refuse
from generator.common.names import by_key, closest, key, reserved_on_windows, slug
from generator.common.safe_writing import changing
from generator.content.files.folder import YAML_SUFFIXES
from generator.content.files.project import CHARACTERS, in_project
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, scalar
from generator.content.yaml.reader import read_yaml
from generator.content.yaml.to_model import Findings, to_model
from generator.rules.character import identity_of, new_id
from generator.saves.model import SavedCharacter
from generator.saves.recording import FORMAT, Record
from generator.saves.yaml_text import file_text

_MAKE_ONE = "Make one with: saddlestitch roll --save FILE"
_KEEP_ONE = "Save a pregen with the seed and number at the foot of its sheet: saddlestitch keep SEED NUMBER"


@dataclass(frozen=True)
class CharacterFile:
    path: Path
    data: bytes
    saved: SavedCharacter | None  # It is None when too little of the file can be read.
    problems: list[Problem]

    @property
    def identity(self) -> str:
        return identity_of(self.saved.id if self.saved else "", self.path.stem)


def shared_ids(files: Iterable[CharacterFile]) -> Iterator[Problem]:
    """Yield a problem for each file that has an earlier one's id, as a copy of it does."""
    first: dict[str, CharacterFile] = {}
    for file in files:
        other = first.setdefault(file.identity, file)
        if other is not file and file.saved:
            cause = f"This has the same id as {other.path}, so the two would share one page and one player's marks."
            fix = 'Delete the "id:" line in whichever is the copy.' if file.saved.id else "Rename one of the files."
            yield Problem(cause, fix, file.saved.where("id"))


def files_named(paths: Iterable[Path]) -> dict[Path, bool]:
    """Return each file once, with whether it was named itself and not by its folder."""
    files: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if not path.is_dir():
            files.setdefault(path.absolute(), (path, True))
            continue
        found = _files_in(path)
        if not found:
            raise refuse(f'There are no characters in "{path}".', _KEEP_ONE)
        for file in sorted(found, key=lambda file: key(file.name)):
            files.setdefault(file.absolute(), (file, False))
    return dict(files.values())


def _files_in(folder: Path) -> list[Path]:
    return [file for file in folder.glob("[!.~#]*") if file.suffix.lower() in YAML_SUFFIXES and file.is_file()]


def read_file(path: Path) -> CharacterFile:
    try:
        with path.open("rb") as file:
            return parse_file(path, file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        folders = path.parent, in_project(CHARACTERS)
        others = (str(p) for folder in folders for p in folder.glob("*") if p.suffix in YAML_SUFFIXES)
        by_stem = {Path(other).stem: other for other in others if other != str(path)}
        near = closest(path.stem, by_stem)
        fix = f'Did you mean "{by_stem[near]}"?' if near else f"Name a character's file. {_MAKE_ONE}"
        fix = _KEEP_ONE if path.name == CHARACTERS else fix
        return CharacterFile(path, b"", None, [Problem(f'"{path}" cannot be read: {error.strerror}.', fix)])


def parse_file(path: Path, data: bytes, conditions: Collection[str] = ()) -> CharacterFile:
    """Read a character from a file's bytes. `conditions` are the game's words for them, which will do as that key."""
    file = read_yaml(data, str(path), partial(_character_in, conditions))
    findings = Findings(list(file.problems))
    if file.root is None:
        return CharacterFile(path, data, None, findings.problems)
    if problem := _not_ours(file.root, file.place):
        return CharacterFile(path, data, None, [problem])
    character = _character_in(conditions, file.root, findings)
    return CharacterFile(path, data, character, list(dict.fromkeys(findings.problems)))


def _character_in(conditions: Collection[str], root: Raw, findings: Findings) -> SavedCharacter | None:
    if isinstance(root, Fields):
        _gather_conditions(root, conditions)
    return to_model(SavedCharacter, root, findings)


def _gather_conditions(root: Fields, words: Collection[str]) -> None:
    """Move whatever stands under any of these words to the one key "conditions"."""
    names = [name for name in root if key(name) in words]
    if typed := [node for node in map(root.pop, names) if node]:
        every = Items(line for node in typed for line in (node if isinstance(node, Items) else [node]))
        every.place = names[0].place
        root[scalar("conditions", every.place)] = every if len(typed) > 1 else typed[0]


def _not_ours(root: Raw, place: Place) -> Problem | None:
    """Return a problem if this is no character's file, or one in a newer format.

    It is told alone, because every other message about such a file would mislead.
    """
    top = by_key(root.items()) if isinstance(root, Fields) else {}
    if not top.keys() & {"format", "game"}:
        fix = f'A character starts with "format: {FORMAT}" and "game:". {_MAKE_ONE}'
        return Problem("This is not a character file.", fix, place)
    version = top.get("format")
    if isinstance(version, Scalar) and version.isdecimal() and float(version) > FORMAT:
        cause = f"This file is in format {version}, from a newer Saddlestitch; this one reads format {FORMAT}."
        return Problem(cause, "Update Saddlestitch.", version.place)
    return None


def require_unused(path: Path) -> None:
    if path.is_symlink() or path.exists():
        raise refuse(f"{path} is already there, and is left as it is.", "Choose another file name.")


def save_new(path: Path, record: Record, conditions: str = "") -> None:
    """Create the file. Its character gets an id of its own if it has none, or if a file beside it has the same."""
    require_unused(path)
    beside = (read_file(other) for other in _files_in(path.parent))
    if not record.get("id") or any(other.identity == record["id"] for other in beside):
        record = record | {"id": new_id(path.name, record)}
    with changing() as changes:
        changes.create(path, file_text(record, conditions).encode())


def keep_record(record: Record, conditions: str = "") -> tuple[Path, str]:
    """Save the record under the character's name. Return the path, and what is worth saying about it."""
    stem = slug(record["name"])[:50] or f"{record['seed']}-{record['number']}"
    if reserved_on_windows(stem):
        stem += "_"
    folder = in_project(CHARACTERS)
    paths = (folder / (f"{stem}-{n}.yaml" if n > 1 else f"{stem}.yaml") for n in count(1))
    path = first = next(paths)
    while path.is_symlink() or path.exists():
        if _facts(read_file(path).data) == _facts(file_text(record).encode()):
            return path, "It was already kept."
        path = next(paths)
    save_new(path, record, conditions)
    return path, "" if path == first else f"{first} was already there, and is left as it is."


def _facts(data: bytes) -> list[bytes]:
    """Return the file's lines, without its id and those that only guide whoever edits it."""
    unimportant = re.compile(rb"(?:id: .*|portrait:|conditions:)? *(?:#.*)?")
    return [line for line in data.splitlines() if not unimportant.fullmatch(line)]
