"""Checks, their odds and the steps that make a character, in the game's own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.common.names import key
from generator.content.dice import signed, with_minus
from generator.content.game import Game
from generator.content.model.checks import Band, Check, Edge, Natural
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.rules.derived_stats import may_hold
from generator.rules.odds import odds_table, percent


def check_roll(game: Game, check: Check, bonus: int | None = None, stat: str = "") -> str:
    """Such as 2d6 + stat, or with a character's number in it, 2d6+1."""
    dice = game.spell_out(check.dice)
    if bonus is not None and not check.under:
        return dice + signed(bonus)
    number = (stat or game.labels("stat")) if bonus is None else bonus
    return game.labels("roll_under" if check.under else "roll_plus", dice=dice, stat=number)


def stat_text(game: Game, number: int) -> str:
    """A bonus has its sign; a score has none."""
    rolls_under = any(check.under for check in game.settings.checks[:1])
    return with_minus(number) if rolls_under or game.settings.modifier else signed(number)


def band_range(game: Game, check: Check, band: Band) -> str:
    if check.under:
        return {check.bands[0]: game.labels("over"), check.bands[-1]: game.labels("at_or_under")}.get(band, "")
    return str(band.range or "")


def rule_notes(game: Game, check: Check) -> list[tuple[Natural | Edge, str]]:
    """The naturals and edges of a check, each with its own text or else one made from its data."""
    notes: list[tuple[Natural | Edge, str]] = [
        (natural, natural.text or f"{natural.roll} → {natural.always or natural.at_least}.")
        for natural in check.naturals
    ]
    for edge in check.edges:
        effects = [game.spell_out(edge.dice) if edge.dice else "", signed(edge.bonus) if edge.bonus else ""]
        effects += (f"{was} → {becomes}" for was, becomes in edge.turns.items())
        notes.append((edge, edge.text or ", ".join(filter(None, effects)) + "."))
    return notes


def printed_steps(game: Game, steps: Sequence[Step]) -> list[tuple[Step, str]]:
    """The steps that have a name or a text; or, if none has a name, every step in words made from its data."""
    steps = [step for step in steps if may_hold(game, step.condition)]
    written = [step for step in steps if step.name or step.text] if any(step.name for step in steps) else steps
    return [(step, step.text or _step_text(game, step)) for step in written]


def _step_text(game: Game, step: Step) -> str:
    target = key(step.target)
    number = game.stats.get(target) or game.values.get(target)
    is_special = target in (EACH_STAT, ANY_STAT, RANDOM_STAT)
    text = game.labels(
        f"step_{step.verb}",
        dice=(game.spell_out(step.roll) if step.roll else "") + (f" + {step.plus}" if step.plus else ""),
        amount=step.add,
        target=game.labels(target.replace(" ", "_")) if is_special else number.name if number else "",
        numbers=", ".join(map(with_minus, step.assign)),
        table=f"[[{step.table}]]",
        entries=", ".join(name.rpartition("/")[2] for name in step.give),
        label=step.write.lower(),
    )
    return f"{text} (×{step.times})" if step.times > 1 else text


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
