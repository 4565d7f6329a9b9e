"""Groups of stats, dots, named slots, cards of other sizes, and damage with alternatives."""

import re
from dataclasses import replace

import pypdfium2
import pytest

from generator.content.dice.notation import parse_damage
from generator.content.figures import figure
from generator.content.model.entries import Entry
from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.pages.cards import deck_in_pack
from generator.pages.paper import PrintOptions
from generator.pages.rendering.pieces import Pieces
from generator.pages.rendering.renderer import Renderer
from generator.pages.sheet_sections import SECTIONS
from generator.pages.sheet_sections.column import Column
from generator.pages.sheets import sheets
from generator.rules.character import HeldEntry
from generator.views.cards import deck_of
from generator.views.characters import CharacterView
from tests.support.games import game
from tests.support.geometry import MM, faults
from tests.support.pdfs import page_texts
from tests.support.printing import party, print_document
from tests.support.sharing import SharedEngine

ACTIONS = ["Follow", "Read", "Spot", "Rig", "Lift", "Creep", "Brawl", "Break", "Whisper", "Order", "Mingle", "Coax"]


def pieces_of(rules, section, character=None, chosen=()):
    """Return the section's pieces in their order, without typesetting them."""

    def inside(node):
        if hasattr(node, "html"):
            return [node]
        return [piece for child in getattr(node, "children", ()) for piece in inside(child)]

    column = Column(
        Pieces(Renderer(rules, PrintOptions()), "pieces.html"), CharacterView(rules, character, chosen), "main"
    )
    return [piece for node in SECTIONS[section](column) for piece in inside(node)]


def slots_of(rules, character):
    """Return the first word in each cell, by group."""
    groups = {}
    for piece in pieces_of(rules, "gear", character):
        if piece.style == "slot-group":
            cells = groups[piece.html] = []
        elif "in-grid" in piece.style:
            cells.append("" if "empty-slot" in piece.style else re.sub("<[^>]*>", "", piece.html).split()[0])
    return groups


def wren(rules, *things):
    [character] = party(rules, 1, wishes=things)
    character.held_entries[:] = [held for held in character.held_entries if held.name in things]
    return character


def test_the_options_of_a_row_are_its_stats():
    groups = CharacterView(game("lamp-thieves"), None).stat_groups
    assert [(row.name, [stat.name for stat in stats]) for row, stats in groups] == [
        ("Eyes", ACTIONS[:4]),
        ("Hands", ACTIONS[4:8]),
        ("Tongue", ACTIONS[8:]),
    ]


def test_a_playbook_has_its_starting_dots():
    dots = [
        piece.html for piece in pieces_of(game("lamp-thieves"), "stats", chosen=["Snuffer"]) if piece.style == "dots"
    ]
    assert [html.count('class="dot') for html in dots] == [4] * 12
    assert [html.count("filled") for html in dots] == [0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0]


def test_a_playbook_marks_the_step_that_it_settles():
    [steps] = pieces_of(game("starter"), "creation", chosen=["Guard"])
    assert re.findall("Chosen: [^<]*", steps.html) == ["Chosen: Guard."]


def test_a_random_stat_falls_within_a_group(copy):
    edited = copy("lamp-thieves")
    edited.replace("game.yaml", "to: any stat, times", "to: random stat, times")
    edited.replace("game.yaml", "rolled: no, ", "")
    rules = edited.load()
    assert [sum(stat.number for stat in CharacterView(rules, one).stats) for one in party(rules, 4)] == [7] * 4


@pytest.mark.slow
def test_long_checks_give_way_to_the_stats(copy):
    edited = copy("lamp-thieves")
    edited.append("game.yaml", f"sheet: {{text: {'Mind the wardens on the bridge at night. ' * 72}}}\n")
    rules = edited.load()
    pdf = print_document(rules, "sheet", party(rules, 1)).pdf
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    lefts = [text.get_charbox(text.search(word, match_case=True).get_next()[0])[0] / MM for word in ("Coax", "Action")]
    assert lefts[0] < 70 < lefts[1]
    assert all(action in page_texts(pdf)[0] for action in ACTIONS) and not faults(pdf)


def test_things_go_to_the_slots_that_they_are_tagged_for():
    rules = game("hedge-wrens")
    assert slots_of(rules, wren(rules, "Hatpin lance", "Acorn helm", "Glow-worm")) == {
        "Claws": ["Hatpin", "…"],
        "Body": ["Acorn", ""],
        "Bundle": ["Glow-worm", "", "", "", "", ""],
    }


