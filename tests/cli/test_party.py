"""Printing saved characters."""

import io
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops

from tests.saves.helpers import RIDER, written
from tests.support.commands import run
from tests.support.pdfs import page_texts, text_of

pytestmark = pytest.mark.slow
OUT = Path("build/frontier")
SCOUT = "format: 1\ngame: starter\nname: Bo\nstats: {Brawn: 0, Speed: 1, Wits: 2}\n"


@pytest.fixture
def party():
    Path("characters/dead").mkdir(parents=True)
    written(RIDER + "  - Rifle (2 used)\nconditions:\n  - Sore arm -1 Dexterity\n", "characters/ada.yaml")
    written(RIDER.replace("Ada Quill", "Bo Lusk").replace("level: 1", "level: 4"), "characters/Bo.yml")
    written(RIDER.replace("Ada Quill", "Cy Gone"), "characters/dead/cy.yaml")
    return Path("characters")


def photo(path):
    exif = Image.Exif()
    exif[0x010F] = "SECRET CAMERA"
    Image.new("RGB", (300, 400), "#c00000").save(path, "JPEG", exif=exif)


def every_byte():
    return b"".join(path.read_bytes() for path in OUT.rglob("*") if path.is_file())


def test_sheets_and_a_roster(party):
    assert run("sheet", party, party / "ada.yaml", "--strict").exit_code == 0
    ada, bo, roster = page_texts(OUT / "sheet-party.pdf")
    assert "Debilities Sore arm Dexterity −1" in ada and "usually +2" in ada and "Debilities" not in bo
    assert "Bo Lusk Player 4 +1 +2" in roster and "No." not in roster and "Seed" not in roster and "Sore arm" in roster
    assert (OUT / "sheet-party.html").read_text("utf-8").count('class="tick ticked"') == 2


def test_used_boxes_are_ticked_in_a_form(party):
    run("sheet", party / "ada.yaml", "--fillable")
    with pikepdf.open(OUT / "sheet-ada.pdf") as pdf:
        ammo = [field for field in pdf.Root.AcroForm.Fields if str(field.T).startswith("Ammo")]
        assert [field.V != "/Off" for field in ammo] == [True, True, False]


def test_cards_have_their_owner_and_their_choices(party):
    written(RIDER + "  - {name: Pan, text: Cast iron.}\n  - Rifle\n", party / "ada.yaml")
    assert run("cards", party / "ada.yaml").exit_code == 0
    text = text_of(OUT / "cards-ada.pdf")
    assert text.count("Ada Quill") == 4 and "Favored weapon Rifle" in text and "d6+3" in text and "Cast iron" in text


def test_they_replace_nothing_of_the_stack(party):
    run("pregens", "--seed", 7, "--count", 1)
    stacks = {path: path.read_bytes() for path in Path("stacks").rglob("*.*")}
    assert run("pack", party, "--seed", 7).exit_code == 0
    text = text_of(OUT / "pack-party.pdf")
    assert "Bo Lusk" in text and "roster" in text and "Blank sheets" not in text and "Cy Gone" not in text
    assert {path: path.read_bytes() for path in Path("stacks").rglob("*.*")} == stacks
    assert not (OUT / "pack.pdf").exists()


def test_the_site_has_them_and_nothing_of_the_gms(copy):
    starter = copy("starter")
    starter.write("gm/loot.yaml", "- {name: Black key, text: XYZZY opens the tomb.}\n")
    starter.write("market.yaml", "- {name: Spyglass, text: Sees far.}\n- {name: Almanac, text: PLUGH}\n")
    photo("bo.jpg")
    written(SCOUT + "portrait: bo.jpg\nitems: [a black key, Spyglass, {name: Old key, is: Black key}]\n", "bo.yaml")
    result = run("site", "bo.yaml")
    assert result.exit_code == 0 and "is for the GM alone" in result.stderr and "text:" in result.stderr
    site = Path("build/starter/site-bo")
    everything = b"".join(path.read_bytes() for path in site.rglob("*.*") if path.suffix != ".pdf")
    everything += " ".join(map(text_of, site.glob("*.pdf"))).encode()
    assert b"Sees far." in everything and b"black key" in everything
    assert not any(secret in everything for secret in (b"XYZZY", b"PLUGH", b"SECRET CAMERA"))
    assert not Path("stacks").exists() and not site.with_name("site").exists()
    run("clean")
    assert not site.exists()


