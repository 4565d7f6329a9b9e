"""The site command."""

from dataclasses import fields

from typer import Context

from generator.cli.options import Common, Count, Ink, Wanted
from generator.cli.printing import STACK
from generator.cli.run import press_run


def site(context: Context, wanted: Wanted, common: Common, ink: Ink, count: Count = STACK) -> None:
    """An edition for phones, with the latest pregens, as files for any static host."""
    with press_run(common, ink, processes=2) as press:
        from generator.jobs.site import build_site, publish
        from generator.pages.site import HOME
        from generator.rules.making import deal_stack
        from generator.saves.stacks import latest_stack, store_stack

        order = wanted.order(count)
        game = common.open()
        options = ("count", "variant", *(field.name for field in fields(wanted)))
        latest = None if any(_was_typed(context, option) for option in options) else latest_stack(game)
        game, party = latest or (game, list(deal_stack(game, order)))
        print(f"Seed {party[0].seed}" + " (the latest stack)" * bool(latest))
        files = press.make(game, lambda shop: build_site(shop, party))
    if not latest:  # first, so that every character on a site can be kept
        store_stack(game, party)
    folder = common.out / game.name / "site"
    publish(files, folder)
    print(folder / HOME, *(folder / name for name in files if name.endswith(".pdf")), sep="\n")


def _was_typed(context: Context, option: str) -> bool:
    """So that --level 1 asks for a new stack, though 1 is the default."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"
