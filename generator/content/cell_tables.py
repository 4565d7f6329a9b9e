"""Cells, as a spreadsheet or a book's table has them, as the keys of tables."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from pydantic import ValidationError

from generator.common.errors import Mistake, Place, Problem, shorten
from generator.common.names import by_key, key
from generator.content.die_ranges import TableDie, die_covered_by, is_span, parse_span, parse_table_die
from generator.content.leading_on import lead_on
from generator.content.model.entries import Entry, Table, field_of, is_figure
from generator.content.model.settings import MONEY, Settings
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar
from generator.content.yaml.to_model import Findings, to_model

_DIE = re.compile(r"(?<![^\W_])[0-9]?[dwkt](?:[0-9]{1,4}\b|%)", re.IGNORECASE)
_ROLL_WORDS = ("", "#", "no", "no.", "roll", "rolls", "die", "dice", "die roll", "range", "result", "total")
_NAME_WORDS = ("result", "results", "entry", "item", "names")
_BLANK = re.compile(r"[-–—−]*|n/a", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{1,2}[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[- ][0-9]{1,2}|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*[|/])?([^\[\]|]*)\]\]|\[([^\[\]]+)\]\([^()]*\)")
_INNER_LINK = re.compile(r"\[([^\[\]]+)\]\(#[^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|\b_{1,3}|`)(\S(?:.{0,300}?\S)??)\1")
_LEAD_IN = re.compile(r"\*\*([^*]+[.:]|[^*]+(?=\*\*(?:[.:]| [-–—])))\*\*[.:]? (?:[-–—] )?(.+)")  # **Owl.** Hungry.
_STYLE_TAG = re.compile(r"</?md:[^<>]*>")
_GROUP = re.compile(r"(?:[*_]+|<md:[bi]>)[^\W\d].*[*_>]|[^\W\d].*:")
_WITH_A_UNIT = re.compile(
    r"(?:[^\W\d]{1,3}\.? ?)?\W?[0-9½¼][0-9,./ –-]*(?:[^\W\d]|[¢+]).{0,20}|[^\W\d]{1,3}\.? ?[0-9][0-9,.]*"
)
_WITH_A_NOTE = re.compile(r"([0-9]+) ?\([^()]*\)")  # 14 (3d8)
_NUMBERS = ("price", "damage", "slots", "hp", "armor", "weight")
# In a book, a heading such as Skill or Kind is only a word.
_IN_A_BOOK = ("text", "attack", *_NUMBERS)
_IN_A_SPREADSHEET = (*_IN_A_BOOK, "brief", "tags", "stat", "skill", "kind", "like", "goto", "favors", "repeat", "kept")
_EXAMPLES = {"damage": "d6+1", "price": "12 or 2.50"}
_SHORT_CELL = 30  # characters


class Row(NamedTuple):
    cells: Sequence[str]
    place: Place


@dataclass(frozen=True)
class Cells:
    """All rows are as long as the head, whose cells may be empty."""

    head: Row
    rows: Sequence[Row]
    in_book: bool = False

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows]

    def only(self, indexes: Sequence[int]) -> "Cells":
        head, *rows = (Row([row.cells[n] for n in indexes], row.place) for row in (self.head, *self.rows))
        return Cells(head, [row for row in rows if any(row.cells)], self.in_book)


class Context(NamedTuple):
    """What cells may refer to, and what stands above them."""

    settings: Settings
    numbers: Collection[str]  # the keys of stats and values
    tables: Mapping[str, str]  # the names of the others, by their keys
    title: str
    die: TableDie | None  # that the title names


def plain(cell: str) -> str:
    """Without emphasis, and with only the words of its links."""
    words = _LINK.sub(lambda link: link[1] or link[2] or "", _STYLE_TAG.sub("", cell))
    return " ".join(_EMPHASIS.sub(r"\2", re.sub(r"<br ?/?>", " ", words)).split())


def is_rolls(cell: str) -> bool:
    return is_span(_rolls(cell))


def _rolls(cell: str) -> str:
    return cell.strip("*_`' ").rstrip(".):")


def _first_number(rolls: str) -> int:
    return int(re.findall("[0-9]+", rolls)[0])


def rolls_in(cell: str) -> str:
    """As a range is printed."""
    return str(parse_span(_rolls(cell)))


def die_in(heading: str) -> TableDie | None:
    with suppress(Mistake):
        return parse_table_die(found[0]) if (found := _DIE.search(heading)) else None
    return None


def without_die(heading: str) -> str:
    """Of "Table: Weather (1d6)", only Weather."""
    words = re.sub(r"^table(?: [\d.-]+)? ?[:.–—-] ?", "", plain(heading), flags=re.IGNORECASE)
    return _DIE.sub("", re.sub(rf"(?i)\((?:roll )?{_DIE.pattern}\)", "", words)).strip(" ,:.–—-")


def is_heading(cell: str) -> bool:
    """Whether it can only be the head of a column."""
    return key(cell) in (*_ROLL_WORDS, *_NAME_WORDS, "name", "title") or bool(_DIE.fullmatch(cell))


def has_rolls(cells: Cells, index: int = 0) -> bool:
    """Whether a column is die results. Under a die, one cell that is not will do, so that it can be reported."""
    typed, head = list(filter(None, cells.column(index))), plain(cells.head.cells[index])
    if index:
        if not typed or not all(map(is_rolls, typed)) or index + 1 == len(cells.head.cells):
            return False
        if not head:  # or it may be prices
            return index > 1 and all(a < b for a, b in pairwise(map(_first_number, typed[:-1])))
        return key(head) == key(plain(cells.head.cells[0])) or bool(_DIE.fullmatch(head))
    if len(cells.head.cells) < 2 or not typed or (field_of(head) in ("name", *_NUMBERS) and not cells.in_book):
        return False
    count = sum(is_rolls(cell) or bool(_DATE.fullmatch(cell)) for cell in typed)
    return count == len(typed) or (is_heading(head) and 2 * count >= len(typed))


def without_group_headings(cells: Cells) -> Cells:
    """A row like "**Swords**", with its other cells empty, heads the rows below it and is not one of them."""
    full = [row.cells for row in cells.rows if any(row.cells[1:])]
    stands_out = 2 * sum(bool(_GROUP.fullmatch(row[0])) for row in full) < len(full)
    is_wide = cells.in_book and 2 * sum(sum(map(bool, row)) > 3 for row in full) > len(full)

    def is_group(row: Sequence[str]) -> bool:
        is_marked = stands_out and bool(_GROUP.fullmatch(row[0]))
        return not any(row[1:]) and not is_rolls(row[0]) and (is_marked or is_wide)

    return replace(cells, rows=[row for row in cells.rows if not is_group(row.cells)])


def upright(rows: Sequence[Row]) -> Sequence[Row]:
    """A table may have its rolls along its top, under a title or after a die, and its results below them."""
    title = list(filter(None, rows[0].cells))
    top, *rest = rows[len(title) < 2 :] or rows
    is_labelled = bool(top.cells and _DIE.fullmatch(plain(top.cells[0])))
    rolls = top.cells[is_labelled:]
    if len(rolls) < 2 or not rest or not all(map(is_rolls, rolls)) or any(is_rolls("".join(r.cells[:1])) for r in rest):
        return rows
    turned = [Row(cells, rest[0].place) for cells in zip_longest(*(row.cells for row in (top, *rest)), fillvalue="")]
    return turned if is_labelled else [Row(["", *title[: len(title) < 2]], top.place), *turned]


def unfolded(cells: Cells) -> list[Cells]:
    """Columns like "d20, a, d20, b" are one table if their numbers run on, and otherwise several."""
    width = len(cells.head.cells)
    starts = [n for n in range(width) if has_rolls(cells, n)] if has_rolls(cells) else [0]
    tables: list[Cells] = []
    for part in (cells.only(range(start, end)) for start, end in zip(starts, [*starts[1:], width], strict=True)):
        last = tables[-1] if tables else None
        if last and _is_same_list(last, part):
            rows = [*last.rows, *part.rows]
            if all(is_rolls(row.cells[0]) for row in rows):  # they may run across, and not down
                rows.sort(key=lambda row: _first_number(row.cells[0]) or 100 * (row is part.rows[-1]))
            tables[-1] = replace(last, rows=rows)
        else:
            tables.append(part)
    return tables


def _is_same_list(first: Cells, second: Cells) -> bool:
    """Whether no roll is in both."""
    try:
        one, other = ([parse_span(_rolls(cell)) for cell in part.column(0) if cell] for part in (first, second))
    except Mistake:
        return False
    return len(first.head.cells) == len(second.head.cells) and not any(
        (span.low or span.high or 0) in earlier for span in other[:1] for earlier in one
    )


def by_column(cells: Cells) -> Iterator[tuple[str, Cells]]:
    """Each column of results as a table, under its heading. The first keeps the columns that are an entry's keys."""
    if not has_rolls(cells) or is_two_way(cells):
        return
    heads = [plain(head) for head in cells.head.cells]
    keys = [n for n, head in enumerate(heads) if n > 1 and field_of(head) in _IN_A_BOOK]
    for n, head in enumerate(heads):
        if n and head and n not in keys:
            yield head, cells.only([0, n, *keys * (n == 1)])


