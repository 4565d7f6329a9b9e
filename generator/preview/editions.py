"""What the Changes tab asks for."""

from collections.abc import Mapping

from starlette.routing import Route

from generator.documents.checking import open_game
from generator.preview.actions import action
from generator.preview.editor import Editor
from generator.preview.job_queue import JobQueue
from generator.saves.editions import HOLDS_SECRETS, keep_edition


def edition_route(editor: Editor, jobs: JobQueue) -> Route:
    def edition(name: str) -> Mapping[str, str]:
        game = open_game(editor.sources.game)  # One with a mistake could never be printed.
        return {"told": f"The edition is kept as {keep_edition(game.folder, name.strip())}. {HOLDS_SECRETS}"}

    return action(edition, jobs)
