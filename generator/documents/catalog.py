"""The one list of documents. The commands, `all`, the pack, the site and the preview all follow it.

It is read for --help too, so each function imports its pages as it runs.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING

from generator.common.errors import Problem, UserError, errors_in, refuse
from generator.common.names import slug, suggest

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.content.model.adventures import Adventure
    from generator.documents.combining import Press
    from generator.pages.paper import PrintOptions
    from generator.press.engine import Printed
    from generator.rules.character import Character


class Audience(Enum):
    PLAYERS = "players"
    GM = "gm only"


@dataclass(frozen=True)
class Job:
    """A document of a game, as it is asked for. Equal jobs are printed once."""

    name: str
    game: Game
    printing: PrintOptions
    party: tuple[Character, ...] = ()
    roster: bool | None = None  # None leaves it to the document.
    backs: bool = True
    blanks: int = 1  # This many blank sheets are printed when there is no party.
    chosen: tuple[str, ...] = ()  # These entries make a blank sheet a playbook.
    is_in_pack: bool = False
    adventure: str = ""  # This names one of the game's adventures.
    seed: str = ""  # It decides an adventure's rolls.
    earlier: Job | None = None  # This is the same job for the edition that the game is compared with.
    withheld: frozenset[str] = frozenset()  # These are the keys of the names that only the GM may now know.

    @property
    def document(self) -> Document:
        return DOCUMENTS[self.name]

    @property
    def has_saved_party(self) -> bool:
        return any(character.file for character in self.party)

    @property
    def is_later_evening(self) -> bool:
        """Whether it is a pack for a party that has played before, and so has its screen and its cards already."""
        return self.has_saved_party and bool(self.adventure)

    @property
    def adventure_in_pack(self) -> Adventure | None:
        return self.game.gm.adventures[self.adventure] if self.adventure else self.game.gm.in_pack

    @property
    def has_roster(self) -> bool:
        """Whether it ends with the GM's roster.

        One saved character's sheet has none unless it is asked for, since that file is likely sent to its player.
        """
        if not self.party or "roster" not in self.document.options:
            return False
        is_usual = self.document.has_stack or len(self.party) > 1
        return is_usual if self.roster is None else self.roster

    @property
    def problems(self) -> list[Problem]:
        """The problems of the adventures and notes that it prints, which opening the game has not reported."""
        return self.game.gm.problems_of(self.document.adventures(self))

    @property
    def uses_seed(self) -> bool:
        """Whether another seed would print something else."""
        from generator.rules.adventures import has_rolls

        if self.document.has_stack and not self.has_saved_party:
            return True
        takes_seed = self.document.has_stack or "seed" in self.document.options
        return takes_seed and any(has_rolls(one) for one in self.document.adventures(self) if one)

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.adventure}" if self.adventure else self.name

    def part(self, name: str, adventure: str = "") -> Job:
        """Return the job for another document, with its usual options, for the same game and printer."""
        party = self.party if DOCUMENTS[name].has_stack else ()
        is_rolled = adventure or DOCUMENTS[name].has_stack
        return Job(name, self.game, self.printing, party, adventure=adventure, seed=self.seed if is_rolled else "")

    def each(self, name: str) -> list[Job]:
        """Return the jobs for the named document: one, or one for each adventure."""
        several = DOCUMENTS[name].one_for_each
        return [self.part(name, which) for which in several(self.game)] if several else [self.part(name)]

    def as_asked(self, which: str = "", apart: bool = False) -> list[Job]:
        """Return the jobs that this document's command prints, given the name and the option that were typed."""
        if apart:
            return [self.part(name) for name in self.document.apart]
        if self.document.picked_by:
            return [self.part(self.name, one) for one in self.document.picked_by(self.game, which)]
        if which:
            return [replace(self, adventure=_adventures_named(self.game, which)[0])]
        return [self]

    def as_its_readers_know_it(self) -> Job:
        """Return the job with only what its readers may know.

        This is the one place where audience is enforced: a document for the players is never given the GM's things.
        """
        if self.document.audience is not Audience.PLAYERS:
            return replace(self, game=self.game.for_gm())
        party = self.party if self.has_roster else tuple(character.for_players for character in self.party)
        earlier = self.earlier.as_its_readers_know_it() if self.earlier else None
        return replace(self, game=self.game.for_players, party=party, earlier=earlier)


