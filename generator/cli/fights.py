"""How a fight would go, on the terminal."""

from collections.abc import Sequence
from math import sqrt

from generator.common import limits
from generator.common.errors import Mistake, UserError, refuse
from generator.content.fights import Fight, parse_fight
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.rules.character import Character
from generator.rules.fights import FIGHTS, TYPICAL, FightOdds, fighters, simulate, uses_foes_damage
from generator.rules.making import typical_characters
from generator.views.entries import EntryView
from generator.views.fights import foes_in_words


def print_fight(game: Game, against: str, party: Sequence[Character], players: int, level: int) -> None:
    """Print the odds for the party, or without one for so many of the characters that the rules make."""
    game.require_characters()
    fight = _fight_in_any_adventure(game, against)
    pool = fighters(game, party or typical_characters(game, TYPICAL, level))
    players = len(party) or players
    who = f"A typical party of {players}, at level {level}"
    print(f"{'The party' if party else who}, against {foes_in_words(fight, players)}:")
    for character, (hp, _, attack, _) in zip(party, pool, strict=False):
        weapon = f"{attack.name}, {game.spell_out(attack.damage)}" if attack else "no attack"
        print(f"  {character.name or character.file}: {hp} HP, {weapon}")
    for foe in dict.fromkeys(group.foe for group in fight.groups if isinstance(group.foe, Entry)):
        print(f"  {foe.name}: {EntryView(game.for_gm(), foe).facts(boxes=False, scores=False)}, from {foe.where()}")
        if foe.damage and not uses_foes_damage(game):
            print("    Its damage is not used: in this game, the check's bands say what any foe deals.")
    print()
    _print_odds(simulate(game, pool, players, fight))
    print()
    print("It is a stand-up fight to 0 HP: no spells, tricks, flight, helpers or rolls to stay standing.")
    print("Each round, everyone standing attacks the first foe standing, in the order listed. That foe strikes back.")


def _print_odds(odds: FightOdds) -> None:
    print(f"  The party wins          {odds.wins:6.1%}")
    print(f"  Someone drops to 0 HP   {odds.someone_drops:6.1%}")
    if odds.unfinished:
        print(f"  Nobody wins             {odds.unfinished:6.1%}, in {limits.FIGHT_ROUNDS} rounds")
    if odds.rounds:
        print(f"  Usual number of rounds  {odds.rounds:3}")
    if odds.fights < FIGHTS:
        print(f"  So long a fight was tried only {odds.fights:,} times: allow {100 / sqrt(odds.fights):.0f} points.")


def _fight_in_any_adventure(game: Game, against: str) -> Fight:
    """Return the fight as the game and the GM's tables know its foes, or else as the first adventure that does."""
    mistakes = []
    for scope in game.gm_scopes:
        try:
            fight = parse_fight(scope, against)
        except Mistake as mistake:
            mistakes.append(mistake)
            continue
        if rolled := next((group.foe for group in fight.groups if not isinstance(group.foe, Entry)), None):
            raise refuse(f'"{rolled}" is only the name of a roll in an adventure.', "Name the foe that it rolled.")
        return fight
    best = next((mistake for mistake in mistakes if mistake.fix.startswith("Did you mean")), mistakes[0])
    raise UserError(best.at(None))
