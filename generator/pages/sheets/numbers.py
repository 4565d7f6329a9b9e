"""The parts of a sheet that are numbers: stats, values, rolls and ranks. With no sums, they are blank."""

from contextlib import suppress

from generator.content.dice import Dice, signed, with_minus
from generator.content.game import Game
from generator.content.model.checks import SheetRoll
from generator.content.names import key
from generator.content.problems import UserError
from generator.pages.pieces import Pieces
from generator.pages.slots.galley import Box, Node, Spare
from generator.pages.wording import check_roll
from generator.rules.character import Character
from generator.rules.sums import Sums

_MANY_STATS = 5


def rolls_under(game: Game) -> bool:
    return any(check.under for check in game.settings.checks[:1])


def stat_text(game: Game, number: int) -> str:
    """A bonus has its sign; a score has none."""
    return with_minus(number) if rolls_under(game) or game.settings.modifier else signed(number)


def side_column(pieces: Pieces, sums: Sums | None) -> list[Node | Spare]:
    game = pieces.edition.game
    compact = len(game.stats) > _MANY_STATS
    nodes: list[Node | Spare] = [pieces("heading", game.tables[key(game.settings.stats)].heading)]
    for name, stat in game.stats.items():
        number = stat_text(game, sums.number(name)) if sums else ""
        modifier = (signed(sums.stat_bonus(name)) if sums else "(\u2003)") if game.settings.modifier else ""
        field = stat.name if pieces.edition.printing.fillable else ""  # otherwise like scores share a piece
        cells = (
            pieces("score", number, compact, field, width=29),
            pieces("stat", stat, modifier, compact, width=70.9),
        )
        nodes.append(Box(cells))
    if game.settings.modifier and not sums:
        nodes.append(pieces("formula", game.labels("modifier"), game.settings.modifier.source))
    shown = {name: value for name, value in game.values.items() if not value.hidden}
    plain = [(name, value) for name, value in shown.items() if not value.boxes]
    for start in range(0, len(plain), 2):
        pair = plain[start : start + 2]
        boxes = (
            pieces(
                "value",
                value,
                game.amount(sums.number(name), name) if sums else "",
                n,
                width=99.9 / len(pair),
            )
            for n, (name, value) in enumerate(pair)
        )
        nodes.append(Box(tuple(boxes)))
    nodes += (pieces("track", v, sums.number(n) if sums else 0) for n, v in shown.items() if v.boxes)
    if rolls := _rolls(pieces, sums):
        nodes += [pieces("gap"), *rolls]
    return [*nodes, Spare(pieces("line"))]


def _rolls(pieces: Pieces, sums: Sums | None) -> list[Node]:
    game = pieces.edition.game
    rolls: list[Node] = []
    for roll in game.settings.sheet.rolls:
        dice = sums.sheet_roll(roll) if sums else roll.dice or _before_bonuses(game, roll)
        rolls.append(
            pieces(
                "roll",
                roll.name,
                roll.text,
                game.spell_out(dice) if dice else "",
                not sums and bool(roll.plus),
            )
        )
    if sums:
        for check in game.settings.checks:
            for name in check.stats:
                total = check_roll(game, check, sums.stat_bonus(name, check))
                rolls.append(pieces("roll", check.name, game.stats[key(name)].name, total, False))
    return rolls


def _before_bonuses(game: Game, roll: SheetRoll) -> Dice | None:
    """For the blank sheet: the 12 of "12 + bonus"."""
    with suppress(UserError):
        if number := Sums(game, Character()).work_out(roll.plus):
            return Dice(bonus=number)
    return None


def ranked_table(pieces: Pieces, sums: Sums | None) -> list[Node]:
    """Every entry of one table, with its rank and its total in each check."""
    game = pieces.edition.game
    if not (table := game.tables.get(key(game.settings.sheet.ranked))):
        return []
    checks = [check for check in game.settings.checks if not check.stats]
    each = min(22 if pieces.edition.printing.large_print else 14, 44 / max(1, len(checks)))
    name_width = 99.9 - 24 - each * len(checks)
    titles = [(game.labels("rank"), 24), *((check.short or check.name, each) for check in checks)]
    rows: list[Node] = []
    for entry in table.everything():
        if not entry.name:
            continue
        rank = game.kinds.get(sums.rank(entry)) if sums else None
        stat = game.stats[key(entry.stat)].name if entry.stat else ""
        cells = [
            pieces("ranked", entry.name, stat, width=name_width),
            pieces("rank", rank.name if rank else game.labels("no_rank") if sums else "", bool(rank), width=24),
        ]
        for check in checks:
            bonus = sums.check_bonus(check, entry) if sums else None
            total = "" if bonus is None else str(bonus) if check.under else signed(bonus)
            cells.append(pieces("total", total, bool(rank), width=each))
        rows.append(Box(tuple(cells)))
    return [Box((pieces("heading", table.heading, tuple(titles)), *rows[:1])), *rows[1:]]