@dataclass(frozen=True)
class Document:
    """All that the commands, the pack, the site and the preview need to know of one document.

    Attributes:
        build: Prints it, given the job, the press, and each of its parts as printed.
        about: Its command's help. Without this it has no command, and is only ever a part of another.
        options: The names of its command's own options.
        has_stack: Whether it needs a stack of pregens.
        parts: Gives the documents that are printed before it. One that is made of others has no HTML.
        parts_are_alike: Whether those share most of their pages. They are printed in turn, so each is typeset once.
        in_pack: Gives its job in the pack, if it has one, from the pack's own job.
        label_in_pack: What the pack calls it, if not its name.
        one_for_each: Gives the names of its versions, if a game can have several.
        picked_by: Gives the versions that a typed name means, or all of them for "". It refuses if there are none.
        adventures: Gives the adventures or notes that it prints.
        exists_for: Says whether the game has anything for it.
        needs_characters: Whether a game that has nothing for it is told to add characters.
        advice: Gives the label that says how to print it.
        is_slow: Whether it is started before the others.
        is_book: Whether it prints the book's chapters, which are typeset apart and kept for the next build.
        reprinted_by: "page" or "sheet", if its command says which of those changed since the last build.
        apart: The documents that --print-shop or --one-sided prints in its place.
    """

    build: Callable[..., Printed]
    audience: Audience
    about: str = ""
    options: tuple[str, ...] = ()
    has_stack: bool = False
    parts: Callable[[Job], list[Job]] | None = None
    parts_are_alike: bool = False
    in_pack: Callable[[Job], Job | None] | None = None
    label_in_pack: str = ""
    one_for_each: Callable[[Game], Iterable[str]] | None = None
    picked_by: Callable[[Game, str], list[str]] | None = None
    adventures: Callable[[Job], Iterable[Adventure | None]] = lambda job: ()
    exists_for: Callable[[Game], object] = lambda game: True
    needs_characters: bool = True
    advice: Callable[[Job], str] | None = None
    is_slow: bool = False
    is_book: bool = False
    reprinted_by: str = ""
    apart: tuple[str, ...] = ()

    def require_content(self, game: Game) -> None:
        """Raise UserError if the game has nothing for this document because it has no characters."""
        if self.needs_characters and not self.exists_for(game):
            game.require_characters()


def _book(job: Job, press: Press) -> Printed:
    from generator.pages.book.rulebook import book

    return press(book(job.game, job.printing))


def _booklet(job: Job, press: Press) -> Printed:
    from generator.documents.combining import booklet

    return booklet(job.game, job.printing, press)


def _booklet_side(job: Job, press: Press, booklet: Printed) -> Printed:
    from generator.documents.combining import one_side

    return one_side(job.game, booklet, job.name.replace("-", "_"), 0 if job.name == "booklet-fronts" else 1)


def _booklet_test(job: Job, press: Press) -> Printed:
    from generator.pages.printer_test import printer_test

    return press(printer_test(job.game, job.printing))


def _book_inside(job: Job, press: Press) -> Printed:
    from generator.documents.print_shop import inside

    return inside(job.game, job.printing, press)


def _book_cover(job: Job, press: Press) -> Printed:
    from generator.documents.print_shop import cover

    return cover(job.game, job.printing, press)


def _primer(job: Job, press: Press) -> Printed:
    from generator.pages.pack import primer

    return press(primer(job.game, job.printing))


def _pregens(job: Job, press: Press) -> Printed:
    from generator.pages.sheets import sheets

    return press(sheets(job.game, job.printing, job.game.labels("pregens"), job.party, job.has_roster))


def _sheet(job: Job, press: Press) -> Printed:
    from generator.pages.sheets import sheets

    # The steps that make a character send for the book's tables, which a pack does not have.
    characters = job.party or [None] * job.blanks
    title = job.game.labels("sheet")
    return press(sheets(job.game, job.printing, title, characters, job.has_roster, not job.is_in_pack, job.chosen))


def _sheets_in_pack(pack: Job) -> Job | None:
    """Return the job for one blank sheet to every two players. A saved party gets none."""
    blanks = 0 if pack.has_saved_party else pack.game.players // 2
    return replace(pack.part("sheet"), blanks=blanks, is_in_pack=True) if blanks else None


def _pregens_in_pack(pack: Job) -> Job:
    """Return the job for the pregens. A lone player needs no roster, unless it is to print the GM's notes."""
    pregens = pack.part("pregens")
    needs_roster = pack.game.players > 1 or any(character.gm_notes for character in pack.party)
    return pregens if needs_roster else replace(pregens, roster=False)


