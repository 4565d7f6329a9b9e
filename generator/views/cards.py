"""What there is to say on a card: of an entry as anyone may have it, or as one character has it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.pictures.cards import CardPictures
from generator.rules.character import Character
from generator.views.characters import CharacterView, HeldView, heading_of
from generator.views.entries import BoxRow, EntryView

_WORTH_A_PAGE = 4  # Fewer cards that say nothing new are not printed beside sheets.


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


def whole_deck(game: Game) -> list[CardView]:
    return _worth_printing(game, [_card(game, entry) for entry in game.lookup.for_cards])


def _worth_printing(game: Game, deck: list[CardView]) -> list[CardView]:
    """Return the cards to print.

    A bare name with no picture gets one only if its table says so, or if there would be no cards at all.
    """
    pictures = CardPictures(game.folder)

    def said(card: CardView) -> bool | None:
        return table.cards if (table := game.tables.get(key(card.about.entry.table))) else None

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
    return [card for card in allowed if said(card) or not is_bare(card)] or allowed


def _card(game: Game, entry: Entry, label: str = "") -> CardView:
    """Return an entry's card as anyone may have it. `label` is for an entry that is in none of the tables."""
    about, table = EntryView(game, entry), game.tables.get(key(entry.table))
    label, icon = (table.heading, table.icon) if table else (label, game.settings.look.emblem)
    questions = tuple(about.questions)
    return CardView(entry.name, label, icon, about, about.roll, about.box_rows, questions, attack=about.attack_roll)


def deck_of(game: Game, party: Iterable[Character], beside_sheets: bool = False) -> list[CardView]:
    """Return the party's cards, with each character's together. Beside their sheets, only some add anything."""
    views = [CharacterView(game, character) for character in party]
    things = [(view, *one) for view in views for one in _with_parts((*view.features, *view.items, *view.conditions))]
    if beside_sheets:
        things = [
            (view, held, is_part)
            for view, held, is_part in things
            if (_says_more_than_its_line(held) if is_part else _is_a_token(held))
        ]
        if len(things) < _WORTH_A_PAGE and not any(is_part for _, _, is_part in things):
            return []
    return _worth_printing(game, [_owned(view, held) for view, held, _ in things])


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
    return card._replace(
        name=held.title,
        roll=roll or card.roll,
        boxes=held.box_rows,
        questions=tuple(label for label in card.questions if key(label) not in made),
        choices=choices,
        owner=view.character.name or f"{t('number')} {view.character.number or view.character.file}",
    )
