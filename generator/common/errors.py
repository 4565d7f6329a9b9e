"""A user's mistake: where it is, why it is one, and how to mend it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from generator.common.names import CHECK_SPELLING, key

_SHOWN_LENGTH = 160
_MOST_LINES_SHOWN = 20
_AROUND = 30  # An excerpt has so many characters on each side of its words.
SOURCE_LENGTH = 2_000  # No message needs more of a line, and a line may be megabytes long.


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    line: int = 1
    lines: Sequence[str] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def source(self) -> str:
        return self.lines[self.line - 1][:SOURCE_LENGTH] if 0 < self.line <= len(self.lines) else ""

    def at(self, line: int) -> "Place":
        return Place(self.file, line, self.lines)

    def find(self, text: str, within: int = 2_000) -> "Place":
        """Return the first line from here on that holds the text, or else this place.

        It is for mistakes inside long prose.
        """
        for index in range(self.line - 1, min(self.line + within, len(self.lines))):
            if text in self.lines[index]:
                return self.at(index + 1)
        return self


@dataclass(frozen=True, slots=True)
class Edit:
    """Whole lines of a file, and those to put in their place. None of them has a line ending."""

    line: int  # the number of the first
    old: tuple[str, ...]
    new: tuple[str, ...]

    def applied(self, text: str) -> str | None:
        """Return the file's text with this edit made, or None if the old lines are no longer there."""
        body = text.removeprefix("\ufeff")
        pieces = re.split(r"(\r\n|\r|\n)", body)  # lines and their endings, in turn
        start, stop = 2 * (self.line - 1), 2 * (self.line - 1 + len(self.old)) - 1
        if list(map(printable, pieces[start:stop:2])) != list(map(printable, self.old)):
            return None
        ending = pieces[1] if len(pieces) > 1 else "\n"
        if self.new:
            pieces[start:stop] = [ending.join(self.new)]
        else:
            del pieces[start : stop + 1]
        return text.removesuffix(body) + "".join(pieces)

    def __str__(self) -> str:
        last = self.line + len(self.old) - 1
        which = f"line {last}" if last == self.line else f"lines {self.line} to {last}"
        return "\n        ".join([f"Write {which} like this:", *self.new])


@dataclass(frozen=True, slots=True)
class Problem:
    cause: str
    fix: str = ""
    place: Place | None = None
    warning: bool = False
    # It is in the file of `place`, and is given only if it is sure to be what was meant.
    edit: Edit | None = field(default=None, compare=False)
    missing: str = field(default="", compare=False)  # the name that means nothing, if that is the problem
    uses: tuple[Place, ...] = field(default=(), compare=False)  # every line that has that name, if there are several
    typed: str = field(default="", compare=False)  # the words on its line that hold that name, if they are more

    @property
    def advice(self) -> str:
        """The fix in words, and then the edit unless that has no lines to copy or too many."""
        is_shown = self.edit and 0 < len(self.edit.new) <= _MOST_LINES_SHOWN
        return f"{self.fix} {self.edit}".strip() if is_shown else self.fix

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        lines = [f"{where}{'warning' if self.warning else 'error'}: {self.cause}"]
        if self.place and self.place.source.strip():
            lines.append(f"{self.place.line:>5} | {shorten(self.place.source, _SHOWN_LENGTH)}")
        if self.advice:
            lines.append(f"  fix: {self.advice}")
        return printable("\n".join(lines))


class UserError(Exception):
    """Problems for the user to mend, as opposed to a bug of ours."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = told_once(in_order(problems))

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


def refuse(cause: str, fix: str = "", place: Place | None = None) -> UserError:
    return UserError(Problem(cause, fix, place))


class Mistake(ValueError):
    """A bad value, raised by code that does not know which line it came from."""

    def __init__(self, cause: str, fix: str = "", about: object = None, missing: str = "") -> None:
        super().__init__(cause)
        self.cause, self.fix, self.about, self.missing = cause, fix, about, missing

    def at(self, place: Place | None) -> Problem:
        return Problem(self.cause, self.fix, place, missing=self.missing)


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Return each problem once, sorted by file and line."""
    unique = dict.fromkeys(problems)
    return tuple(sorted(unique, key=lambda p: (p.place.file, p.place.line) if p.place else ("", 0)))


def told_once(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Return the problems, with one in place of all that miss the same name, as after a thing is deleted."""
    groups: dict[object, list[Problem]] = {}
    for problem in problems:
        groups.setdefault(key(problem.missing) if problem.missing and problem.place else object(), []).append(problem)
    return tuple(map(_with_every_use, groups.values()))


def _with_every_use(problems: list[Problem]) -> Problem:
    first = min(problems, key=lambda problem: problem.warning)
    by_place = {problem.place: problem for problem in problems if problem.place}
    if len(by_place) <= 1:
        return first
    name, uses = first.missing, tuple(by_place)
    advice = [
        *([first.fix] if first.fix != CHECK_SPELLING else []),
        "If you deleted it, take it out of each of these:",
        *(f"  {place}: {excerpt(place, one.typed or one.missing)}" for place, one in by_place.items()),
        f'If you renamed it, put its old name back, and run: saddlestitch rename "{name}" "NEW NAME"',
    ]
    cause = f"{first.cause} It is used on {len(uses)} lines."
    return Problem(cause, "\n       ".join(advice), first.place, first.warning, uses=uses)


def excerpt(place: Place, words: str, column: int | None = None) -> str:
    """Return the part of a line around these words, which start at the column if one is given."""
    line = place.lines[place.line - 1] if 0 < place.line <= len(place.lines) else ""
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", line) or re.search(re.escape(words), line, re.IGNORECASE)
    at = found.start() if found and column is None else column or 0
    start, end = max(0, at - _AROUND), at + len(words) + _AROUND
    return ("…" if line[:start].strip() else "") + line[start:end].strip() + ("…" if line[end:].strip() else "")


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if not problem.warning]


def printable(text: str) -> str:
    """Return the text with spaces for control characters, so that a game cannot send escape codes to the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else " " for c in text)


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
