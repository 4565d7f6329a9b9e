"""The GM's list of who is in a stack."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from generator.content.model.settings import HP
from generator.pages.pieces import Pieces
from generator.pages.sheets.entries import lines_for_notes
from generator.pages.sheets.numbers import stat_text
from generator.pages.slots.galley import MAIN, NATURAL, Box, Leaf, Node
from generator.rules.character import Character
from generator.rules.sums import Sums

_NUMBER_WIDTH, _NAME_WIDTH = 6, 23


def roster_leaf(pieces: Pieces, party: Sequence[Character]) -> Leaf:
    game, t = pieces.edition.game, pieces.edition.game.labels
    titles = _abbreviated([stat.name for stat in game.stats.values()] + [t("hp")] * (HP in game.values))
    large = pieces.edition.printing.large_print
    each = min(8 if large else 5.5, 68 / len(titles) if large else 42 / len(titles))
    rest = 99.9 - _NUMBER_WIDTH - _NAME_WIDTH - each * len(titles)
    rest = rest if rest > 20 else 99.9  # on a line of its own

    def row(character: Character) -> Node:
        sums = Sums(game, character)
        numbers = [stat_text(game, sums.number(name)) for name in game.stats]
        numbers += [str(sums.number(HP))] * (HP in game.values)
        features = Counter(feature.name for feature in character.features)
        chips = [pieces("roster_feature", name, times, width=NATURAL) for name, times in features.items()]
        chips += (pieces("roster_item", item.name, width=NATURAL) for item in character.items)
        return Box(
            (
                pieces("roster_rule"),
                pieces.words(str(character.number), "roster-number", _NUMBER_WIDTH),
                Box((pieces.words(character.name, "roster-name"), pieces("roster_player")), _NAME_WIDTH),
                *(pieces("roster_score", number, width=each) for number in numbers),
                Box(tuple(chips), rest),
            )
        )

    head = [
        pieces("roster_title", t("number")[:4], width=_NUMBER_WIDTH),
        pieces("roster_title", t("name"), width=_NAME_WIDTH),
    ]
    head += (pieces("roster_title", title, True, width=each) for title in titles)
    frame = pieces.frame("roster.html", ("head", MAIN), seed=party[0].seed, level=party[0].level)
    rows = pieces.filling([*map(row, party), lines_for_notes(pieces)], 9.5)
    return Leaf(frame, frame, {"head": pieces.filling([Box(tuple(head))], 8), MAIN: rows})


def _abbreviated(names: Sequence[str]) -> list[str]:
    """Three letters each; where two would be alike, the third is the first that tells them apart."""

    def short(name: str) -> str:
        alike = [other for other in names if other[:3] == name[:3]]
        at = next((n for n, letters in enumerate(zip_longest(*alike)) if len(set(letters)) > 1), 2)
        return name[:2] + name[at : at + 1]

    return list(map(short, names))
