import shutil

import pytest
from hypothesis import settings

from tests.support.games import Copy

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """Commands write build/, stacks/ and characters/ where they are run, unless it is inside a project."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copy(tmp_path):
    """copy("starter") puts a game in ./content, where commands find it."""
    return lambda name="frontier": Copy(tmp_path / "content", name)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()
