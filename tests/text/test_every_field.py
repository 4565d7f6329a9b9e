"""Whatever is typed in any field is found, sign for sign, in each document that prints that field."""

import html
import re
from collections import defaultdict
from pathlib import Path

import pytest
import yaml

from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.views.plain_text import plain_text
from tests.support.commands import run
from tests.support.games import game
from tests.support.pdfs import signs, text_of
from tests.support.printing import HtmlBuilder, party
from tests.support.sharing import SharedEngine
from tests.text.gm_text import Gm


class InBlocks(yaml.SafeDumper):
    def choose_scalar_style(self):
        return "|" if "\n" in self.event.value else super().choose_scalar_style()


def as_yaml(data):
    return yaml.dump(data, Dumper=InBlocks, allow_unicode=True, sort_keys=False, width=1000)


def read_html(page):
    """As a browser shows it, with each list's numbers."""
    page = re.sub(r"(?s)<head>.*</head>|<script.*?</script>", "", page)
    page = re.sub(r"<li value[^>]*list-style-type:'(.*?)'[^>]*>", r"\1", page)
    page = re.sub(r'<li value="(\d+)"[^>]*>', r"\1.", page)
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def missing(phrases, text, broken=False):
    """On paper, a phrase may be `broken` once by the end of a page or a card."""
    text = signs(text)

    def found(phrase):
        cuts = range(len(phrase)) if broken else [0]
        return any(phrase[:cut] in text and phrase[cut:] in text for cut in cuts)

    return [phrase for phrase in phrases if not found(signs(phrase))]


def test_the_page_and_the_terminal_have_every_sign():
    starter = game("starter")
    prose, gm = Renderer(starter, PrintOptions()).prose, Gm(0)
    for source, printed in (make() for _ in range(150) for make in (gm.line, gm.text)):
        assert missing(printed, read_html(prose.blocks(source))) == [], source
        assert missing(printed, plain_text(starter, source)) == [], source


class Written:
    """A whole game of such text, and what each document should have of it."""

    def __init__(self, seed):
        self.gm, self.expected = Gm(seed), defaultdict(list)
        folder = Path("content/typed")
        folder.mkdir(parents=True)
        for name, data in self._files().items():
            (folder / f"{name}.yaml").write_text(as_yaml(data), "utf-8")

    def put(self, kind, documents):
        source, printed = getattr(self.gm, kind)()
        for document in documents.split():
            self.expected[document] += printed
        return source

    def _named(self, documents, kind="line"):
        return {"name": self.put("name", documents), "text": self.put(kind, documents)}

    def _files(self):
        put, named, held = self.put, self._named, "book site cards pregens"
        details = {put("name", held): [put("line", held), put("phrase", held)], "Then": put("text", held)}
        rules = "book site screen"
        bands = [
            named(f"{rules} sheet") | {"range": "6 or less"},
            {"name": "Hit", "range": "7+", "text": put("text", rules), "brief": put("line", "sheet")},
        ]
        check = {"name": "First", "text": put("line", f"{rules} sheet"), "dice": "2d6", "bands": bands}
        check["edges"] = [named(f"{rules} sheet") | {"bonus": 1}]
        check["naturals"] = [named(f"{rules} sheet") | {"roll": 12, "always": "Hit"}]
        settings = {
            "title": put("name", "book site sheet"),
            "subtitle": put("name", "book site"),
            "tagline": put("name", "book"),
            "blurb": put("line", "book site"),
            "credits": put("line", "book site"),
            "values": {"luck": named("sheet pregens")},
            "kinds": {"gift": {"name": "Gift", "text": put("line", "cards pregens")}},
            "tables": {"gifts": {"kind": "gift", "title": put("name", rules), "text": put("line", rules)}},
            "checks": [check],
            "creation": [named("book site sheet") | {"pick": "gifts"}, named("book site", "text") | {"pick": "gear"}],
            "variants": {"hard": {"text": put("line", "book site")}},
            "sheet": {"text": put("line", "sheet"), "rolls": [named("sheet") | {"dice": "d6"}]},
            "ruling": put("line", "book site"),
        }
        shown = "[[check: First]]\n\n[[table: gifts]]"
        adventure = {
            "name": put("name", "adventure"),
            **{field: put("line", "adventure") for field in ("pitch", "countdown", "ticks")},
            **{field: put("text", "adventure") for field in ("opening", "text")},
            **{field: [named("adventure")] for field in ("places", "people", "foes", "endings", "notes")},
            "handout": named("adventure") | {field: put("name", "adventure") for field in ("subtitle", "signed")},
        }
        adventure["handout"]["title"] = "Wanted"
        chapter = named("book site", "text") | {"sections": [named("book site", "text")]}
        return {
            "game": settings,
            "stats": [{"name": "Grit", "text": put("line", "book"), "brief": put("line", "sheet pregens")}],
            "gifts": [named(f"{held} screen", "text") | {"details": details}],
            "gear": [named(f"{held} roll") | {"boxes": {put("name", f"{held} roll"): 2}}],
            "book": [chapter, {"name": "Rules", "text": f"{shown}\n\n[[steps: creation]]\n\n[[table: stats]]"}],
            "screen": [named("screen", "text"), {"name": "Rules", "text": shown}],
            "pack": {"bring": put("line", "pack"), "advice": put("text", "pack"), "primer": put("text", "primer")},
            "adventure": adventure,
            "labels": {
                "contents": put("name", "book"),
                "gear": put("name", "pregens"),
                "places": put("name", "adventure"),
            },
        }

    def assert_found(self, document, text, broken=False):
        assert self.expected[document]
        assert missing(self.expected[document], text, broken) == [], document


