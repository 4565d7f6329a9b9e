"""Every output says the same of an entry or a character."""

from pathlib import Path

import pytest

from generator.content.model.entries import EntryFacts
from generator.pages.site import site
from generator.rules.character import Character, HeldEntry
from generator.saves.files import parse_file
from generator.saves.recording import record
from generator.saves.restoring import restore
from generator.saves.yaml_text import file_text
from tests.support.games import game
from tests.support.pdfs import text_of
from tests.support.printing import party, print_document


@pytest.mark.slow
@pytest.mark.parametrize(
    "entry",
    ["{name: Zither, damage: d6, brief: Sings when swung}", "{name: Zither, then: {pick: tunes, into: Tune}}"],
    ids=["weapon", "part"],
)
def test_an_entry_with_only_a_brief_keeps_its_words(copy, entry):
    starter = copy("starter").write("finds.yaml", f"finds: [{entry}]\ntunes: [{{name: Reel, brief: Sings when swung}}]")
    starter.replace("game.yaml", "\ncreation:\n", "\ncreation:\n  - pick: finds\n")
    edited = starter.load()
    stack = party(edited, 1)
    assert "Sings when swung" in text_of(print_document(edited, "pregens", stack).pdf)
    assert b"Sings when swung" in site(edited, stack, {})[f"character-{stack[0].id}.html"]
    assert "Sings when swung" in print_document(edited, "book", with_pdf=False).html


def test_a_fact_of_an_entry_needs_no_second_listing_to_be_saved(copy):
    facts = "text: T, brief: B, details: {D: [x]}, tags: [t], stat: Wits, skill: Brawn, damage: d8 deep, attack: bite"
    more = "counts_as: Spear, hp: 4, armor: 1, bonus: {hp: 2}, boxes: {Uses: 3}, slots: 2, stats: {Wits: 3}"
    starter = copy("starter").write("finds.yaml", f"- {{name: Dingo, {facts}, {more}}}")
    edited = starter.load()
    dingo = edited.lookup.entry("Dingo")
    assert {*dingo.facts(), "name", "lines"} == set(EntryFacts.model_fields)
    saved = file_text(record(edited, Character("Ada", held_entries=[HeldEntry(dingo, "Dingo")])))
    [item] = restore(game("starter"), parse_file(Path("ada.yaml"), saved.encode()).saved).character.items
    assert item.entry.facts() == dingo.facts() | {"tags": ("t", "finds")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "$12,345.50"), ("de", "$12.345,50"), ("fr-CA", "$12\xa0345,50"), ("tlh", "$12,345.50")],
)
def test_amounts_are_written_as_the_language_writes_them(copy, language, written):
    frontier = copy()
    frontier.replace("game.yaml", "paper: letter", f"language: {language}")
    assert frontier.load().amount(12345.5) == written
