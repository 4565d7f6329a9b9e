"""What goes in which slot of a sheet."""

from generator.pages.pieces import Pieces
from generator.pages.sheets.blank import blank_column
from generator.pages.sheets.entries import lines_for_notes
from generator.pages.sheets.holdings import filled_column
from generator.pages.sheets.numbers import side_column
from generator.pages.slots.fitting import Fitter
from generator.pages.slots.galley import MAIN, Leaf, Node, Piece, Spare
from generator.rules.character import Character
from generator.rules.sums import Sums

SLOTS = ("name", "level", "side", MAIN, "folio")
_BODY_SIZES = (10, 9, 8)
_LEAST_BODY = 0.45  # of the page's height; with less, the rules leave the frame and follow the gear


def rules_pieces(pieces: Pieces) -> list[Piece]:
    settings = pieces.edition.game.settings
    reminders = [pieces("reminders", settings.sheet.text)] if settings.sheet.text else []
    return [*(pieces("rules_check", check) for check in settings.checks), *reminders]


class SheetLayout:
    def __init__(self, pieces: Pieces, fitter: Fitter) -> None:
        self._pieces, self._game = pieces, pieces.edition.game
        rules = rules_pieces(pieces)
        self._frame, self._loose_rules = self._framed(rules), []
        frame = fitter.frame(self._frame)
        if MAIN in frame.slots and frame.slots[MAIN].height < _LEAST_BODY * frame.fitted.height:
            self._frame, self._loose_rules = self._framed([]), rules
        self._continuation = self._framed([], continued=True)

    def _framed(self, rules: list[Piece], continued: bool = False) -> str:
        return self._pieces.frame("sheet.html", SLOTS, rules=rules, continued=continued)

    def leaf(self, character: Character | None) -> Leaf:
        pieces, game = self._pieces, self._game
        sums = Sums(game, character) if character else None
        column: list[Node | Spare] = filled_column(pieces, sums) if sums else blank_column(pieces)
        notes = [lines_for_notes(pieces)] if sums or self._loose_rules else []
        fillings = {
            "name": pieces.filling([self._name(character)], 26, 20, 15, 11, 8),
            "side": pieces.filling(side_column(pieces, sums), *_BODY_SIZES),
            MAIN: pieces.filling([*column, *self._loose_rules, *notes], *_BODY_SIZES),
        }
        if game.settings.level_up:
            fillings["level"] = pieces.filling([pieces("level", character and character.level)], 20)
        if character and character.seed:
            variants = game.labels("variant", names=", ".join(game.variants)) if game.variants else ""
            lead = " · ".join(filter(None, [variants, game.labels("seed", seed=character.seed), game.labels("number")]))
            fillings["folio"] = pieces.filling([pieces.words(str(character.number), "folio", lead=lead + " ")], 8)
        return Leaf(self._frame, self._continuation, fillings)

    def _name(self, character: Character | None) -> Piece:
        if character and character.name and not self._pieces.edition.printing.fillable:
            return self._pieces.words(character.name, "name")
        return self._pieces("name", character.name if character else "")