@pytest.mark.parametrize("typed", ["Ada Q.JPG", "ada q.jpg", "characters/Ada Q.JPG"])
def test_a_portrait_is_printed_without_its_metadata(party, typed):
    photo(party / "Ada Q.JPG")
    written(RIDER + f"portrait: {typed}\n", party / "ada.yaml")
    assert run("sheet", party / "ada.yaml", "--strict").exit_code == 0
    [picture] = (OUT / "assets").glob("ada*")
    assert Image.open(io.BytesIO(picture.read_bytes())).size == (300, 400) and b"SECRET CAMERA" not in every_byte()
    assert picture.name in (OUT / "sheet-ada.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("adda.jpg", 'Did you mean "ada.jpg"?'),
        ("../outside.jpg", "outside"),
        ("link.jpg", "outside"),
        ("gm/villain.jpg", "for the GM alone"),
        ("broken.jpg", "broken.jpg"),
        ("x" * 5000, "no picture"),
    ],
    ids=range(6),
)
def test_a_portrait_that_cannot_be_used(party, copy, typed, message):
    (folder := copy().path / "gm").mkdir(exist_ok=True)
    for path in (party / "ada.jpg", "outside.jpg", folder / "villain.jpg"):
        photo(path)
    (party / "broken.jpg").write_text("no picture")
    (party / "link.jpg").symlink_to(Path("outside.jpg").resolve())
    written(f"portrait: {typed}\n{RIDER}", party / "ada.yaml")
    result = run("sheet", party / "ada.yaml")
    assert result.exit_code == 1 and "ada.yaml:1" in result.stderr and message in result.stderr


def test_a_folder_of_two_games(party):
    written(SCOUT, party / "scout.yaml")
    assert "--game NAME picks them" in run("sheet", party).stderr
    assert run("sheet", party, "--game", "starter").exit_code == 0
    assert len(page_texts("build/starter/sheet-party.pdf")) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pack", "characters", "--count", 3], "Leave out --count"),
        (["site", "characters", "--level", 1], "Leave out --level"),
        (["cards", "empty"], "no characters"),
        (["pack", "characters", "--adventure", "next-twon"], 'Did you mean "next-town"?'),
        (["pack", "--players", 0], "from 1 to"),
    ],
)
def test_what_makes_no_sense(party, arguments, message):
    Path("empty").mkdir()
    result = run(*arguments)
    assert result.exit_code == 1 and message in result.stderr


def test_a_full_length_figure_keeps_its_head(party):
    figure = Image.new("RGB", (200, 600), "white")
    figure.paste("#00ff00", (60, 5, 140, 45))
    figure.save(party / "tall.png")
    written(RIDER + "portrait: tall.png\n", party / "ada.yaml")
    assert run("sheet", party / "ada.yaml").exit_code == 0
    page = pypdfium2.PdfDocument(OUT / "sheet-ada.pdf")[0].render(scale=2).to_pil().convert("RGB")
    red, green, _ = page.split()
    left, top, right, bottom = ImageChops.subtract(green, red, offset=-200).getbbox()
    assert (bottom - top) / (right - left) == pytest.approx(40 / 80, abs=0.05)


def test_a_later_evenings_pack_has_only_the_party_and_its_adventure(copy):
    starter = copy("starter")
    starter.write("pack.yaml", "advice: Be kind to newcomers.\n")
    starter.write("adventures/snow-hill.md", "# Snow Hill\n\nIt thaws.\n\n## Letter: Dear Bo\n\nCome soon.\n")
    path = written(SCOUT, "bo.yaml")
    assert run("pack", path, "--adventure", "Snow Hill", "--strict").exit_code == 0
    front, sheet, adventure, letter = page_texts("build/starter/pack-snow-hill-bo.pdf")
    assert "Handouts" in front and "newcomer" not in front and "screen" not in front
    assert "Bo" in sheet and "It thaws" in adventure and "Come soon" in letter


def test_a_folder_raises_whoever_is_due(party):
    written(RIDER.replace("money: 3", "xp: 12"), party / "ada.yaml")
    before = (party / "Bo.yml").read_bytes()
    result = run("level-up", party)
    assert "Ada Quill is now level 2" in result.stdout and "Bo Lusk is not due" in result.stdout
    assert "xp: 2" in (party / "ada.yaml").read_text() and (party / "Bo.yml").read_bytes() == before
    assert "Nobody is due" in run("level-up", party).stderr and "level: 2" in (party / "ada.yaml").read_text()


def test_a_folder_is_raised_whole_or_not_at_all(party):
    due = RIDER.replace("money: 3", "xp: 12")
    files = [written(due, party / name) for name in ("ada.yaml", "Bo.yml")]
    assert run("level-up", party, "--ask", answers="1\n").exit_code == 1
    assert [file.read_text() for file in files] == [due, due]


def test_nobody_is_due_a_level_that_has_no_cost(party):
    scout = written(SCOUT, party / "scout.yaml")
    assert "Nobody is due" in run("level-up", party, "--game", "starter").stderr and scout.read_text() == SCOUT


def test_a_copied_id_is_refused(party):
    for name in ("ada.yaml", "Bo.yml"):
        written(f"id: same\n{RIDER}", party / name)
    assert "Bo.yml:1: error: This has the same id" in run("level-up", party).stderr