@pytest.mark.parametrize(("slots", "sizes"), [(12, [2, 2, 8]), (3, [2, 1])])
def test_the_last_group_has_the_slots_that_are_left(copy, slots, sizes):
    edited = copy("hedge-wrens")
    edited.append("game.yaml", f"slots: {slots}\n")
    assert [len(cells) for cells in slots_of(edited.load(), None).values()] == sizes


def with_a_slot_for_each_claw(copy):
    edited = copy("hedge-wrens")
    edited.replace("game.yaml", "Claws: 2", "Left: 1, Right: 1")
    edited.replace("lists.yaml", "slots: 2, tags: claws", "slots: 2, tags: [left, right]")
    edited.replace("lists.yaml", "d6/d8, stat: Beak, tags: claws", "d6/d8, stat: Beak, tags: left")
    return edited.load()


def test_groups_of_one_slot_share_a_column(copy):
    rules = with_a_slot_for_each_claw(copy)
    column = Column(Pieces(Renderer(rules, PrintOptions()), "pieces.html"), CharacterView(rules, None), "main")
    [gear] = SECTIONS["gear"](column)
    _, stacks = gear.children[0].children
    assert [round(stack.width) for stack in stacks.children] == [20, 20, 60]
    assert [len(stack.children) for stack in stacks.children] == [4, 4, 4]  # two rows, each under a name or a gap


def test_a_bulky_thing_lies_across_its_groups_while_they_have_room(copy):
    rules = with_a_slot_for_each_claw(copy)
    character = wren(rules, "Hatpin lance")
    slots = slots_of(rules, character)
    assert (slots["Left"], slots["Right"], slots["Bundle"]) == (["Hatpin"], ["…"], [""] * 6)
    character.held_entries.insert(0, HeldEntry(rules.lookup.entry("Thorn"), "Thorn", ""))
    slots = slots_of(rules, character)
    assert (slots["Left"], slots["Right"], slots["Bundle"][0]) == (["Thorn"], [""], "Hatpin")


def test_a_characters_cards_are_as_long_as_the_slots_that_they_fill():
    rules = game("hedge-wrens")
    character = wren(rules, "Dried grubs")
    character.held_entries[0].count = 3
    character.held_entries.append(HeldEntry(Entry(name="Fork"), "Fork", ""))
    sizes = {card.name: card.size for card in deck_of(rules, [character])}
    assert sizes == {"Dried grubs ×3": (63, 21), "Fork": (21, 24)}


@pytest.mark.parametrize(("bonus", "warnings"), [("Wing: 1", 1), ("Wing: 1, beak: 0", 0)])
def test_an_option_that_loses_its_rows_bonus_is_warned_of(copy, bonus, warnings):
    edited = copy("hedge-wrens")
    row = f"{{name: Charm, bonus: {{Beak: 1}}, options: [Burr, {{name: Down, bonus: {{{bonus}}}}}]}}"
    line = edited.replace("lists.yaml", "{name: Dried grubs}", row)
    found = [problem for problem in edited.load().warnings if "adds nothing to Beak" in problem.cause]
    assert [(problem.place.line, problem.warning) for problem in found] == [(line, True)] * warnings


def test_a_table_gives_boxes_to_entries_without_their_own():
    entry = game("hedge-wrens").lookup.entry
    assert [entry(name).boxes for name in ("Thorn", "Grass sling", "Snail shell")] == [{"Wear": 3}, {"Pips": 6}, {}]


def test_damage_has_alternatives():
    rules = game("hedge-wrens")
    assert [str(figure(rules, f"Thorn.damage{end}")) for end in ("", ".best", ".worst")] == ["d6/d8", "8", "1"]
    assert CharacterView(rules, wren(rules, "Grass sling")).attacks[0].damage == "d4/d6 stinging"
    assert str(parse_damage("d6 + Beak / d8").given(lambda *_: 2).plus(1)) == "d6+3/d8+1"
    assert list(parse_damage("d6/d8").totals()) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("lists.yaml", "d6/d8", "d6/2", "not a dice roll"),
        ("lists.yaml", "d6/d8", "d6/d8 + Tail", "Tail"),
        ("game.yaml", "44 x 63", "2.5 x 3.5", "A card cannot be"),
        ("game.yaml", "44 x 63", "tarot", "nor a size"),
        ("game.yaml", "Body: 2", "Body: two or so", "not a clear number"),
    ],
)
def test_a_mistake_is_told_with_its_line(copy, file, old, new, cause):
    edited = copy("hedge-wrens")
    line = edited.replace(file, old, new)
    assert any(cause in problem.cause and problem.place.line == line for problem in edited.problems())


