"""The site in real Chromium, from a file and from a static server."""

import re
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe

from generator.pages.site.files import parse_html
from tests.support.games import game
from tests.support.printing import print_document
from tests.support.sites import BROKEN_WORDS, DESKTOP, NASTY, PDFS, PHONE, WISHES, build, sheet, stack

pytestmark = pytest.mark.slow

ENLARGE = "size => { document.documentElement.style.fontSize = size }"  # Media queries do not see this.
# A link in running text is as big as its words.
SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, textarea")]
  .filter(one => !one.matches(".ref, .skip, .leaf p > a[href^=http], .credits a") && one.checkVisibility())
  .map(one => [one.outerHTML, (one.closest(".whose label") ?? one).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([html]) => html)"""


@pytest.fixture
def frontier(on_disk):
    return on_disk("frontier")


def overflow(page):
    return page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth - innerWidth)")


# The smallest phone with large text is the hardest case. These chapters have the widest tables and charts.
@pytest.mark.parametrize(
    ("name", "pages"),
    {
        "frontier": ["characters", "downloads", "chapter-5", "chapter-8"],
        "starter": ["index", "book", "search"],
        "dungeon-electric": ["chapter-2"],
        "ronde-de-nuit": ["chapter-1"],
        "barrow-mice": [],
    }.items(),
)
def test_pages_fit_a_phone_with_whole_words_and_room_for_a_thumb(name, pages, on_disk, visit):
    base = on_disk(name)
    page = visit(base, sheet(base), width=320)
    for other in (None, *pages):
        if other:
            page.goto(f"{base}/{other}.html")
        assert page.evaluate(SMALL_TARGETS) == [], other
        page.evaluate(ENLARGE, "150%")
        assert (overflow(page), page.evaluate(BROKEN_WORDS)) == (0, []), other


@pytest.mark.parametrize(
    ("name", "width", "files"),
    [
        ("frontier", PHONE, ["sheet"]),
        ("starter", DESKTOP, ["index", "chapter-1", "search"]),
    ],
)
def test_axe_finds_nothing_serious(name, width, files, on_disk, visit):
    page = visit(on_disk(name), "latest.js", width)
    for file in files:
        page.goto(f"{on_disk(name)}/{sheet(on_disk(name)) if file == 'sheet' else file + '.html'}")
        if file == "search":
            page.get_by_role("searchbox").fill("rest")
        # With preload, axe itself would fetch the style sheet, which the page's policy forbids.
        found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
        assert [(file, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
        assert overflow(page) <= 0


def test_a_reader_goes_from_the_cover_through_the_book(frontier, server, visit):
    first, second = game().book[:2]
    page = visit(f"{server}/frontier")
    assert page.evaluate("document.fonts.load('700 1em \"Game Display\"').then(faces => faces.length)") == 1
    page.get_by_role("link", name="Read the rules").tap()
    page.get_by_role("link", name=first.name).tap()
    page.get_by_role("link", name=f"Next {second.name}").tap()
    page.wait_for_url("**/chapter-2.html")
    page.locator("main a.ref[href^=chapter]").first.tap()
    assert 0 < page.locator(":target").bounding_box()["y"] < 740


def test_search_leads_to_the_entry_and_back(frontier, visit):
    page = visit(frontier, "search.html", DESKTOP)
    box = page.get_by_role("searchbox")
    box.fill("zzzz")
    assert page.get_by_role("status").inner_text() == game().labels("site_nothing")
    box.fill("SHÁPESH")
    page.locator(".results a").first.click()
    assert page.locator(":target").inner_text() == "Shapeshift"
    page.go_back()
    assert page.locator(".results b").first.inner_text() == "Shapeshift"


def test_a_pdf_downloads(on_disk, server, visit):
    on_disk("starter")
    page = visit(f"{server}/starter", "downloads.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Cards").tap()
    assert download.value.path().read_bytes() == PDFS["cards"]


def test_without_scripts_boxes_tick_and_the_index_stands_in_for_search(on_disk, visit):
    page = visit(on_disk("frontier"), sheet(on_disk("frontier")), java_script_enabled=False)
    page.get_by_label("Ammo 1").tap()
    assert page.get_by_label("Ammo 1").is_checked()
    page.get_by_role("link", name="Search").tap()
    page.wait_for_url("**/search.html")
    assert page.get_by_role("link", name="Shapeshift").is_visible()
    assert not page.locator("input").is_visible()


def test_odd_text_stays_text_and_fits(copy, tmp_path, visit):
    starter = copy("starter")
    starter.write("oddments.yaml", f"- name: '{NASTY}'\n  text: 'Kuźma {'w' * 80} <b>bold</b>'\n")
    base = build(tmp_path / "site", starter.load(), names=[NASTY, "W" * 60])
    page = visit(base, "search.html")
    page.get_by_role("searchbox").fill("<b>bold kuzma")
    assert page.locator(".results b").all_inner_texts() == [NASTY]
    assert "<b>bold</b>" in page.locator(".results p").inner_text()
    assert overflow(page) <= 0
    for file, text in ((sheet(base), NASTY), (sheet(base, 2), "W" * 60), ("characters.html", NASTY)):
        page.goto(f"{base}/{file}")
        assert text in page.locator("main").inner_text().replace("\xad", "")
        assert overflow(page) <= 0


def rows_under(page, titles, cells):
    """The words of each row of a table, by the title that each cell stands under."""
    placed = page.locator(cells).evaluate_all("all => all.map(one => [one.getBoundingClientRect().x, one.innerText])")
    lefts = {text.strip(): left for left, text in reversed(placed)}
    return {title: [text.strip() for left, text in placed if abs(left - lefts[title]) < 2][1:] for title in titles}


@cache
def paper_sheet(name):
    party = stack(game(name), wishes=WISHES.get(name, ()))[:1]
    html = print_document(game(name), "sheet", party, with_pdf=False).html
    return parse_html(html[html.index("<body") :])


def on_paper(name, style):
    cells = (cell for cell in paper_sheet(name).iter() if style in cell.get("class", "").split())
    return [" ".join("".join(cell.itertext()).split()) for cell in cells]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("frontier", {"Roll": ("attack-roll", 0, 1), "Damage": ("attack-damage", 0, 1)}),
        ("dungeon-electric", {"Rank": ("rank", 0, 1), "Standard": ("total", 0, 2), "Binary": ("total", 1, 2)}),
    ],
)
def test_numbers_stand_under_their_titles_as_on_paper(name, columns, on_disk, visit):
    page = visit(on_disk(name), sheet(on_disk(name)))
    paper = {title: on_paper(name, style)[start::step] for title, (style, start, step) in columns.items()}
    assert all(paper.values())
    for size in ("100%", "150%"):
        page.evaluate(ENLARGE, size)
        assert rows_under(page, list(columns), ", ".join(f".{style}" for style, _, _ in columns.values())) == paper


def test_names_on_the_sheet_lead_to_their_rules(frontier, visit):
    page = visit(frontier, sheet(frontier))
    rules = {name: name for name in ("Rifle", "Shapeshift", "Unarmed", "Healing stops at")}
    rules["Short rest"] = "short rest"  # It leads to the bold words in the book, which an empty anchor starts.
    links = {name: page.get_by_role("link", name=name, exact=True).first.get_attribute("href") for name in rules}
    for name, rule in rules.items():
        page.goto(f"{frontier}/{links[name]}")
        assert page.locator(":target:not(:empty), :has(> :target:empty)").inner_text().rstrip("†") == rule
        assert 0 < page.locator(":target").bounding_box()["y"] < 690, name


def results(page, words):
    page.get_by_role("searchbox").fill(words)
    return [" ".join(text.split()) for text in page.locator(".results a").all_inner_texts()]


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        (
            "frontier",
            {
                **dict.fromkeys(["7-9", "7 – 9", "7 to 9", "I rolled 8"], ("At a cost 7–9", "Hurt 7–9")),
                **dict.fromkeys(["resting", "rest?", "RESTS", "How do I heal?"], ("Rest ",)),
                **dict.fromkeys(["dying", "what happens when I die?"], ("At zero HP",)),
                **dict.fromkeys(["level up", "levelling"], ("Levels",)),
                "12+": ("Triumph 12+",),
                "6 or less": ("Miss 6−", "Down 6−"),
                "unarmed": ("Unarmed d6−1",),
                "short rest": ("Short rest 1d6",),
                "price of a horse": ("a horse $60",),
                "sixgun": ("Six-gun",),
                "armour": ("Fighting",),
                "sturdy": ("Sturdy",),
            },
        ),
        ("dungeon-electric", {"you succeed": ("Yes 8+",), "snake eyes": ("Snake-eyes",)}),
    ],
)
def test_search_answers_a_newcomer(name, asked, on_disk, visit):
    page = visit(on_disk(name), "search.html")
    for words, best in asked.items():
        found = sorted(results(page, words)[: len(best)])
        assert [text[: len(start)] for text, start in zip(found, sorted(best), strict=True)] == sorted(best), words


def test_search_finds_names_without_their_marks_and_prices_by_amount(copy, tmp_path, visit):
    starter = copy("starter").write("wares.yaml", "- {name: Sledge, price: 1250}\n- {name: Skis, price: 12}\n")
    starter.write("labels.yaml", "site_word_endings: en e\nsite_small_words: wo ist\n")
    starter.write("sagen.yaml", "- {name: Klettern, text: Mit Seilen geht es.}\n")
    page = visit(build(tmp_path / "site", starter.load(), names=["Søren Weiß", "Łucja Déjà-O’Hara"]), "search.html")
    for words, start in {
        "soren": "Søren",
        "weiss": "Søren",
        "lucja ohara": "Łucja",
        "deja": "Łucja",
        "Wo ist Seile?": "Klettern",
    }.items():
        assert results(page, words)[0].startswith(start)
    assert re.match(r"Sledge .*1,250", results(page, "1250")[0])
    results(page, "Søren")
    page.locator(".results a").first.tap()
    assert page.locator("h1").inner_text() == "Søren Weiß"


def test_a_variant_has_its_capital(on_disk, visit):
    page = visit(on_disk("frontier"), "variants.html")
    assert page.locator("main h2").inner_text().startswith("Sturdy")
    page.goto(f"{on_disk('frontier')}/appendix.html")
    assert page.get_by_role("link", name="Sturdy", exact=True).is_visible()


def test_the_site_leads_back_to_my_character_and_my_place_on_it(frontier, visit):
    mine = sheet(frontier, 2)
    page = visit(frontier, mine)
    name = page.locator("h1").inner_text()
    page.get_by_label("XP 1", exact=True).tap()
    page.get_by_label("Notes").scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    page.get_by_role("link", name="Rulebook").tap()
    page.get_by_role("link", name="My character").tap()
    page.wait_for_function(f"() => location.pathname.endsWith('{mine}') && scrollY === {top} && scrollY > 0")

    page.get_by_role("link", name="All characters").tap()
    page.locator(".member").first.tap()
    page.get_by_label("XP 1", exact=True).tap()  # trying someone else's does not make it mine
    page.goto(f"{frontier}/index.html")
    page.get_by_role("link", name=f"Back to {name}").tap()
    page.get_by_label("This is my character").uncheck()
    assert page.get_by_role("link", name="Characters", exact=True).is_visible()
