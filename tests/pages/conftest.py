import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.games import game
from tests.support.sites import PHONE, WISHES, build


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("sites")


@pytest.fixture(scope="session")
def on_disk(root):
    return cache(lambda name: build(root / name, game(name), wishes=WISHES.get(name, ())))


@pytest.fixture(scope="module")
def server(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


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
