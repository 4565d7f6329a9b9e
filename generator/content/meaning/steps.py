"""Steps and formulas: what they name exists, and each step can succeed."""

from collections import Counter
from collections.abc import Iterator

from generator.content.formula import FUNCTIONS, Formula
from generator.content.meaning.review import Review
from generator.content.model.base import Part
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.content.names import key


def review(review: Review) -> None:
    for step in review.every(Step):
        _step(review, step)
    for part in review.game.parts:
        for formula in _formulas(part):
            _formula(review, formula)
    _enough_entries(review)


def _formulas(part: Part) -> Iterator[Formula]:
    return (value for value in tuple(vars(part).values()) if isinstance(value, Formula))


def _formula(review: Review, formula: Formula) -> None:
    for name in formula.names:
        if formula is review.game.settings.modifier:
            review.known("name in a modifier called", name, ("score", "min", "max", "abs"), formula.place)
        elif name not in FUNCTIONS:
            _number_in_formula(review, name, formula)
    for subject in formula.subjects:
        review.findable(subject, formula.place)


def _number_in_formula(review: Review, name: str, formula: Formula) -> None:
    """A hyphen in a name is a minus sign here."""
    for known in (*(stat.name for stat in review.game.stats.values()), *review.game.settings.values):
        if "-" in known and key(name) in key(known).split() and known.casefold() in formula.source.casefold():
            fix = f"Write it as {known.replace('-', '_')}."
            return review.report(f'In a formula, "{known}" reads as a subtraction.', fix, formula.place)
    review.number(name, formula.place, "level")


def _step(review: Review, step: Step) -> None:
    game, place = review.game, step.where(step.verb)
    if step.table:
        review.rolled_table(step.table, place)
    for name in step.give:
        review.entry(name, place)
    if step.kind:
        review.kind(step.kind, step.where("kind"))
    countable = review.whole(step, game.tables.get(key(game.settings.stats)))
    if step.assign and countable and game.stats and len(step.assign) != len(game.stats):
        cause = f"This step can never succeed: it shares {len(step.assign)} numbers among {len(game.stats)} stats."
        review.report(cause, "Give one number for each stat.", place)
    if step.swap and countable and len(game.stats) == 1:
        review.report("This step can never succeed: there is only one stat.", "Delete it.", place)
    if step.verb in ("roll", "add"):
        place = step.where("to" if step.to else "into")
        review.number(step.target, place, EACH_STAT, ANY_STAT, RANDOM_STAT)
    if step.condition and key(step.condition.source) in ("false", "0"):
        review.report("This step can never happen: its if is always false.", "Mend it.", step.where("condition"))


def _enough_entries(review: Review) -> None:
    """No entry is gained twice, so creation cannot take more from a table than it holds."""
    game, taken = review.game, Counter[str]()
    for step in game.settings.creation:
        table = game.tables.get(key(step.table))
        if not table or step.into or step.condition or not table.entries or not review.whole(table):
            continue
        taken[table.name] += step.times
        outcomes = [entry for entry in table.everything() if not entry.options]
        if taken[table.name] > len(outcomes) and not any(entry.repeat or entry.goto for entry in outcomes):
            review.report(
                f"This step can never succeed: creation takes {taken[table.name]} different entries "
                f'from "{table.name}", which has {len(outcomes)}.',
                'Add entries, take fewer, or mark an entry "repeat: yes".',
                step.where("times" if step.times > 1 else step.verb),
            )
