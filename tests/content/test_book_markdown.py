"""book.md and the folder `book`, as people really keep them."""

import io
import re
import tempfile
from base64 import b64encode
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup
from PIL import Image

from generator.common import limits
from generator.common.errors import UserError
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.content.references import resolve
from generator.pages.book.index import index
from generator.pages.paper import PrintOptions
from generator.pages.rendering.html_safety import check_html
from generator.pages.rendering.renderer import Renderer
from generator.rules.making import CharacterOrder, roll_characters

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'


def load(files):
    """A text is book.md."""
    folder = Path(tempfile.mkdtemp(dir="."))
    for name, text in (
        {"game.yaml": "title: My Game"} | ({"book.md": files} if isinstance(files, str) else files)
    ).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
    return load_game(GameFolder(folder.resolve()))


def outline(game):
    return " ".join(f"{heading.level}:{heading.name}" for heading in game.headings)


def rendered(game):
    renderer = Renderer(game, PrintOptions(), in_book=True)
    html = "".join(renderer.macro("chapter.html", "chapter", chapter, n) for n, chapter in enumerate(game.book, 1))
    return html, renderer


def body(text):
    """The HTML under a chapter's title."""
    html = rendered(load(f"# One\n\n{text}\n\n# Two\n\nEnd"))[0]
    return html.split("</header>")[1].split('<i class="chapter-end"')[0].strip()


def words(text):
    return Markup(body(text)).striptags()


def warnings(game):
    return [(Path(problem.place.file).name, problem.place.line, problem.cause) for problem in game.warnings]


def indexed(game):
    return [term for _, group in index(game, rendered(game)[1].prose.placed) for term, _ in group]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A\na\n## B\nb\n# C\nc", "1:A 2:B 1:C"),
        ("# Title\n## A\na\n### B\nb\n## C\nc", "1:A 2:B 1:C"),
        ("# Title\nBy me.\n## A\na\n## C\nc", "1:Title 1:A 1:C"),
        ("# My Game\n## A\na\n## B\nb\n# Licence\nc", "1:A 1:B 1:Licence"),
        ("# Title\n### By me\nx\n## A\na\n## B\nb", "1:Title 2:By me 1:A 1:B"),
        ("Just words.", "1:My Game"),
        ("A\n===\n\nB\n---\nb\n\nA sentence.\n---\n\nC\n=\nc", "1:A 2:B 1:C"),
        ("# A\n#### B\nb\n###### C\nc\n# D\nd", "1:A 2:B 3:C 1:D"),
        ("# A\n### B\nb\n## C\nc\n# D\nd", "1:A 3:B 2:C 1:D"),
        ('# **A** &amp; [b](http://x.org) {#c}\na\n# <a name="x"></a>*D* ##\nd', "1:A & b 1:D"),
        ('<h1 align="center">A</h1>\na\n  <h2>B</h2>b\n# C\nc', "1:A 2:B 1:C"),
        ("# A\n```\n# code\n```\n<!--\n# hidden\n-->\n# of uses: 3\n# A\na", "1:A 1:A"),
        ("# T\n## Contents\n- [A](#a)\n- [B](#b)\n## A\na\n## B\nb", "1:Contents 1:A 1:B"),
        ("# A\n{{monster,frame\n# Eel\n}}\n{{wide\n# B\n}}\nb\n\n{{note\n# C\nc", "1:A 1:B 1:C"),
        ("# A\nRoll d%% now.\n# B\nb %% x\n\n# Hidden\n%%\n# C\nRoll 1d%%.", "1:A 1:B 1:C"),
        ("# Chest\n## Contents\n- rope\n- cheese\n# B\nb", "1:Chest 2:Contents 1:B"),
    ],
)
def test_headings_become_chapters_and_sections(text, expected):
    assert outline(load(text)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"10-c.md": "c", "2-b.md": "b", "1 a.MD": "a", "~old.md": "x"}, "1:A 1:B 1:C"),
        ({"a/x.md": "# A\na", "a/y.md": "# B\nb", "b/c/z.markdown": "# C\nc"}, "1:A 1:B 1:C"),
        ({"README.md": "# T\n- [z](z.md)\n- [a](a/)", "a/index.md": "a", "b.md": "b", "z.md": "z"},
         "1:T 1:Z 1:A 1:B"),
        ({"index.md": "# T\nSee [z](z.md).", "a.md": "a", "z.md": "z"}, "1:T 1:A 1:Z"),
        ({"index.md": "1. [[Z]]\n2. [[A]]", "A.md": "a", "Z.md": "z"}, "1:My Game 1:Z 1:A"),
        (
            {"s/SUMMARY.md": "# Summary\n# Part\n- [Z](z.md)\n  - [B](b.md)\n- [A](a.md)"}
            | {"s/a.md": "a", "s/b.md": "## X\nx\n## Y\ny", "s/z.md": "z"},
            "1:Z 2:B 3:X 3:Y 1:A",
        ),
        (
            {
                "a.md": "---\ntitle: Last\nnav_order: 10\n---\na",
                "b.md": "---\ntitle: 'First: it'\nnav_order: 9\n---\n## S\nb",
                "c.md": "---\ntitle: Child: one\nparent: Last\n---\nc",
                "d.md": "---\ndraft: true\n---\nd",
            },
            "1:First: it 2:S 1:Last 2:Child: one",
        ),
        ({"a.md": "a", "gear/index.md": "# Gear", "gear/axe.md": "x"}, "1:A 1:Gear 2:Axe"),
    ],
)  # fmt: skip
def test_files_go_in_order(files, expected):
    files = {f"book/{name}": text for name, text in files.items()}
    assert outline(load(files)).casefold() == expected.casefold()


