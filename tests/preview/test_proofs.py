import gc
import weakref
from pathlib import Path

import pytest

from generator.content.problems import UserError
from generator.jobs.shop import Shop
from generator.pages.edition import Printing
from generator.press.typesetting import Galleys
from generator.preview.proofs import Proofs
from generator.rules.making import Order, deal_stack

ORDER = Order("7", 2)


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
    proofs = Proofs(starter.load, Printing())
    before = proofs.page("pregens", ORDER).html
    edit(starter)
    game = starter.load()
    fresh = Shop(game, Printing(), with_pdf=False).pregens(list(deal_stack(game, ORDER))).html
    assert proofs.page("pregens", ORDER).html == fresh != before


def test_only_changed_pieces_are_typeset_again(starter, monkeypatch):
    proofs = Proofs(starter.load, Printing())
    proofs.page("pregens", ORDER)
    asked, typeset = [], Galleys.typeset
    monkeypatch.setattr(Galleys, "typeset", lambda self, settings: asked.extend(settings) or typeset(self, settings))
    starter.replace("stats.yaml", "holding on", "letting go")
    proofs.page("pregens", ORDER)
    assert asked and all("letting go" in setting.html for setting in asked)


def test_a_typesetter_warning_stays_until_it_is_mended(starter):
    proofs = Proofs(starter.write("style.css", "p { colour: red }").load, Printing())
    for _ in range(2):
        assert "colour" in proofs.page("sheet", ORDER).problems[0].cause
    with pytest.raises(UserError, match="colour"):
        Proofs(starter.load, Printing(), strict=True).pdf("pregens", ORDER)
    assert not Path("stacks").exists()
    starter.write("style.css", "p { color: red }")
    assert not proofs.page("sheet", ORDER).problems


def test_a_mistake_that_shows_only_in_characters_is_told_beside_the_book(starter):
    line = starter.replace("game.yaml", "6 + Brawn", "6 // (Brawn - Brawn)")
    proof = Proofs(starter.load, Printing()).page("book", ORDER)
    assert "Lantern and Rope" in proof.html
    assert [problem.place.line for problem in proof.problems] == [line]


def test_earlier_games_are_let_go(starter):
    games = []

    def open_game():
        games.append(weakref.ref(game := starter.load()))
        return game

    proofs = Proofs(open_game, Printing())
    for name in ["pregens", "book", "cards"] * 4:
        proofs.page(name, ORDER)
    gc.collect()
    assert not any(game() for game in games[:-4])
