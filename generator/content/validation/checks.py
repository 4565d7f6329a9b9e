"""Checks: their dice take one number, every total has one result, and their odds are within the limits."""

from generator.common import limits
from generator.common.errors import Mistake, UserError
from generator.common.names import closest, key
from generator.content.dice import Faces
from generator.content.dice.notation import require_few
from generator.content.dice.rolls import Dice
from generator.content.dice.stat_dice import StatDie
from generator.content.model.base import Part
from generator.content.model.chart_rows import highest_that_matters, usual_numbers
from generator.content.model.checks import STAT, Check, Edge, Natural
from generator.content.tables.finishing import gaps_and_overlaps
from generator.content.validation.validator import Validator

# Other games' words for whichever stat is rolled.
_ANY_STAT = (
    STAT, "ability", "action", "approach", "attribute", "bonus", "gear", "mod", "modifier", "n", "pool", "rating",
    "score", "skill", "trait", "x",
)  # fmt: skip


def validate(validator: Validator) -> None:
    validator.no_repeats(validator.game.settings.checks, "the checks")
    for check in validator.game.settings.checks:
        validator.no_repeats(check.bands, f'the bands of "{check.name}"')
        validator.no_repeats(check.edges, f'the edges of "{check.name}"')
        rolls = _rolls(validator, check) if _one_number(validator, check) else []
        if rolls:
            _bands(validator, check, rolls)
            _every_band_can_happen(validator, check)
        _rules(validator, check, rolls)


def _one_number(validator: Validator, check: Check) -> bool:
    """Whether the names in its dice are known, and are all for one thing."""
    game, before = validator.game, len(validator.problems)
    others: list[tuple[Part, str, Dice | None]] = [(edge, "dice", edge.dice) for edge in check.edges]
    table = key(game.settings.stats)
    any_stat = (*_ANY_STAT, *game.kinds, key(game.labels(STAT)), table, table.removesuffix("s"))
    for part, field, dice in [(check, "dice", check.dice), (check, "at_zero", check.at_zero), *others]:
        uses, place = list(dice.uses() if dice else ()), part.where(field)
        if not dice or not uses:
            continue
        names = {key(name): name for name, _ in uses}
        for name in (names[k] for k in names if k not in (*any_stat, "level") and not game.has_number(k)):
            near = closest(name, (*(stat.name for stat in game.stats.values()), *game.settings.values, STAT))
            fix = f'Did you mean "{near.replace(" ", "_")}"?' if near else 'Write "stat" for whichever stat is rolled.'
            validator.report(f'This is not a dice roll: "{name}" is no stat or value.', fix, place)
        is_die = check.use == "die" or (check.use == "added" and game.largest_die is not None)
        if (
            field == "at_zero"
            or {use for _, use in uses} != {"against" if check.under else check.use}
            or (dice.against and check.against and dice.against.sign != check.against.sign)
            or any(sign < 0 for sign, _ in dice.added)
            or len({pool.dice for pool in dice.pools if pool.many}) > 1
            or (is_die and len(names) > 1)
        ):
            fix = "Name it once: as what is added, the number of dice, the die, or what they are compared with."
            validator.report("A check can use its stat in only one way.", fix, place)
        elif check.use == "die" and any(name in game.values or name == "level" for name in names):
            validator.report("Only a stat can be a check's die.", 'Name a stat, or write "stat".', place)
        elif check.use == "many" and game.largest_die is not None and not names.keys() <= game.values.keys():
            validator.report("Stats are dice in this game, not numbers of dice.", 'Write "stat die".', place)
    if check.at_zero and check.use != "many":
        fix = 'Delete it, or make the stat the number of dice: "stat d6".'
        validator.report('"at_zero" has no effect, as this check always has dice.', fix, check.where("at_zero"), True)
    return len(validator.problems) == before


def _rolls(validator: Validator, check: Check) -> list[Dice]:
    """All that its chart rolls; or none, if one of them is over a limit."""
    rolls, largest = [], validator.game.largest_die
    with validator.reporting(check.where("odds" if check.odds else "dice")):
        if largest is None and any(isinstance(number, StatDie) for number in check.odds):
            raise Mistake("Stats are not dice in this game.", "Write numbers.")
        for number in usual_numbers(check, largest):
            for edge in (None, *check.edges):
                try:
                    dice, added = check.roll_with(number, edge)
                except UserError as error:
                    raise Mistake(error.problems[0].cause, error.problems[0].fix) from None
                dice = check.read_alike(check.at_zero) if check.at_zero and not dice.pools else dice
                highest_that_matters(check, require_few(dice), added)
                rolls.append(dice)
        return rolls
    return []