@pytest.mark.parametrize("count", [2, 20])
def test_how_many_files_a_folder_has_changes_nothing(count):
    files = {"book/a.md": "a"} | {f"book/spells/Spell {n}.md": "Zap." for n in range(1, count + 1)}
    spells = [f"Spell {n}" for n in range(1, count + 1)]
    assert [chapter.name for chapter in load(files).book] == ["A", *spells]
    assert [section.name for section in load(files | {"book/spells/index.md": ""}).book[1].sections] == spells


def test_a_parent_is_followed_from_any_folder():
    children = {f"book/trades/t{n}.md": f"---\ntitle: Trade {n}\nparent: Trades\n---\nx" for n in range(1, 14)}
    game = load(children | {"book/trades.md": "---\ntitle: Trades\n---\nPick.", "book/z.md": "z"})
    assert [(chapter.name, len(chapter.sections)) for chapter in game.book] == [("Trades", 13), ("Z", 0)]


def test_a_summarys_parts_are_printed_and_its_other_words_are_named():
    summary = "# Summary\n\n# For Crew\n- [B](b.md)\n- [C](c.md)\n\nSoon: maps\n\n# For Pilots\n- [A](a.md)"
    game = load({"book/SUMMARY.md": summary, "book/a.md": "a", "book/b.md": "b", "book/c.md": "c"})
    assert re.search("For Crew.*B.*C.*For Pilots.*A", Markup(rendered(game)[0]).striptags())
    assert [(file, line) for file, line, _ in warnings(game)] == [("SUMMARY.md", 7)]


