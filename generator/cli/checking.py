"""The commands for someone editing a game."""

from typing import Annotated

from typer import Argument, Option

from generator.cli.options import Common


def check(common: Common) -> None:
    """Find every mistake in a game's files."""
    from generator.jobs.opening import try_rules

    game = common.open()
    try_rules(game)
    if game.folder.names("templates"):
        from generator.jobs.proofing import try_templates

        common.heed(try_templates(game))
    entries = sum(len(table.entries) for table in game.tables.values())
    print(f"{game.settings.title}: no errors in {len(game.tables)} tables of {entries} entries.")


def odds(
    common: Common,
    bonuses: Annotated[
        list[int] | None, Option("--bonus", help="Show this bonus, or number to roll under. Repeatable.")
    ] = None,
) -> None:
    """The exact odds of each check."""
    from generator.cli.odds_table import print_odds

    print_odds(common.open(), tuple(bonuses or ()))


def new(
    common: Common,
    name: Annotated[str, Argument(help="The new game's folder name.")],
    source: Annotated[str, Option("--from", metavar="GAME", help="The game to copy.")] = "starter",
) -> None:
    """Start a game of your own in ./content."""
    from generator.jobs.new_game import new_game

    print(*new_game(name, source, common.content), sep="\n")
    elsewhere = f' --content "{common.content}"' if common.content else ""
    quoted = f'"{name}"' if " " in name else name
    print(f"Edit those files, and then run: saddlestitch book --game {quoted}{elsewhere}")
