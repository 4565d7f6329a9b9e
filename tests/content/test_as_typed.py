"""However a file is saved or a value is spelled, it means the same."""

import pytest

from generator.content.dice.notation import parse_dice
from generator.content.model.base import Part

CLEAN = "- name: Índigo\n  text: |\n    Two lines\n    of text.\n  damage: 1d6+1\n  then:\n    - give: Spear\n"


def plain(value):
    if isinstance(value, Part):
        return {name: plain(getattr(value, name)) for name in value.model_fields_set - {"lines"}}
    return tuple(map(plain, value)) if isinstance(value, tuple) else value


def last(starter, text):
    starter.append("callings.yaml", text + "\n")
    game = starter.load()
    assert not game.warnings
    return game.tables["callings"].entries[-1]


@pytest.mark.parametrize(
    ("file", "data"),
    [
        ("callings.yaml", CLEAN.replace("\n", "\r\n").encode()),
        ("callings.yaml", CLEAN.replace("\n", "\r").encode()),
        ("callings.yaml", CLEAN.encode("utf-8-sig")),
        ("callings.yaml", ("\ufeff" + CLEAN).replace("\n", "\r\n").encode("utf-16-le")),
        ("callings.yaml", ("\ufeff" + CLEAN).encode("utf-16-be")),
        ("callings.yaml", CLEAN.rstrip().encode()),
        ("callings.yaml", CLEAN.replace("\n", "  \n", 1).encode()),
        ("callings.yaml", f"---\n{CLEAN}---\n".encode()),
        ("callings.yaml", CLEAN.replace("Í", "I\u0301").encode()),
        ("callings.yaml", CLEAN.replace("name", "Name").replace("damage", "DAMAGE").encode()),
        ("callings.yml", CLEAN.encode()),
        ("Callings.YAML", CLEAN.encode()),
    ],
    ids=range(12),
)
def test_same_as_clean(starter, file, data):
    clean = starter.write("callings.yaml", CLEAN).load().tables["callings"]
    (starter.path / "callings.yaml").unlink()
    assert plain(starter.write(file, data).load().tables["callings"]) == plain(clean)
    assert clean.entries[0].text == "Two lines\nof text."


def test_references_in_any_case(starter):
    entry = last(starter, "- name: Cook\n  text: See [[GIVEN_names]].\n  favors: wITS\n  then: {Give: SPEAR}")
    game = starter.load()
    assert game.lookup.entry(entry.then[0].give[0]).name == "Spear"


@pytest.mark.parametrize("shape", ["- {}", "- name: {}"])
@pytest.mark.parametrize(
    "name",
    [
        "Rust and rail",
        "No",
        "1:30",
        "010",
        "1849",
        "1.50",
        "null",
        "~",
        "2001-01-01",
        "0x1F",
        "C#",
        "{{ 7*7 }}",
        "A & B",
    ],
)
def test_a_name_is_the_text_typed(starter, shape, name):
    assert last(starter, shape.format(name)).name == name


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        *((typed, "d6+1") for typed in ("D6 + 1", "1d6+1", "1 d6 +1", "1 + d6", "d6\xa0+\xa01")),
        *((typed, "1d4-1d4") for typed in ("1d4 − 1d4", "d4–d4")),
        ("4d6 drop lowest", "4d6 keep 3"),
        ("d%", "d100"),
        ("d6 keep lowest", "d6"),
    ],
)
def test_dice(starter, typed, same):
    assert last(starter, f"- name: X\n  damage: {typed}").damage == parse_dice(same)


@pytest.mark.parametrize("shape", ["- name: X\n  price: {}", "- {{name: X, price: {}, text: y}}"])
@pytest.mark.parametrize(
    ("typed", "number"),
    [("5", 5), ("$5", 5), ("$1,000", 1000), ("1,000,000", 10**6), ("+1", 1), ("−2", -2), ("£2.50", 2.5), ("010", 10)],
)
def test_numbers(starter, shape, typed, number):
    assert last(starter, shape.format(typed)).price == number


@pytest.mark.parametrize(("typed", "number"), [("$1,000", 1000), ("+1", 1), ("−1", -1), ("010", 10)])
def test_a_number_where_a_formula_may_stand(starter, typed, number):
    assert last(starter, f"- name: X\n  then:\n    - add: {typed}\n      to: money").then[0].add.constant == number


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Dark # a comment", "Dark"),
        ("[[gear]]", "[[gear]]"),
        ("Pasted\u2028text", "Pasted text"),
        ("See\n    https://example.org", "See\nhttps://example.org"),
        ('"Two\n    lines"', "Two lines"),
        ("|\n    # Heading\n    Room #3: dark", "# Heading\nRoom #3: dark"),
    ],
)
def test_text_that_only_looks_risky(starter, typed, text):
    assert last(starter, f"- name: X\n  text: {typed}").text == text


def test_a_negative_name_is_not_the_positive_one(starter):
    game = starter.write("shifts.yaml", "[-1, 0, 1]").load()
    assert [entry.name for entry in game.tables["shifts"].entries] == ["-1", "0", "1"]


def test_aliases_and_merges(starter):
    entry = last(starter, "- &cook {name: Cook, text: Boils., price: 2}\n- <<: *cook\n  name: Baker")
    assert (entry.name, entry.text, entry.price) == ("Baker", "Boils.", 2)
