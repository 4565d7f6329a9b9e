"""The commands that print. Each starts its engines before it reads the game, so that they start up meanwhile."""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, Context, Option

from generator.cli.messages import note, notes
from generator.cli.options import STACK, CharacterOptions, CommonOptions, Count, InkOptions
from generator.cli.writing import write_outputs
from generator.common import limits
from generator.common.errors import refuse
from generator.common.names import slug
from generator.content.extent import Extent
from generator.documents.catalog import DOCUMENTS, Job, every_job

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.content.secrets import Published
    from generator.documents.builder import Builder
    from generator.press.engine import Engine, Printed, Progress
    from generator.press.store import Store
    from generator.rules.character import Character
    from generator.rules.making import CharacterOrder

_ENGINES = 2
_TO_SPARE = 2  # A pack has this many more pregens than players, so that the last to pick still has a choice.
Files = Annotated[
    list[Path] | None,
    Argument(metavar="[FILE]...", help="Saved characters, or a folder of them.", show_default=False),
]


class DocumentOptions(NamedTuple):
    """The options that only some documents have. The catalog names each document's own."""

    files: Files = None
    players: Annotated[int | None, Option(metavar="N", help="Size it and word it for this many, besides the GM.")] = (
        None
    )
    which: Annotated[
        str | None, Argument(metavar="[NAME]", help="Its file's name or its title. By default, every one.")
    ] = None
    adventure: Annotated[
        str | None, Option(metavar="NAME", help="The evening's adventure. By default, the game's first.")
    ] = None
    seed: Annotated[str | None, Option(help="The same seed gives the same rolls. By default, a new one.")] = None
    fillable: Annotated[bool, Option("--fillable", help="With form fields to type in.")] = False
    wishes: Annotated[
        list[str] | None,
        Option("--with", metavar="ENTRY", help="A playbook: what this class gives, and its options. Repeatable."),
    ] = None
    half: Annotated[bool, Option("--half", help="Character sheets two to a page.")] = False
    print_shop: Annotated[bool, Option("--print-shop", help="The inside and the cover apart, with bleed.")] = False
    spine: Annotated[
        float | None,
        Option(metavar="MM", min=1, max=150, help="With --print-shop: the spine's width, as the shop gives it."),
    ] = None
    one_sided: Annotated[bool, Option("--one-sided", help="The fronts and the backs apart, with a test sheet.")] = False
    roster: Annotated[
        bool | None, Option(help="End with a list of them for the GM. By default, all but a lone sheet do.")
    ] = None
    backs: Annotated[bool, Option(help="A page of backs behind each page.")] = True


_DOCUMENT_OPTIONS = inspect.signature(DocumentOptions).parameters.values()


def command_for(name: str) -> Callable[..., None]:
    """Return the command that prints this document, with the options that the catalog gives it."""
    document = DOCUMENTS[name]

    def command(
        *,
        context: Context,
        wanted: CharacterOptions = CharacterOptions(),  # noqa: B008
        common: CommonOptions,
        ink: InkOptions,
        count: Count = STACK,
        **given: Any,
    ) -> None:
        own = DocumentOptions(**given)
        if own.spine and not own.print_shop:
            raise refuse("Only a book for a print shop has a spine.", "Add --print-shop, or leave out --spine.")
        with _engines() as engines:
            order = _order(context, wanted, count, own)
            job = _job(name, context, common, ink, own, order)
            jobs = job.as_asked(own.which or own.adventure or "", own.print_shop or own.one_sided)
            if any(one.uses_seed for one in jobs):
                print(f"Seed {job.seed}")
            built = _print(common, engines, jobs, _ending(own))
        _advise(jobs[0] if own.adventure or own.one_sided else job, built[jobs[0]], own.print_shop)

    offered = {"context", "common", "ink", *document.options}
    if document.has_stack:
        offered |= {"wanted", "count"}
    every = [*inspect.signature(command).parameters.values(), *_DOCUMENT_OPTIONS]
    parameters = [one.replace(kind=one.KEYWORD_ONLY) for one in every if one.name in offered]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__name__ = name
    command.__doc__ = document.about
    return command


