"""Portraits from layered drawings: who gets which, and that it stays theirs."""

import io
import shutil
from itertools import combinations
from pathlib import Path

import pytest
import resvg_py
from PIL import Image, ImageChops

from generator.content.pictures import read_picture
from generator.rules.faces import files_of
from generator.rules.making import CharacterOrder, deal_stack, roll_characters
from generator.saves.files import read_file
from generator.saves.restoring import restore
from generator.saves.stacks import latest_stack
from generator.views.as_json import as_json
from generator.views.characters import CharacterView
from tests.saves.helpers import RIDER, opened, stored
from tests.support.commands import complaints, run
from tests.support.games import game
from tests.support.pdfs import picture_of

pytestmark = pytest.mark.slow
DRAWN = ("frontier", "dungeon-electric")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 1000">{}</svg>'
SQUARE = SVG.format('<path fill="#646464" d="M0 0h800v1000h-800z"/>')
SHOWN_BY = {
    "A fine hat with a bullet hole": {"hat": "holed"},
    "A cavalry coat, insignia cut off": {"coat": "cavalry"},
    "Smoked glasses, day and night": {"extra": "smoked glasses"},
    "Gray braids and a gold tooth": {"hair": "gray braids", "mouth": "gold tooth"},
    "Dressed for a funeral": {"coat": "mourning"},
    "Sunburnt, freckled and grinning": {"extra": "sunburn", "mouth": "grin"},
    "A poncho of many patches": {"coat": "poncho"},
    "City shoes, ruined": {"coat": "city suit"},
    "Tall as a door and as talkative": {"mouth": "talking"},
    "Ink on every finger": {"extra": "ink"},
    "One blue eye, one brown": {"eyes": "odd"},
    "A buffalo coat, two sizes large": {"coat": "buffalo"},
    "Always eating an apple": {"extra": "apple"},
    "Spurs that make no sound": {},
    "A preacher's collar, upside down": {"coat": "preacher"},
    "Small, neat and watchful": {"coat": "neat", "eyes": "watchful"},
    "A red scarf, never removed": {"coat": "red scarf"},
    "Looks freshly struck by lightning": {"backdrop": "storm", "eyes": "startled"},
}


def stack(of, count=12, seed="1", **order):
    return list(deal_stack(of, CharacterOrder(seed, count, **order)))


def with_drawings(copy, *names):
    starter = copy("starter")
    for name in names:
        starter.write(f"art/faces/{name}.svg", SQUARE)
    return starter


def test_a_rider_is_drawn_as_the_look_says_and_nobody_else_is():
    party = stack(game(), 360)
    assert {rider.notes["Look"] for rider in party} == SHOWN_BY.keys()
    for rider in party:
        face, own = rider.face, rider.notes["Look"]
        assert SHOWN_BY[own].items() <= face.items()
        assert not any(shown.items() & face.items() for look, shown in SHOWN_BY.items() if look != own)
        assert not (face["eyes"] == "odd" and face.get("extra") == "eyepatch")
        assert not ("hat" in face and face["hair"].startswith(("topknot", "curls", "on end")))
        assert face["head"].endswith(face["neck"])
        assert face.get("beard", "stubble") == "stubble" or face["beard"].split()[-1] in face["hair"]


def test_an_adventurer_is_drawn_with_the_armor_and_weapon_on_the_sheet():
    rules = game("dungeon-electric")
    for one in stack(rules, 100):
        files, items = " ".join(files_of(rules, one.face)), {item.name.lower() for item in one.items}
        assert ("for leather armor" in files) == ("leather armor" in items)
        assert any(one.face["weapon"] in item for item in items)


@pytest.mark.parametrize(("name", "may"), [("Amos Pike", True), ("Ada Quill", False), ("Susan", False)])
def test_only_a_name_that_is_tagged_for_it_gets_a_beard(name, may):
    assert any("beard" in one.face for one in stack(game(), 30, names=[name] * 30)) == may


@pytest.mark.parametrize("name", DRAWN)
def test_every_face_is_whole(name):
    for one in stack(game(name), 300):
        assert one.face.keys() >= {"backdrop", "neck", "head", "age", "eyes", "nose", "mouth", "hair"}
        assert one.face.keys() & {"coat", "clothes"}


@pytest.mark.parametrize("name", DRAWN)
def test_no_two_of_twelve_look_alike_in_grey_at_the_size_of_a_thumbnail(name):
    def thumbnail(one):
        layers = "".join(game(name).folder.read(file).decode() for file in files_of(game(name), one.face))
        png = resvg_py.svg_to_bytes(SVG.format(layers), width=40, background="white", skip_system_fonts=True)
        return Image.open(io.BytesIO(bytes(png))).convert("L")

    for seed in "12345":
        for one, other in combinations(map(thumbnail, stack(game(name), seed=seed)), 2):
            assert sum(ImageChops.difference(one, other).histogram()[40:]) > 40 * 50 / 10


