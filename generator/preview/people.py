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
    end: int  # the page after its last
    file: str  # as messages name it, or "" for a pregen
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
    files = {one.character: str(one.file.path) for one in party.members} if party else {}
    people, page, starts = list[Person](), -1, iter(printed.bookmarks)
    for character in job.party:
        page = next(starts)[1] if character.name else page + 1  # A sheet is bookmarked by its name.
        person = Person(
            id=character.identity,
            name=character.name or character.file or f"No. {character.number}",
            level=character.level,
            page=page,
            end=page + 1,
            file=files.get(character, ""),
            is_saved=bool(party),
            is_kept=character.identity in kept,
            is_due=character in due,
            has_face=bool(layers_of(game)) and not character.portrait,
            has_levels=bool(game.settings.level_up),
        )
        people.append(person)
    ends = [*(person["page"] for person in people[1:]), next(starts, ("", printed.pages))[1]]  # A roster may follow.
    for person, end in zip(people, ends, strict=True):
        person["end"] = end
    return people
