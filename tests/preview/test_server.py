import io
import json
import os
import shlex
import shutil
import socket
import subprocess
import time
from urllib.request import urlopen

import pytest
from PIL import Image
from pypdfium2 import PdfDocument

from generator.documents.catalog import COMMANDS
from generator.preview.editor import Editor
from generator.preview.party import PartyActions
from generator.preview.secret import users_secret
from tests.preview.running import preview
from tests.support.commands import complaints, run
from tests.support.games import ROOT
from tests.support.pdfs import text_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("game")]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_pdf_can_be_had(server, game, name):
    game.write("adventures/door.md", "Roll [[Brawn]].").write("gm/doors.md", "All need [[Brawn]].")
    response = server.ask("POST", f"/pdfs/{name}?count=1")
    assert response.headers["content-type"] == "application/pdf"
    assert len(json.loads(server.ask("POST", f"/pages/{name}?count=1").body)["pages"]) == len(
        PdfDocument(response.body)
    )
    assert ("Spear" if name == "cards" else "Brawn") in text_of(response.body)


def test_a_page_is_drawn_only_while_it_is_the_latest_and_may_run_nothing(server):
    first = f"/pages/pregens/{json.loads(server.ask('POST', '/pages/pregens?count=1').body)['id']}"
    response = server.ask("POST", f"{first}/0/85x110")
    assert Image.open(io.BytesIO(response.body)).size == (85, 110)
    assert response.headers["content-security-policy"].startswith("sandbox allow-same-origin; default-src 'none'")
    assert Image.open(io.BytesIO(server.ask("POST", f"{first}/0/0x999999").body)).size == (1, 4096)
    assert server.ask("POST", f"{first}/99/words").status == 404
    assert server.ask("GET", f"{first}/0/words").status == 405
    server.ask("POST", "/pages/pregens?count=1&seed=other")
    assert server.ask("POST", f"{first}/0/words").status == 404


def test_a_long_job_is_dropped_when_nobody_waits_for_it(server):
    with server.connect() as impatient:
        impatient.request("POST", "/pages/pregens?count=5000&level=50")  # minutes of work
        time.sleep(0.3)
    start = time.monotonic()
    assert json.loads(server.ask("POST", "/pages/pregens?count=2").body)["pages"]
    assert time.monotonic() - start < 15


def test_keep_says_to_download_a_stack_that_was_not_stored(server, folder, monkeypatch):
    monkeypatch.chdir(folder)
    for count in (1, 2):  # the second time, a shorter stack with this seed is stored
        server.ask("POST", f"/pdfs/pregens?count={count}&seed=seen")  # Without the secret, nothing is written.
        assert "download the pregens" in " ".join(run("keep", "seen", count).stderr.split())
        server.ask("POST", f"/pdfs/pregens?count={count}&seed=seen", server.authorized)
        assert run("keep", "seen", count).exit_code == 0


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
def test_nothing_else_is_served(server, game, path):
    game.write("notes.txt", "the butler did it")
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
    for method, path in (("GET", "/"), ("GET", "/saves"), ("POST", "/pages/book"), ("POST", "/files/files")):
        assert server.ask(method, path, headers | server.authorized).status == 403


def test_localhost_and_links_open_it_but_no_get_makes_it_work(server):
    assert server.ask("GET", "/", {"Host": f"localhost:{server.port}"}).status == 200
    assert server.ask("GET", "/", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status == 200
    assert server.ask("GET", "/pdfs/pregens").status == 405


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("count=5001", "5,000"),
        ("count=", "needs a number"),
        ("level=0", "1 to 50"),
        ("count=six", "whole number"),
        ("seed=../up", "cannot be a"),
        ("seed=con", "Windows"),
    ],
)
def test_a_bad_order_is_explained(server, query, told):
    response = server.ask("POST", f"/pdfs/pregens?{query}")
    refusal = json.loads(response.body)
    assert (response.status, refusal["control"]) == (422, query.partition("=")[0])
    assert told in refusal["message"]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_passes_the_stack_on():
    command = [
        "make",
        "--no-print-directory",
        "--dry-run",
        "--assume-old=.venv/pango",
        "serve",
        "COUNT=4",
        "LEVEL=3",
        "SEED=7",
    ]
    plain = {"PATH": os.environ["PATH"]}  # Otherwise the settings of `make test` would reach it.
    planned = subprocess.run(command, cwd=ROOT, env=plain, capture_output=True, text=True, check=True).stdout
    assert shlex.split(planned)[-7:] == ["serve", "--count", "4", "--level", "3", "--seed", "7"]


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "--port" in result.stderr


