"""Checks: their dice take one number, every total has one result, and their odds are within the limits."""

from generator.common import limits
from generator.common.errors import Mistake, Place, UserError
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
    """Check that the names in a check's dice are known and are all for one thing, and say whether they are."""
    before = len(validator.problems)
    rolls: list[tuple[Part, str, Dice | None]] = [(check, "dice", check.dice), (check, "at_zero", check.at_zero)]
    rolls += ((edge, "dice", edge.dice) for edge in check.edges)
    for part, field, dice in rolls:
        if dice and any(dice.uses()):
            _known_names(validator, dice, part.where(field))
            _one_use(validator, check, dice, field, part.where(field))
    if check.at_zero and check.use != "many":
        fix = 'Delete it, or make the stat the number of dice: "stat d6".'
        validator.report('"at_zero" has no effect, as this check always has dice.', fix, check.where("at_zero"), True)
    return len(validator.problems) == before


def _known_names(validator: Validator, dice: Dice, place: Place | None) -> None:
    game = validator.game
    table = key(game.settings.stats)
    allowed = (*_ANY_STAT, *game.kinds, key(game.labels(STAT)), table, table.removesuffix("s"), "level")
    names = {key(name): name for name, _ in dice.uses()}
    for name_key, name in names.items():
        if name_key not in allowed and not game.has_number(name_key):
            near = closest(name, (*(stat.name for stat in game.stats.values()), *game.settings.values, STAT))
            fix = f'Did you mean "{near.replace(" ", "_")}"?' if near else 'Write "stat" for whichever stat is rolled.'
            validator.report(f'This is not a dice roll: "{name}" is no stat or value.', fix, place, missing=name)


def _one_use(validator: Validator, check: Check, dice: Dice, field: str, place: Place | None) -> None:
    """Check that the dice use their names in one way, and that what they name can be used in that way."""
    game = validator.game
    names = {key(name) for name, _ in dice.uses()}
    stats_are_dice = game.largest_die is not None
    is_die = check.use == "die" or (check.use == "added" and stats_are_dice)
    if field == "at_zero" or _has_another_use(check, dice) or (is_die and len(names) > 1):
        fix = "Name it once: as what is added, the number of dice, the die, or what they are compared with."
        validator.report("A check can use its stat in only one way.", fix, place)
    elif check.use == "die" and any(name in game.values or name == "level" for name in names):
        validator.report("Only a stat can be a check's die.", 'Name a stat, or write "stat".', place)
    elif check.use == "many" and stats_are_dice and not names <= game.values.keys():
        validator.report("Stats are dice in this game, not numbers of dice.", 'Write "stat die".', place)


def _has_another_use(check: Check, dice: Dice) -> bool:
    """Say whether the dice use a name in any way other than the one in which the check uses its stat."""
    if {use for _, use in dice.uses()} != {"against" if check.under else check.use}:
        return True
    if dice.against and check.against and dice.against.sign != check.against.sign:
        return True
    subtracts_a_name = any(sign < 0 for sign, _ in dice.added)
    return subtracts_a_name or len({pool.dice for pool in dice.pools if pool.many}) > 1


def _rolls(validator: Validator, check: Check) -> list[Dice]:
    """Return every roll in the check's odds chart. If one cannot be made or counted, report it and return none."""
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
                if check.at_zero and not dice.pools:
                    dice = check.read_alike(check.at_zero)
                highest_that_matters(check, require_few(dice), added)
                rolls.append(dice)
        return rolls
    return []


def _bands(validator: Validator, check: Check, rolls: list[Dice]) -> None:
    """Check that each total falls in exactly one band, and that the bands go from worst to best."""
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
    """Return the least and the most that the check can come to. An added number can push it past either end."""
    if check.use == "added" and validator.game.largest_die is None:
        return -limits.NUMBER, limits.NUMBER
    more = [check.dice.given(lambda *_: limits.DICE // 10)] if check.use == "many" else []
    totals = [dice.totals() for dice in (*rolls, *more) if dice.pools] or [range(1)]
    bonus = max([0, *(edge.bonus for edge in check.edges if check.use in ("added", "die", ""))])
    return min(each[0] for each in totals), max(each[-1] for each in totals) + bonus


def _rules(validator: Validator, check: Check, rolls: list[Dice]) -> None:
    """Check that the bands, kinds and stats which the check and its naturals and edges name all exist."""
    bands = [band.name for band in check.bands]
    for natural in check.naturals:
        if validator.whole(natural):
            _natural(validator, check, natural, rolls)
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


def _natural(validator: Validator, check: Check, natural: Natural, rolls: list[Dice]) -> None:
    """Check that the natural has one effect, and that it can come up."""
    result = natural.always or natural.at_least
    if (natural.always and natural.at_least) or not (result or natural.turns or natural.text):
        cause = 'A natural needs either "always" or "at_least", or else "turns" or "text".'
        validator.report(cause, "Give it one.", natural.where())
    elif result:
        validator.known("band", result, (band.name for band in check.bands), natural.where())
    if with_dice := [dice for dice in rolls if dice.pools]:
        with validator.reporting(natural.where("roll")):
            if not _can_come_up(check, natural, with_dice):
                raise Mistake(f"{check.dice} can never roll {natural.roll}.", "Mend the roll.")


def _can_come_up(check: Check, natural: Natural, rolls: list[Dice]) -> bool:
    """Say whether any of the rolls can give the natural. Raise Mistake if it makes no sense for them."""
    roll = natural.roll
    if not isinstance(roll, Faces):
        return any(roll.among(dice.totals()) for dice in rolls)
    if roll.is_match and check.use not in ("against", "counting"):
        raise Mistake("These dice are compared with nothing, so they cannot match it.", 'Write them like "d20 < stat".')
    if roll.is_match and check.against:
        return True
    for dice in rolls:
        _require_readable_faces(dice, roll)
    showing = ([die for die in dice.thrown if roll.face is None or roll.face in die.faces] for dice in rolls)
    least = 1 if check.use == "many" or rolls[0].is_percentile else roll.least or 1
    return any(len(dice) >= least for dice in showing)


def _require_readable_faces(dice: Dice, roll: Faces) -> None:
    """Raise Mistake if these faces cannot be looked for on these dice."""
    if not dice.as_one_pool():
        raise Mistake(f'It is unclear which dice of "{dice}" are to show {roll}.', "Give a total instead.")
    if dice.explodes and (dice.counting or not roll.face or any(roll.face >= die.sides for die in dice.thrown)):
        raise Mistake(f"With these exploding dice, the odds of {roll} cannot be counted.", "Give a total instead.")
    if dice.is_percentile and (roll.least, roll.face) != (2, None):
        raise Mistake(f"A d100 can show doubles, but not {roll}.", "Give a total instead.")


def _every_band_can_happen(validator: Validator, check: Check) -> None:
    rules: tuple[Natural | Edge, ...] = (*check.naturals, *check.edges)
    by_rule = {key(n.always or n.at_least) for n in check.naturals} | {key(b) for r in rules for b in r.turns.values()}
    if not validator.whole(check) or not check.bands:
        return
    failure, success = check.plain_bands
    for band in check.bands:
        is_rolled = band in check.plain_bands if check.against else bool(band.range)
        if is_rolled or key(band.name) in by_rule:
            continue
        if check.against:
            cause = f'a success is "{success.name}" and a failure is "{failure.name}".'
            fix = "Give each band a natural that leads to it, except for the plain failure and the plain success."
        else:
            cause, fix = "it has no range, and no natural or edge leads to it.", "Give it a range."
        validator.report(f'"{band.name}" can never happen: {cause}', fix, band.where(), warning=True)
