"""Checks: every total has one result, and rules name bands that exist."""

from generator.content.meaning.review import Review
from generator.content.model.checks import Check
from generator.content.tables import gaps_and_overlaps


def review(review: Review) -> None:
    review.no_repeats(review.game.settings.checks, "the checks")
    for check in review.game.settings.checks:
        review.no_repeats(check.bands, f'the bands of "{check.name}"')
        review.no_repeats(check.edges, f'the edges of "{check.name}"')
        _bands(review, check)
        _rules(review, check)


def _bands(review: Review, check: Check) -> None:
    if not review.whole(check):
        return
    ranged = [(band.range, band) for band in check.bands if band.range]
    if check.under:
        if ranged or len(check.bands) < 2:
            cause = "A roll-under check has a failure band and a success band, without ranges."
            review.report(cause, "Write: bands: [Failure, Success]", check.where("bands"))
    elif not ranged:
        review.report(
            "No band of this check has a range.", 'Give them ranges like "7 or less" and "8+".', check.where()
        )
    else:
        ends = [end for span, _ in ranged for end in (span.low, span.high) if end is not None]
        # Modifiers can push a total past either end, and only the ends of ranges can go wrong.
        totals = sorted({end + step for end in ends for step in (-1, 0, 1)})
        problems = list(gaps_and_overlaps(totals, ranged))
        review.problems += problems
        if not problems and ranged[0][0].low is not None:
            review.report("Bands go from worst to best.", "Put the lowest range first.", check.where("bands"))


def _rules(review: Review, check: Check) -> None:
    bands = [band.name for band in check.bands]
    for natural in check.naturals:
        if not review.whole(natural):
            continue
        if bool(natural.always) == bool(natural.at_least):
            review.report('A natural needs either "always" or "at_least".', "Give it one.", natural.where())
        else:
            review.known("band", natural.always or natural.at_least, bands, natural.where())
        if not natural.roll.among(check.dice.totals()):
            review.report(f"{check.dice} can never roll {natural.roll}.", "Mend the roll.", natural.where("roll"))
    for edge in check.edges:
        if edge.kind:
            review.kind(edge.kind, edge.where("kind"))
        for name in (*edge.turns, *edge.turns.values()):
            review.known("band", name, bands, edge.where("turns"))
    for name in check.stats:
        review.stat(name, check.where("stats"))
