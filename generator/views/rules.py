"""Checks, their odds and the steps that make a character, in the game's own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from generator.common.names import key
from generator.content.dice import Die, Faces
from generator.content.dice.rolls import Comparison, Dice, Pool, signed, with_minus
from generator.content.dice.stat_dice import StatDie
from generator.content.figures import printed
from generator.content.game import Game
from generator.content.model.checks import STAT, Band, Check, Edge, Natural
from generator.content.model.formula import Formula
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.rules.derived_stats import DerivedStats, may_hold, takes_any_stat
from generator.rules.odds import odds_table, percent
from generator.views.formulas import in_words

# The labels of failure and success, for each way in which a roll is compared.
_SIDES = {
    "≤": ("over", "at_or_under"),
    "<": ("at_or_over", "under"),
    "≥": ("under", "at_or_over"),
    ">": ("at_or_under", "over"),
}


def check_roll(game: Game, check: Check, bonus: int | None = None, stat: str = "") -> str:
    """Return the roll in words: "2d6 + stat", or with a character's number in it, "2d6+1"."""
    if bonus is None:
        only = (game.stats.get(key(name)) or game.values[key(name)] for name in check.stats if not check.stats[1:])
        return _any_roll(game, check, stat or next((known.name for known in only), game.labels(STAT)))
    # Two dice of one size are equal as numbers, whatever is added to them, so neither can be remembered.
    return (_roll_with if isinstance(bonus, StatDie) else _remembered_roll)(game, check, bonus)


def _roll_with(game: Game, check: Check, bonus: int) -> str:
    dice, added = check.roll_with(bonus)
    if check.under:
        return game.labels("roll_under", dice=game.spell_out(check.dice), stat=bonus)
    if check.use == "added" and not isinstance(bonus, StatDie):
        return game.spell_out(dice) + signed(added)
    if check.use == "many":  # the check itself says how they are read
        if not dice.pools:
            return game.spell_out(check.at_zero) if check.at_zero else number_text(game, check, 0)
        dice = replace(dice, pools=tuple(replace(pool, keep=len(pool.dice)) for pool in dice.pools), counting=None)
    return game.spell_out(dice.plus(added))


_remembered_roll = lru_cache(maxsize=64)(_roll_with)  # A stack has the same few rolls on every sheet.


def _any_roll(game: Game, check: Check, stat: str) -> str:
    text = game.spell_out(check.dice)
    if not check.names:
        return game.labels("roll_under" if check.under else "roll_plus", dice=text, stat=stat) if check.use else text
    names = {name.replace("_", "\xa0"): game.stats.get(key(name)) or game.values.get(key(name)) for name in check.names}
    shown = {name: known.name for name, known in names.items() if known}
    if (first := next((name for name in names if name not in shown), "")) and (
        key(first) == STAT or stat != game.labels(STAT)
    ):
        shown[first] = stat
    return re.sub(r"\w+(?:\xa0\w+)*", lambda word: shown.get(word[0], word[0]), text)


def number_text(game: Game, check: Check, number: int) -> str:
    """Return what a stat brings to the check, such as +2, 12, 3d6 or d8."""
    if isinstance(number, StatDie):
        return game.spell_out(Dice((Pool((Die(number.sides),), 1, counted=False),), number.bonus))
    pool, *others = check.dice.pools
    if pool.many and len(pool.many) == len(check.names) and not others and number >= 0:
        return f"{number}{pool.dice[0]._replace(explodes=False).in_words(game.labels.words)}"
    return signed(number) if check.use == "added" else with_minus(number)


def stat_text(game: Game, number: int) -> str:
    """Return a stat as the first check uses it. A score that has a modifier is a plain number."""
    if isinstance(number, StatDie):
        return Die(number.sides).in_words(game.labels.words)
    if game.settings.modifier:
        return with_minus(number)
    return number_text(game, game.settings.checks[0], number) if game.settings.checks else signed(number)


def own_rolls(game: Game, derived: DerivedStats) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the number's name and the roll of each check that only some numbers are rolled with."""
    for check in game.settings.checks:
        for name in check.stats:
            known = game.stats.get(key(name)) or game.values[key(name)]
            yield check.name, known.name, check_roll(game, check, derived.check_number(check, name))
        if not check.stats and not takes_any_stat(game, check) and check.use:
            yield check.name, "", check_roll(game, check, derived.check_number(check))


def band_range(game: Game, check: Check, band: Band) -> str:
    if check.against and band in check.plain_bands:
        return game.labels(_SIDES[check.against.sign][check.plain_bands.index(band)])
    if band.range and band.range.low is None and (band.range.high or 0) < 0:  # −1− is hard to read
        return str(Comparison("≤", band.range.high or 0))
    shown = (n.roll for n in check.naturals if key(band.name) in map(key, (n.always, n.at_least, *n.turns.values())))
    return str(band.range or next((roll[:1].upper() + roll[1:] for roll in shown if isinstance(roll, Faces)), ""))


