"""Rules data put into the game's own words."""

from collections.abc import Iterator, Sequence

from generator.content.dice import signed, with_minus
from generator.content.game import Game
from generator.content.model.checks import Band, Check, Edge, Natural
from generator.content.model.entries import Entry
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.content.names import key


def titled(game: Game, document: str) -> str:
    return f"{game.settings.title}: {document}"


def facts(game: Game, entry: Entry, boxes: bool = True) -> str:
    """An entry's numbers, in one line."""
    return " · ".join(fact.replace(" ", "\xa0") if len(fact) < 16 else fact for fact in _facts(game, entry, boxes))


def _facts(game: Game, entry: Entry, boxes: bool) -> Iterator[str]:
    t = game.labels
    if entry.hp is not None:
        yield f"{entry.hp} {t('hp')}"
    if entry.armor:
        yield f"{t('armor')} {entry.armor}"
    if entry.damage:
        yield f"{game.spell_out(entry.damage)} {entry.attack.lower()}".strip()
    if entry.skill and (skill := game.entry(entry.skill)):
        yield skill.name
    elif "stat" in (entry.lines or ()) and not entry.damage:
        yield game.stats[key(entry.stat)].name
    if bonus := bonuses(game, entry):
        yield bonus
    # A label like "Once a day" says its own count.
    for label, count in entry.boxes.items() if boxes else ():
        yield label if count == 1 and " " in label else f"{label} {count}"
    if game.settings.slots and entry.slots != 1:
        yield f"{t('slots')} {entry.slots}"
    if entry.price is not None:
        amount = game.amount(entry.price)
        yield f"{t('price')} {amount}" if amount[0].isdigit() and amount[-1].isdigit() else amount
    given = (game.entry(name, anywhere=True) for step in entry.then if not step.condition for name in step.give)
    if names := ", ".join(thing.title for thing in given if thing):
        yield t("comes_with", entries=names)


def bonuses(game: Game, entry: Entry) -> str:
    numbers = ((game.stats.get(key(name)) or game.values[key(name)], bonus) for name, bonus in entry.bonus.items())
    return ", ".join(
        f"{number.name} {signed(bonus)}" for number, bonus in numbers if not getattr(number, "hidden", False)
    )


def check_roll(game: Game, check: Check, bonus: int | None = None, stat: str = "") -> str:
    """Such as 2d6 + stat, or with a character's number in it, 2d6+1."""
    dice = game.spell_out(check.dice)
    if bonus is not None and not check.under:
        return dice + signed(bonus)
    number = (stat or game.labels("stat")) if bonus is None else bonus
    return game.labels("roll_under" if check.under else "roll_plus", dice=dice, stat=number)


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
    """The named steps with their text; or, if none is named, every step in words made from its data."""
    named = [step for step in steps if step.name]
    return [(step, step.text or _step_text(game, step)) for step in named or steps]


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
