"""Documents on request. Each request reads the game afresh, so none is ever stale."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypedDict

from generator.common.errors import Problem, UserError, in_order, refuse
from generator.common.names import key
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.documents.builder import Builder
from generator.documents.catalog import COMMANDS, Job
from generator.documents.changes import changes_job
from generator.documents.checking import try_pictures, try_rules
from generator.documents.style_checking import try_style
from generator.pages.paper import PrintOptions
from generator.press.assembly import POINTS_PER_PIXEL
from generator.press.engine import Engine, Printed
from generator.press.store import Store
from generator.press.weasy import Anchors
from generator.preview.drawing import page_sizes
from generator.preview.page_changes import PageChanges, changes_between
from generator.preview.people import Person, people_in
from generator.preview.renewed_engine import RenewedEngine
from generator.rules.adventures import has_rolls
from generator.rules.character import Character
from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.editions import editions_of
from generator.saves.party import Party, files_in, party_of
from generator.saves.stacks import store_stack

PARTY = "party"  # This view shows the saved characters' sheets, and its download is their pack.
CHANGES = "changes"  # This view compares the game with its latest edition.


class BadControl(UserError):
    """What is set in one of the preview's own controls cannot be used. The game's files are not at fault."""

    def __init__(self, control: str, cause: str, fix: str) -> None:
        super().__init__(Problem(cause, fix))
        self.control = control


class Offered(TypedDict):
    """One of the game's adventures."""

    name: str
    title: str
    rolled: bool


class PreviewPage(TypedDict):
    size: tuple[float, float]  # in points
    fingerprint: str
    anchors: list[tuple[str, float]]  # each id, and how many points down the page it is


@dataclass(frozen=True)
class Proof:
    """A document as it would print now."""

    title: str
    id: str  # of its PDF
    pages: Sequence[PreviewPage]
    problems: Sequence[Problem]
    documents: Sequence[str]  # that the game has
    adventures: Sequence[Offered]
    people: Sequence[Person]


@dataclass(frozen=True)
class _Latest:
    id: str
    asked: object  # Another stack or adventure is not a change to this one.
    printed: Printed
    earlier: Printed | None