def test_typed_numbers_are_the_chapters_numbers():
    game = load("# Foreword\na\n# Chapter 1: Rules\nb\n# Chapter 3 - Gear\nc")
    assert [(c.number_at(9), c.name) for c in game.book] == [("", "Foreword"), ("1", "Rules"), ("3", "Gear")]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("<div class='x'>\n<center>a <font color=red>b</font></center>\n</div><p></p>", "a b"),
        ("a <!-- b\nc --> d %%e%% f <style>p { color: red }</style>", "a d f"),
        ("a\n\\page\n\n\\column\n{{wide\nb\n}}\n:\n{: .note }\n{% comment %}\n\nc{% endcomment %}", "a b"),
        (
            "`<b>` `[[x]]` \\<i> Pa's <lucky> 2d6*10 [Fire](2d6) {{ 7*7 }}",
            "<b> [[x]] <i> Pa’s <lucky> 2d6*10 [Fire](2d6) {{ 7*7 }}",
        ),
        ("Axe**, Bow**", "Axe**, Bow**"),
        ("a\n\n[unused]: http://x.org\n\n[Note]: secret", "a [Note]: secret"),
        ("- [Two](#two): the end\n- [[One]] → [[Two]] →\n\n[Two »](#two)", "Two: the end One → Two → Two »"),
        ("HP \\= 6 \\+ 10\\% ^rule\n\nx^2 ==so==", "HP = 6 + 10% x^2 so"),
        ('_a_ {font-size:larger} {{pen,font-family:"x y" b}} {{margin-top:9px}}{{frontCover}} {3}', "a b {3}"),
        ("a\n<div class='pageNumber'>17</div>\n\n\\pagebreakNum\n{{footnote PART 1}}\n{{toc\n- x\n}}\nb", "a b"),
        ("<div class='footnote'>Not a brew.</div>", "Not a brew."),
        ("a <roll-it sets='[{\n1}]'>b</roll-it>", "a b"),
        ("<div>\n    **a**\n    - b\n    - c\n</div>", "a b c"),
        (
            '> [!warning] A\n> b\n> > [!tip|wide]\n> > c\n\n!!! note "D"\n    e\n\n!!! Not a box',
            "A b Tip c D e !!! Not a box",
        ),
    ],
)
def test_marks_for_programs_are_not_printed_and_words_are(typed, expected):
    assert words(typed) == expected


def test_html_keeps_its_meaning():
    assert body("<B>a <i>b</B> c</i> H<sub>2</sub>") == "<p><strong>a <em>b</em></strong> c H<sub>2</sub></p>"
    assert re.findall("<(ol|ul|li)", body("<ol><li>a<ul><li>b<li>c</ul><li>d</ol>")) == [
        "ol",
        "li",
        "ul",
        "li",
        "li",
        "li",
    ]
    table = body("<table><tr><th>A<th>B<th>C<tr><td rowspan=2>1<td colspan=2>x | y<tr><td>p<td>q</table>")
    rows = [re.findall("<t[dh][^>]*>(.*?)</t", row) for row in table.split("<tr>")[1:]]
    assert rows == [["A", "B", "C"], ["1", "x | y", ""], ["1", "p", "q"]]


@pytest.mark.parametrize(
    "link",
    [
        "[it](b.md#spells-1)",
        "[it](./b.html#Spells_1 'A tooltip')",
        "[it](/site/b/#own)",
        "[it](../book/b.md#named)",
        "[it](#own)",
        "[it](b.md#spel\nls-1)",
        "[it][1]\n\n[1]: b.md#own",
        '<a href="b#own">it</a>',
        "[[B#own|it]]",
    ],
)
def test_a_link_leads_to_its_heading(link):
    game = load(
        {"book/a.md": f"See {link}", "book/b.md": '# B\n## Spells\nx\n\n<a name="named"></a>\n## Spells {#own}\ny'}
    )
    html, renderer = rendered(game)
    assert game.warnings == ()
    assert f'See <a class="ref" href="#{renderer.prose.placed[game.book[1].sections[1]]}">it</a></p>' in html


def test_a_list_of_links_that_is_no_table_of_contents_is_printed():
    files = {f"book/{name}.md": "Zap." for name in ("Fire", "Ice", "Wind")}
    game = load(files | {"book/Wizard.md": "# Wizard\n- [[Fire]]\n- [[Ice]]\n- [[Wind]]"})
    assert rendered(game)[0].count('class="ref"') == 3


def test_what_leads_nowhere_keeps_its_words_and_gets_its_line():
    text = (
        "---\ntitle: A\n---\n<!--\n\n-->\n<table>\n<tr><td>x\n</table>\n\n[one](#nope) and\n[two](gone.md),\n[[Three]]"
        "\n![four](https://example.org/a.png)\n<img src='gone.png' alt='five'>\n![six](../../secret.svg) "
        "[seven](javascript:x)\n"
        "![eight](../gm/map.svg)\n\n[[table: nine]]"
    )
    Path("secret.svg").write_text(PICTURE, "utf-8")
    game = load({"book/a.md": text, "book/index.md": "x\n\n[B](b.md)", "gm/map.svg": PICTURE})
    assert [(file, line) for file, line, _ in warnings(game)] == [
        *(("a.md", line) for line in (11, 12, 13, 14, 15, 16, 16, 17, 19)),
        ("index.md", 3),
    ]
    html = rendered(game)[0]
    assert re.search("one and.*two.*Three.*four.*five.*six.*seven.*eight", html, re.DOTALL)
    assert "<a" not in html and "<img" not in html