def is_two_way(cells: Cells) -> bool:
    """Whether one die gives the row and another the column."""
    return len(cells.head.cells) > 2 and all(map(is_rolls, (*cells.head.cells[1:], *cells.column(0))))


def read_table(name: str, cells: Cells, context: Context, findings: Findings) -> Table | None:
    before, as_typed = len(findings.problems), dict[str, dict[str, str]]()
    node = _table_node(name, cells, context, findings.problems, as_typed)
    if any(not problem.warning for problem in findings.problems[before:]):
        findings.incomplete.add(node.place)
    if not (table := to_model(Table, node, findings)):
        return None

    def spelt(entry: Entry) -> Entry:
        own = {(field, getattr(entry, field)): cell for field, cell in as_typed.get(key(entry.name), {}).items()}
        return entry.model_copy(update={"as_typed": own}) if own else entry

    return table.model_copy(update={"entries": tuple(map(spelt, table.entries))})


def _table_node(
    name: str, cells: Cells, context: Context, problems: list[Problem], as_typed: dict[str, dict[str, str]]
) -> Fields:
    """`as_typed` gains, for each entry, the cells that say more than their numbers."""
    settings, die = context.settings, context.die
    place = cells.head.place
    if is_two_way(cells):
        return fields(place, name=scalar(name, place), entries=_items(_crossings(cells, settings, problems), place))
    own_die, spans = die_in(cells.head.cells[0]), list[Scalar]()
    if has_rolls(cells):
        cells = _with_rolls_mended(cells, problems)
        spans = [scalar(_rolls(row.cells[0]), row.place) for row in cells.rows]
        cells = replace(
            cells, head=Row(cells.head.cells[1:], place), rows=[Row(row.cells[1:], row.place) for row in cells.rows]
        )
        # One title may stand over tables for several dice.
        covered = _die_covered_by(spans, settings)
        die = own_die or (None if covered else die)
        if not (own_die or covered) and spans == [str(n) for n in range(1, len(spans) + 1)]:
            spans = []  # the rows are only counted, and get a fair die
    columns = _Columns(cells, context, problems, bool(spans))
    entries = [columns.entry(row) for row in cells.rows]
    as_typed |= columns.as_typed
    for entry in entries:
        # A spreadsheet has a column for Goto, and would print both.
        lead_on(entry, context.tables if cells.in_book else {}, context.title)
    for entry, span in zip(entries, spans, strict=False):
        entry.update(fields(span.place, range=span))
    node = fields(place, name=scalar(name, place), entries=_items(entries, place))
    shown = {
        "die": die.name.replace("−", "-") if die and spans else "",
        "rolled": "no" * (not spans and columns.is_look_up),
    }
    node.update(fields(place, **{setting: scalar(value, place) for setting, value in shown.items() if value}))
    if headings := columns.headings():
        node.update(fields(place, columns=_items([scalar(heading, place) for heading in headings], place)))
    return node