def test_a_bundled_game_is_opened_in_a_browser_copied_for_editing_and_stopped_cleanly(tmp_path):
    opened = tmp_path / "opened.txt"
    browser = f"sh -c 'echo $0 > {opened}' %s"
    with preview(tmp_path, "--game", "starter", browser=browser) as server:
        bundled = (ROOT / "content/starter/gear.yaml").read_bytes()
        typed = {"name": "game/gear.yaml", "text": "- Owl", "version": "", "overrule": True}
        assert "Make a copy" in str(server.act("save", **typed))
        assert server.act("copy")[1]["copy"] == ""
        assert server.act("save", **typed)[0] == 200
        assert (tmp_path / "content/starter/gear.yaml").read_text() == "- Owl"
        assert (ROOT / "content/starter/gear.yaml").read_bytes() == bundled
        (tmp_path / "content/starter/gear.yaml").write_bytes(bundled)
        with server.connect() as listener, server.connect() as waiter:
            listener.request("GET", "/saves")
            saves = listener.getresponse()
            waiter.request("POST", "/pdfs/pregens?count=5000&level=50", headers=server.authorized)
            server.ask("GET", "/")
            output, errors = server.interrupt()
            assert b"data: " in saves.read()
            assert b"stopped" in waiter.getresponse().read()
    assert (server.process.returncode, complaints(errors)) == (0, "")
    assert output.endswith("The preview has stopped.\n")
    assert not (tmp_path / "stacks").exists()
    assert server.secret not in opened.read_text()
    assert server.whole_address in urlopen(opened.read_text().strip()).read().decode()


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer "}, {"Authorization": "Bearer é"}], ids=str)
def test_without_the_secret_no_file_is_read_or_written(server, game, headers):
    before = game.read("gear.yaml")
    version = server.act("read", name="game/gear.yaml")[1]["version"]
    body = json.dumps({"name": "game/gear.yaml", "text": "- Owl", "version": version})
    for action in (name for actions in (Editor, PartyActions) for name in vars(actions) if name[0] != "_"):
        assert server.ask("POST", f"/files/{action}", headers, body).status == 403
    assert server.ask("POST", "/%66iles/save", headers, body).status == 403
    assert game.read("gear.yaml") == before
    assert server.secret.encode() not in server.ask("GET", "/").body


def test_unsaved_text_is_heeded_only_with_the_secret_and_only_for_the_games_files(server):
    broken = json.dumps({"drafts": {"game/gear.yaml": "- [Owl"}})
    assert server.ask("POST", "/pages/sheet", body=broken).status == 200
    assert server.ask("POST", "/pages/sheet", server.authorized, broken).status == 422
    outside = json.dumps({"drafts": {"game/../gear.yaml": ""}})
    assert b"cannot be edited" in server.ask("POST", "/pages/sheet", server.authorized, outside).body


@pytest.mark.parametrize("body", ["{", "[]", '{"name": 3}', '{"name": "game/gear.yaml", "more": 1}', "{}"])
def test_a_request_of_the_wrong_shape_is_refused(server, body):
    assert server.ask("POST", "/files/read", server.authorized, body).status == 400


def test_the_secret_is_private_and_lasts_unless_others_could_read_it(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.preview.secret.get_app_dir", lambda name: tmp_path / name)
    first = users_secret()
    [file] = (tmp_path / "saddlestitch").iterdir()
    assert users_secret() == first == file.read_text()
    assert file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o644)
    assert users_secret() != first
    assert file.stat().st_mode & 0o777 == 0o600
