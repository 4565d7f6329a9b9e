"""What the editor beside the pages asks for. Each public method is an action, and lines count from 1."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

from pydantic import Base64Bytes, NonNegativeInt, PositiveInt
from starlette.routing import Route

from generator.common.errors import Edit, refuse
from generator.content.adventures.files import pdf_name
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import is_for_gm
from generator.content.files.project import CONTENT, in_project, stands_in
from generator.content.model.entries import Entry
from generator.content.model.labels import default_labels
from generator.documents.new.game import new_game
from generator.preview.actions import action
from generator.preview.drawing import words_around
from generator.preview.previewer import Previewer
from generator.saves.editing.new_files import entry_on_line, give_picture, name_picture, pictured_part, start_file
from generator.saves.editing.new_rows import row_at, row_like
from generator.saves.editing.outline import Cursor, keys_at
from generator.saves.editing.sources import GAME, Sources, lines_with
from generator.saves.editing.tracing import OUR_LABELS, Tracer, by_their_keys, names_given, texts_behind

Answer = Mapping[str, Any]
_MOST_FOUND = 100


class Editor:
    def __init__(self, folder: GameFolder, previewer: Previewer) -> None:
        self.sources = Sources(folder)  # It is replaced when a bundled game is copied.
        self._previewer = previewer

    def routes(self) -> Iterator[Route]:
        yield from (action(self.files), action(self.read), action(self.search), action(self.trace))
        yield from (action(self.outline), action(self.mend), action(self.save), action(self.set_aside))
        yield from (action(self.start), action(self.picture), action(self.named_picture), action(self.copy))

    def files(self) -> Answer:
        copy = in_project(CONTENT) / self.sources.game.path.name
        return {"names": self.sources.names(), "copy": str(copy.absolute()) if stands_in(self.sources.game) else ""}

    def read(self, name: str) -> Answer:
        return asdict(self.sources.read(name))

    def search(self, words: str, drafts: dict[str, str]) -> Answer:
        found = lines_with(words, self.sources.texts(drafts)) if words.strip() else ()
        return {"lines": list(islice(found, _MOST_FOUND))}

    def trace(
        self,
        view: str,
        proof: str,
        index: NonNegativeInt,
        point: tuple[float, float],
        drafts: dict[str, str],
        characters: list[str],
    ) -> Answer:
        """Say where the words at a point of a page were typed: in the game, or by one of the page's `characters`."""
        printed, game = self._previewer.printed(view, proof), self._previewer.game
        if not printed or not game or index >= printed.pages:
            raise refuse("That page has just changed.", "Click it again.")
        page, nearest, is_on_words = words_around(printed.pdf, index, point)
        texts = texts_behind(self.sources.texts(drafts), own := list(map(self.sources.name_of, characters)))
        tracer = Tracer(texts, names_given(game, self.sources))
        typed = tracer.trace(page, nearest)
        # What a character has is in its own file. Only what is said of each thing is the game's.
        is_the_games = is_on_words and typed and not tracer.is_name(typed)
        if not is_the_games and (theirs := {name: texts[name] for name in own if name in texts}):
            typed = Tracer(theirs, {}).trace(by_their_keys(page, game), nearest)
            if not typed:
                return {"name": next(iter(theirs)), "line": 1, "column": 0}
        if not typed:
            raise refuse("Nothing there comes from the game's files.", "Click some words, or look under Files.")
        if typed.file == OUR_LABELS:
            return {"name": f"{GAME}/labels.yaml", "label": list(default_labels().items())[typed.line]}
        return {"name": typed.file, "line": typed.line + 1, "column": typed.column}

    def outline(self, name: str, text: str, line: PositiveInt, column: NonNegativeInt) -> Answer:
        """Say what can be done at the cursor: its keys, the entry that would get a picture, and a new row."""
        self.sources.path(name)
        cursor = Cursor(name, text, line - 1, column)
        row = row_at(cursor)
        entry = row.name if row and issubclass(row.model, Entry) else ""
        if not cursor.is_in_yaml and (game := self._previewer.game):
            entry = entry_on_line(game, self.sources, cursor)
        pictured = pictured_part(cursor)
        owner = pictured and (pictured[0].name or cursor.stem)
        return {"keys": keys_at(cursor), "entry": entry, "owner": owner, "row": row_like(cursor)}

    def mend(self, text: str, edit: Edit) -> Answer:
        if (mended := edit.applied(text)) is None:
            raise refuse("Those lines have changed since the fix was offered.", "Wait for the pages to catch up.")
        return {"text": mended}

    def save(self, name: str, text: str, version: str, overrule: bool = False) -> Answer:
        version, aside = self.sources.save(name, text, version, overrule)
        return {"version": version, "aside": aside}

    def set_aside(self, name: str, text: str) -> Answer:
        return {"aside": self.sources.set_aside(name, text)}

    def start(self, kind: str, title: str) -> Answer:
        """Start a file, and say where it is printed."""
        name = start_file(self.sources, kind, title)
        if kind == "adventure":
            return {"name": name, "view": "adventure", "adventure": pdf_name(name)}
        return {"name": name, "view": "gm" if is_for_gm(name) else "book"}

    def picture(self, entry: str, file_name: str, data: Base64Bytes) -> Answer:
        path, aside = give_picture(self.sources, entry, file_name, data)
        cards = self._previewer.game.lookup.for_cards if self._previewer.game else ()
        return {"path": path, "aside": aside, "has_card": any(card.name == entry for card in cards)}

    def named_picture(
        self, name: str, text: str, line: PositiveInt, column: NonNegativeInt, file_name: str, data: Base64Bytes
    ) -> Answer:
        return {"text": name_picture(self.sources, Cursor(name, text, line - 1, column), file_name, data)}

    def copy(self) -> Answer:
        """Copy a bundled game into the project, and show the copy from now on."""
        if stands_in(self.sources.game):
            name, content = self.sources.game.path.name, in_project(CONTENT)
            new_game(name, str(self.sources.game.path), content)
            self.sources = Sources(GameFolder((content / name).absolute()))
        return self.files()
