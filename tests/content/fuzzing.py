"""Strategies that damage a game's files, and what must hold for any folder at all."""

import re

from hypothesis import strategies as st
from markupsafe import escape

from generator.common.errors import UserError
from generator.documents.catalog import every_job
from generator.documents.checking import try_rules
from generator.pages.paper import PrintOptions
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.printing import HtmlBuilder
from tests.support.sharing import SharedEngine

SIGNS = [
    *"-:#\"'[]{},*&!|>%@?\\\t\n\r\0 \xa0\ufeff\u2028é",
    ": ",
    "- ",
    " #",
    "[[",
    "]]",
    "<<: ",
    "---\n",
    "![](",
    "\n  ",
]
VALUES = [
    *["", "0", "-1", "1", "100", "999999999", "1.5", "yes", "no", "d6", "d66", "2d6", "100d1000", "1d4-1d4", "d2 x 9"],
    *["[]", "{}", "[[]]", "[a, b]", "{a: b}", "{a: 1}", "[{}]", '""', '" "', "-", "_", "level", "hp", "money", "name"],
    *["any stat", "each stat", "random stat", "two stats", "1/0", "min()", "abs", "has('x')", "'a'", "1 if 0", "7+"],
    *["[[+]]", "[[dice: 1]]", "[[table: gear]]", "[[steps: creation]]", "'[[gear.die]]'", "gear", "stats", "traits"],
    *["Brawn", "calling", "Spear", "weapons", "skill", "'# a'", "'| a |'", "'![]()'", "art/emblem.svg", "x" * 300],
]
KEYS = """name text brief details weight range options goto then repeat suits wild kind tags stat favors skill
    damage attack counts_as hp armor bonus improves boxes slots price roll add assign swap pick choose give write
    into to plus max as from formula times if later varied die rolled icon title dice under bands naturals edges
    stats odds modifier hidden ruling addition index picture sections ranked attacks"""
NUMBER = st.integers(0, 10**6)
EDITS = st.lists(
    st.tuples(
        st.sampled_from(["delete", "twice", "indent", "dedent", "sign", "cut", *["value", "add", "swap"] * 3]),
        NUMBER,
        NUMBER,
        st.sampled_from(SIGNS),
        st.sampled_from(VALUES),
        st.sampled_from(KEYS.split()),
    ),
    min_size=1,
    max_size=2,
)


def damaged(text, edits):
    lines = text.split("\n")
    for how, where, other, sign, value, key in edits:
        live = [index for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#")] or [0]
        index = live[where % len(live)]
        line = lines[index]
        column = other % (len(line) + 1)
        margin = " " * len(re.match(r" *(- )?", line)[0])
        lines[index] = {
            "delete": "",
            "twice": f"{line}\n{line}",
            "indent": " " + line,
            "dedent": line[2:],
            "sign": line[:column] + sign + line[column:],
            "cut": line[:column],
            "value": re.sub(r": .*", f": {value}", line, count=1),
            "add": f"{line[:-1]}, {key}: {value}}}" if line.endswith("}") else f"{line}\n{margin}{key}: {value}",
            "swap": line.partition(": ")[0] + ": " + lines[live[other % len(live)]].partition(": ")[2],
        }[how]
    return "\n".join(lines)


def check_ends_well(copy, with_sheets):
    """A clear message with a file and line, or else a game that passes `check` and can be rolled and laid out."""
    try:
        try_rules(game := copy.load())
    except UserError as error:
        assert error.problems
        for problem in error.problems:
            assert problem.place and problem.place.line >= 1 and problem.fix, problem
            assert "This cannot be read" not in problem.cause, problem  # pydantic's words, not ours
        return
    party = list(deal_stack(game, CharacterOrder("check", 2, 3 if game.settings.level_up else 1)))
    wanted = ("book", "screen", *(("pregens", "sheet", "cards") if with_sheets else ()))
    jobs = [job for job in every_job(game, PrintOptions(), party) if job.name in wanted]
    for printed in HtmlBuilder([SharedEngine()]).build_all(jobs).values():
        assert escape(game.settings.title) in printed.html and "</html>" in printed.html
