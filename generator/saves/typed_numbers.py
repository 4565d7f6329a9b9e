"""The numbers that a line of a character's file gives: "Sabre (d8+1)", "Pony (3 HP)", "Limp -1 Might"."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.dice.notation import parse_damage, plain_signs
from generator.content.game import Game
from generator.content.model.settings import HP
from generator.saves.recording import number_keys

SIGNED = r"(?<![0-9])[+-] ?[0-9]{1,4}\b"
NUMBERS = re.compile(rf"(?i)\b[0-9]*d[0-9]+(?:[+-][0-9]+)?|(?<!\w){SIGNED}")  # These are dice, or a signed number.
_BRACKETS = re.compile(r" ?\(([^()]+)\)")
_AND = r"(?:,? and |, ?| ?[&/] ?)"
# A change holds all the time if one of these follows it.
_END_OF_CLAUSE = r"\W*$|\s*[,;.()](?! ?(?:when|while|if|against)\b)| and\b"
_HOW_LONG = r" (?:until|till|for (?:an?|one|the|[0-9]+))\b"
_NEXT_CHANGE = rf" (?:\w+ ?)?{SIGNED}"
_SHORTEST = 3  # So many letters will do for a stat, if no other starts with them.


def _abbreviations(stats: Collection[str]) -> dict[str, str]:
    """Return each stat under every start of its name that no other stat's has."""
    starts = [(stat[:end], stat) for stat in stats for end in range(_SHORTEST, len(stat))]
    return {start: stat for start, stat in starts if sum(other.startswith(start) for other in stats) == 1}


class NumberGrammar:
    """A reader of dice, "3 HP" and changes such as "-1 Might", in one game's words."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._keys = _abbreviations(game.stats) | {name: name for name in game.values_and_slots} | number_keys(game)
        words = (re.escape(word).replace(r"\ ", "[ _-]") for word in sorted(self._keys, key=len, reverse=True))
        self._name = name = rf"\b(?:{'|'.join(words)})\b"
        names_first = rf"{name}(?:{_AND}{name})*\.?:? ?{SIGNED}"
        # A name with a number of its own after it starts the next change.
        number_first = rf"{SIGNED} ?(?:to |on |in )?{name}(?:{_AND}{name}(?!:? ?{SIGNED}))*+"
        lasting = rf"(?={_END_OF_CLAUSE}|{_HOW_LONG}|{_NEXT_CHANGE})"
        self._change = re.compile(rf"(?:{names_first}|{number_first}){lasting}", re.IGNORECASE)

    def names_in(self, words: str) -> list[str]:
        """Return the key of each stat or value that the words name."""
        found = map(key, re.findall(self._name, words, re.IGNORECASE))
        return [self._keys[word] for word in found if word in self._keys]

    def changes_in(self, line: str) -> tuple[dict[str, int], list[str]]:
        """Return the lasting changes by key, and the words before, between and after them."""
        amounts: dict[str, int] = {}
        words, start = [], 0
        for change in self._change.finditer(plain_signs(line)):
            for name in self.names_in(change[0]):
                amounts[name] = amounts.get(name, 0) + int(re.findall(SIGNED, change[0])[0].replace(" ", ""))
            words.append(line[start : change.start()])
            start = change.end()
        around = (part.strip(" ,;:.()-") for part in (*words, line[start:]))
        return amounts, ["" if part == "and" else part for part in around]

    def names_changed(self, line: str) -> Iterator[re.Match[str]]:
        """Yield each name, whole or abbreviated, where it stands in a lasting change."""
        for change in self._change.finditer(plain_signs(line)):
            yield from re.compile(self._name, re.IGNORECASE).finditer(line, *change.span())

    def in_brackets(self, line: str) -> tuple[str, dict[str, Any]]:
        """Return the line without brackets that hold only numbers, and those numbers as an entry's facts."""
        for brackets in _BRACKETS.finditer(line):
            name = (line[: brackets.start()] + line[brackets.end() :]).strip()
            found = self._facts(brackets[1])
            fields = [field for fact in found for field in fact]
            if name and all(found) and max(fields.count("hp"), fields.count("damage")) < 2:
                facts: dict[str, Any] = {field: value for fact in found for field, value in fact.items()}
                if "bonus" in facts:
                    facts["bonus"] = self.changes_in(brackets[1])[0]
                return name, facts
        return line, {}

    def has_stray_numbers(self, line: str) -> bool:
        """Say whether the line has numbers that would count, if they had brackets to themselves."""
        is_mixed = any(any(facts) and not all(facts) for facts in map(self._facts, _BRACKETS.findall(line)))
        return is_mixed or bool(self.changes_in(line)[0])

    def _facts(self, inside: str) -> list[dict[str, object]]:
        return [self._fact(words.strip()) for words in re.split("[,;]", inside)]

    def _fact(self, words: str) -> dict[str, object]:
        """Return the fact that the words give, if they are only a change, only hit points or only dice."""
        t = self._game.labels
        bonus, around = self.changes_in(words)
        if bonus and not any(around):
            return {"bonus": bonus}
        if hp := re.fullmatch(r"([0-9]{1,4}) ?(\D+)", words):
            is_hp = key(hp[2]) in (HP, key(t("hp"))) or self._keys.get(key(hp[2])) == HP
            return {"hp": int(hp[1])} if is_hp else {}
        dice = re.sub(rf"(?i) (?:damage|{re.escape(t('damage'))})$", "", words)
        if re.match(rf"(?i)[0-9]*(?:d|{re.escape(t('die_letter'))})[0-9]", dice):
            with suppress(Mistake):
                return {"damage": parse_damage(dice, with_names=False)}
        return {}


grammar_of = lru_cache(maxsize=4)(NumberGrammar)
