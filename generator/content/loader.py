"""A game's folder to a Game, or to every problem in it at once."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, in_order, refuse
from generator.common.names import by_key, closest, key
from generator.content.folder import SPECIAL_FILES, YAML_SUFFIXES, GameFolder
from generator.content.game import Game
from generator.content.labels import read_labels
from generator.content.model.base import Part
from generator.content.model.entries import Table
from generator.content.model.prose import Adventure, Chapter, Pack, Panel
from generator.content.model.settings import Settings
from generator.content.style import STYLE_FILE
from generator.content.tables import finish_table
from generator.content.validation import validate_game
from generator.content.yaml.nodes import Fields, Items, Raw, fields, scalar
from generator.content.yaml.reader import read_yaml
from generator.content.yaml.to_model import Findings, to_model

Model = TypeVar("Model", bound=Part)


def load_game(folder: GameFolder) -> Game:
    """Raises UserError with all problems if any is an error; warnings alone stay on the Game."""
    findings = Findings()
    roots = _read_files(folder, findings)

    def one(model: type[Model], stem: str) -> Model | None:
        return to_model(model, roots[stem], findings) if stem in roots else None

    def many(model: type[Model], stem: str) -> tuple[Model, ...]:
        root = roots.get(stem, Items())
        parts = (to_model(model, item, findings) for item in (root if isinstance(root, Items) else [root]))
        return tuple(part for part in parts if part)

    def whole(table: Table) -> bool:
        own = declared.get(key(table.name))
        return table.where() not in findings.incomplete and not (own and own.where() in findings.incomplete)

    settings = one(Settings, "game")
    tables = list(_tables(roots, findings))
    labels = read_labels(roots.get("labels"), findings.problems)
    prose = many(Chapter, "book"), many(Panel, "screen"), one(Pack, "pack"), one(Adventure, "adventure")
    if settings is None:
        raise UserError(*findings.problems)
    declared = by_key(settings.tables.items())
    finished = (
        finish_table(t, declared.get(key(t.name)), settings.dice, findings.problems if whole(t) else []) for t in tables
    )
    game = Game(folder, settings, by_key((table.name, table) for table in finished), labels, *prose)
    problems = in_order([*findings.problems, *validate_game(game, findings)])
    if any(not problem.warning for problem in problems):
        raise UserError(*problems)
    return replace(game, warnings=problems) if problems else game


def _read_files(folder: GameFolder, findings: Findings) -> dict[str, Raw]:
    """Each YAML file's nodes, by its name in lower case without the ending."""
    roots: dict[str, Raw] = {}
    seen: dict[str, str] = {}
    size = nodes = 0
    for name in folder.names():
        path, place = PurePath(name), Place(folder.label(name))
        stem = path.stem.lower()
        if path.suffix.lower() not in YAML_SUFFIXES:
            findings.problems.extend(_nearly_read(path, place))
            continue
        if seen.setdefault(stem, name) != name:
            findings.problems.append(Problem(f"{seen[stem]} is here too.", "Keep only one of the two.", place))
            continue
        try:
            data = folder.read(name)
        except Mistake as mistake:
            findings.problems.append(mistake.at(place))
            findings.unread.append(stem)
            continue
        file = read_yaml(data, place.file)
        size, nodes = size + max(len(data), file.characters), nodes + file.nodes
        if size > limits.FOLDER_BYTES or nodes > limits.FOLDER_NODES:
            limit = f"{limits.FOLDER_BYTES // 2**20} MB or {limits.FOLDER_NODES:,} nodes"
            raise refuse(f"This game's YAML is over the limit of {limit} in all.", "Remove some.", place)
        findings.problems.extend(file.problems)
        if findings.too_many_problems:
            raise UserError(*findings.problems)
        if file.root is None:
            findings.unread += [stem, *file.place.lines]
        else:
            roots[stem] = file.root
    if "game" not in seen:
        near = closest("game.yaml", folder.names(), cutoff=0.75)
        fix = f'Did you mean "game.yaml"? Rename {near}.' if near else "Add one, or start afresh: saddlestitch new"
        findings.problems.append(Problem("This game has no game.yaml.", fix, Place(folder.label(near or "game.yaml"))))
        roots.pop(PurePath(near or "").stem.lower(), None)
    return roots


def _nearly_read(path: PurePath, place: Place) -> Iterator[Problem]:
    """Editors' backups, such as game.yaml.bak, pass in silence."""
    name, meant = path.name.lower(), ""
    if re.search(r"\.ya?ml\.(txt|rtf|docx?)$|\.(ymal|yam|yalm|yamll|aml|yaml\s)$", name):
        meant = f"{path.name.partition('.')[0]}.yaml"
    elif path.name != STYLE_FILE and name.endswith((".css", ".css.txt")):
        meant = STYLE_FILE
    if meant:
        fix = f'Did you mean "{meant}"? Rename it.'
        yield Problem("This file is not read, because of its name.", fix, place, warning=True)


def _tables(roots: dict[str, Raw], findings: Findings) -> Iterator[Table]:
    """A list is one table, named after its file. A mapping holds a table under each key."""
    first_places: dict[str, Place] = {}
    for stem, root in roots.items():
        if stem in SPECIAL_FILES:
            continue
        meant = closest(stem, (name for name in SPECIAL_FILES if name not in roots), cutoff=0.74)
        copied = next((name for name in SPECIAL_FILES if re.match(rf"(copy of )?{name}[\W\d_]", stem)), None)
        if (meant or copied) and _suits_no_table(root):
            fix = f'Did you mean "{meant or copied}.yaml"? Rename the file; or, if it is a spare, move it away.'
            findings.problems.append(Problem("This file's name is not one that is known.", fix, root.place.at(1)))
            findings.unread += root.place.lines
            continue
        for name, entries in root.items() if isinstance(root, Fields) else [(scalar(stem, root.place), root)]:
            if not isinstance(entries, Items) or not entries:
                what = "is empty" if not entries else "is not a list"
                fix = 'Start each of its entries on a new line with a dash, like "- name: Rope".'
                findings.problems.append(Problem(f'The table "{name}" {what}.', fix, name.place))
                findings.unread += [name, str(entries)]
            elif (first := first_places.setdefault(key(name), name.place)) is not name.place:
                cause = f'There are two tables called "{name}": here, and at {first}.'
                findings.problems.append(Problem(cause, "Rename one, or join them.", name.place))
            elif table := to_model(Table, fields(name.place, name=name, entries=entries), findings):
                yield table


def _suits_no_table(root: Raw) -> bool:
    if isinstance(root, Fields):
        return "bring" in root or not all(isinstance(value, Items) for value in root.values())
    rows = [row for row in root if isinstance(row, Fields)]
    return any("sections" in map(key, row) or "[[table:" in str(row) for row in rows)
