"""The book, typeset in parts and bound."""

import io
import itertools
import random
import re
import shutil
import subprocess
import sys
import textwrap
from collections import Counter

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageOps

from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.pages.paper import PrintOptions
from generator.press.store import Store
from generator.press.weasy import WeasyEngine
from tests.support.commands import run
from tests.support.games import Copy
from tests.support.pdfs import letters, page_texts, picture_of
from tests.support.sharing import CountingEngine, SharedEngine

pytestmark = pytest.mark.slow
NAMES = ("Amber", "Birch", "Cedar", "Delta", "Ember", "Flint", "Grove", "Heath", "Inlet", "Jasper", "Knoll", "Larch")


def small_game(content):
    return Copy(content, "starter").emptied()


def write_book(game, lengths):
    """Each chapter has that many paragraphs, and sends the reader on to the next."""
    chapters = (
        f"- name: {name}\n  index: {name}wood\n  text: |\n    See [[{NAMES[(n + 1) % len(lengths)]}]], then rest.\n\n"
        + "".join(f"    {name.lower()}{line} goes on.\n\n" for line in range(length))
        for n, (name, length) in enumerate(zip(NAMES, lengths, strict=False))
    )
    return game.write("book.yaml", "".join(chapters))


def build(game, store=None, engine=None, document="book"):
    builder = Builder([engine or SharedEngine()], store=store)
    return builder.build(Job(document, game.load(), PrintOptions())), builder.warnings


def assert_true_pages(pdf, count):
    pages = page_texts(pdf)
    starts = {
        name: next(at for at, page in enumerate(pages, 1) if letters(f"chapter{n}{name}") in letters(page))
        for n, name in enumerate(NAMES[:count], 1)
    }
    text = " ".join(pages)
    for pattern in (
        r"See (\w+) \(p\. (\d+)\), then",
        r"([A-Z]\w+)wood (\d+)",
        r"\d (?!Credits|Index)([A-Z]\w+) (?:\. ?)+ ?(\d+)",
    ):
        assert {name: int(page) for name, page in re.findall(pattern, text)} == starts
    assert "By us" in pages[int(re.search(r"Credits[ .]+(\d+)", text)[1]) - 1]
    assert len(pages) % 2 == 0
    return starts


@pytest.fixture
def small(tmp_path):
    return small_game(tmp_path / "content")


@pytest.fixture(scope="module")
def short_chapters(tmp_path_factory):
    game = write_book(small_game(tmp_path_factory.mktemp("content")), [1, 2, 30, 1, 3, 40, 1, 1, 28, 2, 1, 55])
    picture = io.BytesIO()
    Image.effect_noise((200, 100), 60).save(picture, "PNG")
    game.write("noise.png", picture.getvalue())
    for line in ("cedar20", "flint9", "larch40"):
        game.replace("book.yaml", f"{line} goes on.", f"![Noise](noise.png)\n\n    |A|B|\n    |-|-|\n    |{line}|x|")
    printed, warnings = build(game)
    assert warnings == ()
    return printed


def test_references_contents_index_and_folios_give_true_pages(short_chapters):
    starts = assert_true_pages(short_chapters.pdf, len(NAMES))
    assert min(starts.values()) < 10 <= max(starts.values())
    pages = page_texts(short_chapters.pdf)
    for number in range(2, max(starts.values())):
        assert re.search(rf"\b{number}( Small)?$", pages[number - 1])
        ink = picture_of(short_chapters.pdf, number - 1).crop((0, 0, 396, 50))
        outer, inner = (ink.crop((x, 0, x + 20, 50)).getextrema()[0] for x in ((340, 36) if number % 2 else (36, 340)))
        assert outer < 200 and (number % 2 or inner < 200)


def test_short_chapters_share_pages_and_leave_none_half_empty(small):
    pdf = build(write_book(small, [1, 5, 9, 13, 2, 28, 7, 11, 30, 8, 9, 10]))[0].pdf
    starts = assert_true_pages(pdf, len(NAMES))
    assert starts["Amber"] == starts["Birch"]
    for page in range(starts["Amber"] - 1, starts["Larch"] - 1):
        picture = picture_of(pdf, page)
        assert ImageOps.invert(picture).getbbox()[3] > 0.55 * picture.height


