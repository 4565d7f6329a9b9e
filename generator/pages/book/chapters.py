"""The book's chapters: those that are written, and more for the rules and tables that they leave out."""

from generator.content.game import Game
from generator.content.model.prose import Chapter, NumberedChapter, Section
from generator.content.references import Embed, references_in


def chapters(game: Game) -> tuple[Chapter, ...]:
    settings, t = game.settings, game.labels
    texts = (part.text for chapter in game.book for part in chapter.written)
    embeds = [r for text in texts for r in references_in(game, text) if isinstance(r, Embed) and not r.column]
    shown = {(embed.verb, id(embed.target)) for embed in embeds}

    def unshown(verb: str, name: str, target: object) -> list[str]:
        return [f"[[{verb}: {name}]]"] if target and (verb, id(target)) not in shown else []

    checks = [line for check in settings.checks for line in unshown("check", check.name, check)]
    if not any(embed.verb == "odds" for embed in embeds):
        checks += (f"[[odds: {check.name}]]" for check in settings.checks)
    steps = {
        t("making_a_character"): unshown("steps", "creation", settings.creation),
        t("gaining_a_level"): unshown("steps", "level_up", settings.level_up),
    }
    sections = [Section(name=name, text=lines[0]) for name, lines in steps.items() if lines]
    tables = [line for table in game.tables.values() if table.printed for line in unshown("table", table.name, table)]
    more = [(t("rules"), checks, tuple(sections)), (t("more_tables"), tables, ())]
    numbers = [chapter.number_at(position) for position, chapter in enumerate(game.book, 1)]
    last = next(filter(None, reversed(numbers)), "0")
    added = (
        NumberedChapter.model_construct(
            name=name, text="\n\n".join(lines), sections=own, number=str(int(last[:9]) + n) if last.isdecimal() else ""
        )
        for n, (name, lines, own) in enumerate((part for part in more if part[1] or part[2]), 1)
    )
    return (*game.book, *added)
