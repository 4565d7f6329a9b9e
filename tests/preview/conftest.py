"""One preview of the starter game, which every test here shares."""

import shutil

import pytest

from tests.preview.running import preview
from tests.support.games import Copy


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def server(folder):
    Copy(folder / "content", "starter")
    with preview(folder, "--count", "2", "--seed", "7") as running:
        yield running


@pytest.fixture
def game(folder, server):
    """A clean copy in place of the last, so that every test also shows that a replaced folder is still watched."""
    shutil.rmtree(folder / "content" / "starter")
    shutil.rmtree(folder / "characters", ignore_errors=True)
    return Copy(folder / "content", "starter")


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport={"width": 900, "height": 600}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        yield page
        assert not errors


@pytest.fixture
def page(tab, server, game):
    tab.goto(server.whole_address)
    tab.locator("#desk", has_text="How to Play").wait_for()
    return tab
