"""Character sheets, blank or filled in, on whole pages or two to a page."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice

from generator.content.game import Game
from generator.content.model.settings import SIDE
from generator.layout.documents import SlottedDocument
from generator.layout.fitting import FIRST_RUN, Fitter
from generator.layout.lettering import PIXELS_PER_MM
from generator.layout.nodes import MAIN, TOP, Filler, Fitted, FramedContent, Node, Piece, markup_of
from generator.pages.paper import PrintOptions
from generator.pages.rendering.pieces import Pieces
from generator.pages.rendering.renderer import Renderer
from generator.pages.roster import roster as roster_of
from generator.pages.sheet_sections import arranged, lines_for_notes, portrait
from generator.pages.sheet_sections.column import HALF
from generator.rules.character import Character
from generator.views.characters import CharacterView
from generator.views.variants import rules_in_play

SLOTS = ("name", "level", "portrait", TOP, SIDE, MAIN, "folio")
_LEAST_BODY = 0.45  # With less than this share of the page's height, the rules leave the frame and follow the gear.
_ABOVE_HALVES = 6 * PIXELS_PER_MM
Page = tuple[Fitted, str]  # The string is the page's bookmark.


def sheets(
    game: Game,
    printing: PrintOptions,
    title: str,
    characters: Sequence[Character | None],
    roster: bool = False,
    steps: bool = True,
    chosen: Sequence[str] = (),
) -> SlottedDocument:
    """Return a sheet for each of the characters.

    None stands for a blank sheet, which has the `steps` that make a character, or is a playbook for the `chosen`
    entries.
    """
    renderer = Renderer(game, printing)
    pieces = Pieces(renderer, "pieces.html")
    views = [CharacterView(game, character, chosen) for character in characters]

    def any_roster() -> Iterator[FramedContent]:
        if roster:
            yield roster_of(pieces, views)

    def pages(fitter: Fitter) -> list[Page]:
        halves: list[list[Fitted]] = [[] for _ in views]
        if printing.half_page and not printing.large_print:
            halves = fitter.fit(map(_HalfSheets(Pieces(renderer, "pieces.html", HALF)).sheet, views))
        too_long = [view for view, half in zip(views, halves, strict=True) if not half]
        whole = map(_WholeSheets(pieces, fitter, steps).sheet, too_long) if too_long else ()
        # The roster has pieces of its own, so it comes early, while the engines are busy with the first sheets.
        at = min(len(too_long), FIRST_RUN)
        found = fitter.fit(chain(islice(whole, at), any_roster(), whole))
        last = _bookmarked(found.pop(at), game.labels("roster")) if roster else []
        return [*_in_order(views, halves, iter(found)), *last]

    return pieces.document("sheet", title, renderer.paper.sheet, pages)


def _bookmarked(pages: Sequence[Fitted], name: str) -> list[Page]:
    return [(page, "" if number else name) for number, page in enumerate(pages)]


def _in_order(
    views: Sequence[CharacterView], halves: Sequence[list[Fitted]], whole: Iterator[list[Fitted]]
) -> list[Page]:
    """Return the pages in the characters' order.

    A half sheet shares its page with the next half sheet, and a blank one that is left over is printed twice.
    """
    pages: list[Page] = []
    waiting: tuple[int, Fitted, str] | None = None
    for view, half in zip(views, halves, strict=True):
        name = view.character.name
        if not half:
            pages += _bookmarked(next(whole), name)
        elif waiting:
            at, first, other = waiting
            pages[at] = _one_over_another([first, *half]), " · ".join(filter(None, (other, name)))
            waiting = None
        else:
            waiting = len(pages), half[0], name
            pages.append((_one_over_another(half * (2 if view.is_blank else 1)), name))
    return pages


def _one_over_another(halves: Sequence[Fitted]) -> Fitted:
    width, height = halves[0].width, halves[0].height
    inside = [(0.0, _ABOVE_HALVES + number * height, half) for number, half in enumerate(halves)]
    return Fitted(width, 2 * (_ABOVE_HALVES + height), None, inside, markup_of('<div class="halves">', halves))


def rules_pieces(pieces: Pieces) -> list[Piece]:
    """Return the rules that are at the foot of every whole sheet."""
    game = pieces.renderer.game
    reminders = (pieces("reminders", text) for text in (game.settings.sheet.text, *rules_in_play(game)) if text)
    return [*(pieces("rules_check", check) for check in game.settings.checks), *reminders]


class _Sheets:
    _template = "sheet.html"
    _body_sizes: tuple[float, ...] = (10, 9, 8)
    _name_sizes: tuple[float, ...] = (26, 20, 15, 11, 8)

    def __init__(self, pieces: Pieces, rules: list[Piece], steps: bool) -> None:
        self._pieces, self._game, self._steps = pieces, pieces.renderer.game, steps
        self._rules = rules
        self._loose_rules: list[Piece] = []  # These have no room in the frame, so they end the main column.
        self._continuation = ""
        self._frame = cache(self._framed)

    def _framed(self, has_side: bool, continued: bool = False) -> str:
        rules = [] if continued else self._rules
        return self._pieces.frame(
            self._template, SLOTS, rules=rules, continued=continued, has_side=has_side, has_portrait=not continued
        )

    def sheet(self, view: CharacterView) -> FramedContent:
        """Return a character's frame, and what goes in each of its slots."""
        pieces, character = self._pieces, view.character
        slots = {place: pieces.slot(nodes, *self._body_sizes) for place, nodes in self._body(view).items() if nodes}
        slots["name"] = pieces.slot([self._name(view)], *self._name_sizes)
        if self._game.settings.level_up:
            slots["level"] = pieces.slot([pieces("level", None if view.is_blank else character.level)], 20)
        if character.seed:
            slots["folio"] = pieces.slot([self._folio(character)], 8)
        slots["portrait"] = pieces.slot([portrait(pieces, view)], 10)
        return FramedContent(self._frame(SIDE in slots), self._continuation, slots)

    def _body(self, view: CharacterView) -> dict[str, list[Node | Filler]]:
        """Return the sections in each place, with lines to write on in the room that they leave."""
        pieces = self._pieces
        places = arranged(pieces, view, without="" if self._steps else "creation")
        has_lines = not self._loose_rules and any(isinstance(n, Filler) and n.most > 9 for n in places[MAIN])
        places[MAIN] += self._loose_rules
        if not has_lines:
            places[MAIN].append(lines_for_notes(pieces))
        if places[SIDE]:
            places[SIDE].append(lines_for_notes(pieces) if has_lines else Filler(pieces("line")))
        return places

    def _folio(self, character: Character) -> Node:
        """Return the line that says how to deal this character again."""
        game = self._game
        variants = game.labels("variant", names=", ".join(game.variants)) if game.variants else ""
        lead = " · ".join(filter(None, [variants, game.labels("seed", seed=character.seed), game.labels("number")]))
        return self._pieces.words(str(character.number), "folio", lead=lead + " ")

    def _name(self, view: CharacterView) -> Node:
        pieces, name = self._pieces, view.character.name
        if view.playbook and view.playbook.title:
            return pieces("playbook_name", view.playbook.title)
        return pieces.words(name, "name") if name and not pieces.renderer.printing.fillable else pieces("name", name)


class _WholeSheets(_Sheets):
    def __init__(self, pieces: Pieces, fitter: Fitter, steps: bool) -> None:
        super().__init__(pieces, rules_pieces(pieces), steps)
        frame = fitter.frame(self._framed(has_side=bool(self._game.settings.sheet.sections[SIDE])))
        if frame.slots[MAIN].height < _LEAST_BODY * frame.fitted.height:
            self._rules, self._loose_rules = [], self._rules
        self._continuation = self._framed(has_side=False, continued=True)


class _HalfSheets(_Sheets):
    """Sheets of half a page, which give each check in a line and have no continuation."""

    _template = "half-sheet.html"
    _body_sizes = (9, 8)
    _name_sizes = (18, 14, 11, 8)

    def __init__(self, pieces: Pieces) -> None:
        game = pieces.renderer.game
        checks = [pieces("brief_check", check) for check in game.settings.checks]
        super().__init__(pieces, [*checks, *(pieces("reminders", text) for text in rules_in_play(game))], False)
