"""Whose sheet is on which page of a proof, and what its buttons can do."""

from typing import TypedDict

from generator.content.files.folder import GameFolder
from generator.content.pictures.faces import layers_of
from generator.documents.catalog import Job
from generator.press.engine import Printed
from generator.saves.level_costs import is_due
from generator.saves.party import Party, files_in


class Person(TypedDict):
    id: str
    name: str
    level: int
    page: int
    is_saved: bool
    is_kept: bool  # It is a pregen that has a file by now.
    is_due: bool
    has_face: bool
    has_levels: bool


def people_in(job: Job, printed: Printed, party: Party | None, saved: GameFolder | None) -> list[Person]:
    """Return each character of a document of sheets. They are the `party`, or else pregens that may be in `saved`."""
    if not job.party or "roster" not in job.document.options:
        return []
    game = job.game
    due = {one.character for one in party.members if is_due(game, one.saved)} if party else set()
    kept = {file.identity for file in files_in(game, saved)} if saved and not party else set()
    people, page, starts = [], -1, iter(printed.bookmarks)
    for character in job.party:
        page = next(starts)[1] if character.name else page + 1  # A sheet is bookmarked by its name.
        person = Person(
            id=character.identity,
            name=character.name or character.file or f"No. {character.number}",
            level=character.level,
            page=page,
            is_saved=bool(party),
            is_kept=character.identity in kept,
            is_due=character in due,
            has_face=bool(layers_of(game)) and not character.portrait,
            has_levels=bool(game.settings.level_up),
        )
        people.append(person)
    return people