@pytest.mark.parametrize(
    "typed", ["![](pics/old map.svg)", "![[old map.svg|200]]", '<img src="/b/pics/old%20map.svg">']
)
def test_pictures_are_found(typed):
    game = load({"book/b/a.md": typed, "book/b/pics/old map.svg": PICTURE})
    assert game.warnings == () and '<img class="picture"' in rendered(game)[0]


def test_a_folded_list_that_is_too_wide_is_unfolded():
    row = "|" + "".join(f"{n}|Anthropomorphization{n}|" for n in (1, 26, 51, 76))
    rows = body(f"{'|' * 9}\n{'|-' * 8}|\n{row}").split("<tr>")[1:]
    assert [re.findall(r"\d+", Markup(row).striptags()) for row in rows] == [[n, n] for n in ("1", "26", "51", "76")]


def test_labelled_lines_are_a_stat_block_and_prose_is_not():
    block, after = body("**Grit** 3\n\nSpeed: 30 ft.\n\nBite: d6\n\nIt hunts at night.").split("</div>")
    assert (
        "typed-stats" in block and "<strong>Speed:</strong>" in block and after.strip() == "<p>It hunts at night.</p>"
    )
    assert "typed-stats" not in body("Note: one thing.\n\nTip: another.\n\nExample: a third.")


def test_a_footnote_is_printed_with_the_section_that_uses_it():
    assert words("a[^n]\n\n### Low\nb\n\n## High\nc\n\n[^n]: The note.") == "a1 1 The note. Low b High c"


@pytest.mark.parametrize(
    "saved", [lambda t: t.replace("\n", "\r\n").encode(), lambda t: t.encode("utf-8-sig"), lambda t: t.encode("utf-16")]
)
def test_it_reads_the_same_however_it_was_saved(saved):
    text = "---\ntitle: É\n---\nA\n===\n[b](#b)\n\nB\n===\nb\n"
    assert rendered(load({"book.md": saved(text)}))[0] == rendered(load(text))[0]


def test_a_book_that_cannot_be_read_is_refused_with_its_line(monkeypatch):
    for saved, said in (("# A\nÉpée".encode("cp1252"), r"book.md:2: error: .* UTF-8"), (b"", "nothing to print")):
        with pytest.raises(UserError, match=said) as raised:
            load({"book.md": saved})
        assert len(raised.value.problems) == 1
    monkeypatch.setattr(limits, "BOOK_FILES", 1)
    with pytest.raises(UserError, match=r"b.md:1: error: .* limit"):
        load({"book/a.md": "a", "book/b.md": "b"})


def test_a_markdown_book_takes_none_of_the_games_names(copy):
    starter = copy("starter")
    chapters = starter.load().book
    names = [chapters[0].name, chapters[0].sections[0].name, "gear"]
    starter.write(
        "book.md", f"# {names[0]}\n## {names[1]}\n[[roll: x]] a [[table: gear]]\n## {names[1]}\n# gear\n![](/etc/x.png)"
    )
    game = starter.load()
    assert [chapter.name for chapter in game.book] == [*(chapter.name for chapter in chapters), names[0], "gear"]
    assert game.book[-1].number == str(len(game.book))
    assert all(".md" in problem.place.file for problem in game.warnings)
    assert [resolve(game, name).target for name in names] == [
        game.book[0],
        game.book[0].sections[0],
        game.tables["gear"],
    ]


def test_a_step_rolls_on_a_table_under_a_low_heading(copy):
    starter = copy("starter").write(
        "book.md", "# A\n## B\n### Omens\n\n|d6|Omen|\n|-|-|\n|1-5|Crow|\n|6|Owl|\n\n# C\nc"
    )
    starter.replace("game.yaml", "creation:\n", "creation:\n  - {pick: Omens}\n")
    game = starter.load()
    assert [entry.name for entry in game.tables["omens"].entries] == ["Crow", "Owl"]
    assert list(roll_characters(game, CharacterOrder("1")))


