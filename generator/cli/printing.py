"""The commands that print. Each starts its engines before it reads the game, so that they start up meanwhile."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from generator.cli.messages import note, notes
from generator.cli.options import STACK, CharacterOptions, CommonOptions, Count, InkOptions
from generator.cli.writing import write_outputs
from generator.common import limits
from generator.common.errors import UserError, errors_in, refuse
from generator.common.names import slug, suggest
from generator.documents.catalog import DOCUMENTS, Job, every_job

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.documents.builder import Builder
    from generator.press.engine import Engine, Printed, Progress
    from generator.press.store import Store
    from generator.rules.character import Character

_BOOKS = ("book", "booklet")
_TO_SPARE = 2  # pregens in a pack, so that the last player to pick still has a choice
Files = Annotated[
    list[Path] | None,
    Argument(metavar="[FILE]...", help="Saved characters, or a folder of them.", show_default=False),
]


def command_for(name: str) -> Callable[..., None]:
    document = DOCUMENTS[name]

    def command(
        *,
        context: Context,
        wanted: CharacterOptions = CharacterOptions(),  # noqa: B008
        common: CommonOptions,
        ink: InkOptions,
        count: Count = STACK,
        files: Files = None,
        players: Annotated[
            int | None, Option(metavar="N", help="Size it and word it for this many, besides the GM.")
        ] = None,
        which: Annotated[
            str | None, Argument(metavar="[NAME]", help="Its file's name or its title. By default, every one.")
        ] = None,
        seed: Annotated[str | None, Option(help="The same seed gives the same rolls. By default, a new one.")] = None,
        fillable: Annotated[bool, Option("--fillable", help="With form fields to type in.")] = False,
        wishes: Annotated[
            list[str] | None,
            Option("--with", metavar="ENTRY", help="A playbook: what this class gives, and its options. Repeatable."),
        ] = None,
        half: Annotated[bool, Option("--half", help="Character sheets two to a page.")] = False,
        print_shop: Annotated[bool, Option("--print-shop", help="The inside and the cover apart, with bleed.")] = False,
        roster: Annotated[
            bool | None, Option(help="End with a list of them for the GM. By default, all but a lone sheet do.")
        ] = None,
        backs: Annotated[bool, Option(help="A page of backs behind each page.")] = True,
    ) -> None:
        is_book, is_stack = name in _BOOKS, document.has_stack and not document.parts
        eager = not is_book or _was_edited(common, name)
        with _engines(2 if document.has_stack or is_book else 1, eager, once=is_stack) as engines:
            from generator.rules.making import deal_stack

            if players is not None and not 1 <= players <= limits.PLAYERS:
                raise refuse(f"--players {players} is past the limit.", f"Use a number from 1 to {limits.PLAYERS}.")
            if players and not _was_typed(context, "count"):
                count = players + _TO_SPARE
            order = (wanted if seed is None else replace(wanted, seed=seed)).order(count)
            game, party = _saved_party(context, common, files) if files else (common.open(), [])
            game = replace(game, players=players) if players else game
            if name != "gm" and not document.exists_for(game):
                game.require_characters()
            if document.has_stack and not files:
                party = list(deal_stack(game, order))
            if document.has_stack and (not files or _pack_has_rolls(game)):
                print(f"Seed {order.seed}")
            printing, chosen = replace(ink.printing(common, fillable), half_page=half), tuple(wishes or ())
            job = Job(name, game, printing, tuple(party), roster, backs, chosen=chosen, seed=order.seed)
            jobs = _adventures(job, which) if document.one_for_each else [job]
            jobs = [job.part("book-inside"), job.part("book-cover")] if print_shop else jobs
            built = _print(
                common, engines, jobs, f"-with-{slug(' '.join(chosen))[:50]}" if chosen else _whose(files or ())
            )
        if "roster" in document.options:
            _say_where_gm_notes_are(job)
        if print_shop:
            from generator.documents.print_shop import what_to_order

            print(what_to_order(job, built[jobs[0]].pages))
        if document.advice:
            print(game.labels(document.advice(job)))

    offered = {"context", "common", "ink", *document.options, *(("wanted", "count") if document.has_stack else ())}
    parameters = [p for p in inspect.signature(command).parameters.values() if p.name in offered]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__name__, command.__doc__ = name, document.about
    return command


def _say_where_gm_notes_are(job: Job) -> None:
    if not any(character.gm_notes for character in job.party):
        return
    if job.has_roster:
        note("The roster at the end has the GM's notes. For files to send to the players, add --no-roster.")
    elif job.roster is None:
        note("The GM's notes are not in these files. To print them on a page of their own, add --roster.")


def _was_edited(common: CommonOptions, document: str) -> bool:
    """Only a guess, made before the game is read, at whether the engines will have work and should start up now."""
    from generator.content.files.project import CACHE, find_game

    try:
        game = find_game(common.game, common.content).path
        out = common.out_folder()
        printed = (out / game.name / f"{document}.pdf").stat().st_mtime
        return not (out / CACHE).is_dir() or any(file.lstat().st_mtime > printed for file in (game, *game.rglob("*")))
    except OSError:
        return True


def _pack_has_rolls(game: "Game") -> bool:
    from generator.rules.adventures import has_rolls

    return bool(game.gm.in_pack and has_rolls(game.gm.in_pack))


def _adventures(job: Job, which: str | None) -> list[Job]:
    from generator.rules.adventures import has_rolls

    adventures = job.game.gm.adventures
    if not adventures:
        raise refuse("This game has no adventures.", f"Write one as {job.game.folder.label('adventures/first.md')}.")
    jobs = job.each(job.name)
    if which:
        typed = slug(re.sub(r"^(.*[/\\])?adventures[/\\]|\.(md|markdown|ya?ml)$", "", which, flags=re.IGNORECASE))
        titled = [one for one in jobs if slug(adventures[one.adventure].name) == typed]
        jobs = [one for one in jobs if one.adventure == typed] or titled
    if not jobs:
        if errors := errors_in(job.game.gm.problems_of(adventures.values())):  # its title may be what is unreadable
            raise UserError(*errors)
        raise refuse(f'This game has no adventure "{which}".', suggest(which or "", adventures))
    if any(has_rolls(adventures[one.adventure]) for one in jobs):
        print(f"Seed {job.seed}")
    return jobs


def _saved_party(context: Context, common: CommonOptions, files: Sequence[Path]) -> tuple["Game", list["Character"]]:
    from generator.cli.character_files import open_party

    for name, option in {"count": "--count", "level": "--level", "wishes": "--with", "names": "--name"}.items():
        if _was_typed(context, name):
            raise refuse(f"{option} is for rolling characters, and these are saved ones.", f"Leave out {option}.")
    return open_party(common, files)


def _whose(files: Sequence[Path]) -> str:
    """The end of the outputs' name, so that saved characters do not replace the usual document."""
    if len(files) == 1 and not files[0].is_dir():
        return f"-{slug(files[0].stem)[:50] or 'character'}"
    return "-party" if files else ""