@pytest.mark.parametrize("name", DRAWN)
def test_the_drawings_are_small_and_print_as_vectors(name):
    folder = game(name).folder
    for path in folder.path.glob("art/faces/*/*"):
        printed = read_picture(folder, path.relative_to(folder.path).as_posix()).printable()[1]
        assert len(printed) < 8_000 and b"<image" not in printed


def test_a_few_drawings_still_give_twelve_different_faces(copy):
    rules = with_drawings(copy, *(f"{layer}/{name}" for layer in ("1 a", "2 b", "3 c") for name in "xyz")).load()
    for seed in "12345":
        assert len({tuple(one.face.values()) for one in stack(rules, seed=seed)}) == 12


def test_layers_go_by_their_numbers_and_some_are_left_out(copy):
    rules = with_drawings(copy, "10-Hat, 1 in 4/Top", "2 head/round", "sketches/old").load()
    faces = [CharacterView(rules, one).face for one in stack(rules, 200)]
    head, hat = "art/faces/2 head/round.svg", "art/faces/10-Hat, 1 in 4/Top.svg"
    assert set(faces) == {(head,), (head, hat)} and 30 < faces.count((head, hat)) < 70


def test_drawings_change_nothing_else_about_a_character(copy):
    bare = copy()
    shutil.rmtree(bare.path / "art/faces")
    rules = bare.load()
    for make in (deal_stack, roll_characters):
        order = CharacterOrder("9", 12, 3)
        assert [as_json(rules, one) for one in make(rules, order)] == [as_json(game(), c) for c in make(game(), order)]
    assert not any(CharacterView(rules, one).face for one in stack(rules))


def test_a_longer_or_higher_stack_begins_with_the_same_faces():
    assert [one.face for one in stack(game(), 4)] == [one.face for one in stack(game(), 9)[:4]]
    assert stack(game(), 1)[0].face == stack(game(), 1, level=3)[0].face


def test_a_face_stays_through_keeping_levelling_and_changes_to_the_drawings(copy):
    frontier = copy()
    party = stored(frontier.load())
    for number in range(30):
        frontier.write(f"art/faces/07 eyes/new {number}.svg", SQUARE).write(f"art/faces/20 fog/{number}.svg", SQUARE)
    (frontier.path / "art/faces/08 nose").rename(frontier.path / "art/faces/8 Nose")
    assert run("keep", "77", "2").exit_code == 0
    [path] = Path("characters").iterdir()
    assert run("level-up", path).exit_code == 0
    rules = frontier.load()
    before = {layer.lower(): name for layer, name in restore(rules, read_file(path).saved).character.face.items()}
    assert before == party[1].face
    assert [list(one.face.values()) for one in latest_stack(rules).party] == [list(c.face.values()) for c in party]

    next(frontier.path.glob(f"art/faces/05 head/{before['head']},*")).unlink()
    after = restore(frontier.load(), read_file(path).saved)
    changed = {layer for layer, name in after.character.face.items() if before[layer.lower()] != name}
    assert changed - {"neck"} == {"head"} and after.character.face["head"].endswith(after.character.face["neck"])
    assert [problem.warning for problem in after.problems] == [True]


def test_a_player_may_change_a_drawing_or_leave_one_out():
    restored = opened(game(), RIDER + "face: {Hat: Bowler, beard: none, extra: , nose: snubb, tail: long}")
    assert restored.character.face.keys() == {"hat", "nose"} and restored.character.face["hat"] == "bowler"
    assert len(restored.problems) == 2 and restored.problems[0].fix == 'Did you mean "snub"?'


def test_what_follows_a_changed_drawing_changes_with_it():
    typed = "face: {head: round deep, neck: pale, hair: parted dark, hair behind: mane red}"
    assert opened(game(), RIDER + typed).character.face == {"head": "round deep", "neck": "deep", "hair": "parted dark"}


def test_a_file_without_a_face_is_given_none_and_its_own_picture_wins():
    assert opened(game(), RIDER).character.face == {}
    assert opened(game(), RIDER + "face: {hat: bowler}\nportrait: me.png").character.face == {}


def test_check_reads_the_drawings_and_roll_does_not(copy):
    starter = with_drawings(copy, "1 head/round", "2 hat/cap, if rond", "2 hat/top", "2 hat/top, tall")
    starter.write("art/faces/1 head/torn.svg", "<svg").write("art/faces/1 head/new.psd", "8BPS")
    checked = run("check", "--game", "starter")
    assert checked.exit_code == 1
    for said in ("torn.svg", 'Did you mean "round"?', "never used", "PSD"):
        assert said in checked.stderr
    rolled = run("roll", "--game", "starter")
    assert rolled.exit_code == 0 and not complaints(rolled.stderr)


def test_a_poster_shows_the_face_that_it_names(copy):
    starter = with_drawings(copy, "1 head/round, if stout")
    starter.write("adventures/hunt.yaml", "name: Hunt\nhandout: {title: Wanted, face: [Odo, stout]}")
    assert run("adventure", "hunt", "--game", "starter").exit_code == 0
    page = picture_of(Path("build/starter/adventure-hunt.pdf").read_bytes(), 1, 20)
    assert page.histogram()[0x64] > page.width * page.height / 8
