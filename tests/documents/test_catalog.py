"""A document is declared once."""

import re
from pathlib import Path

import pytest

from generator.documents.builder import Builder
from generator.documents.catalog import COMMANDS, DOCUMENTS, Audience, Document, every_job
from generator.pages.paper import PrintOptions
from tests.support.commands import run
from tests.support.games import ROOT, game
from tests.support.pdfs import page_texts
from tests.support.printing import one_part, party
from tests.support.sharing import SharedEngine


@pytest.mark.slow
def test_a_new_line_in_the_list_is_a_command_and_a_part_of_all_and_of_the_pack(monkeypatch):
    def note(job, press):
        return press(one_part(f"<p>A note on {job.game.settings.title}"))

    new = Document(note, Audience.PLAYERS, "A note.", in_pack=lambda pack: pack.part("notes"))
    for listing in (DOCUMENTS, COMMANDS):
        monkeypatch.setitem(listing, "notes", new)
    built = Builder([SharedEngine()]).build_all(every_job(game("starter"), PrintOptions(), party(game("starter"), 1)))
    printed = {job.name: document for job, document in built.items()}
    assert printed["pack"].parts["notes"] is printed["notes"]
    assert page_texts(printed["pack"].pdf)[-1] == "A note on Lantern and Rope"
    assert run("notes", "--game", "starter").stdout.split()[0] == str(Path("build/starter/notes.pdf"))


def test_make_has_a_target_for_each():
    assert set(COMMANDS) <= set(re.findall(r"^(\w+): ## ", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE))
