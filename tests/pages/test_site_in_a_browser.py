"""The site in real Chromium, from a file and from a static server."""

import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe

from generator.documents.outputs import publish
from generator.pages.site import site
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.games import BUNDLED, game

pytestmark = pytest.mark.slow

PHONE, DESKTOP = 375, 1280
PDFS = {name: f"%PDF {name}".encode() for name in ("book", "booklet", "pregens", "sheet", "screen", "cards")}
NASTY = "</script><img src=x onerror=alert(1)> & {{ 7*7 }}"


def build(folder, rules, seed="4", **order):
    publish(site(rules, list(deal_stack(rules, CharacterOrder(seed, 2, **order))), PDFS), folder)
    return folder.as_uri()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("sites")


@pytest.fixture(scope="module")
def on_disk(root):
    return cache(lambda name: build(root / name, game(name), wishes=["Rifle"] * (name == "frontier")))


@pytest.fixture(scope="module")
def server(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


@pytest.fixture(params=["file", "server"])
def frontier(request, on_disk, server):
    address = on_disk("frontier")
    return address if request.param == "file" else f"{server}/frontier"


@pytest.fixture
def visit(browser):
    """Every test fails on a request outside the site, a missing file, or an error in the console."""
    faults, contexts = [], []

    def opened(base, file="index.html", width=PHONE, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 740}, has_touch=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("request", lambda request: request.url.startswith(f"{base}/") or faults.append(request.url))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{base}/{file}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def overflow(page):
    return page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth - innerWidth)")


@pytest.mark.parametrize("name", BUNDLED)
def test_no_page_scrolls_sideways_on_a_phone(name, root, on_disk, visit):
    page = visit(on_disk(name))
    for file in sorted((root / name).glob("*.html")):
        page.goto(file.as_uri())
        assert overflow(page) <= 0, file.name