def _die_covered_by(rolls: Sequence[str], settings: Settings) -> TableDie | None:
    with suppress(Mistake):
        return die_covered_by([parse_span(_rolls(cell)) for cell in rolls], settings.dice) if rolls else None
    return None


def _items(nodes: Sequence[Raw], place: Place) -> Items:
    items = Items(nodes)
    items.place = place
    return items


def _with_rolls_mended(cells: Cells, problems: list[Problem]) -> Cells:
    """A row with no roll is more of the one above it. One with no result is left out, and so shows as a gap."""
    rows: list[Row] = []
    for row in cells.rows:
        if not row.cells[0] and rows and cells.in_book:
            rows[-1] = Row(
                [" ".join(pair).strip() for pair in zip(rows[-1].cells, row.cells, strict=True)], rows[-1].place
            )
        elif not row.cells[0]:
            problems.append(Problem("This row has no roll in its first column.", "Type one, such as 7-9.", row.place))
        elif not is_rolls(row.cells[0]) and _DATE.fullmatch(row.cells[0]):
            fix = "Format that column as Text in the spreadsheet, type the range again, such as 1-3, and save."
            problems.append(
                Problem(f'The spreadsheet has turned a range into the date "{row.cells[0]}".', fix, row.place)
            )
        else:
            rows.append(row)
    return replace(cells, rows=rows)


