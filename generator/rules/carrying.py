"""Keeping a new character within its inventory slots."""

from generator.rules.character import HeldEntry
from generator.rules.draft import Draft, Option, decide


def leave_behind(draft: Draft) -> None:
    """Items go until the rest fit, and a note names them. No die is rolled again, so the odds stay the rules' own."""
    derived, character = draft.derived(), draft.character
    if not derived.is_overloaded():
        return
    everything, left = list(character.held_entries), set[HeldEntry]()
    labels = draft.game.labels

    def fits_without(items: set[HeldEntry]) -> bool:
        character.held_entries = [held for held in everything if held not in items]
        return not derived.is_overloaded()

    spare = _least_needed_first(draft)
    chosen = set[HeldEntry]()
    while not fits_without(left) and spare:
        asked = decide(draft.chooser, lambda: labels("ask_leave"), lambda: spare, lambda held: Option(held.name))
        chosen |= {asked} if asked else set()
        left.add(spare.pop(spare.index(asked) if asked else 0))
    # A bulky thing that went last may have made room for small ones again.
    for held in everything:
        if held in left - chosen and fits_without(left - {held}):
            left.remove(held)
    fits_without(left)
    for improver in character.held_entries:
        if improver.target and not any(item.answers_to(improver.target) for item in character.items):
            improver.target = "" if any(held.answers_to(improver.target) for held in left) else improver.target
    if names := ", ".join(held.name for held in everything if held in left):
        character.notes[labels("left_behind")] = names
        draft.tell(labels("left_behind"), names)


def _least_needed_first(draft: Draft) -> list[HeldEntry]:
    """What is outdone by a better one, then plain things, then those that a rule uses; the latest gained first."""
    character = draft.character
    wished = set().union(*draft.constraints.wishes)
    weapon = next((item for item in character.items if item.entry.damage and item.entry.hp is None), None)
    targets = [held.target for held in character.held_entries if held.target]

    counting = draft.derived().giving_bonuses()

    def need(item: HeldEntry) -> tuple[bool, ...]:
        is_improved, counts = any(map(item.answers_to, targets)), item in counting
        return item.entry in wished, item is weapon, is_improved, counts, not item.entry.bonus

    return sorted((item for item in reversed(character.items) if item.slots), key=need)
