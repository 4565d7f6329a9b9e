"""What each column of a grid means. Its heading says: the name, another of an entry's keys, or else a detail."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from generator.common.errors import Place, Problem, shorten
from generator.common.names import by_key, key
from generator.content.dice.die_ranges import TableDie
from generator.content.markdown.nodes import ParsedText, as_blocks, parsed_text, walk
from generator.content.markdown.titles import is_bold, titled
from generator.content.model.entries import Entry, field_of, is_figure
from generator.content.model.settings import MONEY, Settings
from generator.content.tables.grid import Grid, GridRow, joined, plain, words_in
from generator.content.tables.shapes import is_blank, share_of
from generator.content.yaml.nodes import Fields, Raw, Scalar, fields, items, scalar

_NUMBERS = ("price", "damage", "slots", "hp", "armor")
# In Markdown, a heading such as Skill or Kind is only a word.
KEYS_IN_MARKDOWN = ("text", "attack", *_NUMBERS)
_KEYS_IN_A_SPREADSHEET = (
    *KEYS_IN_MARKDOWN,
    "brief",
    "tags",
    "stat",
    "skill",
    "kind",
    "like",
    "goto",
    "favors",
    "repeat",
    "kept",
)
_WITH_A_UNIT = re.compile(
    r"(?:[^\W\d]{1,3}\.? ?)?\W?[0-9½¼][0-9,./ –-]*(?:[^\W\d]|[¢+]).{0,20}|[^\W\d]{1,3}\.? ?[0-9][0-9,.]*"
)
_WITH_A_NOTE = re.compile(r"([0-9]+) ?\([^()]*\)")  # 14 (3d8)
# As a spreadsheet writes numbers in much of Europe: 1 200, and 2,5.
_THOUSANDS_GAP, _ONE_DECIMAL = re.compile(r"(?<=[0-9]) (?=[0-9]{3}\b)"), re.compile(r"(?<=[0-9],[0-9])(?![0-9])")
_EXAMPLES = {"damage": "d6+1", "price": "12 or 2.50"}
_SHORT_CELL = 30  # characters


class Context(NamedTuple):
    """What a grid's cells may refer to, and how the table is used."""

    settings: Settings
    numbers: Mapping[str, str]  # the key of each stat and value, by its key and by its name
    tables: Mapping[str, str]  # the names of the others, by their keys
    title: str = ""
    die: TableDie | None = None  # that the title names
    is_markdown: bool = True  # and not a spreadsheet
    is_list: bool = False
    is_picked: bool = False  # by a character's step
    taken: Collection[str] = ()  # the keys of the columns that steps take
    keeps_references: bool = False  # in its names


def numbers_named(settings: Settings, stats: Iterable[str]) -> dict[str, str]:
    """Return the key of each stat and value, by all that a column's heading may call it."""
    own = [(name, key(name)) for name in (*stats, *settings.values, "level")]
    return by_key([*own, *((value.name, key(name)) for name, value in settings.values.items())])


