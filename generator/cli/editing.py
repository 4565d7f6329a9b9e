"""The commands for someone editing a game."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli.messages import notes
from generator.cli.options import STACK, CharacterOptions, CommonOptions, InkOptions
from generator.common import limits
from generator.common.errors import Problem, refuse
from generator.common.invocation import as_typed_here
from generator.content.extent import Extent

if TYPE_CHECKING:
    from generator.content.files.folder import GameFolder
    from generator.content.game import Game


def check(common: CommonOptions) -> None:
    """Find every mistake in a game's files."""
    folder = common.folder()
    with _style_checker(common, folder) as try_style:  # Its worker starts before the slow imports.
        from generator.documents.checking import try_pictures, try_rules, try_templates

        game = common.open(folder, Extent.WHOLE)
        try_rules(game)
        warnings = try_pictures(game) + try_style(game)
    if folder.names("templates"):
        warnings += try_templates(game)
    common.warn(warnings)
    notes(game.held_back)
    entries = sum(len(table.entries) for table in game.tables.values())
    counted = f"{len(game.tables)} tables of {entries} entries" if game.tables else f"{len(game.book)} chapters"
    print(f"{game.settings.title}: no errors in {counted}.")


def _style_checker(
    common: CommonOptions, folder: "GameFolder"
) -> AbstractContextManager[Callable[["Game"], list[Problem]]]:
    from generator.content.files.folder import STYLE_FILE

    if STYLE_FILE not in folder.names():
        return nullcontext(lambda game: [])
    from generator.documents.style_checking import style_checker

    return style_checker(folder, common.store())


def odds(
    common: CommonOptions,
    bonuses: Annotated[
        list[int] | None, Option("--bonus", help="Show this bonus, target, number of dice or die size. Repeatable.")
    ] = None,
    files: Annotated[
        list[Path] | None, Argument(metavar="[FILE]...", help="Saved characters, or a folder of them, for a fight.")
    ] = None,
    against: Annotated[str | None, Option(metavar="FOES", help='Weigh a fight, such as "2 wolves, Troll".')] = None,
    players: Annotated[int | None, Option(min=1, max=limits.PLAYERS, help="With no files: how many fight.")] = None,
    level: Annotated[int | None, Option(help="With no files: their level.")] = None,
) -> None:
    """The exact odds of each check, or how a fight would go."""
    if against is None:
        if files or players or level:
            raise refuse("Characters have odds only in a fight.", 'Name the foes, like --against "2 wolves, Troll".')
        from generator.cli.odds_table import print_odds

        return print_odds(common.open(extent=Extent.RULES), tuple(bonuses or ()))
    if bonuses or (files and (players or level)):
        cause = "In a fight, the characters bring their own numbers."
        raise refuse(cause, "Leave out --bonus; and with files, --players and --level too.")
    from generator.cli.character_files import open_party
    from generator.cli.fights import print_fight

    game, party = open_party(common, files) if files else (common.open(), [])
    print_fight(game, against, party, players or game.players, 1 if level is None else level)


def new(
    common: CommonOptions,
    name: Annotated[str, Argument(help="The new game's folder name.")],
    source: Annotated[
        str, Option("--from", metavar="SOURCE", help="A game to copy, an edition's zip, or a Markdown file or folder.")
    ] = "starter",
) -> None:
    """Start a game of your own in the project's content folder."""
    from generator.content.files.project import CONTENT, in_project
    from generator.documents.new.game import new_game

    common.refuse_edition()
    files, changes = new_game(name, source, common.content or in_project(CONTENT))
    notes(changes)
    print(*files, sep="\n")
    elsewhere = f' --content "{common.content}"' if common.content else ""
    quoted = f'"{name}"' if " " in name else name
    print(as_typed_here(f"Edit those files, and then run: saddlestitch book --game {quoted}{elsewhere}"))


def rename(
    common: CommonOptions,
    old: Annotated[str, Argument(help="What it is called now. If several things are, the message says how to choose.")],
    new: Annotated[str, Argument(help="What to call it.")],
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE]...", help="Saved characters that are not in the project's characters folder."),
    ] = None,
) -> None:
    """Rename a thing in the game's files, its pictures and its saved characters."""
    from generator.cli.renaming_text import print_renaming
    from generator.content.files.project import find_game, stands_in
    from generator.content.loader import load_game
    from generator.saves.renaming import plan_renaming

    common.refuse_edition()
    folder = find_game(common.game, common.content)
    if not common.content and stands_in(folder):
        fix = f'Make a copy of your own first: saddlestitch new NAME --from "{folder.path.name}"'
        raise refuse(f"This is the bundled {folder.path.name}, which is not yours to change.", fix)
    renaming = plan_renaming(load_game(folder), old, new, files or ())
    common.warn(renaming.warnings)
    renaming.carry_out()
    print_renaming(renaming)


def serve(
    common: CommonOptions,
    ink: InkOptions,
    count: Annotated[int | None, Option(help="How many characters.")] = None,
    level: Annotated[int | None, Option(help="Their level.")] = None,
    seed: Annotated[str | None, Option(help="For the stack and the adventures. By default, as you left it.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="Where to listen on this computer; 0 is any free port.")] = 8765,
    browser: Annotated[bool, Option(help="Open it in your browser.")] = True,
) -> None:
    """See the pages in your browser, and edit the game beside them."""
    from generator.documents.checking import open_game
    from generator.preview.previewer import Previewer
    from generator.preview.secret import open_browser
    from generator.preview.server import run_preview

    def ready(address: str) -> None:
        print(f"Open {address} in your browser.\nIt follows every save in {folder.label('')}.")
        print("Press Ctrl-C to stop.", flush=True)
        if browser:
            open_browser(address)

    common.refuse_edition()
    folder = common.folder()
    first = CharacterOptions(1 if level is None else level, seed).order(STACK if count is None else count)
    given = [name for name, typed in (("count", count), ("level", level), ("seed", seed)) if typed is not None]
    opener = partial(open_game, variants=common.variant or (), strict=common.strict)
    store = common.store(saves=False)  # What is typed in the preview stays off the disk.
    previewer = Previewer(opener, ink.printing(common), common.strict, store)
    run_preview(folder, previewer, first, given, port, common.out_folder(), ready)
    print("\nThe preview has stopped.")
