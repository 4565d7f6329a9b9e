"""Seconds from saving a file to seeing the change in the preview, in real Chromium."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.baselines import chromium_program
from generator.common import bundled

VIEWS = ("book", "sheet", "pregens", "screen")
_FILE, _WORDS = "traits.yaml", "shooting, reflexes"  # printed in every view
_PAUSE = 0.5  # seconds between saves
# Ends once the frame that first holds the words has been drawn.
_UNTIL_DRAWN = """async ([view, words]) => {
  const deadline = performance.now() + 60000;
  const page = () => document.querySelector(`iframe.shown[name=${view}]`)?.contentDocument;
  while (!page()?.body.textContent.includes(words)) {
    if (performance.now() > deadline) throw new Error(`The ${view} never showed "${words}".`);
    await new Promise(requestAnimationFrame);
  }
  await page().fonts.ready;
  await new Promise(requestAnimationFrame);
}"""


def measure(runs: int) -> dict[str, list[float]]:
    with TemporaryDirectory() as scratch:
        game = shutil.copytree(bundled.GAMES / "frontier", Path(scratch, "content", "frontier"))
        with _preview(scratch) as address, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium_program()).new_page()
            page.goto(address)
            return {view: list(_saves(page, view, game / _FILE, runs)) for view in VIEWS}


@contextmanager
def _preview(folder: str) -> Iterator[str]:
    command = [sys.executable, "-m", "generator", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
            server.communicate()


def _saves(page: Page, view: str, file: Path, runs: int) -> Iterator[float]:
    original = file.read_text("utf-8")
    page.click(f"[data-view={view}]")
    page.evaluate(_UNTIL_DRAWN, [view, _WORDS])
    for run in range(runs):
        words = f"{view} {run}, reflexes"
        time.sleep(_PAUSE)
        start = time.perf_counter()
        file.write_text(original.replace(_WORDS, words), "utf-8")
        page.evaluate(_UNTIL_DRAWN, [view, words])
        yield time.perf_counter() - start
    file.write_text(original, "utf-8")
