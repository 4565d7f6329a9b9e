"""Which of a game's files are its content, with a word about any that look like content and are not read."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, refuse
from generator.common.names import key
from generator.content.files.folder import STYLE_FILE, YAML_SUFFIXES, GameFolder
from generator.content.files.gm_folders import ADVENTURES, BOOK, GM, is_for_gm
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.content.tables.spreadsheets import is_spreadsheet
from generator.content.yaml.to_model import Findings

MARKDOWN_SUFFIXES = (".md", ".markdown")
OTHER_DOCUMENTS = (".txt", ".doc", ".docx", ".odt", ".rtf", ".pages", ".canvas")
_COPY_WORDS = re.compile(r"\b(copy|copie|kopie|kopia|copia|backup|bak)\b")
_MISSPELT = re.compile(r"\.ya?ml\.(txt|rtf|docx?)$|\.(ymal|yam|yalm|yamll|aml|yaml\s)$")
_OTHER_CONTENT = (*MARKDOWN_SUFFIXES, ".csv", ".tsv")
_NOT_CONTENT = re.compile(r"readme|licen[cs]e|copying|changelog|contributing|todo|ofl")
_NOT_CONTENT_FOLDERS = ("build", "characters", "stacks")
_HOW_TO_HIDE = "To keep it there without this warning, start its name, or its folder's, with ~."


class ContentFile(NamedTuple):
    name: str  # from the game's folder
    data: bytes
    place: Place


def content_files(folder: GameFolder, findings: Findings) -> dict[str, ContentFile]:
    """Return the game's files by their paths in lower case, without the ending if they are YAML."""
    files: dict[str, ContentFile] = {}
    size = 0
    for name in (*folder.names(), *_in_subfolders(folder, findings.problems)):
        # There may be hundreds of drawings, and the book's own files are read with the book.
        if name.endswith(PICTURE_SUFFIXES) or (is_in_book(name) and not is_for_gm(name)):
            continue
        path, place = PurePosixPath(name), Place(folder.label(name))
        is_yaml = path.suffix.lower() in YAML_SUFFIXES
        stem = (name.removesuffix(path.suffix) if is_yaml else name).lower()
        is_markdown = path.suffix.lower() in MARKDOWN_SUFFIXES and path.stem.lower() != "readme"
        if not (is_yaml or is_markdown if is_for_gm(name) else is_yaml and "/" not in name):
            findings.problems.extend(_not_read(path, place))
            continue
        if stem in files:
            findings.problems.append(Problem(f"{files[stem].name} is here too.", "Keep only one of the two.", place))
            continue
        try:
            files[stem] = ContentFile(name, folder.read(name), place)
        except Mistake as mistake:
            findings.problems.append(mistake.at(place))
            findings.unread.append(stem)
            continue
        if (size := size + len(files[stem].data)) > limits.FOLDER_BYTES:
            raise too_much_yaml(place)
    for stem in list(files):
        if original := _original_of(files[stem], files.values()):
            fix = f"If it has changes that you want, make them in {original.name}. {_HOW_TO_HIDE}"
            cause = f"This is a spare copy of {original.name}, so it is skipped."
            findings.problems.append(Problem(cause, fix, files.pop(stem).place, warning=True))
    return files


def is_in_book(name: str) -> bool:
    """Say whether it is book.md, or Markdown in the folder `book`."""
    path = PurePosixPath(name.lower())
    return path.suffix in MARKDOWN_SUFFIXES and path.with_suffix("").parts[0] == BOOK


def too_much_yaml(place: Place) -> UserError:
    limit = f"{limits.FOLDER_BYTES // 2**20} MB or {limits.FOLDER_NODES:,} nodes"
    return refuse(f"This game's YAML is over the limit of {limit} in all.", "Remove some.", place)


