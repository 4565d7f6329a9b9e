"""Odds on the terminal."""

from rich import box
from rich.console import Console
from rich.table import Column, Table

from generator.content.dice.notation import plain_signs
from generator.content.game import Game
from generator.rules.odds import odds_table, percent
from generator.views.rules import band_range, check_roll, number_text

_LEAST_WIDTH = 80  # Any narrower, and figures would be broken across lines.


def print_odds(game: Game, bonuses: tuple[int, ...]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = max(console.width, _LEAST_WIDTH)
    if not game.settings.checks:
        console.print("This game declares no checks.")
    for check in game.settings.checks:
        bands = (
            Column(f"{band.name}\n{band_range(game, check, band)}", justify="right", overflow="fold")
            for band in check.bands
        )
        table = Table(Column("", overflow="fold"), *bands, box=box.SIMPLE_HEAD)
        for rows in odds_table(check, bonuses, game.largest_die):
            for row in rows:
                bonus = plain_signs(number_text(game, check, row.bonus)) if check.use else ""
                label = f"{bonus} {row.edge.name if row.edge else ''}"
                table.add_row(label, *(f"{percent(chance)}%" for chance in row.chances.values()))
            table.add_section()
        console.print(f"{check.name}: {check_roll(game, check)}", style="bold")
        console.print(table)
