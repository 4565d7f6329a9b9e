import json
import re
import socket

import pytest

from generator.documents.catalog import COMMANDS
from tests.preview.running import preview
from tests.support.commands import complaints, run
from tests.support.games import Copy
from tests.support.pdfs import text_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    starter = Copy(folder / "content", "starter").write("notes.txt", "the butler did it")
    starter.write("adventures/door.md", "Roll [[Brawn]].").write("gm/doors.md", "All need [[Brawn]].")
    with preview(folder) as running:
        yield running


@pytest.mark.parametrize("name", COMMANDS)
def test_every_pdf_can_be_had(server, name):
    response = server.ask("POST", f"/pdfs/{name}?count=1")
    assert response.headers["content-type"] == "application/pdf"
    assert ("Spear" if name == "cards" else "Brawn") in text_of(response.body)


def test_a_pages_assets_are_served_and_may_run_nothing(server):
    html = json.loads(server.ask("POST", "/pages/book").body)["html"]
    addresses = set(re.findall(r"assets/[\w.-]+", html))
    assert {address[-3:] for address in addresses} == {"svg", "ttf"}
    for address in [*addresses, "frame"]:
        response = server.ask("GET", f"/{address}")
        assert response.status == 200
        assert response.headers["content-security-policy"].startswith("sandbox allow-same-origin; default-src 'none'")


@pytest.mark.parametrize(
    "path",
    [
        "/notes.txt",
        "/content/starter/game.yaml",
        "/assets/notes.txt",
        "/assets/../content/starter/notes.txt",
        "/assets/..%2Fcontent%2Fstarter%2Fnotes.txt",
        "/shell/..%2Flabels.yaml",
        "/shell/preview.html",
    ],
)
def test_nothing_else_is_served(server, path):
    assert server.ask("GET", path).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example:8765"},
        {"Host": "localhost:1@elsewhere.example"},
        {"Host": ""},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
    ids=str,
)
def test_strangers_are_refused(server, headers):
    for method, path in (("GET", "/"), ("GET", "/saves"), ("POST", "/pages/book"), ("POST", "/pdfs/pregens")):
        assert server.ask(method, path, headers).status == 403


def test_localhost_and_links_open_it_but_no_get_makes_it_work(server):
    assert server.ask("GET", "/", {"Host": f"localhost:{server.port}"}).status == 200
    assert server.ask("GET", "/", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status == 200
    assert server.ask("GET", "/pdfs/pregens").status == 405


@pytest.mark.parametrize(
    ("query", "told"),
    [("count=5001", "5,000"), ("level=0", "1 to 50"), ("count=six", "whole numbers"), ("seed=../up", "cannot be a")],
)
def test_a_bad_order_is_explained(server, query, told):
    response = server.ask("POST", f"/pdfs/pregens?{query}")
    [problem] = json.loads(response.body)["problems"]
    assert response.status == 422
    assert told in problem["cause"] + problem["fix"]


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "--port" in result.stderr


def test_ctrl_c_stops_it_cleanly_with_a_listener_and_a_long_job(tmp_path):
    with preview(tmp_path) as server, server.connect() as listener, server.connect() as waiter:
        listener.request("GET", "/saves")
        saves = listener.getresponse()
        waiter.request("POST", "/pdfs/pregens?count=5000&level=50")
        server.ask("GET", "/")
        output, errors = server.interrupt()
        assert b"saved" in saves.read()
        assert b"stopped" in waiter.getresponse().read()
    assert (server.process.returncode, complaints(errors)) == (0, "")
    assert output.endswith("The preview has stopped.\n")
    assert not (tmp_path / "stacks").exists()
