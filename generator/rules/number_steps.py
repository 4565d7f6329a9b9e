"""The steps that change stats and values: roll, add, assign and swap."""

from collections.abc import Iterable
from functools import partial

from generator.common.names import key
from generator.content.dice.rolls import signed
from generator.content.dice.stat_dice import StatDie
from generator.content.model.entries import Entry
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.rules.draft import Draft, Option, decide
from generator.rules.rolling import roll


def add(draft: Draft, step: Step) -> None:
    game, target = draft.game, key(step.target)
    if target == EACH_STAT:
        for stat in game.stats:
            _add_to(draft, step, stat)
    elif target == ANY_STAT:
        _add_to_chosen(draft, step, game.stats)
    elif target == RANDOM_STAT:
        table = game.tables[key(game.settings.stats)]

        def stats_in(row: Entry) -> list[str]:
            return [key(one.name) for one in row.with_options() if not (one.options or one.wild)]

        row = draft.roll_on(table, lambda row: row.wild or any(_has_room(draft, step, one) for one in stats_in(row)))
        if row and (row.wild or row.options):
            draft.later.append(partial(_add_to_chosen, draft, step, stats_in(row) or game.stats))
        elif row:
            _add_to(draft, step, key(row.name))
    else:
        _add_to(draft, step, target)


def _has_room(draft: Draft, step: Step, name: str) -> bool:
    die = _die(draft, name)
    if isinstance(die, StatDie) and draft.derived().work_out(step.add) > 0:
        return die < min(most for most in (step.most, draft.game.largest_die) if most is not None)
    return step.most is None or draft.character.numbers.get(name, 0) < _most(draft, step.most, name)


def _most(draft: Draft, most: int, name: str) -> int:
    """Return the limit, less what features add, such as a class's first points.

    Gear comes and goes, so it does not count.
    """
    return most - sum(held.bonus_to(name) for held in draft.derived().giving_bonuses() if held.kind)


def _die(draft: Draft, name: str) -> int | None:
    """Return the stat's die, or None if this is no stat or stats are not dice."""
    return draft.derived().number(name) if draft.game.largest_die is not None and name in draft.game.stats else None


def _add_to(draft: Draft, step: Step, name: str) -> None:
    """Add the step's amount and its roll to the stat or value with this key, and tell the player."""
    label = (draft.game.stats.get(name) or draft.game.values[name]).name
    amount = _amount(draft, step, label)
    before = draft.character.numbers.get(name, 0)
    die = _die(draft, name)
    if die is not None:
        # A die steps only as far as there are dice.
        most = die + amount if step.most is None else max(die, step.most)
        stepped = draft.derived().within_limits(name, min(die + amount, most))
        draft.character.numbers[name] = before + (stepped - die)
        draft.tell(label, _die(draft, name))
        return
    after = before + amount
    if step.most is not None:
        after = min(after, max(before, _most(draft, step.most, name)))
    # What goes past a fixed limit is gone, so that it cannot soak up a later change the other way.
    if _has_only_fixed_limits(draft, name):
        after = draft.derived().within_limits(name, after)
    draft.character.numbers[name] = after
    if draft.chooser:
        draft.tell(label, after if step.roll and not before else signed(after - before))


def _amount(draft: Draft, step: Step, label: str) -> int:
    """Return what the step adds. The player may throw its dice."""
    amount = draft.derived().work_out(step.add or step.plus)
    if step.roll:
        dice = draft.derived().own_dice(step.roll)
        thrown = draft.chooser.throw(label, dice) if draft.chooser and dice.pools else None
        amount += roll(dice, draft.dice) if thrown is None else thrown
    return amount


def _has_only_fixed_limits(draft: Draft, name: str) -> bool:
    """Say whether this is a value with no formula, whose limits depend on no other number."""
    value = draft.game.values.get(name)
    if not value or value.formula:
        return False
    return all(limit is None or not limit.names for limit in (value.most, value.least))


def _ask_for_stat(draft: Draft, question: str, stats: list[str]) -> str | None:
    def describe(stat: str) -> Option:
        entry = draft.game.stats[stat]
        return Option(f"{entry.name} ({draft.derived().number(stat)})", entry.text)

    return decide(draft.chooser, lambda: question, lambda: stats, describe)


def _by_favor(draft: Draft, stats: list[str]) -> list[str]:
    """Return the stats with those that the character leans on first. Ties fall at random."""
    votes = draft.favored_stats()
    return sorted(stats, key=lambda stat: (-votes[stat], draft.choices.random()))


def _add_to_chosen(draft: Draft, step: Step, among: Iterable[str]) -> None:
    stats = [stat for stat in among if _has_room(draft, step, stat)]
    if stats:
        question = draft.game.labels("ask_raise", amount=step.add or step.roll) if draft.chooser else ""
        is_loss = draft.derived().work_out(step.add) < 0
        chosen = _ask_for_stat(draft, question, stats)
        if not chosen:
            favored = _by_favor(draft, stats)
            chosen = favored[-1] if is_loss else favored[0]
        _add_to(draft, step, chosen)


def assign(draft: Draft, step: Step) -> None:
    waiting, numbers = _by_favor(draft, list(draft.game.stats)), draft.character.numbers
    for number in sorted(step.assign, reverse=True):
        offered = [stat for stat in draft.game.stats if stat in waiting]
        stat = _ask_for_stat(draft, draft.game.labels("ask_assign", amount=number), offered) or waiting[0]
        waiting.remove(stat)
        numbers[stat] = numbers.get(stat, 0) + number
        draft.tell(draft.game.stats[stat].name, number)


def swap(draft: Draft, step: Step) -> None:
    """Swap two stats.

    Left to good sense, the best number moves to the favored stat. Choosing one stat twice swaps nothing.
    """
    stats, numbers, labels = list(draft.game.stats), draft.character.numbers, draft.game.labels
    best = max(stats, key=lambda stat: numbers.get(stat, 0))
    asked = _ask_for_stat(draft, labels("ask_swap"), stats)
    if asked or draft.favored_stats():
        first = asked or _by_favor(draft, stats)[0]
        second = best
        if asked:
            second = _ask_for_stat(draft, labels("ask_swap_with"), stats) or best
        numbers[first], numbers[second] = numbers.get(second, 0), numbers.get(first, 0)
