"""Which of the files in a game's folder are its YAML, with a word about any that look like content and are not read."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePath

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, refuse
from generator.common.names import key
from generator.content.folder import YAML_SUFFIXES, GameFolder
from generator.content.style import STYLE_FILE
from generator.content.yaml.to_model import Findings

_COPY_WORDS = re.compile(r"\b(copy|copie|kopie|kopia|copia|backup|bak)\b")
_MISSPELT = re.compile(r"\.ya?ml\.(txt|rtf|docx?)$|\.(ymal|yam|yalm|yamll|aml|yaml\s)$")
_OTHER_CONTENT = (".md", ".markdown", ".csv", ".tsv")
_NOT_CONTENT = re.compile(r"readme|licen[cs]e|copying|changelog|contributing|todo|ofl")
_NOT_CONTENT_FOLDERS = ("build", "characters", "stacks")
_HOW_TO_HIDE = "To keep it there without this warning, start its name with ~."


def yaml_files(folder: GameFolder, findings: Findings) -> dict[str, tuple[bytes, Place]]:
    """By each one's name in lower case, without the ending."""
    files: dict[str, tuple[bytes, Place]] = {}
    seen: dict[str, str] = {}
    size = 0
    for name in folder.names():
        path, place = PurePath(name), Place(folder.label(name))
        stem = path.stem.lower()
        if path.suffix.lower() not in YAML_SUFFIXES:
            findings.problems.extend(_not_read(path, place))
        elif seen.setdefault(stem, name) != name:
            findings.problems.append(Problem(f"{seen[stem]} is here too.", "Keep only one of the two.", place))
        else:
            try:
                files[stem] = folder.read(name), place
            except Mistake as mistake:
                findings.problems.append(mistake.at(place))
                findings.unread.append(stem)
            else:
                if (size := size + len(files[stem][0])) > limits.FOLDER_BYTES:
                    raise too_much_yaml(place)
    for stem in list(files):
        if original := _original_of(stem, files):
            fix = f"If it has changes that you want, make them in {seen[original]}. {_HOW_TO_HIDE}"
            cause = f"This is a spare copy of {seen[original]}, so it is skipped."
            findings.problems.append(Problem(cause, fix, files.pop(stem)[1], warning=True))
    findings.problems.extend(islice(_in_subfolders(folder), limits.FOLDER_FILES))
    return files


def too_much_yaml(place: Place) -> UserError:
    limit = f"{limits.FOLDER_BYTES // 2**20} MB or {limits.FOLDER_NODES:,} nodes"
    return refuse(f"This game's YAML is over the limit of {limit} in all.", "Remove some.", place)


def _original_of(stem: str, files: Mapping[str, tuple[bytes, Place]]) -> str | None:
    """A copy has its original's name inside its own, says that it is one or repeats its rows, and is not used."""

    def rows(name: str) -> set[bytes]:
        lines = (line.strip() for line in files[name][0].splitlines())
        return {line for line in lines if line.startswith(b"-")}

    for original in (name for name in files if name != stem and name in stem):
        rest = key(stem.replace(original, " ", 1))
        says_so = _COPY_WORDS.search(rest) and re.search(rf"(?<![^\W_]){re.escape(original)}(?![^\W_])", stem)
        if says_so or 2 * len(rows(stem) & rows(original)) > max(len(rows(stem)), len(rows(original))):
            others = (data.decode("utf-8", "replace") for name, (data, _) in files.items() if name != stem)
            return None if any(key(stem) in key(line) for text in others for line in text.splitlines()) else original
    return None


def _not_read(path: PurePath, place: Place) -> Iterator[Problem]:
    """Editors' backups, such as game.yaml.bak, pass in silence."""
    name, meant = path.name.lower(), ""
    if _MISSPELT.search(name):
        meant = f"{path.name.partition('.')[0]}.yaml"
    elif path.name != STYLE_FILE and name.endswith((".css", ".css.txt")):
        meant = STYLE_FILE
    if meant:
        yield Problem("This file is not read, because of its name.", f'Did you mean "{meant}"? Rename it.', place, True)
    elif name.endswith(_OTHER_CONTENT) and not _NOT_CONTENT.match(name):
        fix = f"To print it, put its text in book.yaml, or its rows in a .yaml file. {_HOW_TO_HIDE}"
        yield Problem("This file is not read: a game's text and tables are YAML.", fix, place, warning=True)


def _in_subfolders(folder: GameFolder) -> Iterator[Problem]:
    for parent, folders, names in islice(os.walk(folder.path), limits.FOLDER_FILES):
        folders[:] = sorted(n for n in folders if not n.startswith((".", "~")) and n not in _NOT_CONTENT_FOLDERS)
        inside = Path(parent).relative_to(folder.path)
        for name in sorted(names) if inside.parts else ():
            if name.lower().endswith(YAML_SUFFIXES) and not name.startswith((".", "~", "#")):
                fix = "Move it up beside game.yaml. Or, to be rid of this warning, start its folder's name with ~."
                place = Place(folder.label(str(inside / name)))
                yield Problem("This file is not read, because it is in a subfolder.", fix, place, warning=True)
