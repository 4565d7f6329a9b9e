"""Character sheets, blank or filled in, on whole pages or two to a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from generator.pages.sheet_sections import arranged, down_to_stats, lines_for_notes, portrait
from generator.pages.sheet_sections.column import HALF
from generator.pages.sheet_sections.numbers import MANY_STATS
from generator.rules.character import Character
from generator.views.cards import has_slot_cards
from generator.views.characters import CharacterView
from generator.views.variants import rules_in_play

SLOTS = ("name", "level", "portrait", TOP, SIDE, MAIN, "folio")
_LEAST_BODY = 0.45  # With less than this share of the page's height, the rules leave the frame and follow the gear.
_NAMED = 6  # A note names this many characters.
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
    notes: list[str] = []
    if has_slot_cards(game) and printing.large_print:
        notes.append(
            "Large print has no cards that lie on the slots. The pack leaves them out, and `cards` enlarges them."
        )
    elif has_slot_cards(game) and printing.half_page:
        notes.append("The cards for slots are too large for the slots of a half sheet. They fit those of a whole one.")

    def any_roster() -> Iterator[FramedContent]:
        if roster:
            yield roster_of(pieces, views)

    def pages(fitter: Fitter) -> list[Page]:
        halves: list[list[Fitted]] = [[] for _ in views]
        if printing.half_page and not printing.large_print:
            halves = fitter.fit(map(_HalfSheets(Pieces(renderer, "pieces.html", HALF)).sheet, views))
        too_long = [view for view, half in zip(views, halves, strict=True) if not half]
        if printing.half_page and too_long:
            notes.append(_not_halved(too_long, printing))
        whole = map(_WholeSheets(pieces, fitter, steps, too_long[0]).sheet, too_long) if too_long else ()
        # The roster has pieces of its own, so it comes early, while the engines are busy with the first sheets.
        at = min(len(too_long), FIRST_RUN)
        found = fitter.fit(chain(islice(whole, at), any_roster(), whole))
        last = _bookmarked(found.pop(at), game.labels("roster")) if roster else []
        return [*_in_order(views, halves, iter(found)), *last]

    return replace(pieces.document("sheet", title, renderer.paper.sheet, pages), notes=lambda: notes)


def _not_halved(views: Sequence[CharacterView], printing: PrintOptions) -> str:
    """Return the note that says who got a whole page in place of a half."""
    if printing.large_print:
        return "Large print does not fit on half a page, so each sheet has a whole one."
    names = list(dict.fromkeys(view.character.name or "a sheet with no name" for view in views))
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return f"Too much to fit on half a page, so printed on a whole one: {', '.join(names[:_NAMED])}{more}."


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
    def __init__(self, pieces: Pieces, fitter: Fitter, steps: bool, sample: CharacterView) -> None:
        super().__init__(pieces, rules_pieces(pieces), steps)
        html = self._framed(has_side=bool(self._game.settings.sheet.sections[SIDE]))
        frame = fitter.frame(html)
        if frame.slots[MAIN].height < _LEAST_BODY * frame.fitted.height or self._crowds_stats(fitter, html, sample):
            self._rules, self._loose_rules = [], self._rules
        self._continuation = self._framed(has_side=False, continued=True)

    def _crowds_stats(self, fitter: Fitter, frame: str, view: CharacterView) -> bool:
        """Say whether a frame that has the rules leaves the stats too little room. A few stats are not measured."""
        if len(view.stats) <= MANY_STATS:
            return False
        places = down_to_stats(self._pieces, view)
        slots = {place: self._pieces.slot(nodes, *self._body_sizes) for place, nodes in places.items() if nodes}
        return not fitter.fit([FramedContent(frame, "", slots)])[0]


class _HalfSheets(_Sheets):
    """Sheets of half a page, which give each check in a line and have no continuation."""

    _template = "half-sheet.html"
    _body_sizes = (9, 8)
    _name_sizes = (18, 14, 11, 8)

    def __init__(self, pieces: Pieces) -> None:
        game = pieces.renderer.game
        checks = [pieces("brief_check", check) for check in game.settings.checks]
        super().__init__(pieces, [*checks, *(pieces("reminders", text) for text in rules_in_play(game))], False)