def test_the_index_has_short_headings_and_explained_terms():
    blocks = "".join(f"## {name}\n### Actions\n**Speed** 3\n" for name in ("Ant", "Bat", "Cat", "Dog", "Eel"))
    game = load(
        f"# Foes\n{blocks}# Rules\n## The night\nMake a **morale check**, but **never** twice.\n## 2.1 What is luck?\n"
        "## What to do when all is lost\n## Cleric\n### Spells\n## Mage\n### Spells"
    )
    assert indexed(game) == [
        *("Ant", "Bat", "Cat", "Cleric", "Dog", "Eel", "Foes", "Luck", "Mage", "Morale check", "The night", "Rules"),
        *("Spells (Cleric)", "Spells (Mage)"),
    ]


@pytest.mark.parametrize(
    ("language", "labels", "expected"),
    [
        ("en", "", ["Die Zeit", "L’eau", "An Moor", "Nacht"]),
        ("de", "", ["An Moor", "L’eau", "Nacht", "Die Zeit"]),
        ("fr", "", ["An Moor", "Die Zeit", "L’eau", "Nacht"]),
        ("en", "articles: die", ["An Moor", "L’eau", "Nacht", "Die Zeit"]),
    ],
)
def test_the_index_passes_over_the_languages_articles(language, labels, expected):
    files = {"game.yaml": f"title: T\nlanguage: {language}", "book.md": "".join(f"# {name}\nx\n" for name in expected)}
    assert indexed(load(files | ({"labels.yaml": labels} if labels else {}))) == expected


def test_the_index_lists_things_without_their_amounts(copy):
    things = {
        "3 ammo": "Ammo", "2d6 pearls": "Pearls", "$5 in scrip": "Scrip", "50 ft of twine": "Twine",
        "2x flares": "Flares", "3 days of biscuit": "Biscuit", "+1 cutlass": "Cutlass", "10' ladder": "Ladder",
        "10-foot pole": "10-foot pole",
    }  # fmt: skip
    starter = copy("starter").write(
        "loot.yaml", "".join(f'- {{name: "{name}", text: x}}\n' for name in (*things, "$20"))
    )
    starter.replace("game.yaml", "creation:\n", "creation:\n  - {pick: loot}\n")
    listed = indexed(starter.write("book.md", "[[table: loot]]").load())
    assert set(things.values()) <= set(listed)
    assert [term for term in listed if not term[0].isalpha()] == ["10-foot pole"]


_FORMS = [
    "# {}", "## {}", "#### **{}**", "{}\n---", "{}\n===", "{}.", "- {}\n- x", "> {}", "<div>{}</div>",
    "`{}`", "<span class='a'>{}</span>", "[{}](#nowhere)", "[[{}]]", "[{}](https://example.org)", "![{}](gone.png)",
    "<h3>{}</h3>", "| {} | x |\n|-|-|\n| y | z |", "<table><tr><td>{}</td></tr></table>", "<ul><li>{}</li></ul>",
    "{}: 3", "{}<!-- x\n -->", "{{{{note\n{}\n}}}}", "{}\n\\page", "```\n{}\n```", "## {} {{#id}}",
    "x <a name='n'></a>{}",
]  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.sampled_from(_FORMS), min_size=1, max_size=12))
def test_every_word_is_printed_once_and_in_order(forms):
    text = (
        "# First\n\nx\n\n"
        + "\n\n".join(form.format(f"Word{n}q") for n, form in enumerate(forms))
        + "\n\nx\n\n# Last\n\n[a](#z)"
    )
    game = load(text)
    printed = Markup(rendered(game)[0]).striptags()
    assert re.findall(r"Word(\d+)q", printed) == list(map(str, range(len(forms))))
    assert not re.search(r"[<>*#|{}\\]|\]\(|\[\[", printed)
    assert warnings(game)[-1][1] == text.count("\n") + 1


