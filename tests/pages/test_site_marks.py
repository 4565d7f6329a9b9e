"""Playing from a character's page in Chromium, and what becomes of the marks."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from PIL import Image

from generator.content.model.entries import Entry
from tests.support.commands import run
from tests.support.games import game
from tests.support.sites import BROKEN_WORDS, FILL_STORAGE, NASTY, build, stack

pytestmark = pytest.mark.slow

KIT = """
- {name: Lamp oil, boxes: {Uses: 2}}
- {name: Chalk, text: For marking doors., boxes: {Uses: 2}}
- {name: Wand, boxes: {Sparks: 2, Cracks: 3}}
- {name: Goat, hp: 4}
"""


@pytest.fixture
def kitted(copy):
    """A game in which everyone has the whole kit."""
    starter = copy("starter").write("kit.yaml", KIT)
    starter.replace("game.yaml", "creation:\n", "creation:\n  - give: [Lamp oil, Chalk, Wand, Goat]\n")
    return starter


@pytest.fixture
def play(kitted, tmp_path, visit):
    """Builds the game as it now is, and shows its first character in the same browser."""
    pages = []

    def built(**order):
        base = build(tmp_path / "site", kitted.load(), **order)
        if pages:
            pages[0].reload()
        else:
            pages.append(visit(base, "character-1.html"))
        return pages[0]

    return built


def box(page, label):
    return page.get_by_label(label, exact=True)


def tick(page, thing, label):
    return page.locator(".item, .stowed", has_text=thing).get_by_label(label)


def ticked(page):
    """Each ticked box, after the name that it is printed with."""
    name = "box => `${box.closest('.piece').querySelector('b').innerText} ${box.ariaLabel}`"
    return [found.evaluate(name) for found in page.locator(".character :checked").all()]


def set_aside(page):
    return page.locator(".set-aside:visible span").all_inner_texts()


def copied(page):
    page.get_by_role("button", name="Copy my marks").tap()
    return box(page, "Copy my marks").input_value()


def test_marks_outlive_a_reload_until_cleared(play):
    page = play()
    rolled = box(page, "Hit Points").input_value()
    tick(page, "Chalk", "Uses 2").tap()
    box(page, "Hit Points").fill("99")
    box(page, "Notes").fill(NASTY)
    page.reload()
    assert [box(page, label).input_value() for label in ("Hit Points", "Notes")] == ["99", NASTY]
    assert ticked(page) == ["Chalk Uses 2"]
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Start afresh").tap()
    page.reload()
    assert (ticked(page), box(page, "Hit Points").input_value(), box(page, "Notes").input_value()) == ([], rolled, "")
    assert all(word in asked[0] for word in ("box", "number", "notes"))


def test_two_tabs_keep_each_others_marks(play):
    page = play()
    other = page.context.new_page()
    other.goto(page.url)
    tick(page, "Chalk", "Uses 1").tap()
    other.locator(".character :checked").wait_for()
    tick(other, "Wand", "Sparks 1").tap()
    page.reload()
    assert ticked(page) == ["Chalk Uses 1", "Wand Sparks 1"]


def test_numbers_have_the_number_pad_and_buttons(on_disk, visit):
    page = visit(on_disk("frontier"), "character-1.html")
    assert [box(page, label).get_attribute("inputmode") for label in ("Hit Points", "Money")] == ["numeric", "decimal"]
    for label, typed, sign, result in (
        ("Hit Points", "0", "−", "−1"),
        ("Hit Points", "-1", "+", "0"),
        ("Hit Points", "3/9", "−", "2/9"),
        ("Money", "999", "+", "1,000"),
        ("Money", "1,000.50", "−", "999.50"),
    ):
        box(page, label).fill(typed)
        box(page, f"{label} {sign}1").tap()
        page.reload()
        assert box(page, label).input_value() == result


def test_a_wounded_animal_reads_2_of_4(play):
    page = play()
    box(page, "Goat −1").tap()
    box(page, "Goat −1").tap()
    number, whole = box(page, "Goat"), page.get_by_text("of 4", exact=True).bounding_box()
    assert number.input_value() == "2"
    assert 0 <= whole["x"] - number.bounding_box()["x"] - number.bounding_box()["width"] < 8
    assert page.locator(".creature-hp").inner_text().split() == ["HP", "−", "of", "4", "+"]


def test_notes_grow(play):
    page = play()
    box(page, "Notes").fill("A line.\n" * 15)
    for _ in range(2):
        assert box(page, "Notes").evaluate("box => box.scrollHeight <= box.clientHeight && box.clientHeight > 400")
        page.reload()


def test_marks_follow_their_things_through_edits(kitted, play):
    page = play()
    for thing, label in (("Chalk", "Uses 1"), ("Chalk", "Uses 2"), ("Wand", "Cracks 3")):
        tick(page, thing, label).tap()
    box(page, "Hit Points").fill("99")
    box(page, "Notes").fill("Owes Bo")
    kitted.replace("kit.yaml", "Uses: 2", "Uses: 5")
    kitted.replace("kit.yaml", "Sparks: 2", "Glow: 3, Sparks: 2")
    kitted.replace("game.yaml", "name: Hit Points", "name: Grit")
    kitted.write("labels.yaml", "notes: Jottings")
    assert ticked(play()) == ["Chalk Uses 1", "Chalk Uses 2", "Wand Cracks 3"]
    assert [box(page, label).input_value() for label in ("Grit", "Jottings")] == ["99", "Owes Bo"]

    kitted.replace("kit.yaml", "Cracks", "Splits")
    kitted.replace("kit.yaml", "Chalk", "Crayon")
    kitted.replace("game.yaml", "Chalk, Wand, Goat", "Wand, Crayon")
    assert ticked(play()) == ["Wand Splits 3", "Crayon Uses 1", "Crayon Uses 2"]
    assert set_aside(page) == []


def test_a_mark_whose_boxes_are_gone_is_shown_and_returns_with_them(kitted, play):
    tick(play(), "Wand", "Sparks 2").tap()
    kitted.replace("kit.yaml", "Sparks: 2, ", "")
    page = play()
    assert (ticked(page), set_aside(page)) == ([], ["Wand: Sparks → ✓ 2"])
    kitted.write("kit.yaml", KIT)
    assert (ticked(play()), set_aside(page)) == (["Wand Sparks 2"], [])


@pytest.mark.parametrize("other", [{"wishes": ["Shapeshift"]}, {"seed": "8"}, {"level": 3}])
def test_another_character_on_the_same_page_gets_a_clean_sheet(other, tmp_path, visit):
    page = visit(build(tmp_path, game(), "7", 4), "character-4.html")
    box(page, "Hit Points").fill("99")
    build(tmp_path, game(), **{"seed": "7", "count": 4} | other)
    page.reload()
    assert (box(page, "Hit Points").input_value() != "99", set_aside(page)) == (True, [])
    box(page, "Hit Points").fill("55")
    build(tmp_path, game(), "7", 4)
    page.reload()
    assert box(page, "Hit Points").input_value() == "99"


def store_as_released(page, marks):
    who = f"saddlestitch/starter/4/1/1/{page.locator('h1').inner_text()}/"
    page.evaluate("marks => { Object.assign(localStorage, marks) }", {who + name: mark for name, mark in marks.items()})


def test_the_first_releases_marks_are_kept_where_they_are_certain_and_offered_where_not(play):
    page = play()
    certain = {"tick|Sparks|2": "true", "number|Hit Points|1": "3", "notes|Notes|1": "Owes Bo", "text|Goat|1": "1"}
    store_as_released(page, certain | {"tick|Cracks|1": "false", "tick|Uses|3": "true", "number|Luck|1": "7"})
    for _ in range(2):
        page.reload()
        assert [box(page, label).input_value() for label in ("Hit Points", "Notes", "Goat")] == ["3", "Owes Bo", "1"]
        assert (ticked(page), set_aside(page)) == (["Wand Sparks 2"], ["Chalk: Uses → ✓ 1", "Luck → 7"])
    page.get_by_role("button", name="Put back").tap()
    page.get_by_role("button", name="Forget").tap()
    page.reload()
    assert (ticked(page), set_aside(page)) == (["Chalk Uses 1", "Wand Sparks 2"], [])


def test_full_storage_is_reported_and_loses_nothing(play):
    page = play()
    store_as_released(page, {"notes|Notes|1": "From before"})
    page.evaluate(FILL_STORAGE)
    for _ in range(2):
        page.reload()
        assert box(page, "Notes").input_value() == "From before"
    box(page, "Notes").fill("Typed since")
    warning = page.get_by_role("alert")
    assert "not being kept" in warning.inner_text()
    assert 0 < warning.bounding_box()["y"] < 690
    assert not page.get_by_text("stay in this browser").is_visible()
    assert "Typed since" in copied(page)

    page.evaluate("Object.keys(localStorage).forEach(key => key.startsWith('full') && localStorage.removeItem(key))")
    tick(page, "Chalk", "Uses 1").tap()
    assert not warning.is_visible()
    page.reload()
    assert box(page, "Notes").input_value() == "Typed since"


def test_a_browser_that_allows_no_storage_says_so_and_still_plays(play):
    page = play()
    page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })"
    )
    page.reload()
    box(page, "Goat −1").tap()
    assert page.get_by_role("alert").is_visible()
    assert "# Goat: 3 of 4" in copied(page)


def test_copied_marks_are_lines_of_a_characters_file(play):
    page = play()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    assert yaml.safe_load(copied(page)) is None
    for thing, label in (("Wand", "Sparks 2"), ("Wand", "Cracks 1"), ("Wand", "Cracks 2")):
        tick(page, thing, label).tap()
    box(page, "Hit Points").fill("1")
    box(page, "Coins").fill("0")
    box(page, "Coins −1").tap()
    box(page, "Notes").fill('Room #3: "dark"\n- and wet')
    text = copied(page)
    assert "# Hit Points: 1 / " in text  # which has a formula
    assert yaml.safe_load(text) == {
        "values": {"money": -1},
        "notes": {"Notes": 'Room #3: "dark"\n- and wet'},
        "items": [{"name": "Wand", "used": {"Sparks": 1, "Cracks": 2}}],
    }
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == text


def test_a_saved_character_keeps_its_marks_until_the_gm_changes_the_same_thing(kitted, play):
    pregen, other = stack(kitted.load())
    page = play()
    box(page, "Notes").fill("Owes Bo")
    ada = replace(pregen, file="ada", numbers=dict(pregen.numbers))
    assert box(play(party=[ada]), "Notes").input_value() == "Owes Bo"

    box(page, "Hit Points").fill("1")
    tick(page, "Chalk", "Uses 2").tap()
    ada.numbers["hp"] = 20
    ada = replace(ada, level=2, seed="", number=0, held_entries=ada.held_entries[1:])
    play(party=[ada])
    assert int(box(page, "Hit Points").input_value()) > 20
    assert (ticked(page), set_aside(page)) == (["Chalk Uses 2"], ["Hit Points → 1"])

    for renamed in ({"name": "Ada the Bold"}, {"file": "bold"}):
        ada = replace(ada, **renamed)
        assert box(play(party=[ada]), "Notes").input_value() == "Owes Bo"
    for party in ([replace(other, file="bold")], [replace(ada, file="twin"), ada]):
        assert box(play(party=party), "Notes").input_value() == ""


def test_a_pregen_that_was_kept_and_changed_at_once_is_offered_its_marks(kitted, play):
    box(play(), "Notes").fill("Owes Bo")
    pregen, _ = stack(kitted.load())
    swapped = [replace(pregen.held_entries[0], entry=Entry(name="Harp"), name="Harp"), *pregen.held_entries[1:]]
    page = play(party=[replace(pregen, file="ada", level=2, held_entries=swapped)])
    assert (box(page, "Notes").input_value(), set_aside(page)) == ("", ["Notes → Owes Bo"])


ADA = """
format: 1
game: starter
name: Ada
portrait: ada.png
conditions: [Dazed -1 {stat}]
items: [{items}]
"""


def test_a_party_shows_what_its_files_say_and_takes_back_the_copied_marks(kitted, tmp_path, visit):
    def publish(text):
        Path("party/ada-the-spy.yaml").write_text(text, "utf-8")
        result = run("site", "party")
        assert result.exit_code == 0, result.stderr
        [folder] = (tmp_path / "build" / "starter").glob("site-*")
        assert not any(b"the-spy" in file.read_bytes() for file in folder.rglob("*") if file.is_file())
        return folder.as_uri()

    Path("party").mkdir()
    Image.new("RGB", (60, 90), "teal").save("party/ada.png")
    stat = next(iter(kitted.load().stats.values())).name
    items = "{name: Stub, is: Chalk}, Chalk, 2 Lamp oil, {name: Wand, used: {Cracks: 1}}"
    page = visit(publish(ADA.format(stat=stat, items=items)), "character-1.html")
    assert all(page.get_by_text(words).is_visible() for words in ("Dazed", "usually +0", "Lamp oil ×2"))
    assert page.locator(".masthead img").evaluate("picture => picture.decode().then(() => picture.naturalWidth)")
    assert (ticked(page), page.evaluate(BROKEN_WORDS)) == (["Wand Cracks 1"], [])

    tick(page, "Wand", "Cracks 3").tap()
    box(page, "Coins").fill("1250.50")
    changes = copied(page)
    tick(page, "Stub", "Uses 1").tap()
    page.get_by_label("Uses 2").nth(1).tap()
    publish(ADA.format(stat=stat, items="").replace("items: []", changes) + "\n  - Chalk\n")
    page.reload()
    assert (ticked(page), box(page, "Coins").input_value()) == (
        ["Wand Cracks 1", "Wand Cracks 2", "Chalk Uses 2"],
        "1,250.50",
    )
    assert set_aside(page) == ["Stub: Uses → ✓ 1"]


def test_marks_stay_on_a_thing_that_has_left_the_game(kitted, play):
    pregen, _ = stack(kitted.load())
    tick(play(), "Chalk", "Uses 2").tap()
    held = [
        replace(h, entry=Entry(name="Chalk", boxes={"Uses": 2})) if h.entry.name == "Chalk" else h
        for h in pregen.held_entries
    ]
    assert ticked(play(party=[replace(pregen, held_entries=held)])) == ["Chalk Uses 2"]


def test_the_marks_of_a_namesake_are_offered(kitted, play):
    box(play(), "Notes").fill("Owes Bo")
    kitted.replace("kit.yaml", "{name: Goat, hp: 4}", "{name: Pig, hp: 2, text: Grunts.}")
    kitted.replace("game.yaml", "Wand, Goat", "Wand, Pig")
    page = play()
    assert box(page, "Notes").input_value() == ""
    page.get_by_role("button", name="Show them").tap()
    page.get_by_role("button", name="Put back").tap()
    page.reload()
    assert box(page, "Notes").input_value() == "Owes Bo" and not page.locator(".earlier").count()


def test_marks_go_with_a_pregen_that_was_levelled_before_it_was_published(kitted, play):
    pregen, _ = stack(kitted.load())
    page = play()
    tick(page, "Chalk", "Uses 2").tap()
    box(page, "Notes").fill("Owes Bo")
    stronger = {name: number + 1 for name, number in pregen.numbers.items()}
    play(party=[replace(pregen, file="ada", level=2, numbers=stronger, notes={"Notes": "Owes Bo"})])
    assert (ticked(page), set_aside(page), box(page, "Notes").input_value()) == (["Chalk Uses 2"], [], "")
