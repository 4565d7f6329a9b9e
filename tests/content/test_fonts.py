"""A game's own fonts, as foundries name and pack them."""

import io

import pytest
from fontTools.ttLib import TTCollection, TTFont

from generator.content.files.folder import GameFolder
from generator.content.style.fonts import font_files
from generator.pages.rendering.assets import Assets
from generator.press.weasy import WeasyEngine
from tests.support.engines import lay_out
from tests.support.fonts import bar_font


def with_font(copy, name, data):
    game = copy("starter").write(name, data)
    game.replace("game.yaml", "look:", f"look:\n  label_font: {name}")
    return game


@pytest.mark.parametrize(
    "names",
    [
        ["Mine-Regular.ttf", "Mine-Italic.ttf", "Mine-Bold.ttf", "Mine-BoldItalic.ttf"],
        ["Mine.ttf", "Mine-Italic.ttf", "Mine-Bold.ttf", "Mine-BoldItalic.ttf"],
        ["Old Mine.TTF", "Old Mine Oblique.ttf", "old_mine_bold.otf", "Old Mine Bold Oblique.ttf"],
        ["Mine-Book.otf", "Mine-It.otf", "Mine-Bold.otf", "Mine-BoldIt.otf"],
        ["mine.ttf", "minei.ttf", "mineb.ttf", "minez.ttf"],
        ["Mine-VariableFont_wght.ttf", "Mine-Italic-VariableFont_wght.ttf"],
        ["Mine[wght].ttf", "Mine-Italic[wght].ttf"],
    ],
)
def test_a_familys_other_files_are_found(tmp_path, names):
    for name in [*names, "Mine-SemiBold.ttf", "Other-Bold.ttf"]:
        (tmp_path / name).write_bytes(bar_font(name=name))
    found = font_files(GameFolder(tmp_path), names[0])
    own_names = {style: TTFont(io.BytesIO(file.data))["name"].getDebugName(1) for style, file in found.items()}
    assert own_names == dict(zip(("Regular", "Italic", "Bold", "BoldItalic"), names, strict=False))


def test_a_damaged_file_beside_the_font_is_a_warning(copy):
    (warning,) = with_font(copy, "Mine.ttf", bar_font()).write("Mine-Bold.ttf", b"nonsense").load().warnings
    assert "Mine-Bold.ttf" in warning.cause


def test_a_large_collection_gives_its_first_font(copy):
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(bar_font(letter))) for letter in "狼塔"]
    collection.save(file := io.BytesIO())
    game = with_font(copy, "Mincho.ttc", file.getvalue() + bytes(20 * 2**20))
    game.append("book.yaml", "- name: Wolves\n  text: 狼 塔\n")
    (warning,) = game.load().warnings
    assert "塔" in warning.cause and "狼" not in warning.cause


def test_a_variable_fonts_bold_has_its_own_widths(copy):
    game = with_font(copy, "Mine.ttf", bar_font(variable=True)).load()
    assets = Assets(game.folder, game.settings.look)
    style = f'<style>{assets.font_faces()} p {{ font: 100px "Game Label" }}</style>'
    facts = lay_out(WeasyEngine(), style + "<p><span id=plain>llll</span><p><b id=bold>llll</b>", assets.files)
    boxes = facts["pages"][0]["anchors"]
    assert {name: round(box[2] - box[0]) for name, box in boxes.items()} == {"plain": 160, "bold": 200}