@pytest.mark.parametrize(
    ("name", "width", "files"),
    [
        ("frontier", PHONE, ["index", "chapter-2", "character-1", "search"]),
        ("dungeon-electric", DESKTOP, ["book", "chapter-2", "character-1"]),
        ("starter", PHONE, ["characters", "downloads"]),
    ],
)
def test_axe_finds_nothing_serious(name, width, files, on_disk, visit):
    page = visit(on_disk(name), width=width)
    for file in files:
        page.goto(f"{on_disk(name)}/{file}.html")
        if file == "search":
            page.get_by_role("searchbox").fill("rest")
        # With preload, axe itself would fetch the style sheet, which the page's policy forbids.
        found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
        assert [(file, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
        assert overflow(page) <= 0


def test_a_reader_goes_from_the_cover_through_the_book(frontier, visit):
    first, second = game().book[:2]
    page = visit(frontier)
    assert page.evaluate("document.fonts.load('700 1em \"Game Display\"').then(faces => faces.length)") == 1
    page.get_by_role("link", name="Read the rules").tap()
    page.get_by_role("link", name=first.name).tap()
    page.get_by_role("link", name=f"Next {second.name}").tap()
    page.wait_for_url("**/chapter-2.html")
    page.locator("main a.ref[href^=chapter]").first.tap()
    assert 0 < page.locator(":target").bounding_box()["y"] < 740


def test_search_leads_to_the_entry_and_back(frontier, visit):
    page = visit(frontier, "search.html", DESKTOP)
    box = page.get_by_role("searchbox")
    box.fill("zzzz")
    assert page.get_by_role("status").inner_text() == game().labels("site_nothing")
    box.fill("SHÁPESH")
    page.locator(".results a").first.click()
    assert page.locator(":target").inner_text() == "Shapeshift"
    page.go_back()
    assert page.locator(".results b").first.inner_text() == "Shapeshift"


def test_a_pdf_downloads(on_disk, server, visit):
    on_disk("starter")
    page = visit(f"{server}/starter", "downloads.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="GM screen").tap()
    assert download.value.path().read_bytes() == PDFS["screen"]


def test_marks_outlive_a_reload_until_cleared(frontier, visit):
    page = visit(frontier, "character-1.html")
    ammo, hp = page.get_by_label("Ammo 2"), page.get_by_label("Hit Points")
    rolled = hp.input_value()
    assert min(ammo.bounding_box()["width"], ammo.bounding_box()["height"]) >= 24
    ammo.tap()
    hp.fill("99")
    page.get_by_label("Notes").fill(NASTY)
    page.reload()
    assert (ammo.is_checked(), hp.input_value(), page.get_by_label("Notes").input_value()) == (True, "99", NASTY)
    assert page.locator(":checked").count() == 1
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start afresh").tap()
    page.reload()
    assert (ammo.is_checked(), hp.input_value()) == (False, rolled)


def test_the_next_stack_does_not_inherit_marks(tmp_path, visit):
    page = visit(build(tmp_path, game("starter"), "1"), "character-1.html")
    page.get_by_label("Notes").fill("mine")
    build(tmp_path, game("starter"), "2")
    page.reload()
    assert page.get_by_label("Notes").input_value() == ""


def test_without_scripts_boxes_tick_and_the_index_stands_in_for_search(on_disk, visit):
    page = visit(on_disk("frontier"), "character-1.html", java_script_enabled=False)
    page.get_by_label("Ammo 1").tap()
    assert page.get_by_label("Ammo 1").is_checked()
    page.get_by_role("link", name="Search").tap()
    page.wait_for_url("**/search.html")
    assert page.get_by_role("link", name="Shapeshift").is_visible()
    assert not page.locator("input").is_visible()


def test_odd_text_stays_text_and_fits(copy, tmp_path, visit):
    starter = copy("starter")
    starter.write("oddments.yaml", f"- name: '{NASTY}'\n  text: 'Kuźma {'w' * 80} <b>bold</b>'\n")
    base = build(tmp_path / "site", starter.load(), names=[NASTY, "W" * 60])
    page = visit(base, "search.html")
    page.get_by_role("searchbox").fill("<b>bold kuzma")
    assert page.locator(".results b").all_inner_texts() == [NASTY]
    assert "<b>bold</b>" in page.locator(".results p").inner_text()
    assert overflow(page) <= 0
    for file, text in (("character-1", NASTY), ("character-2", "W" * 60), ("characters", NASTY)):
        page.goto(f"{base}/{file}.html")
        assert text in page.locator("main").inner_text().replace("\xad", "")
        assert overflow(page) <= 0


def test_marks_stay_with_their_thing_when_the_game_is_edited(copy, tmp_path, visit):
    frontier, wishes = copy(), ["Bottle of firewine", "Rifle"]
    page = visit(build(tmp_path / "site", frontier.load(), wishes=wishes), "character-1.html")
    page.locator(".item").get_by_label("Uses 2").tap()
    page.get_by_label("Hit Points").fill("99")
    frontier.replace("game.yaml", "name: Hit Points", "name: Grit")
    frontier.replace("gear.yaml", "{Ammo: 3}", "{Uses: 5, Ammo: 3}")
    build(tmp_path / "site", frontier.load(), wishes=wishes)
    page.reload()
    assert page.get_by_label("Grit").input_value() == "99"
    assert page.locator(":checked").count() == page.locator(".item:has-text('firewine') :checked").count() == 1


def test_marks_that_the_first_release_stored_are_kept(on_disk, visit):
    page = visit(on_disk("frontier"), "character-1.html")
    stored = {"tick|Ammo|2": "true", "number|Hit Points|1": "3", "notes|Notes|1": "Owes Bo $2"}
    who = f"saddlestitch/frontier/4/1/1/{page.locator('h1').inner_text()}/"
    page.evaluate("marks => Object.assign(localStorage, marks)", {who + name: mark for name, mark in stored.items()})
    for _ in range(2):
        page.reload()
        assert page.get_by_label("Ammo 2").is_checked()
        assert [page.get_by_label(label).input_value() for label in ("Hit Points", "Notes")] == ["3", "Owes Bo $2"]


def test_an_attacks_numbers_stand_under_their_titles(on_disk, visit):
    page = visit(on_disk("frontier"), "character-1.html")
    for title, cell in (("Roll", ".attack-roll"), ("Damage", ".attack-damage")):
        above = page.locator(".heading").get_by_text(title, exact=True).bounding_box()
        assert abs(above["x"] - page.locator(cell).first.bounding_box()["x"]) < 2