def rule_notes(game: Game, check: Check) -> list[tuple[Natural | Edge, str]]:
    """Return the naturals and edges of a check, each with its own text or else one made from its data."""

    def turns(rule: Natural | Edge) -> list[str]:
        return [f"{was} → {becomes}" for was, becomes in rule.turns.items()]

    notes: list[tuple[Natural | Edge, str]] = [(note, note.text) for note in _dice_notes(game, check)]
    for natural in check.naturals:
        band = natural.always or natural.at_least
        effects = [f"{natural.roll} → {band}", *turns(natural)] if band else turns(natural)
        roll = "" if band or key(str(natural.roll)) == key(natural.name) else f"{natural.roll}: "
        # Its own text may say only what happens, and then nothing else says when.
        when = roll[:1].upper() + roll[1:] if not band and key(str(natural.roll)) not in key(natural.text) else ""
        notes.append((natural, when + natural.text if natural.text else f"{roll}{', '.join(effects)}."))
    for edge in check.edges:
        bonus = signed(edge.bonus) if edge.bonus else ""
        bonus += check.dice.thrown[0].in_words(game.labels.words) if bonus and check.adds_dice else ""
        effects = [game.spell_out(edge.dice) if edge.dice else "", bonus, *turns(edge)]
        notes.append((edge, edge.text or (", ".join(filter(None, effects)) + ".").replace("!.", "!")))
    return notes


@lru_cache(maxsize=8)  # each holds on to its game
def _dice_notes(game: Game, check: Check) -> tuple[Edge, ...]:
    """Return notes on what a newcomer cannot tell from the notation. They print as edges do."""
    t, notes = game.labels, {}
    if check.dice.explodes:
        notes[t("exploding")] = t("exploding_text")
    if any(die.is_fate for die in check.dice.thrown):
        notes[Die(3, is_fate=True).in_words(t.words)] = t("fate_die_text")
    if check.at_zero and check.use == "many":
        notes[t("no_dice")] = t("no_dice_text", dice=game.spell_out(check.at_zero))
        notes[t("no_dice")] += "".join(" " + t("no_dice_natural", natural=natural.name) for natural in check.naturals)
    return tuple(Edge.model_construct(name=name, text=text) for name, text in notes.items())


def printed_steps(game: Game, steps: Sequence[Step]) -> list[tuple[Step, str]]:
    """Return the steps that have a name or a text; or, if none has a name, every step in words of its own."""
    steps = [step for step in steps if may_hold(game, step.condition)]
    written = [step for step in steps if step.name or step.text] if any(step.name for step in steps) else steps
    return [(step, step.text or _step_text(game, step)) for step in written]


def _step_text(game: Game, step: Step) -> str:
    target = key(step.target)
    number = game.stats.get(target) or game.values.get(target)
    is_special = target in (EACH_STAT, ANY_STAT, RANDOM_STAT)
    if step.table and (found_by := _found_by(game, step)):
        return game.labels("step_find", table=f"[[{step.table}]]", numbers=found_by) + _taking(game, step)
    text = game.labels(
        "step_die" if step.add and game.largest_die is not None and target not in game.values else f"step_{step.verb}",
        dice=(game.spell_out(step.roll) if step.roll else "") + (f" + {_amount(game, step.plus)}" if step.plus else ""),
        amount=_amount(game, step.add),
        target=game.labels(target.replace(" ", "_")) if is_special else number.name if number else "",
        numbers=", ".join(stat_text(game, n) if isinstance(n, StatDie) else with_minus(n) for n in step.assign),
        table=f"[[{step.table}]]",
        entries=", ".join(name.rpartition("/")[2] for name in step.give),
        label=step.write.lower(),
    ) + _taking(game, step)
    notes = [f"×{step.times}"] if step.times > 1 else []
    if step.most is not None:
        most = stat_text(game, step.most) if isinstance(step.most, StatDie) else step.most
        notes.append(game.labels("at_most", number=most))
    return f"{text} ({', '.join(notes)})" if notes else text


def _found_by(game: Game, step: Step) -> str:
    if step.by or not step.pick:
        return ", ".join(_amount(game, n) if isinstance(n, Formula) else game.spell_out(n) for n in step.by)
    numbers = (game.stats.get(name) or game.values.get(name) for name in game.tables[key(step.table)].found_by)
    return ", ".join(number.name if number else game.labels("level") for number in numbers)


def _taking(game: Game, step: Step) -> str:
    return " " + game.labels("step_take", columns=", ".join(step.take)) if step.take else ""


def _amount(game: Game, formula: Formula | None) -> str:
    """Return a formula in words, since a step with no text of its own must still say its rule."""
    if formula and formula.constant is None:
        return in_words(game, formula) or printed(game, "", formula)
    return str(formula)


@dataclass(frozen=True)
class Bar:
    label: str
    shares: tuple[float, ...]  # out of 100, worst band first
    figures: tuple[str, ...]

    @property
    def starts(self) -> list[float]:
        return [round(start, 2) for start in accumulate(self.shares, initial=0.0)]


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
    for rows in odds_table(check, (), game.largest_die):
        bars = (
            Bar(
                number_text(game, check, row.bonus) if check.use else "",
                tuple(10_000 * chance // 1 / 100 for chance in row.chances.values()),
                tuple(percent(chance) if chance else "–" for chance in row.chances.values()),
            )
            for row in rows
        )
        groups.append((rows[0].edge.name if rows[0].edge else game.labels("odds_plain"), tuple(bars)))
    return Chart(check, tuple("#" + f"{grey:02x}" * 3 for grey in greys), tuple(groups))
