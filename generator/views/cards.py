"""What there is to say on a card: of an entry as anyone may have it, or as one character has it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.content.model.field_types import CardSize
from generator.content.pictures.cards import CardPictures
from generator.rules.character import Character
from generator.views.characters import CharacterView, HeldView, heading_of
from generator.views.entries import BoxRow, EntryView

_SLOT_CARD = CardSize(21, 24)  # It lies within one cell of a sheet's gear.
_WIDEST_SLOT_CARD = 5  # A sheet's row has no more cells.


class CardView(NamedTuple):
    name: str
    label: str  # It says what sort of thing this is.
    icon: str
    about: EntryView
    roll: str
    boxes: tuple[BoxRow, ...]
    questions: tuple[str, ...] = ()  # These are the labels of choices that are still to be made.
    choices: tuple[tuple[str, str], ...] = ()
    owner: str = ""
    attack: str = ""  # A weapon is rolled with this.
    size: CardSize | None = None  # None stands for the usual size.


def has_slot_cards(game: Game) -> bool:
    return any(table.has_slot_cards for table in game.tables.values())


def whole_deck(game: Game) -> list[CardView]:
    return _worth_printing(game, [_card(game, entry) for entry in game.lookup.for_cards])


def _worth_printing(game: Game, deck: list[CardView]) -> list[CardView]:
    """Return the cards to print.

    A bare name with no picture gets one only if its table says so, if it is for slots, or if there would be no others.
    """
    pictures = CardPictures(game.folder)

    def said(card: CardView) -> bool | None:
        table = _table_of(game, card.about.entry)
        return None if not table or table.cards is None else bool(table.cards)

    def is_bare(card: CardView) -> bool:
        about = card.about
        words = (
            about.text,
            about.details,
            about.rule,
            about.facts(),
            card.roll,
            card.boxes,
            card.questions,
            card.choices,
        )
        return not any(words) and not pictures.of(about.entry.name)

    allowed = [card for card in deck if said(card) is not False]
    return [card for card in allowed if said(card) or card.size or not is_bare(card)] or allowed


def _table_of(game: Game, entry: Entry) -> Table | None:
    return game.tables.get(key(entry.table))


def _card(game: Game, entry: Entry, label: str = "") -> CardView:
    """Return an entry's card as anyone may have it. `label` is for an entry that is in none of the tables."""
    about, table = EntryView(game, entry), _table_of(game, entry)
    label, icon = (table.heading, table.icon) if table else (label, "")
    card = CardView(entry.name, label, icon, about, about.roll, about.box_rows, tuple(about.questions))
    return card._replace(attack=about.attack_roll, size=_size(game, entry))


def _size(game: Game, entry: Entry) -> CardSize | None:
    """Return the size that the entry's table gives its cards."""
    table = _table_of(game, entry)
    if table and table.has_slot_cards:
        return _size_for_slots(entry.slots)
    return table.cards if table and isinstance(table.cards, CardSize) else None


def _size_for_slots(slots: int) -> CardSize:
    """Return the size of a card for slots. A long one is a row of squares, so that it also fits on its side."""
    side = _SLOT_CARD.width
    return CardSize(side * min(slots, _WIDEST_SLOT_CARD), side) if slots > 1 else _SLOT_CARD


def _lies_on_slots(view: CharacterView, held: HeldView) -> bool:
    """Say whether a held thing's card is for slots. Gear that is in no table has one if any table's does."""
    if table := _table_of(view.game, held.entry):
        return table.has_slot_cards
    return has_slot_cards(view.game) and held in view.items and held.entry.hp is None and held.entry.slots > 0


def deck_of(game: Game, party: Iterable[Character]) -> list[CardView]:
    """Return the party's cards, with each character's together."""
    return _worth_printing(game, [_owned(view, held) for view, held, _ in _things_of(game, party)])


def deck_beside_sheets(game: Game, party: Iterable[Character], to_a_page: int) -> list[CardView]:
    """Return the party's cards that add to their sheets.

    Cards with rules that no sheet prints are always there. Tokens only repeat the sheets, so all of them are left
    out if they would add a page that is less than half full, or if a lone player has nobody to hand one to.
    """
    parts, tokens, for_slots = [], [], []
    for view, held, is_part in _things_of(game, party):
        if is_part and _says_more_than_its_line(held):
            parts += _worth_printing(game, [_owned(view, held)._replace(size=None)])
        elif _lies_on_slots(view, held):
            for_slots.append(_owned(view, held))
        elif not is_part and _is_a_token(held) and game.players > 1:
            tokens += _worth_printing(game, [_owned(view, held)._replace(size=None)])
    on_last_page = (len(parts) + len(tokens)) % to_a_page
    if 0 < on_last_page <= len(tokens) and on_last_page < to_a_page / 2:
        tokens = []
    return [*parts, *tokens, *for_slots]


def _things_of(game: Game, party: Iterable[Character]) -> list[tuple[CharacterView, HeldView, bool]]:
    """Return all that the party holds, each with its owner and whether it is a part of another thing."""
    views = [CharacterView(game, character) for character in party]
    return [(view, *one) for view in views for one in _with_parts((*view.features, *view.items, *view.conditions))]


def _with_parts(entries: Iterable[HeldView], are_parts: bool = False) -> Iterator[tuple[HeldView, bool]]:
    """Yield each thing and then its parts, each with whether it is a part."""
    for held in entries:
        yield held, are_parts
        yield from _with_parts((part for _, part in held.parts), True)


def _says_more_than_its_line(part: HeldView) -> bool:
    """Say whether a part of another entry has more than the name and the text that a sheet prints of it."""
    return bool(part.about.details or part.about.rule or part.boxes)


def _is_a_token(held: HeldView) -> bool:
    """Say whether a card is of use as a thing on the table: for a creature, or a supply that gets used up."""
    return held.entry.hp is not None or bool(held.boxes and not held.kind and not held.entry.damage)


def _sort_of(view: CharacterView, held: HeldView) -> str:
    """Return the word for what sort of thing a character holds."""
    if held in view.conditions:
        return view.game.labels("condition")
    return heading_of(view.game, held.kind) if held.kind else view.game.labels("gear")


def _owned(view: CharacterView, held: HeldView) -> CardView:
    """Return the card of a thing that a character holds, with its owner's sums done."""
    game, t, entry = view.game, view.game.labels, held.entry
    roll = " ".join(view.roll_of(held)).strip() if held.kind or entry.kind else ""
    if attack := next((attack for attack in view.attacks if attack.held is held), None):
        entry = entry.model_copy(update={"damage": attack.dice})
    is_bought = entry.price is not None and not game.lookup.is_gainable(held.entry)  # A price list is no sort of thing.
    card = _card(
        game, entry.model_copy(update={"table": "", "price": None}) if is_bought else entry, _sort_of(view, held)
    )
    choices = (*held.choices, *((label, part.name) for label, part in held.parts))
    made = {key(label) for label, _ in choices}
    slots = held.entry.slots * (held.times if game.settings.slots else 1)
    return card._replace(
        name=held.title,
        roll=roll or card.roll,
        boxes=held.box_rows,
        questions=tuple(label for label in card.questions if key(label) not in made),
        choices=choices,
        size=_size_for_slots(slots) if _lies_on_slots(view, held) else _size(game, held.entry),
        owner=view.character.name or f"{t('number')} {view.character.number or view.character.file}",
    )