_SCRAPS = [
    *"\n\n\n #*_`|[]()<>!-=:\\{}", "\n\n", "\n# ", "\n## ", "\n---\n", "word", "**", "[[", "]]", "](", "](#word)",
    "<b>", "</b>", "<table>", "</table>", "<tr>", "<td colspan=3>", "<li>", "</ul>", "<!--", "-->", "<script>",
    "</script>", "<md:b>", "<md:#h0>", "<img src=x onerror=y>", "<a href='javascript:x'>", "</a>", "[^1]", "\n[^1]: ",
    "\n|a|b|\n|-|-|\n", "{#word}", "```", "table: ", "](a.md)", "](index.md)", "\n- [", "A: b\n\n", "\n> ",
]  # fmt: skip
_SCRAPPY = st.lists(st.sampled_from(_SCRAPS), max_size=30).map("".join)


@settings(max_examples=120)
@given(
    st.dictionaries(
        st.sampled_from(["book.md", "book/index.md", "book/a.md", "book/b/index.md", "book/SUMMARY.md"]), _SCRAPPY
    )
)
def test_any_text_gives_a_safe_book(files):
    html, renderer = rendered(load(files | {"book/z.md": "# Z\nz"}))
    check_html(html, renderer.assets.files)
    assert html.count("<strong>") == html.count("</strong>")


@pytest.mark.slow
@pytest.mark.parametrize(
    "scrap",
    [
        "[",
        "[a](",
        "<a b='",
        "<div>",
        "<!-- -->",
        "**a ",
        "- [a](#a)\n",
        "```\nx",
        "{% ",
        "<b>",
        "\n{{note\n",
        "[^a]",
        "*",
    ],
)
def test_a_long_run_of_one_mark_loses_no_chapter(scrap):
    game = load("# A\nx " + scrap * 5_000 + "\n\n# B\nend")
    assert "end" in Markup(rendered(game)[0]).striptags()


def test_an_embed_shows_its_block_its_section_or_its_file():
    moves = "# Moves\n> [!tip] Dodge\n> Duck. ^short\n\n- one\n- two ^item\n\n"
    moves += "|a|\n|-|\n|cell|\n\n^grid\n## Run\nFast.\n## Hide"
    embeds = "# Z\n## ![[moves#^short]]\n![[moves#^item]] ![[moves#^grid]]\n\n![[moves#Run]]\n\n![[tip]]"
    game = load({"book/moves.md": moves, "book/tip.md": "Be bold.", "book/z.md": embeds})
    assert Markup(rendered(game)[0]).striptags().endswith("Z Dodge Duck. two a cell Run Fast. Be bold.")
    assert game.warnings == () and game.book[-1].sections == ()


def test_a_run_of_embeds_gives_them_their_place():
    files = {"book/All.md": "# ![[Z]]\n# ![[B]]", "book/B.md": "# B\nb", "book/M.md": "m", "book/Z.md": "# Z\nz"}
    assert outline(load(files)) == "1:All 2:Z 2:B 1:M"
    files |= {"book/Z.md": "# Z\n## Near\nz\n\n![[Y]]\n![[M]]\n## Far\nz", "book/Y.md": "y\n\n![[All]]\n![[B]]"}
    assert outline(load(files | {"book/End.md": "e"})) == "1:All 2:Z 3:Near 4:Y 4:M 3:Far 2:B 1:End"


def test_embeds_that_show_each_other_end():
    game = load({"book/a.md": "one\n\n![[b]]\n\n![[b]]", "book/b.md": "two\n\n![[a]]"})
    assert {cause.partition(",")[0] for _, _, cause in warnings(game)} == {"This embed shows itself"}


@pytest.mark.parametrize("typed", ["{dragon}", " { Dragon }", "{dragon, red-wyrm}", "{12}", "{cost: 5}"])
def test_words_in_braces_after_a_picture_are_printed(typed):
    assert typed in rendered(load({"book.md": f"x ![](a.svg){typed}", "a.svg": PICTURE}))[0]


