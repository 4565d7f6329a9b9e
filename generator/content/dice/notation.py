"""Dice notation, as people type it."""

import re
from dataclasses import replace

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
_KEPT_TOGETHER = re.compile(
    r"\(([^()]*)\)(?=\s*,?\s*(?:k|take|pick|d[rlh])(?![0-9]+\s*[k!]))", re.I
)  # (d8 + d6) keep 1
# d8 + (2d6 keep highest)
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
    """Word processors turn hyphens into dashes and minus signs."""
    return text.translate(_DASHES)


def parse_face(text: str) -> int | None:
    """6, 6s, six or sixes."""
    if digits := re.fullmatch(r"([+-]?[0-9]{1,9})(?:['’]?s)?", text := text.lower()):
        return int(digits[1])
    return next((n for n, word in enumerate(NUMBER_WORDS, 1) if text in (word, f"{word}s", f"{word}es")), None)


def parse_dice(text: str, with_names: bool = False, is_check: bool = False) -> Dice:
    """Only a check's dice may be compared with something, or be nothing but a name."""
    rest = plain_signs(text).strip()
    not_dice = Mistake(f'"{shorten(text)}" is not a dice roll.', _HOW)
    if len(rest) > limits.FORMULA_LENGTH or re.search("[&↑↓]", text):
        raise not_dice
    for typed, meant in _OTHER_WAYS:
        rest = typed.sub(meant, rest)
    plus = _COUNT_PLUS.fullmatch(rest)
    if count := _COUNT.fullmatch(plus[1] if plus else rest):
        dice = _counting(_sum(count["dice"], text, not_dice), count["faces"], text)
        dice = dice.plus(int(plus[2] + plus[3])) if plus else dice
    elif is_check and (against := _AGAINST.fullmatch(rest)):
        dice = replace(_sum(against[1], text, not_dice), against=_against(against[1], against[2]))
    else:
        dice = _sum(rest, text, not_dice)
    if is_check and not dice.pools and len(dice.added) == 1:  # it can only be a die
        dice = replace(dice, pools=(Pool((Die(0, name=dice.added[0][1]),), 1, counted=False),), added=())
    if any(dice.uses()) and not is_check and not (with_names and dice.pools):
        if with_names:
            not_dice.fix += f' If it is a stat that is a die, write "{shorten(dice.added[0][1])} die".'
        raise not_dice
    return dice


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
    if dice.bonus or dice.added or dice.times > 1 or any(p.is_partly_kept or p.sign < 0 for p in dice.pools):
        raise Mistake(f'"{shorten(text)}" does more with its dice than count them.', _HOW_TO_COUNT)
    typed = re.sub(r"(?i)^(?:the|each|every|any|dice|successes(?: on| of)?)\s+", "", typed)
    listed = [parse_face(face) for face in re.split(r"\s*(?:,? and |,? or |[,/]|(?<=\w)-(?=\w))\s*", typed)]
    faces, comparison = sorted(face for face in listed if face is not None), _comparison(typed)
    if faces[1:] and len(faces) == len(listed) and ("-" in typed or faces == [*range(faces[0], faces[-1] + 1)]):
        if all(die.sides <= faces[-1] for die in dice.thrown):
            comparison = Comparison("≥", faces[0])
        elif faces[0] == 1:
            comparison = Comparison("≤", faces[-1])
    if not comparison or not dice.pools:
        raise Mistake(f'It is unclear what "{shorten(text)}" counts.', _HOW_TO_COUNT)
    if not comparison.name and not any(die.name or any(map(comparison.holds, die.faces)) for die in dice.thrown):
        raise Mistake(f'"{shorten(text)}" counts a face that its dice do not have.', _HOW_TO_COUNT)
    return replace(dice, counting=comparison)


def _as_kept(best: re.Match[str]) -> str:
    """max(d8, d6) becomes d8&d6↑."""
    each = re.split(r"\s*(?:,? and |,? or |,)\s*", (best["listed"] or best["inside"] or "").strip())
    one_die = rf"(?:1?[^\W\d_](?:[0-9]+|%)|d\({_NAME}\)|{_NAME}(?: die)?) ?!?"
    if re.search(r"[+-](?![^()]*\))", "".join(each)) or (each[1:] and not all(re.fullmatch(one_die, e) for e in each)):
        fix = "List single dice, and add any number afterwards: max(d8, d6) + 1"
        raise Mistake(f'"{shorten(best[0])}" can choose only among single dice.', fix)
    return "&".join(each) + ("↑" if best["best"] else "↓")


