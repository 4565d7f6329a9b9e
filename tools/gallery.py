"""Redraws the README's pictures from real pages."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

from benchmarks.preview import frontier_in_browser, open_at
from generator.common import bundled
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.documents.builder import Builder
from generator.documents.catalog import every_job
from generator.pages.paper import PrintOptions
from generator.rules.making import CharacterOrder, deal_stack

GALLERY = Path(__file__).resolve().parent.parent / "docs" / "gallery"
HEIGHT, GAP, TABLE = 620, 28, "#d9d6d0"
NEW_THEME = (
    (1, "Iron remembers every mile."),
    (2, "A whistle blows, a long way off."),
    (1, "A mule of boiler plate."),
    (1, "\n- Every buckle you own rusts shut.\nTracks appear, and something is due."),
)


def page(pdf: bytes, number: int) -> Image.Image:
    chosen = pypdfium2.PdfDocument(pdf)[number]
    large = chosen.render(scale=2 * HEIGHT / chosen.get_height()).to_pil().convert("RGB")
    return large.resize((large.width // 2, HEIGHT), Image.Resampling.LANCZOS)


def lay_side_by_side(name: str, *pages: Image.Image) -> None:
    table = Image.new("RGB", (GAP + sum(one.width + GAP for one in pages), HEIGHT + 2 * GAP), TABLE)
    lefts = [GAP + sum(one.width + GAP for one in pages[:index]) for index in range(len(pages))]
    for left, one in zip(lefts, pages, strict=True):
        table.paste("#8f8c86", (left, GAP + 4, left + one.width + 2, GAP + HEIGHT + 5))
    table = table.filter(ImageFilter.GaussianBlur(5))
    for left, one in zip(lefts, pages, strict=True):
        table.paste(one, (left, GAP))
    table.save(GALLERY / f"{name}.jpg", quality=82, subsampling=0, optimize=True)
    print(GALLERY / f"{name}.jpg")


def documents(name: str) -> dict[str, bytes]:
    game = load_game(GameFolder(bundled.GAMES / name))
    built = Builder().build_all(every_job(game, PrintOptions(), deal_stack(game, CharacterOrder("7", 6))))
    documents = {job.name: printed for job, printed in built.items()}
    return {label: printed.pdf for label, printed in {**documents["pack"].parts, **documents}.items()}


def photograph_the_editor() -> None:
    screen = {"viewport": {"width": 1440, "height": 800}}
    with frontier_in_browser(screen) as (browser, _):
        open_at(browser, "themes.yaml", "A storm has followed you")
        browser.click("#add")
        browser.wait_for_selector("#lines .current:has-text('New entry')")
        browser.keyboard.type("Rust and rail")
        for lines_down, words in NEW_THEME:
            for key in ("ArrowDown",) * lines_down + ("End",):
                browser.keyboard.press(key)
            browser.keyboard.type(words)
        browser.wait_for_selector("[data-state=current] #changed button", timeout=120_000)
        browser.locator(".page", has_text="boiler plate").evaluate("page => page.scrollIntoView({ block: 'center' })")
        browser.wait_for_timeout(3_000)
        browser.screenshot(path=GALLERY / "editor.jpg", quality=85)
    print(GALLERY / "editor.jpg")


GALLERY.mkdir(exist_ok=True)
photograph_the_editor()
west, dungeon = documents("frontier"), documents("dungeon-electric")
lay_side_by_side(
    "frontier", page(west["book"], 0), page(west["book"], 13), page(west["pregens"], 0), page(west["adventure"], 2)
)
lay_side_by_side("at-the-table", page(west["screen"], 0), page(west["cards"], 4))
lay_side_by_side(
    "dungeon-electric",
    page(dungeon["book"], 0),
    page(dungeon["book"], 6),
    page(dungeon["pregens"], 0),
    page(dungeon["adventure"], 0),
)
