import gc
import weakref
from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.pages.paper import PrintOptions
from generator.press.slotted import PieceTypesetter
from generator.preview.previewer import Previewer
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.printing import print_document

pytestmark = pytest.mark.slow

ORDER = CharacterOrder("7", 2)


@pytest.fixture
def starter(copy):
    return copy("starter")


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: game.replace("stats.yaml", "holding on", "holding on " + "and on " * 40),
        lambda game: game.write("style.css", ".piece { padding-bottom: 9mm }"),
        lambda game: game.replace("game.yaml", "paper: letter", "paper: a4"),
        lambda game: game.replace("game.yaml", "look:", "look:\n  text_font: Russo One"),
    ],
    ids=["text", "style", "paper", "font"],
)
def test_sheets_after_an_edit_are_those_of_a_fresh_build(starter, edit):
    previewer = Previewer(starter.load, PrintOptions())
    before = previewer.page("pregens", ORDER).html
    edit(starter)
    game = starter.load()
    fresh = print_document(game, "pregens", list(deal_stack(game, ORDER)), with_pdf=False).html
    assert previewer.page("pregens", ORDER).html == fresh != before


def test_only_changed_pieces_are_typeset_again(starter, monkeypatch):
    previewer = Previewer(starter.load, PrintOptions())
    previewer.page("pregens", ORDER)
    asked, typeset = [], PieceTypesetter.typeset
    monkeypatch.setattr(
        PieceTypesetter, "typeset", lambda self, settings: asked.extend(settings) or typeset(self, settings)
    )
    starter.replace("stats.yaml", "holding on", "letting go")
    previewer.page("pregens", ORDER)
    assert asked and all("letting go" in setting.html for setting in asked)


def test_a_typesetter_warning_stays_until_it_is_mended(starter):
    previewer = Previewer(starter.write("style.css", "p { colour: red }").load, PrintOptions())
    for _ in range(2):
        assert "colour" in previewer.page("sheet", ORDER).problems[0].cause
    with pytest.raises(UserError, match="colour"):
        Previewer(starter.load, PrintOptions(), strict=True).pdf("pregens", ORDER)
    assert not Path("stacks").exists()
    starter.write("style.css", "p { color: red }")
    assert not previewer.page("sheet", ORDER).problems


def test_a_mistake_that_shows_only_in_characters_is_told_beside_the_book(starter):
    line = starter.replace("game.yaml", "6 + Brawn", "6 // (Brawn - Brawn)")
    preview = Previewer(starter.load, PrintOptions()).page("book", ORDER)
    assert "Lantern and Rope" in preview.html
    assert [problem.place.line for problem in preview.problems] == [line]


def test_earlier_games_are_let_go(starter):
    games = []

    def open_game():
        games.append(weakref.ref(game := starter.load()))
        return game

    previewer = Previewer(open_game, PrintOptions())
    for name in ["pregens", "book", "cards"] * 4:
        previewer.page(name, ORDER)
    gc.collect()
    assert not any(game() for game in games[:-4])
