"""A game's folder to a Game, or to every problem in it at once."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import TypeVar

from generator.common import limits
from generator.common.errors import Place, Problem, UserError, errors_in, in_order
from generator.common.names import by_key, closest, key
from generator.content.adventures.files import by_pdf_name, is_adventure, read_adventures
from generator.content.adventures.problems import with_problems_apart
from generator.content.book.files import BookFiles, book_files
from generator.content.copies import with_copies
from generator.content.extent import Extent
from generator.content.files.content_files import ContentFile, content_files, too_much_yaml
from generator.content.files.folder import SPECIAL_FILES, YAML_SUFFIXES, GameFolder
from generator.content.files.gm_folders import ADVENTURES, GM, is_for_gm
from generator.content.game import Game, GmContent, typed_dice
from generator.content.judges import judge
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table, TableSettings
from generator.content.model.formula import parse_formula
from generator.content.model.labels import Labels, default_labels, read_labels
from generator.content.model.prose import Chapter, Pack, Panel
from generator.content.model.settings import Kind, Settings
from generator.content.model.steps import Step
from generator.content.style.own_templates import unused_copies
from generator.content.tables.files import suits_no_table, tables_in
from generator.content.tables.finishing import finish_table
from generator.content.tables.naming import named_tables
from generator.content.tables.taking import column_tables
from generator.content.validation import validate_game
from generator.content.variants import Replacement, replacements
from generator.content.yaml.nodes import Fields, Items, Raw
from generator.content.yaml.reader import read_yaml
from generator.content.yaml.to_model import Findings, to_model

Model = TypeVar("Model", bound=Part)
_DIE_LETTERS = {"cs": "k", "de": "W", "fi": "n", "hu": "k", "pl": "k", "ru": "к", "sk": "k", "sv": "T", "uk": "к"}
_ARTICLES = {
    "de": "der, die, das, ein, eine",
    "es": "el, la, los, las, un, una",
    "fr": "le, la, les, l', un, une",
    "it": "il, lo, la, i, gli, le, l', un, uno, una, un'",
    "nl": "de, het, een",
    "pt": "o, a, os, as, um, uma",
}


def load_game(folder: GameFolder, extent: Extent = Extent.WHOLE) -> Game:
    """Return the game, with its warnings. If any problem is an error, raise UserError with all of them."""
    game = _load(folder, extent, [])
    if not any(variant.changes for variant in game.settings.variants.values()):
        return game
    problems: list[Problem] = []
    replacements(game, game.settings.variants.values(), problems)
    if problems:
        raise UserError(*problems, *game.warnings)
    return replace(game, read_with=partial(_read_with, game, extent))


def _read_with(usual: Game, extent: Extent, names: tuple[str, ...]) -> Game:
    """Read the game again, with the values that these variants set."""
    game = _load(usual.folder, extent, replacements(usual, usual.variants_called(names).values(), []))
    return replace(game, read_with=partial(_read_with, usual, extent))


def _load(folder: GameFolder, extent: Extent, changes: Sequence[Replacement]) -> Game:
    findings = Findings(before_reading=[change.make_in for change in changes])
    try:
        game = _read_once(folder, extent, changes, findings)
        if not _faulty_yaml(findings):
            return game
    except UserError:
        if not _faulty_yaml(findings):
            raise
    # Mending is slow, so only the files that need it get it, on a second reading.
    again = Findings(before_reading=findings.before_reading, to_mend=_faulty_yaml(findings))
    return _read_once(folder, extent, changes, again)


def _faulty_yaml(findings: Findings) -> set[str]:
    """Return the YAML files that have a line to mend. A problem with a whole file has no line to show."""
    faults = (problem for problem in errors_in(findings.problems) if problem not in findings.bad_values)
    files = {problem.place.file for problem in faults if problem.place and problem.place.lines}
    return set() if findings.too_many_problems else {file for file in files if file.lower().endswith(YAML_SUFFIXES)}


def _read_once(folder: GameFolder, extent: Extent, changes: Sequence[Replacement], findings: Findings) -> Game:
    files = content_files(folder, findings)
    game = _as_typed(folder, files, findings)
    findings.problems += (change.not_made() for change in changes if not change.is_made)
    game = _with_own_die_letter(with_copies(game, findings))
    if "kinds" not in game.settings.lines:
        game = _with_kinds_as_used(game)
    problems = in_order([*findings.problems, *validate_game(game, findings, extent), *unused_copies(folder)])
    if extent is not Extent.WHOLE:
        game, problems = with_problems_apart(game, files, findings, problems, extent)
    if errors_in(problems):
        raise UserError(*problems)
    return replace(game, warnings=problems) if problems else game


def _as_typed(folder: GameFolder, files: Mapping[str, ContentFile], findings: Findings) -> Game:
    """Return the game that the files declare, before its copies are filled in and it is validated."""
    roots = _read_files(folder, files, findings)
    settings = _one(Settings, roots.get("game"), findings)
    tables, gm_tables = _yaml_tables(roots, findings)
    labels = read_labels(roots.get("labels"), findings.problems)
    book = _many(Chapter, roots.get("book"), findings)
    pack = _one(Pack, roots.get("pack"), findings)
    screen = _many(Panel, roots.get("screen"), findings) + _many(Panel, roots.get(f"{GM}/screen"), findings)
    if settings is None:
        raise UserError(*findings.problems)
    labels = _with_own_articles(labels, settings.language)
    settings = _with_named_slots_counted(settings)

    typed = _book_files(folder, labels, findings)
    written = read_adventures(folder, files, roots, [*typed.published, *typed.unpublished], settings, labels, findings)
    book += _markdown_chapters(typed, folder, settings, labels, len(book), findings)
    others = (*tables, *gm_tables, *screen, pack, *written.values())
    named, named_for_gm = named_tables(folder, settings, book, others, findings)

    for stem, adventure in written.items():
        own = _finished(adventure.tables, {}, settings, findings)
        written[stem] = adventure.model_copy(update={"tables": tuple(own)})
    declared = by_key(settings.tables.items())
    public = _by_name(_finished(tables + named, declared, settings, findings))
    secret = _by_name(_finished(gm_tables + named_for_gm, declared, settings, findings))
    public = _with_column_tables(public, settings)

    notes = tuple(note for stem, note in written.items() if not is_adventure(stem))
    gm = GmContent(secret, screen, notes, by_pdf_name(written, findings), written.get("adventure"))
    return Game(folder, settings, public, labels, book, pack, gm, held_back=typed.held_back)


def _one(model: type[Model], root: Raw | None, findings: Findings) -> Model | None:
    return None if root is None else to_model(model, root, findings)


def _many(model: type[Model], root: Raw | None, findings: Findings) -> tuple[Model, ...]:
    """Return the items of a file's list that can be read. A file that is not a list counts as one item."""
    if root is None:
        return ()
    items = root if isinstance(root, Items) else [root]
    parts = (to_model(model, item, findings) for item in items)
    return tuple(part for part in parts if part)


