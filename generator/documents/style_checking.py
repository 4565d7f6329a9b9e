"""Finding the CSS that printing ignores. Only the typesetter knows which that is, so its answers are stored."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from generator.common.errors import Mistake, Problem
from generator.content.files.folder import STYLE_FILE, GameFolder
from generator.press.part_facts import as_problems
from generator.press.store import Keys, Store
from generator.press.weasy import WeasyEngine

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.press.engine import Engine


@contextmanager
def style_checker(folder: GameFolder, store: Store) -> Iterator[Callable[["Game"], list[Problem]]]:
    """Give a function that returns the warnings of the game's style.

    For a style that is new to the store, a worker starts now, and imports the typesetter while the game is read.
    """
    typed = b""
    with suppress(Mistake):  # It is reported when the game is read.
        typed = folder.read(STYLE_FILE)
    seen = Keys({})(typed.hex(), "seen")
    if store.get(seen):
        yield lambda game: try_style(game, store, ())
    else:
        from generator.press.workers import started_engines

        with started_engines(1) as engines:
            yield lambda game: try_style(game, store, engines)
        store.put(seen, True)
    store.save()


def try_style(game: "Game", store: Store, engines: Sequence["Engine"]) -> list[Problem]:
    """Return what the typesetter says of the style on an empty page."""
    from generator.content.style.css import game_style, placed_in_style
    from generator.pages.rendering.assets import Assets

    if STYLE_FILE not in game.folder.names():
        return []
    assets = Assets(game.folder, game.settings.look)
    html = f'<html style="display: none !important"><style>{game_style(game.folder, assets.picture)}</style>'
    key = Keys(assets.files)(html, "warnings")
    if not (stored := store.get(key)):
        # There is no worker if only a picture or a font that the style names has changed.
        engine = engines[0] if engines else WeasyEngine()
        facts, _ = engine.set_part(html, assets.files, start=0, is_whole=True, tagged=False)
        stored = store.put(key, facts["warnings"])
    return [placed_in_style(game.folder, warning) for warning in as_problems(stored[0])]
