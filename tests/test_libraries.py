"""What we rely on in libraries that they do not promise. Each test fails when an upgrade takes it away."""

import ast
import io
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pikepdf
import psutil
import pytest

from generator.common import limits
from generator.common.errors import Mistake, UserError
from generator.content.files.folder import GameFolder
from generator.content.style.fonts import font_files
from generator.content.yaml.reader import decode, encoding_of, read_yaml
from generator.pages.rendering.sandbox import Sandbox
from generator.press.weasy import WeasyEngine, joined
from tests.support.engines import lay_out
from tests.support.games import ROOT, game


def test_these_libraries_have_an_upper_pin():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pinned = {line.partition(">")[0] for line in needed if ",<" in line}
    assert pinned >= {"weasyprint", "pydyf", "jinja2", "pyyaml", "markdown-it-py", "mdit-py-plugins"}


def test_weasyprint_draws_each_piece_apart_and_in_order():
    boxes = (f'<div><div style="height: 9px; background: rgb({c})"></div></div>' for c in ("255 0 0", "0 0 255"))
    (_, first), (_, second) = WeasyEngine().set_pieces("<body>" + "".join(boxes), {}).drawn
    with pikepdf.open(io.BytesIO(joined({"Red": first, "Blue": second}))) as pdf:
        red, blue = pdf.Root.Resources.XObject.Red, pdf.Root.Resources.XObject.Blue
        assert b"1 0 0 rg" in red.read_bytes() and b"0 0 1 rg" not in red.read_bytes()
        assert b"0 0 1 rg" in blue.read_bytes()
        assert "/Group" not in red


def test_weasyprint_takes_our_fetcher_and_only_warns_of_what_it_refuses():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'
    facts = lay_out(WeasyEngine(), '<img id="a" src="assets/a.svg"><img src="assets/b.svg">', {"assets/a.svg": svg})
    left, _, right, _ = facts["pages"][0]["anchors"]["a"]
    [(cause, _)] = facts["warnings"]
    assert right - left == 40 and "b.svg" in cause


def test_weasyprints_log_still_lets_us_stop_at_the_page_limit(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 3)
    page = '<p style="break-before: page">x</p>'
    assert len(lay_out(WeasyEngine(), page * 3)["pages"]) == 3
    with pytest.raises(UserError, match="limit of 3 pages"):
        lay_out(WeasyEngine(), page * 5)


