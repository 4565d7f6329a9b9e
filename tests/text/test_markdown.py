"""The shape that typed text takes, and what `check` says of it."""

import random
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest
from PIL import Image

from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.views.plain_text import plain_text
from tests.support.commands import run
from tests.support.games import ROOT, game
from tests.support.geometry import faults
from tests.support.pdfs import lines_of, signs, text_of
from tests.support.printing import print_document
from tests.test_docs_examples import follow


def html_of(text, of=None):
    return str(Renderer(of or game("starter"), PrintOptions()).prose.blocks(text))


def shape(text):
    """Without attributes, spans, or the closing tags that HTML can do without."""
    bare = re.sub(r"<(\w+) [^>]*>", r"<\1>", html_of(text))
    return re.sub(r"</?span>|</(p|li|t[dhr]|thead|tbody)>|(?<=>)\n|\n(?=<)", "", bare).replace("\n", " ")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "*Take 2d6*10*, **HP**5, *Bolt*s, un**bear**able",
            "<p><em>Take 2d6*10</em>, <strong>HP</strong>5, <em>Bolt</em>s, un<strong>bear</strong>able",
        ),
        ("_so_ and __so__, ~~not~~ a<BR/>b", "<p><em>so</em> and <strong>so</strong>, <s>not</s> a<br>b"),
        ("これは*強調*です", "<p>これは<em>強調</em>です"),
        ('"Roll d6" on a 6" tile, "a 9" nail"', "<p>“Roll d6” on a 6&quot; tile, “a 9&quot; nail”"),
        ("Pick:\n- oil", "<p>Pick:<ul><li>oil</ul>"),
        ("- oil\n- 2 pots\n  - big", "<ul><li>oil<li>2 pots<ul><li>big</ul></ul>"),
        ("+ oil\n+ pots", "<ul><li>oil<li>pots</ul>"),
        ("- 2 pots\n- 1 pan", "<ul><li>2 pots<li>1 pan</ul>"),
        ("+ 2 pots\n+ 1 pan", "<ul><li>+ 2 pots<li>+ 1 pan</ul>"),
        (
            "Small beast\nArmor Class 15 (slime)\nSpeed 30 ft.",
            "<ul><li>Small beast<li>Armor Class 15 (slime)<li>Speed 30 ft.</ul>",
        ),
        ("Pick:\n    - oil\n    - pots", "<p>Pick:<ul><li>oil<li>pots</ul>"),
        (
            "Roll:\n1-2 Mud, and\nmore mud\n3+ Dust\nThen go on.",
            "<p>Roll:<ul><li>1-2 Mud, and more mud<li>3+ Dust<li>Then go on.</ul>",
        ),
        ("Sky:\n7. Rain\n8. Fog", "<p>Sky:<ul><li>7. Rain<li>8. Fog</ul>"),
        ("1. Rat\n2-3. Bat\n4. Ogre", "<ul><li>1. Rat<li>2-3. Bat<li>4. Ogre</ul>"),
        ("•oil\n•\tpots", "<ul><li>oil<li>pots</ul>"),
        ("Speed: 30\n**Bite:** d6", "<ul><li>Speed: 30<li><strong>Bite:</strong> d6</ul>"),
        ("Roll:\n6-: you fall\n7-9: you slip", "<p>Roll:<ul><li>6-: you fall<li>7-9: you slip</ul>"),
        ("THE MILL\nIt is dark, and\nyou wait.", "<ul><li>THE MILL<li>It is dark, and you wait.</ul>"),
        ("Wolves\nTwo bears", "<ul><li>Wolves<li>Two bears</ul>"),
        ("You lose\n2 teeth and\n3 coins.", "<p>You lose 2 teeth and 3 coins."),
        ("It deals\n1-2 harm to\nAda and\nBo.", "<p>It deals 1-2 harm to Ada and Bo."),
        ("It is dark.\nYou wait.", "<p>It is dark. You wait."),
        ("Foe\tHP\nRat\t\t2", "<table><thead><tr><th>Foe<th>HP<tbody><tr><td>Rat<td>2</table>"),
        (
            "1\tRat\t\tsly\n2\tBat\td4\tshy",
            "<table><tbody><tr><td>1<td>Rat<td><td>sly<tr><td>2<td>Bat<td>d4<td>shy</table>",
        ),
        ("1.\tRat\n2.\tBat", "<ol><li>Rat<li>Bat</ol>"),
        (
            "a|b\n-|-\n[[gear|kit]]|x\\|y\nAfter.",
            "<table><thead><tr><th>a<th>b<tbody><tr><td>kit<td>x|y</table><p>After.",
        ),
        ("# Camp #\n## Roll the #\nFire\n===", "<h3>Camp</h3><h4>Roll the</h4><h3>Fire</h3>"),
        ("Go.\n---\nStop.", "<p>Go.<hr><p>Stop."),
        ("---", "<p>---"),
        ("-", "<p>-"),
        ("Hush.\n\n> 3 men wait\n> by the door.", "<p>Hush.<blockquote><p>3 men wait by the door.</blockquote>"),
        ("```The note\n*a*\n```", "<pre><code>The note *a*</code></pre>"),
        ("[us][1]\n\n[1]: https://a.org\n\n[2]: secret", "<p><a>us</a><p>[2]: secret"),
        ("a[^x]\n\n[^x]: One.\n\n[^y]: Two.", "<p>a<sup>1</sup><p>[^y]: Two.<div><div><b>1 </b><p>One.</div></div>"),
        ("- [ ] Oil\n- [x] Rope", "<ul><li><i></i>Oil<li><i></i>Rope</ul>"),
    ],
)
def test_shapes(typed, expected):
    assert shape(typed) == expected


