"""Adventures as GMs type them, and their rolls."""

import re

import pytest

from generator.common.errors import UserError
from generator.rules.adventures import rolled_adventure
from tests.rules.helpers import assert_odds

MILL = """
# The Drowned Mill

*One evening, for two.*

![The mill](mill.svg)

> The wheel turns, and there is no water.

The miller sold the river.

## 1. The Yard

> Flour lies like snow.

- A [[Wolf]] sleeps in the **cart**.
- [[Old Peg]] watches.

## 2a) The Loft
Nothing but [[Sack Man]].

## People

- **Old Peg.** Wants her hen.
- Tam: The miller's boy.

## Foes

- **Sack Man** 7 HP, armor 1, d6+1. Full of moths.
- Moth (HP 1, damage d4): One of many.
- Troll

## Countdown

Tick at each noise.

- [ ] The wheel stops.
- [ ] The river
  comes back.

## Table: Noises

1. A creak
2. **A cough.** Close by.
3. **A splash** Far off.

## Letter: To Peg

*Midsummer*

I have your hen.

— A friend

## Afterward

Count the sacks.
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'


@pytest.fixture
def starter(copy):
    return copy("starter").write("adventures/mill.svg", SVG)


def adventure_of(starter, text, file="mill.md"):
    rules = starter.write(f"adventures/{file}", text).load()
    assert rules.warnings == ()
    return rules, rules.gm.adventures[file.partition(".")[0]]


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")], ids=["plain", "windows"]
)
def test_a_page_of_markdown_is_an_adventure(starter, saved):
    _, mill = adventure_of(starter, saved(MILL))
    assert (mill.name, mill.pitch, mill.map) == ("The Drowned Mill", "One evening, for two.", "adventures/mill.svg")
    assert (mill.opening, mill.text) == ("The wheel turns, and there is no water.", "The miller sold the river.")
    assert [(p.number, p.name, p.read_aloud) for p in mill.places] == [
        ("1", "The Yard", "Flour lies like snow."),
        ("2a", "The Loft", ""),
    ]
    assert [(p.name, p.text) for p in mill.people] == [("Old Peg", "Wants her hen."), ("Tam", "The miller’s boy.")]
    assert [(f.name, f.hp, f.armor, str(f.damage), f.text) for f in mill.foes] == [
        ("Sack Man", 7, 1, "d6+1", "Full of moths."),
        ("Moth", 1, None, "d4", "One of many."),
        ("Troll", 12, 1, "2d6", "Fears daylight."),
    ]
    assert (mill.countdown, mill.ticks) == ("Tick at each noise.", ("The wheel stops.", "The river\ncomes back."))
    [noises], [letter], [*_, note] = mill.tables, mill.handouts, mill.notes
    assert [(str(e.range), e.name, e.text) for e in noises.entries] == [
        ("1", "A creak", ""),
        ("2", "A cough", "Close by."),
        ("3", "A splash", "Far off."),
    ]
    assert (letter.kind, letter.title, letter.subtitle, letter.text, letter.signed) == (
        "letter",
        "To Peg",
        "Midsummer",
        "I have your hen.",
        "A friend",
    )
    assert (note.name, note.text) == ("Afterward", "Count the sacks.")


@pytest.mark.parametrize(
    ("text", "title", "sections"),
    [
        ("Just some notes.", "Mill", []),
        ("## Yard\nx\n## Loft\ny", "Mill", ["Yard", "Loft"]),
        ("# Flour\n# Yard\nx\n# Loft\ny", "Flour", ["Yard", "Loft"]),
        ("Flour\n=====\n\nYard\n----\nx\n### Well\n", "Flour", ["Yard"]),
        ("---\ntitle: Flour\ntags: [rpg]\n---\n## Yard\n```\n## no\n```", "Flour", ["Yard"]),
        (
            "# Flour\n## People\nNobody is home. They all left when the river did.\n## Countdown\nSoon.",
            "Flour",
            ["People", "Countdown"],
        ),
    ],
)
def test_other_habits(starter, text, title, sections):
    _, mill = adventure_of(starter, text)
    assert (mill.name, [note.name for note in mill.notes]) == (title, sections)


def test_the_same_in_yaml(starter):
    text = """
        name: Mill
        places: [{name: Yard, read_aloud: Snow., foes: [Wolf], text: "Hear [[roll: noises]]."}]
        tables: {noises: [a creak]}
        handouts: [{kind: Map, title: The valley, picture: mill.svg}]
    """
    rules, mill = adventure_of(starter, text, "mill.yaml")
    assert rolled_adventure(rules, mill, "1").places[0].text == "Hear a creak."
    assert (mill.handouts[0].kind, mill.handouts[0].picture) == ("map", "adventures/mill.svg")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[[Wolf]]", "[[Wolf.hpp]]", 'Did you mean "hp"'),
        ("Count the sacks.", "Count [[roll: noses]].", 'Did you mean "Noises"'),
        ("Count the sacks.", "[[roll: Noises as n]] [[n.Wants]]", 'have no "Wants"'),
        ("Count the sacks.", "![](well.png)", 'no file "well.png"'),
    ],
)
def test_a_mistake_has_its_line_in_the_markdown(starter, old, new, words):
    line = starter.write("adventures/mill.md", MILL).replace("adventures/mill.md", old, new)
    [problem] = starter.problems()
    assert (problem.place.file.endswith("mill.md"), problem.place.line) == (True, line) and words in str(problem)


TABLES = """
    towns: [Ash, Birch, Cedar]
    folk: [Ann, Bo, Cy]
    plots:
      - name: a flood
        text: "[[boss]] dammed the river at [[town]]."
        details: {Signs: [Mud., "Frogs, [[roll: d6]] of them."]}
    beasts:
      rolled: yes
      entries: [{name: Eel, hp: 3}]
