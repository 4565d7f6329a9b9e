"""Finding and reading the files of a book that is written in Markdown."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError
from generator.content.content_files import BOOK, is_in_book
from generator.content.folder import YAML_SUFFIXES, GameFolder
from generator.content.gm_folders import PlayersFolder
from generator.content.yaml.reader import decode


def book_files(folder: GameFolder, problems: list[Problem]) -> list[tuple[str, str, str]]:
    """Each one's path, its name in messages, and its text."""
    found = [path for path in folder.path.glob("*") if path.stem.lower() == BOOK and path.suffix not in YAML_SUFFIXES]
    for link in (path for path in found if path.is_symlink() and path.is_dir()):
        fix = "Put a real folder in place of the link."
        problems.append(Problem("A link to a folder is not followed.", fix, Place(folder.label(link.name))))
    names = (path.as_posix() for path in folder.every_file()[0] if _is_shown(path)) if found else ()
    return list(read_files(PlayersFolder(folder.path), filter(is_in_book, names), problems))


def _is_shown(path: PurePath) -> bool:
    return not any(part.startswith("~") for part in path.parts)


def read_files(folder: GameFolder, names: Iterable[str], problems: list[Problem]) -> Iterator[tuple[str, str, str]]:
    size = 0
    for count, name in enumerate(names, 1):
        place = Place(folder.label(name))
        try:
            data = folder.read(name, limits.BOOK_BYTES)
            if (size := size + len(data)) > limits.BOOK_BYTES or count > limits.BOOK_FILES:
                limit = f"{limits.BOOK_BYTES // 2**20} MB or {limits.BOOK_FILES:,} files"
                problems.append(Problem(f"The book is over the limit of {limit} from here on.", "Remove some.", place))
                return
            yield name, place.file, decode(data, place.file, limits.BOOK_BYTES)
        except Mistake as mistake:
            problems.append(mistake.at(place))
        except UserError as error:
            problems += error.problems