class Columns:
    """The columns from `numbers_from` on are those that find a row, so they are only printed."""

    def __init__(
        self, grid: Grid, context: Context, problems: list[Problem], has_rolls: bool, numbers_from: int
    ) -> None:
        self._grid, self._context, self._problems = grid, context, problems
        self._headings = grid.headings
        meant = [field_of(heading) for heading in self._headings[:numbers_from]]
        # What a step takes is gained by the character, so it is no key of the row's.
        meant = [
            own if own == "name" or key(self._headings[n]) not in context.taken else "" for n, own in enumerate(meant)
        ]
        self.odds = meant.index("odds") if "odds" in meant and not has_rolls and grid.width > 1 else None
        self._name = meant.index("name") if "name" in meant else 1 if self.odds == 0 else 0
        # A job or a class may have hit points too. What a character gains is a creature only if it can fight.
        can_fight = not context.taken and not {"damage", "attack", "armor"}.isdisjoint(meant)
        is_creature = "hp" in meant and (can_fight or not context.is_picked)
        self._noted = ("hp", "armor") if is_creature else ()  # worn armor is a bonus, which can have no note
        self._keys = self._keys_of([field if is_creature or field != "hp" else "" for field in meant])
        self._check_headings(has_rolls)
        # With nothing in its corner, it is read across and down.
        self.is_look_up = not self._headings[0] and grid.width > 2 and all(self._headings[1:])

    def _keys_of(self, meant: Sequence[str]) -> dict[int, str]:
        allowed = KEYS_IN_MARKDOWN if self._context.is_markdown else _KEYS_IN_A_SPREADSHEET
        keys: dict[int, str] = {}
        for n, field in enumerate(meant):
            if n == self._name or field in keys.values() or field not in allowed:
                continue
            if any(self._reads(field, cell) for cell in self._grid.column(n)):
                keys[n] = field
            elif field in _EXAMPLES and self._is_unclear(field, self._grid.column(n)):
                cause = f'Nothing under "{self._headings[n]}" is clear as the {field}, so that column is only printed.'
                self._warn(cause, f"Write each like {_EXAMPLES[field]}, or give the column another heading.")
        unheaded = [n for n in range(len(meant)) if n != self._name and not self._headings[n]]
        if unheaded and "text" not in keys.values():
            keys[unheaded[0]] = "text"
        return {n: field for n, field in keys.items() if field != "attack" or "damage" in keys.values()}

    def _check_headings(self, has_rolls: bool) -> None:
        for heading, count in Counter(key(heading) for heading in self._headings if heading).items():
            if count > 1:
                self._problems.append(
                    Problem(f'Two columns are headed "{heading}".', "Rename one.", self._grid.head.place)
                )
        for n, heading in enumerate(self._headings if not has_rolls and self.odds is None else ()):
            cells = [plain(cell) for cell in self._grid.column(n)]
            is_weight = key(heading) == "weight" and all(cell.isdecimal() for cell in cells if cell)
            if is_weight or (len(cells) > 1 and all(map(share_of, cells)) and sum(map(share_of, cells)) == 1):
                fix = 'If it is how likely each row is, head it "Odds".'
                fix += f' If not, head it "{heading} (lb)" or the like.' if is_weight else ""
                self._warn(f'"{heading}" is only printed, so every row is as likely as any other.', fix)

    def _warn(self, cause: str, fix: str, place: Place | None = None) -> None:
        self._problems.append(Problem(cause, fix, place or self._grid.head.place, warning=True))

    def _is_unclear(self, field: str, unread: Sequence[str]) -> bool:
        """Say whether it is worth a warning. A price in some other coin is clear to its reader."""
        said = [cell for cell in unread if not is_blank(cell)]
        is_other_coin = field == "price" and any(map(_WITH_A_UNIT.fullmatch, said))
        return bool(said) and not self._context.is_markdown and not is_other_coin

    def _value(self, field: str, cell: str) -> str:
        if field in ("text", "brief"):
            return cell
        if field in self._noted and (noted := _WITH_A_NOTE.fullmatch(plain(cell))):
            return noted[1]
        if field != "price":
            return plain(cell)
        bare = _THOUSANDS_GAP.sub("", _ONE_DECIMAL.sub("0", plain(cell)))
        money = by_key(self._context.settings.values.items()).get(MONEY)
        return bare.removeprefix(money.prefix).removesuffix(money.suffix).strip() if money else bare

    def _reads(self, field: str, cell: str) -> bool:
        if field not in _NUMBERS or is_blank(cell):
            return field not in _NUMBERS
        try:
            damage = Entry.model_validate({"name": "-", field: self._value(field, cell)}).damage
        except ValidationError:
            return False
        return not damage or all(key(name) in self._context.numbers.values() for name, _ in damage.uses())

    def entry(self, row: GridRow) -> tuple[Fields, dict[str, str]]:
        """Return a row's keys, and the cells that say more than their numbers, such as £5 or 14 (3d8)."""
        place, (name, more) = row.place, self._name_and_rest(row)
        cells = {n: cell for n, cell in enumerate(row.cells) if n not in (self._name, self.odds) and not is_blank(cell)}
        keys = self._keys_in(cells, place)
        values = {field: self._value(field, cells[n]) for n, field in keys.items()}
        as_typed = {field: plain(cells[n]) for n, field in keys.items() if self._says_more(field, cells[n])}
        values |= {"name": name, "text": joined([more, values.get("text", "")], place)}
        own: dict[str, Raw] = {
            field: _node(value, place) for field, value in values.items() if value or field == "name"
        }
        if "tags" in own:
            tags = values["tags"].replace(";", ",").split(",")
            own["tags"] = items([scalar(tag.strip(), place) for tag in tags if tag.strip()], place)
        if "armor" in own and "hp" not in own:
            own["bonus"] = fields(place, armor=own.pop("armor"))
        others = {n: cell for n, cell in cells.items() if n not in keys}
        return fields(place, **own, **self._labelled(others, "hp" in own, place)), as_typed

    def _labelled(self, cells: Mapping[int, str], is_creature: bool, place: Place) -> dict[str, Raw]:
        """Return the cells that are no keys, as `details` and a creature's `stats`."""
        groups: dict[str, dict[str, str]] = {}
        for n, cell in cells.items():
            group = groups.setdefault("stats" if is_creature and is_figure(plain(cell)) else "details", {})
            label = self._headings[n] or "•"
            group[label] = joined([group.get(label, ""), cell], place, " · ")
        return {
            name: fields(place, **{label: _node(cell, place) for label, cell in group.items()})
            for name, group in groups.items()
        }

    def _name_and_rest(self, row: GridRow) -> tuple[str, str]:
        """Return a row's name, and what follows it in its cell. Only Markdown has a name in bold and then more."""
        cell, context = row.cells[self._name], self._context
        if not isinstance(cell, ParsedText) or not cell.blocks:
            return cell, ""
        first, *rest = cell.blocks
        may_be_titled = context.is_list or any(map(is_bold, first.children[:1]))
        found = titled(cell.blocks) if may_be_titled else None
        pictures = as_blocks(node for node in walk([first]) if node.kind in ("img", "footnote"))
        name, blocks = found or (parsed_text([first], row.place), [*pictures, *rest])
        name = words_in(name) if context.keeps_references else plain(name)
        return name, parsed_text(blocks, row.place)

    def _keys_in(self, cells: Mapping[int, str], place: Place) -> dict[int, str]:
        """Return the key that each cell is. One that is not clear as its column's key is only a detail."""
        keys = {n: field for n, field in self._keys.items() if n in cells}
        for n, field in list(keys.items()):
            if not self._reads(field, cells[n]):
                del keys[n]
                if self._is_unclear(field, [cells[n]]):
                    cause = f'"{shorten(cells[n])}" is not clear as this row\'s {field}, so it is only printed.'
                    self._warn(cause, f"Write it like {_EXAMPLES.get(field, 2)}, if the rules are to use it.", place)
        has_armor = "hp" in keys.values() or "armor" in map(key, self._context.settings.values)
        usable = {"attack": "damage" in keys.values(), "armor": has_armor}
        return {n: field for n, field in keys.items() if usable.get(field, True)}

    def _says_more(self, field: str, cell: str) -> bool:
        """Say whether a cell has more in it than the game would print for its number."""
        if field == "price":
            return bool(self._value(field, cell).strip("0123456789 .,+−-"))
        return field in self._noted and bool(_WITH_A_NOTE.fullmatch(plain(cell)))

    def shown_in_columns(self) -> list[str]:
        """Return the headings to print, if its cells are short enough to print in columns as they were typed."""
        shown = [n for n in range(self._grid.width) if n not in (self._name, self.odds) and any(self._grid.column(n))]
        shown = [n for n in shown if self._keys.get(n, "text") in (*_NUMBERS, "text", "stat", "skill")]
        wordy = [n for n in shown if max(map(len, self._grid.column(n))) > _SHORT_CELL or self._keys.get(n) == "text"]
        is_simple = len(wordy) < min(2, len(shown)) and {"hp", "goto", "like"}.isdisjoint(self._keys.values())
        return [self._headings[n] or "text" for n in shown] if is_simple or self.is_look_up else []

    @property
    def own_headings(self) -> tuple[str, str]:
        """The headings of the names and of the text, which no label prints."""
        text = next((self._headings[n] for n, field in self._keys.items() if field == "text"), "")
        return self._headings[self._name], text


def _node(text: str, place: Place) -> Scalar:
    return text if isinstance(text, ParsedText) else scalar(text, place)
