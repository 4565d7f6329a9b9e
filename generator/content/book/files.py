"""Finding the files of a book that is written in Markdown, and holding back those that are the GM's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError
from generator.content.files.content_files import is_in_book
from generator.content.files.folder import YAML_SUFFIXES, GameFolder
from generator.content.files.gm_folders import BOOK, PlayersFolder, is_for_gm, is_in_adventures
from generator.content.yaml.reader import decode

if TYPE_CHECKING:
    from generator.content.markdown.outline import MarkdownFile

_FENCES = ("---", "+++")
_UNPUBLISHED = re.compile(
    r"""[\w-]*publish(?:ed)? *[:=] *["']?(?:false|no|off)\b|(?:draft|private) *[:=] *["']?(?:true|yes|on)\b""",
    re.IGNORECASE,
)


class BookFiles(NamedTuple):
    published: Sequence["MarkdownFile"] = ()
    unpublished: Sequence["MarkdownFile"] = ()  # by their front matter
    held_back: Sequence[str] = ()  # notes that name those that are not in the book, and say how to publish them


def book_files(folder: GameFolder, quotes: str, problems: list[Problem]) -> BookFiles:
    found = [path for path in folder.path.glob("*") if path.stem.lower() == BOOK and path.suffix not in YAML_SUFFIXES]
    for link in (path for path in found if path.is_symlink() and path.is_dir()):
        fix = "Put a real folder in place of the link."
        problems.append(Problem("A link to a folder is not followed.", fix, Place(folder.label(link.name))))
    if not found:
        return BookFiles()
    paths = (path for path in folder.every_file()[0] if not any(part.startswith("~") for part in path.parts))
    names = [path.as_posix() for path in paths if is_in_book(path.as_posix())]
    public = PlayersFolder.of(folder)
    files = list(read_files(public, (n for n in names if not is_for_gm(n)), quotes, problems))
    unpublished = [file for file in files if unpublished_by(file)]
    held_back = _held_back(folder, filter(is_for_gm, names), unpublished)
    return BookFiles([file for file in files if file not in unpublished], unpublished, held_back)


def _held_back(folder: GameFolder, the_gms: Iterable[str], unpublished: Iterable["MarkdownFile"]) -> list[str]:
    ways = [(name, _how_to_publish(name)) for name in the_gms]
    ways += ((file.path, f'To publish one, delete its line "{unpublished_by(file)}".') for file in unpublished)
    return [
        f"Held back from the book: {', '.join(folder.label(name) for name, own in ways if own == way)}. {way}"
        for way in dict.fromkeys(way for _, way in ways)
    ]


def _how_to_publish(name: str) -> str:
    command = "adventure" if is_in_adventures(name) else "gm"
    home = next(folder.name for folder in reversed(PurePosixPath(name).parents) if is_for_gm(f"{folder}/file"))
    return f"To publish one, move it out of the folder {home}. To print them for yourself: saddlestitch {command}"


def unpublished_by(file: "MarkdownFile") -> str:
    """Return the line of its front matter that keeps it out of the book, if it has one."""
    lines = (line.strip() for line in file.place.lines)
    # Front matter with a mistake in it is printed as text, so its lines are looked at as they were typed.
    front = takewhile(lambda line: line not in _FENCES, lines) if next(lines, "") in _FENCES else ()
    return next(filter(_UNPUBLISHED.match, (*front, *file.front.text.split("\n"))), "")


def read_files(
    folder: GameFolder, names: Iterable[str], quotes: str, problems: list[Problem]
) -> Iterator["MarkdownFile"]:
    from generator.content.markdown.outline import markdown_file  # most games have none

    for name, text in read_texts(folder, names, problems).items():
        yield markdown_file(name, folder.label(name), text, quotes)


def read_texts(folder: GameFolder, names: Iterable[str], problems: list[Problem]) -> dict[str, str]:
    texts: dict[str, str] = {}
    size = 0
    for count, name in enumerate(names, 1):
        place = Place(folder.label(name))
        try:
            data = folder.read(name, limits.BOOK_BYTES)
            if (size := size + len(data)) > limits.BOOK_BYTES or count > limits.BOOK_FILES:
                limit = f"{limits.BOOK_BYTES // 2**20} MB or {limits.BOOK_FILES:,} files"
                problems.append(Problem(f"The book is over the limit of {limit} from here on.", "Remove some.", place))
                return {}
            texts[name] = decode(data, place.file, limits.BOOK_BYTES)
        except Mistake as mistake:
            problems.append(mistake.at(place))
        except UserError as error:
            problems += error.problems
    return texts
