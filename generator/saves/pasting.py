"""A player's marks, taken into their character's file. The command and the preview both call `paste_marks`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from generator.common.errors import Mistake, UserError, errors_in, refuse
from generator.content.game import Game
from generator.saves.files import CharacterFile, shared_ids
from generator.saves.marking import Change, Marker
from generator.saves.marks_text import Message, messages_in
from generator.saves.restoring import Restored, restore
from generator.saves.rewriting import edited, laid_out_oddly, replace_files
from generator.saves.stacks import dealt_with_id
from generator.saves.yaml_text import Editor


@dataclass(frozen=True)
class Pasted:
    lines: list[str]  # These say what changes, for the GM to read.
    paths: list[Path]  # These are the files that change.


def paste_marks(game: Game, files: Sequence[CharacterFile], text: str, write: bool = False) -> Pasted:
    """Return what the marks in the text change in these files, and make the changes if asked to."""
    pastes: dict[str, _Paste] = {}
    for message in messages_in(text):
        if message.id not in pastes:
            pastes[message.id] = _Paste(game, file_for(message, files))
        pastes[message.id].take(message)
    pairs = [(paste.original, paste.file) for paste in pastes.values() if paste.file.data != paste.original.data]
    if write:
        replace_files(pairs)
    return Pasted([line for paste in pastes.values() for line in paste.report()], [file.path for file, _ in pairs])


def file_for(message: Message, files: Sequence[CharacterFile]) -> CharacterFile:
    """Return the file of the character whose marks these are, or raise UserError."""
    own = [file for file in files if file.identity == message.id]
    if problems := list(shared_ids(own)):
        raise UserError(*problems)
    if own and own[0].saved:
        return own[0]
    # A file that cannot be read may be the one.
    if problems := [problem for file in files if not file.saved for problem in file.problems]:
        raise UserError(*problems)
    if dealt := dealt_with_id(message.id):
        fix = f"Keep it first: saddlestitch keep {dealt['seed']} {dealt['number']}"
        raise refuse(f"These marks are for {dealt['name'] or 'a pregen'}, who has no file among the characters.", fix)
    fix = f'If the character has a file, give it the line "id: {message.id}". If that is in another folder, name it.'
    raise refuse(f'No character\'s file has the id in "{message.heading}".', fix)


class _Paste:
    """One file, as the marks so far have left it."""

    def __init__(self, game: Game, file: CharacterFile) -> None:
        assert file.saved
        self._game, self.original, self.file, self._saved = game, file, file, file.saved
        self._restored: Restored = restore(game, file.saved)
        if errors := errors_in([*file.problems, *self._restored.problems]):
            raise UserError(*errors)
        self._changes: list[str] = []
        self._remarks: list[str] = []

    def take(self, message: Message) -> None:
        for lines, codes in message.batches:
            known = self._restored.character.pasted
            if codes and codes[-1] not in known:
                for line in lines:
                    self._take_line(line)
                self._record(tuple(dict.fromkeys([*known, *codes])))
            elif codes:
                self._remarks.append("Marks that were pasted before are passed over.")
        self._remarks += (f"Not taken in: {line}" for line in message.left_over)

    def report(self) -> list[str]:
        heading = f"{self._restored.character.name} ({self.file.path})".strip()
        lines = [*(self._changes or ["Nothing changes on the sheet."]), *dict.fromkeys(self._remarks)]
        return [heading, *(f"  {line}" for line in lines)]

    def _take_line(self, line: str) -> None:
        """Make the line's change. If that cannot be done it becomes a note, since the phone will forget it."""
        marker = Marker(self._game, self._saved, self._restored)
        try:
            if self._try(marker.change(line)):
                return
            why = "The file cannot be changed to say that."
        except Mistake as mistake:
            why = mistake.cause
        if not self._try(marker.note(line)):
            raise laid_out_oddly(self.file)
        self._remarks.append(f'"{line}" is kept as a note. {why}')

    def _record(self, codes: tuple[str, ...]) -> None:
        """Write down the codes that have been taken, and the id of a file that had none."""

        def edit(editor: Editor) -> None:
            for name, value, neighbour in (("id", self.file.identity, "game"), ("pasted", " ".join(codes), "id")):
                if not editor.node([name]):
                    editor.add_under(neighbour, {name: value})
                elif getattr(self._saved, name) != value:
                    editor.set([name], value)

        if not self._try(Change("", edit, lambda after: after.pasted == codes)):
            raise laid_out_oddly(self.file)

    def _try(self, change: Change | None) -> bool:
        """Make the change, if the file then reads back as was meant. Say whether it does."""
        if not change:
            return True
        file = edited(self._game, self.file, change.edit)
        if not file.saved or errors_in(file.problems):
            return False
        restored = restore(self._game, file.saved)
        if errors_in(restored.problems) or not change.is_made(restored.character):
            return False
        earlier = {problem.cause for problem in self._restored.problems}
        self._remarks += (f"{new.cause} {new.fix}" for new in restored.problems if new.cause not in earlier)
        self._remarks += restored.remarks[len(self._restored.remarks) :]
        self.file, self._saved, self._restored = file, file.saved, restored
        if change.words:
            self._changes.append(change.words)
        return True
