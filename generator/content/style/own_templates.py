"""Which files of a game's templates folder are used."""

from functools import cache
from pathlib import Path

from generator.common import bundled
from generator.common.errors import Place, Problem
from generator.content.files.folder import GameFolder

TEMPLATES_FOLDER = "templates"
# The manual lists what each of these is given, so that must not change. Any other template may.
REPLACEABLE = ("card-back.html", "players-side.html", "site-home.html")


@cache
def bundled_templates() -> dict[str, Path]:
    """Return the path of each template that a game's pages are made from, by its file name."""
    return {
        path.name: path
        for path in bundled.TEMPLATES.glob("*/*")
        if path.suffix in (".html", ".css") and path.parent.name != "preview"
    }


def own_templates(folder: GameFolder) -> list[str]:
    """Return the names of the game's templates that may be used: its replacements, and any files that they include."""
    return [name for name in folder.names(TEMPLATES_FOLDER) if not _is_fixed(name)]


def unused_copies(folder: GameFolder) -> list[Problem]:
    """Return a warning for each of the game's copies of a template that cannot be replaced, or is misplaced."""
    problems = [_unused_copy(folder, name) for name in folder.names(TEMPLATES_FOLDER) if _is_fixed(name)]
    for path in sorted(folder.path.glob(f"{TEMPLATES_FOLDER}/[!~.]*/*")):
        name = path.relative_to(folder.path / TEMPLATES_FOLDER).as_posix()
        if path.name in REPLACEABLE:
            cause, fix = "A template in a subfolder is not used.", f"Move it up into {TEMPLATES_FOLDER}."
            problems.append(Problem(cause, fix, Place(folder.label(f"{TEMPLATES_FOLDER}/{name}")), warning=True))
        elif _is_fixed(path.name):
            problems.append(_unused_copy(folder, name))
    return problems


def _is_fixed(name: str) -> bool:
    return name in bundled_templates() and name not in REPLACEABLE


def _unused_copy(folder: GameFolder, name: str) -> Problem:
    cause = f"This copy of {name} is not used. A game can replace only these templates: {', '.join(REPLACEABLE)}."
    if name.endswith(".css"):
        fix = "Put the rules that you changed in style.css."
    else:
        fix = "Change the looks in style.css, and the words in labels.yaml."
    place = Place(folder.label(f"{TEMPLATES_FOLDER}/{name}"))
    return Problem(cause, f"{fix} Then delete this file, or move it out of the folder.", place, warning=True)
