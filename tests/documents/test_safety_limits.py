"""Input past a limit is refused, in a process whose memory and processor time are capped."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from generator.common import limits
from tests.support.forking import run_forked
from tests.support.games import ROOT

pytestmark = pytest.mark.slow

pytest.importorskip("resource")
CAPS = """import resource
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'


def capped(command="check", before=""):
    Path("content/starter/style.css").unlink()  # or the typesetter would be started, to check it
    return run_forked(command, before=f"{CAPS}\n{before}")


def doubling(first, each, times):
    return first + "".join(each.replace("THIS", f"a{n + 1}").replace("LAST", f"a{n}") for n in range(times))


def huge_picture():
    Image.new("1", (11_000, 11_000)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def aliases(times):
    return doubling("a0: &a0 [x]\n", "THIS: &THIS [*LAST, *LAST]\n", times)


SHOWING = "- name: a\n  text: '![]({})'"
CASES = {
    "file": lambda: ({"a.yaml": "- a\n" * 600_000}, "2 MB"),
    "depth": lambda: ({"a.yaml": "a: " + "[" * 1_000_000}, "32 levels"),
    "depth of indents": lambda: ({"a.yaml": "- " * 40 + "a"}, "32 levels"),
    "aliases": lambda: ({"a.yaml": aliases(28)}, "200,000 nodes"),
    "nodes": lambda: ({"a.yaml": "[" + "a, " * 200_001 + "]"}, "200,000 nodes"),
    "aliased text": lambda: ({"a.yaml": f"- &a {'x' * 10**6}\n" + "- *a\n" * 50_000}, "2 MB"),
    "folder size": lambda: ({f"a{n}.yaml": f"- {'x' * 2_000_000}" for n in range(5)}, "8 MB"),
    "files": lambda: ({f"a{n}.yaml": "- a" for n in range(501)}, "500 files"),
    "weights": lambda: ({"a.yaml": "[{name: a, weight: 40000}, b]"}, "40,000"),
    "formula": lambda: ({"a.yaml": f"- {{name: a, suits: {'1+' * 9999}1}}"}, "300 characters"),
    "sections": lambda: (
        {"book.yaml": doubling("- a0\n", "- name: THIS\n  text: |\n" + "    [[section: LAST]]\n" * 9, 11)},
        "10,000,000 characters",
    ),
    "values": lambda: (
        {"game.yaml": doubling("title: a\nvalues:\n  a0: a\n", "  THIS: {name: a, formula: LAST}\n", 2000)},
        "12 deep",
    ),
    "pixels": lambda: ({"a.png": huge_picture(), "a.yaml": SHOWING.format("a.png")}, "120,000,000 pixels"),
    "picture": lambda: ({"a.png": bytes(2**26 + 1), "a.yaml": SHOWING.format("a.png")}, "64 MB"),
    "font": lambda: ({"a.ttf": bytes(2**26 + 1), "game.yaml": "title: a\nlook: {text_font: a.ttf}"}, "64 MB"),
    "entities": lambda: (
        {
            "a.svg": f'<!DOCTYPE svg [<!ENTITY a "{"x" * 10**6}">]>' + SVG.format("&a;" * 10**5),
            "a.yaml": SHOWING.format("a.svg"),
        },
        "64 MB",
    ),
    "depth of shapes": lambda: ({"a.svg": SVG.format("<g>" * 10**6), "a.yaml": SHOWING.format("a.svg")}, "100 levels"),
    "shapes": lambda: (
        {
            "a.svg": SVG.format(doubling('<g id="a0"/>', '<g id="THIS">' + '<use href="#LAST"/>' * 9 + "</g>", 12)),
            "a.yaml": SHOWING.format("a.svg"),
        },
        "200,000 shapes",
    ),
    "template loops": lambda: (
        {"templates/card-back.html": "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"},
        "50,000,000",
    ),
    "template filters": lambda: (
        {"templates/card-back.html": "{% for a in range(99999) %}{% if range(99999)|max %}{% endif %}{% endfor %}"},
        "50,000,000",
    ),
    "template text": lambda: (
        {"templates/card-back.html": doubling("{% set a0 = 'x' %}", "{% set THIS = LAST ~ LAST %}", 60)},
        "50,000,000",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_refusal_states_the_limit(copy, case):
    game, (files, limit) = copy("starter"), CASES[case]()
    for name, content in files.items():
        game.write(name, content)
    result = capped("cards" if case.startswith("template") else "check")  # `check` would print the book first
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr[-2000:]
    assert re.search(f"error: .*limit of .*{limit}", result.stderr), result.stderr[-2000:]


@pytest.mark.parametrize(
    "line", ["- {{name: a{0}, key{0}: b}}", "- a{0} #b", "- {{name: a{0}, goto: b{0}}}", "- *a{0}* b"]
)
def test_thousands_of_mistakes_are_no_burden(copy, line):
    copy("starter").write("a.yaml", "\n".join(map(line.format, range(10_000))))
    result = capped()
    assert result.returncode == 1 and "a.yaml:1: error" in result.stderr and len(result.stderr) < 100_000


def test_the_manual_states_every_limit():
    table = re.findall(
        r"^\|.*\| ([\d,]+)( MB)? \| `(\w+)` \|$", (ROOT / "docs/safety.md").read_text("utf-8"), re.MULTILINE
    )
    stated = {name: int(number.replace(",", "")) * (2**20 if megabytes else 1) for number, megabytes, name in table}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_nodes_of_all_files_count_together(copy):
    game = copy("starter")
    for number in range(400):
        game.write(f"a{number}.yaml", aliases(8))
    result = capped(before="from generator.common import limits; limits.FOLDER_NODES = 9_000")
    assert result.returncode == 1 and re.search("error: .*limit of .*9,000 nodes", result.stderr)