def _screen(job: Job, press: Press) -> Printed:
    from generator.pages.screen import screen

    return press(screen(job.game, job.printing, with_outside=not job.is_in_pack))


def _screen_in_pack(pack: Job) -> Job | None:
    from generator.pages.screen import panels_of

    has_any = not pack.is_later_evening and panels_of(pack.game.for_gm())
    return replace(pack.part("screen"), is_in_pack=True) if has_any else None


def _cards(job: Job, press: Press) -> Printed:
    from generator.pages.cards import cards, deck_in_pack
    from generator.views.cards import deck_of, whole_deck

    if job.is_in_pack:
        deck = deck_in_pack(job.game, job.printing, job.party)
    else:
        deck = deck_of(job.game, job.party) if job.party else whole_deck(job.game)
    return press(replace(cards(job.game, job.printing, deck, job.backs), two_sided=job.backs))


def _cards_in_pack(pack: Job) -> Job | None:
    from generator.pages.cards import deck_in_pack

    has_any = not pack.is_later_evening and deck_in_pack(pack.game, pack.printing, pack.party)
    return replace(pack, name="cards", adventure="", backs=False, is_in_pack=True) if has_any else None


def _more_tables(job: Job, press: Press) -> Printed:
    from generator.pages.pack import more_tables

    return press(more_tables(job.game, job.printing, job.party, job.adventure_in_pack))


def _more_tables_in_pack(pack: Job) -> Job | None:
    from generator.pages.pack import tables_sent_for

    has_any = tables_sent_for(pack.game.for_gm(), pack.party, pack.adventure_in_pack)
    return replace(pack, name="more_tables") if has_any else None


def _adventure(job: Job, press: Press) -> Printed:
    from generator.pages.adventure import adventure
    from generator.rules.adventures import rolled_adventure

    written = job.game.gm.adventures[job.adventure]
    rolled = rolled_adventure(job.game, written, job.seed)
    return press(adventure(job.game.for_gm(rolled), job.printing, "" if rolled is written else job.seed, job.party))


def _adventures_named(game: Game, typed: str) -> list[str]:
    """Return the adventure with this file name or path, or else those with this title. For "", return them all."""
    adventures = game.gm.adventures
    if not adventures:
        raise refuse("This game has no adventures.", f"Write one as {game.folder.label('adventures/first.md')}.")
    if not typed:
        return list(adventures)
    wanted = slug(re.sub(r"^(.*[/\\])?adventures[/\\]|\.(md|markdown|ya?ml)$", "", typed, flags=re.IGNORECASE))
    if wanted in adventures:
        return [wanted]
    if titled := [name for name, adventure in adventures.items() if slug(adventure.name) == wanted]:
        return titled
    # The title may be the very thing that could not be read.
    if errors := errors_in(game.gm.problems_of(adventures.values())):
        raise UserError(*errors)
    raise refuse(f'This game has no adventure "{typed}".', suggest(typed, adventures))


def _adventure_in_pack(pack: Job) -> Job | None:
    adventures = pack.game.gm.adventures.items()
    names = (name for name, one in adventures if one is pack.adventure_in_pack)
    return next((replace(pack.part("adventure", name), party=pack.party) for name in names), None)


def _gm(job: Job, press: Press) -> Printed:
    from generator.pages.adventure import gm_notes

    return press(gm_notes(job.game, job.printing))


def _changes(job: Job, press: Press, *printed_parts: Printed) -> Printed:
    from generator.documents.changes import print_changes

    return print_changes(job, press, *printed_parts)


def _changes_parts(job: Job) -> list[Job]:
    from generator.documents.changes import compared_documents

    return compared_documents(job)


def _pack(job: Job, press: Press, *printed_parts: Printed) -> Printed:
    from generator.documents.combining import PackPart, pack

    parts = [
        PackPart(
            label=part.document.label_in_pack or part.name,
            printed=printed,
            is_for_players=part.document.audience is Audience.PLAYERS,
            has_roster=part.has_roster,
            is_adventure=part.name == "adventure",
        )
        for part, printed in zip(_pack_parts(job), printed_parts, strict=True)
    ]
    seed = "" if job.has_saved_party else job.party[0].seed
    return pack(job.game, job.printing, press, parts, seed, job.is_later_evening)