"""
ROLLED = """
    # [[town]] in Trouble
    [[roll: towns as town]] has [[roll: plots as plot]]. [[Plot]]! [[plot.text]]
    Ask [[roll: folk as boss]], [[roll: folk]] or [[roll: folk]], and fear [[roll: beasts as foe]] ([[foe.hp]]).

    ## Countdown
    - [[plot.Signs]]

    ## Poster: [[foe]] of [[town]]
    [[plot.Signs]]
"""


@pytest.mark.parametrize("seed", "123")
def test_a_named_roll_is_the_same_wherever_it_stands(starter, seed):
    rules, page = adventure_of(starter.write("gm/lists.yaml", TABLES), ROLLED)
    rolled = rolled_adventure(rules, page, seed)
    pattern = r"(\w+) has a flood\. A flood! (\w+) dammed the river at \1\."
    pattern += r"\nAsk \2, (\w+) or (\w+), and fear \[\[beasts/Eel\]\] \(3\)\."
    town, *folk = re.fullmatch(pattern, rolled.text).groups()
    assert sorted(folk) == ["Ann", "Bo", "Cy"]
    assert (rolled.name, rolled.handouts[0].title) == (f"{town} in Trouble", f"Eel of {town}")
    assert (
        re.fullmatch(r"Mud\. Frogs, [1-6] of them\.", rolled.handouts[0].text)
        and " ".join(rolled.ticks) == rolled.handouts[0].text
    )
    assert rolled_adventure(rules, page, seed).text == rolled.text


def test_rolls_are_fair(starter):
    rules, page = adventure_of(starter.write("gm/sky.yaml", "- {name: Fog, weight: 3}\n- Hail"), "[[roll: sky]]")
    assert_odds((rolled_adventure(rules, page, str(seed)).text for seed in range(400)), {"Fog": 3, "Hail": 1})


def test_a_roll_that_never_ends_is_refused(starter):
    rules, page = adventure_of(
        starter.write("gm/a.yaml", "- {name: A, text: '[[roll: a]] [[roll: a]]'}"), "[[roll: a]]"
    )
    with pytest.raises(UserError, match="rolls on its own table"):
        rolled_adventure(rules, page, "1")


def test_a_roll_outside_an_adventure(starter):
    line = starter.append("book.yaml", "- {name: Luck, text: 'You find [[roll: gear]].'}\n")
    [problem] = starter.problems()
    assert problem.place.line == line and "only in an adventure" in problem.cause


OBSIDIAN = """
---
tags: [session]
created: 2026-11-02
status: prepped
---
# Copper Gulch
We owe [[Lyman Voss|Voss]], who is ==dead==.[^1]

## Locations
### Office
> [!warning] Trap
> The floor gives.

### Stope
> [!quote]
> Green light.

![[pit map.svg|300]]

---

## NPCs
Use voices!

- [[Ike]]: foreman
	- wants a shift

They all drink.

## Table: Meetings (d6)
| d6 | What | Mood |
|---|---|---|
| 1-5 | Two [[Wolf|wolves]] | hungry |
| 6 | **Cave-in.** Run | |

## Handouts
### Lin's forged telegram
> Ike is well.
> -- Lin