def built(with_pdf, *documents):
    typed = load_game(GameFolder(Path("content/typed")))
    whole = Job("", typed, PrintOptions(), tuple(party(typed, 1)))
    builder = (Builder if with_pdf else HtmlBuilder)([SharedEngine()])
    return {document: builder.build(whole.each(document)[0]) for document in documents}


@pytest.mark.parametrize("seed", range(6))
def test_the_html_of_flowing_documents(seed):
    written = Written(seed)
    for document, printed in built(False, "book", "screen", "primer", "adventure").items():
        written.assert_found(document, read_html(printed.html))
    written.assert_found("roll", run("roll", "--game", "typed").stdout)


@pytest.mark.slow
def test_the_pdfs():
    written = Written(6)
    for document, printed in built(
        True, "book", "screen", "primer", "adventure", "sheet", "pregens", "cards", "pack"
    ).items():
        written.assert_found(document, text_of(printed.pdf), broken=True)


@pytest.mark.slow
def test_the_site():
    written = Written(6)
    assert run("site", "--game", "typed", "--count", 1).exit_code == 0
    pages = (page.read_text("utf-8") for page in Path("build/typed/site").glob("**/*.html"))
    written.assert_found("site", " ".join(map(read_html, pages)))


@pytest.mark.slow
def test_a_saved_character(copy):
    copy("starter")
    gm = Gm(9)
    names, texts = [gm.name() for _ in range(9)], [make() for make in (gm.line, gm.line, gm.text)]
    saved = {
        "format": 1,
        "game": "starter",
        "name": names[0].source,
        "stats": {"Brawn": 1, "Speed": 0, "Wits": 2},
        "notes": {label.source: note.source for label, note in zip(names[1:3], names[3:5], strict=True)},
        "items": [{"name": name.source, "text": text.source} for name, text in zip(names[6:], texts, strict=True)],
    }
    Path("ada.yaml").write_text(as_yaml(saved), "utf-8")
    result = run("sheet", "ada.yaml")
    assert result.exit_code == 0, result.output
    expected = [phrase for typed in (*names[:5], *names[6:], *texts) for phrase in typed.printed]
    [pdf] = Path("build").glob("**/*.pdf")
    assert missing(expected, text_of(pdf), broken=True) == []
