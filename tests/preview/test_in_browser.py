import json
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.preview.running import preview
from tests.support.games import Copy
from tests.support.pdfs import letters, text_of

pytestmark = pytest.mark.slow

expect.set_options(timeout=30_000)  # for a busy machine
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="20"><rect width="{0}" height="20"/></svg>'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def server(folder):
    Copy(folder / "content", "starter")
    with preview(folder) as running:
        yield running


@pytest.fixture
def game(folder, server):
    """A clean copy in place of the last, so that every test also shows that a replaced folder is still watched."""
    shutil.rmtree(folder / "content" / "starter")
    return Copy(folder / "content", "starter")


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport={"width": 900, "height": 500}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        yield page
        assert not errors


@pytest.fixture
def page(tab, server, game):
    tab.goto(server.address)
    expect(shown(tab)).to_contain_text("How to Play")
    return tab


def shown(page, selector="body"):
    return page.frame_locator("iframe.shown").locator(selector)


def settled(page):
    expect(page.get_by_role("status")).to_have_text("Up to date")


def visit(page, view):
    page.get_by_role("navigation").get_by_text(view).click()
    settled(page)


def test_every_view_follows_saves_and_keeps_its_place(page, game):
    views = ["Book", "Sheet", "Pregens", "Screen", "Cards"]
    for view in views:
        visit(page, view)
        shown(page).evaluate("() => scrollTo(0, 150)")
    for view in views:
        visit(page, view)
        game.replace("gear.yaml", "Eats", f"Eats {view} and")
        game.replace("stats.yaml", "noticing", f"noticing {view} and")
        expect(shown(page)).to_contain_text(f"{view} and")
        assert shown(page).evaluate("() => scrollY") == pytest.approx(150, abs=2)


def test_the_patched_page_is_the_one_that_a_fresh_tab_gets(page, game):
    game.replace("book.yaml", "- name: Characters", "- name: Omens\n  text: A *red* sky.\n- name: Folk")
    game.replace("book.yaml", "    [[odds: Taking a chance]]\n", "")
    game.replace("game.yaml", "title: Lantern and Rope", "title: Last Edit\nlanguage: fr")
    expect(page.get_by_role("heading")).to_have_text("Last Edit")
    patched = shown(page, "html").evaluate("root => root.outerHTML")
    page.reload()
    settled(page)
    assert shown(page, "html").evaluate("root => root.outerHTML") == patched


def test_added_changed_and_deleted_files_all_show(page, game):
    shown(page).evaluate("() => scrollTo(0, 300)")
    game.write("omens.yaml", "- A red sky\n- A dead crow\n")
    expect(shown(page)).to_contain_text("A dead crow")
    (game.path / "omens.yaml").unlink()
    expect(shown(page)).not_to_contain_text("A dead crow")
    game.write("style.css", "body { color: rgb(1, 2, 3) }")
    expect(shown(page)).to_have_css("color", "rgb(1, 2, 3)")
    assert shown(page).evaluate("() => scrollY") == 300
    game.write("art/maps/bar.svg", PICTURE.format(30))
    game.append("book.yaml", "- name: Maps\n  text: '![A bar](art/maps/bar.svg)'\n")
    expect(shown(page, "[alt='A bar']")).to_have_js_property("naturalWidth", 30)
    game.write("art/maps/bar.svg", PICTURE.format(70))
    expect(shown(page, "[alt='A bar']")).to_have_js_property("naturalWidth", 70)
    game.write("templates/book.html", "<p>A book of my own</p>")
    expect(shown(page)).to_have_text("A book of my own")
    shutil.rmtree(game.path / "templates")
    expect(shown(page)).to_contain_text("How to Play")


def test_a_problem_is_shown_as_text_until_it_is_mended(page, game):
    shown(page).evaluate("() => scrollTo(0, 300)")
    line = game.append("stats.yaml", "  txet: <b>bold</b>\n")
    problem = page.get_by_role("listitem")
    expect(problem.locator(".place")).to_contain_text(f"stats.yaml:{line}")
    expect(problem.locator(".source")).to_have_text("txet: <b>bold</b>")
    expect(problem.locator(".cause")).to_contain_text('"txet"')
    expect(problem.locator(".fix")).to_contain_text('"text"')
    assert Axe().run(page, options={"iframes": False}).response["violations"] == []
    game.replace("stats.yaml", "  txet: <b>bold</b>\n", "")
    expect(problem).to_have_count(0)
    settled(page)
    assert shown(page).evaluate("() => scrollY") == 300


