"""Now boxes, the gear grid, short notes, empty sections, playbooks, half sheets, portraits and the roster."""

import io
import re
from pathlib import Path

import pikepdf
import pypdfium2
import pytest

from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.views.characters import CharacterView
from generator.views.playbook import Playbook
from tests.pages.test_sheet_sections import place_of
from tests.pages.test_sheets import lost_text
from tests.rules.helpers import tiny_game
from tests.support.commands import run
from tests.support.games import game
from tests.support.geometry import MM, faults, ink
from tests.support.pdfs import lines_of, page_texts, text_of
from tests.support.printing import party, print_document

pytestmark = pytest.mark.slow
FERRY = "night-ferry"


def fields(pdf):
    """Each form field's width in millimetres, by its name."""
    document = pikepdf.open(io.BytesIO(pdf))
    return {str(field.T): float(field.Rect[2] - field.Rect[0]) / MM for field in document.Root.AcroForm.Fields}


def test_what_is_lost_in_play_has_a_maximum_and_a_box_for_now():
    [crew] = party(game(FERRY), 1, wishes=["Pilot"])
    pdf = print_document(game(FERRY), "sheet", [crew], fillable=True).pdf
    document = pikepdf.open(io.BytesIO(pdf))
    values = {str(field.T): str(field.V) for field in document.Root.AcroForm.Fields}
    assert [(values[name], values[f"{name} (Now)"]) for name in ("Back", "Nerve")] == [
        (str(crew.numbers[name]), "") for name in ("back", "hp")
    ]
    assert "Obols (Now)" not in values and fields(pdf)["Back (Now)"] > 10


def test_a_misspelt_current_number(copy):
    ferry = copy(FERRY)
    line = ferry.replace("game.yaml", "[each stat, hp]", "[Hnds]")
    [problem] = ferry.load().warnings
    assert f"game.yaml:{line}" in str(problem) and 'Did you mean "Hands"' in str(problem)


@pytest.mark.parametrize(("slots", "free", "over"), [(10, [7, 8, 9, 10], 0), (7, [7], 0), (4, [], 2)])
def test_bulky_things_span_cells(copy, slots, free, over):
    ferry = copy(FERRY)
    ferry.replace("game.yaml", "slots: 10", f"slots: {slots}")
    stoker = party(game(FERRY), 1, wishes=["Stoker"])  # a chain of 5 and a shovel of 1
    sheet = print_document(ferry.load(), "sheet", stoker)
    cells = re.findall(
        r'class="piece ([\w-]+) in-grid( over)? cell" style="width:([\d.]+)%"><div[^>]*>(.*?)</b?', sheet.html
    )
    one = min(float(width) for _, _, width, _ in cells)
    assert sum(round(float(width) / one) for _, _, width, inside in cells if "Anchor chain" in inside) == 5
    assert [int(inside.removeprefix("<b>")) for kind, _, _, inside in cells if kind == "empty-slot"] == free
    assert sum(bool(is_over) for _, is_over, _, _ in cells) == over
    assert faults(sheet.pdf) == []


@pytest.mark.parametrize("count", [0, 1])
@pytest.mark.parametrize(("place", "most"), [("", 4), ("main", 2), ("top", 2)])
def test_eight_short_notes_share_lines(copy, count, place, most):
    ferry = copy(FERRY)
    ferry.append("game.yaml", f"  {place}: notes\n" * bool(place))
    pdf = print_document(ferry.load(), "sheet", party(game(FERRY), 1) * count).pdf
    labels = ("Build", "Face", "Hair", "Voice", "Coat", "Virtue", "Vice", "Wharf")
    assert len({round(place_of(pdf, label)[1] / 2.5) for label in labels}) <= most + 1
    assert sum(any(label in line for label in labels) for line in lines_of(pdf)) == most


@pytest.mark.parametrize("count", [0, 1])
def test_a_game_of_stats_alone_has_no_empty_section_or_column(tmp_path, count):
    (tmp_path / "game.yaml").write_text("title: Bare\ncreation:\n  - {roll: d6, into: each stat}\n")
    (tmp_path / "stats.yaml").write_text("[Grit, Guile]")
    bare = load_game(GameFolder(tmp_path))
    pdf = print_document(bare, "sheet", party(bare, 1) * count).pdf
    assert not {"Attacks", "Gear", "Abilities", "Companions"} & set(text_of(pdf).split())
    assert place_of(pdf, "Grit")[1] < 50 and place_of(pdf, "Notes")[0] < 20


@pytest.mark.parametrize("count", [0, 1])
def test_attacks_that_always_hit_have_no_column_for_a_roll(count):
    lines = lines_of(print_document(game(FERRY), "sheet", party(game(FERRY), 1) * count).pdf)
    assert any("Damage" in line for line in lines) and not any("RollDamage" in line for line in lines)


