"""The book's chapters: those that are written, and more for the rules and tables that they leave out."""

from generator.content.game import Game
from generator.content.model.prose import Chapter, NumberedChapter, Section
from generator.content.references import Embed, references_in


def chapters(game: Game) -> tuple[Chapter, ...]:
    """Return the written chapters, then one for any rules that they leave out, and one for any tables."""
    shown = _Shown(game)
    checks, steps, tables = _checks_left_out(game, shown), _steps_left_out(game, shown), _tables_left_out(game, shown)
    added: list[Chapter] = []
    for label, lines, sections in (("rules", checks, steps), ("more_tables", tables, ())):
        if lines or sections:
            name, text, number = game.labels(label), "\n\n".join(lines), _number_after_book(game, len(added) + 1)
            added.append(NumberedChapter.model_construct(name=name, text=text, sections=sections, number=number))
    return (*game.book, *added)


class _Shown:
    """What the written chapters print in full."""

    def __init__(self, game: Game) -> None:
        texts = (part.text for chapter in game.book for part in chapter.written)
        embeds = [r for text in texts for r in references_in(game, text) if isinstance(r, Embed) and not r.column]
        self._targets = {(embed.verb, id(embed.target)) for embed in embeds}
        self.has_odds = any(embed.verb == "odds" for embed in embeds)

    def has(self, verb: str, target: object) -> bool:
        return (verb, id(target)) in self._targets


def _checks_left_out(game: Game, shown: _Shown) -> list[str]:
    checks = game.settings.checks
    lines = [f"[[check: {check.name}]]" for check in checks if not shown.has("check", check)]
    if not shown.has_odds:
        lines += (f"[[odds: {check.name}]]" for check in checks)
    return lines


def _steps_left_out(game: Game, shown: _Shown) -> tuple[Section, ...]:
    every = (
        ("making_a_character", "creation", game.settings.creation),
        ("gaining_a_level", "level_up", game.settings.level_up),
    )
    return tuple(
        Section(name=game.labels(label), text=f"[[steps: {name}]]")
        for label, name, steps in every
        if steps and not shown.has("steps", steps)
    )


def _tables_left_out(game: Game, shown: _Shown) -> list[str]:
    tables = (table for table in game.tables.values() if table.printed and not shown.has("table", table))
    return [f"[[table: {table.name}]]" for table in tables]


def _number_after_book(game: Game, count: int) -> str:
    """Return the number that comes `count` after the last written chapter's, or nothing if that is not in digits."""
    numbers = [chapter.number_at(position) for position, chapter in enumerate(game.book, 1)]
    last = next(filter(None, reversed(numbers)), "0")
    return str(int(last[:9]) + count) if last.isdecimal() else ""
