"""The edits to a game's own text files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import yaml

from generator.common.errors import Place
from generator.common.names import ascii_slug, key, slug
from generator.content.dice.rolls import Dice
from generator.content.files.content_files import MARKDOWN_SUFFIXES
from generator.content.files.folder import YAML_SUFFIXES
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.base import Part
from generator.content.model.entries import Table
from generator.content.model.prose import Heading
from generator.content.model.settings import Settings
from generator.content.tables.shapes import without_die
from generator.saves.renaming.pieces import Piece, Position, as_yaml, markdown_pieces, spreadsheet_pieces, yaml_pieces
from generator.saves.renaming.sources import Source
from generator.saves.renaming.spelling import Splice
from generator.saves.renaming.things import Sort, Thing
from generator.saves.renaming.uses import NAMED_BY_KEYS, Uses, keys_holding

SPREADSHEET_SUFFIXES = (".csv", ".tsv")
_NAME_FIELDS = ("name", "title")
_LINK_TO_A_HEADING = re.compile(r"(?:\]\(|\]: |\[\[|href=\")(?!\w+:)[^#()\[\]\"\n]*#([^#()\[\]\"|\\\n]+)")
_AROUND_A_NAME = " \t*_`#>-"
_IN_STYLE = re.compile(r"""\.of-(?P<key>[\w-]+)|data-for=["'](?P<name>[^"']+)""")


class GameFile:
    """One of the game's files, to be edited wherever it declares or uses the thing."""

    def __init__(self, source: Source, thing: Thing, uses: Uses) -> None:
        self._source, self._thing, self._uses, self._spelling = source, thing, uses, uses.spelling
        self._suffix = source.path.suffix.lower()

    def rename(self) -> None:
        if self._suffix == ".css":
            self._source.edits += self._in_style()
        else:
            self._source.edits += self._naming_the_stats()
            self._source.rewrite(self._pieces, self._edits)

    @cached_property
    def _pieces(self) -> list[Piece]:
        """The pieces that have the old name in them."""
        pieces, text = [], self._source.text
        if not self._spelling.singular_or_plural.search(text.replace("''", "'").replace('\\"', '"').replace('""', '"')):
            return []  # Most files need not be parsed.
        if self._suffix in YAML_SUFFIXES:
            with suppress(yaml.YAMLError):  # The game has loaded, so it does not read this file.
                pieces = yaml_pieces(text)
        elif self._suffix in MARKDOWN_SUFFIXES:
            pieces = markdown_pieces(text)
        elif self._suffix in SPREADSHEET_SUFFIXES:
            pieces = spreadsheet_pieces(text)
        return [piece for piece in pieces if self._spelling.singular_or_plural.search(piece.text)]

    def _edits(self, piece: Piece) -> Iterator[Splice]:
        uses, text = self._uses, piece.text
        is_in_book = self._suffix in MARKDOWN_SUFFIXES and not uses.game.adventure
        yield from uses.in_references(text, piece.position, self._headings if is_in_book else None)
        if piece.position and self._source.path.stem.lower() != "labels":
            yield from uses.in_field(text, piece.position)
        at = self._read_as.get(piece)
        if at and at.field in keys_holding(Dice):
            yield from uses.in_field(text, at)
        elif at or piece in self._declaring:
            found = self._outside_references(text)
            yield self._spelling.edit(found[-1] if piece.position else found[0])
        if self._suffix in MARKDOWN_SUFFIXES and uses.is_a(Sort.SECTION):
            yield from self._in_links(text)

    def _headings(self, name: str) -> list[Heading]:
        return [heading for heading in self._uses.game.headings if key(heading.name) == key(name)]

    def _in_links(self, text: str) -> Iterator[Splice]:
        for link in _LINK_TO_A_HEADING.finditer(text):
            if slug(link[1]) == slug(self._spelling.old):
                is_wiki_link = link[0].startswith("[[")
                yield Splice(*link.span(1), self._spelling.like(link[1]) if is_wiki_link else slug(self._spelling.new))

    def _outside_references(self, text: str) -> list[re.Match[str]]:
        references = [range(*found.span()) for found in REFERENCE.finditer(text)]
        found = self._spelling.pattern.finditer(text)
        return [one for one in found if not any(one.start() in span[1:] for span in references)]

    @cached_property
    def _read_as(self) -> dict[Piece, Position]:
        """The cells that were read as a key's value, such as a stat or damage, each with that key."""
        cells = [piece for piece in self._pieces if not piece.position]
        found: dict[Piece, Position] = {}
        for line, field, text in self._fields_that_use_it() if cells else ():
            on_line = [cell for cell in cells if cell.line == line and self._outside_references(cell.text)]
            alike = [cell for cell in on_line if _letters(cell.text) == _letters(text)]
            # A row's stats and bonuses are named by the headings of their columns, and not on its own line.
            is_headed = field in NAMED_BY_KEYS[Sort.NUMBER] and self._is_in_a_grid(line)
            found |= dict.fromkeys(alike or ([] if is_headed else on_line[:1]), Position((field,)))
        return found

    def _is_in_a_grid(self, line: int) -> bool:
        grids = (table.grid for table in self._uses.game.tables.values() if table.grid)
        return any(row.place == Place(self._source.label, line) for grid in grids for row in grid.rows)

    @cached_property
    def _declaring(self) -> set[Piece]:
        """The pieces that give the thing its name. The loaded game tells only their lines."""
        on_line = defaultdict[int, list[Piece]](list)
        for piece in self._pieces:
            if self._outside_references(piece.text) and (not piece.position or self._may_declare(piece)):
                on_line[piece.line].append(piece)
        lines = set[int]()
        for part, line in self._declarations():
            # A table's caption stands above it, and a chapter's title may be in the front matter.
            is_near = isinstance(part, Heading) or (isinstance(part, Table) and part.typed_in)
            near = (other for other in on_line if other == line or is_near)
            lines.update(sorted(near, key=lambda other: (other > line, abs(other - line)))[:1])
        return {piece for line in lines for piece in self._likeliest(on_line[line])}

    def _may_declare(self, piece: Piece) -> bool:
        """Say whether a piece of YAML is the name alone, and where a thing of this sort is given its name."""
        at = piece.position or Position()
        if not (self._spelling.is_old(piece.text) or self._spelling.is_old(piece.text.rpartition("/")[2])):
            return False
        # A table's name is a key or a title, and never one of its rows.
        return not at.in_list if self._thing.sorts == {Sort.TABLE} else not at.is_key

    def _likeliest(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Return those of a line's pieces that are a name, or else the first."""
        if pieces[0].position:
            names = [p for p in pieces if p.position and (p.position.is_key or p.position.field in _NAME_FIELDS)]
        else:
            names = [p for p in pieces if self._spelling.is_old(without_die(p.text.strip(_AROUND_A_NAME)))]
        return names or pieces[:1]

    def _declarations(self) -> Iterator[tuple[Part, int]]:
        for part in self._thing.parts if not self._uses.is_a(Sort.FIGURE) else ():
            for field in _NAME_FIELDS:
                is_typed = field == "name" or field in (part.lines or ())
                if is_typed and (place := part.where(field)) and place.file == self._source.label:
                    yield part, place.line

    def _fields_that_use_it(self) -> Iterator[tuple[int, str, str]]:
        """Yield the line, the key and the text of each use that the game has read from this file."""
        for part in self._uses.game.parts:
            if not (place := part.where()) or place.file != self._source.label:
                continue
            fields = [(field, getattr(part, field), part.where(field)) for field in sorted(part.model_fields_set)]
            if isinstance(part, Table) and part.grid:  # A column may be headed with a stat.
                fields.append(("stats", dict.fromkeys(part.grid.headings), part.grid.head.place))
            for field, value, own_place in fields:
                if field not in ("lines", "table"):
                    yield from (((own_place or place).line, key(field), text) for text in self._uses_in(field, value))

    def _uses_in(self, field: str, value: object) -> list[str]:
        at = Position((key(field),), is_key=isinstance(value, dict))
        values = value if isinstance(value, dict | tuple) else [value]
        texts = (str(one) for one in values if isinstance(one, str | Dice))
        return [text for text in texts if any(self._uses.in_field(text, at))]

    def _naming_the_stats(self) -> Iterator[Splice]:
        """Add the last line of game.yaml that names the table of stats, if the usual name is left. Or take it away."""
        game, text, new = self._uses.game, self._source.text, self._spelling.new
        place, table = game.settings.where(), game.tables.get(key(game.settings.stats))
        if not place or place.file != self._source.label or not self._uses.is_first_of([table]):
            return
        if not self._spelling.is_old(game.settings.stats):  # Only its title is being changed.
            return
        end, line_end = len(text.rstrip("\r\n")), "\r\n" if "\r\n" in text else "\n"
        line = f"{line_end}stats: {game.settings.stats}"
        if "stats" not in game.settings.lines:
            yield Splice(end, end, f"{line_end}stats: {as_yaml(new)}")
        elif new == Settings.model_fields["stats"].default and text[:end].endswith(line):
            yield Splice(end - len(line), end, "")

    def _in_style(self) -> Iterator[Splice]:
        """Yield the edits to the selectors of a value's box and of its ticks."""
        old, new = self._spelling.old, self._spelling.new
        for found in _IN_STYLE.finditer(self._source.text) if self._uses.is_a(Sort.NUMBER) else ():
            if found["name"] == old:
                yield Splice(*found.span("name"), new)
            elif found["key"] == ascii_slug(old) and key(old) in self._uses.game.values and not self._uses.keeps_key:
                yield Splice(*found.span("key"), ascii_slug(new))


def _letters(text: str) -> str:
    return slug(text).replace("-", "")
