"""Playing from a character's page in Chromium, and what becomes of the marks."""

from dataclasses import replace

import pytest

from generator.content.model.entries import Entry
from tests.support.sites import FILL_STORAGE, NASTY, build, sheet, stack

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
            pages[0].goto(f"{base}/{sheet(base)}")
        else:
            pages.append(visit(base, sheet(base)))
        return pages[0]

    return built


def box(page, label):
    return page.get_by_label(label, exact=True)


def tick(page, thing, label):
    return page.locator(".item, .stowed", has_text=thing).get_by_label(label)


def ticked(page):
    """Each ticked box, after the name that it is printed with."""
    name = "box => `${box.closest('.piece').querySelector('b')?.innerText ?? ''} ${box.ariaLabel}`.trim()"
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
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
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


def test_a_wounded_animal_reads_2_of_4_and_notes_grow(play):
    page = play()
    box(page, "Goat −1").tap()
    box(page, "Goat −1").tap()
    number, whole = box(page, "Goat"), page.get_by_text("of 4", exact=True).bounding_box()
    assert number.input_value() == "2"
    assert 0 <= whole["x"] - number.bounding_box()["x"] - number.bounding_box()["width"] < 8
    assert page.locator(".creature-hp").inner_text().split() == ["HP", "−", "of", "4", "+"]
    box(page, "Notes").fill("A line.\n" * 15)
    assert box(page, "Notes").evaluate("box => box.scrollHeight <= box.clientHeight && box.clientHeight > 400")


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
    kitted.replace("kit.yaml", "Chalk, text: For marking doors.", "Crayon, text: A crayon marks doors.")
    kitted.replace("game.yaml", "Chalk, Wand, Goat", "Wand, Crayon")
    assert ticked(play()) == ["Wand Splits 3", "Crayon Uses 1", "Crayon Uses 2"]
    assert set_aside(page) == []


def test_a_mark_whose_boxes_are_gone_is_shown_and_returns_with_them(kitted, play):
    page = play()
    tick(page, "Wand", "Sparks 2").tap()
    tick(page, "Wand", "Cracks 3").tap()
    kitted.replace("kit.yaml", "Sparks: 2, Cracks: 3", "Cracks: 2")
    assert (ticked(play()), set_aside(page)) == ([], ["Wand, Sparks → ✓ 2", "Wand, Cracks → ✓ 3"])
    assert "Wand, Cracks: 1 (?)" in copied(page)
    kitted.write("kit.yaml", KIT)
    assert (ticked(play()), set_aside(page)) == (["Wand Sparks 2", "Wand Cracks 3"], [])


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
        assert (ticked(page), set_aside(page)) == (["Wand Sparks 2"], ["Chalk, Uses → ✓ 1", "Luck → 7"])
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


def test_a_browser_that_allows_no_storage_says_so_and_still_plays(kitted, tmp_path, visit):
    base = build(tmp_path / "site", kitted.load())
    page = visit(base, sheet(base), locale="en")
    page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })"
    )
    page.reload()
    box(page, "Goat −1").tap()
    assert page.get_by_role("alert").is_visible()
    assert "Goat, HP: 4 → 3" in copied(page)


def test_marks_stay_on_a_thing_that_has_left_the_game(kitted, play):
    pregen, _ = stack(kitted.load())
    tick(play(), "Chalk", "Uses 2").tap()
    held = [
        replace(h, entry=Entry(name="Chalk", boxes={"Uses": 2})) if h.entry.name == "Chalk" else h
        for h in pregen.held_entries
    ]
    assert ticked(play(party=[replace(pregen, held_entries=held)])) == ["Chalk Uses 2"]


def test_numbers_have_the_number_pad_and_buttons_that_stay_put(on_disk, visit):
    page = visit(on_disk("frontier"), sheet(on_disk("frontier")))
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
        assert box(page, label).input_value() == result

    box(page, "Hit Points").tap()
    page.keyboard.type("3")
    box(page, "Money").fill("95")
    plus = box(page, "Money +1").bounding_box()
    for _ in range(10):
        page.touchscreen.tap(plus["x"] + 22, plus["y"] + 22)
    page.reload()
    assert [box(page, label).input_value() for label in ("Hit Points", "Money")] == ["3", "105"]


def test_another_character_with_the_same_number_gets_a_clean_sheet(play):
    page = play()
    box(page, "Hit Points").fill("99")
    for other in ({"wishes": ["Goat"]}, {"level": 3}):
        assert (box(play(**other), "Hit Points").input_value() != "99", set_aside(page)) == (True, [])
    assert box(play(), "Hit Points").input_value() == "99"


def test_the_marks_of_a_namesake_who_has_gone_are_offered(kitted, play):
    box(play(), "Notes").fill("Owes Bo")
    pregen, _ = stack(kitted.load())
    page = play(party=[replace(pregen, id="", file="ada")])
    assert box(page, "Notes").input_value() == ""
    page.get_by_role("button", name="Show them").tap()
    page.get_by_role("button", name="Put back").tap()
    page.reload()
    assert box(page, "Notes").input_value() == "Owes Bo" and not page.locator(".earlier").count()


def test_marks_give_way_to_the_gms_edits_and_never_come_back(kitted, play):
    pregen, _ = stack(kitted.load())

    def ada(coins, **changes):
        return [replace(pregen, file="ada", name="Ada", numbers=pregen.numbers | {"money": coins}, **changes)]

    page = play(party=ada(8))
    box(page, "Coins").fill("3")
    box(page, "Notes").fill("Owes Bo")
    play(party=ada(3, notes={"Notes": "Owes Bo"}))
    play(party=ada(8))
    assert ([box(page, label).input_value() for label in ("Coins", "Notes")], set_aside(page)) == (["8", ""], [])

    box(page, "Coins").fill("5")
    box(page, "Hit Points").fill("1")
    tick(page, "Chalk", "Uses 2").tap()
    [levelled] = ada(20, level=2)
    levelled.numbers["hp"] = 4
    play(party=[levelled])
    assert [box(page, label).input_value() for label in ("Coins", "Hit Points")] == ["20", "1"]
    assert (ticked(page), set_aside(page)) == (["Chalk Uses 2"], ["Coins → 5"])

    # The file now agrees with the mark that was set aside. Then it takes the first of two messages.
    play(party=ada(5))
    for coins in ("3", "4"):
        box(page, "Coins").fill(coins)
        copied(page)
    play(party=ada(3))
    assert (box(page, "Coins").input_value(), set_aside(page)) == ("4", []) and "Coins: 3 → 4" in copied(page)
