"""What `new --from` changes in its copy of a book. These are guesses, so they are made once, and each is listed."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from generator.common.names import key
from generator.content.book.order import Order, is_a_chapter, lines_in, listed_in
from generator.content.markdown.nodes import LISTS, PARAGRAPHS, Node, rewritten, walk, words_of
from generator.content.markdown.outline import Division, MarkdownFile, name_from_file
from generator.content.markdown.targets import Targets, address_of

_ARROWS_BACK, _ARROWS_ON = ("«", "‹", "←", "⬅", "◀", "↑", "⬆", "▲"), ("»", "›", "→", "➡", "▶")
_TURNING = re.compile(
    r"(?:next|prev|previous|back|top|home|up)\W*$|(?:next|prev|previous)(?: \w+)?:"
    r"|(?:back|return|go) to (?:the )?(?:top|index|(?:table of )?contents)",
    re.IGNORECASE,
)
_CONTENTS = ("contents", "table of contents", "toc", "summary", "index", "chapters")
# A place for a website's own contents, and what an abbreviation stands for there.
_FOR_A_WEBSITE = re.compile(r"\[{1,2}_?toc_?\]{1,2}|\*\[[^\]]+\]: .*|\{:toc\}", re.IGNORECASE)
_STARS = re.compile(r"(?<!\*)(?:\*\*){1,2}(?!\*)")
_LOOSE_ITALICS = re.compile(r"(?<![^\s(])([_*])([^\W\d_][^_*]{0,80}?) \1(?=[^\W\d_])")
_CUT_WORD = re.compile(r"(?<=[^\W\d_]{2}-)\n(?!(?:and|or|to)\b)(?=[^\W\d_])")
_COMMENT_MARK = re.compile(r"<!--|-->|%%|comment *-?%\}")
_SHORTEST_CONTENTS = 3


class Tidied(NamedTuple):
    texts: dict[str, str]  # of the files that are changed or new
    notes: list[str]
    title: str  # the line that stood at the top of every file, if one did


def tidy(files: Sequence[MarkdownFile], texts: Mapping[str, str]) -> Tidied:
    targets = Targets(files)
    order = Order(files, targets)
    running_head = _running_head(files)
    tidied = Tidied({}, [], running_head)
    for file in (file for file in files if file not in order.summaries):
        editor = _Editor(file, texts[file.path], targets)
        editor.take_out_navigation(running_head)
        if editor.take_out_contents() and not any(summary.folder == file.folder for summary in order.summaries):
            path = f"{file.folder}/SUMMARY.md"
            tidied.texts[path] = _summary(file, targets)
            tidied.notes.append(f"{path} was written, to keep the order that {file.path} gave.")
        editor.mend_converters_marks()
        if editor.changes:
            tidied.texts[file.path] = editor.text
            tidied.notes.append(f"{file.path}: {editor.report()}.")
    for folder in _folders_without_a_head(order):
        tidied.texts[f"{folder}/index.md"] = f"# {name_from_file(posixpath.basename(folder))}\n"
        tidied.notes.append(f"{folder}/index.md was written, to make one chapter of that folder's files.")
    return tidied


def _running_head(files: Sequence[MarkdownFile]) -> str:
    """Return the line, usually the book's title, that most files have above their first heading."""
    tops = (file.divisions[0].blocks for file in files if file.divisions[1:])
    lines = Counter(words_of(blocks) for blocks in tops if [block.kind for block in blocks] == ["p"])
    line, count = next(iter(lines.most_common(1)), ("", 0))
    return line if count > 1 and 2 * count >= len(files) and not line.endswith((".", "]]")) else ""


def _summary(index: MarkdownFile, targets: Targets) -> str:
    listed = [one for one in listed_in(index, targets) if one.file.path.startswith(f"{index.folder}/")]
    has_parts = len({one.under for one in listed}) > 1
    lines = ["# Summary", ""]
    for under, group in groupby(listed, lambda one: one.under):
        lines += ["", f"# {under}", ""] if has_parts and under and key(under) not in _CONTENTS else []
        for depth, file, words, _ in group:
            lines.append(f"{'  ' * depth}- [{words}](<./{posixpath.relpath(file.path, index.folder)}>)")
    return "\n".join(lines) + "\n"


