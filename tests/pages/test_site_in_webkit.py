"""Storage and navigation in WebKit, the engine of Safari and of every browser on an iPhone."""

import os
import shutil
import subprocess

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.sites import FILL_STORAGE, sheet

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]

NOTE = "Owes Bo two dollars. " * 12


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    if not (driver := shutil.which("WebKitWebDriver")) or not shutil.which("Xvfb"):
        pytest.skip("WebKit's driver or Xvfb is not installed (Debian: webkit2gtk-driver xvfb)")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            home = str(tmp_path_factory.mktemp("home"))
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11", "HOME": home}
            with WebKitGTK(options=WebKitGTKOptions(), service=WebKitGTKService(driver, env=env)) as browser:
                browser.implicitly_wait(15)
                browser.set_window_rect(width=375, height=800)
                yield browser
        finally:
            screen.terminate()


@pytest.fixture
def site(request, webkit, on_disk, server):
    base = on_disk("frontier")
    base = base if request.param == "file" else f"{server}/frontier"
    webkit.get(f"{base}/{sheet(on_disk('frontier'))}")
    webkit.execute_script("localStorage.clear()")
    webkit.refresh()
    return base


def find(webkit, selector):
    """Clear of the bars at the top and the foot, where a player would bring it."""
    found = webkit.find_element("css selector", selector)
    webkit.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
    return found


def go(webkit, action):
    """The driver may answer before the next page has begun to load."""
    before = webkit.current_url
    action()
    WebDriverWait(webkit, 15, 0.05, [WebDriverException]).until(
        lambda _: (
            webkit.execute_script("return document.readyState === 'complete' && location.href") not in (False, before)
        )
    )


def box(webkit, label):
    return find(webkit, f'[aria-label="{label}"]')


@pytest.mark.parametrize("site", ["server"], indirect=True)
def test_a_player_marks_a_sheet_looks_up_rules_and_comes_back(site, webkit):
    name, rolled = find(webkit, "h1").text, int(box(webkit, "Hit Points").get_property("value"))
    box(webkit, "Hit Points").click()
    ActionChains(webkit).send_keys(str(rolled + 10)).perform()
    box(webkit, "Hit Points −1").click()
    box(webkit, "Ammo 2").click()
    box(webkit, "Notes").send_keys(NOTE)

    def marks():
        notes = box(webkit, "Notes")
        assert notes.get_property("scrollHeight") <= notes.get_property("clientHeight")
        hp = box(webkit, "Hit Points").get_property("value")
        return int(hp), box(webkit, "Ammo 2").is_selected(), notes.get_property("value")

    made = (rolled + 9, True, NOTE)
    go(webkit, find(webkit, ".attack a").click)
    assert find(webkit, ":target").text == "Rifle"
    go(webkit, webkit.back)
    assert marks() == made

    go(webkit, webkit.find_element("link text", "Search").click)
    find(webkit, "[type=search]").send_keys("resting?")
    go(webkit, find(webkit, ".results a").click)
    assert find(webkit, ":target").text == "Rest"
    go(webkit, webkit.back)
    assert (find(webkit, ".results b").text, find(webkit, "[type=search]").get_property("value")) == (
        "Rest",
        "resting?",
    )
    go(webkit, webkit.find_element("link text", "My character").click)
    assert marks() == made

    webkit.get(f"{site}/index.html")
    go(webkit, webkit.find_element("link text", f"Back to {name}").click)
    assert marks() == made
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("site", ["file"], indirect=True)
def test_released_marks_are_kept_and_full_storage_is_reported(site, webkit):
    key = f"saddlestitch/frontier/4/1/1/{find(webkit, 'h1').text}/number|Money|1"
    webkit.execute_script("localStorage.setItem(arguments[0], '$40')", key)
    webkit.refresh()
    assert box(webkit, "Money").get_property("value") == "40"
    webkit.execute_script(FILL_STORAGE)
    box(webkit, "Notes").send_keys("Too much")
    assert "not being kept" in find(webkit, "[role=alert]").text