@pytest.mark.parametrize("typed", ["{wrapLeft}", "{.wide}", "{width: 80px, wide}", "{wide,top:0}", "{ align=left }"])
def test_a_style_in_braces_after_a_picture_is_not(typed):
    assert "{" not in rendered(load({"book.md": f"x ![](a.svg){typed}", "a.svg": PICTURE}))[0]


@pytest.mark.parametrize(
    ("typed", "width"),
    [
        ("![[a.svg|16]]", 16),
        ("![A coin|80x40](a.svg)", 80),
        ("![](a.svg){width:220px}", 220),
        ("<img src=a.svg width=9>", 9),
    ],
)
def test_a_picture_has_its_size(typed, width):
    assert f'style="width:{width}px"' in rendered(load({"book.md": f"x {typed}", "a.svg": PICTURE}))[0]


def test_a_picture_may_be_inside_the_file():
    Image.new("RGB", (30, 10), "red").save(saved := io.BytesIO(), "PNG")
    game = load(f"![][image1]\n\n[image1]: <data:image/png;base64,{b64encode(saved.getvalue()).decode()}>")
    html, renderer = rendered(game)
    picture = Image.open(io.BytesIO(renderer.assets.files[re.search('class="picture" src="(.*?)"', html)[1]]))
    assert (picture.size, game.warnings) == ((30, 10), ())


def test_boxes_keep_their_ticks():
    assert re.findall(r'"task-box( done)?"', body('- <input type="checkbox" checked>a\n- <input type=checkbox>b')) == [
        " done",
        "",
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("```statblock\nname: Heron\n```", '"statblock" blocks'),
        ("  ----------\n  d6   Trade\n  ---- -----\n  1-3  Heron\n\n  4-6  Cook\n  ----------", "lined up with spaces"),
        ("A {{ page.Heron }}", "Variables"),
        ("`=this.Heron`", "Variables"),
    ],
)
def test_other_syntax_prints_its_words_with_one_warning(typed, said):
    game = load(f"# A\n\n{typed}\n\n# B\n\n{typed}")
    [(_, line, cause)] = warnings(game)
    assert line == 3 and said in cause and "first of 2" in cause
    assert rendered(game)[0].count("Heron") == 2 and outline(game) == "1:A 1:B"


def test_code_keeps_its_shape_and_not_its_language():
    assert re.findall(r"(?s)<code[^>]*>(.*?)</code>", body("    #.*.*#\n    #<#\n\n```yaml\na: 3\n```")) == [
        "#.*.*#\n#&lt;#\n",
        "a: 3\n",
    ]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Odds are 1::3.", "Odds are 1::3."),
        ("If a<b and c>d then <b>win</b>.", "If a<b and c>d then win."),
        ("Deal {damage:2d6 fire to all}.", "Deal {damage:2d6 fire to all}."),
        ("Spark {cost:5} {{Warning: deep}} d6 ^d8", "Spark {cost:5} {{Warning: deep}} d6 ^d8"),
        ("{{#include b.md}}", "{{#include b.md}}"),
        ("%%plan D%% Rest.\n\n%% x %%", "Rest."),
        ("HP 10%% 12 soon %% now", "HP 10 now"),
        ("Rest.\n\n### \n\nWake.", "Rest. Wake."),
        ("{{frontCover}}\n\n{{footnote Nine horrors}}\n\n\\page\n\n{{footnote Part 1}}", "Nine horrors"),
    ],
)
def test_marks_that_are_also_words(typed, printed):
    assert load(f"# A\n\n{typed}\n\n# Z\nz").book[0].text.split() == printed.split()


def test_a_comment_that_starts_in_a_line_and_takes_in_a_heading_is_named():
    game = load("# A\n\nRoll %% twice.\n\n# B\n\nAgain %% once.\n\n# Z\nz")
    assert [(w.place.line, "line 7" in w.cause) for w in game.warnings] == [(3, True)]


def test_text_in_the_book_that_is_not_markdown_is_named():
    game = load({"book/a.md": "# A\nx", "book/lore/loot.txt": "x", "adventures/heist.docx": "x", "lore/a.md": "x"})
    assert sorted(Path(w.place.file).name for w in game.warnings) == ["a.md", "heist.docx", "loot.txt"]