def _folders_without_a_head(order: Order) -> list[str]:
    """Return those below the top whose files would each be a chapter, though nothing says that they should."""
    placed = [one for top in order.outermost for one in top.everything()]
    chapters = [one for one in placed if is_a_chapter(one.file)]
    top = posixpath.commonpath([one.file.folder for one in chapters]) if chapters else ""
    loose = [one.file.folder for one in placed if not (one.is_listed or "parent" in one.file.settings)]
    counts = Counter(folder for own in loose for folder in _with_those_above(own) if len(folder) > len(top))
    headed = {one.file.folder for one in placed if one.file.is_index}
    return [folder for folder, count in counts.items() if count > 1 and folder not in headed]


def _with_those_above(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = posixpath.dirname(folder)


class _Editor:
    """Changes one file's lines, going by what its nodes say they are."""

    def __init__(self, file: MarkdownFile, text: str, targets: Targets) -> None:
        self._file, self._targets = file, targets
        self._lines = dict(enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1))
        self.changes: dict[str, set[int]] = {}

    @property
    def text(self) -> str:
        return "\n".join(self._lines.values())

    def report(self) -> str:
        return "; ".join(f"{what} at {_in_runs(sorted(numbers))}" for what, numbers in self.changes.items())

    def _take_out(self, what: str, numbers: Iterable[int]) -> None:
        for number in numbers:
            # Without the line that opens or closes a comment, what it hides would be printed.
            if number in self._lines and not _COMMENT_MARK.search(self._lines[number]):
                del self._lines[number]
                self.changes.setdefault(f"took out {what}", set()).add(number)

    def _prose_lines(self) -> Iterator[Sequence[Node]]:
        return (
            line for block in self._file.outermost if block.kind in (*PARAGRAPHS, *LISTS) for _, line in lines_in(block)
        )

    def take_out_navigation(self, running_head: str) -> None:
        above_title = self._file.divisions[0].blocks
        if running_head and self._file.divisions[1:] and words_of(above_title) == running_head:
            self._take_out("the book's title", _line_numbers(above_title))
        for line in self._prose_lines():
            if _turns_the_page(line):
                self._take_out("links to turn the page", _line_numbers(line))
        code = {number for node in walk(self._file.blocks) if node.kind == "pre" for number in _line_numbers([node])}
        for number, typed in list(self._lines.items()):
            if number not in code and _FOR_A_WEBSITE.fullmatch(typed.strip()):
                self._take_out("marks for a website", [number - 1, number] if typed.strip() == "{:toc}" else [number])

    def take_out_contents(self) -> bool:
        """Take out each list of contents, and say whether one of them gave the order of other files."""
        gave_order = False
        for division in self._file.divisions:
            kept = list(division.blocks)
            for are_links, group in groupby(division.blocks, _is_only_links):
                run = list(group)
                if are_links and (kind := self._kind_of_contents(division, run)):
                    self._take_out("a list of contents", _line_numbers(run))
                    kept = [block for block in kept if block not in run]
                    gave_order = gave_order or kind == "files"
            if len(kept) < len(division.blocks):
                self._take_out_title_of_contents(division, kept)
        return gave_order

    def _kind_of_contents(self, division: Division, blocks: Sequence[Node]) -> str:
        file = self._file
        linked = [self._targets.file(file, address) for node in walk(blocks) if (address := address_of(node))]
        below = [other for other in linked if other and other is not file and other.path.startswith(f"{file.folder}/")]
        if file.is_index and file.folder and 2 * len(below) > len(linked):
            return "files"
        is_at_top = division in file.divisions[:2] and linked.count(file) == len(linked) >= _SHORTEST_CONTENTS
        above = words_of(division.blocks[: division.blocks.index(blocks[0])][-1:])
        is_at_top &= not above.endswith(":") or key(above.rstrip(":")) in _CONTENTS  # "Spells to know:" needs its list
        return "headings" if is_at_top or key(division.name.rstrip(":")) in _CONTENTS else ""

    def _take_out_title_of_contents(self, division: Division, kept: Sequence[Node]) -> None:
        titles = [block for block in kept if key(words_of([block]).rstrip(":")) in _CONTENTS]
        self._take_out("a list of contents", _line_numbers(titles))
        is_the_files = division in self._file.divisions[:2] and key(division.name) not in _CONTENTS
        if division.heading and len(kept) == len(titles) and not division.children and not is_the_files:
            below = self._lines.get(division.place.line + 1, "").strip()
            is_underlined = below and not below.strip("-=")
            self._take_out(
                "a list of contents", range(division.place.line, division.place.line + (2 if is_underlined else 1))
            )

    def mend_converters_marks(self) -> None:
        """Mend "**Hit: **two" and "_Old Sea _or", and join a line that was wrapped inside "six-sided"."""
        for block in (node for node in walk(self._file.blocks) if node.kind in PARAGRAPHS):
            if any(node.kind == "text" and ("*" in node.text or "_" in node.text) for node in block.children):
                self._mend_stars([number for number in _line_numbers([block]) if number in self._lines])
        breaks = {node.line for node in walk(self._file.blocks) if node.kind == "softbreak"}
        for number in sorted(breaks & self._lines.keys(), reverse=True):
            if _CUT_WORD.search(f"{self._lines[number][-3:]}\n{self._lines.get(number + 1, '')}"):
                self._lines[number] += self._lines.pop(number + 1)
                self.changes.setdefault("joined a word that was cut", set()).add(number)

    def _mend_stars(self, numbers: Sequence[int]) -> None:
        typed = "\n".join(self._lines[number] for number in numbers)
        mended = _LOOSE_ITALICS.sub(r"\1\2\1 ", _with_bold_mended(typed))
        for number, line in zip(numbers, mended.split("\n"), strict=False):
            if line != self._lines[number]:
                self._lines[number] = line
                self.changes.setdefault("mended stray stars", set()).add(number)


