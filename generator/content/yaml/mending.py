"""Finds what a faulty line was meant to be. Every reading of it is tried, and the model judges each.

An edit is offered only if one reading alone fits. All that relies on the wording of PyYAML's messages is here.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import yaml

from generator.common import limits
from generator.common.errors import Edit, Place, Problem, UserError, errors_in
from generator.content.yaml.nodes import Raw
from generator.content.yaml.slips import (
    QUOTE_IT,
    Reading,
    end_of,
    indent_of,
    indent_slips,
    is_typed,
    outline,
    typing_slips,
)
from generator.content.yaml.stray_keys import key_slips
from generator.content.yaml.to_model import Findings
from generator.content.yaml.tree import TreeBuilder, position, too_deep

Judge = Callable[[Raw, Findings], object]  # reads a file's nodes into its models, and reports what does not fit
_MOST_MENDED = 50
_NEAR = 3  # lines; trouble that is no further than this from a reading may be its doing
_SKIM = 30  # so many times faster is parsing alone than judging


class Stop(NamedTuple):
    """Where the parser gives up."""

    opened: int  # the index of the line on which the quotes, brackets or key open
    stopped: int
    words: str

    def problem(self, file: Place) -> Problem:
        fix = (
            "Check that it lines up with its neighbours, by spaces and no tabs; that each row of a list starts with a "
            "dash; and that each bracket is closed. Put quotation marks around text that holds a colon or starts "
            "with a symbol."
        )
        return Problem(f"YAML cannot read this line ({self.words}).", fix, file.at(self.opened + 1))


def stop_in(lines: Sequence[str], error: yaml.MarkedYAMLError, file: Place) -> Stop:
    stopped = min(position(error.problem_mark)[0], len(lines) - 1)
    if "nesting depth" in (error.problem or ""):  # The parser looks ahead, and meets its own limit first.
        raise too_deep(file.at(stopped + 1)) from error
    is_open = error.context_mark and re.search("flow|quoted|key", error.context or "")
    return Stop(min(position(error.context_mark)[0], stopped) if is_open else stopped, stopped, error.problem or "")


@dataclass(frozen=True)
class _Trial:
    """What came of reading some lines, as far as they parse."""

    reading: Reading
    reach: int
    data: str
    findings: Findings

    @property
    def is_itself_faulty(self) -> bool:
        misfits = (problem for problem in self.findings.problems if problem not in self.findings.bad_values)
        return any(self.reading.start <= _index(problem) < self.reading.stop for problem in misfits)


class Mender:
    """The mender of one file. It mends `lines` in memory, so that the mistakes after a faulty line are found too."""

    def __init__(self, file: Place, judge: Judge) -> None:
        self.lines, self.problems = list(file.lines), list[Problem]()
        self._file, self._judge = file, judge
        self._size = sum(map(len, self.lines)) + len(self.lines)
        self._budget = limits.FILE_BYTES  # characters to judge, so that a huge broken file still fails quickly
        self._spoken_for: set[int] = set()  # lines that an edit covers, or that are near a guess

    def mend(self) -> None:
        while stop := self._stop(self.lines):
            if len(self.problems) >= _MOST_MENDED or not self._mend_stop(stop):
                return
        if not all(problem.edit for problem in self.problems):  # What does not fit may then be a guess's doing.
            return
        seen: set[Place | None] = set()
        while len(seen) < _MOST_MENDED and self._budget > 0:
            found = self._tried(Reading(0, 0, ()), self.lines).findings
            faults = (p for p in errors_in(found.problems) if p not in found.bad_values and p.place not in seen)
            if not (problem := min(faults, key=_index, default=None)):
                return
            seen.add(problem.place)
            self._mend_fault(problem, found)

    def _mend_stop(self, stop: Stop) -> bool:
        """Mend the line that stops the parser with its best reading, and say whether any gets further."""
        suspects = self._suspects(stop)

        def score(trial: _Trial) -> tuple[int, int, int]:
            first, last = min(trial.reading.start, stop.opened), max(trial.reading.stop, stop.opened)
            near = {*range(first - _NEAR, last + _NEAR), *suspects}
            faults = [problem for problem in trial.findings.problems if _index(problem) in near]
            misfits = sum(problem not in trial.findings.bad_values for problem in faults)
            return misfits, len(faults) + (trial.reach in near), -trial.reach

        trials = list(self._trials(self._readings(suspects), stop.opened))
        best = sorted(_best(trials, score), key=lambda trial: len(trial.findings.problems))
        if not best or best[0].is_itself_faulty:
            return False
        # If another reading gets further, the next stop may be this one's doing.
        fits = score(best[0]) == (0, 0, -max(trial.reach for trial in trials))
        if fits and (sure := self._the_one(best)):
            self._offer(sure, self._problem_of(sure))
        else:
            self._guess(best, stop)
        return True

    def _guess(self, best: list[_Trial], stop: Stop) -> None:
        """Report each way to mend a line, and go on with the first."""
        reading = best[0].reading
        apart = {trial.data: trial.reading for trial in reversed(best)}
        ways = dict.fromkeys(f"Line {other.start + 1}: {other.fix}" for other in sorted(apart.values()))
        fix = "\n      ".join(["Do the one that you mean.", *ways])
        cause = "YAML cannot read this line, and there is more than one way to take it."
        in_doubt = Problem(cause, fix, self._file.at(stop.opened + 1))
        self.problems.append(in_doubt if len(ways) > 1 else self._problem_of(reading))
        self._spoken_for.update(range(reading.start - _NEAR, reading.stop + _NEAR))
        self.lines[reading.start : reading.stop] = reading.lines

    def _suspects(self, stop: Stop) -> list[int]:
        """Return the indexes of the lines that may be what stops the parser."""
        above = [*outline(self.lines, stop.opened), *outline(self.lines, stop.stopped)]
        # The first line of the file, or under a key, sets the indent of the rest.
        firsts = [_typed_after(self.lines, index) for index in (*above, -1)]
        before = range(max(0, stop.opened - 20), stop.opened)
        quoted = [index for index in before if re.search(r"[:-] +['\"]", self.lines[index][:200])]
        return [stop.opened, stop.stopped, *above, *firsts, *quoted]

    def _mend_fault(self, problem: Problem, found: Findings) -> None:
        """Offer an edit for a line that parses but is misread or does not fit, if one alone cures it."""
        index = _index(problem)
        before = Counter(other.cause for other in found.problems) - Counter([problem.cause])

        def fits(trial: _Trial) -> bool:
            # Lines that are moved under a faulty one are not judged at all.
            start, new = trial.reading.start, trial.reading.lines
            over = (i for i in outline(self.lines, start) if indent_of(self.lines[i]) < indent_of(new[0]))
            touched = {*over, *range(start, start + len(new))}
            left = trial.findings.problems
            is_whole = trial.reach > len(self.lines) and touched.isdisjoint(map(_index, left))
            return is_whole and Counter(other.cause for other in left) <= before

        below = (_typed_after(self.lines, last) for last in (index, end_of(self.lines, index) - 1))
        readings = self._readings([index, *outline(self.lines, index), *below])
        trials = self._trials([*key_slips(self.lines, index, found.strays), *readings], len(self.lines))
        if sure := self._the_one(_best(list(filter(fits, trials)), lambda trial: (len(trial.findings.problems),))):
            is_own = sure.start <= index < sure.stop and sure.fix in ("", QUOTE_IT)  # Its own cause then says more.
            self._offer(sure, replace(problem, fix=sure.fix or problem.fix) if is_own else self._problem_of(sure))

    def _readings(self, suspects: list[int]) -> Iterator[Reading]:
        for index in dict.fromkeys(suspects):
            if is_typed(self.lines[index]):
                yield from typing_slips(self.lines, index)
                yield from indent_slips(self.lines, index)

    def _trials(self, readings: Iterable[Reading], past: int) -> Iterator[_Trial]:
        """Try each reading that parses past this line, while the budget lasts."""
        seen = set()
        for reading in readings:
            if self._budget <= 0:
                return
            if reading[:3] in seen or list(reading.lines) == self.lines[reading.start : reading.stop]:
                continue
            seen.add(reading[:3])
            lines = [*self.lines[: reading.start], *reading.lines, *self.lines[reading.stop :]]
            try:
                stop = self._stop(lines)
                if not stop:
                    yield self._tried(reading, lines)
                elif stop.opened > max(past, reading.start) and not self._stop(lines[: stop.opened]):
                    yield replace(self._tried(reading, lines[: stop.opened]), reach=stop.opened)
            except UserError:  # This reading is past a limit.
                continue

    def _stop(self, lines: Sequence[str]) -> Stop | None:
        self._budget -= self._size // _SKIM + 100
        try:
            yaml.CSafeLoader("\n".join(lines)).raw_parse()
        except yaml.MarkedYAMLError as error:
            return stop_in(lines, error, self._file)
        return None

    def _tried(self, reading: Reading, lines: Sequence[str]) -> _Trial:
        self._budget -= self._size
        builder = TreeBuilder(lines, Place(self._file.file, 1, lines))
        root = builder.build()
        trial = _Trial(reading, 2 * limits.FILE_BYTES, repr(root), Findings(builder.problems, is_trial=True))
        if root is not None:
            self._judge(root, trial.findings)
        return trial

    def _the_one(self, best: list[_Trial]) -> Reading | None:
        """Return the reading to offer, if all were tried and all the best ones give the same data."""
        if self._budget <= 0 or len({trial.data for trial in best}) != 1:
            return None
        return min((trial.reading for trial in best if trial.reading.sure), key=lambda r: len(r.lines), default=None)

    def _problem_of(self, reading: Reading) -> Problem:
        return Problem(reading.cause, reading.fix, self._file.at(reading.start + 1))

    def _offer(self, reading: Reading, problem: Problem) -> None:
        """Report the problem, with its edit unless that rests on an earlier one. Lines keep their numbers."""
        span = slice(reading.start, reading.stop)
        old = tuple(self._file.lines[span])
        is_own = self._spoken_for.isdisjoint(range(reading.start, reading.stop))
        self._spoken_for.update(range(reading.start, reading.stop))
        edit = Edit(reading.start + 1, old, reading.lines if any(reading.lines) else ()) if is_own else None
        self.problems.append(replace(problem, place=self._file.at(_index(problem) + 1), edit=edit))
        if len(reading.lines) == len(old):
            self.lines[span] = reading.lines


def _index(problem: Problem) -> int:
    return problem.place.line - 1 if problem.place else 0


def _typed_after(lines: Sequence[str], index: int) -> int:
    return next((below for below in range(index + 1, len(lines)) if is_typed(lines[below])), index)


def _best(trials: list[_Trial], score: Callable[[_Trial], tuple[int, ...]]) -> list[_Trial]:
    least = min(map(score, trials), default=None)
    return [trial for trial in trials if score(trial) == least]
