"""One phone and one address over several publications, on a host that lets every page be cached for a day."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from generator.documents import publishing
from generator.pages.site import site
from tests.pages.test_site_marks import box, copied, set_aside, ticked
from tests.support.commands import run
from tests.support.games import ROOT

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parent / "released"


class CachingHost(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=86400")
        super().end_headers()


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "build_site", lambda builder, public, printing, party: site(public.game, party, {}))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(CachingHost, directory=tmp_path / "www")) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def gm(*arguments, answers=None):
    result = run(*arguments, answers=answers)
    assert result.exit_code == 0, result.output
    return result.stdout


def publish(*arguments):
    """Replace all that the host has, and return the publication's name."""
    home = next(line for line in gm("site", *arguments).splitlines() if line.endswith("index.html"))
    shutil.rmtree("www", ignore_errors=True)
    shutil.copytree(Path(home).parent, "www")
    return re.search(r'"publication":"(\w+)"', Path("www/latest.js").read_text())[1]


def arrive(page, address, publication):
    """Follow a bookmark, which the browser answers from its cache."""
    page.goto(address, wait_until="commit")
    page.wait_for_selector(f'meta[name="publication"][content="{publication}"]', state="attached")
    page.wait_for_load_state()


def values(page, *labels):
    return [box(page, label).input_value() for label in labels]


def fill_the_track(page):
    page.locator("[data-label=XP]").evaluate_all("boxes => boxes.forEach(box => box.click())")


def kept(*arguments, name):
    """Keep a pregen, and give it and its file another name."""
    file = Path(gm("keep", *arguments).splitlines()[-1])
    file.write_text(re.sub("(?m)^name: .*", f"name: {name} # as we call her", file.read_text("utf-8")), "utf-8")
    return file.rename(file.with_stem(name.lower()))


def test_three_evenings_each_with_a_paste_a_level_and_a_new_publication(host, visit):
    publish("--game", "frontier", "--seed", 7, "--count", 2, "--with", "Rifle", "--with", "Mule")
    page = visit(host, "characters.html")
    page.locator(".member").nth(1).tap()
    page.wait_for_selector(".whose")
    bookmark = page.url
    ada, _ = kept(7, 2, name="Ada"), kept(7, 1, name="Zeb")

    for evening, (hp, money, mule) in enumerate([("1", "95", "2"), ("20", "1,200.50", "8"), ("2", "0", "5")], 1):
        for label, number in (("Hit Points", hp), ("Money", money), ("Mule", mule)):
            box(page, label).fill(number)
        fill_the_track(page)
        box(page, f"Ammo {evening}").tap()
        box(page, "Notes").fill(f"Evening {evening}: #1, late")
        box(page, "Gear").fill(f"Sock from evening {evening}")
        message = copied(page)
        assert "Money: $" in gm("paste", "--yes", answers=message)
        gm("level-up", ada, "--seed", 1)
        levelled = ada.read_bytes()
        gm("paste", "--yes", answers=message)
        assert ada.read_bytes() == levelled

        arrive(page, bookmark, publish("characters"))
        assert (page.locator("h1").inner_text(), page.locator(".level").inner_text()) == ("Ada", str(evening + 1))
        assert values(page, "Hit Points", "Money", "Mule", "Notes", "Gear") == [hp, money, mule, "", ""]
        assert page.get_by_text("Sock from evening").count() == evening
        assert ticked(page) == [f"Ammo {number}" for number in range(1, evening + 1)] and set_aside(page) == []
        assert page.get_by_text("; ".join(f"Evening {n}: #1, late" for n in range(1, evening + 1))).is_visible()
        assert box(page, "This is my character").is_checked()

    # The phone never sees the publication in between, so only the pasted code tells it that its mark is spent.
    box(page, "Hit Points").fill("0")
    copied(page)  # The GM misses this message.
    box(page, "Hit Points").fill("1")
    box(page, "Notes").fill("Secret: I took it\nSaw a crow")
    assert "Hit Points: 2 → 1\n" in gm("paste", "--yes", answers=copied(page))
    ada.write_text(ada.read_text("utf-8").replace("hp: 1\n", "hp: 2\n"), "utf-8")
    # A level that is given before its XP are pasted spends them, and leaves the other marks.
    fill_the_track(page)
    box(page, "Money").fill("7")
    gm("level-up", ada, "--seed", 1)
    latest = publish("characters")
    arrive(page, bookmark, latest)
    assert (values(page, "Hit Points", "Money"), len(ticked(page)), set_aside(page)) == (["2", "7"], 3, [])
    assert values(page, "Notes") == ["Secret: I took it"] and "Secret" not in copied(page)

    arrive(page, f"{host}/characters.html", latest)
    assert page.locator(".member h2").all_inner_texts() == ["1 Ada", "2 Zeb"]
    assert "# as we call her" in ada.read_text("utf-8")


@pytest.mark.parametrize(
    ("phone", "name", "is_kept"), [("pregen", "Wend", False), ("pregen", "Abe", True), ("saved", "Tern", True)]
)
def test_marks_from_a_released_site_are_moved_once(phone, name, is_kept, host, visit):
    shutil.copytree(ROOT / "tests/fixtures/version-1/content", "content")
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    kept(7, 2, name="Abe")
    publish(*["characters"] * is_kept)
    page = visit(host)
    stored = json.loads((RELEASED / "phones.json").read_text("utf-8"))[phone]
    page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)

    page.goto(f"{host}/character-{2 if phone == 'pregen' else 1}.html", wait_until="commit")  # The tab that was open.
    page.wait_for_selector(".whose")
    page.wait_for_function("old => old.every(key => !(key in localStorage))", arg=list(stored))
    for _ in range(2):
        assert page.locator("h1").inner_text().startswith(name) and box(page, "This is my character").is_checked()
        assert values(page, "Breath", "Fares", "Otter", "Notes") == ["2", "99", "1", "Owes the miller"]
        assert (len(ticked(page)), set_aside(page)) == (2, [])
        page.reload()
    if is_kept:
        assert "Otter, HP: 3 → 1" in gm("paste", "--yes", answers=copied(page))