def test_links_and_bookmarks_lead_to_their_chapters(short_chapters):
    starts, pdf = assert_true_pages(short_chapters.pdf, len(NAMES)), pikepdf.open(io.BytesIO(short_chapters.pdf))
    numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages, 1)}
    marks = {item.title: numbers[item.destination[0].objgen] for item in pdf.open_outline().root}
    assert starts.items() <= marks.items()
    places = pikepdf.NameTree(pdf.Root.Names.Dests)
    for name, after in itertools.pairwise(NAMES):
        assert after.lower() in [str(link.Dest) for link in pdf.pages[starts[name] - 1].Annots]
        assert numbers[places[after.lower()][0].objgen] == starts[after]


def test_one_tree_holds_every_mark_and_link_once_and_in_order(short_chapters):
    pdf = pikepdf.open(io.BytesIO(short_chapters.pdf))
    numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages)}
    owners, marks, links, headings, ids = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree), [], [], [], []

    def visit(element):
        ids.extend([str(element.ID)] if "/ID" in element else [])
        headings.extend([numbers[element.Pg.objgen]] if element.S == "/H1" else [])
        for kid in element.K:
            if isinstance(kid, int):
                marks.append((numbers[element.Pg.objgen], kid))
                assert owners[element.Pg.StructParents][kid].objgen == element.objgen
            elif kid.Type == "/OBJR":
                links.append((numbers[kid.Pg.objgen], kid.Obj.objgen))
                assert owners[kid.Obj.StructParent].objgen == element.objgen
            else:
                assert kid.P.objgen == element.objgen
                visit(kid)

    [document] = pdf.Root.StructTreeRoot.K
    visit(document)
    pages = list(enumerate(pdf.pages))
    drawn = [(n, int(mark)) for n, page in pages for mark in re.findall(rb"/MCID (\d+)", page.Contents.read_bytes())]
    assert sorted(marks) == sorted(drawn) == sorted(set(drawn))
    assert sorted(links) == sorted((n, link.objgen) for n, page in pages for link in page.get("/Annots", ()))
    assert headings == sorted(headings) and len(headings) > len(NAMES)
    assert len(ids) == len(set(ids)) == 6


def test_fonts_pictures_and_drawings_are_embedded_once(short_chapters):
    pdf = pikepdf.open(io.BytesIO(short_chapters.pdf))
    things = [thing for thing in pdf.objects if isinstance(thing, pikepdf.Dictionary | pikepdf.Stream)]
    fonts = Counter(str(thing.BaseFont).partition("+")[2] for thing in things if "/DescendantFonts" in thing)
    assert set(fonts.values()) == {1}
    assert sum(thing.get("/Subtype") == "/Image" for thing in things) == 1
    long = Counter(data for t in things if t.get("/Subtype") == "/Form" and len(data := t.read_bytes()) > 500)
    assert long and max(long.values()) <= 2  # the ornament has two sizes


