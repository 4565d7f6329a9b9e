"""Dice notation, as people type it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from generator.common import limits
from generator.common.errors import Mistake, shorten
from generator.content.dice.rolls import Comparison, Dice, Die, Pool

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_DASHES = str.maketrans("−–—‒‑", "-----")
_NAME = r"(?![^\W\d_][0-9]+\b)[^\W\d]\w*(?:\xa0(?!die\b)[^\W\d]+\b)*"  # a name prints with no-break spaces
_TERM = re.compile(
    rf"""\s*(?P<sign>[+&-]?)\s*(?:
        (?: (?: (?P<count>[0-9]{{1,9}})?\s? | (?P<many>\([^()]+\)\s* | {_NAME}\s+ | [^\W\d]+?(?=d[0-9])) )
            (?P<letter>[^\W\d_x])(?P<sides>[0-9]{{1,9}}|%|(?<=[dwk])f(?![^\W\dkd]))
          | 1?d\s?\(\s*(?P<sized>{_NAME})\s*\)
          | (?P<die>{_NAME})(?:(?:['’]s)?\s+die\b|(?=\s*[!&↑↓])) )
        (?P<explodes>\s*!)?
        (?:\s*,?\s*(?P<verb>keep|take|pick|drop|k|d(?=[lh])|[↑↓])\s*(?:the\s+)?(?P<end>highest|lowest|best|worst|h|l)?
           \s*(?P<some>[0-9]{{1,9}})?(?P<explode>!)?)?
      | (?P<number>[0-9]{{1,9}})
      | (?P<name>{_NAME}))\s*""",
    re.VERBOSE | re.IGNORECASE,
)
# This matches the brackets of "(d8 + d6) keep 1".
_KEPT_TOGETHER = re.compile(r"\(([^()]*)\)(?=\s*,?\s*(?:k|take|pick|d[rlh])(?![0-9]+\s*[k!]))", re.I)
# This matches the brackets of "d8 + (2d6 keep highest)".
_KEPT_APART = re.compile(r"\(((?:[0-9]*[^\W\d_][0-9f]+!?\s*,?|[0-9]+)\s*[kd][^()+-]*|[^()]*[↑↓])\)", re.IGNORECASE)
_BEST = re.compile(
    r"\b(?:the )?(?:(?P<best>max|best|better|highest|higher)|min|worst|worse|lowest|lower)"
    r"(?: of (?P<listed>(?:[^()+-]|\([^()]*\))+)|\s*\((?P<inside>(?:[^()]|\([^()]*\))*)\))",
    re.IGNORECASE,
)
_OTHER_WAYS = tuple(
    (re.compile(typed, re.IGNORECASE), meant)
    for typed, meant in (
        (r"\s*\b(?:fate|fudge) di(?:ce|e)\b|(?<=[0-9])d(?:fate|fudge)\b", "dF"),
        (r"\bexploding\s+(\w+(?: die\b)?)", r"\1!"),
        (r",?\s+(?:exploding|explodes?)\b", "!"),
        (rf"\b(?:1|one |a )?(\w[0-9]+!?) per ({_NAME})", r"(\2)\1"),
    )
)
_SIDES_OF = {"f": 3, "%": 100}
_TIMES = re.compile(r"[x×*]\s*([0-9]{1,6})\s*$", re.IGNORECASE)
_COUNT = re.compile(r"(?P<dice>.+?)\s*,?\s*(?:\bcount(?:ing)?\b|(?<=[0-9!])cs)\s*(?P<faces>.+)", re.IGNORECASE)
_COUNT_PLUS = re.compile(r"\((.+\bcount\b.+)\)\s*([+-])\s*([0-9]{1,9})", re.IGNORECASE)
# What may stand before a number or a name, and what may follow it.
_SIGNS = {
    "≤": (r"<=|=<|≤|at most|(?:at|equal(?: to)?) or (?:under|below|less than)", r"or (?:less|lower|under|below)|-"),
    "≥": (r">=|=>|≥|at least|(?:at|equal(?: to)?) or (?:over|above|more than)", r"or (?:more|higher|over|above)|\+"),
    "<": (r"<|(?:strictly )?(?:under|below|less than|lower than)", "(?!)"),
    ">": (r">|(?:strictly )?(?:over|above|more than|higher than|greater than)", "(?!)"),
    "=": (r"==?|exactly|equal to|", "(?!)"),
}
_AGAINST = re.compile(r"(.+?)\s*((?:[<>≤≥=]|\b(?:at|equal|strictly|under|over|below|above|\w+ than)\b).*)", re.I)
_HOW = "Write dice like d6, 2d6+1, 1d4-1d4, 4d6 keep 3, 2d20 keep lowest 1 or 3d6 x 10."
_HOW_TO_COUNT = "Write it like 5d6 count 6s, 5d10 count 8+ or 3d6 count < Wits."


def plain_signs(text: str) -> str:
    """Return the text with hyphens in place of the dashes and minus signs that word processors put in."""
    return text.translate(_DASHES)


def parse_face(text: str) -> int | None:
    """Return the number in text such as 6, 6s, six or sixes, or None if it is no such text."""
    text = text.lower()
    if digits := re.fullmatch(r"([+-]?[0-9]{1,9})(?:['’]?s)?", text):
        return int(digits[1])
    return next((n for n, word in enumerate(NUMBER_WORDS, 1) if text in (word, f"{word}s", f"{word}es")), None)


def parse_dice(text: str, with_names: bool = False, is_check: bool = False) -> Dice:
    """Return the dice that the text describes, or raise Mistake.

    `with_names` allows the names of stats beside the dice. Only a check's dice may be compared with something, or be
    nothing but a name.
    """
    rest = plain_signs(text).strip()
    not_dice = Mistake(f'"{shorten(text)}" is not a dice roll.', _HOW)
    if len(rest) > limits.FORMULA_LENGTH or re.search("[&↑↓]", text):
        raise not_dice
    for typed, meant in _OTHER_WAYS:
        rest = typed.sub(meant, rest)
    plus = _COUNT_PLUS.fullmatch(rest)
    if count := _COUNT.fullmatch(plus[1] if plus else rest):
        dice = _counting(_sum(count["dice"], text, not_dice), count["faces"], text)
        if plus:
            dice = dice.plus(int(plus[2] + plus[3]))
    elif is_check and (against := _AGAINST.fullmatch(rest)):
        dice = replace(_sum(against[1], text, not_dice), against=_against(against[1], against[2]))
    else:
        dice = _sum(rest, text, not_dice)
    if is_check and not dice.pools and len(dice.added) == 1:  # A name alone can only be a stat that is a die.
        dice = replace(dice, pools=(Pool((Die(0, name=dice.added[0][1]),), 1, counted=False),), added=())
    if any(dice.uses()) and not is_check and not (with_names and dice.pools):
        if with_names:
            not_dice.fix += f' If it is a stat that is a die, write "{shorten(dice.added[0][1])} die".'
        raise not_dice
    return dice


def parse_damage(text: str, with_names: bool = True) -> Dice:
    """Return dice that may have alternatives, as in d6/d8. Each must have a die, since d6/2 could mean half."""
    if len(text) <= limits.FORMULA_LENGTH:
        with suppress(Mistake):
            first, *others = (parse_dice(one, with_names) for one in re.split(r"/| or ", text))
            if all(one.pools for one in (first, *others)):
                return replace(first, others=tuple(others))
    return parse_dice(text, with_names)


def _comparison(typed: str) -> Comparison | None:
    for sign, (before, after) in _SIGNS.items():
        for pattern in (rf"(?:{before})\s*(?:your |the )?(.+)", rf"(.+?)\s*(?:{after})"):
            if found := re.fullmatch(pattern, typed.strip(), re.IGNORECASE):
                if (face := parse_face(found[1])) is not None:
                    return Comparison(sign, face)
                if re.fullmatch(_NAME, name := _name(found[1])):
                    return Comparison(sign, name=name)
    return None


def _against(dice: str, typed: str) -> Comparison:
    """Return what a check's dice are compared with. Raise Mistake unless that is clear, and is a name."""
    comparison = _comparison(typed)
    if not comparison or not comparison.name or comparison.sign == "=":
        raise Mistake(
            f'A check\'s dice can be compared only with a stat or a value, not "{shorten(typed)}".',
            f'Write {dice} < stat. For a fixed number, give the bands ranges. To count dice, write "{dice} count 5+".',
        )
    if typed.lower().startswith(("under", "over")):
        sign, name = comparison.sign, comparison.name
        fix = f'If it does, write "{dice} {sign}= {name}". If not, write "{dice} {sign} {name}".'
        raise Mistake(f'Games differ on whether "{typed}" takes in an equal roll.', fix)
    return comparison


def _counting(dice: Dice, typed: str, text: str) -> Dice:
    """Return the dice, set to count the faces that are `typed` after "count". `text` is the whole roll."""
    if dice.bonus or dice.added or dice.times > 1 or any(p.is_partly_kept or p.sign < 0 for p in dice.pools):
        raise Mistake(f'"{shorten(text)}" does more with its dice than count them.', _HOW_TO_COUNT)
    typed = re.sub(r"(?i)^(?:the|each|every|any|dice|successes(?: on| of)?)\s+", "", typed)
    comparison = _run_of_faces(dice, typed) or _comparison(typed)
    if not comparison or not dice.pools:
        raise Mistake(f'It is unclear what "{shorten(text)}" counts.', _HOW_TO_COUNT)
    if not comparison.name and not any(die.name or any(map(comparison.holds, die.faces)) for die in dice.thrown):
        raise Mistake(f'"{shorten(text)}" counts a face that its dice do not have.', _HOW_TO_COUNT)
    return replace(dice, counting=comparison)


def _run_of_faces(dice: Dice, typed: str) -> Comparison | None:
    """Return the comparison that "5 and 6" or "1-3" amounts to, if the faces run to one end of the dice."""
    listed = [parse_face(face) for face in re.split(r"\s*(?:,? and |,? or |[,/]|(?<=\w)-(?=\w))\s*", typed)]
    faces = sorted(face for face in listed if face is not None)
    if len(faces) < 2 or len(faces) != len(listed):
        return None
    if "-" not in typed and faces != list(range(faces[0], faces[-1] + 1)):
        return None
    if all(die.sides <= faces[-1] for die in dice.thrown):
        return Comparison("≥", faces[0])
    if faces[0] == 1:
        return Comparison("≤", faces[-1])
    return None


def _as_kept(best: re.Match[str]) -> str:
    """Rewrite a choice such as max(d8, d6) as d8&d6↑, which is how `_TERM` reads it."""
    each = re.split(r"\s*(?:,? and |,? or |,)\s*", (best["listed"] or best["inside"] or "").strip())
    one_die = rf"(?:1?[^\W\d_](?:[0-9]+|%)|d\({_NAME}\)|{_NAME}(?: die)?) ?!?"
    has_a_sum = re.search(r"[+-](?![^()]*\))", "".join(each))
    if has_a_sum or (len(each) > 1 and not all(re.fullmatch(one_die, choice) for choice in each)):
        fix = "List single dice, and add any number afterwards: max(d8, d6) + 1"
        raise Mistake(f'"{shorten(best[0])}" can choose only among single dice.', fix)
    return "&".join(each) + ("↑" if best["best"] else "↓")


@dataclass
class _Terms:
    """The terms of a sum, as far as it has been read."""

    pools: list[Pool] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    names: list[tuple[int, str]] = field(default_factory=list)  # each with its sign
    letter: str = "d"


def _sum(rest: str, text: str, not_dice: Mistake) -> Dice:
    """Return the dice for a sum that may be multiplied. `rest` is that part of the whole roll, which is `text`."""
    times = 1
    bracketed = False
    if match := _TIMES.search(rest):
        times = int(match[1])
        rest = rest[: match.start()].strip()
        if bracketed := rest.startswith("(") and rest.endswith(")"):
            rest = rest[1:-1]
    plain = _without_brackets(rest)
    terms = _read_terms(plain, text, not_dice)
    if not plain or not times or (times > 1 and not terms.pools):
        raise not_dice
    is_one_term = len(terms.pools) == 1 and not terms.names and not terms.numbers
    if times > 1 and not is_one_term and not bracketed:
        raise Mistake(f'It is unclear what "{text}" multiplies.', f"Use brackets: ({rest}) x {times}")
    return Dice(tuple(terms.pools), sum(terms.numbers), times, letter=terms.letter, added=tuple(terms.names))


def _without_brackets(typed: str) -> str:
    """Take out the brackets that show which dice are kept. Dice that shared them are joined by & instead."""
    typed = _BEST.sub(_as_kept, typed)
    typed = _KEPT_TOGETHER.sub(lambda group: re.sub("[+,]", "&", group[1]), typed)
    return _KEPT_APART.sub(r"\1", typed)


def _each_term(plain: str, not_dice: Mistake) -> Iterator[re.Match[str]]:
    """Yield the terms of a sum. Each after the first must have a sign."""
    position = 0
    while position < len(plain):
        term = _TERM.match(plain, position)
        if not term or (position and not term["sign"]):
            raise not_dice
        yield term
        position = term.end()


def _read_terms(plain: str, text: str, not_dice: Mistake) -> _Terms:
    terms = _Terms()
    bracketed_with = 0  # how many pools just before this term are in its brackets
    added_to = 0  # how many pools just before this term are simply added
    for term in _each_term(plain, not_dice):
        sign = -1 if term["sign"] == "-" else 1
        is_die = not (term["number"] or term["name"])
        if term["sign"] == "&" and not (terms.pools and is_die):
            raise not_dice
        bracketed_with = bracketed_with + 1 if term["sign"] == "&" else 0
        if term["number"]:
            terms.numbers.append(sign * int(term["number"]))
        elif term["name"]:
            terms.names.append((sign, _name(term["name"])))
        else:
            terms.pools.append(_pool(term, sign, not_dice))
            if term["letter"] and term["letter"].lower() != "d":
                terms.letter = term["letter"].lower()
            if sum(len(pool.dice) for pool in terms.pools) > limits.DICE:
                raise _too_many(text)
            if term["verb"]:
                terms.pools = _with_keep(terms.pools, term, bracketed_with, added_to if sign > 0 else 0)
        added_to = added_to + 1 if is_die and not term["verb"] and sign > 0 else 0
    return terms


def _name(typed: str) -> str:
    return "_".join(typed.split())


def _too_many(typed: str) -> Mistake:
    return Mistake(f'"{typed}" is over the limit of {limits.DICE} dice in a roll.', "Roll fewer dice.")


def _pool(term: re.Match[str], sign: int, not_dice: Mistake) -> Pool:
    """Return the dice of one term, with all of them kept."""
    explodes = bool(term["explodes"] or term["explode"])
    typed = term[0].strip(" +-")
    if name := term["sized"] or term["die"]:
        return Pool((Die(0, explodes, name=_name(name)),), 1, sign=sign, counted=False)
    count = int(term["count"] or 1)
    is_fate = term["sides"] in "fF"
    sides = _SIDES_OF.get(term["sides"].lower()) or int(term["sides"])
    if sides > limits.SIDES:
        raise Mistake(f'"{typed}" is over the limit of {limits.SIDES:,} sides.', "Use a smaller die.")
    if count < 1 or sides < 2:
        raise Mistake(f'"{typed}" cannot be rolled.', "Use at least one die, of at least two sides.")
    if count > limits.DICE:
        raise _too_many(typed)
    if is_fate and explodes:
        raise Mistake("Fate dice cannot explode.", "Take out the !.")
    die = Die(sides, explodes, is_fate)
    if not term["many"]:
        return Pool((die,) * count, count, sign=sign, counted=bool(term["count"]))
    many = [_name(part) for part in re.sub(r"-\s*", "+-", term["many"].strip().strip("()")).split("+")]
    if not all(re.fullmatch(rf"{_NAME}|-?[0-9]{{1,3}}", part) for part in many) or not re.search(_NAME, " ".join(many)):
        raise not_dice
    return Pool((die,), 0, sign=sign, many=tuple(many))


def _with_keep(pools: list[Pool], term: re.Match[str], bracketed_with: int, added_to: int) -> list[Pool]:
    """Return the pools with the last term's "keep" or "drop" applied, joining all those that it is about."""
    last = pools[-1]
    some = int(term["some"] or 1)
    drops, lowest, best_of = _way_of_keeping(term)
    earlier = bracketed_with
    # In "d8 + d6 keep highest" there is nothing to leave out of the d6 alone, so it is about the d8 too.
    if not bracketed_with and some >= len(last.dice) and not last.many and not best_of:
        earlier = added_to
    start = len(pools) - 1 - earlier
    if any(pool.many for pool in pools[start:]):
        if earlier or not some:
            raise Mistake("It is unclear which of these dice are kept.", "Write it like (stat + 1)d6 keep highest.")
        keep = -some if drops else some
        return [*pools[:-1], replace(last, keep=keep, lowest=lowest, best_of=keep == 1)]
    dice = _largest_first(pools[start:])
    keep = len(dice) - some if drops else some
    if not 1 <= keep <= len(dice):
        cause = f'"{term[0].strip(" +-&")}" would keep {keep} of {len(dice)} dice.'
        raise Mistake(cause, f"Keep from 1 to {len(dice)}.")
    if keep == len(dice):
        return pools
    best_of = best_of or (keep == 1 and any(die.name or die.explodes for die in dice))
    return [*pools[:start], Pool(dice, keep, lowest, pools[start].sign, (), last.counted, best_of)]


def _way_of_keeping(term: re.Match[str]) -> tuple[bool, bool, bool]:
    """Say whether the term drops dice, whether the lowest are kept, and whether it was typed like max(…)."""
    verb = term["verb"].lower()
    end = (term["end"] or "").lower()
    if verb.startswith("d"):
        return True, end in ("highest", "best", "h"), False
    return False, end in ("lowest", "worst", "l") or verb == "↓", verb in "↑↓"


def _largest_first(pools: list[Pool]) -> tuple[Die, ...]:
    """Return the pools' dice in the order that they are printed in: stats first, and then by size."""
    dice = (die for pool in pools for die in pool.dice)
    return tuple(sorted(dice, key=lambda die: (not die.name, -die.sides, die.explodes)))


def require_few(dice: Dice) -> Dice:
    """Return the dice, or raise Mistake if their exact odds would take long to count."""
    thrown = dice.thrown
    if len(thrown) > 1 and sum(die.sides for die in thrown) > limits.ODDS_PIPS:
        raise Mistake(
            f'"{dice}" is over the limit for checks and tables: dice × sides may be {limits.ODDS_PIPS}.',
            "Use fewer or smaller dice.",
        )
    if sum(die.explodes for die in thrown) > limits.EXPLODING_DICE:
        cause = f'"{dice}" is over the limit of {limits.EXPLODING_DICE} exploding dice in a check.'
        raise Mistake(cause, "Use fewer dice.")
    return dice


def require_countable(dice: Dice) -> Dice:
    """Return the dice, or raise Mistake if a table could not list their every total."""
    if not dice.pools:
        raise Mistake(f'"{dice}" has no dice in it.', _HOW)
    if dice.explodes:
        raise Mistake(f'"{dice}" has no highest total, so a table cannot be rolled with it.', "Take out the !.")
    return require_few(dice)