def _line_numbers(nodes: Sequence[Node]) -> range:
    """Return all from the first of theirs to the last. Code's last is that of its closing fence."""
    numbers = [node.line for node in _outside_footnotes(nodes) if node.line]
    numbers += (node.line + node.text.count("\n") + 1 for node in walk(nodes) if node.kind == "pre")
    return range(min(numbers), max(numbers) + 1) if numbers else range(0)


def _outside_footnotes(nodes: Sequence[Node]) -> Iterator[Node]:
    """Yield all the nodes but the words of footnotes, which are typed somewhere else."""
    return walk(rewritten(nodes, lambda node: [node.holding(()) if node.kind == "footnote" else node]))


def _besides_links(nodes: Sequence[Node]) -> str:
    return words_of(rewritten(nodes, lambda node: [] if address_of(node) else [node]))


def _turns_the_page(line: Sequence[Node]) -> bool:
    """Say whether it is only links like "Next". An arrow before a link means "see", and between links is a rule."""
    words = [words_of(node.children) or node.text.rpartition("|")[2] for node in walk(line) if address_of(node)]
    rest = _besides_links(line).lower()
    if not words or any(map(str.isalnum, rest.replace("next", "").replace("previous", "").replace("prev", ""))):
        return False
    return any(
        one.startswith(_ARROWS_BACK) or one.endswith(_ARROWS_ON) or _TURNING.match(one)
        for one in (*words, words_of(line))
    )


def _is_only_links(block: Node) -> bool:
    """Say whether it is links with nothing said about them, though a few short items may only group the others."""
    lines = [line for _, line in lines_in(block)] if block.kind in (*PARAGRAPHS, *LISTS) else []
    linked = [line for line in lines if any(map(address_of, walk(line)))]
    groups = [words_of(line) for line in lines if line not in linked]
    rests = (_besides_links(line).lower().replace("chapter", "").replace("part", "") for line in linked)
    has_words = any(sum(map(str.isalpha, rest)) > 1 for rest in rests) or any(len(one.split()) > 6 for one in groups)
    return not has_words and len(linked) >= max(1, 2 * len(groups))


def _with_bold_mended(line: str) -> str:
    pieces, at, depth, start = list[str](), 0, 0, 0
    for stars in _STARS.finditer(line):
        count = len(stars[0]) // 2
        if not depth:
            depth, start = count, stars.start()
        elif count <= depth and not (depth := depth - count):
            inside, after = line[start : stars.end()].replace("**", ""), line[stars.end() :][:1]
            needs_space = inside.endswith(" ") or (after.isalnum() and inside.endswith((":", ".")))
            pieces += (
                line[at:start],
                " " if inside.startswith(" ") else "",
                f"**{inside.strip(' ')}**",
                " " if needs_space else "",
            )
            at = stars.end()
    return line if depth or "|" in line or "***" in _STARS.sub("", line) else "".join([*pieces, line[at:]])


def _in_runs(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"lines {listed}" if numbers[1:] else f"line {listed}"
