"""The layers of a map that are left off the players' copy."""

import pytest

from generator.content.pictures import read_picture
from tests.support.commands import run

MAP = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape"
viewBox="0 0 200 100"><rect x="11" width="20" height="20"/>{}</svg>"""
DOT = '<circle cx="150" cy="50" r="37"/>'


def players_copy(copy, layer):
    folder = copy("starter").write("art/m.svg", MAP.format(layer)).load().folder
    return read_picture(folder, "art/m.svg").printable(without_key=True)[1]


@pytest.mark.parametrize(
    "opening",
    [
        '<g id="secrets">',
        '<g id="gm-key">',
        '<g i:label="GM notes" id="layer2">',
        '<g data-name="Secret doors">',
        '<g id="Secret_x20_doors_1_">',
        '<g id="secretDoors">',
        '<g id="KEY2">',
        '<g class="red for-dm">',
        '<g i:label="The GM\'s">',
        '<g class="layer"><title>Secrets</title>',
    ],
)
def test_these_are_the_gms(copy, opening):
    drawing = players_copy(copy, f"{opening}{DOT}</g>")
    assert b"circle" not in drawing and b"rect" in drawing


@pytest.mark.parametrize("name", ["monkey", "Keystone", "secretary", "admin", "magma", "x7gm2q"])
def test_these_are_not(copy, name):
    assert b"circle" in players_copy(copy, f'<g id="{name}">{DOT}</g>')


@pytest.mark.slow
def test_each_build_says_which_layers_went(copy):
    layers = f'<g id="secrets">{DOT}</g><g i:label="GM notes">{DOT}</g><g id="monkey">{DOT}</g>'
    starter = copy("starter").write("adventures/m.svg", MAP.format(layers))
    starter.write("adventures/mill.yaml", "name: Mill\nmap: m.svg\nhandout: {kind: map, title: The vale}")
    for _ in ("typeset", "from the store"):
        result = run("adventure", "--strict")
        assert result.exit_code == 0 and 'm.svg leaves out these layers: "secrets", "GM notes".' in result.stderr