def _yaml_tables(roots: Mapping[str, Raw], findings: Findings) -> tuple[list[Table], list[Table]]:
    """Return the players' tables and the GM's."""
    beside_settings = {stem: root for stem, root in roots.items() if "/" not in stem}
    for_gm = {
        stem: root
        for stem, root in roots.items()
        if is_for_gm(stem) and not is_adventure(stem) and stem != f"{GM}/screen"
    }
    taken: dict[str, Place] = {}
    tables = list(tables_in(_table_files(beside_settings, findings), findings, taken))
    return tables, list(tables_in(for_gm, findings, taken))


def _finished(
    tables: Iterable[Table], declared: Mapping[str, TableSettings], settings: Settings, findings: Findings
) -> Iterator[Table]:
    """Yield each table with its settings and its die. One that was only partly read gets no further problems."""
    for table in tables:
        own = declared.get(key(table.name))
        is_whole = table.where() not in findings.incomplete and not (own and own.where() in findings.incomplete)
        yield finish_table(table, own, settings.dice, findings.problems if is_whole else [])


def _by_name(tables: Iterable[Table]) -> dict[str, Table]:
    return by_key((table.name, table) for table in tables)


def _with_column_tables(tables: dict[str, Table], settings: Settings) -> dict[str, Table]:
    """Return the tables, and one more for each column that a step takes things from."""
    steps = [part for root in (settings, *tables.values()) for part in root.parts() if isinstance(part, Step)]
    return _by_name([*tables.values(), *column_tables(tables, steps, settings)])


def _book_files(folder: GameFolder, labels: Labels, findings: Findings) -> BookFiles:
    """Return the book's Markdown files. Raise UserError if one cannot be read, so that no book lacks a chapter."""
    faults: list[Problem] = []
    files = book_files(folder, labels("quotes"), faults)
    if faults:
        raise UserError(*findings.problems, *faults)
    return files


def _markdown_chapters(
    files: BookFiles, folder: GameFolder, settings: Settings, labels: Labels, before: int, findings: Findings
) -> tuple[Chapter, ...]:
    if not files.published:
        return ()
    from generator.content.book.reader import markdown_chapters  # most games have none

    chapters = markdown_chapters(files.published, folder, settings.title, labels, before + 1, findings.problems)
    if not chapters:
        empty = Problem("This has nothing to print.", "Start it with: # A chapter", files.published[0].place, True)
        if not (before or settings.creation):
            raise UserError(*findings.problems, replace(empty, warning=False))
        findings.problems.append(empty)
    return chapters


