"""Breaks each line of a YAML file in each usual way, and judges the edits that are offered.

To try every line of the bundled games and print the counts: python -m tests.content.breaking
"""

import re
import sys
from collections import Counter
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import yaml

from generator.content.judges import judge
from generator.content.yaml.reader import read_yaml
from generator.content.yaml.to_model import Findings
from tests.support.games import BUNDLED, folder_of

LONG = " and so on" * 25
# The lines that each slip applies to, and what it makes of the match. Each match is one case.
SLIPS = {
    "comma missing": (r"(?<=\S),(?= [\w ]+: .*\}$)|(?<=[\"}\]]),", ""),
    "closing quote missing": (r'(?<=\S)"(?=[,}\]]|$| #)', ""),
    "opening quote missing": (r'(?<=[ \[])"(?=\S)', ""),
    "both quotes missing": (r'(?<=[ \[])"([^"]+)"', r"\1"),
    "closing bracket missing": (r"(?<!\])\](?!\])|\}", ""),
    "opening bracket missing": (r"(?<!\[)\[(?!\[)|\{", ""),
    "colon missing": (r"(?<=\w):(?= |$)", ""),
    "no space after colon": (r"(?<=\w): ", ":"),
    "dash missing": (r"^( *)- ", r"\1  "),
    "dash and its space missing": (r"^( *)- ", r"\1"),
    "no space after dash": (r"^( *)- ", r"\1-"),
    "long dash": (r"^( *)- ", r"\1– "),
    "one space too few": (r"^ ", ""),
    "two spaces too few": (r"^  ", ""),
    "one space too many": (r"^", " "),
    "two spaces too many": (r"^", "  "),
    "tab": (r"^ +", "\t"),
    "key misspelt": (r"((?:^ *(?:- )?|[{,] ?)[a-z]{2})[a-z](?=[a-z_]{2,}:)", r"\1"),
}
_TEXT = r"^( *(?:- )?(?:text|Casting|Summons|ruling): )([A-Z][^#\"]*)$"
_ROW = r"^( *- \{name: [^#]*)\}$"
# Edits that bring a slip with them: the lines that they apply to, what is typed, and what is meant.
EDITS = {
    "colon in text": (_TEXT, r"\1Note: \2", r'\1"Note: \2"'),
    "colon in text, and a comment": (_TEXT, r"\1Note: \2 # why", r'\1"Note: \2"'),
    "colon in a long text": (_TEXT, rf"\1Note: \2{LONG}", rf'\1"Note: \2{LONG}"'),
    "colon after a key's word": (_TEXT, r"\1Deal extra damage: \2", r'\1"Deal extra damage: \2"'),
    "colon in wrapped text": (_TEXT, r"\1\2\n          Then: rest.", r'\1"\2 Then: rest."'),
    "colon in text in braces": (r"text: ([A-Z][^,}#]*)(?=.*\}$)", r"text: Its price: \1", r'text: "Its price: \1"'),
    "unknown key in braces": (_ROW, r"\1, Smell: Of tar}", r"\1, details: {Smell: Of tar}}"),
    "two unknown keys in braces": (_ROW, r"\1, Smell: Tar, Hue: Red}", r"\1, details: {Smell: Tar, Hue: Red}}"),
    "detail beside its entry's keys": (r"^( +)details:$", r"\1Smell: Tar\n\g<0>", r"\g<0>\n\1  Smell: Tar"),
    "detail in lower case": (
        r"^( +)details:\n +Casting: (.*)",
        r"\1casting: \2\n\1details:",
        r"\g<0>",
    ),
    "key typed twice": (r"^( +)text: [A-Z].*", r"\g<0>\n\1text: Again.", r"\g<0>"),
}


class Case(NamedTuple):
    slip: str
    game: str
    file: str
    line: int
    text: str
    span: tuple[int, int]
    slipped: str  # what stands in the span
    intended: str

    @property
    def typed(self):
        return self.text[: self.span[0]] + self.slipped + self.text[self.span[1] :]

    @property
    def meant(self):
        return self.text[: self.span[0]] + self.intended + self.text[self.span[1] :]


def cases_in(game, file, text):
    lines = text.split("\n")
    for index, (line, start) in enumerate(zip(lines, accumulate(map(len, lines), initial=0), strict=False)):
        if line.strip()[:1] in ("", "#"):
            continue
        for slip, (pattern, typed, *meant) in (SLIPS | EDITS).items():
            for found in re.finditer(pattern, "\n".join(lines[index : index + 1 + pattern.count(r"\n")])):
                span = start + index + found.start(), start + index + found.end()
                intended = found.expand(meant[0]) if meant else found[0]
                yield Case(slip, game, file, index + 1, text, span, found.expand(typed), intended)


def bundled_cases():
    for game in BUNDLED:
        for path in sorted(folder_of(game).rglob("*.yaml")):
            yield from cases_in(game, path.relative_to(folder_of(game)).as_posix(), path.read_text("utf-8"))


def _as_read(data):
    """The manual says that a list of one may be typed without its dash or brackets."""
    if isinstance(data, list):
        return _as_read(data[0]) if len(data) == 1 else list(map(_as_read, data))
    return {name: _as_read(value) for name, value in data.items()} if isinstance(data, dict) else data


def data_of(text):
    try:
        return _as_read(yaml.load(text, yaml.CBaseLoader))
    except yaml.YAMLError as error:
        return str(error)


def problems_of(case):
    """Read only the broken file, as the loader does."""
    fits = partial(judge, case.file.removesuffix(".yaml"))
    file = read_yaml(case.typed.encode(), case.file, fits)
    findings = Findings(list(file.problems))
    if file.root is not None:
        fits(file.root, findings)
    return findings.problems


def outcome(case, problems):
    mended = [problem.edit.applied(case.typed) for problem in problems if problem.edit]
    if mended:
        return "right" if all(data_of(text) == data_of(case.meant) for text in mended) else "wrong"
    return "none" if any(not problem.warning for problem in problems) else "no error"


def main():
    counts = Counter()
    for case in bundled_cases():
        result = outcome(case, problems_of(case))
        counts[case.slip, result] += 1
        if result == "wrong":
            print(f"Wrong: {case.slip}, {case.game}/{case.file}:{case.line}", file=sys.stderr)
    results = ("right", "wrong", "none", "no error")
    print(f"{'':32}", *(f"{result:>9}" for result in results))
    for slip in SLIPS | EDITS:
        print(f"{slip:32}", *(f"{counts[slip, result]:9}" for result in results))


if __name__ == "__main__":
    main()
