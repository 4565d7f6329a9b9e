"""Prose: references lead somewhere."""

import re
from collections.abc import Callable
from functools import cache, partial

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem
from generator.common.names import closest, key
from generator.content.fights import Fight
from generator.content.figures import owners
from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.addresses import dead_link
from generator.content.markdown.nodes import parsed_text, walk
from generator.content.markdown.reference_syntax import IF_KNOWN, REFERENCE, ROLL
from generator.content.model.adventures import Adventure, Handout, Scene
from generator.content.model.base import Part
from generator.content.model.checks import Check
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter, Heading, Panel, Section, Wording
from generator.content.model.steps import Step
from generator.content.references import Embed, Link, Reference, Unknown, resolve
from generator.content.validation.validator import Passage, Validator

_HALF_CLOSED = re.compile(r"\[\[\w[^\s\[\]]{0,30}\]?")


def validate(validator: Validator) -> None:
    book = [chapter for chapter in validator.every(Chapter) if not isinstance(chapter, Heading)]
    validator.no_repeats(book, "the chapters")
    for chapter in book:
        validator.no_repeats(chapter.sections, f'the chapter "{chapter.name}"')
    resolved = cache(partial(resolve, validator.game))
    for passage in validator.passages:
        if "[[" in passage.text and isinstance(passage.part, Heading):
            _references_in_markdown(validator, passage, resolved)
        elif "[[" in passage.text:
            _references(validator, passage, resolved)


def _references_in_markdown(validator: Validator, passage: Passage, resolved: Callable[[str], Reference]) -> None:
    """Check the references of a Markdown book. It prints whatever they say, so each problem is a warning."""
    start = passage.place()
    for node in walk(blocks_of(passage.text)):
        if node.kind not in ("reference", "embed"):
            continue
        try:
            if isinstance(reference := resolved(node.text), Unknown):
                name = node.text.partition("|")[0]
                names = validator.game.lookup.names if len(validator.warnings) < limits.SUGGESTIONS else ()
                raise dead_link(name, closest(name, names, 0.8))
            if isinstance(reference, Embed) and node.kind != "embed":
                raise Mistake(f"[[{node.text}]] needs a line of its own.", "Give it one.")
        except Mistake as mistake:
            if node.text.endswith(IF_KNOWN) or not validator.unread(_name_in(node.text)):
                validator.report(mistake.cause, mistake.fix, start and start.at(node.line), True, mistake.missing)


def _references(validator: Validator, passage: Passage, resolved: Callable[[str], Reference]) -> None:
    """Check the references of any text that is not in a Markdown book."""
    game = validator.game
    text = passage.text if game.adventure else _outside_code(passage.text)
    crowded = {m[0] for line in text.splitlines() for m in REFERENCE.finditer(line) if m[0] != line.strip()}
    if half := _HALF_CLOSED.search(REFERENCE.sub("", text)):
        cause = f"{half[0]} is not closed, so it is printed as typed."
        validator.report(cause, "Close it with ]] on the same line.", passage.place(half[0]), warning=True)
    for match in REFERENCE.finditer(text):
        if validator.too_many_problems:
            return
        is_result = ROLL.fullmatch(match[1].strip()) or key(match[1].partition(".")[0]) in game.rolled_names
        if is_result and (validator.is_for_players or isinstance(passage.part, Panel)):
            fix = "Move it to an adventure, or to a table of the GM's that an adventure rolls on."
            validator.report(f"{match[0]} is rolled only in an adventure.", fix, passage.place(match[0]))
        elif not is_result and _rolls_on_a_table(validator, passage, match[1]):
            table = game.tables.get(key(match[1]))
            if not table or not table.rolled:
                validator.rolled_table(match[1], passage.place(match[0]))
        else:
            _reference(validator, passage, match, resolved, crowded)


def _outside_code(text: str) -> str:
    """Return the text with only the references that its nodes have. In a fence, brackets are signs in a drawing."""
    has_a_fence = "```" in text or "~~~" in text  # No other text need be parsed.
    return parsed_text(blocks_of(text), Place("")) if has_a_fence else text


def _rolls_on_a_table(validator: Validator, passage: Passage, name: str) -> bool:
    """Say whether [[name]] means a roll on that table, as it does in a row's name or in what a step writes."""
    part = passage.part
    if not isinstance(part, Entry | Step) or passage.field not in ("name", "source"):
        return False
    # An adventure's own people and places are not rows.
    if isinstance(part, Entry) and not part.table and not validator.is_for_players:
        return False
    # A row of an adventure's own table may name a foe instead.
    return not validator.game.adventure or key(name) in validator.game.tables


