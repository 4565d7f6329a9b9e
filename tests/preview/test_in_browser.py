import io
import json
import re
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.preview.browsing import click_words, download, drawn, leaf, save, set_control, settled, shown, visit
from tests.preview.running import preview
from tests.support.pdfs import letters, text_of

pytestmark = pytest.mark.slow

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><rect width="{}" height="20"/></svg>'


def test_the_book_is_the_pdfs_own_pages_facing_and_sharp(page):
    dense = {"width": 900, "height": 500, "deviceScaleFactor": 2, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", dense)
    printed = PdfDocument(download(page, "book").path())
    leaves = page.locator(".page")
    expect(leaves).to_have_count(len(printed))
    cover, left, right = (leaves.nth(index).bounding_box() for index in range(3))
    assert cover["x"] == right["x"] == left["x"] + left["width"] and cover["y"] < left["y"] == right["y"]
    canvas = drawn(leaves.nth(2)).locator("canvas")
    ours = Image.open(io.BytesIO(b64decode(canvas.evaluate("c => c.toDataURL()").partition(",")[2]))).convert("L")
    assert ours.width == 2 * right["width"]
    small = [image.resize((130, 200)) for image in (ours, *(p.render(2).to_pil().convert("L") for p in printed))]
    differences = [ImageStat.Stat(ImageChops.difference(small[0], other)).mean[0] for other in small[1:]]
    assert [index for index, difference in enumerate(differences) if difference < 1] == [2]
    assert leaves.last.get_attribute("data-drawn") is None
    page.keyboard.press("PageDown")
    expect(page.locator("html")).not_to_have_js_property("scrollTop", 0)
    page.set_viewport_size({"width": 500, "height": 500})
    expect(shown(page)).not_to_have_class("facing")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 500


def test_the_readers_place_outlasts_a_new_chapter_a_reload_and_another_tab(tab, server, game):
    game.append("book.yaml", "- name: Owls\n  text: They watch the barn.\n" + chapter("X", 75))
    (page := tab).goto(server.address)  # where a click opens no editor
    reading = leaf(page, "They watch the barn")
    reading.evaluate("page => scrollBy(0, page.getBoundingClientRect().top + 40)")
    drawn(reading).dispatch_event("click")  # of the two that face each other
    top, number = reading.bounding_box()["y"], int(reading.get_attribute("data-number"))
    game.replace("book.yaml", "- name: Characters", f"{chapter('Moths', 90)}- name: Characters")
    expect(shown(page)).to_contain_text("Moths 89")
    for step in (lambda: None, page.reload, lambda: [visit(page, view) for view in ("Sheet", "Book")]):
        step()
        settled(page)
        assert int(drawn(reading).get_attribute("data-number")) > number + 1
        assert reading.bounding_box()["y"] == pytest.approx(top, abs=2)


def chapter(name, lines=25):
    return f"- name: {name}\n  text: |\n" + "".join(f"    {name} {line}.\n\n" for line in range(lines))


def test_only_the_changed_page_is_drawn_again_and_it_is_offered(page, game):
    game.append("book.yaml", "- name: Owls\n  text: They watch the barn.\n")
    number = leaf(page, "They watch the barn").get_attribute("data-number")
    drawn(page.locator(".page").nth(1))
    pictures = []
    page.on("request", lambda request: pictures.extend(re.findall(r"/(\d+)/\d+x\d+$", request.url)))
    game.replace("book.yaml", "the barn", "the mill")
    expect(page.locator("#changed button")).to_have_text([f"page {number}", "×"])
    expect(shown(page)).to_contain_text("They watch the mill")
    assert pictures == []
    page.locator("#changed button").first.click()
    expect(drawn(leaf(page, "the mill"))).to_be_in_viewport()
    page.wait_for_timeout(500)  # for its neighbours
    canvas, pictures[:] = leaf(page, "the mill").locator("canvas").element_handle(), []
    game.replace("book.yaml", "the mill", "the well")
    assert drawn(leaf(page, "the well")).evaluate("(page, canvas) => page.contains(canvas)", canvas)  # never blank
    assert pictures == [str(int(number) - 1)]
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#changed")).to_be_hidden()


def test_links_lead_to_their_pages_find_crosses_lines_and_added_and_deleted_files_show(page, game):
    game.write("omens.yaml", "- <script>top.ran = 1</script>\n").write("art/maps/bar.svg", PICTURE.format(30))
    game.append("book.yaml", "- name: Owls\n  text: '[Barn](https://example.org/barn) ![A bar](art/maps/bar.svg)'\n")
    link = page.locator(".page").nth(1).get_by_role("link", name="Owls").first
    link.click()
    expect(leaf(page, "Barn")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Barn").first).to_have_attribute("href", "https://example.org/barn")
    page.go_back()
    expect(link).to_be_in_viewport()
    expect(shown(page)).to_contain_text("<script>top.ran")
    long = "One of you is the game master, or GM, who describes the world. Everyone else plays one character"
    assert page.evaluate("words => find(words)", long) and not page.locator("tspan", has_text=long).count()
    (game.path / "omens.yaml").unlink()
    expect(shown(page)).not_to_contain_text("<script>top.ran")
    before = leaf(page, "Barn").get_attribute("data-fingerprint")
    game.write("art/maps/bar.svg", PICTURE.format(70))
    expect(leaf(page, "Barn")).not_to_have_attribute("data-fingerprint", before)


def test_it_recovers_from_a_broken_start_and_a_restart_keeps_the_stack_and_unsaved_text(tab, copy, tmp_path):
    game = copy("starter")
    (game.path / "game.yaml").rename(game.path / "gam.yaml")
    with preview(tmp_path, "--count", "1") as server:
        tab.goto(server.whole_address)
        expect(tab.get_by_text("This game has no game.yaml.")).to_be_visible()
        tab.locator("[data-view=pregens]").click()
        set_control(tab, "Level", "3")
        set_control(tab, "Seed", "friday")
        (game.path / "gam.yaml").rename(game.path / "game.yaml")
        click_words(tab, "lifting", "stats.yaml", "text: lifting")
    expect(tab.get_by_role("status")).to_contain_text("Stopped")
    tab.keyboard.type("Owls. ")
    tab.keyboard.press("Control+s")
    expect(tab.locator("#told")).to_contain_text("run serve again")
    tab.get_by_role("button", name="Roll a new stack").click()
    expect(tab.locator("#stack")).to_contain_text("Run serve again")
    with preview(tmp_path, "--port", str(server.port), "--count", "2"):
        expect(tab.locator("[data-pdf=pregens] small")).to_have_text("2 characters, level 3, seed friday")
        expect(shown(tab)).to_contain_text("Owls. lifting")
        save(tab)
    assert "Owls. lifting" in game.read("stats.yaml")


def test_a_stack_stays_put_through_bad_values_and_is_the_one_downloaded_and_stored(page, game, folder):
    game.write("game.yaml", re.sub(r"(?m)^level_up:.*\n(?:[ -].*\n)*", "", game.read("game.yaml")))
    visit(page, "Pregens")
    seed = page.get_by_label("Seed", exact=True)
    page.get_by_label("Characters").fill("0")
    page.get_by_role("button", name="Roll a new stack").click()
    expect(seed).not_to_have_value("7")
    settled(page)
    expect(page.locator("#stack")).to_contain_text("0 cannot be used")
    set_control(page, "Seed", " friday ")
    for label, bad, good, told in (("Seed", "a b", "friday", "cannot be a seed"), ("Level", "3", "1", "has no levels")):
        settled(page)
        set_control(page, label, bad)
        expect(page.locator("#stack")).to_contain_text(told)
        expect(page.get_by_label(label, exact=True)).to_have_value(good)
    page.reload()
    settled(page)
    printed = download(page, "pregens")
    assert printed.suggested_filename == "starter-pregens-friday.pdf"
    [stored] = (folder / "stacks" / "starter" / "friday").iterdir()
    first, second = json.loads(stored.read_bytes())["characters"]
    expect(page.locator(".page:not([data-worded])")).to_have_count(0)
    for text in (text_of(printed.path()), shown(page).text_content()):
        assert letters(first["name"]) in letters(text) and letters(second["name"]) in letters(text)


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
    expect(page.get_by_role("navigation").get_by_text("Adventure")).to_be_hidden()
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
    expect(shown(page)).to_contain_text("Seed first", ignore_case=True)
    page.get_by_text("Download PDF").click()
    with page.expect_download() as download:
        page.locator("[data-pdf=adventure]", has_text="The Road, seed first").click()
    assert download.value.suggested_filename == "starter-adventure-road-first.pdf"
    assert re.search(r"\d+ miles", shown(page).text_content())[0] in text_of(download.value.path())
    page.get_by_text("Roll it again").click()
    expect(seed).not_to_have_value("first")
    (game.path / "adventures" / "road.md").unlink()
    game.write("adventures/other.md", "# The Inn\nStew.")
    expect(chooser.locator("option")).to_have_text(["The Inn (inn)", "The Inn (other)"])
    expect(shown(page)).to_contain_text("Soup.")