def _pack_parts(pack: Job) -> list[Job]:
    jobs = (document.in_pack(pack) for document in DOCUMENTS.values() if document.in_pack)
    return [job for job in jobs if job and job.document.exists_for(job.game)]


# The pack and the site's downloads follow this order.
DOCUMENTS = {
    "book": Document(
        _book,
        Audience.PLAYERS,
        "The rulebook, on half-size pages.",
        options=("print_shop", "spine"),
        is_slow=True,
        is_book=True,
        reprinted_by="page",
        apart=("book-inside", "book-cover"),
    ),
    "book-inside": Document(_book_inside, Audience.PLAYERS, is_book=True),
    "book-cover": Document(_book_cover, Audience.PLAYERS),
    "booklet": Document(
        _booklet,
        Audience.PLAYERS,
        "The rulebook, arranged for folding and stapling.",
        # Any document with `parts` is printed last. By then the plain book has typeset the same chapters.
        parts=lambda job: [],
        advice=lambda job: "booklet_printing",
        is_book=True,
        reprinted_by="sheet",
        options=("one_sided",),
        apart=("booklet-fronts", "booklet-backs", "booklet-test"),
    ),
    "booklet-fronts": Document(
        _booklet_side,
        Audience.PLAYERS,
        parts=lambda job: [job.part("booklet")],
        advice=lambda job: "booklet_one_sided",
        is_book=True,
    ),
    "booklet-backs": Document(_booklet_side, Audience.PLAYERS, parts=lambda job: [job.part("booklet")]),
    "booklet-test": Document(_booklet_test, Audience.PLAYERS),
    "primer": Document(
        _primer, Audience.PLAYERS, in_pack=lambda pack: None if pack.has_saved_party else pack.part("primer")
    ),
    "pregens": Document(
        _pregens,
        Audience.PLAYERS,
        "A varied stack of ready-to-play characters.",
        options=("roster", "half"),
        has_stack=True,
        in_pack=_pregens_in_pack,
        exists_for=lambda game: game.has_characters,
    ),
    "sheet": Document(
        _sheet,
        Audience.PLAYERS,
        "A character sheet.",
        options=("files", "wishes", "fillable", "roster", "half"),
        in_pack=_sheets_in_pack,
        label_in_pack="blank_sheets",
        exists_for=lambda game: game.has_characters,
    ),
    "screen": Document(
        _screen,
        Audience.GM,
        "The GM screen.",
        in_pack=_screen_in_pack,
        exists_for=lambda game: game.has_characters or game.gm.screen or game.tables or game.checks,
    ),
    "more_tables": Document(_more_tables, Audience.GM, in_pack=_more_tables_in_pack),
    "cards": Document(
        _cards,
        Audience.PLAYERS,
        "Cards for everything that a character can have.",
        options=("files", "backs"),
        in_pack=_cards_in_pack,
        exists_for=lambda game: game.lookup.for_cards,
        advice=lambda job: "cards_double" if job.backs else "cards_single",
    ),
    "adventure": Document(
        _adventure,
        Audience.GM,
        "An adventure, with its handouts.",
        options=("which", "seed"),
        in_pack=_adventure_in_pack,
        one_for_each=lambda game: game.gm.adventures,
        picked_by=_adventures_named,
        adventures=lambda job: [job.game.gm.adventures[job.adventure]],
        is_slow=True,
    ),
    "gm": Document(
        _gm,
        Audience.GM,
        "The notes and tables in the game's gm folder.",
        adventures=lambda job: job.game.gm.notes,
        exists_for=lambda game: game.gm.tables or game.gm.notes,
        needs_characters=False,
        is_slow=True,
    ),
    "changes": Document(_changes, Audience.PLAYERS, parts=_changes_parts, parts_are_alike=True),
    "pack": Document(
        _pack,
        Audience.GM,
        "All that a session needs, in one print job.",
        options=("files", "adventure", "half", "players"),
        has_stack=True,
        parts=_pack_parts,
        adventures=lambda job: [job.adventure_in_pack],
        exists_for=lambda game: game.has_characters,
    ),
}
COMMANDS = {name: document for name, document in DOCUMENTS.items() if document.about}


def every_job(game: Game, printing: PrintOptions, party: Iterable[Character], seed: str = "") -> list[Job]:
    """Return the jobs that `all` prints for this game."""
    party = tuple(party)
    whole = Job("", game, printing, party, seed=party[0].seed if party else seed)
    return [job for name, document in COMMANDS.items() if document.exists_for(game) for job in whole.each(name)]
