"""The editor, judged by what lands in the files and the PDFs."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.preview.browsing import click_words, download, leaf, save, settled, shown, visit, words_on_the_page
from tests.support.pdfs import text_of

pytestmark = pytest.mark.slow


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_click_opens_the_line_the_page_follows_and_a_save_changes_nothing_else(page, game):
    original = b"\xef\xbb\xbf" + game.read("callings.yaml").rstrip().replace("\n", "\r\n").encode()
    file = game.write("callings.yaml", original).path / "callings.yaml"
    click_words(page, "tracks", "callings.yaml", "text: You leave no tracks")
    page.evaluate("() => scrollTo(0, 0)")
    page.keyboard.type("muddy ")
    expect(page.locator("tspan", has_text="muddy")).to_be_in_viewport()
    assert file.read_bytes() == original
    page.reload()
    expect(shown(page)).to_contain_text("muddy")
    save(page)
    assert file.read_bytes() == original.replace(b"no tracks", b"no muddy tracks")
    page.keyboard.type("little ")
    save(page)
    printed = download(page, "book").path().read_bytes()
    assert "no muddy little tracks" in text_of(printed)
    page.locator("#text").press("Control+z")
    save(page)
    assert file.read_bytes() == original.replace(b"no tracks", b"no muddy tracks")


def test_a_new_entry_is_filled_in_and_given_a_picture(page, game):
    visit(page, "Cards")
    click_words(page, "Lights", "gear.yaml", "- {name: Lantern")
    expect(page.locator("#keys")).to_contain_text("Inventory slots that it fills")
    page.get_by_role("button", name="Add one like this").click()
    expect(page.locator("#lines .current")).to_contain_text("New entry")
    page.keyboard.type("Mirror")
    press(page, "Tab")
    page.keyboard.type("Shiny.")
    save(page)
    assert "{Oil: 3}}\n  - {name: Mirror, text: Shiny., boxes: }\n  - {name: Rope" in game.read("gear.yaml")
    expect(shown(page)).to_contain_text("Mirror")
    settled(page)
    Image.new("RGB", (600, 600), "#00ff00").save(picture := io.BytesIO(), "PNG")
    drop = """([[clientX, clientY], bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "IMG 1.PNG"));
        const event = new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true, cancelable: true });
        document.elementFromPoint(clientX, clientY).dispatchEvent(event);
    }"""
    page.once("dialog", lambda asking: asking.accept() if "“Mirror”" in asking.message else asking.dismiss())
    page.evaluate(drop, [words_on_the_page(page, "Mirror"), list(picture.getvalue())])
    expect(page.locator("#told")).to_contain_text("picture of Mirror")
    assert (game.path / "art/cards/mirror.png").read_bytes() == picture.getvalue()
    pages = (one.render(0.5, rev_byteorder=True).to_pil() for one in PdfDocument(download(page, "cards").path()))
    assert any(g > 200 and r + b < 90 for one in pages for _, (r, g, b) in one.convert("RGB").getcolors(2**24))


def test_a_problem_stands_at_its_line_as_text_and_its_fix_is_applied(page, game):
    line = game.append("callings.yaml", "- name: Bees\n  text: <b>Beware</b>: it stings\n") + 1
    problem = page.get_by_role("listitem")
    expect(problem.locator(".source")).to_have_text("text: <b>Beware</b>: it stings")
    problem.get_by_role("button", name=f"callings.yaml:{line}").click()
    expect(page.locator("#lines [data-problem]")).to_have_text("text: <b>Beware</b>: it stings")
    assert Axe().run(page).response["violations"] == []
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#lines .current")).to_contain_text('"')
    save(page)
    assert game.read("callings.yaml").endswith('  text: "<b>Beware</b>: it stings"\n')
    expect(page.locator("[data-problem]")).to_have_count(0)


def test_a_change_from_elsewhere_is_followed_or_else_both_are_kept(page, game):
    click_words(page, "Fifty", "gear.yaml", "- {name: Rope")
    game.replace("gear.yaml", "Chalk", "Charcoal")
    expect(page.locator("#lines")).to_contain_text("Charcoal")
    for typed, theirs, button, spare in (("Silk", "Tar", "Save mine", 1), ("Red", "Wax", "Use the other", 2)):
        page.locator("#text").press("Control+End")
        page.keyboard.type(f"  - {typed}")
        game.append("gear.yaml", f"  - {theirs}\n")
        press(page, "End", "Control+s")
        expect(page.locator("#told")).to_contain_text("was not saved")
        assert typed not in game.read("gear.yaml")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#told")).to_contain_text(f"~gear {spare}.yaml")
    assert "Tar" in game.read("~gear 1.yaml") and "Red" in game.read("~gear 2.yaml")
    assert game.read("gear.yaml").endswith("- Silk  - Wax\n")
    assert page.locator("#text").input_value() == game.read("gear.yaml")


def test_by_keyboard_in_a_narrow_window_a_table_is_started_and_a_character_found(page, game, folder):
    (folder / "characters").mkdir()
    (folder / "characters/ada.yaml").write_text("format: 1\ngame: starter\nname: Ada Quill\n")
    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Control+k")
    expect(page.locator("#search")).to_be_focused()
    page.keyboard.type("ada quill\n")
    expect(page.locator("#lines .current")).to_have_text("name: Ada Quill")
    press(page, "Escape", "Shift+Tab")
    expect(page.get_by_role("button", name="Picture")).to_be_focused()
    press(page, "Control+k")
    page.get_by_label("Its name").press_sequentially("Bad omens\n")
    expect(page.locator("#file")).to_have_text("bad omens.yaml")
    press(page, "Control+End")
    page.keyboard.type("- name: A crow\ndetails:\nSeen:\n- At dawn\n- At dusk\n\n\n\ntext: It stares.")
    save(page)
    assert game.read("bad omens.yaml").endswith(
        "crow\n  details:\n    Seen:\n      - At dawn\n      - At dusk\n  text: It stares."
    )
    expect(leaf(page, "It stares")).to_be_in_viewport()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


def test_the_plain_address_shows_pages_and_offers_a_line_to_copy_but_no_editor(tab, server, game):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto(server.address)
    expect(shown(tab)).to_contain_text("How to Play")
    tab.get_by_role("button", name="Edit").click()
    expect(tab.locator("#told")).to_contain_text("open the whole address")
    expect(tab.locator("#editor")).to_be_hidden()
    game.append("callings.yaml", "- name: Bees\n  text: Beware: it stings\n")
    tab.get_by_role("button", name="Copy").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert tab.evaluate("() => navigator.clipboard.readText()") == '  text: "Beware: it stings"'


def test_a_sheet_of_the_party_opens_its_own_character_and_a_things_words_open_the_game(page, folder):
    (folder / "characters").mkdir()
    for name, more in (
        ("Ada", "items: [Rope]\nvalues: {hp: 4}"),
        ("Bo", "notes: {Debt: Owes Ada}\nitems: [Chalk, Lantern]"),
    ):
        (folder / f"characters/{name}.yaml").write_text(f"format: 1\ngame: starter\nname: {name}\n{more}\n")
    visit(page, "Party")
    click_words(page, "Chalk", "characters/Bo.yaml", "items:")
    click_words(page, "Fifty", "gear.yaml", "- {name: Rope")
    click_words(page, "Hit Points", "characters/Ada.yaml", "values: {hp")


def test_a_chapter_is_typed_as_prose_and_one_of_our_own_words_is_changed(page, game):
    click_words(page, "game master", "book.yaml", "One of you")
    page.get_by_role("button", name="Add one like this").click()
    expect(page.locator("#lines .current")).to_contain_text("New entry")
    page.keyboard.type("Owls")
    press(page, "Tab")
    page.keyboard.type("One.\n\nBring:\n- a: b\nc\n\nTwo.")
    save(page)
    assert "\n\n- name: Owls\n  text: |\n    One.\n\n    Bring:\n    - a: b\n    - c\n\n    Two.\n" in game.read(
        "book.yaml"
    )
    settled(page)
    page.mouse.click(*words_on_the_page(page, "Contents"))
    page.get_by_role("button", name="Change them").click()
    expect(page.locator("#lines .current")).to_contain_text("contents:")
    page.keyboard.type("All ")
    expect(shown(page)).to_contain_text("All Contents")
    save(page)
    assert game.read("labels.yaml") == 'contents: "All Contents"\n'