@pytest.mark.parametrize("command", [("qpdf", "--check"), ("mutool", "draw", "-r", "10", "-o", "page%d.png")])
def test_other_programs_accept_it(short_chapters, tmp_path, command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    (tmp_path / "book.pdf").write_bytes(short_chapters.pdf)
    done = subprocess.run([*command, "book.pdf"], capture_output=True, text=True)
    assert done.returncode == 0 and not re.search(r"(?i)error|warning: (?!ICC)", done.stderr)


def test_a_rebuild_gives_the_bytes_of_a_clean_build_whatever_became_of_the_store(small, tmp_path):
    dice, lengths, folder, engine, counts = random.Random(16), [2, 30, 1, 20], tmp_path / "store", WeasyEngine(), set()
    for turn in range(5):
        at = dice.randrange(len(lengths))
        if turn % 3 == 2:
            lengths.insert(at, dice.randrange(30))
        else:
            lengths[at] = dice.randrange(60)
        write_book(small, lengths).write("style.css", f"h1 {{ color: #00{turn // 4}000 }}")
        files = sorted(folder.glob("*"))
        for file in dice.sample(files, len(files) // 4):
            data, other = file.read_bytes(), dice.choice(files).read_bytes()
            file.write_bytes(dice.choice([b"", data[:-9], data.replace(b"1", b"2"), other]))
        rebuilt, _ = build(small, store := Store(folder), engine)
        store.save()
        assert rebuilt.pdf == build(small)[0].pdf
        assert_true_pages(rebuilt.pdf, len(lengths))
        counts.add(rebuilt.pages)
    assert len(counts) > 1


def test_only_what_changed_is_typeset_again_even_when_pages_move(small):
    store, engine = Store(), CountingEngine()
    before, _ = build(write_book(small, [22, 22, 22]), store, engine)
    engine.laid_out.clear()
    after, _ = build(write_book(small, [50, 22, 22]), store, engine)
    assert [name for name in NAMES if any(f"{name.lower()}0 goes" in html for html in engine.laid_out)] == ["Amber"]
    assert assert_true_pages(after.pdf, 3)["Cedar"] == assert_true_pages(before.pdf, 3)["Cedar"] + 1


def write_long_chapter(game):
    """Sections with a quotation or a list at their end."""
    words = "The road goes on over the hill and down to the ford, where the ferry waits for nobody. "
    sections = (
        f"## Mile {n}\n\nmile{n} {words * (3 + n % 7)}\n\n### Inn {n}\n\n{'> -'[n % 3]} {words * 2}\n\n"
        for n in range(30)
    )
    text = textwrap.indent("".join(sections), "    ")
    return game.write("book.yaml", f'- name: It\'s "long"\n  text: |\n{text}\n- name: After\n  text: The end.\n')


@pytest.mark.parametrize("featured", [False, True])
def test_a_chapter_looks_the_same_cut_as_whole(small, tmp_path, featured):
    if featured:
        game = Copy(tmp_path / "other", "frontier")
    else:
        game = write_long_chapter(small).write("style.css", "p { margin-bottom: 2em } h1 { text-transform: uppercase }")
    store, engine = Store(), CountingEngine()
    cut, _ = build(game, store, engine)
    assert sum('<section class="chapter" data-resumed' in html for html in engine.laid_out) >= 2
    engine.laid_out.clear()
    game.append("style.css", "\n.unused { float: left }")  # which keeps each chapter in one piece
    whole, _ = build(game, store, engine)
    assert not any('<section class="chapter" data-resumed' in html for html in engine.laid_out)
    assert cut.pages == whole.pages and [list(page) for page in cut.anchors] == [list(page) for page in whole.anchors]
    for page in range(cut.pages):
        assert ImageChops.difference(picture_of(cut.pdf, page), picture_of(whole.pdf, page)).getextrema()[1] < 64


def test_an_edit_in_a_long_chapter_spares_the_rest_of_it_and_gives_a_clean_builds_bytes(small):
    store, engine = Store(), CountingEngine()
    build(write_long_chapter(small), store, engine)
    engine.laid_out.clear()
    small.replace("book.yaml", "mile15 ", "mile51 ")
    build(small, store, engine)
    [html] = engine.laid_out
    assert "mile51" in html and "mile0 " not in html and "mile29" not in html
    small.replace("book.yaml", "mile2 ", "and on " * 90)
    assert build(small, store, engine)[0].pdf == build(small)[0].pdf


def test_a_drop_capital_is_not_repeated_where_a_chapter_might_be_cut(small):
    write_long_chapter(small).write("style.css", "p:first-of-type::first-letter { font-size: 3em }")
    build(small, engine=(engine := CountingEngine()))
    assert any("mile0 " in html and "mile29" in html for html in engine.laid_out)


def test_a_new_picture_is_not_taken_from_the_store(small):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'
    store, engine = Store(), CountingEngine()
    small.write("book.yaml", "- {name: One, text: '![Dot](dot.svg)'}\n")
    first, second = (build(small.write("dot.svg", svg.format(radius)), store, engine)[0] for radius in (4, 8))
    assert [a != b for a, b in zip(first.fingerprints, second.fingerprints, strict=True)][:3] == [False, False, True]


@pytest.mark.parametrize("document", ["book", "gm"])
def test_what_is_reused_still_gives_its_warnings(small, tmp_path, document):
    write_book(small, [1, 1]).write("style.css", "\nh1 { colour: red }").write("gm/notes.md", "# Notes\n\nHush.\n")
    first, warnings = build(small, store := Store(tmp_path / "store"), document=document)
    store.save()
    again, repeated = build(small, Store(tmp_path / "store"), engine := CountingEngine(), document)
    assert (again.pdf, repeated, engine.laid_out) == (first.pdf, warnings, [])
    assert [(warning.place.line, "colour" in warning.cause) for warning in warnings] == [(2, True)]


def test_a_part_with_a_letter_that_the_games_fonts_lack_is_not_kept_on_disk(small, tmp_path):
    write_book(small, [22, 22]).replace("book.yaml", "birch3 goes", "birch3 \u0f40 goes")
    build(small, store := Store(tmp_path / "store"))
    store.save()
    build(small, Store(tmp_path / "store"), engine := CountingEngine())
    assert ["birch3" in html for html in engine.laid_out] == [True]


def test_the_store_is_bounded_and_keeps_what_was_last_used(tmp_path):
    memory, keys = Store(in_memory=3_500), [f"{n:064x}" for n in range(9)]
    for key in keys:
        for store in (memory, Store(tmp_path, on_disk=5 * 4096)):
            store.get(keys[0])
            store.put(key, None, bytes(1_000))
            store.save()
    assert [key for key in keys if memory.get(key)] == [keys[0], *keys[-2:]]
    assert len(list(tmp_path.iterdir())) == 5


def test_a_store_that_does_not_save_reads_the_disk_and_adds_nothing_to_it(tmp_path):
    old, new = "a" * 64, "b" * 64
    (commands := Store(tmp_path)).put(old, "printed")
    commands.save()
    (previews := Store(tmp_path, saves=False)).put(new, "a draft")
    previews.save()
    assert [previews.get(old)[0], previews.get(new)[0]] == ["printed", "a draft"]
    assert [file.name for file in tmp_path.iterdir()] == [old]


def test_a_games_own_page_rules_keep_working(small):
    printed, warnings = build(write_book(small, [30, 3, 3]).write("style.css", ".chapter { break-before: right }"))
    pages = page_texts(printed.pdf)
    sent = int(re.search(r"See Cedar \(p\. (\d+)\)", " ".join(pages))[1])
    assert "chapter3cedar" in letters(pages[sent - 1]) and sent % 2
    assert warnings == () and len(pages) % 2 == 0 and "<!--part" not in printed.html


def test_only_the_booklet_says_how_to_staple_and_the_credits_give_version_and_license(small):
    write_book(small, [1, 1]).append("game.yaml", "version: 1.10\nlicense: Share *freely*.\n")
    store = Store()
    book, booklet = (" ".join(page_texts(build(small, store, document=name)[0].pdf)) for name in ("book", "booklet"))
    assert "By us. Version 1.10 Share freely." in book
    assert ("staple" in book, "staple" in booklet) == (False, True)


def test_the_command_says_which_pages_and_sheets_to_print_again(small, tmp_path):
    write_book(small, [22, 22, 22])
    assert "hanged" not in run("book").stdout + run("booklet").stdout
    assert "No page of book.pdf changed." in run("book").stdout
    small.replace("book.yaml", "birch7 goes", "birch7 went")
    assert "Changed in book.pdf: page 4.\n" in run("book").stdout
    assert "Changed in booklet.pdf: sheet 2 (pages 3-4 of the file).\n" in run("booklet").stdout
    small.replace("book.yaml", "amber7 goes", "amber7 went")
    shutil.rmtree(tmp_path / "build" / ".saddlestitch-cache")
    assert "Changed in book.pdf: pages 3-4.\nThat is since the first build" in run("book").stdout
    run("clean")
    assert not any((tmp_path / "build").iterdir())


def test_two_commands_at_once_agree_with_one_engine_and_then_need_no_binding(small, tmp_path):
    write_book(small, [1, 2, 30, 1, 3, 20])
    command = [sys.executable, "-m", "generator", "book"]
    both = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert (tmp_path / "build/starter/book.pdf").read_bytes() == build(small)[0].pdf
    done = subprocess.run([command[0], "-X", "importtime", *command[1:]], capture_output=True, text=True)
    assert "No page" in done.stdout and "jinja2" in done.stderr and "pikepdf" not in done.stderr


@pytest.mark.parametrize("terms", [111, 117, 120])
def test_the_index_never_leaves_a_few_words_on_a_page_of_their_own(tmp_path, terms):
    game = small_game(tmp_path).write("book.yaml", f"- name: Amber\n  index: {[f'Zed{n}' for n in range(terms)]}")
    printed, _ = build(game)
    counts = [page.count("Zed") for page in page_texts(printed.pdf) if "Zed" in page]
    assert sum(counts) == terms and counts[-1] > 9