def all_(wanted: CharacterOptions, common: CommonOptions, ink: InkOptions, count: Count = STACK) -> None:
    """Every document of every game, or of one with --game."""
    with _engines(2) as engines:
        from generator.content.files.project import content_folder, game_here, games_in
        from generator.rules.making import deal_stack

        order = wanted.order(count)
        names = () if common.game or game_here(common.content) else games_in(content_folder(common.content))
        games = [common.open(folder, whole=True) for folder in common.folders(names or [common.game])]
        # One --level serves them all: a game without levels stays at the first.
        orders = {g: order if g.settings.level_up else replace(order, level=1) for g in games}
        parties = {g: list(deal_stack(g, orders[g])) if g.has_characters else [] for g in games}
        print(f"Seed {order.seed}")
        _print(
            common, engines, [job for g in games for job in every_job(g, ink.printing(common), parties[g], order.seed)]
        )


def site(
    context: Context,
    wanted: CharacterOptions,
    common: CommonOptions,
    ink: InkOptions,
    count: Count = STACK,
    files: Files = None,
) -> None:
    """An edition for phones, with the latest pregens or saved characters, as files for any static host."""
    with _engines(2) as engines:
        from generator.content.secrets import published
        from generator.documents.combining import build_site
        from generator.documents.outputs import SITE
        from generator.pages.site import HOME
        from generator.rules.making import deal_stack
        from generator.saves.stacks import latest_stack

        order = wanted.order(count)
        game, stored = _saved_party(context, common, files) if files else (common.open(), [])
        options = ("count", "variant", *(field.name for field in fields(wanted)))
        if not files and not any(_was_typed(context, option) for option in options):
            game, stored, warnings = latest_stack(game)
            common.warn(warnings)
        party = stored or (list(deal_stack(game, order)) if game.has_characters else [])
        if party and not files:
            print(f"Seed {party[0].seed}" + " (the latest stack)" * bool(stored))
        public = published(game)
        with _building(common, engines, store := _store(common)) as builder:
            built = build_site(builder, public, ink.printing(common), party)
    out = common.out_folder()
    folder = out / game.name / (SITE + _whose(files or ()))
    addressed = {f"{folder.name}/{name}": data for name, data in built.items()}
    write_outputs(out, {game: addressed}, {game: party} if party and not stored else {})
    store.save()
    print(folder / HOME, *(folder / name for name in built if name.endswith(".pdf")), sep="\n")
    notes(game.held_back)
    if names := [table.name for table in public.left_out]:
        how = f"To publish one, put a line such as [[table: {names[0]}]] in a chapter of book.yaml."
        note(
            f"Left off the site, since no chapter shows them and no character draws on them: {', '.join(names)}. {how}"
        )


