"""Nothing of the GM's reaches the players: a marker is planted in each kind, and every byte is searched."""

import io
from pathlib import Path

import pikepdf
import pytest

from generator.content.secrets import published
from generator.documents.catalog import COMMANDS, Audience
from generator.documents.outputs import publish
from tests.support.commands import run
from tests.support.pdfs import text_of
from tests.support.printing import print_document

MARK = "Zzyzx"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path id="Zzyzx" d="M0 0h7.77123v9z"/></svg>'
FILES = {
    "gm/town.yaml": "- {name: Zzyzx mayor, text: Zzyzx, hp: 3, ruling: Zzyzx ruling, addition: Zzyzx addition}",
    "gm/deep/more.yaml": "zzyzx list: {title: Zzyzx title, text: Zzyzx, entries: [Zzyzx row]}",
    "gm/notes.md": "# Zzyzx notes\n\nZzyzx.\n\n![Zzyzx](zzyzx.svg)",
    "gm/zzyzx.svg": SVG,
    "gm/screen.yaml": "- {name: Zzyzx panel, text: '[[table: town]]'}",
    "adventures/zzyzx.md": "# Zzyzx\n\n## Foes\n- **Zzyzx beast** 3 HP.\n\n"
    "## Table: Zzyzx own\n- Zzyzx\n\n## Poster: Zzyzx\n",
    "adventures/other.yaml": "{name: Zzyzx too, addition: Zzyzx, people: {name: Zzyzx, ruling: Zzyzx}}",
    "adventure.yaml": "{name: Zzyzx in the pack, ruling: Zzyzx, map: art/zzyzx.svg, "
    "notes: {name: Zzyzx, addition: yes}}",
    "art/zzyzx.svg": SVG,
}


@pytest.fixture
def planted(copy):
    starter = copy("starter")
    for name, text in FILES.items():
        starter.write(name, text)
    starter.replace("game.yaml", "\ntables:\n", "\ntables:\n  town: {title: Zzyzx town, ruling: Zzyzx}\n")
    return starter


def everything_in(path):
    """A file's name and bytes; and a PDF's text, and its objects and streams unpacked."""
    found = [path.name.encode(), path.read_bytes()]
    if path.suffix == ".pdf":
        pikepdf.open(path).save(unpacked := io.BytesIO(), qdf=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
        found += [unpacked.getvalue(), text_of(path).encode()]
    return b" ".join(found).replace(b"\0", b"").lower()


def marked(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    assert files
    return sorted(path.name for path in files if b"zzyzx" in (data := everything_in(path)) or b"7.77123" in data)


@pytest.mark.slow
def test_no_output_for_the_players_holds_a_marker(planted):
    for name, document in COMMANDS.items():
        if document.audience is Audience.PLAYERS:
            assert run(name, "--strict").exit_code == 0
    planted.write("mayors.yaml", "- {name: Zzyzx again, text: '![](art/zzyzx.svg)', ruling: Zzyzx}")
    result = run("site", "--strict")
    assert result.exit_code == 0 and marked("build") == []
    assert "mayors" in result.stderr and "[[table: mayors]]" in result.stderr
    assert MARK not in run("roll", "--count", 20).output
    assert run("screen", "--out", "gm").exit_code == run("adventure", "--out", "gm").exit_code == 0
    assert {"screen.pdf", "adventure-zzyzx.pdf", "adventure-other.pdf", "adventure-zzyzx-in-the-pack.pdf"} < {
        *marked("gm")
    }


@pytest.mark.slow
def test_the_site_has_no_screen_and_no_roster_and_loses_those_of_an_earlier_build(copy):
    starter = copy("starter").write("screen.yaml", "- {name: Plots, text: Zzyzx did it.}")
    starter.write("labels.yaml", "site_about_screen: Für die Spielleitung")
    publish({"screen.pdf": b"Zzyzx", "pregens.pdf": b"Zzyzx"}, site := Path("build/starter/site"))
    assert run("site", "--count", 2, "--strict").exit_code == 0
    assert {pdf.stem for pdf in site.glob("*.pdf")} == {"book", "booklet", "pregens", "sheet", "cards"}
    assert marked("build") == []
    assert "roster" not in text_of(site / "pregens.pdf") + (site / "downloads.html").read_text("utf-8")


def test_what_is_placed_or_drawn_on_is_published(copy):
    starter = copy("starter").write(
        "lists.yaml", "placed: [a]\nlinked: [b]\nnamed: ['[[inner]] c']\ninner: [{name: d, goto: far}]\nfar: [e]"
    )
    starter.append(
        "book.yaml", "- name: More\n  text: |\n    See [[linked]] ([[linked.die]]).\n\n    [[table: placed]]\n"
    )
    starter.replace("game.yaml", "\ncreation:\n", "\ncreation:\n  - {write: Sign, from: '[[named]]'}\n")
    public = published(starter.load())
    assert [table.name for table in public.left_out] == ["linked"]
    assert "See linked (d6)." in print_document(public.game, "book", with_pdf=False).html


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("book.yaml", "- {name: A, text: 'See [[Zzyzx mayor]].'}"),
        ("book.yaml", "- {name: A, text: '[[table: town]]'}"),
        ("book.yaml", "- {name: A, text: 'It has [[Zzyzx beast.hp]].'}"),
        ("book.yaml", "- {name: A, text: '![](gm/zzyzx.svg)'}"),
        ("book.yaml", "- {name: A, picture: art/../GM/zzyzx.svg}"),
        ("callings.yaml", "- {name: A, like: Zzyzx mayor}"),
        ("callings.yaml", "- {name: A, goto: town}"),
        ("callings.yaml", "- {name: A, then: {give: Zzyzx mayor}}"),
        ("callings.yaml", "- 'A [[town]]'"),
    ],
)
def test_a_reference_from_a_players_page_is_a_problem_with_a_fix(planted, file, typed):
    line = planted.append(file, typed + "\n")
    [problem] = (problem for problem in planted.problems() if "GM alone" in problem.cause)
    assert problem.place.line == line and "move" in problem.fix


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("style.css", "h1 { background: url(gm/zzyzx.svg) }"),
        ("templates/card-back.html", '<img src="{{ picture("gm/zzyzx.svg") }}">'),
    ],
)
def test_nor_can_a_style_or_a_template_reach_the_gms_pictures(planted, file, text):
    planted.write(file, text)
    result = run("cards")
    assert result.exit_code == 1 and "GM alone" in result.stderr and not Path("build").exists()