def _bands(validator: Validator, check: Check, rolls: list[Dice]) -> None:
    if not validator.whole(check):
        return
    ranged = [(band.range, band) for band in check.bands if band.range]
    if check.against:
        if ranged or len(check.bands) < 2:
            way = "under" if check.against.sign in "<≤" else "over"
            cause = f"A roll-{way} check has a failure band and a success band, without ranges."
            validator.report(cause, "Write: bands: [Failure, Success]", check.where("bands"))
    elif not ranged:
        validator.report(
            "No band of this check has a range.", 'Give them ranges like "7 or less" and "8+".', check.where()
        )
    else:
        ends = [end for span, _ in ranged for end in (span.low, span.high) if end is not None]
        least, most = _reach(validator, check, rolls)
        # Only the ends of ranges can go wrong.
        totals = sorted({min(max(end + step, least), most) for end in ends for step in (-1, 0, 1)})
        problems = list(gaps_and_overlaps(totals, ranged))
        validator.problems += problems
        lows = [-limits.NUMBER if span.low is None else span.low for span, _ in ranged]
        if not problems and lows != sorted(lows):
            validator.report("Bands go from worst to best.", "Put the lowest range first.", check.where("bands"))


def _reach(validator: Validator, check: Check, rolls: list[Dice]) -> tuple[int, int]:
    """The least and the most that it can come to. A number that is added can push a total past either end."""
    if check.use == "added" and validator.game.largest_die is None:
        return -limits.NUMBER, limits.NUMBER
    more = [check.dice.given(lambda *_: limits.DICE // 10)] if check.use == "many" else []
    totals = [dice.totals() for dice in (*rolls, *more) if dice.pools] or [range(1)]
    bonus = max([0, *(edge.bonus for edge in check.edges if check.use in ("added", "die", ""))])
    return min(each[0] for each in totals), max(each[-1] for each in totals) + bonus


def _rules(validator: Validator, check: Check, rolls: list[Dice]) -> None:
    bands = [band.name for band in check.bands]
    for natural in check.naturals:
        if not validator.whole(natural):
            continue
        if (natural.always and natural.at_least) or not (
            natural.always or natural.at_least or natural.turns or natural.text
        ):
            cause = 'A natural needs either "always" or "at_least", or else "turns" or "text".'
            validator.report(cause, "Give it one.", natural.where())
        elif natural.always or natural.at_least:
            validator.known("band", natural.always or natural.at_least, bands, natural.where())
        if any(dice.pools for dice in rolls):
            with validator.reporting(natural.where("roll")):
                _can_come_up(check, natural, [dice for dice in rolls if dice.pools])
    for edge in check.edges:
        if edge.kind:
            validator.kind(edge.kind, edge.where("kind"))
    rules: tuple[Natural | Edge, ...] = (*check.naturals, *check.edges)
    for rule in rules:
        for name in (*rule.turns, *rule.turns.values()):
            validator.known("band", name, bands, rule.where("turns"))
    for name in check.stats:
        if key(name) not in validator.game.values:
            validator.stat(name, check.where("stats"))


def _can_come_up(check: Check, natural: Natural, rolls: list[Dice]) -> None:
    roll, never = natural.roll, Mistake(f"{check.dice} can never roll {natural.roll}.", "Mend the roll.")
    if not isinstance(roll, Faces):
        if not any(roll.among(dice.totals()) for dice in rolls):
            raise never
        return
    if roll.is_match and check.use not in ("against", "counting"):
        raise Mistake("These dice are compared with nothing, so they cannot match it.", 'Write them like "d20 < stat".')
    if roll.is_match and check.against:
        return
    for dice in rolls:
        if not dice.as_one_pool():
            raise Mistake(f'It is unclear which dice of "{dice}" are to show {roll}.', "Give a total instead.")
        if dice.explodes and (dice.counting or not roll.face or any(roll.face >= d.sides for d in dice.thrown)):
            raise Mistake(f"With these exploding dice, the odds of {roll} cannot be counted.", "Give a total instead.")
        if dice.is_percentile and (roll.least, roll.face) != (2, None):
            raise Mistake(f"A d100 can show doubles, but not {roll}.", "Give a total instead.")
    showing = ([die for die in dice.thrown if roll.face is None or roll.face in die.faces] for dice in rolls)
    least = 1 if check.use == "many" or rolls[0].is_percentile else roll.least or 1
    if all(len(dice) < least for dice in showing):
        raise never


def _every_band_can_happen(validator: Validator, check: Check) -> None:
    rules: tuple[Natural | Edge, ...] = (*check.naturals, *check.edges)
    by_rule = {key(n.always or n.at_least) for n in check.naturals} | {key(b) for r in rules for b in r.turns.values()}
    if not validator.whole(check) or not check.bands:
        return
    failure, success = check.plain_bands
    for band in check.bands:
        if key(band.name) in by_rule or (band in check.plain_bands if check.against else band.range):
            continue
        if check.against:
            cause = f'a success is "{success.name}" and a failure is "{failure.name}".'
            fix = "Give each band a natural that leads to it, except for the plain failure and the plain success."
        else:
            cause, fix = "it has no range, and no natural or edge leads to it.", "Give it a range."
        validator.report(f'"{band.name}" can never happen: {cause}', fix, band.where(), warning=True)