@pytest.mark.slow
def test_cards_have_their_tables_sizes():
    printed = print_document(game("hedge-wrens"), "cards")
    outlines = re.findall(r'outline" style="left:([\d.]+)mm;[^;]*;width:([\d.]+)mm;height:([\d.]+)mm', printed.html)
    assert sorted((float(w), float(h)) for _, w, h in outlines) == [(21, 24)] * 7 + [(42, 21)] * 2 + [(44, 63)] * 2
    backs = re.findall(r'plain-back" style="left:([\d.]+)mm', printed.html)
    assert [float(back) for back in backs] == pytest.approx([279.4 - float(x) - float(w) for x, w, _ in outlines])
    assert len(page_texts(printed.pdf)) == 4 and not faults(printed.pdf)
    assert "card-icon" not in printed.html.partition("</head>")[2]


@pytest.mark.parametrize(("riders", "players", "cards"), [(1, 4, 0), (4, 4, 4), (9, 4, 0), (12, 4, 12), (4, 1, 0)])
def test_all_get_tokens_or_none_and_no_page_is_spent_on_a_few(riders, players, cards):
    rules = replace(game(), players=players)
    deck = deck_in_pack(rules, PrintOptions(), party(rules, riders, wishes=["Rifle", "Horse", "Compass"]))
    assert [card.name for card in deck] == ["Horse"] * cards


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("count", [1, 5])
def test_the_pack_has_cards_for_all_parts_that_a_sheet_only_sums_up(count, large_print):
    riders = party(game(), count, wishes=["Rifle", "Magical object", "Survival"])
    parts = [part.name for rider in riders for item in rider.items for part in item.parts.values()]
    deck = deck_in_pack(game(), PrintOptions(large_print=large_print), riders)
    assert len(parts) == 2 * count and [card.name for card in deck][: len(parts)] == parts


def test_only_the_word_slot_makes_cards_for_slots(copy):
    edited = copy("hedge-wrens")
    edited.replace("game.yaml", "arms: {cards: slot", "arms: {cards: 21 x 24")
    rules = edited.load()
    deck = deck_in_pack(rules, PrintOptions(), [wren(rules, "Thorn", "Snail shell")])
    assert [(card.name, card.size) for card in deck] == [("Snail shell", (42, 21))]


def test_large_print_says_that_it_has_no_cards_for_slots():
    [note] = sheets(game("hedge-wrens"), PrintOptions(large_print=True), "Sheet", [None]).notes()
    assert "The pack leaves them out" in note


@pytest.mark.slow
def test_a_card_that_loses_its_words_is_named(copy):
    edited = copy("hedge-wrens")
    line = edited.replace("lists.yaml", 'only.", brief: Forty spans.', "only, or so they say" * 4 + '"')
    rules, builder = edited.load(), Builder([SharedEngine()])
    builder.build(Job("cards", rules, PrintOptions(), (wren(rules, "Spider silk", "Glow-worm"),), backs=False))
    [note] = builder.notes
    assert f"lists.yaml:{line})" in note and "Spider silk" in note and "brief:" in note and "Glow-worm" not in note


def test_the_blank_sheet_has_the_boxes_that_weapons_share():
    assert sum(piece.html.count('data-for="Ammo"') for piece in pieces_of(game(), "attacks")) == 3


@pytest.mark.slow
def test_a_full_sheet_keeps_its_rolls_in_front_and_its_gear_whole_and_says_that_it_is_no_half():
    rules = game()
    [rider] = party(rules, 1, level=3, wishes=["Conjuration"], names=["Ada"])
    rider.notes["Debt"] = "She owes a great deal to the bank, and more to the man who robbed it. " * 9
    gear = ["Lockpicks", "Antitoxins", "Old scar", "Vial of poison", "Compass", "Blues harp", "Rattlesnake amulet"]
    rider.held_entries[:] = [*rider.features, *(HeldEntry(rules.lookup.entry(name), name, "") for name in gear)]
    builder = Builder([SharedEngine()])
    first, second = page_texts(builder.build(Job("sheet", rules, PrintOptions(half_page=True), (rider,))).pdf)
    assert "Short rest" in first and "Healing stops" in first
    assert all(name in second and name not in first for name in gear)
    assert builder.notes == {"Too much to fit on half a page, so printed on a whole one: Ada."}
