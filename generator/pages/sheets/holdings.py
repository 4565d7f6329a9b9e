"""The main column of a filled-in sheet: notes, attacks, features and gear."""

from collections.abc import Iterable

from generator.content.game import Game
from generator.content.names import key
from generator.pages.pieces import Pieces
from generator.pages.sheets.entries import extras, has_more, under
from generator.pages.sheets.gear import gear_section
from generator.pages.sheets.numbers import ranked_table
from generator.pages.slots.galley import Box, Node, Spare
from generator.pages.wording import check_roll
from generator.rules.character import Holding
from generator.rules.sums import Attack, Sums

ATTACK_WIDTHS = (35, 26, 14, 24.9)  # name, roll, damage, tick boxes


def filled_column(pieces: Pieces, sums: Sums) -> list[Node | Spare]:
    game, character = sums.game, sums.character
    nodes: list[Node | Spare] = [pieces("note", label, text) for label, text in character.notes.items()]
    nodes += ranked_table(pieces, sums)
    attacks = sums.attacks()
    nodes += under(attacks_heading(pieces), [_attack(pieces, sums, attack) for attack in attacks])
    ranked = key(game.settings.sheet.ranked)
    for heading, features in _by_heading(game, character.features).items():
        told: set[str] = set()
        unranked = [f for f in features if not ranked or key(f.entry.table) != ranked or has_more(f)]
        nodes += under(pieces("heading", heading), [_feature(pieces, sums, *alike, told) for alike in _alike(unranked)])
    armed = {attack.holding for attack in attacks}
    return nodes + gear_section(pieces, sums, armed)


def attacks_heading(pieces: Pieces) -> Node:
    t = pieces.edition.game.labels
    _, roll, damage, boxes = ATTACK_WIDTHS
    return pieces("heading", t("attacks"), ((t("attack_roll"), roll), (t("damage"), damage + boxes)))


def heading_of(game: Game, kind: str) -> str:
    known = game.kinds.get(kind)
    return (known.heading or known.name) if known else game.labels("features")


def kind_label(game: Game, kind: str) -> str:
    """Printed beside a feature, unless its heading already says it."""
    known = game.kinds.get(kind)
    return known.name if known and known.name != heading_of(game, kind) else ""


def _by_heading(game: Game, features: Iterable[Holding]) -> dict[str, list[Holding]]:
    groups: dict[str, list[Holding]] = {heading_of(game, kind): [] for kind in game.kinds}
    for feature in features:
        groups.setdefault(heading_of(game, feature.kind), []).append(feature)
    return groups


def _alike(holdings: Iterable[Holding]) -> list[tuple[Holding, int]]:
    """A feature taken twice in the same way is printed once."""
    groups: dict[object, list[Holding]] = {}
    for held in holdings:
        groups.setdefault(
            held if held.notes or held.parts or held.entry.boxes else (held.entry, held.name, held.target), []
        ).append(held)
    return [(group[0], len(group)) for group in groups.values()]


def _roll(sums: Sums, bonus: int) -> str:
    checks = sums.game.settings.checks
    return check_roll(sums.game, checks[0], bonus) if checks else ""


def _attack(pieces: Pieces, sums: Sums, attack: Attack) -> Node:
    holding, (name, roll, damage, boxes) = attack.holding, ATTACK_WIDTHS
    is_plain_item = not holding.kind and not holding.entry.attack and not sums.game.settings.slots
    used = attack.rolled_with
    return Box(
        (
            pieces("attack", attack.name, holding.entry.text if is_plain_item else "", width=name),
            pieces("attack_roll", _roll(sums, attack.bonus) if used else "", used, width=roll),
            pieces("attack_damage", sums.game.spell_out(attack.damage), width=damage),
            pieces("attack_boxes", tuple(sums.boxes(holding).items()), width=boxes),
        )
    )


def _feature(pieces: Pieces, sums: Sums, feature: Holding, times: int, told: set[str]) -> Node:
    game, entry = sums.game, feature.entry
    kind = game.kinds.get(feature.kind)
    stat = game.stats.get(key(entry.stat))
    rolled = (
        (_roll(sums, sums.check_bonus(game.settings.checks[0], entry)), stat.name)
        if stat and game.settings.checks
        else ("", "")
    )
    label = kind_label(game, feature.kind)
    nodes: list[Node] = [
        pieces("feature", feature.name, times, label, width=66),
        pieces("feature_roll", *rolled, width=33.9),
        pieces("entry_text", entry, () if entry.damage else tuple(sums.boxes(feature).items())),
    ]
    if kind and kind.text and feature.kind not in told:
        told.add(feature.kind)
        nodes.append(pieces("kind_rule", kind.text))
    return Box((*nodes, *extras(pieces, feature)))
