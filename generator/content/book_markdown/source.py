"""Text that is being rewritten, and that still knows which line of its file each of its own lines came from."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from generator.common.errors import Place

# Signs in code, or after a backslash, stand aside as noncharacters, so that no rewriting sees them.
_SIGNS = "<>[]*_#{}%=\\:!-&"
_STAND_INS = "".join(chr(0xFDD0 + number) for number in range(len(_SIGNS)))
_HIDE, _SHOW = str.maketrans(_SIGNS, _STAND_INS), str.maketrans(_STAND_INS, _SIGNS)
_LITERAL = re.compile(
    r"^[ \t>]*+(?P<fence>```|~~~)[^`~\n]*+\n(?:.*\n){0,500}?[ \t>]*+(?P=fence)[ \t]*$"
    r"|\\[\\<>\[\]*_#{}!`]|(?<![`\w])(?P<ticks>`{1,2})[^`\n]+(?P=ticks)",
    re.MULTILINE,
)
_UNSEEN = re.compile(f"[{_STAND_INS}\ufeff\u200b]")


@dataclass(frozen=True)
class Source:
    text: str
    numbers: Sequence[int]  # for each line of the text
    file: Place

    @classmethod
    def of(cls, typed: str, file: str) -> "Source":
        lines = re.split("\r\n|[\r\n]", _UNSEEN.sub("", unicodedata.normalize("NFC", typed)))
        return cls("\n".join(lines), range(1, len(lines) + 1), Place(file, 1, lines))

    def with_code_hidden(self) -> "Source":
        return self.sub(_LITERAL, lambda match: match[0].translate(_HIDE))

    def lines(self) -> Iterator[tuple[str, Place]]:
        return zip(self.text.split("\n"), map(self.file.at, self.numbers), strict=True)

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "Source":
        return self.sub_at(pattern, lambda match, _: match.expand(new) if isinstance(new, str) else new(match))

    def sub_at(self, pattern: re.Pattern[str], new: Callable[[re.Match[str], Place], str]) -> "Source":
        pieces, numbers, at, line = list[str](), [self.numbers[0]], 0, 0
        for match in pattern.finditer(self.text):
            passed = self.text.count("\n", at, match.start())
            numbers += self.numbers[line + 1 : line + passed + 1]
            line += passed
            written, last = new(match, self.file.at(self.numbers[line])), line + match[0].count("\n")
            numbers += (self.numbers[min(line + added, last)] for added in range(1, written.count("\n") + 1))
            pieces += self.text[at : match.start()], written
            if written.endswith("\n") or (not written and self.text[match.start() - 1 : match.start()] in "\n"):
                numbers[-1] = self.numbers[last]
            at, line = match.end(), last
        return Source("".join([*pieces, self.text[at:]]), [*numbers, *self.numbers[line + 1 :]], self.file)


def with_code_shown(text: str) -> str:
    return text.translate(_SHOW)
