"""Steps and formulas: what they name exists, and each step can succeed."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from generator.common.errors import Mistake
from generator.common.names import key, suggest
from generator.content.dice.die_ranges import Span
from generator.content.dice.rolls import Dice
from generator.content.figures import figure, owners
from generator.content.game import typed_dice
from generator.content.model.base import Part, fields_for
from generator.content.model.checks import DAMAGE, Band
from generator.content.model.entries import Table
from generator.content.model.formula import ARITHMETIC, FUNCTIONS, Formula
from generator.content.model.prose import Wording
from generator.content.model.settings import SLOTS, SLOTS_USED
from generator.content.model.steps import ANY_STAT, EACH_STAT, PLAYERS, RANDOM_STAT, Step
from generator.content.tables.shapes import die_in
from generator.content.tables.taking import cells_under, steps_to_take
from generator.content.validation import checks, named_dice
from generator.content.validation.validator import Validator


def validate(validator: Validator) -> None:
    for step in validator.every(Step):
        _step(validator, step)
    for part in validator.parts:
        for formula in formulas_of(part):
            if isinstance(part, Wording):
                _formula_of_pack(validator, formula)
            elif isinstance(part, Band):
                _formula_of_fight(validator, formula)
            else:
                _formula(validator, formula)
    if validator.is_for_players:
        _enough_entries(validator)
        for word in validator.game.settings.only_best:
            validator.findable(word, validator.game.settings.where("only_best"))
        checks.validate(validator)
    named_dice.validate(validator)
    letter = validator.game.labels("die_letter")
    for part, field, dice in typed_dice(validator.parts):
        if dice.letter not in ("d", letter.lower()):
            label = f'add "die_letter: {dice.letter}" to labels.yaml'
            fix = f"Write {validator.game.spell_out(dice)}. Or, if that is your language's letter, {label}."
            validator.report(
                f'This is not a dice roll: "{dice.letter}" is not the letter for a die.', fix, part.where(field)
            )


def formulas_of(part: Part) -> Iterator[Formula]:
    values = [getattr(part, name) for name in fields_for(type(part), Formula)]
    values += part.by if isinstance(part, Step) else ()
    return (value for value in values if isinstance(value, Formula))


def _formula(validator: Validator, formula: Formula) -> None:
    for name in formula.names:
        if formula is validator.game.settings.modifier:
            validator.known("name in a modifier called", name, ("score", *ARITHMETIC), formula.place)
        elif "." in name:
            _figure_in_formula(validator, name, formula)
        elif name not in FUNCTIONS:
            _number_in_formula(validator, name, formula)
    for subject in formula.subjects:
        validator.findable(subject, formula.place)


def _formula_of_pack(validator: Validator, formula: Formula) -> None:
    if other := next((name for name in formula.names if key(name) not in (PLAYERS, *ARITHMETIC)), None):
        fix = f"Ask only about the number of players, like: {PLAYERS} == 1"
        validator.report(f'"{other}" means nothing here, where there is no character.', fix, formula.place)


def _formula_of_fight(validator: Validator, formula: Formula) -> None:
    for name in formula.names:
        if "." not in name:
            validator.known("name in a fight called", name, (DAMAGE, *ARITHMETIC), formula.place)
            continue
        with validator.reporting(formula.place):
            if not isinstance(figure(validator.game, name), Dice | int | float):
                raise Mistake(f'"{name}" is neither dice nor a number.', "Name a figure that is.")


def _figure_in_formula(validator: Validator, path: str, formula: Formula) -> None:
    owner = path.partition(".")[0]
    is_excused = validator.unread(owner) or not validator.whole(*owners(validator.game, path)[0])
    if is_excused or validator.is_secret(owner, formula.place):
        return
    with validator.reporting(formula.place):
        value = figure(validator.game, path)
        if isinstance(value, Dice | Span):
            fix = "Put .best or .worst after it."
            raise Mistake(f'"{path}" is {value}, and a formula needs one number.', fix)


def _number_in_formula(validator: Validator, name: str, formula: Formula) -> None:
    """Check that a name is a number of the game's. A hyphen in one would be a minus sign here."""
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
        _table_of_step(validator, step)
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


def _table_of_step(validator: Validator, step: Step) -> None:
    game, place = validator.game, step.where(step.verb)
    table = validator.table(step.table, place)
    if not table or not table.entries:
        return
    if step.by or (step.pick and table.found_by):
        _numbers_that_find(validator, step, table)
        _no_overlaps(validator, table)
    else:
        validator.rolled_table(step.table, place)
    for column in step.taken_columns:
        if not any(cells_under(table, row, column) for row in table.entries):
            labels = (label for row in table.entries for label in row.details)
            validator.report(
                f'"{table.name}" has no column "{column}" to take.', suggest(column, labels), step.where("take")
            )
        for row in table.entries:
            with validator.reporting(row.where()):
                steps_to_take(game.tables, game.settings, step, row, column)


def _numbers_that_find(validator: Validator, step: Step, table: Table) -> None:
    needed = len(table.spans_of(table.entries[0]))
    unknown = [name for name in table.found_by if not (validator.game.has_number(name) or name == "level")]
    names = (name for dice in step.by if isinstance(dice, Dice) for name, _ in dice.uses())
    for name in names:
        validator.number(name, step.where("by"), "level")
    if not needed:
        fix = "Put those numbers in its first column, typed like 3, 4-9, 10+ or 2 or less. Or give each row a range."
        validator.report(f'"{table.name}" has no numbers to find a row by.', fix, step.where("by"))
    elif step.by and len(step.by) != needed:
        numbers = f"{needed} numbers" if needed > 1 else "one number"
        cause = f'A row of "{table.name}" is found by {numbers}, and this gives {len(step.by)}.'
        validator.report(cause, "Give a stat, a value or dice for each, in order.", step.where("by"))
    elif unknown and not step.by:
        cause = f'A row of "{table.name}" is found by "{unknown[0]}", which is no stat or value of the game.'
        example = ", ".join(name if die_in(name) else "d6" for name in table.found_by)
        validator.report(cause, f"Say what to roll or use for each column, like: by: [{example}]", step.where("by"))


def _no_overlaps(validator: Validator, table: Table) -> None:
    """Check that no numbers find two rows. A table that is rolled has had its ranges checked already."""
    rows = [(spans, row) for row in table.entries if not table.ranges and (spans := table.spans_of(row))]
    rows.sort(key=lambda pair: -inf if pair[0][0].low is None else pair[0][0].low)
    for at, (spans, row) in enumerate(rows):
        for others, other in (rows[later] for later in range(at + 1, len(rows))):
            if not spans[0].overlaps(others[0]):
                break
            if all(map(Span.overlaps, spans, others)):
                cause = f'The same numbers find both "{row.title}" and "{other.title}".'
                return validator.report(cause, "Narrow the range of one.", other.where())


def _enough_entries(validator: Validator) -> None:
    """Check that creation takes no more from a table than it holds, since no entry is gained twice."""
    game, taken = validator.game, Counter[str]()
    for step in game.settings.creation:
        table = game.tables.get(key(step.table))
        if not table or step.into or step.take or step.condition or not table.entries or not validator.whole(table):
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