def _order(context: Context, wanted: CharacterOptions, count: int, own: DocumentOptions) -> "CharacterOrder":
    """Return the characters and the seed that the options ask for."""
    if own.players is not None:
        if not 1 <= own.players <= limits.PLAYERS:
            raise refuse(f"--players {own.players} is past the limit.", f"Use a number from 1 to {limits.PLAYERS}.")
        if not _was_typed(context, "count"):
            count = own.players + _TO_SPARE
    if own.seed is not None:
        wanted = replace(wanted, seed=own.seed)
    return wanted.order(count)


def _job(
    name: str, context: Context, common: CommonOptions, ink: InkOptions, own: DocumentOptions, order: "CharacterOrder"
) -> Job:
    """Open the game, and return the document's job with its saved or newly dealt characters."""
    from generator.rules.making import deal_stack

    game, party = _game_and_saved_party(context, common, own.files)
    if own.players:
        game = replace(game, players=own.players)
    document = DOCUMENTS[name]
    document.require_content(game)
    if document.has_stack and not own.files:
        party = list(deal_stack(game, order))
    printing = replace(ink.printing(common, own.fillable), half_page=own.half, spine=own.spine or 0)
    chosen = tuple(own.wishes or ())
    return Job(name, game, printing, tuple(party), own.roster, own.backs, chosen=chosen, seed=order.seed)


def _ending(own: DocumentOptions) -> str:
    """Return the end of the outputs' name, so that a playbook or saved characters do not replace the usual document."""
    if own.wishes:
        return f"-with-{slug(' '.join(own.wishes))[:50]}"
    return _whose(own.files or ())


def _advise(job: Job, first: "Printed", for_print_shop: bool) -> None:
    """Say what the user should know before printing or sending the files."""
    if "roster" in job.document.options:
        _say_where_gm_notes_are(job)
    if "adventure" in job.document.options and job.has_saved_party and not job.adventure and job.game.gm.adventures:
        later = (name for name, one in job.game.gm.adventures.items() if one is not job.adventure_in_pack)
        example = f'--adventure "{next(later, "NAME")}"'
        note(f"This is the pack for a first evening. For a later one, name its adventure, as in {example}.")
    if for_print_shop:
        from generator.documents.print_shop import what_to_order

        print(what_to_order(job.game, job.printing, first.pages))
    if job.document.advice:
        print(job.game.labels(job.document.advice(job)))


def _say_where_gm_notes_are(job: Job) -> None:
    if not any(character.gm_notes for character in job.party):
        return
    if job.has_roster:
        note("The roster at the end has the GM's notes. For files to send to the players, add --no-roster.")
    elif job.roster is None:
        note("The GM's notes are not in these files. To print them on a page of their own, add --roster.")


def _game_and_saved_party(
    context: Context, common: CommonOptions, files: Sequence[Path] | None
) -> tuple["Game", list["Character"]]:
    """Open the characters' files and their game. With no files, open the game that the options name."""
    if not files:
        return common.open(), []

    from generator.cli.character_files import open_party

    for name, option in {"count": "--count", "level": "--level", "wishes": "--with", "names": "--name"}.items():
        if _was_typed(context, name):
            raise refuse(f"{option} is for rolling characters, and these are saved ones.", f"Leave out {option}.")
    return open_party(common, files)


def _whose(files: Sequence[Path]) -> str:
    """Return the end of the outputs' name for these saved characters, or "" if there are none."""
    from generator.documents.outputs import OF_A_PARTY

    if len(files) == 1 and not files[0].is_dir():
        return f"-{slug(files[0].stem)[:50] or 'character'}"
    return OF_A_PARTY if files else ""


def all_(wanted: CharacterOptions, common: CommonOptions, ink: InkOptions, count: Count = STACK) -> None:
    """Every document of every game, or of one with --game."""
    with _engines() as engines:
        from generator.content.files.project import content_folder, game_here, games_in
        from generator.rules.making import deal_stack

        order = wanted.order(count)
        is_one = common.game or common.edition or game_here(common.content)
        names = () if is_one else games_in(content_folder(common.content))
        games = [common.open(folder, Extent.WHOLE) for folder in common.folders(names or [common.game])]
        jobs = []
        for game in games:
            # One --level serves them all, so a game without levels stays at the first.
            own_order = order if game.settings.level_up else replace(order, level=1)
            party = deal_stack(game, own_order) if game.has_characters else []
            jobs += every_job(game, ink.printing(common), party, order.seed)
        print(f"Seed {order.seed}")
        _print(common, engines, jobs)


