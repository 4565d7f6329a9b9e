"""Comparing a game with one of its editions: the rules, the pages of the book, and the party's sheets."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from generator.common.errors import UserError
from generator.common.names import key
from generator.content.files.folder import GameFolder
from generator.content.files.project import CHARACTERS, in_project
from generator.content.game import Game
from generator.documents.catalog import Job
from generator.documents.combining import Press
from generator.documents.page_lists import pages_that_differ, ranges
from generator.pages.book.chapters import chapters
from generator.pages.changes import Reprints, changes
from generator.pages.paper import PrintOptions
from generator.press.engine import Printed
from generator.rules.character import Character
from generator.saves.editions import as_it_was, open_edition
from generator.saves.party import Party, files_in, party_of
from generator.views.passages import passages


def changes_job(game: Game, edition: str | None, printing: PrintOptions, saved: GameFolder | None = None) -> Job:
    """Return the job that compares the game with the named edition, or its latest. `saved` holds the characters."""
    folder = open_edition(game.name, edition)
    files = files_in(game, saved or GameFolder(in_project(CHARACTERS)))
    party = party_of(game, files)
    earlier = Job("changes", as_it_was(party.game, folder), printing)
    with suppress(UserError):  # If they cannot be played by its rules, all of their sheets are new.
        earlier = replace(earlier, party=_named(party_of(earlier.game, files)))
    now = replace(party.game, warnings=(*game.warnings, *party.warnings))
    return Job("changes", now, printing, _named(party), earlier=earlier, withheld=_secret_names(game))


def _named(party: Party) -> tuple[Character, ...]:
    """Return the characters. One with no name goes by its file's, so that its sheet can be found and spoken of."""
    return tuple(replace(character, name=character.name or character.file) for character in party.characters)


def _secret_names(game: Game) -> frozenset[str]:
    """Return the keys of the names that the game has and its book does not. The edition may have shown them."""
    gm = game.gm
    roots = (*game.tables.values(), *gm.tables.values(), *gm.notes, *gm.adventures.values())
    names = {key(getattr(part, "name", "")) for root in roots for part in root.parts()}
    public = game.for_players
    shown = passages(public, chapters(public))
    parts = (part for passage in shown for root in passage.parts[:1] for part in root.parts())
    return frozenset(names - {key(getattr(part, "name", "")) for part in parts} - {key(one.title) for one in shown})


def compared_documents(job: Job) -> list[Job]:
    """Return the book as it is and as it was, and then the sheets likewise. With no party, the sheet is a blank."""
    assert job.earlier
    both = job, job.earlier
    with_sheets = (one for one in both if job.game.has_characters and one.game.has_characters)
    sheets = (replace(one.part("sheet"), party=one.party, roster=False) for one in with_sheets)
    return [*(one.part("book") for one in both), *sheets]


def print_changes(job: Job, press: Press, book: Printed, old_book: Printed, *sheets: Printed) -> Printed:
    assert job.earlier
    t = job.game.labels
    reprints = Reprints(ranges(pages_that_differ(old_book.fingerprints, book.fingerprints)), _whose(job, sheets))
    # A table's title comes again on each of its pages, and the first is wanted.
    pages = {name: number for number, anchors in reversed([*enumerate(book.anchors, 1)]) for name in anchors}
    printed = press(changes(job.game, job.earlier.game, job.withheld, job.printing, pages, reprints))
    advice = (
        f'Since the edition "{job.earlier.game.folder.edition_name}", print again:\n'
        f"  {t('changes_pages')}: {reprints.pages or t('changes_no_reprints')}"
    )
    if sheets:
        advice += f"\n  {t('changes_sheets')}: {reprints.sheets or t('changes_no_reprints')}"
    old = passages(job.earlier.game, chapters(job.earlier.game)) if job.withheld else []
    if left_out := [passage.title for passage in old if key(passage.title) in job.withheld]:
        advice += f"\nNot on the page, since these names are now only the GM's: {', '.join(left_out)}"
    return replace(printed, advice=advice)


def _whose(job: Job, sheets: Sequence[Printed]) -> str:
    """Return the names on the sheets that differ. `sheets` has those of now, and then those of the edition, if any."""
    if not sheets:
        return ""
    names = [character.name for character in job.party] or [job.game.labels("changes_blank")]
    now, *before = map(_each_sheet, sheets)
    return ", ".join(name for name, pages in zip(names, now, strict=True) if not any(pages in old for old in before))


def _each_sheet(sheets: Printed) -> list[list[str]]:
    """Return the fingerprints of each character's pages."""
    starts = [page for _, page in sheets.bookmarks] or [0]
    return [sheets.fingerprints[start:end] for start, end in pairwise([*starts, sheets.pages])]
