"""Steps, formulas and checks: what they name exists, each step can succeed, and every total has one result."""

from collections import Counter
from collections.abc import Iterator

from generator.common.names import key
from generator.content.formula import FUNCTIONS, Formula
from generator.content.game import typed_dice
from generator.content.model.base import Part
from generator.content.model.checks import Check
from generator.content.model.prose import Wording
from generator.content.model.settings import SLOTS, SLOTS_USED
from generator.content.model.steps import ANY_STAT, EACH_STAT, PLAYERS, RANDOM_STAT, Step
from generator.content.tables import gaps_and_overlaps
from generator.content.validation.validator import Validator


def validate(validator: Validator) -> None:
    for step in validator.every(Step):
        _step(validator, step)
    for part in validator.parts:
        for formula in _formulas(part):
            (_formula_of_pack if isinstance(part, Wording) else _formula)(validator, formula)
    if validator.is_for_players:
        _enough_entries(validator)
        for word in validator.game.settings.only_best:
            validator.findable(word, validator.game.settings.where("only_best"))
        _validate_checks(validator)
    letter = validator.game.labels("die_letter")
    for part, field, dice in typed_dice(validator.parts):
        if dice.letter not in ("d", letter.lower()):
            label = f'add "die_letter: {dice.letter}" to labels.yaml'
            fix = f"Write {validator.game.spell_out(dice)}. Or, if that is your language's letter, {label}."
            validator.report(
                f'This is not a dice roll: "{dice.letter}" is not the letter for a die.', fix, part.where(field)
            )


def _formulas(part: Part) -> Iterator[Formula]:
    return (value for value in tuple(vars(part).values()) if isinstance(value, Formula))


def _formula(validator: Validator, formula: Formula) -> None:
    for name in formula.names:
        if formula is validator.game.settings.modifier:
            validator.known("name in a modifier called", name, ("score", "min", "max", "abs"), formula.place)
        elif name not in FUNCTIONS:
            _number_in_formula(validator, name, formula)
    for subject in formula.subjects:
        validator.findable(subject, formula.place)


def _formula_of_pack(validator: Validator, formula: Formula) -> None:
    if other := next((name for name in formula.names if key(name) not in (PLAYERS, "min", "max", "abs")), None):
        fix = f"Ask only about the number of players, like: {PLAYERS} == 1"
        validator.report(f'"{other}" means nothing here, where there is no character.', fix, formula.place)


def _number_in_formula(validator: Validator, name: str, formula: Formula) -> None:
    """A hyphen in a name is a minus sign here."""
    for known in (*(stat.name for stat in validator.game.stats.values()), *validator.game.settings.values):
        if "-" in known and key(name) in key(known).split() and known.casefold() in formula.source.casefold():
            fix = f"Write it as {known.replace('-', '_')}."
            return validator.report(f'In a formula, "{known}" reads as a subtraction.', fix, formula.place)
    validator.number(
        name, formula.place, "level", PLAYERS, *((SLOTS, SLOTS_USED) if validator.game.settings.slots else ())
    )


def _step(validator: Validator, step: Step) -> None:
    game, place = validator.game, step.where(step.verb)
    if step.table:
        validator.rolled_table(step.table, place)
    for name in step.give:
        validator.entry(name, place)
    if step.kind:
        validator.kind(step.kind, step.where("kind"))
    countable = validator.whole(step, game.tables.get(key(game.settings.stats)))
    if step.assign and countable and game.stats and len(step.assign) != len(game.stats):
        cause = f"This step can never succeed: it shares {len(step.assign)} numbers among {len(game.stats)} stats."
        validator.report(cause, "Give one number for each stat.", place)
    if step.swap and countable and len(game.stats) == 1:
        validator.report("This step can never succeed: there is only one stat.", "Delete it.", place)
    if step.verb in ("roll", "add"):
        place = step.where("to" if step.to else "into")
        validator.number(step.target, place, EACH_STAT, ANY_STAT, RANDOM_STAT)
    if step.condition and key(step.condition.source) in ("false", "0"):
        validator.report("This step can never happen: its if is always false.", "Mend it.", step.where("condition"))