def test_a_game_broken_at_start_recovers_and_a_stopped_server_is_noticed(tab, copy, tmp_path):
    game = copy("starter")
    (game.path / "game.yaml").rename(game.path / "gam.yaml")
    with preview(tmp_path) as server:
        tab.goto(server.address)
        expect(tab.get_by_text("This game has no game.yaml.")).to_be_visible()
        (game.path / "gam.yaml").rename(game.path / "game.yaml")
        expect(shown(tab)).to_contain_text("How to Play")
    expect(tab.get_by_role("status")).to_contain_text("Stopped")


def test_a_rolled_stack_stays_put_and_is_the_one_downloaded_and_stored(page, game, folder):
    visit(page, "Pregens")
    seed = page.get_by_label("Seed", exact=True)
    first = seed.input_value()
    page.get_by_role("button", name="Roll a new stack").click()
    expect(seed).not_to_have_value(first)
    for label, value in (("Seed", "friday"), ("Characters", "3"), ("Level", "2")):
        page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Tab")
    game.replace("stats.yaml", "noticing", "spotting")
    expect(shown(page)).to_contain_text("spotting")
    page.reload()
    settled(page)
    expect(seed).to_have_value("friday")
    page.get_by_role("button", name="Download PDF").click()
    with page.expect_download() as waiting:
        page.get_by_role("button", name="ready-to-play characters. 3 characters, level 2, seed friday").click()
    assert waiting.value.suggested_filename == "starter-pregens-friday.pdf"
    [stored] = (folder / "stacks" / "starter" / "friday").iterdir()
    party = json.loads(stored.read_bytes())["characters"]
    assert [character["level"] for character in party] == [2, 2, 2]
    for text in (text_of(waiting.value.path()), shown(page).inner_text()):
        assert all(letters(character["name"]) in letters(text) for character in party)


def test_no_script_runs_in_a_games_page(page):
    page.evaluate("""async () => (await import("/shell/preview-frames.js")).put("book",
        `<img src="/missing" onerror="top.ran = true"><script>top.ran = true</script>`)""")
    expect(shown(page, "img")).to_have_js_property("complete", True)
    assert page.evaluate("() => window.ran") is None


def test_another_sites_page_cannot_drive_it(tab, server, game, folder, tmp_path):
    (tmp_path / "index.html").write_text("<p>Another site</p>")
    target = f"{server.address}pdfs/pregens?seed=stranger"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        tab.goto(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    tab.evaluate("address => fetch(address, {method: 'POST', mode: 'no-cors'}).catch(() => {})", target)
    tab.set_content(f'<form method="post" action="{target}"><button>Go</button></form>')
    tab.get_by_role("button").click()
    expect(tab.get_by_text("answers only its own page")).to_be_visible()
    assert not (folder / "stacks" / "starter" / "stranger").exists()


def test_adventures_are_chosen_rolled_and_downloaded(page, game):
    game.write("adventures/inn.md", "# The Inn\nSoup.").write(
        "adventures/road.md", "# The Road\n[[roll: d1000]] miles."
    )
    visit(page, "Adventure")
    chooser, seed = page.get_by_role("combobox"), page.get_by_label("Its seed")
    expect(chooser.locator("option")).to_have_text(["The Inn", "The Road"])
    expect(seed).to_be_hidden()
    chooser.select_option("road")
    seed.fill("first")
    seed.press("Enter")
    expect(shown(page, "header")).to_have_attribute("data-title", "The Road · Seed first")
    page.get_by_text("Download PDF").click()
    with page.expect_download() as download:
        page.get_by_text("The Road, seed first").click()
    assert download.value.suggested_filename == "starter-adventure-road-first.pdf"
    assert shown(page, ".flow").inner_text().strip() in text_of(download.value.path())
    page.get_by_text("Roll it again").click()
    expect(seed).not_to_have_value("first")
    (game.path / "adventures" / "road.md").unlink()
    expect(chooser.locator("option")).to_have_text(["The Inn"])
    expect(shown(page)).to_contain_text("Soup.")
