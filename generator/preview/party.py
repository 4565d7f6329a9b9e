"""What the Party tab and a pregen's buttons ask for. Each public method is an action."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from starlette.routing import Route

from generator.common.errors import Mistake, refuse
from generator.common.safe_writing import changing
from generator.content.game import Game
from generator.content.secrets import published
from generator.documents.outputs import OF_A_PARTY, SITE, OutputFolder
from generator.documents.publishing import build_site
from generator.pages.site import HOME
from generator.preview.actions import action
from generator.preview.editor import Editor
from generator.preview.job_queue import JobQueue
from generator.preview.previewer import Previewer
from generator.rules.making import new_seed
from generator.saves.files import keep_record
from generator.saves.level_costs import shortfalls
from generator.saves.levelling import with_a_level
from generator.saves.new_faces import another_face, give_face
from generator.saves.party import Member, Party, files_in, party_of
from generator.saves.pasting import paste_marks
from generator.saves.recording import record
from generator.saves.rewriting import replace_files
from generator.views.character_rows import changed_rows
from generator.views.questions import Question, Questioner

T = TypeVar("T")
Answer = Mapping[str, Any]
_SITE = SITE + OF_A_PARTY


class _Unanswered(Exception):
    def __init__(self, question: Question, complaint: str = "") -> None:
        self.question, self.complaint = question, complaint


class _Replay(Questioner):
    """A player whose answers so far are known. The same seed asks the same questions, so the server keeps nothing."""

    def __init__(self, game: Game, answers: Sequence[str]) -> None:
        super().__init__(game)
        self._answers = iter(answers)
        self.news: list[str] = []

    def ask(self, question: Question, read: Callable[[str], T]) -> T | None:
        if (answer := next(self._answers, None)) is None:
            raise _Unanswered(question)
        try:
            return read(" ".join(answer.split())) if answer.strip() else None
        except Mistake as mistake:
            raise _Unanswered(question, f"{mistake.cause} {mistake.fix}".strip()) from mistake

    def tell(self, news: str) -> None:
        self.news.append(news)


class PartyActions:
    def __init__(self, editor: Editor, previewer: Previewer, out: Path) -> None:
        self._editor, self._previewer, self._out = editor, previewer, out

    def routes(self, jobs: JobQueue) -> Iterator[Route]:
        for function in (self.keep, self.pregen_face, self.face, self.level, self.paste, self.site):
            yield action(function, jobs)

    def keep(self, who: str) -> Answer:
        game, pregen = self._previewer.pregen(who)
        path, remark = keep_record(record(game, pregen), game.labels("conditions"))
        return {"told": f"{pregen.name or 'This one'} is kept in {path}, and is in the Party tab. {remark}".strip()}

    def pregen_face(self, who: str, face: dict[str, str] | None = None) -> Answer:
        game, pregen = self._previewer.pregen(who)
        self._previewer.faces[who] = face or another_face(game, pregen, new_seed())
        return {"was": pregen.face}

    def face(self, who: str, face: dict[str, str] | None = None) -> Answer:
        """Give the character this face, or else a new one. Return the one that it had, so that it can go back."""
        game, member = self._member(who)
        give_face(game, member.file, face or another_face(game, member.character, new_seed()))
        return {"was": member.character.face}

    def level(self, who: str, level: int, seed: str, answers: list[str], write: bool = False) -> Answer:
        """Return the next question, or else what would change. `level` is the one that the page shows."""
        game, (file, saved, before) = self._member(who)
        if before.level != level:
            raise refuse(f"{before.name or file.path} is at level {before.level} by now.", "Look at the sheet again.")
        player = _Replay(game, answers)
        said = {"lacking": [problem.cause for problem in shortfalls(game, saved)], "news": player.news}
        try:
            levelled, after = with_a_level(game, file, seed, player)
        except _Unanswered as waiting:
            return {**said, **waiting.question._asdict(), "complaint": waiting.complaint}
        if write:
            replace_files([(file, levelled)])
        return {**said, "changes": changed_rows(game, before, after)}

    def paste(self, text: str, write: bool = False) -> Answer:
        party = self._party()
        pasted = paste_marks(party.game, [member.file for member in party.members], text, write=write)
        return {"lines": pasted.lines, "changes": bool(pasted.paths)}

    def site(self) -> Answer:
        party = self._party()
        party.require_members()
        game, kept = party.game_to_print, list[str]()
        with self._previewer.building() as builder:
            built = build_site(builder, published(game), self._previewer.printing, party.characters)
        with changing() as changes:
            files = {f"{_SITE}/{name}": data for name, data in built.items()}
            OutputFolder(self._out / game.name, changes).write(files, lambda _, now: kept.append(str(now)))
        folder = (self._out / game.name / _SITE).absolute()
        aside = f"\nFiles that you had changed are kept as {', '.join(kept)}." if kept else ""
        return {"told": f"The site is built. Publish this folder, which opens at {HOME}:\n{folder}{aside}"}

    def _party(self) -> Party:
        sources = self._editor.sources
        game = self._previewer.open_game(sources.game)
        return party_of(game, files_in(game, sources.characters))

    def _member(self, who: str) -> tuple[Game, Member]:
        party = self._party()
        if member := next((one for one in party.members if one.character.identity == who), None):
            return party.game, member
        raise refuse("That character's file has gone.", "Wait for the pages to catch up.")
