"""A game's folder to a Game, or to every problem in it at once."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

from generator.common import limits
from generator.common.errors import Place, Problem, UserError, in_order
from generator.common.names import by_key, closest, key
from generator.content.copies import with_copies
from generator.content.die_ranges import is_span
from generator.content.folder import SPECIAL_FILES, GameFolder
from generator.content.game import Game
from generator.content.labels import Labels, read_labels
from generator.content.model.base import Part
from generator.content.model.entries import Table
from generator.content.model.prose import Adventure, Chapter, Pack, Panel
from generator.content.model.settings import Settings
from generator.content.tables import finish_table
from generator.content.validation import validate_game
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar
from generator.content.yaml.reader import read_yaml
from generator.content.yaml.to_model import Findings, to_model
from generator.content.yaml_files import too_much_yaml, yaml_files

Model = TypeVar("Model", bound=Part)
_DIE_LETTERS = {"cs": "k", "de": "W", "fi": "n", "hu": "k", "pl": "k", "ru": "к", "sk": "k", "sv": "T", "uk": "к"}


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
    game = _with_own_die_letter(with_copies(game, findings))
    problems = in_order([*findings.problems, *validate_game(game, findings)])
    if any(not problem.warning for problem in problems):
        raise UserError(*problems)
    return replace(game, warnings=problems) if problems else game


def _with_own_die_letter(game: Game) -> Game:
    """A game that types its language's letter for a die needs no label to say so."""
    letter = _DIE_LETTERS.get(game.settings.language.lower().partition("-")[0])
    if letter and game.labels("die_letter") == "d" and any(d.letter == letter.lower() for _, _, d in game.rolls()):
        return replace(game, labels=Labels({**game.labels.words, "die_letter": letter}))
    return game


def _read_files(folder: GameFolder, findings: Findings) -> dict[str, Raw]:
    """Each YAML file's nodes, by its name in lower case without the ending."""
    roots: dict[str, Raw] = {}
    size = nodes = 0
    files = yaml_files(folder, findings)
    for stem, (data, place) in files.items():
        file = read_yaml(data, place.file)
        size, nodes = size + max(len(data), file.characters), nodes + file.nodes
        if size > limits.FOLDER_BYTES or nodes > limits.FOLDER_NODES:
            raise too_much_yaml(place)
        findings.problems.extend(file.problems)
        if findings.too_many_problems:
            raise UserError(*findings.problems)
        if file.root is None:
            findings.unread += [stem, *file.place.lines]
        else:
            roots[stem] = file.root
    if "game" not in files and "game" not in findings.unread:
        findings.problems.append(_no_settings(folder, roots))
    return roots


def _no_settings(folder: GameFolder, roots: dict[str, Raw]) -> Problem:
    """Only a file that holds a title, or one that is not read at all, can be game.yaml under another name."""
    titled = [stem for stem, root in roots.items() if isinstance(root, Fields) and "title" in map(key, root)]
    unread = (name for name in folder.names() if PurePath(name).stem.lower() not in roots)
    near = next((n for n in folder.names() if PurePath(n).stem.lower() in titled), None) or closest(
        "game.yaml", unread, 0.75
    )
    if not near:
        fix = "It holds the title and the rules. Put it back from a copy, or write one that starts: title: My Game"
        return Problem("This game's game.yaml is missing.", fix, Place(folder.label("game.yaml")))
    roots.pop(PurePath(near).stem.lower(), None)
    return Problem(
        "This game has no game.yaml.", f'Did you mean "game.yaml"? Rename {near}.', Place(folder.label(near))
    )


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
        root = _as_rows(root)
        for name, typed in root.items() if isinstance(root, Fields) else [(scalar(stem, root.place), root)]:
            entries = _as_rows(typed)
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


def _as_rows(table: Raw) -> Raw:
    """Rows may be typed under their ranges, with or without dashes: "1-3: Wolves"."""
    rows = [Fields({name: row}) for name, row in table.items()] if isinstance(table, Fields) else table
    pairs = [pair for row in rows if isinstance(row, Fields) and len(row) == 1 for pair in row.items()]
    if not pairs or len(pairs) < len(rows) or not all(is_span(span) and isinstance(row, Scalar) for span, row in pairs):
        return table
    ranged = Items(fields(span.place, range=span, name=row) for span, row in pairs)
    ranged.place = table.place
    return ranged


def _suits_no_table(root: Raw) -> bool:
    if isinstance(root, Fields):
        return "bring" in root or not all(isinstance(value, Items) for value in root.values())
    rows = [row for row in root if isinstance(row, Fields)]
    return any("sections" in map(key, row) or "[[table:" in str(row) for row in rows)
