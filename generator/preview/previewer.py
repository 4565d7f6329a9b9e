"""Documents on request. Each request reads the game afresh, so none is ever stale."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from generator.common.errors import Problem, UserError, in_order
from generator.common.names import key
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.documents.builder import Builder
from generator.documents.catalog import COMMANDS, Job
from generator.documents.checking import try_pictures, try_rules, try_style
from generator.pages.paper import PrintOptions
from generator.press.assembly import POINTS_PER_PIXEL
from generator.press.engine import Engine, Printed
from generator.press.store import Store
from generator.press.weasy import Anchors
from generator.preview.changes import PageChanges, changes_between
from generator.preview.drawing import page_sizes
from generator.preview.known_pieces import Pieces, RememberingBuilder
from generator.preview.renewed_engine import RenewedEngine
from generator.rules.adventures import has_rolls
from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.stacks import store_stack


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


@dataclass(frozen=True)
class _Latest:
    id: str
    asked: object  # Another stack or adventure is not a change to this one.
    printed: Printed
    earlier: Printed | None


class Previewer:
    """The maker of proofs and downloads, which may raise UserError. Other threads may use `printed` and `changes`."""

    def __init__(self, open_game: Callable[[GameFolder], Game], printing: PrintOptions, strict: bool = False) -> None:
        self._open_game, self._printing, self._strict = open_game, printing, strict
        self._engine = RenewedEngine()
        with self._engine.lent() as engine:
            engine.lay_out("", {})  # If Pango is missing, the user is told now.
        self.game: Game | None = None  # that of the latest proof
        self._store = Store()
        self._pieces: dict[str, Pieces] = {}
        self._latest: dict[str, _Latest] = {}

    def proof(self, folder: GameFolder, name: str, order: CharacterOrder, adventure: str = "") -> Proof:
        game = self.game = self._open_game(folder)
        job = self._job(game, name, order, adventure)
        with self._engine.lent() as engine:
            builder = RememberingBuilder(engine, self._store, self._pieces.get(name, {}))
            printed, warnings = self._print(job, builder, engine)
        self._store.forget_unused()
        # What drew a warning must be set again, or the warning would go while its cause stays.
        self._pieces[name] = {} if builder.warnings else builder.pieces
        # Notes are listed with the warnings, but --strict has already let them pass.
        notes = [Problem(note, warning=True) for note in sorted(builder.notes)] if COMMANDS[name].is_book else []
        problems = in_order([*game.warnings, *warnings, *notes])
        proof_id = hashlib.sha256(printed.pdf).hexdigest()[:16]
        kept = self._keep(name, (order, job.adventure) if job.uses_seed else job.adventure, proof_id, printed)
        documents = [other for other in COMMANDS if _has(game, other)]
        return Proof(game.settings.title, proof_id, _pages(kept, printed.anchors), problems, documents, _offered(game))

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
            return PageChanges(changed=[], moved=[])
        return changes_between(latest.earlier, latest.printed)

    def download(
        self, folder: GameFolder, name: str, order: CharacterOrder, adventure: str = "", may_write: bool = True
    ) -> tuple[str, bytes]:
        """Print the document as the command would, and return its file's name and bytes."""
        game = self._open_game(folder)
        job = self._job(game, name, order, adventure)
        with self._engine.lent() as engine:
            printed, _ = self._print(job, Builder([engine], store=self._store), engine)
        if job.party and may_write:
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

    def _job(self, game: Game, name: str, order: CharacterOrder, adventure: str) -> Job:
        COMMANDS[name].require_content(game)
        has_stack = COMMANDS[name].has_stack
        if has_stack and order.level > 1 and not game.settings.level_up:
            raise BadControl("level", f"{game.settings.title} has no levels.", "Add level_up steps to game.yaml.")
        party = tuple(deal_stack(game, order)) if has_stack else ()
        jobs = Job(name, game, self._printing, party, seed=order.seed).each(name)
        if picked_by := COMMANDS[name].picked_by:
            picked_by(game, "")  # It refuses if the game has none.
        # The one that was chosen may since have been deleted.
        return next((job for job in jobs if job.adventure == adventure), jobs[0])

    def _print(self, job: Job, builder: Builder, engine: Engine) -> tuple[Printed, list[Problem]]:
        printed = builder.build(job)
        warnings = [*builder.warnings, *try_style(job.game, engine)]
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
