"""The GM's roster: a row for each character, which says more of them the fewer they are."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from generator.common.names import key
from generator.content.dice.rolls import with_minus
from generator.content.model.settings import HP
from generator.layout.nodes import MAIN, NATURAL, Box, Filler, FramedContent, Node
from generator.pages.rendering.pieces import Pieces
from generator.pages.sheet_sections import lines_for_notes, portrait
from generator.pages.sheet_sections.column import WHOLE, with_class
from generator.views.characters import CharacterView

_FEW = 3  # With up to this many characters, rows have their features' texts.
_TABLEFUL = 7  # With up to this many, rows have notes and values.
_PAGEFUL = 14  # With up to this many, rows are roomy, and give weapons' damage.
# Widths are percentages of a row.
_PORTRAITS = 88  # Portraits whose widths add up to this fill a page with no gaps.
_LEAST_NAME = 23
_BRIEF = 300  # A text with more letters is left to the sheet.


def roster(pieces: Pieces, party: Sequence[CharacterView]) -> FramedContent:
    table = _RosterTable(pieces, party)
    levels = {view.character.level for view in party}
    level = levels.pop() if len(levels) == 1 else 0
    seed = "" if party[0].is_saved else party[0].character.seed
    frame = pieces.frame("roster.html", ("head", MAIN), seed=seed, level=level)
    # What is left of the page is shared among the rows, for the GM's pencil.
    room = [Filler(pieces("gap"), 14)] if len(party) <= _PAGEFUL else []
    rows = [node for view in party for node in (table.row(view), *_gm_notes(pieces, view), *room)]
    notes = [] if _FEW < len(party) <= _PAGEFUL else [lines_for_notes(pieces)]
    sizes = (9.5, 8.5) if len(party) <= _TABLEFUL else (9.5,)
    slots = {"head": pieces.slot([table.head()], 8), MAIN: pieces.slot([*rows, *notes], *sizes)}
    return FramedContent(frame, frame, slots)


def _gm_notes(pieces: Pieces, view: CharacterView) -> list[Node]:
    """Return the GM's notes on a character.

    They are printed nowhere else, so they are never shortened. They name their owner, as they may start a page.
    """
    notes = tuple((label, tuple(text.strip().split("\n"))) for label, text in view.character.gm_notes)
    return [pieces("roster_gm", view.character.name, notes)] if notes else []


class _RosterTable:
    def __init__(self, pieces: Pieces, party: Sequence[CharacterView]) -> None:
        game, large = pieces.renderer.game, pieces.renderer.printing.large_print
        self._game, self._count = game, len(party)
        self._is_roomy = len(party) <= _PAGEFUL
        self._pieces = Pieces(pieces.renderer, "pieces.html", "roomy") if self._is_roomy else pieces
        self._has_levels = len({view.character.level for view in party}) > 1
        self._titles = _abbreviated(self._score_titles())

        has_faces = any(view.portrait or view.face for view in party)
        self._face_width = min(18, max(5.5, _PORTRAITS / len(party) - 1.3)) if has_faces else 0
        self._number_width = 0
        if not party[0].is_saved:  # A party comes from several stacks, whose numbers mean nothing side by side.
            self._number_width = 8 if large and len(party) > 999 else 6
        self._pencil_width = 9 if self._is_roomy and HP in game.values and not large else 0
        widest_score, all_scores = (8, 66) if large else (5.8, 44)
        self._score_width = min(widest_score, all_scores / max(1, len(self._titles)))
        rest = WHOLE - self._number_width - self._score_width * len(self._titles) - self._pencil_width
        is_one_line = not self._is_roomy and rest - _LEAST_NAME > 20
        self._name_width = _LEAST_NAME if is_one_line else rest
        self._things_width = rest - _LEAST_NAME if is_one_line else WHOLE

    def _score_titles(self) -> list[str]:
        titles = [stat.name for stat in self._game.stats.values()]
        if self._has_levels:
            titles.insert(0, self._game.labels("level"))
        if HP in self._game.values:
            titles.append(self._game.labels("hp"))
        return titles

    def _scores(self, view: CharacterView) -> list[str]:
        """Return what a character has under each of the titles."""
        scores = [stat.text for stat in view.stats]
        if self._has_levels:
            scores.insert(0, str(view.character.level))
        if HP in self._game.values:
            scores.append(str(view.number(HP)))
        return scores

    def head(self) -> Node:
        pieces, t = self._pieces, self._game.labels
        cells = [
            pieces("roster_title", t("name"), width=self._name_width),
            *(pieces("roster_title", title, True, width=self._score_width) for title in self._titles),
        ]
        if self._number_width:
            cells.insert(0, pieces("roster_title", t("number")[:4], width=self._number_width))
        if self._pencil_width:
            cells.append(pieces("roster_title", t("current"), True, width=self._pencil_width))
        face = pieces("gap", width=self._face_width) if self._face_width else None
        return Box(self._beside(face, cells))

    def _beside(self, face: Node | None, cells: Sequence[Node]) -> tuple[Node, ...]:
        """Return the cells, with the face to the left of them if there is one."""
        if face is None:
            return tuple(cells)
        return face, self._pieces("gap", width=1.5), Box(tuple(cells), WHOLE - self._face_width - 1.5)

    def row(self, view: CharacterView) -> Node:
        pieces = self._pieces
        cells = self._who(view)
        cells += (pieces("roster_score", score, width=self._score_width) for score in self._scores(view))
        if self._pencil_width:
            left = view.character.current.get(HP)
            cells.append(pieces("roster_pencil", "" if left is None else with_minus(left), width=self._pencil_width))
        cells.append(Box(tuple(self._things(view)), self._things_width))
        cells += self._texts(view)
        face = portrait(pieces, view, self._face_width) if self._face_width else None
        return Box((pieces("roster_rule"), *self._beside(face, cells)))

    def _who(self, view: CharacterView) -> list[Node]:
        """Return a character's number and name, with a blank for its player's."""
        pieces, name = self._pieces, view.character.name
        number, player = str(view.character.number) if self._number_width else "", pieces("roster_player")
        if not self._is_roomy:
            named = Box((pieces.words(name, "roster-name"), player), self._name_width)
            return [pieces.words(number, "roster-number", self._number_width), named] if number else [named]
        who = with_class(pieces("roster_who", number, name), "roster-name")
        if self._name_width > 45:
            who, player = who._replace(width=68), player._replace(width=31.9)
        return [Box((who, player), self._number_width + self._name_width)]

    def _things(self, view: CharacterView) -> Iterator[Node]:
        """Yield a few words for each of a character's features, items, conditions and values."""
        chip = partial(self._pieces, width=NATURAL)
        yield from (chip("roster_feature", name, times) for name, times in view.feature_counts.items())
        armed = {attack.held.key: attack.damage for attack in view.attacks if not attack.held.entry.attack}
        for item in view.items:
            damage = armed.get(item.key, "") if self._is_roomy else ""
            yield chip("roster_item", f"{item.title} {damage}".strip())
        yield from (chip("roster_condition", held.title, held.about.bonuses) for held in view.conditions)
        if self._count <= _TABLEFUL:
            values = (value for value in view.values if value.key != HP and value.number)
            yield from (chip("roster_value", value.name, value.text) for value in values)

    def _texts(self, view: CharacterView) -> Iterator[Node]:
        """Yield a character's notes and its features' texts, if the party is small enough for them."""
        pieces = self._pieces
        if self._count <= _TABLEFUL:
            yield from (pieces("roster_note", label, text) for label, text in view.notes if len(text) <= _BRIEF)
        if self._count <= _FEW:
            ranked = key(self._game.settings.sheet.ranked)
            told = {held.name: held.about.brief for held in view.features if key(held.entry.table) != ranked}
            yield from (pieces("roster_power", name, text) for name, text in told.items() if 0 < len(text) <= _BRIEF)


def _abbreviated(names: Sequence[str]) -> list[str]:
    """Return three letters for each name. Where two would be alike, the third is the first that tells them apart."""

    def short(name: str) -> str:
        alike = [other for other in names if other[:3] == name[:3]]
        at = next((n for n, letters in enumerate(zip_longest(*alike)) if len(set(letters)) > 1), 2)
        return name[:2] + name[at : at + 1]

    return list(map(short, names))