def _crossings(cells: Cells, settings: Settings, problems: list[Problem]) -> list[Fields]:
    """Each cell, once for every roll that gives its row. So a d66 reads as the row and then the column."""

    def ways(typed: Sequence[str]) -> list[int]:
        spans = [parse_span(_rolls(cell)) for cell in typed]
        die = die_covered_by(spans, settings.dice)
        return [sum(die.ways[n] for n in span.among(die.faces)) if die else 1 for span in spans]

    try:
        down, across = ways(cells.column(0)), ways(cells.head.cells[1:])
    except Mistake as mistake:
        problems.append(mistake.at(cells.head.place))
        return []
    return [
        fields(row.place, name=scalar(plain(cell) or "—", row.place), weight=scalar(str(wide), row.place))
        for row, tall in zip(cells.rows, down, strict=True)
        for _ in range(tall)
        for cell, wide in zip(row.cells[1:], across, strict=True)
    ]


class _Columns:
    """What each column means: the name, another of an entry's keys, a creature's stat, or else a detail."""

    def __init__(self, cells: Cells, context: Context, problems: list[Problem], is_ranged: bool) -> None:
        self._cells, self._settings, self._numbers, self._problems = cells, context.settings, context.numbers, problems
        self.as_typed: dict[str, dict[str, str]] = {}
        self._heads = [plain(head) for head in cells.head.cells]
        allowed = _IN_A_BOOK if cells.in_book else _IN_A_SPREADSHEET
        meant = [field_of(head) for head in self._heads]
        self._noted = ("hp", "armor") if "hp" in meant else ()  # worn armor is a bonus, which can have no note
        self._name = meant.index("name") if "name" in meant else 0
        self._keys: dict[int, str] = {}
        for n, field in enumerate(meant):
            is_new = n != self._name and field not in self._keys.values()
            if is_new and field in allowed and any(self._reads(field, cell) for cell in cells.column(n)):
                self._keys[n] = field
            elif is_new and field in ("price", "damage") and self._is_unclear(field, cells.column(n)):
                cause = f'Nothing under "{self._heads[n]}" is clear as the {field}, so that column is only printed.'
                fix = f"Write each like {_EXAMPLES.get(field, 2)}, or give the column another heading."
                problems.append(Problem(cause, fix, cells.head.place, warning=True))
        others = [n for n in range(len(meant)) if n != self._name and n not in self._keys]
        if "text" not in self._keys.values() and (unheaded := [n for n in others if not self._heads[n]]):
            self._keys[unheaded[0]] = "text"
        self._forget("attack", lambda _: "damage" not in self._keys.values())
        self._forget("weight", lambda head: is_ranged or self._is_how_heavy(head))
        for head, count in Counter(key(head) for head in self._heads if head).items():
            if count > 1:
                problems.append(Problem(f'Two columns are headed "{head}".', "Rename one.", cells.head.place))
        # With nothing in its corner, it is read across and down.
        self.is_look_up = not self._heads[0] and len(self._heads) > 2 and all(self._heads[1:])

    def _is_unclear(self, field: str, unread: Sequence[str]) -> bool:
        """Enough to warn of. A price in some other coin is clear to its reader."""
        said = [cell for cell in unread if not _BLANK.fullmatch(cell)]
        return (
            bool(said) and not self._cells.in_book and not (field == "price" and any(map(_WITH_A_UNIT.fullmatch, said)))
        )

    def _forget(self, field: str, when: Callable[[str], bool]) -> None:
        self._keys = {n: own for n, own in self._keys.items() if own != field or not when(self._heads[n])}

    def _is_how_heavy(self, head: str) -> bool:
        is_of_goods = not {"price", "damage", "slots", "armor"}.isdisjoint(self._keys.values())
        if key(head) == "weight" and is_of_goods and not self._cells.in_book:
            cause = f'"{head}" is taken to mean how heavy these things are, and is printed.'
            fix = f'If so, head it "{head} (lb)" or the like. If it is how likely each row is, head it "Odds".'
            self._problems.append(Problem(cause, fix, self._cells.head.place, warning=True))
        return key(head) == "weight" and (is_of_goods or self._cells.in_book)

    def _value(self, field: str, cell: str) -> str:
        if field in ("text", "brief"):
            return cell
        if field in self._noted and (noted := _WITH_A_NOTE.fullmatch(plain(cell))):
            return noted[1]
        money = by_key(self._settings.values.items()).get(MONEY) if field == "price" else None
        # As a spreadsheet writes numbers in much of Europe: 1 200, and 2,5.
        bare = re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", re.sub(r"(?<=[0-9],[0-9])(?![0-9])", "0", plain(cell)))
        bare = bare if field == "price" else plain(cell)
        return bare.removeprefix(money.prefix).removesuffix(money.suffix).strip() if money else bare

    def _reads(self, field: str, cell: str) -> bool:
        if _BLANK.fullmatch(cell):
            return field not in _NUMBERS
        if field not in _NUMBERS:
            return True
        try:
            damage = Entry.model_validate({"name": "-", field: self._value(field, cell)}).damage
        except ValidationError:
            return False
        return not damage or all(key(name) in self._numbers for name, _ in damage.uses())

    def _says_more(self, field: str, cell: str) -> bool:
        """Than the game would print for its number."""
        if field == "price":
            return bool(re.search(r"[^\d\s.,+−-]", self._value(field, cell)))
        return field in self._noted and bool(_WITH_A_NOTE.fullmatch(cell))

    def entry(self, row: Row) -> Fields:
        # A link to a heading means nothing on a sheet or a card.
        cells = [_INNER_LINK.sub(r"\1", cell) for cell in row.cells]
        place, typed = row.place, {n: cell for n, cell in enumerate(cells) if not _BLANK.fullmatch(cell)}
        name = cells[self._name]
        # A spreadsheet's name may roll on tables; a book's only links to them.
        own: dict[str, Raw] = {"name": scalar(plain(name) if self._cells.in_book else name, place)}
        if self._cells.in_book and "text" not in self._keys.values() and (lead := _LEAD_IN.fullmatch(name)):
            own = {"name": scalar(plain(lead[1]).rstrip(".:"), place), "text": scalar(lead[2], place)}
        groups = {group: fields(place) for group in ("details", "stats", "bonus")}
        is_creature = any(self._keys.get(n) == "hp" for n in typed)
        has_damage = any(self._keys.get(n) == "damage" and self._reads("damage", cell) for n, cell in typed.items())
        for n, cell in typed.items():
            field, head = self._keys.get(n, ""), scalar(self._heads[n] or "•", place)
            if n == self._name:
                continue
            if field and not self._reads(field, cell):
                cause = f'"{shorten(cell)}" is not clear as this row\'s {field}, so it is only printed.'
                fix = f"Write it like {_EXAMPLES.get(field, 2)}, if the rules are to use it."
                self._problems += [Problem(cause, fix, place, warning=True)] * self._is_unclear(field, [cell])
                field = ""
            elif field == "attack" and not has_damage:
                field = ""
            elif self._says_more(field, plain(cell)):
                self.as_typed.setdefault(key(str(own["name"])), {})[field] = plain(cell)
            if field == "armor" and not is_creature:
                is_worn = "armor" in map(key, self._settings.values)
                groups["bonus" if is_worn else "details"][scalar("armor", place) if is_worn else head] = scalar(
                    self._value(field, cell) if is_worn else plain(cell), place
                )
            elif field == "tags":
                own[field] = _items([scalar(tag, place) for tag in re.split(" *[,;] *", cell) if tag], place)
            elif field:
                own[field] = scalar(self._value(field, cell), place)
            elif is_creature and is_figure(plain(cell)):
                groups["stats"][head] = scalar(plain(cell), place)
            else:
                group = groups["details"]
                group[head] = scalar(f"{group[head]} · {cell}" if head in group else cell, place)
        return fields(place, **own, **{name: group for name, group in groups.items() if group})

    def headings(self) -> list[str]:
        """If its cells are short, it is printed as it was typed: in columns."""
        shown = [n for n in range(len(self._heads)) if n != self._name and any(self._cells.column(n))]
        shown = [n for n in shown if self._keys.get(n, "text") in (*_NUMBERS[:-1], "text", "stat", "skill")]
        wordy = [n for n in shown if max(map(len, self._cells.column(n))) > _SHORT_CELL or self._keys.get(n) == "text"]
        if not self.is_look_up and (
            len(shown) == len(wordy) or len(wordy) > 1 or {"hp", "goto", "like"} & {*self._keys.values()}
        ):
            return []
        return [self._heads[n] or "text" for n in shown]
