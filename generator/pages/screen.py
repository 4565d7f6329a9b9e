"""The GM screen: landscape panels in columns, and a side for the players to look at."""

import math
import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from generator.content.game import Game
from generator.content.model.checks import Check
from generator.content.model.prose import Panel
from generator.layout.documents import FlowingDocument, FlowingPart
from generator.layout.lettering import POINTS_PER_MM
from generator.layout.page_filling import Filling, TypeChoice, scale_of
from generator.pages.paper import MARGIN, PrintOptions
from generator.pages.rendering.renderer import Renderer, rows_of
from generator.views.variants import rules_in_play

_USUAL, _SMALLEST = 12.6, 10  # Type of these points can still be read at arm's length.
_LARGEST = {3: 15, 2: 21.4}  # For each number of columns, larger type would leave too few letters to a line.
_GUTTERS = {3: 7, 2: 10}  # These are millimetres, as in screen.css.
_LETTER, _LINE = 0.42, 2.0  # These ems are for a first guess. A line has its share of all the padding.
_LEAST_WIDTH = re.compile(r' data-least-width="([\d.]+)"')
_FULL = 0.82  # Tables that cannot be broken seldom let the columns be fuller than this.
_FEW_PAGES = 2  # A longer panel is slow to lay out, so no type is tried that is larger than the first guess.
_FEW_ROWS = 24  # A game whose tables have no more rows than this has them all on one panel.
_MOST_BANDS = 7  # No more fit across a page of the players' side.


class Outside(NamedTuple):
    """A page of the players' side. It has only what the book shows them."""

    has_title: bool
    picture: str
    checks: Sequence[Check]


def screen(game: Game, printing: PrintOptions, with_outside: bool = True) -> FlowingDocument:
    """Return the GM's panels, followed by the players' side unless `with_outside` is false."""
    renderer = Renderer(game, printing)
    parts = [_PanelPages(renderer, f"panel-{n}", panel).part for n, panel in enumerate(panels_of(game))]
    if with_outside:
        outside = renderer.render("outside.html", outside=_outside(game, len(parts)))
        parts.append(FlowingPart("outside", lambda _: outside))
    shell = partial(renderer.document, "screen", game.labels("screen"), renderer.paper.sheet.landscape)
    return FlowingDocument(shell, renderer.assets.files, parts)


class _PanelPages:
    """One panel, and the sizes of type that it may have."""

    def __init__(self, renderer: Renderer, name: str, panel: Panel) -> None:
        self._renderer, self._name, self._title = renderer, name, panel.name
        self._content: Markup = renderer.hyphenated(renderer.prose.blocks(panel.text, 2), 79, _LARGEST[3])
        self._letters = [len(row.striptags()) for row in rows_of(self._content)]
        self._least_width = max(map(float, [renderer.line, *_LEAST_WIDTH.findall(self._content)]))

    @property
    def part(self) -> FlowingPart:
        smallest = self._renderer.type_size(_SMALLEST)
        sizes = [size for size in scale_of(_LARGEST[2], range(39), smallest) if self._columns(size)]
        pages = math.ceil(self._guess(smallest))
        likely = next(size for size in sizes if self._guess(size) <= pages)
        if pages > _FEW_PAGES:
            sizes = sizes[sizes.index(likely) :]
        return FlowingPart(self._name, self._html, Filling(sizes, likely, full=_FULL))

    def _columns(self, size: float) -> int:
        """Return the most columns that are wide enough for this type, or 0. Only large type is set in two."""
        if size == self._renderer.type_size(_SMALLEST):
            return 3
        allowed = (3, 2) if size > _USUAL else (3,)
        return next((n for n in allowed if size <= _LARGEST[n] and self._width(size, n) >= self._least_width), 0)

    def _width(self, size: float, columns: int) -> float:
        """Return a column's width in ems."""
        room = self._renderer.paper.sheet.landscape.width - 2 * MARGIN - _GUTTERS[columns] * (columns - 1)
        return room / columns * POINTS_PER_MM / size

    def _guess(self, size: float) -> float:
        """Return roughly how many pages it takes. This only says what to try, since each try is measured."""
        columns = self._columns(size)
        lines = sum(math.ceil(letters * _LETTER / self._width(size, columns)) for letters in self._letters)
        height = (self._renderer.paper.sheet.landscape.height - 2 * MARGIN) * POINTS_PER_MM
        return max(lines, 1) * _LINE * size / (columns * height)

    def _html(self, choice: TypeChoice) -> str:
        values = {"id": self._name, "name": self._title, "content": self._content, "size": choice.size}
        columns, head_size = self._columns(choice.size), min(choice.size, _USUAL)
        return self._renderer.render("screen.html", columns=columns, head_size=head_size, **values)


def _outside(game: Game, panels: int) -> list[Outside]:
    """Return the players' side: three pages if there are panels and pictures enough, and otherwise one."""
    pictures = list(dict.fromkeys(chapter.picture for chapter in game.book if chapter.picture))
    checks = [check for check in game.settings.checks if len(check.bands) <= _MOST_BANDS][:2]
    if min(panels, len(pictures)) < 3:
        picture = pictures[0] if pictures and len(checks) < 2 else ""
        return [Outside(True, picture, checks)]
    first, second, third, *_ = pictures
    return [Outside(False, second, checks[:1]), Outside(True, first, ()), Outside(False, third, checks[1:])]


def panels_of(game: Game) -> Sequence[Panel]:
    """Return the screen's panels. The first ends with any optional rules that are turned on."""
    panels = list(game.screen or _usual_panels(game))
    if panels and (rules := rules_in_play(game)):
        text = "\n\n".join([panels[0].text, f"## {game.labels('variants')}", *rules])
        panels[0] = panels[0].model_copy(update={"text": text})
    return panels


def _usual_panels(game: Game) -> list[Panel]:
    """Return the panels of a game with no screen.yaml: the rules, what characters can have, and the rest."""
    gained = {entry.table for entry in game.lookup.gainable}
    tables = [table.name for table in game.tables.values() if table.printed or table.typed_in]
    if sum(len(table.entries) for table in game.tables.values()) <= _FEW_ROWS:
        gained = set()
    rules = [f"[[{verb}: {check.name}]]" for verb in ("check", "odds") for check in game.settings.checks]
    if game.settings.creation:
        rules.append(f"## {game.labels('making_a_character')}\n\n[[steps: creation]]")
    contents = {
        "rules": rules,
        "features_and_gear": [f"[[table: {name}]]" for name in tables if name in gained],
        "more_tables": [f"[[table: {name}]]" for name in tables if name not in gained],
    }
    return [Panel(name=game.labels(label), text="\n\n".join(lines)) for label, lines in contents.items() if lines]
