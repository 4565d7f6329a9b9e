"""Character sheets, blank or filled in, and the GM's roster."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, zip_longest

from generator.content.game import Game
from generator.content.model.settings import HP
from generator.layout.documents import SlottedDocument
from generator.layout.fitting import Fitter
from generator.layout.nodes import MAIN, NATURAL, Box, Filler, Fitted, FramedContent, Node, Piece
from generator.pages.paper import PrintOptions
from generator.pages.pieces import Pieces
from generator.pages.renderer import Renderer
from generator.pages.sheet_sections import columns
from generator.rules.character import Character
from generator.views.characters import CharacterView

SLOTS = ("name", "level", "portrait", "side", MAIN, "folio")
_BODY_SIZES = (10, 9, 8)
_LEAST_BODY = 0.45  # of the page's height; with less, the rules leave the frame and follow the gear
_NAME_WIDTH = 23


def sheets(
    game: Game,
    printing: PrintOptions,
    title: str,
    characters: Sequence[Character | None],
    roster: bool = False,
    steps: bool = True,
) -> SlottedDocument:
    """None stands for a blank sheet, which has the `steps` that make a character."""
    pieces = Pieces(Renderer(game, printing), "pieces.html")
    views = [CharacterView(game, character) for character in characters]

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        layout = _SheetLayout(pieces, fitter)
        # The roster has pieces of its own, so it goes first: they are typeset while the sheets are worked out.
        rosters = [_roster(pieces, views)] if roster else []
        found = fitter.fit(chain(rosters, (layout.sheet(view, steps) for view in views)))
        bookmarks = [view.character.name for view in views] + [game.labels("roster")] * roster
        fitted = zip(found[roster:] + found[:roster], bookmarks, strict=True)
        return [(page, "" if n else bookmark) for sheet, bookmark in fitted for n, page in enumerate(sheet)]

    return pieces.document("sheet", title, pieces.renderer.paper.sheet, pages)


def rules_pieces(pieces: Pieces) -> list[Piece]:
    settings = pieces.renderer.game.settings
    reminders = [pieces("reminders", settings.sheet.text)] if settings.sheet.text else []
    return [*(pieces("rules_check", check) for check in settings.checks), *reminders]


def _lines_for_notes(pieces: Pieces) -> Filler:
    return Filler(pieces("line"), heading=pieces("heading", pieces.renderer.game.labels("notes")))


class _SheetLayout:
    def __init__(self, pieces: Pieces, fitter: Fitter) -> None:
        self._pieces, self._game = pieces, pieces.renderer.game
        self._has_side = bool(self._game.settings.sheet.columns[0])
        rules = rules_pieces(pieces)
        self._frame, self._loose_rules = self._framed(rules), []
        frame = fitter.frame(self._frame)
        if MAIN in frame.slots and frame.slots[MAIN].height < _LEAST_BODY * frame.fitted.height:
            self._frame, self._loose_rules = self._framed([]), rules
        self._continuation = self._framed([], continued=True)

    def _framed(self, rules: list[Piece], continued: bool = False, has_portrait: bool = False) -> str:
        return self._pieces.frame(
            "sheet.html",
            SLOTS,
            rules=rules,
            continued=continued,
            has_side=self._has_side and not continued,
            has_portrait=has_portrait,
        )

    def sheet(self, view: CharacterView, steps: bool) -> FramedContent:
        pieces, game, character = self._pieces, self._game, view.character
        side, main = columns(pieces, view, without="" if steps else "creation")
        has_lines = view.is_blank and "gear" in game.settings.sheet.columns[1] and not self._loose_rules
        notes = [] if has_lines else [_lines_for_notes(pieces)]
        slots = {
            "name": pieces.slot([self._name(character.name)], 26, 20, 15, 11, 8),
            MAIN: pieces.slot([*main, *self._loose_rules, *notes], *_BODY_SIZES),
        }
        if self._has_side:
            slots["side"] = pieces.slot([*side, Filler(pieces("line"))], *_BODY_SIZES)
        if game.settings.level_up:
            slots["level"] = pieces.slot([pieces("level", None if view.is_blank else character.level)], 20)
        if character.seed:
            variants = game.labels("variant", names=", ".join(game.variants)) if game.variants else ""
            lead = " · ".join(filter(None, [variants, game.labels("seed", seed=character.seed), game.labels("number")]))
            slots["folio"] = pieces.slot([pieces.words(str(character.number), "folio", lead=lead + " ")], 8)
        if view.portrait:
            address = pieces.renderer.assets.add(*view.portrait.printable())
            slots["portrait"] = pieces.slot([pieces("likeness", address, character.name)], 10)
        return FramedContent(self._pictured if view.portrait else self._frame, self._continuation, slots)

    @cached_property
    def _pictured(self) -> str:
        return self._framed([] if self._loose_rules else rules_pieces(self._pieces), has_portrait=True)

    def _name(self, name: str) -> Piece:
        if name and not self._pieces.renderer.printing.fillable:
            return self._pieces.words(name, "name")
        return self._pieces("name", name)


def _roster(pieces: Pieces, party: Sequence[CharacterView]) -> FramedContent:
    game, t = pieces.renderer.game, pieces.renderer.game.labels
    levels = {view.character.level for view in party}
    is_saved, is_mixed = party[0].is_saved, len(levels) > 1
    titles = [t("level")] * is_mixed + [stat.name for stat in game.stats.values()] + [t("hp")] * (HP in game.values)
    titles = _abbreviated(titles)
    large = pieces.renderer.printing.large_print
    number_width = 8 if large and len(party) > 999 else 6
    each = min(8 if large else 5.5, 68 / len(titles) if large else 42 / len(titles))
    rest = 99.9 - number_width - _NAME_WIDTH - each * len(titles)
    rest = rest if rest > 20 else 99.9  # on a line of its own

    def row(view: CharacterView) -> Node:
        character = view.character
        numbers = [str(character.level)] * is_mixed + [stat.text for stat in view.stats]
        numbers += [str(view.number(HP))] * (HP in game.values)
        chips = [pieces("roster_feature", name, times, width=NATURAL) for name, times in view.feature_counts.items()]
        chips += (pieces("roster_item", item.title, width=NATURAL) for item in view.items)
        chips += (pieces("roster_condition", held.title, held.about.bonuses, width=NATURAL) for held in view.conditions)
        return Box(
            (
                pieces("roster_rule"),
                pieces.words(str(character.number or "–"), "roster-number", number_width),
                Box((pieces.words(character.name, "roster-name"), pieces("roster_player")), _NAME_WIDTH),
                *(pieces("roster_score", number, width=each) for number in numbers),
                Box(tuple(chips), rest),
            )
        )

    head = [
        pieces("roster_title", t("number")[:4], width=number_width),
        pieces("roster_title", t("name"), width=_NAME_WIDTH),
    ]
    head += (pieces("roster_title", title, True, width=each) for title in titles)
    seed, level = "" if is_saved else party[0].character.seed, 0 if is_mixed else levels.pop()
    frame = pieces.frame("roster.html", ("head", MAIN), seed=seed, level=level)
    rows = pieces.slot([*map(row, party), _lines_for_notes(pieces)], 9.5)
    return FramedContent(frame, frame, {"head": pieces.slot([Box(tuple(head))], 8), MAIN: rows})


def _abbreviated(names: Sequence[str]) -> list[str]:
    """Three letters each; where two would be alike, the third is the first that tells them apart."""

    def short(name: str) -> str:
        alike = [other for other in names if other[:3] == name[:3]]
        at = next((n for n, letters in enumerate(zip_longest(*alike)) if len(set(letters)) > 1), 2)
        return name[:2] + name[at : at + 1]

    return list(map(short, names))