def test_a_playbook_has_its_gifts_and_its_options_and_a_file_of_its_own(copy):
    copy(FERRY)
    assert run("sheet", "--game", FERRY, "--with", "pilot", "--fillable", "--strict").exit_code == 0
    assert [path.name for path in Path("build", FERRY).glob("*.pdf")] == ["sheet-with-pilot.pdf"]
    pdf = Path("build", FERRY, "sheet-with-pilot.pdf").read_bytes()
    text = text_of(pdf)
    assert all(words in text for words in ("channel ran last night", "Boathook", "Chart case", "Choose 2", "Roll 1"))
    assert not any(words in text for words in ("Stoker", "Full steam", "Coal shovel"))
    ticks = ("Dead reckoning", "Shoal sense", "Tin locket", "Wet matches", "The Heron")
    assert {*ticks, "Owes", "Name", "Back"} <= fields(pdf).keys()
    assert faults(pdf) == []
    assert 'Did you mean "Pilot"' in run("sheet", "--game", FERRY, "--with", "Pilott").stderr


def test_a_playbook_takes_the_steps_that_its_entry_brings_about():
    stoker, caster = Playbook(game(FERRY), ["Stoker"]), Playbook(game(), ["Charm"])
    assert stoker.instructions == ["Add 2 to Nerve."]
    assert [[option.name for option in choice.options] for choice in stoker.choices] == [["Full steam", "Ember hands"]]
    assert [(choice.heading, len(choice.options)) for choice in caster.choices] == [
        ("Theme", len(game().tables["themes"].entries))
    ]
    assert Playbook(game(), ["Medicine"]).choices == []


def test_a_summons_is_printed_once():
    [rider] = party(game(), 1, wishes=["Conjuration", "Blue astral fire"])
    assert text_of(print_document(game(), "sheet", [rider]).pdf).count("long-legged hound") == 1


@pytest.mark.parametrize(("name", "paper"), [("frontier", "letter"), ("dungeon-electric", "a4")])
def test_half_sheets_go_two_to_a_page_and_lose_nothing(name, paper):
    characters = party(game(name), 5, seed="2")
    characters[1:1] = party(game(name), 1, 30, "long") if name == "frontier" else []
    pdf = print_document(game(name), "pregens", characters, roster=False, half_page=True, paper=paper).pdf
    texts = page_texts(pdf)
    for character in characters:
        own = [text for text in texts if f"Seed {character.seed} · No. {character.number}" in text]
        assert own and lost_text(game(name), character, own) == []
    assert sum(text.count("Seed 2") == 2 for text in texts) == 2
    assert faults(pdf) == []
    assert max(map(ink, pypdfium2.PdfDocument(pdf))) < 0.1


def test_a_blank_half_sheet_is_printed_twice():
    [text] = page_texts(print_document(game("starter"), "sheet", half_page=True).pdf)
    assert text.count("Hit Points") == 2


def test_the_sheets_and_the_roster_share_each_drawing_of_a_face():
    riders = party(game(), 6)
    document = pikepdf.open(io.BytesIO(print_document(game(), "pregens", riders).pdf))
    *sheets, roster = (page.Contents.read_bytes().decode() for page in document.pages)
    small = set(re.findall(r"q 0\.\d+ 0 0 0\.\d+ \S+ \S+ cm ?/(\w+) Do", roster))
    assert len(small) == len({drawing for rider in riders for drawing in rider.face.items()}) + 1  # and the frame
    assert small <= set(re.findall(r"/(\w+) Do", " ".join(sheets)))


@pytest.mark.parametrize(("name", "count"), [("frontier", 6), ("dungeon-electric", 12)])
def test_a_tableful_fills_one_page_of_the_roster(name, count):
    characters = party(game(name), count)
    document = pypdfium2.PdfDocument(print_document(game(name), "pregens", characters).pdf)
    assert len(document) == count + 1
    text = document[count].get_textpage()
    assert text.get_charbox(text.search(characters[-1].name).get_next()[0])[1] < 70 * MM


def test_fourteen_stats_keep_to_one_page_and_a_pack_does_not_hide_the_slots():
    stats = [f"Art{letter}" for letter in "abcdefghijklmn"]
    Path("many").mkdir()
    Path("many/game.yaml").write_text("title: Many\nvalues: {hp: HP}\nslots: 6\ncreation: [{give: Sack}]", "utf-8")
    Path("many/lists.yaml").write_text(f"stats: {stats}\nkit: [{{name: Sack, bonus: {{slots: 4}}}}]", "utf-8")
    pdf = print_document(load_game(GameFolder(Path("many"))), "sheet").pdf
    [text] = page_texts(pdf)
    assert all(stat in text for stat in stats) and "Slots: 6" in text and not faults(pdf)


@pytest.mark.parametrize(("more", "shown"), [("", ["+2", "+0", "−1"]), (", {add: 1, to: any stat}", ["", "", ""])])
def test_a_playbook_fills_in_the_stats_that_it_settles(more, shown):
    rules = tiny_game(f"creation: [{{choose: jobs}}{more}]", "jobs: [{name: Ox, kind: job, bonus: {Arm: 2, Head: -1}}]")
    assert [stat.text for stat in CharacterView(rules, None, ["Ox"]).stats] == shown