def _original_of(file: ContentFile, files: Collection[ContentFile]) -> ContentFile | None:
    """Return the file that this is an unused copy of. A copy has its name, and says so or repeats its rows."""

    def rows(of: ContentFile) -> set[bytes]:
        return {line for line in map(bytes.strip, of.data.splitlines()) if line.startswith(b"-")}

    folder, stem = _folder_and_stem(file.name)
    for original in files:
        its_folder, its_stem = _folder_and_stem(original.name)
        if its_folder != folder or its_stem == stem or its_stem not in stem:
            continue
        is_whole_word = re.search(rf"(?<![^\W_]){re.escape(its_stem)}(?![^\W_])", stem)
        says_so = is_whole_word and _COPY_WORDS.search(key(stem.replace(its_stem, " ", 1)))
        # A second adventure may well start as the first with a few changes.
        repeats = not folder and 2 * len(rows(file) & rows(original)) > max(len(rows(file)), len(rows(original)))
        if says_so or repeats:
            others = (other.data.decode("utf-8", "replace") for other in files if other is not file)
            return None if any(key(stem) in key(line) for text in others for line in text.splitlines()) else original
    return None


def _folder_and_stem(name: str) -> tuple[str, str]:
    folder, _, file = name.lower().rpartition("/")
    return folder, file.rpartition(".")[0]


def _not_read(path: PurePath, place: Place) -> Iterator[Problem]:
    """Warn of a file that looks like content. Editors' backups, such as game.yaml.bak, pass in silence."""
    name, in_subfolder = path.name.lower(), len(path.parts) > 1
    if is_spreadsheet(str(path)):  # It is read if the game names it.
        return
    is_where_content_goes = not in_subfolder or is_for_gm(str(path))
    holds_text = in_subfolder and (is_where_content_goes or path.parts[0].lower() == BOOK)
    if is_where_content_goes and (meant := _name_meant(path)):
        yield Problem("This file is not read, because of its name.", f'Did you mean "{meant}"? Rename it.', place, True)
    elif _NOT_CONTENT.match(name) and not name.endswith(YAML_SUFFIXES):
        return
    elif holds_text and name.endswith(OTHER_DOCUMENTS):
        fix = f'Save its text as "{path.name.partition(".")[0]}.md". {_HOW_TO_HIDE}'
        yield Problem("This file is not read, since it is not Markdown.", fix, place, warning=True)
    elif is_where_content_goes and name.endswith(_OTHER_CONTENT):
        fix = f"Text goes in book.md or under {BOOK}, {ADVENTURES} or {GM}, and rows in a .yaml file. {_HOW_TO_HIDE}"
        yield Problem("This file is not read where it is.", fix, place, warning=True)
    elif name.endswith((*YAML_SUFFIXES, *MARKDOWN_SUFFIXES)):
        where = "up beside game.yaml" if name.endswith(YAML_SUFFIXES) else f"into the folder {BOOK}"
        fix = f"Move it {where}; or, if it is secret, into {GM} or {ADVENTURES}. {_HOW_TO_HIDE}"
        yield Problem("This file is not read, because of the folder that it is in.", fix, place, warning=True)


def _name_meant(path: PurePath) -> str:
    name = path.name.lower()
    if _MISSPELT.search(name):
        return f"{path.name.partition('.')[0]}.yaml"
    if name in ("book.txt", "book.md.txt"):
        return "book.md"
    is_style = len(path.parts) == 1 and name.endswith((".css", ".css.txt"))
    return STYLE_FILE if is_style and path.name != STYLE_FILE else ""


def _in_subfolders(folder: GameFolder, problems: list[Problem]) -> Iterator[str]:
    """Yield every file below the top of the game's folder. One of the GM's folders is refused if it has too many."""
    for parent, folders, names in os.walk(folder.path):
        inside = Path(parent).relative_to(folder.path)
        folders[:] = sorted(name for name in folders if _may_hold_content(inside / name))
        for link in (inside / name for name in folders if Path(parent, name).is_symlink()):
            if _is_gm_folder(link):
                cause, fix = "A link to a folder is not followed.", f"Put a real folder in its place. {_HOW_TO_HIDE}"
                problems.append(Problem(cause, fix, Place(folder.label(str(link))), warning=True))
        shown = sorted(name for name in names if not name.startswith((".", "~")))
        if _is_gm_folder(inside):
            folder.require_few_files(str(inside), shown)
        if inside.parts:
            yield from ((inside / name).as_posix() for name in shown)


def _may_hold_content(subfolder: Path) -> bool:
    """Say whether to look in it. A project's own folders are passed over, except inside the GM's."""
    if subfolder.name.startswith((".", "~")):
        return False
    return subfolder.name not in _NOT_CONTENT_FOLDERS or _is_gm_folder(subfolder)


def _is_gm_folder(subfolder: Path) -> bool:
    return is_for_gm((subfolder / "file").as_posix())
