"""Keeping a new character within its inventory slots."""

from generator.rules.character import HeldEntry
from generator.rules.draft import Draft, Option, decide


def leave_behind(draft: Draft) -> None:
    """Take items away until the rest fit, and name them in a note.

    No die is rolled again, so the odds stay the rules' own.
    """
    if not draft.derived().is_overloaded():
        return
    character = draft.character
    everything = list(character.held_entries)
    left = _drop_until_it_fits(draft, everything)
    for improver in character.held_entries:
        target = improver.target
        is_carried = any(item.answers_to(target) for item in character.items)
        if target and not is_carried and any(held.answers_to(target) for held in left):
            improver.target = ""
    if names := ", ".join(held.name for held in everything if held in left):
        label = draft.game.labels("left_behind")
        character.notes[label] = names
        draft.tell(label, names)


def _drop_until_it_fits(draft: Draft, everything: list[HeldEntry]) -> set[HeldEntry]:
    """Leave the character holding only what fits, and return the items that went."""

    def fits_without(items: set[HeldEntry]) -> bool:
        draft.character.held_entries = [held for held in everything if held not in items]
        return not draft.derived().is_overloaded()

    spare = _least_needed_first(draft)
    left: set[HeldEntry] = set()
    chosen: set[HeldEntry] = set()
    while not fits_without(left) and spare:
        asked = decide(
            draft.chooser, lambda: draft.game.labels("ask_leave"), lambda: spare, lambda held: Option(held.name)
        )
        if asked:
            chosen.add(asked)
        going = asked or spare[0]
        spare.remove(going)
        left.add(going)
    # A bulky thing that went last may have made room for small ones again.
    for held in everything:
        if held in left - chosen and fits_without(left - {held}):
            left.remove(held)
    fits_without(left)
    return left


def _least_needed_first(draft: Draft) -> list[HeldEntry]:
    """Return the items that fill slots, in the order in which to give them up.

    First come those that a better one outdoes, then plain things, then those that a rule uses. Among equals, the latest
    gained comes first.
    """
    character = draft.character
    wished = set().union(*draft.constraints.wishes)
    weapon = next((item for item in character.items if item.entry.damage and item.entry.hp is None), None)
    targets = [held.target for held in character.held_entries if held.target]

    counting = draft.derived().giving_bonuses()

    def need(item: HeldEntry) -> tuple[bool, ...]:
        is_improved, counts = any(map(item.answers_to, targets)), item in counting
        return item.entry in wished, item is weapon, is_improved, counts, not item.entry.bonus

    return sorted((item for item in reversed(character.items) if item.slots), key=need)
