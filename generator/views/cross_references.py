"""Where some pages send their reader, so that they can be made to stand alone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.game import Game
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.steps import Step
from generator.content.references import Embed, Link, Reference, resolve
from generator.views.rules import printed_steps


def tables_not_shown(game: Game, texts: Iterable[str], parts: Iterable[Part]) -> list[Table]:
    """Return the tables that these texts and parts point to but do not show, and any that those point to in turn."""
    own = set(game.adventure.tables if game.adventure else ())
    shown: set[object] = set(own)
    wanted: dict[Table, None] = {}
    seen = set[object](own)
    waiting = [*texts, *(text for part in parts for text in _texts(game, part))]
    while waiting:
        for reference in _references(game, waiting.pop(0)):
            target = getattr(reference, "target", None)
            if isinstance(reference, Embed):
                shown.add(target)
            elif isinstance(reference, Link) and isinstance(target, Table):
                wanted[target] = None
            else:
                continue
            if target not in seen:
                seen.add(target)
                waiting += _texts(game, target) if isinstance(target, Part) else _step_texts(game, target or ())
    return [table for table in wanted if table not in shown]


def steps_with_their_tables(game: Game, steps: Sequence[Step]) -> list[tuple[Step, str]]:
    """Return the printed steps, each pointing to the tables that it rolls on and that its text leaves out.

    A step that is not printed counts as a part of the one above it.
    """
    texts = dict(printed_steps(game, steps))
    rolled_on: dict[Step, list[str]] = {step: [] for step in texts}
    above = next(iter(texts), None)
    for step in steps:
        above = step if step in texts else above
        if above:
            rolled_on[above] += [step.table, *REFERENCE.findall(step.source)]
    return [(step, _pointing_to(game, text, rolled_on[step])) for step, text in texts.items()]


def _pointing_to(game: Game, text: str, names: Iterable[str]) -> str:
    linked = {reference.target for reference in _references(game, text) if isinstance(reference, Link)}
    tables = dict.fromkeys(filter(None, (game.tables.get(key(name)) for name in names)))
    links = [f"[[table/{table.name}|{table.heading}]]" for table in tables if table.printed and table not in linked]
    return f"{text} {game.labels('see', tables=', '.join(links))}" if links else text


def _step_texts(game: Game, steps: tuple[Step, ...]) -> list[str]:
    return [text for _, text in printed_steps(game, steps)]


def _texts(game: Game, root: Part) -> Iterator[str]:
    """Yield the texts that are printed of a part. Its own name is left out, since a character's has been rolled."""
    unprinted = {part for table in getattr(root, "tables", ()) for part in table.parts()}
    inside = (part for part in root.parts() if part not in unprinted)
    for part in inside:
        skipped = ("ruling", "addition", "source", *(("name",) if part is root else ()))
        yield from (text for field, text in part.texts() if field not in skipped)
        if isinstance(part, Entry) and key(part.goto) in game.tables:
            yield f"[[table/{part.goto}]]"


def _references(game: Game, text: str) -> Iterator[Reference]:
    for inside in REFERENCE.findall(text):
        with suppress(Mistake):  # A player's own text may name anything.
            yield resolve(game, inside)
