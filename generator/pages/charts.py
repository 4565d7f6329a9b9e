"""A check's odds as stacked bars."""

from dataclasses import dataclass

from generator.content.dice import signed
from generator.content.game import Game
from generator.content.model.checks import Check
from generator.rules.odds import odds_table, percent


@dataclass(frozen=True)
class Bar:
    label: str
    shares: tuple[float, ...]  # out of 100, worst band first
    figures: tuple[str, ...]


@dataclass(frozen=True)
class Chart:
    check: Check
    shades: tuple[str, ...]
    groups: tuple[tuple[str, tuple[Bar, ...]], ...]


def chart(game: Game, check: Check) -> Chart:
    # Even steps of grey, the worst band white, so that the bars read on any printer.
    greys = (
        255 - 200 * index // max(1, len(check.bands) - 1) // (2 if len(check.bands) == 2 else 1)
        for index in range(len(check.bands))
    )
    groups = []
    for rows in odds_table(check):
        bars = (
            Bar(
                str(row.bonus) if check.under else signed(row.bonus),
                tuple(10_000 * chance // 1 / 100 for chance in row.chances.values()),
                tuple(percent(chance) if chance else "–" for chance in row.chances.values()),
            )
            for row in rows
        )
        groups.append((rows[0].edge.name if rows[0].edge else game.labels("odds_plain"), tuple(bars)))
    return Chart(check, tuple("#" + f"{grey:02x}" * 3 for grey in greys), tuple(groups))