def test_weasyprints_font_folders_go_when_the_engine_closes(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    engine, font = WeasyEngine(), font_files(game().folder, "Russo One")["Regular"]
    lay_out(engine, "<style>@font-face { font-family: A; src: url(a.ttf) }</style>x", {"a.ttf": font.data})
    assert list(tmp_path.iterdir())
    engine.close()
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the search is skipped on Linux only")
def test_weasyprint_is_imported_without_running_other_programs():
    script = (
        "import sys; from generator.press.weasy import import_weasyprint;"
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and print('ran'));"
        "print(import_weasyprint().__name__)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "weasyprint\n"


# Stands in for a Mac on which a library loads only by its full path.
ON_A_MAC = """
import ctypes.util, types, cffi
from generator.common.errors import UserError
from generator.press import weasy

weasy.loading.sys = types.SimpleNamespace(platform="darwin")
ctypes.util.find_library = lambda name: None
dlopen = cffi.FFI.dlopen


def by_full_path(ffi, name, flags=0):
    if not (path := ctypes.util.find_library(name)):
        raise OSError(name)
    return dlopen(ffi, path, flags)


cffi.FFI.dlopen = by_full_path
try:
    engine = weasy.WeasyEngine()
    facts, pdf = engine.set_part("Words", {}, 0, True, False)
    print(pdf[:4], facts["warnings"])
except UserError as error:
    print(error)
"""
HOMEBREW_NAMES = {
    "libgobject-2.0.so": "libgobject-2.0.0.dylib",
    "libpango-1.0.so": "libpango-1.0.dylib",
    "libpangoft2-1.0.so": "libpangoft2-1.0.dylib",
    "libharfbuzz.so": "libharfbuzz.0.dylib",
    "libfontconfig.so": "libfontconfig.1.dylib",
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Linux's libraries stand in for Homebrew's")
@pytest.mark.parametrize(
    ("libraries", "words"),
    [("sound", "b'%PDF' []"), ("absent", "brew install weasyprint"), ("foreign", "This Python cannot load")],
)
def test_weasyprint_takes_pango_from_homebrews_folder_and_needs_no_subsetter(tmp_path, libraries, words):
    WeasyEngine()
    loaded = {Path(part.path) for part in psutil.Process().memory_maps()}
    (tmp_path / "lib").mkdir()
    for here, there in HOMEBREW_NAMES.items():
        if libraries == "sound":
            (tmp_path / "lib" / there).symlink_to(next(path for path in loaded if path.name.startswith(here)))
        elif libraries == "foreign":
            (tmp_path / "lib" / there).write_text("for another processor")
    environment = os.environ | {"HOMEBREW_PREFIX": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", ON_A_MAC], env=environment, capture_output=True, text=True)
    assert words in done.stdout and done.stderr == ""


def test_jinja_still_hands_us_a_template_before_compiling_it(copy, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_WORK", 1_000)
    starter = copy("starter").write("templates/loop.html", "{% for _ in range(100) %}{% endfor %}")
    with pytest.raises(Mistake, match="limit of 1,000"):
        Sandbox(GameFolder(starter.path), {}).get_template("loop.html").render()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nb: [x, y\nc: 2\nd: 3\n", 2, "never closed"),  # its message says "flow"
        ('a: 1\nb: "x\n\n\n', 2, "never closed"),  # "quoted"
        ("- name: a\n  text: b\n- name: c\n  text d\n\n- name: e\n", 4, "more than one way"),  # "key"
        ("[" * 5000, 1, "nested past the limit"),  # "nesting depth"
    ],
    ids=["flow", "quoted", "key", "depth"],
)
def test_pyyamls_messages_still_lead_to_the_line(text, line, words):
    problem = read_yaml(text.encode(), "a.yaml", lambda root, findings: None).problems[0]
    assert problem.place.line == line and words in problem.cause


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_pyyamls_reader_still_decodes(encoding):
    data = "\ufeffa: é\n".encode(encoding)
    assert (decode(data, "a.yaml"), encoding_of(data)) == ("a: é\n", encoding)


def reaches_into_weasyprint(source):
    """Whether the code names WeasyPrint's or pydyf's modules, or our own folder's, in an import or in a string."""
    nodes, names = list(ast.walk(ast.parse(source))), []
    # A worker imports it ahead of time in a statement of its own, which gives it nothing to reach into.
    unused = [node.value for node in nodes if isinstance(node, ast.Expr)]
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names.append(node.value)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_weasyprint") and node not in unused:
            names.append("weasyprint")
    inside = r"(weasyprint|pydyf)(\.[\w.]*)?|generator\.press\.weasy\.[\w.]+"
    return any(re.fullmatch(inside, name) for name in names) or "find_library" in source


@pytest.mark.parametrize(
    "source",
    [
        "import weasyprint.layout as layout",
        "from pydyf import Stream",
        'importlib.import_module("weasyprint.draw.text")',
        'import_module(f"weasyprint.{name}")',
        '__import__("pydyf")',
        'sys.modules["weasyprint"]',
        "from generator.press.weasy.loading import weasy_module",
        "import_weasyprint().layout.make_margin_boxes = ours",
    ],
)
def test_the_guard_sees_each_way_into_weasyprint(source):
    assert reaches_into_weasyprint(source)


def test_only_one_folder_reaches_into_weasyprint():
    files = Path(ROOT, "generator").rglob("*.py")
    folders = {path.parent for path in files if reaches_into_weasyprint(path.read_text("utf-8"))}
    assert folders == {ROOT / "generator/press/weasy"}


def test_only_two_files_reach_into_pyyaml():
    files = Path(ROOT, "generator").rglob("*.py")
    found = [path for path in files if re.search(r"(?<![.\w])yaml\.reader\.|error\.context", path.read_text("utf-8"))]
    assert sorted(found) == [ROOT / "generator/content/yaml" / name for name in ("mending.py", "reader.py")]