def changes(
    common: CommonOptions,
    ink: InkOptions,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="The edition. By default, the latest.")] = None,
) -> None:
    """A page for the players on what has changed since an edition, and what to print again."""
    with _engines() as engines:
        from generator.documents.changes import changes_job

        game = common.open()
        job = changes_job(game, name, ink.printing(common))
        common.warn(warning for warning in job.game.warnings if warning not in game.warnings)
        built = _print(common, engines, [job])
    print(built[job].advice)


def site(
    context: Context,
    wanted: CharacterOptions,
    common: CommonOptions,
    ink: InkOptions,
    count: Count = STACK,
    files: Files = None,
) -> None:
    """An edition for phones, with the latest pregens or saved characters, as files for any static host."""
    with _engines() as engines:
        from generator.content.secrets import published
        from generator.documents.outputs import SITE
        from generator.documents.publishing import build_site
        from generator.pages.site import HOME
        from generator.rules.making import deal_stack
        from generator.saves.stacks import latest_stack

        order = wanted.order(count)
        game, stored = _game_and_saved_party(context, common, files)
        options = ("count", "variant", *(field.name for field in fields(wanted)))
        if not files and not any(_was_typed(context, option) for option in options):
            game, stored, warnings = latest_stack(game)
            common.warn(warnings)
        party = stored
        if not stored and game.has_characters:
            party = list(deal_stack(game, order))
        if party and not files:
            print(f"Seed {party[0].seed} (the latest stack)" if stored else f"Seed {party[0].seed}")
        public = published(game)
        store = common.store()
        with _building(common, engines, store) as builder:
            built = build_site(builder, public, ink.printing(common), party)
    out = common.out_folder()
    folder = out / game.name / (SITE + _whose(files or ()))
    addressed = {f"{folder.name}/{name}": data for name, data in built.items()}
    write_outputs(out, {game: addressed}, {game: party} if party and not stored else {})
    store.save()
    print(folder / HOME, *(folder / name for name in built if name.endswith(".pdf")), sep="\n")
    notes(game.held_back)
    _say_what_is_left_off(public)


def _say_what_is_left_off(public: "Published") -> None:
    if names := [table.name for table in public.left_out]:
        how = f"To publish one, put a line such as [[table: {names[0]}]] in a chapter of book.yaml."
        note(
            f"Left off the site, since no chapter shows them and no character draws on them: {', '.join(names)}. {how}"
        )


def _was_typed(context: Context, option: str) -> bool:
    """Say whether the option was typed. So --level 1 asks for a new stack, though 1 is the default."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


def _print(
    common: CommonOptions, engines: Sequence["Engine"], jobs: Sequence[Job], ending: str = ""
) -> dict[Job, "Printed"]:
    """Build the jobs, write their files with this ending to their names, and say what was written."""
    from generator.content.files.project import FIRST_BUILDS
    from generator.documents.outputs import document_files
    from generator.documents.reprinting import what_changed
    from generator.press.store import Store

    store = common.store()
    with _building(common, engines, store) as builder:
        built = builder.build_all(jobs)
    files: dict[Game, dict[str, bytes]] = {}
    for job, printed in built.items():
        files.setdefault(job.game, {}).update(document_files(printed, job.file_name + ending))
    out = common.out_folder()
    first_builds = Store(out / FIRST_BUILDS)
    changes = what_changed(built, engines, store, first_builds)
    stacks = {job.game: job.party for job in jobs if job.document.has_stack and not job.has_saved_party}
    write_outputs(out, files, stacks)
    print(*(out / game.name / name for game, own in files.items() for name in own if "/" not in name), sep="\n")
    for game, change in changes:
        print(f"{game.name}: {change}" if len(files) > 1 else change)
    for game in dict.fromkeys(job.game for job in jobs if job.document.is_book):
        notes(game.held_back)
    store.save()
    first_builds.save()
    return built


def _engines() -> AbstractContextManager[list["Engine"]]:
    from generator.press.workers import started_engines

    return started_engines(_ENGINES)


@contextmanager
def _building(common: CommonOptions, engines: Sequence["Engine"], store: "Store") -> Iterator["Builder"]:
    """Give a builder that shows its progress, and report its warnings and notes at the end."""
    from generator.documents.builder import Builder

    with _progress_bar() as progress:
        builder = Builder(engines, progress, store=store)
        yield builder
    common.warn(builder.warnings)
    notes(sorted(builder.notes))


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    """Give a function that shows progress, on a terminal only. The bar goes away when the job is done."""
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
