"""The GM screen: landscape panels in columns, and a side for the players to look at."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from generator.content.game import Game
from generator.content.model.checks import Check
from generator.content.model.prose import Panel
from generator.layout.column_filling import Blocks
from generator.layout.documents import FlowingDocument
from generator.layout.lettering import POINTS_PER_MM
from generator.pages.paper import MARGIN, PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.views.variants import rules_in_play


class PanelType(NamedTuple):
    """The type size of a panel, and its number of columns."""

    size: float  # points
    columns: int


_USUAL, _SMALLEST = 12.6, 10  # Type of these points can still be read at arm's length.
_LARGEST = {2: 21.4, 3: 15}  # For each number of columns, larger type would leave too few letters to a line.
_GUTTERS, _HEAD = {2: 10, 3: 7}, 17  # These are millimetres, as in screen.css.
_DOUBT = 3  # These millimetres of each column are kept free, since a second try costs as much as the first.
_STEP = 0.975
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
    panels = [
        (f"panel-{n}", panel.name, renderer.hyphenated(renderer.prose.blocks(panel.text, 2), 79, _LARGEST[3]))
        for n, panel in enumerate(panels_of(game))
    ]
    choices = {name: _settings(renderer, content) for name, _, content in panels}
    outside = _outside(game, len(panels)) if with_outside else []
    # A heading for later pages slows the layout by a tenth, so only a panel that may have some gets one.
    too_full = {name for name, each in choices.items() if len(each) == 1}

    def html(steps: Mapping[str, int]) -> str:
        too_full.update(name for name, step in steps.items() if step)
        settings = {name: each[steps.get(name, 0)] for name, each in choices.items()}
        sizes = {name: min(setting.size, _USUAL) for name, setting in settings.items()}
        body = renderer.render(
            "screen.html", panels=panels, sizes=sizes, settings=settings, too_full=too_full, outside=outside
        )
        return renderer.document("screen", game.labels("screen"), renderer.paper.sheet.landscape, body)

    return FlowingDocument(html, renderer.assets.files, {name: len(each) - 1 for name, each in choices.items()})


def _settings(renderer: Renderer, content: str) -> list[PanelType]:
    """Return the largest type that is likely to fit a panel, and then smaller ones in case it does not."""
    pages = partial(_pages_needed, renderer, Blocks(content, renderer.fitting.label_width))
    every = _every_setting(renderer.type_size(_SMALLEST))
    if pages(every[-1]) > 1.1:
        # It cannot be squeezed in, so it fills the pages that a readable type takes.
        wanted = math.ceil(pages(min(every, key=lambda setting: (-setting.columns, abs(setting.size - 11)))))
        usual = (setting for setting in every if setting.size <= renderer.type_size(_USUAL))
        return [next((setting for setting in usual if pages(setting) <= wanted - 0.05), every[-1])]
    first = next((setting for setting in every if pages(setting) <= 1), every[-1])
    smaller = [s for s in every if s.size <= first.size and (s.columns == first.columns or s.size <= _USUAL)]
    return list(dict.fromkeys(smaller[min(at, len(smaller) - 1)] for at in (0, 1, 3, 6, 12, len(smaller))))


def _every_setting(smallest: float) -> list[PanelType]:
    """Return the settings that read well, with the largest type first. Only large type is set in two columns."""
    sizes = [round(smallest / _STEP**n, 1) for n in reversed(range(32))]
    return [PanelType(size, n) for size in sizes for n in (3, 2) if size <= _LARGEST[n] and (n == 3 or size > _USUAL)]


def _pages_needed(renderer: Renderer, blocks: Blocks, setting: PanelType) -> float:
    """Estimate the pages that a panel takes. They are endless if its columns are too narrow for its blocks."""
    page, em, across = renderer.paper.sheet.landscape, setting.size / POINTS_PER_MM, setting.columns
    width = (page.width - 2 * MARGIN - 2 - _GUTTERS[across] * (across - 1)) / across / em
    if width < blocks.least_width and setting.size > renderer.type_size(_SMALLEST):
        return math.inf
    if width < blocks.unbroken_width and setting.size > renderer.type_size(_USUAL):
        return math.inf
    return blocks.columns(width, (page.height - 2 * MARGIN - _HEAD - _DOUBT) / em) / across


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