def _with_kinds_as_used(game: Game) -> Game:
    """Return the game with a kind declared for each one that it uses.

    A game need not list its kinds. One that does is held to the list, which catches misspellings.
    """
    used = (part.kind for part in game.for_gm().parts if isinstance(part, Entry | Step | TableSettings) and part.kind)
    kinds = {
        name: Kind.model_construct(name=name[:1].upper() + name[1:]) for name in by_key((k, k) for k in used).values()
    }
    return replace(game, settings=game.settings.model_copy(update={"kinds": kinds})) if kinds else game


def _with_named_slots_counted(settings: Settings) -> Settings:
    """Return the settings with as many `slots` as the sheet names, unless they give their own number."""
    if settings.slots or not (count := sum(settings.sheet.named_slots.values())):
        return settings
    return settings.model_copy(update={"slots": parse_formula(str(count), settings.sheet.where("grid"))})


def _with_own_articles(labels: Labels, language: str) -> Labels:
    """Return the labels with the language's articles, unless the game gives its own. English ones would be wrong."""
    language = language.lower().partition("-")[0]
    if language == "en" or labels("articles") != default_labels()["articles"]:
        return labels
    return Labels({**labels.words, "articles": _ARTICLES.get(language, "")})


def _with_own_die_letter(game: Game) -> Game:
    """Return the game with its language's letter for a die, if it types that letter and has no label for it."""
    letter = _DIE_LETTERS.get(game.settings.language.lower().partition("-")[0])
    if (
        letter
        and game.labels("die_letter") == "d"
        and any(d.letter == letter.lower() for _, _, d in typed_dice(game.parts))
    ):
        return replace(game, labels=Labels({**game.labels.words, "die_letter": letter}))
    return game


def _read_files(folder: GameFolder, files: Mapping[str, ContentFile], findings: Findings) -> dict[str, Raw]:
    """Return each YAML file's nodes, by its path in lower case without the ending."""
    roots: dict[str, Raw] = {}
    size = nodes = 0
    for stem, (name, data, place) in files.items():
        if not name.lower().endswith(YAML_SUFFIXES):
            continue
        file = read_yaml(data, place.file, partial(judge, stem) if place.file in findings.to_mend else None)
        size += max(len(data), file.characters)
        nodes += file.nodes
        if size > limits.FOLDER_BYTES or nodes > limits.FOLDER_NODES:
            raise too_much_yaml(place)
        findings.problems.extend(file.problems)
        if findings.too_many_problems:
            raise UserError(*findings.problems)
        if file.root is None:
            findings.unread += [stem, *file.place.lines]
        elif "/" in stem and isinstance(file.root, Fields) and {"format", "game"} <= {*map(key, file.root)}:
            cause = "This is a character's file, so it is not read as part of the game."
            findings.problems.append(Problem(cause, "Move it to the project's characters folder.", place, warning=True))
        else:
            roots[stem] = file.root
    if "game" not in files and "game" not in findings.unread:
        findings.problems.append(_no_settings(folder, roots))
    return roots


def _no_settings(folder: GameFolder, roots: dict[str, Raw]) -> Problem:
    """Return the problem that game.yaml is missing. A file that seems to be it, misnamed, is taken out of `roots`.

    Only a file that holds a title, or one that is not read at all, can be game.yaml under another name.
    """
    titled = [
        stem
        for stem, root in roots.items()
        if isinstance(root, Fields) and "entries" not in root and "title" in map(key, root)
    ]
    unread = (name for name in folder.names() if PurePath(name).stem.lower() not in roots)
    with_a_title = (name for name in folder.names() if PurePath(name).stem.lower() in titled)
    near = next(with_a_title, None) or closest("game.yaml", unread, 0.75)
    if not near:
        fix = "It holds the title and the rules. Put it back from a copy, or write one that starts: title: My Game"
        return Problem("This game's game.yaml is missing.", fix, Place(folder.label("game.yaml")))
    roots.pop(PurePath(near).stem.lower(), None)
    return Problem(
        "This game has no game.yaml.", f'Did you mean "game.yaml"? Rename {near}.', Place(folder.label(near))
    )


def _table_files(roots: Mapping[str, Raw], findings: Findings) -> dict[str, Raw]:
    """Return the files that have no special name. One that is plainly a special file, misnamed, is reported instead."""
    found = {}
    for stem, root in roots.items():
        if stem in SPECIAL_FILES:
            continue
        misspelt = closest(stem, (name for name in SPECIAL_FILES if name not in roots), cutoff=0.74)
        copied = next((name for name in SPECIAL_FILES if re.match(rf"(copy of )?{name}[\W\d_]", stem)), None)
        meant = misspelt or copied
        if meant and suits_no_table(root):
            fix = f'Did you mean "{meant}.yaml"? Rename the file; or, if it is a spare, move it away.'
            if meant == "adventure":
                fix += f" A further adventure goes in the folder {ADVENTURES}."
            findings.problems.append(Problem("This file's name is not one that is known.", fix, Place(root.place.file)))
            findings.unread += root.place.lines
        else:
            found[stem] = root
    return found