[^1]: Since March.
"""


def test_notes_from_obsidian(starter):
    rules = starter.write("art/pit map.svg", SVG).write("adventures/gulch.md", OBSIDIAN.lstrip()).load()
    gulch, [warning] = rules.gm.adventures["gulch"], rules.warnings
    assert warning.place.line == 7 and '"Lyman Voss"' in warning.cause
    assert gulch.text == "We owe [[Lyman Voss|Voss]], who is dead. (Since March.)"
    assert [(place.name, place.read_aloud, place.text) for place in gulch.places] == [
        ("Office", "", "Trap\nThe floor gives."),
        ("Stope", "Green light.", "![](art/pit map.svg)"),
    ]
    assert [(person.name, person.text) for person in gulch.people] == [("Ike", "foreman\n\nwants a shift")]
    assert [note.text for note in gulch.notes if note.name == "NPCs"] == ["Use voices!", "They all drink."]
    assert [(str(row.range), row.name, row.details) for row in gulch.tables[0].entries] == [
        ("1–5", "Two [[Wolf|wolves]]", {"Mood": ("hungry",)}),
        ("6", "Cave-in", {}),
    ]
    [note] = gulch.handouts
    assert (note.kind, note.title, note.text, note.signed) == ("telegram", "Telegram", "Ike is well.", "Lin")


def test_a_one_page_dungeon(starter):
    text = (
        "Crypt\n===\n## Map\n![](mill.svg)\n## Rooms\n1. **Porch.** Cold.\n3. Nave: Wet.\n## Table: X\n1-5 Rat\n6 Mule"
    )
    _, crypt = adventure_of(starter, text)
    assert (crypt.map, crypt.handouts) == ("adventures/mill.svg", ())
    assert [(p.number, p.name, p.text) for p in crypt.places] == [("1", "Porch", "Cold."), ("3", "Nave", "Wet.")]
    assert [(str(row.range), row.name) for row in crypt.tables[0].entries] == [("1–5", "Rat"), ("6", "Mule")]


def test_a_misspelt_key_above_the_page_is_not_taken_for_another_programs(starter):
    [problem] = starter.write("adventures/mill.md", "---\nstatus: done\nhandot: {title: Wanted}\n---\nMud.").problems()
    assert problem.place.line == 3 and '"handout"' in problem.fix


def test_a_table_of_its_own_gets_the_named_results_and_is_not_rolled(starter):
    text = "[[roll: folk as boss]]\n## Table: Calls\n- [[boss]] knocks\n- [[roll: d6]] owls"
    rules, page = adventure_of(starter.write("gm/folk.yaml", "- Ann"), text)
    assert [row.name for row in rolled_adventure(rules, page, "1").tables[0].entries] == [
        "Ann knocks",
        "[[roll: d6]] owls",
    ]


def only_adventure(starter, text):
    return starter.write("adventures/mill.md", text).load().gm.adventures["mill"]


def test_a_wanted_poster_says_so(starter):
    assert only_adventure(starter, "# Mill\n\n## Wanted poster\nSal\n").handouts[0].title == "Wanted"


@pytest.mark.parametrize(
    "typed",
    ["Coal Imp 2hp d6, sly", "- Coal Imp (2 HP each, d6) sly", "- Coal Imp - 2 hp, d6. sly", "Coal Imp: HP 2 d6; sly"],
)
def test_foes_as_they_are_jotted_down(starter, typed):
    [foe] = only_adventure(starter, f"# Mill\n\n## Bad guys\n{typed}\n").foes
    assert (foe.name, foe.hp, str(foe.damage).removeprefix("1"), foe.text) == ("Coal Imp", 2, "d6", "sly")


def test_a_page_pasted_with_no_break_spaces(starter):
    adventure = only_adventure(starter, "# Old Mill\n\n## Foes\n- Imp: 2 HP".replace(" ", "\xa0"))
    assert (adventure.name, adventure.foes[0].hp) == ("Old Mill", 2)


def test_an_adventure_reads_the_same_marks_as_a_book(starter):
    text = "# Wick&rsquo;s Mill\n\\page\n\n{{note\nRust.\n}}\n<b>Eels</b> \\= d%%\n\n![[rules#^duck]]"
    adventure = only_adventure(starter.write("book/rules.md", "Duck. ^duck"), text)
    assert (adventure.name, adventure.opening, adventure.text) == ("Wick’s Mill", "", "Rust.\n\nEels = d%%\n\nDuck.")
