"""The pictures that an owner adds, named and saved as people really do."""

import io

import pytest
from PIL import Image

from generator.content.pictures.cards import CardPictures
from generator.documents.checking import try_pictures
from generator.layout.documents import PageRoom
from generator.pages.book.spots import spot_overlays
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from tests.support.printing import party


def png(size=(8, 10), colour="white", mode="RGB"):
    Image.new(mode, size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("Coyote's luck", ["coyotes-luck", "coyote-s-luck", "Coyote’s Luck", "CoyotesLuck"]),
        ("Moth & candle", ["moth-and-candle", "moth-candle", "moth_&_candle"]),
        ("Moth and candle", ["moth & candle"]),
        ("Épée", ["epee", "e\u0301pe\u0301e"]),
    ],
)
def test_an_entry_finds_its_picture_however_the_name_is_typed(copy, name, files):
    starter = copy("starter")
    for file in (f"art/cards/{file}.png" for file in files):
        assert CardPictures(starter.write(file, png()).load().folder).of(name) == file
        (starter.path / file).unlink()


def test_the_exact_name_wins(copy):
    starter = copy("starter").write("art/cards/pate.png", png()).write("art/cards/pâté.png", png())
    pictures = CardPictures(starter.load().folder)
    assert [pictures.of(name) for name in ("Pate", "Pâté", "Plate")] == ["art/cards/pate.png", "art/cards/pâté.png", ""]


def test_check_names_a_near_miss_but_not_a_leftover(copy):
    starter = copy("starter").write("odds.yaml", "- Coyote's luck\n")
    rules = starter.write("art/cards/coyote-luck.png", png()).write("art/cards/zeppelin.png", png()).load()
    [warning] = try_pictures(rules)
    assert warning.fix == 'If it is for "Coyote\'s luck", rename it coyote-s-luck.png' and not rules.warnings


def test_check_names_a_layer_that_hides_the_rest(copy):
    starter = copy("starter").write("art/faces/1 head/plain.png", png())
    starter.write("art/faces/2 hat/clear.png", png(colour=(0, 0, 0, 0), mode="RGBA"))
    starter.write("art/faces/2 hat/scan.png", png()).write("art/faces/2 hat/flat.png", png(mode="RGBA"))
    warnings = try_pictures(starter.load())
    assert sorted(str(one.place.file).rpartition("/")[2] for one in warnings) == ["flat.png", "scan.png"]
    assert all("hides the layers under it" in one.cause for one in warnings)


@pytest.mark.slow
def test_the_manuals_green_bowler(copy):
    frontier = copy().write("looks.yaml", "- A green bowler, never doffed\n- Bald as an egg\n- Plain\n")
    clear = png(colour=(0, 0, 0, 0), mode="RGBA")
    frontier.write("art/faces/13 hat, 3 in 5/green bowler, for a green bowler, never doffed, unless hair.png", clear)
    rules = frontier.write("art/faces/10 hair/bald, for bald as an egg.png", clear).load()
    assert not [one for one in try_pictures(rules) if "green bowler" in f"{one.place} {one.cause}"]
    seen = {
        (one.notes["Look"], one.face.get("hat") == "green bowler", one.face.get("hair") in (None, "bald"))
        for one in party(rules, 20)
    }
    assert seen == {
        ("A green bowler, never doffed", True, True),
        ("Bald as an egg", False, True),
        ("Plain", False, False),
    }


def test_a_spot_is_never_enlarged_until_it_blurs(copy):
    starter = copy("starter")
    for old in starter.path.glob("art/spots/*"):
        old.unlink()
    rules = starter.write("art/spots/boot.png", png((200, 100))).write("art/spots/cart.png", png((300, 150))).load()
    pages = [PageRoom(width=113, height=183, free=150, ids=())] * 3
    [overlay] = spot_overlays(Renderer(rules, PrintOptions(), in_book=True), pages)
    assert "width:50.8mm;height:25.4mm" in overlay.html and overlay.scale == 1  # two inches at 150 to the inch
    assert [one.cause for one in rules.warnings] == [
        '"art/spots/boot.png" has too few pixels to print sharply, so it is left out.'
    ]


@pytest.mark.parametrize(("colour", "has_panel"), [("#3a68c0", True), ("#f0e8d8", False)])
def test_only_a_dark_cover_gets_a_panel_behind_its_words(copy, colour, has_panel):
    starter = copy("starter").write("art/cover.png", png((60, 90), colour))
    starter.replace("game.yaml", "# cover: art/cover.png", "cover: art/cover.png")
    assert ("backed" in Renderer(starter.load(), PrintOptions()).macro("covers.html", "front_cover")) == has_panel