def test_no_word_is_lost_among_any_signs():
    signs = [
        *"\n\n\n  \t*_`|[]()<>#\\\"'~!-+:•",
        "\n\n",
        "\n- ",
        "\n> ",
        "\n    ",
        "\n```\n",
        "\n|-|-|\n",
        "]: ",
        "](",
        "\n7. ",
    ]
    signs += ["[^1]", "\n[^1]: ", "\n===\n", "<br>", "\n1-2 ", "\n# ", "**", " אב "]
    chance, prose = random.Random(0), Renderer(game("starter"), PrintOptions()).prose
    for _ in range(500):
        words = [f"{chance.choice('qQ')}{number}z" for number in range(8)]
        typed = "".join("".join(chance.choices(signs, k=chance.randrange(4))) + word for word in words)
        for printed in (prose.blocks(typed).striptags(), plain_text(game("starter"), typed)):
            assert [word for word in words if word not in printed] == [], typed


@pytest.mark.parametrize("typed", ["> " * 40 + "deep", "".join(f"{'  ' * n}- deep\n" for n in range(40))])
def test_nothing_is_lost_however_deep(typed):
    assert html_of(typed).count("deep") == typed.count("deep")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1. Rat\n1. Bat", "1. Rat 2. Bat"),
        ("3. Rat\n3. Bat", "3. Rat 3. Bat"),
        ("Pick:\n- [[gear|kit]]*2\n- oil", "Pick: • kit*2 • oil"),
        ("Foe\tHP\nRat\t2", "Foe | HP · Rat | 2"),
        ("~~d6~~ d8[^a]\n\n[^a]: Now.", "~~d6~~ d8[1] [1] Now."),
    ],
)
def test_on_one_line(typed, expected):
    assert plain_text(game("starter"), typed) == expected


def with_chapter(copy, text):
    starter = copy("starter")
    return starter, starter.append("book.yaml", "- name: Last\n  text: |\n" + textwrap.indent(text, "    ") + "\n") + 2


@pytest.mark.parametrize(
    ("typed", "line", "said", "printed"),
    [
        ("| a | b |\n|---|---|\n| 1 | 2 | cursed |", 2, '"cursed" is under none', "<td>cursed</td>"),
        ("Go.\n\n[^2]: Alone.", 2, "no [^2]", "[^2]: Alone."),
        ("Go.\n\n> 3 men wait by the door.", 2, "may start a box", "&gt; 3 men"),
        ("Go.\nSee [feats](../feats.md).", 1, "leads nowhere", "See <a>feats</a>."),
        ("![A map](no such map.png)", 0, "no such map.png", "![A map](no such map.png)"),
    ],
)
def test_a_doubt_is_a_warning_at_its_line(copy, typed, line, said, printed):
    starter, first = with_chapter(copy, typed)
    result = run("check")
    assert result.exit_code == 0 and f"book.yaml:{first + line}: warning" in result.output and said in result.output
    assert printed in html_of(typed, starter.load())


