"""A variant replaces typed fields, and its rule is printed where it is played."""

from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.content.references import without_references
from generator.documents.checking import try_rules
from generator.saves.files import parse_file
from generator.saves.party import party_of
from tests.support.games import Copy
from tests.support.printing import party, words_in


@pytest.fixture
def starter(tmp_path):
    copy = Copy(tmp_path, "starter")
    copy.replace("gear.yaml", "\ngear:", "  - {name: Pike, like: Spear}\n  - {name: Longbow, like: Bow}\n\ngear:")
    copy.write("wares.csv", "name,price\nCandle,2\nMirror,9\n")
    copy.write("gm/horrors.yaml", "- {name: Lich, hp: 40}\n")
    copy.append("book.yaml", "- name: Shop\n  text: '[[table: wares]]'\n")
    copy.append("game.yaml", "numbers: {toll: 3}\n")
    return copy


def with_variant(copy, lines, text="Everything bites."):
    """Return the line that `lines` stand on."""
    return copy.append("game.yaml", f"variants:\n  grim:\n    text: {text}\n    set:\n      {lines}\n") + 4


@pytest.mark.parametrize(
    ("lines", "reference", "usual", "changed"),
    [
        ("Spear.damage: d6+4", "[[Spear.damage]] [[Pike.damage]]", "d6+1 d6+1", "d6+4 d6+4"),
        ("Pike.damage: d8", "[[Spear.damage]] [[Pike.damage]]", "d6+1 d6+1", "d6+1 d8"),
        ("Longbow.boxes.Arrows: 2", "[[Bow.boxes.Arrows]] [[Longbow.boxes.Arrows]]", "6 6", "6 2"),
        ("hp.formula: 3 + Wits", "[[hp.formula]]", "6 + Brawn", "3 + Wits"),
        ("Purse.roll: 5d6", "[[Purse.roll.best]]", "12", "30"),
        ("{Trouble.range: 5 or less, Just about.range: 6-9}", "[[Just about.range]]", "7–9", "6–9"),
        ("Taking a chance.dice: 2d8", "[[Taking a chance.dice]]", "2d6", "2d8"),
        ("Crowbar.weight: 7", "[[Crowbar.range]]", "5", None),
        ("gear.die: d12", "[[gear.die]]", "d6", "d12"),
        ("Mirror.price: 4", "[[Mirror.price]] [[Candle.price]]", "9 2", "4 2"),
        ("Lich.hp: 99", "[[Lich.hp]]", "40", "99"),
        ("numbers.toll: 2d4", "[[numbers.toll]]", "3", "2d4"),
        ("sheet.grid: 8", "[[sheet.grid]]", "12", "8"),
    ],
)
def test_set_replaces_the_field_only_while_the_variant_is_on(starter, lines, reference, usual, changed):
    with_variant(starter, lines)
    of = starter.load()
    found = without_references(of.with_variants(["Grim"]).for_gm(), reference)
    assert found == changed if changed else found != usual
    assert without_references(of.for_gm(), reference) == usual


def test_set_adds_a_field_to_what_was_only_a_name(starter):
    with_variant(starter, "{Chalk.damage: d4, armor.max: 2}")
    changed = starter.load().with_variants(["grim"])
    assert without_references(changed, "[[Chalk.damage]] [[armor.max]] [[armor.name]]") == "d4 2 Armor"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("Spaer.damage: d8", 'Did you mean "Spear"?'),
        ("Spear.damge: d8", 'Did you mean "damage"?'),
        ("numbers.tol: 1", 'Did you mean "toll"?'),
        ("Spear: d8", "Add a dot and the key"),
        ("Spear.name: Lance", "cannot change a name"),
        ("Spear.damage: lots", "lots"),
        ("Just about.range: 6-9", "overlap"),
    ],
)
def test_check_tells_a_mistake_in_set_at_its_line(starter, lines, said):
    line = with_variant(starter, lines)
    with pytest.raises(UserError) as raised:
        try_rules(starter.load())
    (problem,) = raised.value.problems
    assert said in f"{problem.cause} {problem.fix}"
    assert problem.place.line == line


@pytest.mark.slow
def test_its_rule_is_on_the_sheets_and_the_screen_that_are_made_with_it(starter):
    with_variant(starter, "Spear.damage: d6+4", text="Spears do [[Spear.damage]], grimly.")
    usual = starter.load()
    changed = usual.with_variants(["grim"])
    for document in ("sheet", "pregens", "screen"):
        assert "Grim. Spears do d6+4, grimly." in words_in(changed, document, party(changed, 1))
    assert "grimly" not in words_in(usual, "screen")
    assert "Spears do d6+4, grimly." in words_in(usual, "book")


@pytest.mark.slow
def test_my_game_has_no_daggers_appendix_or_author(tmp_path):
    copy = Copy(tmp_path, "dungeon-electric")
    talk = ("†", "Rulings", "original game", "the author")
    assert all(word in words_in(copy.load(), "book") for word in talk[:3])
    copy.replace("game.yaml", "my_game: no", "my_game: yes")
    pages = " ".join(words_in(copy.load(), document) for document in ("book", "adventure", "screen"))
    assert [word for word in talk if word in pages] == []


def test_saved_characters_are_read_under_the_variants_that_they_share(starter):
    with_variant(starter, "Spear.damage: d6+4")
    typed = "format: 1\ngame: starter\nname: Al\nitems: [Spear]\n"
    grim = parse_file(Path("al.yaml"), f"{typed}variants: grim\n".encode())
    plain = parse_file(Path("bo.yaml"), typed.encode())
    alone, mixed = party_of(starter.load(), [grim]), party_of(starter.load(), [grim, plain])
    assert str(alone.members[0].character.items[0].entry.damage) == "d6+4"
    assert str(mixed.members[0].character.items[0].entry.damage) == "d6+1"
    assert any("Not everyone here" in warning.cause for warning in mixed.warnings)