def _was_typed(context: Context, option: str) -> bool:
    """So that --level 1 asks for a new stack, though 1 is the default."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


def _print(
    common: CommonOptions, engines: Sequence["Engine"], jobs: Sequence[Job], ending: str = ""
) -> dict[Job, "Printed"]:
    from generator.documents.outputs import document_files
    from generator.documents.reprinting import what_changed

    with _building(common, engines, store := _store(common)) as builder:
        built = builder.build_all(jobs)
    files: dict[Game, dict[str, bytes]] = {}
    for job, printed in built.items():
        files.setdefault(job.game, {}).update(document_files(printed, job.file_name + ending))
    out = common.out_folder()
    books = {out / job.game.name / f"{job.file_name}.pdf": job for job in built if job.name in _BOOKS}
    changes = [what_changed(path, built[job], store, job.name == "booklet") for path, job in books.items()]
    write_outputs(
        out, files, {job.game: job.party for job in jobs if job.document.has_stack and not job.has_saved_party}
    )
    print(*(out / game.name / name for game, own in files.items() for name in own if "/" not in name), sep="\n")
    for job, change in zip(books.values(), changes, strict=True):
        if change:
            print(f"{job.game.name}: {change}" if len(files) > 1 else change)
    for game in dict.fromkeys(job.game for job in jobs if job.name.startswith("book")):
        notes(game.held_back)
    store.save()
    return built


def _store(common: CommonOptions) -> "Store":
    from generator.content.files.project import CACHE
    from generator.press.store import Store

    return Store(common.out_folder() / CACHE)


def _engines(count: int, eager: bool = True, once: bool = False) -> AbstractContextManager[list["Engine"]]:
    from generator.press.workers import started_engines

    return started_engines(count, eager, once)


@contextmanager
def _building(common: CommonOptions, engines: Sequence["Engine"], store: "Store") -> Iterator["Builder"]:
    from generator.documents.builder import Builder

    with _progress_bar() as progress:
        yield (builder := Builder(engines, progress, store=store))
    common.warn(builder.warnings)
    notes(sorted(builder.notes))


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    """On a terminal only. It goes away when the job is done."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:

        def show(stage: str, done: int, total: int | None) -> None:
            if not bar.tasks or bar.tasks[-1].description != stage:
                for task in bar.tasks:
                    bar.update(task.id, visible=False)
                bar.add_task(stage, total=total)
            bar.update(bar.tasks[-1].id, completed=done)

        yield show
