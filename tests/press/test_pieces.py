"""Sheets and cards whose pieces come from the store."""

import io
import random
import re

import pikepdf
import pytest

from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.pages.paper import PrintOptions
from generator.press.store import Store
from generator.press.weasy import WeasyEngine
from tests.support.games import Copy
from tests.support.pdfs import letters, picture_of, text_of
from tests.support.printing import party
from tests.support.sharing import SharedEngine

pytestmark = pytest.mark.slow


class Counting(SharedEngine):
    def __init__(self):
        super().__init__()
        self.bodies = []

    def set_pieces(self, html, assets):
        self.bodies.append(html.rpartition("</style>")[2])
        return super().set_pieces(html, assets)


@pytest.fixture
def starter(tmp_path):
    return Copy(tmp_path, "starter")


def build(copy, document, folder=None, engines=None, seed="7"):
    """Print as a command would, with a store that has only what is in the folder."""
    game, store = copy.load(), Store(folder)
    characters = party(game, 2, seed=seed) if document == "pregens" else ()
    builder = Builder(engines or [SharedEngine()], store=store)
    printed = builder.build(Job(document, game, PrintOptions(), tuple(characters)))
    store.save()
    return printed, builder.warnings


@pytest.mark.parametrize("document", ["pregens", "cards"])
def test_a_rebuild_gives_a_clean_builds_bytes_after_edits_and_damage(starter, tmp_path, document):
    dice, folder, seen = random.Random(29), tmp_path / "store", set()
    engines = [WeasyEngine()]
    build(starter, document, folder, engines)
    for turn in range(2):
        starter.replace("gear.yaml", "text: ", "text: " + "Quartz jig. " * dice.randrange(1, 9))
        files = sorted(folder.iterdir())
        for file in dice.sample(files, len(files) // 4):
            data, other = file.read_bytes(), dice.choice(files).read_bytes()
            file.write_bytes(dice.choice([b"", data[:-9], data.replace(b"1", b"2"), other]))
        rebuilt, _ = build(starter, document, folder, engines, seed=str(turn))
        clean, _ = build(starter, document, seed=str(turn))
        assert (rebuilt.pdf, rebuilt.html) == (clean.pdf, clean.html)
        seen.add(rebuilt.pdf)
    assert len(seen) == 2


def test_only_the_card_that_changed_is_typeset_again(starter, tmp_path):
    build(starter, "cards", tmp_path / "store")
    starter.replace("gear.yaml", "Fifty feet.", "Sixty feet.")
    printed, _ = build(starter, "cards", tmp_path / "store", [engine := Counting()])
    assert "sixtyfeet" in letters(text_of(printed.pdf))
    assert {re.sub(r"<[^>]*>", "", body).strip() for body in engine.bodies} == {"Sixty feet."}


def test_a_new_style_is_not_taken_from_the_store(starter, tmp_path):
    before, _ = build(starter, "sheet", tmp_path / "store")
    starter.append("style.css", "\n.piece { color: #00c }")
    after, _ = build(starter, "sheet", tmp_path / "store")
    assert picture_of(after.pdf) != picture_of(before.pdf)


def test_stored_pieces_still_give_the_warnings_of_their_style(starter, tmp_path):
    starter.write("style.css", "\nh1 { colour: red }")
    first, warnings = build(starter, "sheet", tmp_path / "store")
    again, repeated = build(starter, "sheet", tmp_path / "store", [engine := Counting()])
    assert (again.pdf, repeated, engine.bodies) == (first.pdf, warnings, [])
    assert [(warning.place.line, "colour" in warning.cause) for warning in warnings] == [(2, True)]


def test_a_piece_with_a_letter_that_the_games_fonts_lack_is_typeset_each_time(starter, tmp_path):
    starter.replace("gear.yaml", "Fifty feet.", "Fifty \u0416\u05d0 feet.")
    first, _ = build(starter, "cards", tmp_path / "store")
    again, _ = build(starter, "cards", tmp_path / "store", [engine := Counting()])
    assert again.pdf == first.pdf
    assert any("\u05d0" in body for body in engine.bodies)


def test_a_counter_starts_afresh_in_each_piece(starter):
    css = 'body { counter-reset: n } .facts::after { counter-increment: n; content: " #" counter(n) }'
    printed, _ = build(starter.write("style.css", css), "cards")
    numbers = re.findall(r"#(\d+)", text_of(printed.pdf))
    assert len(numbers) > 1 and set(numbers) == {"1"}


def test_css_in_a_games_words_does_not_change_its_fonts(starter):
    def fonts():
        pdf = pikepdf.open(io.BytesIO(build(starter, "cards", engines=[WeasyEngine()])[0].pdf))
        things = (thing for thing in pdf.objects if isinstance(thing, pikepdf.Dictionary))
        return {str(thing.FontName).partition("+")[2] for thing in things if "/FontName" in thing}

    usual = fonts()
    starter.replace("gear.yaml", "Fifty feet.", "Fifty @font-face feet.")
    assert usual and fonts() == usual


def test_a_tag_in_a_comment_of_the_style_changes_nothing(starter):
    blue, _ = build(starter.write("style.css", ".piece { color: #00c }"), "sheet")
    commented, _ = build(starter.write("style.css", "/* From a <style> tag. */ .piece { color: #00c }"), "sheet")
    assert picture_of(commented.pdf) == picture_of(blue.pdf)
