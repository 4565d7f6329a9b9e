import gc
import sys
import weakref
from pathlib import Path
from types import FunctionType, ModuleType

import pytest

from generator.common.errors import UserError
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.pages.paper import PrintOptions
from generator.press.pieces import PieceTypesetter
from generator.press.store import Store
from generator.preview.drawing import picture, words_and_links
from generator.preview.previewer import Previewer
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.pdfs import page_texts
from tests.support.printing import print_document
from tests.support.sharing import SharedEngine
from tests.support.store import sharing_previewer

pytestmark = pytest.mark.slow

ORDER = CharacterOrder("7", 2)


@pytest.fixture(scope="module")
def previewer():
    with sharing_previewer(load_game) as shared:
        yield shared


@pytest.fixture
def starter(copy):
    return copy("starter")


def test_sheets_after_an_edit_are_those_of_a_fresh_build(previewer, starter):
    folder, order = GameFolder(starter.path), CharacterOrder("7", 1)
    prints = {previewer.proof(folder, "pregens", order).pages[0]["fingerprint"]}
    for edit in (
        lambda: starter.replace("stats.yaml", "holding on", "holding on " + "and on " * 40),
        lambda: starter.write("style.css", ".piece { padding-bottom: 9mm }"),
        lambda: starter.replace("game.yaml", "paper: letter", "paper: a4"),
        lambda: starter.replace("game.yaml", "look:", "look:\n  text_font: Russo One"),
    ):
        edit()
        after, game = previewer.proof(folder, "pregens", order), starter.load()
        fresh = print_document(game, "pregens", list(deal_stack(game, order)), engine=SharedEngine()).pdf
        assert picture(previewer.printed("pregens", after.id).pdf, 0, 600, 800) == picture(fresh, 0, 600, 800)
        prints.add(after.pages[0]["fingerprint"])
    assert len(prints) == 5


def test_only_changed_pieces_are_typeset_again_and_only_their_pages_change(previewer, starter, monkeypatch):
    before = previewer.proof(GameFolder(starter.path), "cards", ORDER).pages
    asked, typeset = [], PieceTypesetter.typeset
    monkeypatch.setattr(PieceTypesetter, "typeset", lambda self, new: asked.extend(new) or typeset(self, new))
    starter.replace("gear.yaml", "Eats", "Nibbles")
    after = previewer.proof(GameFolder(starter.path), "cards", ORDER).pages
    assert asked and all("Nibbles" in piece.html for piece in asked)
    assert sum(one != other for one, other in zip(before, after, strict=True)) == 1
    assert (
        previewer.download(GameFolder(starter.path), "cards", ORDER)[1]
        == print_document(starter.load(), "cards", engine=SharedEngine()).pdf
    )


def test_a_warning_about_the_style_is_on_every_tab_once_until_it_is_mended(previewer, starter):
    starter.write("style.css", "h1 { colour: red }")
    for name in ("screen", "sheet", "sheet"):
        [problem] = previewer.proof(GameFolder(starter.path), name, ORDER).problems
        assert "colour" in problem.cause and problem.warning and problem.place.file.endswith("style.css")
    with sharing_previewer(load_game, strict=True) as strict, pytest.raises(UserError, match="colour"):
        strict.download(GameFolder(starter.path), "pregens", ORDER, "", True)
    assert not Path("stacks").exists()
    starter.write("style.css", "h1 { color: red }")
    assert not previewer.proof(GameFolder(starter.path), "sheet", ORDER).problems


def test_a_mistake_that_shows_only_in_characters_is_told_beside_the_book(previewer, starter):
    line = starter.replace("game.yaml", "6 + Brawn", "6 // (Brawn - Brawn)")
    assert previewer.proof(GameFolder(starter.path), "book", ORDER).pages
    assert [problem.place.line for problem in previewer.further_problems()] == [line]


def test_memory_stays_flat_from_save_to_save(starter):
    games, sizes, store = weakref.WeakSet(), [], Store(in_memory=10_000)
    previewer = Previewer(lambda folder: games.add(game := load_game(folder)) or game, PrintOptions(), store=store)
    starter.emptied().write("stats.yaml", "- {name: Brawn, text: holding on}")
    starter.write("book.yaml", "- {name: How to Play, text: '[[table: stats]]'}")
    for save in range(4):
        starter.replace("stats.yaml", "holding", f"holding {save}")
        starter.replace("book.yaml", "How to Play", f"How to Play {save}")
        for name in ("book", "sheet"):
            previewer.proof(GameFolder(starter.path), name, ORDER)
        if save in (1, 3):
            gc.collect()
            sizes.append(_size(previewer))
    previewer.close()
    assert sizes[1] - sizes[0] < 15_000  # less than one chapter
    assert len(games) < 8  # of 8: a few are in caches


def _size(previewer):
    """Of all that it holds, short of the code that it runs."""
    seen, waiting, size = set(), [previewer], 0
    while waiting:
        if id(thing := waiting.pop()) not in seen and not isinstance(thing, (type, ModuleType, FunctionType)):
            seen.add(id(thing))
            waiting += gc.get_referents(thing)
            size += sys.getsizeof(thing)
    return size


def test_a_game_that_is_only_a_book_offers_only_that(previewer, tmp_path):
    (tmp_path / "game.yaml").write_text("title: Notes")
    (tmp_path / "book.md").write_text("# Owls\n\nThey watch.\n\n# Moths\n\nThey flit.")
    assert previewer.proof(GameFolder(tmp_path), "book", ORDER).documents == ["book", "booklet", "changes"]
    assert not previewer.further_problems()
    with pytest.raises(UserError, match="only a book"):
        previewer.proof(GameFolder(tmp_path), "pregens", ORDER)


def test_new_words_are_told_apart_from_pages_that_only_moved(previewer, starter):
    def prose(word, lines):
        return "".join(f"    The {word} {'very ' * line}old.\n\n" for line in range(lines))

    starter.append("book.yaml", f"- name: Birds\n  text: |\n{prose('owl', 20)}    HERE\n\n{prose('jay', 20)}")
    previewer.proof(GameFolder(starter.path), "book", ORDER)
    starter.replace("foes.yaml", "hp: 12", "hp: 77")
    starter.replace("book.yaml", "    HERE", "    HERE\n\n    A heron" + " stands and waits" * 30)
    proof = previewer.proof(GameFolder(starter.path), "book", ORDER)
    texts, changes = page_texts(previewer.printed("book", proof.id).pdf), previewer.changes("book")
    assert [page for page, _ in changes["changed"]] == [page for page, text in enumerate(texts) if "stands and" in text]
    assert changes["moved"]
    assert any("77" in texts[page] for page in changes["renumbered"])


def test_a_hyphenated_word_is_found_whole(previewer, starter):
    words = "".join(f"{'a ' * count}counterrevolutionaries " for count in range(30))
    starter.append("book.yaml", f"- name: Words\n  text: {words}\n")
    pdf = previewer.printed("book", previewer.proof(GameFolder(starter.path), "book", ORDER).id).pdf
    [page] = (page for page, text in enumerate(page_texts(pdf)) if "counterrevolutionaries" in text)
    assert words not in page_texts(pdf)[page]
    assert words in "".join(line["words"] for line in words_and_links(pdf, page)["lines"])
