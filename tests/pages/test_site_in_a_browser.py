"""The site in real Chromium, from a file and from a static server."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from generator.pages.site.files import parse_html
from tests.support.games import BUNDLED, game
from tests.support.printing import print_document
from tests.support.sites import BROKEN_WORDS, DESKTOP, NASTY, PDFS, PHONE, build, sheet, stack

pytestmark = pytest.mark.slow

GAMES = (*BUNDLED, "barrow-mice", "ronde-de-nuit", "salvage-crew")
# A link in running text is as big as its words.
SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, textarea")]
  .filter(one => !one.matches(".ref, .skip, .leaf p > a[href^=http], .credits a") && one.checkVisibility())
  .map(one => [one.outerHTML, (one.closest(".whose label") ?? one).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([html]) => html)"""


@pytest.fixture(params=["file", "server"])
def frontier(request, on_disk, server):
    address = on_disk("frontier")
    return address if request.param == "file" else f"{server}/frontier"


def overflow(page):
    return page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth - innerWidth)")


@pytest.mark.parametrize(
    ("name", "width", "text_size"),
    [*((name, 320, 24) for name in GAMES), ("frontier", PHONE, 16)],
)
def test_every_page_fits_a_phone_with_whole_words_and_room_for_a_thumb(name, width, text_size, root, on_disk, visit):
    page = visit(on_disk(name), width=width)
    for file in sorted({*(root / name).glob("*.html")} - {*(root / name).glob("character-?.html")}):
        page.goto(file.as_uri())
        page.evaluate(f"document.documentElement.style.fontSize = '{text_size}px'")  # Media queries do not see this.
        found = overflow(page), page.evaluate(BROKEN_WORDS), page.evaluate(SMALL_TARGETS)
        assert found == (0, [], []), file.name


@pytest.mark.parametrize(
    ("name", "width", "files"),
    [
        ("frontier", PHONE, ["index", "chapter-2", "sheet", "search"]),
        ("dungeon-electric", DESKTOP, ["book", "chapter-2", "sheet"]),
        ("starter", PHONE, ["characters", "downloads"]),
    ],
)
def test_axe_finds_nothing_serious(name, width, files, on_disk, visit):
    page = visit(on_disk(name), width=width)
    for file in files:
        page.goto(f"{on_disk(name)}/{sheet(on_disk(name)) if file == 'sheet' else file + '.html'}")
        if file == "search":
            page.get_by_role("searchbox").fill("rest")
        # With preload, axe itself would fetch the style sheet, which the page's policy forbids.
        found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
        assert [(file, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
        assert overflow(page) <= 0


def test_a_reader_goes_from_the_cover_through_the_book(frontier, visit):
    first, second = game().book[:2]
    page = visit(frontier)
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
    lefts = {title: page.locator("main").get_by_text(title, exact=True).first.bounding_box()["x"] for title in titles}
    found = {title: [] for title in titles}
    for cell in page.locator(f":is({cells}):not(.column-title)").all():
        [title] = (title for title, left in lefts.items() if abs(left - cell.bounding_box()["x"]) < 2)
        found[title].append(cell.inner_text().strip())
    return found


def on_paper(name, style):
    html = print_document(
        game(name), "sheet", stack(game(name), wishes=["Rifle"] * (name == "frontier"))[:1], with_pdf=False
    ).html
    cells = parse_html(html[html.index("<body") :]).iter()
    return [" ".join("".join(cell.itertext()).split()) for cell in cells if style in cell.get("class", "").split()]


@pytest.mark.parametrize(("width", "text_size"), [(320, 16), (PHONE, 16), (PHONE, 24), (DESKTOP, 16)])
def test_numbers_stand_under_their_titles_as_on_paper(width, text_size, on_disk, visit):
    page = visit(on_disk("frontier"), sheet(on_disk("frontier")), width, text_size)
    attacks = rows_under(page, ["Roll", "Damage"], ".attack-roll, .attack-damage")
    assert attacks == {"Roll": on_paper("frontier", "attack-roll"), "Damage": on_paper("frontier", "attack-damage")}
    assert "d6+2" in attacks["Damage"]
    page = visit(on_disk("dungeon-electric"), sheet(on_disk("dungeon-electric")), width, text_size)
    totals = on_paper("dungeon-electric", "total")
    ranks = {"Rank": on_paper("dungeon-electric", "rank"), "Standard": totals[::2], "Binary": totals[1::2]}
    assert rows_under(page, list(ranks), ".rank, .total") == ranks
    assert "Untrained" in ranks["Rank"]


def test_names_on_the_sheet_lead_to_their_rules(tmp_path, visit):
    base = build(tmp_path, game(), wishes=["Rifle", "Shapeshift", "Mule"])
    page = visit(base, sheet(base))
    rules = {name: name for name in ("Rifle", "Shapeshift", "Mule", "Unarmed", "Endure", "Healing stops at")}
    address = page.url
    for name, rule in (rules | {"Short rest": "Rest"}).items():
        page.goto(address)
        page.get_by_role("link", name=name, exact=True).first.tap()
        assert page.locator(":target").inner_text().rstrip("†") == rule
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
    page = visit(build(tmp_path / "site", starter.load(), names=["Søren Weiß", "Łucja O’Hara"]), "search.html")
    for words, start in {
        "soren": "Søren",
        "weiss": "Søren",
        "lucja ohara": "Łucja",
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


def test_the_site_leads_back_to_my_character_and_my_place_on_it(frontier, on_disk, visit):
    mine = sheet(on_disk("frontier"), 2)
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
