"""The steps that change stats and values: roll, add, assign and swap."""

from functools import partial

from generator.content.dice import signed
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.content.names import key
from generator.rules.choosers import Option, decide
from generator.rules.rolling import roll, roll_on
from generator.rules.workbench import Workbench


def add(bench: Workbench, step: Step) -> None:
    game, target = bench.game, key(step.target)
    if target == EACH_STAT:
        for stat in game.stats:
            _add_to(bench, step, stat)
    elif target == ANY_STAT:
        _add_to_chosen(bench, step)
    elif target == RANDOM_STAT:
        table = game.tables[key(game.settings.stats)]
        row = roll_on(table, bench.dice, lambda row: row.wild or _has_room(bench, step, key(row.name)))
        if row and row.wild:
            bench.later.append(partial(_add_to_chosen, bench, step))
        elif row:
            _add_to(bench, step, key(row.name))
    else:
        _add_to(bench, step, target)


def _has_room(bench: Workbench, step: Step, name: str) -> bool:
    return step.most is None or bench.character.numbers.get(name, 0) < step.most


def _add_to(bench: Workbench, step: Step, name: str) -> None:
    amount = bench.sums().work_out(step.add or step.plus) + (roll(step.roll, bench.dice) if step.roll else 0)
    before = bench.character.numbers.get(name, 0)
    after = before + amount if step.most is None else min(before + amount, max(before, step.most))
    bench.character.numbers[name] = after
    if bench.chooser:
        label = (bench.game.stats.get(name) or bench.game.values[name]).name
        bench.tell(label, after if step.roll and not before else signed(after - before))


def _ask_for_stat(bench: Workbench, question: str, stats: list[str]) -> str | None:
    def describe(stat: str) -> Option:
        entry = bench.game.stats[stat]
        return Option(f"{entry.name} ({bench.sums().number(stat)})", entry.text)

    return decide(bench.chooser, lambda: question, lambda: stats, describe)


def _by_favor(bench: Workbench, stats: list[str]) -> list[str]:
    """The stats that the character's features lean on come first, ties falling at random."""
    votes = bench.favored_stats()
    return sorted(stats, key=lambda stat: (-votes[stat], bench.whim.random()))


def _add_to_chosen(bench: Workbench, step: Step) -> None:
    stats = [stat for stat in bench.game.stats if _has_room(bench, step, stat)]
    if stats:
        question = bench.game.labels("ask_raise", amount=step.add or step.roll) if bench.chooser else ""
        is_loss = bench.sums().work_out(step.add) < 0
        _add_to(bench, step, _ask_for_stat(bench, question, stats) or _by_favor(bench, stats)[-1 if is_loss else 0])


def assign(bench: Workbench, step: Step) -> None:
    waiting, numbers = _by_favor(bench, list(bench.game.stats)), bench.character.numbers
    for number in sorted(step.assign, reverse=True):
        offered = [stat for stat in bench.game.stats if stat in waiting]
        stat = _ask_for_stat(bench, bench.game.labels("ask_assign", amount=number), offered) or waiting[0]
        waiting.remove(stat)
        numbers[stat] = numbers.get(stat, 0) + number
        bench.tell(bench.game.stats[stat].name, number)


def swap(bench: Workbench, step: Step) -> None:
    """Left to good sense, the best number moves to the favored stat. Choosing one stat twice swaps nothing."""
    stats, numbers, labels = list(bench.game.stats), bench.character.numbers, bench.game.labels
    best = max(stats, key=lambda stat: numbers.get(stat, 0))
    asked = _ask_for_stat(bench, labels("ask_swap"), stats)
    if asked or bench.favored_stats():
        first = asked or _by_favor(bench, stats)[0]
        second = (asked and _ask_for_stat(bench, labels("ask_swap_with"), stats)) or best
        numbers[first], numbers[second] = numbers.get(second, 0), numbers.get(first, 0)
