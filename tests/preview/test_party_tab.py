"""Next week's game, without leaving the preview."""

import pytest

pytestmark = pytest.mark.slow
ADA = "format: 1\ngame: starter\nid: ada\nname: <b>Ada</b>\nstats: {Brawn: 0, Speed: 0, Wits: 0}\nitems: [Rope]\n"


def test_keep_level_and_paste(page, folder, game):
    game.replace("game.yaml", "\nlevel_up:\n", "\nlevel_up:\n  - {choose: tricks}\n")
    game.write("tricks.yaml", "- {name: Juggling, text: Three at once.}\n- {name: Whistling, text: Loud.}\n")
    page.get_by_role("button", name="Pregens", exact=True).click()
    page.get_by_role("button", name="Keep").first.click()
    page.locator(".person", has_text="Kept").wait_for()
    [file] = (folder / "characters").glob("*.yaml")
    kept = file.read_text("utf-8")

    page.get_by_role("button", name="Party", exact=True).click()
    page.get_by_role("button", name="Level up").click()
    dialog = page.locator("#levelling")
    dialog.locator("input").fill("Yodelling")
    dialog.get_by_role("button", name="Answer").click()
    dialog.get_by_text("Type a name or a number").wait_for()
    dialog.get_by_role("button", name="Whistling").click()
    while not dialog.locator(".agree").is_visible():
        dialog.locator("form:not([aria-disabled=true])").wait_for()
        if dialog.locator(".roll").is_visible():
            dialog.locator(".roll").dispatch_event("click")
    assert "Whistling" in dialog.locator("dl").inner_text() and file.read_text("utf-8") == kept
    dialog.get_by_role("button", name="Save this level").click()
    page.locator("#desk", has_text="Whistling").wait_for()
    assert "level: 2" in file.read_text("utf-8")

    opened, too_late = page.locator("#file", has_text=file.name), page.get_by_text("That page has just changed")
    page.locator(".page").first.click(position={"x": 20, "y": 120})
    opened.or_(too_late).first.wait_for()
    while not opened.is_visible():  # The watcher has seen the saved file, and printed the page once more.
        assert too_late.is_visible()
        page.locator(".page").first.click(position={"x": 20, "y": 120})
        page.wait_for_timeout(500)

    page.get_by_role("button", name="Paste marks").click()
    page.locator("#marks").fill("Hello")
    page.locator("#pasting [role=alert]:not(:empty)").wait_for()
    assert page.get_by_role("button", name="Take them in").is_disabled()


def test_a_level_is_given_once_and_only_with_the_secret(server, folder, game):
    (folder / "characters").mkdir()
    (file := folder / "characters" / "ada.yaml").write_text(ADA)
    asked = {"who": "ada", "level": 1, "seed": "1", "answers": [""] * 9, "write": True}
    assert server.ask("POST", "/files/level").status == 403
    assert [server.act("level", **asked)[0] for _ in range(2)] == [200, 422] and "level: 2" in file.read_text()
    assert server.act("level", **asked | {"who": "../ada"})[0] == 422
