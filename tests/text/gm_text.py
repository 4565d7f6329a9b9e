"""Text as GMs type it, each piece with what a reader must find on the page."""

import random
from itertools import count
from typing import NamedTuple

# Each prints exactly as it is typed.
AS_TYPED = (
    *("2d6*10", "1d4*100", "STR*2", "level*level", "(d6+1)*(d4-1)", "3 * 4", "2**3", "d6*-1", "HD 3*", "(*)"),
    *("+1", "-2", "+/-1", "<10", ">=5", "< 3 >", "50%", "$1,000", "1/2", "#3", "Room #3 ##", "~5 ft", "x^2", "a=b"),
    *("[2]", "[Note]", "[ ]", "[x]", "[_]", "[Fire](2d6)", "[d8]()", "{3}", "{{ 7*7 }}", "<STR:12>", "<lucky>"),
    *("<b>raw</b>", '<span class="x">', "R&D", "S & M;", "@dawn", "and/or", "yes\\no", "\\o/", "a|b"),
    *("___/___", "____", "(__)", "max_hp_left", "5'10\"", "10' pole", '6" nail', "Pa's", '"Halt!"', "don`t", "f**k"),
    *("--", "...", "(c)", "1st", "3:1", "1849.", "d%", "d20!", "4d6kh3", "->", "=>", "!!", "?!", "[^z]"),
)
MARKED_UP = (
    *(("**bold**", "bold"), ("*slant*", "slant"), ("_slant_", "slant"), ("**2d6*10**", "2d6*10"), ("`a*b*`", "a*b*")),
    ("so<!-- aside -->", "so"),
    ("\\= 10\\%", "= 10%"),
    *(("&mdash;", "—"), ("&lt;5", "<5"), ("\\*star\\*", "*star*"), ("one<br>two", "one two"), ("*+1 axe*", "+1 axe")),
    ('[site](https://example.org "Our site")', "site (Our site)"),
)
OPENINGS = ("- 1 ", "+ 2 ", "+ ", "# of ", "> 10 ", ">5 ", "< 3 ", "-1 ", "* 2 ", "1849. ", "[Note]: ", "~~~ ", "3) ")


class Typed(NamedTuple):
    source: str
    printed: tuple[str, ...]  # each must be found whole


class Gm:
    def __init__(self, seed):
        self._random, self._serial = random.Random(seed), count(100)

    def name(self):
        """Names are not Markdown."""
        words = f"N{next(self._serial)} {self._random.choice([*AS_TYPED, '*hot*', '&amp;'])} z"
        return Typed(words, (words,))

    def phrase(self, length=3, barred=False):
        """Between two words that are found nowhere else."""
        choices = [*((sign, sign) for sign in AS_TYPED if not (barred and "|" in sign)), *MARKED_UP]
        source, printed = zip(*self._random.choices(choices, k=length), strict=True)
        first, last = f"W{next(self._serial)}", f"w{next(self._serial)}"
        return Typed(" ".join([first, *source, last]), (" ".join([first, *printed, last]),))

    def line(self):
        opening, (source, (printed,)) = self._random.choice([*OPENINGS, "", ""]), self.phrase()
        return Typed(opening + source, (opening + printed,))

    def text(self, blocks=2):
        kinds = (self._wrapped, self._numbered, self._rows, self._bullets, self._table, self._quoted, self._footnote)
        parts = [self.phrase()]
        for kind in self._random.choices(kinds, k=blocks):
            parts += kind(), self.phrase(1)
        return Typed("\n\n".join(part.source for part in parts), tuple(p for part in parts for p in part.printed))

    def _wrapped(self):
        first, second = self.phrase(), self.phrase()
        joint = self._random.choice(["1849. ", "+ 2 ", "- 1 ", "> 10 ", "2 ", "# of ", "7) ", ""])
        source = f"{first.source} and\n{joint}so {second.source}."
        return Typed(source, (f"{first.printed[0]} and {joint}so {second.printed[0]}.",))

    def _labelled(self, labels, printed=True):
        rows = [(label, self.phrase(2)) for label in labels]
        return Typed(
            "\n".join(f"{label} {row.source}" for label, row in rows),
            tuple(f"{label * printed} {row.printed[0]}" for label, row in rows),
        )

    def _numbered(self):
        form = self._random.choice(["{}.", "{})", "{:02}."])
        return self._labelled(form.format(number) for number in sorted(self._random.sample(range(21), 3)))

    def _rows(self):
        labels = [("1-2", "3–5", "6"), ("6-:", "7-9:", "10+:"), ("1.", "2-3.", "4."), ("a)", "b)"), ("+ 2", "- 1")]
        return self._labelled(self._random.choice([*labels, ("+ 1", "+ 3"), ("> 10", "< 3")]))

    def _bullets(self):
        return self._labelled([self._random.choice("-*•")] * 3, printed=False)

    def _table(self):
        rows = [[self.phrase(1, barred=True) for _ in range(2)] for _ in range(3)]
        if self._random.random() < 0.5:
            lines = ["\t".join(cell.source for cell in row) for row in rows]
        else:
            lines = [f"| {' | '.join(cell.source for cell in row)} |" for row in rows]
            lines.insert(1, "|---|:-:|")
        return Typed("\n".join(lines), tuple(cell.printed[0] for row in rows for cell in row))

    def _quoted(self):
        source, printed = self.phrase()
        return Typed(f"> {source}", printed)

    def _footnote(self):
        label, mark, note = next(self._serial), self.phrase(1), self.phrase()
        source = f"{mark.source}[^{label}]\n\n[^{label}]: {note.source}"
        return Typed(source, (*mark.printed, *note.printed))