def _enough_entries(validator: Validator) -> None:
    """No entry is gained twice, so creation cannot take more from a table than it holds."""
    game, taken = validator.game, Counter[str]()
    for step in game.settings.creation:
        table = game.tables.get(key(step.table))
        if not table or step.into or step.condition or not table.entries or not validator.whole(table):
            continue
        taken[table.name] += step.times
        outcomes = [entry for entry in table.everything() if not entry.options]
        if taken[table.name] > len(outcomes) and not any(
            entry.repeat or entry.goto or not entry.kept for entry in outcomes
        ):
            validator.report(
                f"This step can never succeed: creation takes {taken[table.name]} different entries "
                f'from "{table.name}", which has {len(outcomes)}.',
                'Add entries, take fewer, or mark an entry "repeat: yes".',
                step.where("times" if step.times > 1 else step.verb),
            )


def _validate_checks(validator: Validator) -> None:
    validator.no_repeats(validator.game.settings.checks, "the checks")
    for check in validator.game.settings.checks:
        validator.no_repeats(check.bands, f'the bands of "{check.name}"')
        validator.no_repeats(check.edges, f'the edges of "{check.name}"')
        _bands(validator, check)
        _every_band_can_happen(validator, check)
        _rules(validator, check)


def _bands(validator: Validator, check: Check) -> None:
    if not validator.whole(check):
        return
    ranged = [(band.range, band) for band in check.bands if band.range]
    if check.under:
        if ranged or len(check.bands) < 2:
            cause = "A roll-under check has a failure band and a success band, without ranges."
            validator.report(cause, "Write: bands: [Failure, Success]", check.where("bands"))
    elif not ranged:
        validator.report(
            "No band of this check has a range.", 'Give them ranges like "7 or less" and "8+".', check.where()
        )
    else:
        ends = [end for span, _ in ranged for end in (span.low, span.high) if end is not None]
        # Modifiers can push a total past either end, and only the ends of ranges can go wrong.
        totals = sorted({end + step for end in ends for step in (-1, 0, 1)})
        problems = list(gaps_and_overlaps(totals, ranged))
        validator.problems += problems
        if not problems and ranged[0][0].low is not None:
            validator.report("Bands go from worst to best.", "Put the lowest range first.", check.where("bands"))


def _rules(validator: Validator, check: Check) -> None:
    bands = [band.name for band in check.bands]
    for natural in check.naturals:
        if not validator.whole(natural):
            continue
        if bool(natural.always) == bool(natural.at_least):
            validator.report('A natural needs either "always" or "at_least".', "Give it one.", natural.where())
        else:
            validator.known("band", natural.always or natural.at_least, bands, natural.where())
        if not natural.roll.among(check.dice.totals()):
            validator.report(f"{check.dice} can never roll {natural.roll}.", "Mend the roll.", natural.where("roll"))
    for edge in check.edges:
        if edge.kind:
            validator.kind(edge.kind, edge.where("kind"))
        for name in (*edge.turns, *edge.turns.values()):
            validator.known("band", name, bands, edge.where("turns"))
    for name in check.stats:
        validator.stat(name, check.where("stats"))


def _every_band_can_happen(validator: Validator, check: Check) -> None:
    by_rule = {key(n.always or n.at_least) for n in check.naturals} | {
        key(b) for e in check.edges for b in e.turns.values()
    }
    for band in check.bands[1:-1] if check.under else [band for band in check.bands if not band.range]:
        if key(band.name) not in by_rule and validator.whole(check):
            cause = f'"{band.name}" can never happen: ' + (
                f'rolling under, a success is "{check.bands[-1].name}" and a failure is "{check.bands[0].name}".'
                if check.under
                else "it has no range, and no natural or edge leads to it."
            )
            fix = (
                "Put the plain failure first and the plain success last, and give the others each a natural."
                if check.under
                else "Give it a range."
            )
            validator.report(cause, fix, band.where(), warning=True)
