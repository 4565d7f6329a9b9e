"""Every command, once each, on both games at their own size and at ten times that."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from benchmarks.baselines import saddlestitch
from benchmarks.projects import SIZE_NAMES, SIZES, Project, marks_for
from benchmarks.timing import from_nothing, seconds_of
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.content.references import without_references

HEADINGS = ("Command", *SIZE_NAMES)
# Each of these is timed with an empty store, and again after an edit and with a new seed.
_PRINTING = (
    *("check", "book", "booklet", "book --print-shop --spine 6", "sheet", "sheet --fillable"),
    *("sheet --with {playbook}", "screen", "cards", "adventure", "pregens", "pregens --half", "pregens --level 10"),
    *("pregens --count 100", "pack", "site"),
)
# These run in this order, since some need what an earlier one has saved.
_OTHERS = (
    *("odds", 'odds --against "{foe}"', "roll", "roll --count 1000 --json", "keep 7 1", "face {character}"),
    *("paste --yes --marks marks.txt", "level-up {character}", "edition first", "rename {item} Thing", "changes"),
    *("new copy --from book.md", "book --game copy"),
)


def sweep(folder: Path) -> Iterator[tuple[str, ...]]:
    projects = [Project(folder, sample, factor) for sample, factor in SIZES]
    for command in _PRINTING:
        yield _title(command), *(_first_and_again(project, command) for project in projects)
    for project in projects:
        _time(project, "pregens --seed 7")
        _write_book_as_markdown(project)
    for command in _OTHERS:
        yield _title(command), *(_time(project, command) for project in projects)


def _title(command: str) -> str:
    return "`" + re.sub(r'"?\{(\w+)\}"?', lambda name: name[1].upper(), command) + "`"


def _first_and_again(project: Project, command: str) -> str:
    from_nothing(project.folder)
    first = _time(project, command)
    project.edit(project.sample.stat)
    project.edit(project.sample.entry)
    return first and f"{first}, {_time(project, command)}"


def _time(project: Project, command: str) -> str:
    """Return the seconds that the command takes, or "" if it needs levels and the game has none."""
    if "level" in command and not load_game(GameFolder(project.game)).settings.level_up:
        return ""
    character = next((project.folder / "characters").glob("*.yaml"), None)
    if character and (identity := re.search(r"^id: (\S+)", character.read_text("utf-8"), re.MULTILINE)):
        (project.folder / "marks.txt").write_text(marks_for(identity[1]), "utf-8")
    typed = shlex.split(command.format(character=character, **project.sample._asdict()))
    return f"{seconds_of(saddlestitch(*typed), project.folder):.2f}"


def _write_book_as_markdown(project: Project) -> None:
    game = load_game(GameFolder(project.game))
    parts = ((part, "#" if part is chapter else "##") for chapter in game.book for part in chapter.written)
    text = "".join(f"{marks} {part.name}\n\n{without_references(game, part.text)}\n\n" for part, marks in parts)
    (project.folder / "book.md").write_text(text, "utf-8")
