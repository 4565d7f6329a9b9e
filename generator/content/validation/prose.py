"""Prose: references lead somewhere."""

import re
from collections.abc import Callable
from functools import cache, partial

from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.model.entries import Entry
from generator.content.model.prose import Pack, Panel, Section
from generator.content.model.steps import Step
from generator.content.references import REFERENCE, Embed, Reference, resolve
from generator.content.validation.validator import Passage, Validator

_HALF_CLOSED = re.compile(r"\[\[\w[^\s\[\]]{0,30}\]?")


def validate(validator: Validator) -> None:
    book = validator.game.book
    validator.no_repeats(book, "the chapters")
    validator.no_repeats((section for chapter in book for section in chapter.sections), "the sections")
    resolved = cache(partial(resolve, validator.game))
    for passage in validator.passages:
        if "[[" in passage.text:
            _references(validator, passage, resolved)


def _references(validator: Validator, passage: Passage, resolved: Callable[[str], Reference]) -> None:
    rolled = isinstance(passage.part, Entry | Step) and passage.field in ("name", "source")
    crowded = {m[0] for line in passage.text.splitlines() for m in REFERENCE.finditer(line) if m[0] != line.strip()}
    if half := _HALF_CLOSED.search(REFERENCE.sub("", passage.text)):
        fix = "Close it with ]] on the same line."
        validator.report(
            f"{half[0]} is not closed, so it is printed as typed.", fix, passage.place(half[0]), warning=True
        )
    for match in REFERENCE.finditer(passage.text):
        if validator.too_many_problems:
            return
        if rolled:
            if not ((table := validator.game.tables.get(key(match[1]))) and table.rolled):
                validator.rolled_table(match[1], passage.place(match[0]))
            continue
        try:
            if isinstance(resolved(match[1]), Embed):
                _has_room(passage, match[0], crowded)
        except Mistake as mistake:
            name = match[1].rpartition(":")[2].partition("|")[0].partition(".")[0].rpartition("/")[2]
            if not validator.unread(name):
                validator.problems.append(mistake.at(passage.place(match[0])))


def _has_room(passage: Passage, embed: str, crowded: set[str]) -> None:
    if not isinstance(passage.part, Section | Panel | Pack) or passage.field not in (
        "text",
        "primer",
        "advice",
    ):
        fix = "Move it to the text of a section or a panel, or name it without the word before the colon."
        raise Mistake(f"{embed} cannot be shown here.", fix)
    if embed in crowded:
        raise Mistake(f"{embed} needs a line of its own.", 'Start the text with "text: |" and give it one.')