def _reference(
    validator: Validator,
    passage: Passage,
    match: re.Match[str],
    resolved: Callable[[str], Reference],
    crowded: set[str],
) -> None:
    """Check that one reference has one meaning. `crowded` holds those that share their line with other text."""
    try:
        reference = resolved(match[1])
        if isinstance(reference, Unknown):
            _unknown(validator, passage, match[1].partition("|")[0].strip())
        if isinstance(reference, Embed):
            _require_room(passage, match[0], crowded)
        if isinstance(reference, Fight) and isinstance(passage.part, Handout):
            raise Mistake("The odds of a fight are for the GM, and this is a handout.", "Move them to a place's text.")
        if isinstance(reference, Link) or (isinstance(reference, Embed) and reference.verb == "section"):
            _has_one_meaning(validator, passage, match, reference)
    except Mistake as mistake:
        name = _name_in(match[1])
        # A table whose dice could not be worked out has a problem of its own.
        is_excused = validator.unread(name) or _has_no_dice(validator.game, name.strip())
        is_excused = is_excused or not validator.whole(*owners(validator.game, match[1].strip())[0])
        if not is_excused and not validator.is_secret(name.strip(), passage.place(match[0])):
            validator.report_reference(mistake.at(passage.place(match[0])), match[0])


def _unknown(validator: Validator, passage: Passage, name: str) -> None:
    names = validator.game.lookup.names if len(validator.warnings) < limits.SUGGESTIONS else ()
    near = closest(name, names)
    fix = f'Did you mean "{near}"?' if near else "Check its spelling, or take out the brackets."
    cause = f'Nothing in this game is called "{name}". Its words are printed as they are.'
    problem = Problem(cause, fix, passage.place(f"[[{name}"), warning=True, missing=name.partition(".")[0])
    validator.report_reference(problem, f"[[{name}]]")


def _name_in(reference: str) -> str:
    """Return the bare name in a reference, without its verb, table, field or words."""
    return reference.rpartition(":")[2].partition("|")[0].partition(".")[0].rpartition("/")[2]


def _require_room(passage: Passage, embed: str, crowded: set[str]) -> None:
    has_room = isinstance(passage.part, Section | Panel | Wording | Adventure | Scene | Handout)
    if not has_room or passage.field != "text":
        fix = "Move it to the text of a section or a panel, or name it without the word before the colon."
        raise Mistake(f"{embed} cannot be shown here.", fix)
    if embed in crowded:
        raise Mistake(f"{embed} needs a line of its own.", 'Start the text with "text: |" and give it one.')


def _has_one_meaning(validator: Validator, passage: Passage, match: re.Match[str], reference: Link | Embed) -> None:
    game, is_link = validator.game, isinstance(reference, Link)
    name = match[1].partition("|")[0] if is_link else match[1].partition(":")[2]
    taken, *others = game.named(name)
    if game.adventure and (taken in game.adventure.named_parts or taken in game.adventure.tables):
        return
    rivals = [other for other in others if (is_link or isinstance(other, Section)) and _rivals(game, taken, other)]
    if not rivals:
        return
    names = [_full_name(game, part) for part in (taken, *rivals[:3])]
    fix = "Say which: " + " or ".join(match[0].replace(name.strip(), full, 1) for full in names)
    # Two sections of one name are equals. Otherwise there is a likelier meaning, and the book is printed with it.
    equals = all(type(part) is Section for part in (taken, rivals[0]))
    cause = f"{match[0]} could mean {' or '.join(names)}." + ("" if equals else " It is taken to mean the first.")
    validator.report(cause, fix, passage.place(match[0]), warning=not equals)


def _rivals(game: Game, taken: Part, other: Part) -> bool:
    """Say whether the name's other meaning would send a reader to a different place than the one that is taken."""
    if isinstance(other, Entry):
        lookup = game.lookup
        if isinstance(taken, Entry):
            only_taken_is_gained = lookup.is_gainable(taken) and not lookup.is_gainable(other)
            if taken.identity == other.identity or only_taken_is_gained:
                return False
        if not other.table or not lookup.is_described(other):
            return False
    elif not isinstance(other, Section | Table | Check) or taken in getattr(other, "sections", ()):
        return False
    texts = (part.text for part in taken.parts() if isinstance(part, Section))
    shown = {key(inside.partition(":")[2]) for text in texts for inside in REFERENCE.findall(text) if ":" in inside}
    return isinstance(other, Section) or key(other.table if isinstance(other, Entry) else other.name) not in shown


def _full_name(game: Game, part: Part) -> str:
    chapter = next((chapter.name for chapter in game.book if part in chapter.sections), "")
    owner = chapter or (part.table if isinstance(part, Entry) else type(part).__name__.lower())
    return f"{owner}/{getattr(part, 'name', '')}"


def _has_no_dice(game: Game, name: str) -> bool:
    tables = (game.tables.get(key(part.table)) if isinstance(part, Entry) else part for part in game.lookup.named(name))
    return any(isinstance(table, Table) and table.rolled and not table.ranges for table in tables)
