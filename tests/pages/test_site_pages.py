"""What the site's files hold."""

import json
import re

import pytest

from generator.common.errors import UserError
from generator.content.model.labels import default_labels
from generator.pages.site import site
from generator.pages.site.files import parse_html
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.games import BUNDLED, game
from tests.support.printing import print_document

PDFS = dict.fromkeys(("book", "booklet", "pregens", "sheet", "cards"), b"%PDF")


def built(rules, party=None):
    return site(rules, party or list(deal_stack(rules, CharacterOrder("4", 2))), PDFS)


def bodies(files):
    return {name: body(data.decode()) for name, data in files.items() if name.endswith(".html")}


def body(html):
    return parse_html(html[html.index("<body") :])


def words(tree):
    said = [*tree.itertext(), *(field.get("value", "") for field in tree.iter("input"))]
    return set(re.findall(r"\w+", " ".join(said).replace("\xad", "")))


def passages(files):
    [script] = (data for name, data in files.items() if name.startswith("assets/passages"))
    return json.loads(script.partition(b"=")[2].rstrip(b";\n"))


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_every_link_and_search_result_lands(name):
    files = built(game(name))
    pages = bodies(files)
    ids = {file: [element.get("id") for element in tree.iterfind(".//*[@id]")] for file, tree in pages.items()}
    links = [(file, link.get("href")) for file, tree in pages.items() for link in tree.iter("a")]
    links += [("search.html", passage["address"]) for passage in passages(files)]
    reached = set()
    for file, address in links:
        if not address.startswith("https://"):
            target, _, anchor = address.partition("?")[0].partition("#")
            reached.add(target or file)
            assert not anchor or ids[target or file].count(anchor) == 1, (file, address)
    assert reached == {*pages, *(f"{pdf}.pdf" for pdf in PDFS)}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "level"), [("frontier", 7), ("dungeon-electric", 1), ("starter", 1)])
def test_a_character_has_every_word_and_box_of_the_paper_sheet(name, level):
    party = list(deal_stack(game(name), CharacterOrder("4", 1, level)))
    paper = body(print_document(game(name), "sheet", party, with_pdf=False).html)
    phone = bodies(built(game(name), party))[f"character-{party[0].id}.html"]
    assert words(paper) - words(phone) <= {"continued"}
    assert len(phone.findall(".//input[@type='checkbox']")) == len(paper.findall(".//i[@class='tick']"))


def test_text_after_a_table_is_found_under_its_section(copy):
    starter = copy("starter")
    starter.write("book.yaml", "- name: Kit\n  text: |\n    Before.\n\n    [[table: callings]]\n\n    Afterword.\n")
    assert [p["title"] for p in passages(built(starter.load())) if "Afterword" in p["text"]] == ["Kit"]


def test_every_word_of_the_site_can_be_translated(copy):
    starter = copy("starter")
    translated = {name: "Ж" + "".join(re.findall(r"\{\w+\}", text)) for name, text in default_labels().items()}
    starter.write("labels.yaml", "".join(f'{name}: "{text}"\n' for name, text in translated.items()))
    own = " ".join(
        path.read_text("utf-8") for path in starter.path.glob("*.yaml") if path.name != "labels.yaml"
    ).lower()
    for file, tree in bodies(built(starter.load())).items():
        spoken = {word for element in tree.iter() for word in element.get("aria-label", "").split()}
        assert {w for w in words(tree) | spoken if w.isascii() and w.isalpha() and w.lower() not in own} == set(), file


@pytest.mark.parametrize(
    "text",
    [
        "<script>1</script>",
        '<a href="javascript:1">x</a>',
        '<img src="elsewhere.png">',
        '<p onclick="1">x</p>',
        '<meta http-equiv="refresh" content="0">',
        "<style>a { background: url(elsewhere.png) }</style>",
        '<style>@import "elsewhere.css";</style>',
        "<iframe></iframe>",
    ],
)
def test_a_games_template_can_neither_run_nor_load(text, copy):
    starter = copy("starter").write("templates/site-home.html", text)
    with pytest.raises(UserError) as raised:
        built(starter.load())
    assert "site-home.html:1" in str(raised.value.problems[0])


def test_a_game_can_restyle_the_site_but_not_replace_its_script(copy):
    starter = copy("starter").write("templates/search.js", "MINE").write("style.css", ".tabs { color: red }")
    starter.write("templates/site-home.html", '<h1>Howdy</h1><a href="#site.book">In</a>' + "<div>" * 2000)
    files = built(starter.load())
    assert b'<h1>Howdy</h1><a href="book.html">In</a>' in files["index.html"]
    assert files["site.css"].endswith(b".tabs { color: red }")
    assert not any(b"MINE" in data for data in files.values())
    assert all(b"script-src &#39;self&#39;;" in files[page] for page in bodies(files))