class Previewer:
    """The maker of proofs and downloads, which may raise UserError. Other threads may use `printed` and `changes`."""

    def __init__(
        self,
        open_game: Callable[[GameFolder], Game],
        printing: PrintOptions,
        strict: bool = False,
        store: Store | None = None,
    ) -> None:
        self.open_game, self.printing, self._strict = open_game, printing, strict
        self._engine = RenewedEngine()
        with self._engine.lent() as engine:  # If Pango is missing, the user is told now.
            engine.set_part("", {}, start=0, is_whole=True, tagged=False)
        self.game: Game | None = None  # that of the latest proof
        self._store = store or Store()
        self._latest: dict[str, _Latest] = {}
        self._dealt: Job | None = None  # the latest that has a stack
        self.faces: dict[str, dict[str, str]] = {}  # those that were drawn again, by their pregens' ids

    def proof(
        self, folder: GameFolder, name: str, order: CharacterOrder, adventure: str = "", saved: GameFolder | None = None
    ) -> Proof:
        """Print a view. `saved` is the folder of saved characters."""
        game = self.game = self.open_game(folder)
        documents = [other for other in COMMANDS if _has(game, other)] + ([PARTY] if game.has_characters else [])
        documents.append(CHANGES)
        if name == CHANGES and not editions_of(game.name):  # The tab then offers to keep one.
            return Proof(game.settings.title, "", [], game.warnings, documents, _offered(game), [])
        party = self._party(game, saved) if name == PARTY else None
        job = self._party_job(party, "sheet") if party else self._job(game, name, order, adventure, saved)
        with self._engine.lent() as engine:
            builder = Builder([engine], store=self._store)
            printed, warnings = self._print(job, builder, engine)
        # Notes are listed with the warnings, but --strict has already let them pass.
        notes = [Problem(note, warning=True) for note in sorted(builder.notes)] if job.document.is_book else []
        if party:
            notes = [*party.warnings, *(Problem(remark, warning=True) for remark in party.remarks)]
        problems = in_order([*game.warnings, *warnings, *notes])
        proof_id = hashlib.sha256(printed.pdf).hexdigest()[:16]
        kept = self._keep(name, (order, job.adventure) if job.uses_seed else job.adventure, proof_id, printed)
        people = people_in(job, printed, party, saved)
        pages = _pages(kept, printed.anchors)
        return Proof(game.settings.title, proof_id, pages, problems, documents, _offered(game), people)

    def pregen(self, identity: str) -> tuple[Game, Character]:
        """Return one of the stack that was last shown, with its game."""
        for one in self._dealt.party if self._dealt else ():
            if self._dealt and one.identity == identity:
                return self._dealt.game, one
        raise refuse("Another stack has been dealt since this one.", "Click Pregens, and try again.")

    @contextmanager
    def building(self) -> Iterator[Builder]:
        with self._engine.lent() as engine:
            yield Builder([engine], store=self._store)

    def further_problems(self) -> Sequence[Problem]:
        """Return what else `check` would find in the game of the latest proof, whose pages do not wait for this."""
        if not self.game:
            return ()
        try:
            try_rules(self.game)
            return try_pictures(self.game)
        except UserError as error:
            return error.problems

    def printed(self, name: str, proof_id: str) -> Printed | None:
        """Return the proof's PDF, or None if it is no longer the latest of its document."""
        latest = self._latest.get(name)
        return latest.printed if latest and latest.id == proof_id else None

    def changes(self, name: str) -> PageChanges:
        """Return how the latest proof differs from the last one that had other pages."""
        latest = self._latest.get(name)
        if not latest or not latest.earlier:
            return PageChanges(changed=[], renumbered=[], moved=[])
        return changes_between(latest.earlier, latest.printed)

    def download(
        self,
        folder: GameFolder,
        name: str,
        order: CharacterOrder,
        adventure: str = "",
        may_write: bool = False,
        saved: GameFolder | None = None,
    ) -> tuple[str, bytes]:
        """Print the document as the command would, and return its file's name and bytes."""
        game = self.open_game(folder)
        if name == PARTY:
            chosen = adventure if adventure in game.gm.adventures else next(iter(game.gm.adventures), "")
            job = replace(self._party_job(self._party(game, saved), "pack"), adventure=chosen, seed=order.seed)
        else:
            job = self._job(game, name, order, adventure, saved)
        with self._engine.lent() as engine:
            printed, _ = self._print(job, Builder([engine], store=self._store), engine)
        if job.party and may_write and not job.has_saved_party:
            store_stack(game, job.party)
        stem = f"{game.name}-{job.file_name}"
        if job.uses_seed:
            stem += f"-{job.seed}"
        return f"{stem}.pdf", printed.pdf

    def close(self) -> None:
        self._engine.stop()

    def _keep(self, name: str, asked: object, proof_id: str, printed: Printed) -> Printed:
        kept, last = Printed("", {}, printed.pdf, printed.pages), self._latest.get(name)
        earlier = None
        if last and last.asked == asked:
            earlier = last.earlier if last.printed.fingerprints == kept.fingerprints else last.printed
        self._latest[name] = _Latest(proof_id, asked, kept, earlier)
        return kept

    def _job(self, game: Game, name: str, order: CharacterOrder, adventure: str, saved: GameFolder | None) -> Job:
        if name == CHANGES:
            return changes_job(game, None, self.printing, saved)
        COMMANDS[name].require_content(game)
        has_stack = COMMANDS[name].has_stack
        if has_stack and order.level > 1 and not game.settings.level_up:
            raise BadControl("level", f"{game.settings.title} has no levels.", "Add level_up steps to game.yaml.")
        party = tuple(deal_stack(game, order)) if has_stack else ()
        for one in party:
            one.face = self.faces.get(one.identity, one.face)
        jobs = Job(name, game, self.printing, party, seed=order.seed).each(name)
        if party:
            self._dealt = jobs[0]
        if picked_by := COMMANDS[name].picked_by:
            picked_by(game, "")  # It refuses if the game has none.
        # The one that was chosen may since have been deleted.
        return next((job for job in jobs if job.adventure == adventure), jobs[0])

    def _party(self, game: Game, saved: GameFolder | None) -> Party:
        game.require_characters()
        return party_of(game, files_in(game, saved) if saved else [])

    def _party_job(self, party: Party, name: str) -> Job:
        """Return the job for the party's sheets, which with nobody in it is a blank one, or for its pack."""
        if COMMANDS[name].has_stack:
            party.require_members()
        return Job(name, party.game_to_print if party.members else party.game, self.printing, tuple(party.characters))

    def _print(self, job: Job, builder: Builder, engine: Engine) -> tuple[Printed, list[Problem]]:
        printed = builder.build(job)
        warnings = [*builder.warnings, *try_style(job.game, self._store, [engine])]
        if self._strict and warnings:
            raise UserError(*warnings)
        return printed, warnings


def _has(game: Game, name: str) -> bool:
    document = COMMANDS[name]
    if not document.exists_for(game):
        return False
    return not document.one_for_each or bool(document.one_for_each(game))


def _pages(printed: Printed, anchors: Sequence[Anchors]) -> list[PreviewPage]:
    sizes = page_sizes(printed.pdf)
    anchors = anchors or [{}] * len(sizes)
    return [
        PreviewPage(
            size=size, fingerprint=mark, anchors=[(name, box[1] * POINTS_PER_PIXEL) for name, box in own.items()]
        )
        for size, mark, own in zip(sizes, printed.fingerprints, anchors, strict=True)
    ]


def _offered(game: Game) -> list[Offered]:
    """Return the game's adventures. One whose title is rolled goes by its file's name, and a shared title adds that."""
    adventures = game.gm.adventures
    titles = {name: name if "[[" in adventure.name else adventure.name for name, adventure in adventures.items()}
    uses = Counter(map(key, titles.values()))
    return [
        Offered(
            name=name, title=f"{title} ({name})" if uses[key(title)] > 1 else title, rolled=has_rolls(adventures[name])
        )
        for name, title in titles.items()
    ]
