"""Seconds from saving a file, or from the last key in the editor, until the page shows the change in Chromium."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.baselines import chromium_program
from benchmarks.projects import FRONTIER, Words
from generator.common import bundled

# For each view, a file and some words of it that the view prints.
VIEWS = {
    **dict.fromkeys(("book", "booklet", "sheet", "pregens", "screen", "pack"), FRONTIER.stat),
    "cards": FRONTIER.entry,
    "adventure": Words("adventures/next-town.md", "linger"),
    "gm": Words("gm/townsfolk.yaml", "Whispers"),
}
_NEW_WORDS = (f"zq{number}" for number in count(100))  # No page has these, and none is hyphenated.
_PAUSE = 2  # This many seconds pass between saves.
_BETWEEN_KEYS = 100  # milliseconds
_BEFORE = "(box, words) => { box.focus(); box.selectionStart = box.selectionEnd = box.value.indexOf(words) }"
_SCREEN = {"viewport": {"width": 1440, "height": 800}, "device_scale_factor": 2}  # This is a laptop's screen.
# Ends one frame after the page that has the words, and every other page in the window, has its new picture.
_UNTIL_DRAWN = """async ([words, scroll]) => {
  const deadline = performance.now() + 60000;
  const inWindow = (page) => page.getBoundingClientRect().top < innerHeight && page.getBoundingClientRect().bottom > 0;
  const isDrawn = ({ dataset }) => dataset.drawn?.startsWith(`${dataset.fingerprint} `);
  for (;;) {
    const pages = [...document.querySelectorAll("body:not(.stale) .page")];
    const page = pages.find((page) => page.textContent.includes(words));
    if (scroll) page?.scrollIntoView();
    if (page && inWindow(page) && pages.filter(inWindow).every(isDrawn)) break;
    if (performance.now() > deadline) throw new Error(`No page showed "${words}".`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
}"""


def measure(runs: int) -> dict[tuple[str, str], list[float]]:
    """Return the times by what was done, a "save" or a "key", and by the view."""
    with frontier_in_browser(_SCREEN) as (page, game):
        times = {("save", view): list(_saves(page, view, game, runs)) for view in VIEWS}
        return times | {("key", view): list(_keys(page, view, runs)) for view in VIEWS}


@contextmanager
def frontier_in_browser(screen: dict) -> Iterator[tuple[Page, Path]]:
    """Yield the preview of a copy of the game, and that copy's folder."""
    with TemporaryDirectory() as scratch:
        game = shutil.copytree(bundled.GAMES / "frontier", Path(scratch, "content", "frontier"))
        with served(Path(scratch)) as address, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium_program()).new_page(**screen)
            page.goto(address)
            page.wait_for_selector("[data-state=current]", timeout=120_000)
            yield page, game


def open_at(page: Page, file: str, words: str) -> None:
    """Open the file in the editor, at the first line that has the words."""
    page.keyboard.press("Control+k")
    page.fill("#search", words)
    page.locator("#found button", has_text=f"{file}:").filter(has_text=words).first.click()
    page.wait_for_selector("#text:focus")


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Yield the address of a project's preview."""
    command = [sys.executable, "-m", "generator", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
            server.communicate()


def _saves(page: Page, view: str, game: Path, runs: int) -> Iterator[float]:
    name, old = VIEWS[view]
    file = game / name
    original = file.read_text("utf-8")
    page.click(f"[data-view={view}]")
    words = next(_NEW_WORDS)
    file.write_text(original.replace(old, words), "utf-8")
    page.evaluate(_UNTIL_DRAWN, [words, True])
    for words in islice(_NEW_WORDS, runs):
        time.sleep(_PAUSE)
        start = time.perf_counter()
        file.write_text(original.replace(old, words), "utf-8")
        page.evaluate(_UNTIL_DRAWN, [words, False])
        yield time.perf_counter() - start
    file.write_text(original, "utf-8")


def _keys(page: Page, view: str, runs: int) -> Iterator[float]:
    name, old = VIEWS[view]
    page.click(f"[data-view={view}]")
    page.evaluate(_UNTIL_DRAWN, [old, True])
    open_at(page, name, old)
    page.eval_on_selector("#text", _BEFORE, old)
    for words in islice(_NEW_WORDS, runs):
        time.sleep(_PAUSE)
        page.keyboard.type(words, delay=_BETWEEN_KEYS)
        start = time.perf_counter()
        page.keyboard.press("Space")
        page.evaluate(_UNTIL_DRAWN, [f"{words} {old}", False])
        yield time.perf_counter() - start
        page.click("#revert")
        page.eval_on_selector("#text", _BEFORE, old)
