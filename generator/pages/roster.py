"""The GM's roster: a row for each character, which says more of them the fewer they are."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from generator.common.names import key
from generator.content.model.settings import HP
from generator.layout.nodes import MAIN, NATURAL, Box, Filler, FramedContent, Node
from generator.pages.rendering.pieces import Pieces
from generator.pages.sheet_sections import lines_for_notes, portrait
from generator.pages.sheet_sections.column import WHOLE, with_class
from generator.views.characters import CharacterView

_FEW, _TABLEFUL, _PAGEFUL = 3, 7, 14  # up to these, rows have features' texts; notes and attacks; larger portraits
_PORTRAITS = 88  # the sum of the widths, as percentages, of the portraits that fill a page with no gaps
_LEAST_NAME = 23
_BRIEF = 300  # letters; a longer text is left to the sheet


def roster(pieces: Pieces, party: Sequence[CharacterView]) -> FramedContent:
    table = _Table(pieces, party)
    levels, is_saved = {view.character.level for view in party}, party[0].is_saved
    seed, level = "" if is_saved else party[0].character.seed, levels.pop() if len(levels) == 1 else 0
    frame = pieces.frame("roster.html", ("head", MAIN), seed=seed, level=level)
    # What is left of the page is shared among the rows, for the GM's pencil.
    room = [Filler(pieces("gap"), 14)] * (len(party) <= _PAGEFUL)
    rows = [node for view in party for node in (table.row(view), *_gm_notes(pieces, view), *room)]
    notes = [] if _FEW < len(party) <= _PAGEFUL else [lines_for_notes(pieces)]
    sizes = (9.5, 8.5) if len(party) <= _TABLEFUL else (9.5,)
    slots = {"head": pieces.slot([table.head()], 8), MAIN: pieces.slot([*rows, *notes], *sizes)}
    return FramedContent(frame, frame, slots)


def _gm_notes(pieces: Pieces, view: CharacterView) -> list[Node]:
    """They are printed nowhere else, so they are never shortened. They name their owner, as they may start a page."""
    notes = tuple((label, tuple(text.strip().split("\n"))) for label, text in view.character.gm_notes)
    return [pieces("roster_gm", view.character.name, notes)] if notes else []


class _Table:
    def __init__(self, pieces: Pieces, party: Sequence[CharacterView]) -> None:
        self._game, self._count, self._is_roomy = pieces.renderer.game, len(party), len(party) <= _PAGEFUL
        self._pieces = Pieces(pieces.renderer, "pieces.html", "roomy") if self._is_roomy else pieces
        game, large = self._game, pieces.renderer.printing.large_print
        self._has_levels = len({view.character.level for view in party}) > 1
        titles = [game.labels("level")] * self._has_levels + [stat.name for stat in game.stats.values()]
        self._titles = _abbreviated(titles + [game.labels("hp")] * (HP in game.values))
        has_faces = any(view.portrait or view.face for view in party)
        self._face = min(18, max(5.5, _PORTRAITS / len(party) - 1.3)) if has_faces else 0
        self._number = 8 if large and len(party) > 999 else 6
        self._pencil = 9 if self._is_roomy and HP in game.values and not large else 0
        self._each = min(8 if large else 5.8, (66 if large else 44) / max(1, len(self._titles)))
        rest = WHOLE - self._number - self._each * len(self._titles) - self._pencil
        self._is_one_line = not self._is_roomy and rest - _LEAST_NAME > 20
        self._name = _LEAST_NAME if self._is_one_line else rest
        self._things = rest - _LEAST_NAME if self._is_one_line else WHOLE

    def head(self) -> Node:
        pieces, t = self._pieces, self._game.labels
        cells = (
            pieces("roster_title", t("number")[:4], width=self._number),
            pieces("roster_title", t("name"), width=self._name),
            *(pieces("roster_title", title, True, width=self._each) for title in self._titles),
            *([pieces("roster_title", t("current"), True, width=self._pencil)] if self._pencil else ()),
        )
        return Box(self._beside([pieces("gap", width=self._face)] if self._face else [], cells))

    def _beside(self, face: Sequence[Node], cells: tuple[Node, ...]) -> tuple[Node, ...]:
        return (*face, self._pieces("gap", width=1.5), Box(cells, WHOLE - self._face - 1.5)) if face else cells

    def row(self, view: CharacterView) -> Node:
        pieces, character = self._pieces, view.character
        numbers = [str(character.level)] * self._has_levels + [stat.text for stat in view.stats]
        numbers += [str(view.number(HP))] * (HP in self._game.values)
        number, player = str(character.number or "–"), pieces("roster_player")
        if self._is_roomy:
            is_wide, who = self._name > 45, with_class(pieces("roster_who", number, character.name), "roster-name")
            named = Box((who._replace(width=68), player._replace(width=31.9)) if is_wide else (who, player))
            lead: tuple[Node, ...] = (named._replace(width=self._number + self._name),)
        else:
            name = Box((pieces.words(character.name, "roster-name"), player), self._name)
            lead = pieces.words(number, "roster-number", self._number), name
        cells = (
            *lead,
            *(pieces("roster_score", number, width=self._each) for number in numbers),
            *([pieces("roster_pencil", width=self._pencil)] if self._pencil else ()),
            *self._about(view),
        )
        face = [portrait(pieces, view, self._face)] if self._face else []
        return Box((pieces("roster_rule"), *self._beside(face, cells)))

    def _about(self, view: CharacterView) -> Iterator[Node]:
        pieces, is_told = self._pieces, self._count <= _TABLEFUL
        armed = {attack.held.key: attack.damage for attack in view.attacks if not attack.held.entry.attack}
        chips = [pieces("roster_feature", name, times, width=NATURAL) for name, times in view.feature_counts.items()]
        for item in view.items:
            damage = armed.get(item.key, "") * self._is_roomy
            chips.append(pieces("roster_item", f"{item.title} {damage}".strip(), width=NATURAL))
        chips += (pieces("roster_condition", held.title, held.about.bonuses, width=NATURAL) for held in view.conditions)
        if is_told:
            chips += (
                pieces("roster_value", v.name, v.text, width=NATURAL) for v in view.values if v.key != HP and v.number
            )
        yield Box(tuple(chips), self._things)
        if is_told:
            yield from (pieces("roster_note", label, text) for label, text in view.notes if len(text) <= _BRIEF)
        if self._count <= _FEW:
            ranked = key(self._game.settings.sheet.ranked)
            told = {held.name: held.about.brief for held in view.features if key(held.entry.table) != ranked}
            yield from (pieces("roster_power", name, text) for name, text in told.items() if 0 < len(text) <= _BRIEF)


def _abbreviated(names: Sequence[str]) -> list[str]:
    """Three letters each; where two would be alike, the third is the first that tells them apart."""

    def short(name: str) -> str:
        alike = [other for other in names if other[:3] == name[:3]]
        at = next((n for n, letters in enumerate(zip_longest(*alike)) if len(set(letters)) > 1), 2)
        return name[:2] + name[at : at + 1]

    return list(map(short, names))
