import gc
import os
import shutil
import tempfile

import pytest
from hypothesis import settings

from tests.support import sharing
from tests.support.games import Copy

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
# Chromium heeds only its last list of features to turn off, so ours must repeat Playwright's.
OFF_IN_PLAYWRIGHT = """AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView
    TcpPortRandomizationWin ThirdPartyStoragePartitioning"""
# These start processes or frames for each window and page, which nearly doubles the cost of a short test.
COSTLY = """InitialWebUI PreloadTopChromeWebUI RenderDocument SpareRendererForSitePerProcess WebUIOmniboxAimPopup
    WebUIOmniboxPopup"""
# The first has no window to draw around a page, and takes a third less time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # a worker uses the folder of the run that started it
        folder = tempfile.TemporaryDirectory(prefix="saddlestitch-tests-")
        os.environ[sharing.FOLDER] = folder.name
        config.add_cleanup(folder.cleanup)
    # As in the command, the search for garbage would otherwise take a large share of the time.
    gc.set_threshold(200_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests last for the whole run


def pytest_sessionfinish():
    gc.freeze()  # pytest would otherwise search all that the run has cached for garbage, five times over


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """Commands write build/, stacks/ and characters/ where they are run, unless it is inside a project."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copy(tmp_path):
    """copy("starter") puts a game in ./content, where commands find it."""
    return lambda name="frontier": Copy(tmp_path / "content", name)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        unwanted = ",".join([*OFF_IN_PLAYWRIGHT.split(), *COSTLY.split()])
        # Left to itself, the headless shell bends letters to fit the pixels, which a PDF's viewer does not.
        options = [f"--disable-features={unwanted}", "--font-render-hinting=none", "--disable-site-isolation-trials"]
        chromium = playwright.chromium.launch(executable_path=program, args=options)
        yield chromium
        chromium.close()
