"""The site command."""

from dataclasses import fields

from typer import Context

from generator.cli.command import report
from generator.cli.options import Common, Count, Ink, Wanted
from generator.cli.printing import STACK
from generator.content.problems import UserError


def site(context: Context, wanted: Wanted, common: Common, ink: Ink, count: Count = STACK) -> None:
    """An edition for phones, with the latest pregens, as files for any static host."""
    from generator.jobs.shop import Shop
    from generator.jobs.site import build_site, publish
    from generator.pages.site import HOME
    from generator.rules.making import deal_stack
    from generator.saves.stacks import latest_stack, store_stack

    order = wanted.order(count)
    game = common.open()
    asked = any(_was_typed(context, option) for option in ("count", *(field.name for field in fields(wanted))))
    latest = None if asked else latest_stack(game)
    party = latest or list(deal_stack(game, order))
    print(f"Seed {party[0].seed}" + " (the latest stack)" * bool(latest))
    shop = Shop(game, ink.printing(common))
    files = build_site(shop, party)
    if common.strict and shop.warnings:
        raise UserError(*shop.warnings)
    report(shop.warnings)
    if not latest:  # first, so that every character on a site can be kept
        store_stack(game, party)
    folder = common.out / game.name / "site"
    publish(files, folder)
    print(folder / HOME, *(folder / name for name in files if name.endswith(".pdf")), sep="\n")


def _was_typed(context: Context, option: str) -> bool:
    """So that --level 1 asks for a new stack, though 1 is the default."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"