def _sum(rest: str, text: str, not_dice: Mistake) -> Dice:
    times, bracketed = 1, False
    if match := _TIMES.search(rest):
        times, rest = int(match[1]), rest[: match.start()].strip()
        bracketed = rest.startswith("(") and rest.endswith(")")
        rest = rest[1:-1] if bracketed else rest
    typed, rest = rest, _BEST.sub(_as_kept, rest)
    rest = _KEPT_APART.sub(r"\1", _KEPT_TOGETHER.sub(lambda group: re.sub("[+,]", "&", group[1]), rest))
    pools, added, bonus, position, letter, has_number = list[Pool](), list[tuple[int, str]](), 0, 0, "d", False
    bracketed_with = added_to = 0  # how many pools before the last are in its brackets; and are simply added to it
    while position < len(rest):
        term = _TERM.match(rest, position)
        if not term or (position and not term["sign"]):
            raise not_dice
        sign, is_die = -1 if term["sign"] == "-" else 1, not (term["number"] or term["name"])
        if term["sign"] == "&" and not (pools and is_die):
            raise not_dice
        bracketed_with = bracketed_with + 1 if term["sign"] == "&" else 0
        if term["number"]:
            bonus, has_number = bonus + sign * int(term["number"]), True
        elif term["name"]:
            added.append((sign, _name(term["name"])))
        else:
            pools.append(_pool(term, sign, not_dice))
            letter = letter if (own := (term["letter"] or "d").lower()) == "d" else own
            if sum(len(pool.dice) for pool in pools) > limits.DICE:
                raise _too_many(text)
            pools = _with_keep(pools, term, bracketed_with, added_to * (sign > 0)) if term["verb"] else pools
        added_to = added_to + 1 if is_die and not term["verb"] and sign > 0 else 0
        position = term.end()
    if not rest or not times or (times > 1 and not pools):
        raise not_dice
    if times > 1 and len(pools) + len(added) + has_number > 1 and not bracketed:
        raise Mistake(f'It is unclear what "{text}" multiplies.', f"Use brackets: ({typed}) x {times}")
    return Dice(tuple(pools), bonus, times, letter=letter, added=tuple(added))


def _name(typed: str) -> str:
    return "_".join(typed.split())


def _too_many(typed: str) -> Mistake:
    return Mistake(f'"{typed}" is over the limit of {limits.DICE} dice in a roll.', "Roll fewer dice.")


def _pool(term: re.Match[str], sign: int, not_dice: Mistake) -> Pool:
    explodes, typed = bool(term["explodes"] or term["explode"]), term[0].strip(" +-")
    if name := term["sized"] or term["die"]:
        return Pool((Die(0, explodes, name=_name(name)),), 1, sign=sign, counted=False)
    count, is_fate = int(term["count"] or 1), term["sides"] in "fF"
    sides = 3 if is_fate else 100 if term["sides"] == "%" else int(term["sides"])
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
    """In "d8 + d6 keep highest" there is nothing to leave out of the d6 alone, so it is about the d8 too."""
    some, last, verb, end = int(term["some"] or 1), pools[-1], term["verb"].lower(), (term["end"] or "").lower()
    best_of, drops = verb in "↑↓", verb.startswith("d")
    is_whole = some >= len(last.dice) and not last.many and not best_of
    start = len(pools) - 1 - (bracketed_with or (added_to if is_whole else 0))
    dice = tuple(die for pool in pools[start:] for die in pool.dice)
    dice = tuple(sorted(dice, key=lambda die: (not die.name, -die.sides, die.explodes)))
    lowest = end in ("highest", "best", "h") if drops else end in ("lowest", "worst", "l") or verb == "↓"
    if any(pool.many for pool in pools[start:]):
        if pools[start + 1 :] or not some:
            raise Mistake("It is unclear which of these dice are kept.", "Write it like (stat + 1)d6 keep highest.")
        return [*pools[:-1], replace(last, keep=-some if drops else some, lowest=lowest, best_of=some == 1 > drops)]
    keep = len(dice) - some if drops else some
    if not 1 <= keep <= len(dice):
        cause = f'"{term[0].strip(" +-&")}" would keep {keep} of {len(dice)} dice.'
        raise Mistake(cause, f"Keep from 1 to {len(dice)}.")
    if keep == len(dice):
        return pools
    best_of = best_of or (keep == 1 and any(die.name or die.explodes for die in dice))
    return [*pools[:start], Pool(dice, keep, lowest, pools[start].sign, (), last.counted, best_of)]


def require_few(dice: Dice) -> Dice:
    """Refuse dice whose exact odds would take long to count."""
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
    """For a table, which lists every total."""
    if not dice.pools:
        raise Mistake(f'"{dice}" has no dice in it.', _HOW)
    if dice.explodes:
        raise Mistake(f'"{dice}" has no highest total, so a table cannot be rolled with it.', "Take out the !.")
    return require_few(dice)
