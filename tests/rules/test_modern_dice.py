"""Pools, exploding dice, Fate dice and comparisons, against published figures and against trying every roll."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.common.errors import Mistake, UserError
from generator.content.dice.counting import Tally
from generator.content.dice.notation import parse_dice
from generator.content.dice.stat_dice import StatDie
from generator.rules.odds import odds, percent
from generator.rules.real_dice import total_thrown
from generator.rules.rolling import roll
from tests.rules.helpers import assert_odds, rolled, tiny_game
from tests.saves.helpers import written
from tests.support.commands import run
from tests.support.games import ROOT, game

GAMES = ("--content", ROOT / "tests" / "games", "--game")
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")
D6 = range(1, 7)
SOME = "bands: [{name: No, range: 0}, {name: Yes, range: 1+}]"


def check_of(keys):
    return tiny_game(f"checks:\n  name: Test\n{indent(dedent(keys), '  ')}").settings.checks[0]


def chances(check, number, edge=None):
    return {band.name: chance for band, chance in odds(check, number, edge).chances.items() if chance}


def shares(results):
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("rooftop-crows", "2d6 25.0% 44.4% 27.8% 2.8%"),
        ("rooftop-crows", "0d6 75.0% 22.2% 2.8% 0.0%"),
        ("ice-station", "5d6 40.2% 40.2% 19.6%"),
        ("ice-station", "3d6 Your trade 40.2% 40.2% 19.6%"),
        ("dust-derby", "d6 On foot 0.0% 50.0% 36.1% 13.9%"),
        ("dust-derby", "d8 2.1% 16.7% 56.6% 24.7%"),
        ("tea-and-rumour", "+0 38.3% 43.2% 18.5%"),
        ("deep-freight", "5 20.0% 5.0% 75.0%"),
    ],
)
def test_well_known_figures(name, row):
    assert row in [" ".join(line.split()) for line in run("odds", *GAMES, name).stdout.splitlines()]


@pytest.mark.parametrize("recipe", re.findall(r"^    - name: .*# with .*\n(?:      .*\n)+", REFERENCE, re.M))
def test_the_references_checks_have_the_odds_that_it_says(recipe):
    die, number, figures = re.search(r"# with (a d)?\+?(\d+).*?: (.*)", recipe).groups()
    rules = tiny_game(f"checks:\n{recipe}")
    found = odds(rules.settings.checks[0], StatDie.of(int(number)) if die else int(number))
    assert [*map(percent, found.chances.values())] == re.findall(r"[\d.]+", figures) and not rules.warnings


@pytest.mark.parametrize("count", range(-1, 5))
def test_the_highest_of_a_pool(count):
    def outcome(faces):
        top = max(faces) if count > 0 else min(faces)
        return (
            "Dazzling" if count > 0 and faces.count(6) > 1 else ("Spotted", "Ruffled", "Clean")[(top > 3) + (top > 5)]
        )

    every = product(D6, repeat=count if count > 0 else 2)
    assert chances(game("rooftop-crows").checks["caper"], count) == shares(map(outcome, every))


@pytest.mark.parametrize("stat", [0, 1, 33, 34, 99, 101])
def test_strictly_under_with_doubles(stat):
    def outcome(tens, units):
        passed = (10 * tens + units or 100) < stat
        return (("Failure", "Success"), ("Disaster", "Marvel"))[tens == units][passed]

    assert chances(game("deep-freight").checks["task"], stat) == shares(
        outcome(*d) for d in product(range(10), repeat=2)
    )


@pytest.mark.parametrize(
    ("sign", "holds"), [("<", int.__lt__), ("<=", int.__le__), (">", int.__gt__), (">=", int.__ge__)]
)
def test_every_comparison_with_an_exact_match(sign, holds):
    exact = "naturals: {name: Spot on, roll: exact match, always: Exact}"
    whole = check_of(f"dice: 2d6 {sign} stat\nbands: [No, Yes, Exact]\n{exact}".replace("Yes, Exact", "Exact, Yes"))
    bands = "bands: [{name: No, range: 0}, {name: One, range: 1}, {name: More, range: 2+}, Exact]"
    each = check_of(f"dice: d6 count {sign} Arm\n{bands}\n{exact}\nedges: {{name: Ready, dice: 3d6}}")
    for n in range(1, 8):
        totals = map(sum, product(D6, D6))
        assert chances(whole, n) == shares("Exact" if t == n else ("No", "Yes")[holds(t, n)] for t in totals)
        assert chances(each, n, each.edges[0]) == shares(
            "Exact" if n in faces else ("No", "One", "More", "More")[sum(holds(face, n) for face in faces)]
            for faces in product(D6, repeat=3)
        )


@pytest.mark.parametrize(
    ("dice", "sizes", "typed", "shows"),
    [
        ("2d6", (6, 6), "doubles", lambda f: f[0] == f[1]),
        ("d8 + d4", (8, 4), "a pair", lambda f: f[0] == f[1]),
        ("3d4", (4, 4, 4), "any doubles", lambda f: len(set(f)) < 3),
        ("3d4", (4, 4, 4), "triples", lambda f: len(set(f)) == 1),
        ("3d6 keep 2", (6, 6, 6), "doubles", lambda f: sorted(f)[1] == sorted(f)[2]),
        ("3d6 keep lowest 2", (6, 6, 6), "boxcars", lambda f: min(f) == 6),
        ("max(d8, d6)", (8, 6), "snake eyes", lambda f: max(f) == 1),
        ("3d6", (6, 6, 6), "two or more sixes", lambda f: f.count(6) > 1),
        ("3d6", (6, 6, 6), "[5, 5]", lambda f: f.count(5) > 1),
        ("3d6", (6, 6, 6), "any 1", lambda f: 1 in f),
        ("3d4", (4, 4, 4), "all ones", lambda f: max(f) == 1),
    ],
)
def test_what_the_dice_show(dice, sizes, typed, shows):
    bands = "bands: [{name: Low, range: 3 or less}, {name: High, range: 4+}, Shown]"
    check = check_of(f"dice: {dice}\n{bands}\nnaturals: {{name: It, roll: {typed}, always: Shown}}")
    assert chances(check, 0)["Shown"] == shares(map(shows, product(*(range(1, n + 1) for n in sizes))))[True]


def explosions(sides, depth):
    """Each total of one exploding die, with its chance. The last stands for all that are higher."""
    totals = {d * sides + face: Fraction(1, sides ** (d + 1)) for d in range(depth) for face in range(1, sides)}
    return [*totals.items(), (depth * sides + 1, Fraction(1, sides**depth))]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([2, 4, 6]), min_size=2, max_size=2),
    st.sampled_from([("{} + {}", sum), ("max({}, {})", max), ("min({}, {})", min)]),
    st.integers(-3, 3),
    st.integers(2, 14),
)
def test_exploding_dice_have_exact_odds(sizes, way, bonus, target):
    bands = f"bands: [{{name: No, range: {target - 1} or less}}, {{name: Yes, range: {target}+}}]"
    check = check_of(f"dice: {way[0].format(*(f'd{sides}!' for sides in sizes))}\n{bands}")
    every = product(*(explosions(sides, 20 // sides) for sides in sizes))
    assert chances(check, bonus).get("Yes", 0) == sum(
        p * q for (a, p), (b, q) in every if way[1]((a, b)) + bonus >= target
    )


def test_counted_dice_that_explode_count_again():
    check = check_of("dice: stat d10! count 8+\nbands: [{name: No, range: 0-1}, {name: Yes, range: 2+}]")
    assert chances(check, 1)["Yes"] == Fraction(1, 10) * Fraction(3, 10)


@pytest.mark.parametrize("typed", ["4dF", "5d6 count 6s", "d4!", "max(d8!, d6!)", "2d4! count 3+", "2d6! keep lowest"])
def test_seeded_rolls_follow_the_odds(typed):
    dice, random = parse_dice(typed), Random(typed)
    ways = Counter()
    for total, quantity in Tally().ways(dice, 12).items():
        ways[min(total, 12)] += quantity
    assert_odds((min(roll(dice, random), 12) for _ in range(3000)), ways)


def test_a_die_that_always_explodes_stops():
    class Sixes:
        random = staticmethod(lambda: 0.99)

    assert roll(parse_dice("d6!"), Sixes) == 600


@pytest.mark.parametrize(
    ("printed", "spellings"),
    [
        ("highest of (stat)d6", ["stat d6 keep highest", "(stat)d6, take the highest", "max(stat d6)", "statd6kh1"]),
        ("(Wits + 1)d6 count 6s", ["(Wits+1) d6, count sixes", "(Wits + 1)D6 counting 6's", "(Wits+1)d6cs6"]),
        ("5d6 count 5+", ["5d6 count 5-6", "5d6 count 5s and 6s", "5d6 count >= 5", "5d6 count 5 or more"]),
        ("2d6 count ≤ Wits", ["2d6 count Wits or less", "2d6, count at or under your Wits"]),
        (
            "highest of stat die!, d6!",
            ["max(stat!, d6!)", "the better of d(stat)! and d6!", "stat! + d6! keep highest"],
        ),
        ("d6!", ["exploding d6", "d6, exploding", "D6 !"]),
        ("4dF+1", ["4df + 1", "4 Fate dice + 1", "4dFudge+1"]),
        ("d20 < Sang froid", ["d20<Sang_froid", "d20 strictly under Sang_froid", "d20 less than your Sang_froid"]),
        ("(level)d8", ["d8 per level", "level d8"]),
    ],
)
def test_spellings(printed, spellings):
    for typed in spellings:
        dice = parse_dice(typed, is_check=True)
        assert str(dice).replace("\xa0", " ") == printed
        assert parse_dice(str(dice), is_check=True) == dice


PIECES = [
    "d6",
    "2d4",
    "stat",
    "dF",
    "!",
    "max(",
    ")",
    "(",
    ", ",
    " + ",
    "-",
    "1",
    " count ",
    "6s",
    "<",
    " keep ",
    " die",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), st.integers(-1, 4))
def test_any_notation_is_refused_or_can_be_rolled(typed, number):
    try:
        dice = parse_dice(typed, is_check=True).given(lambda *_: number)
    except Mistake as mistake:
        assert mistake.fix
    else:
        assert roll(dice, Random(1)) in dice.totals()


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("d6!", "6 6 3", 15),
        ("d6!", "15", 15),
        ("max(d8!, d6!) + 1", "5 6 2", 9),
        ("max(d8!, d6!)", "11, 4", 11),
        ("4dF + 2", "+ - 0 +", 3),
        ("4dF", "−−0−", -3),
        ("4dF", "-2", -2),
        ("4dF", "1 -1 0 1", 1),
        ("4d6 count 6s", "6 2 6 1", 2),
        ("4d6 count 6s", "0", 0),
    ],
)
def test_real_dice(dice, typed, total):
    assert total_thrown(parse_dice(dice), typed) == total


@pytest.mark.parametrize(
    ("dice", "typed"),
    [("d6!", "6"), ("d6!", "12"), ("d6!", "3 3"), ("4dF", "5"), ("4dF", "+ +"), ("4dF", "a"), ("4d6 count 6s", "5")],
)
def test_what_real_dice_cannot_show(dice, typed):
    with pytest.raises(Mistake):
        total_thrown(parse_dice(dice), typed)


def test_characters_have_their_own_dice():
    for one in rolled(game("dust-derby"), 12):
        brawl, tinker = one["stats"]["Brawl"], one["stats"]["Tinker"]
        assert sorted(one["stats"].values()) == ["d4", "d6", "d8"]
        assert one["values"]["guard"] == 2 + int(brawl[1:]) // 2 and one["rolls"] == {"Repair": f"{tinker}+2"}
        assert one["attacks"][0]["damage"] == f"d4+{brawl}"
        assert sorted(re.findall(r"d\d+", one["attacks"][0]["roll"])) == sorted([brawl, "d6"])
    for one in rolled(game("ice-station"), 12):
        assert one["attacks"][0]["roll"] == f"{one['stats']['Grit'] + 2 * (one['features'][0]['name'] == 'Diving')}d6"
    [one] = rolled(game("deep-freight"))
    assert one["rolls"] == {"Keep calm": f"d20 > {one['values']['dread']}"}


def test_dice_step_up_as_far_as_the_games_largest():
    assert set(rolled(game("dust-derby"), level=10)[0]["stats"].values()) == {"d12"}
    assert set(rolled(game("dust-derby"), level=20)[0]["stats"].values()) == {"d12"}
    rules = tiny_game(
        "checks: {name: Try, dice: stat, bands: {name: Any, range: 1+}}\n"
        "creation: [{give: Giant}, {add: 1, to: each stat}]",
        "folk: [{name: Giant, bonus: {Arm: d20, Leg: d12}}]",
    )
    assert rolled(rules)[0]["stats"] == {"Arm": "d20", "Leg": "d20", "Head": "d6"}


def test_a_saved_die_is_edited_and_levelled():
    text = "format: 1\ngame: dust-derby\nstats: {Drive: d6 + bonuses, Brawl: D10, Tinker: 12}\nitems: [Nitro]\n"
    path = written(text + "conditions: ['Dazed, -1 Tinker']\n")
    result = run("level-up", path, "--ask", *GAMES[:2], answers="Brawl\n")
    assert "Drive (d8)" in result.stderr and "Tinker (" not in result.stderr
    assert "Brawl d10 → d12" in " ".join(result.stdout.split()) and "Brawl: d12," in path.read_text()
    assert run("level-up", path, *GAMES[:2]).exit_code == 0 and "Drive: d8 + bonuses" in path.read_text()


def test_a_step_rolls_a_characters_own_dice():
    rules = tiny_game("values: {hp: HP}\ncreation: [{add: 3, to: Arm}, {roll: (Arm)d2 + Arm, into: hp}]")
    assert_odds((one["hp"] for one in rolled(rules, 200)), {6: 1, 7: 3, 8: 3, 9: 1})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("dice: d20 under stat\nbands: [No, Yes]", '"d20 <= stat"'),
        ("dice: d20\nunder: strictly\nbands: [No, Yes]", '"d20 < stat"'),
        ("dice: 5d6 >= 5\nbands: [No, Yes]", "count 5+"),
        ("dice: d20 < Haed\nbands: [No, Yes]", 'Did you mean "Head"?'),
        (f"dice: stat d6 count < Arm\n{SOME}", "only one way"),
        (f"dice: stat d6 count 7s\n{SOME}", "do not have"),
        (f"dice: stat d6 count 6s\n{SOME}\nodds: [40]", "dice × sides may be 200"),
        (f"dice: stat d6 count 6s\n{SOME}\nodds: [999999999]", "limit of 100"),
        (f"dice: stat d6 count 6s\n{SOME.replace('1+', '1-3')}", "a roll of 4"),
        (f"dice: stat d6 count 6s\n{SOME}\nnaturals: {{name: X, roll: two 7s, always: No}}", "can never roll"),
        (f"dice: max(2d6, d8)\n{SOME}", "single dice"),
        (f"dice: d6! - d6!\n{SOME}", "take away"),
        (f"dice: 21d6!\n{SOME}", "limit of 20"),
        ("dice: d6!\nbands: [{name: No, range: 500 or less}, {name: Yes, range: 501+}]", "limit of 100"),
    ],
)
def test_mistakes_in_a_check(keys, words):
    with pytest.raises(UserError) as raised:
        check_of(keys)
    [problem] = raised.value.problems
    assert words in str(problem) and problem.place.line > 1


@pytest.mark.parametrize(
    ("step", "words"),
    [("assign: [8, 6, 4]", "Write d8"), ("assign: [d8, d7, d4]", "cannot be a d7"), ("roll: d6, to: Arm", "assign")],
)
def test_mistakes_with_stats_that_are_dice(step, words):
    with pytest.raises(UserError, match=words):
        tiny_game(f"checks: {{name: Try, dice: stat!, bands: {{name: Any, range: 1+}}}}\ncreation: {{{step}}}")