def test_a_picture_may_have_spaces_and_a_caption(copy):
    starter, _ = with_chapter(copy, typed := '![The *old* map](art\\old map (2).png "Our valley")')
    (starter.path / "art").mkdir(exist_ok=True)
    Image.new("L", (8, 8)).save(starter.path / "art" / "old map (2).png")
    assert run("check", "--strict").exit_code == 0
    assert re.search(r'<img [^>]*alt="The old map"> <span class="caption">Our valley<', html_of(typed, starter.load()))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("document", ["book", "screen", "cards"])
def test_a_wide_table_keeps_its_words_whole(copy, document, paper):
    table = "| Beast | HD | Price | Temper |\n|-|-|-|-|\n| Hippogriff | 3 | 2,500,000 | quarrelsome |\n"
    starter = copy("starter").write("screen.yaml", "- name: Beasts\n  text: |\n" + textwrap.indent(table, "    "))
    starter.replace(
        "callings.yaml", "text: You leave no tracks unless you want to.", "text: |\n" + textwrap.indent(table, "    ")
    )
    pdf = print_document(starter.load(), document, paper=paper).pdf
    assert "Beast HD Price Temper Hippogriff 3 2,500,000 quarrelsome" in text_of(pdf)
    assert faults(pdf, least_type=6) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "left_to_right"),
    [
        ("אב **גד הו** זח.", ".חז וה דג בא"),
        ("אב 2d6+1 גד!", "!דג 2d6+1 בא"),
        ("אב גד roll **two** הו", "וה roll two דג בא"),
        ("Say אב **גד** to the door.", "Say דג בא to the door."),
    ],
)
def test_right_to_left_text_keeps_its_order(copy, typed, left_to_right):
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=he"])):
        pytest.skip("No Hebrew font is installed")
    starter = copy("starter").write("screen.yaml", f"- name: Words\n  text: {typed}\n")
    assert left_to_right.replace(" ", "") in lines_of(print_document(starter.load(), "screen").pdf)


def test_a_heading_in_two_directions_is_named(copy):
    line = copy("starter").append("book.yaml", "- name: אב d6 גד\n")
    assert f'book.yaml:{line}: warning: "אב d6 גד" runs in both directions' in run("check").output


MANUAL = (ROOT / "docs" / "writing.md").read_text("utf-8")


def manuals_rows(heading):
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| (.+) \| (.+) \|$", section, re.MULTILINE)[1:]


def test_the_manuals_tables():
    shapes, kept = manuals_rows("Within a line"), manuals_rows("Signs that stay signs")
    assert len(shapes) > 5 and len(kept) > 4
    for typed, result in shapes:
        assert html_of(typed.strip("`")) == html_of(result)
        assert plain_text(game("starter"), typed.strip("`")) != typed.strip("`") or "<s>" in html_of(result)
    for typed in (typed for _, examples in kept for typed in re.findall("`(.+?)`", examples)):
        assert plain_text(game("starter"), f"First.\n\n{typed}") == f"First. {typed}"
    tags = ["<h3>", "<ul>", "<ol", "task-box", "<blockquote>", "<hr", "footnote"]
    for (starts, _), tag in zip(manuals_rows("At the start of a line"), tags, strict=True):
        for start in re.findall("`(.+?)`", starts):
            assert tag in html_of(f"First.[^1]\n\n{start}{'' if start == '---' else 'words'}")


@pytest.mark.slow
def test_the_manuals_example(copy):
    copy("starter")
    follow("writing.md")
    printed = signs(text_of(Path("build/starter/book.pdf")))
    for words in ("1d4*10 coins, or twice that", "1-2 Wolves 3-5 A pedlar", "Courser 45 250", "1 Unless you sleep"):
        assert signs(words) in printed


@pytest.mark.parametrize("style", [">", ">-", ""])
@pytest.mark.parametrize("ending", ["", "\n", "\n\n# A comment\n- name: More\n"])
def test_yaml_joins_no_rows_or_paragraphs(copy, style, ending):
    starter, typed = copy("starter"), "See [[given\nnames]] and\nroll.\n\n1-2 Wolves\n3-6 Nobody"
    starter.write("book.yaml", f"- name: Last\n  text: {style}\n{textwrap.indent(typed, '    ')}{ending}")
    assert shape(starter.load().book[0].text) == "<p>See given names and roll.<ul><li>1-2 Wolves<li>3-6 Nobody</ul>"
