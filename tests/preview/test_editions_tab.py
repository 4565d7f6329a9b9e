"""Keeping an edition, and seeing what has changed, without leaving the preview."""

import shutil

import pytest


@pytest.mark.slow
def test_keep_an_edition_and_see_a_change(page, server, folder, game):
    shutil.rmtree(game.path)
    game.write("game.yaml", "title: Tiny").write("book.md", "# Tolls\n\nA toll is two coins.")
    assert server.ask("POST", "/files/edition").status == 403
    page.get_by_role("button", name="Changes", exact=True).click()
    page.get_by_text("No edition is kept yet").wait_for()
    page.get_by_placeholder("saturday").fill("friday")
    page.get_by_role("button", name="Keep an edition").click()
    page.locator("#desk", has_text="No rule has changed").wait_for()
    assert "GM's things" in page.locator("#told").inner_text() and (folder / "editions/starter/friday.zip").is_file()
    game.replace("book.md", "two", "nine")
    page.locator("#desk", has_text="nine").wait_for()
    assert server.act("edition", name="friday")[0] == 422
    shutil.rmtree(folder / "editions")
