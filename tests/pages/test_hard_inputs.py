"""Content that breaks the layout of other tools."""

import io
import re

import pikepdf
import pytest

from tests.support.commands import run
from tests.support.geometry import faults
from tests.support.pdfs import letters, page_texts, text_of
from tests.support.printing import party, print_document, words_in

pytestmark = pytest.mark.slow

ODD_NAMES = ["Smoke & Mirrors", "Pa's <lucky> dice", "{{ 7*7 }}", "*Not* bold &amp;", "Kuźma Índigo", "Жар-птица"]
SIXTY = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogochxy"
PLAYERS_SIDE = 3  # pages of the screen
DOCUMENTS = ("book", "pregens", "cards", "screen")


def quoted(text):
    return "'" + text.replace("'", "''") + "'"


def fonts_of(pdf):
    objects = pikepdf.open(io.BytesIO(pdf)).objects
    return {
        str(o.BaseFont).partition("+")[2] for o in objects if isinstance(o, pikepdf.Dictionary) and "/BaseFont" in o
    }


@pytest.mark.parametrize(
    ("document", "look"),
    [*((document, "") for document in DOCUMENTS), ("cards", "  label_font: Fira Sans Condensed\n")],
)
def test_odd_names_print_as_typed_in_our_own_fonts(copy, document, look):
    starter = copy("starter")
    starter.replace("game.yaml", "look:\n", "look:\n" + look)
    starter.write("callings.yaml", "".join(f"- name: {quoted(n)}\n  text: Кузьма <b>here</b>\n" for n in ODD_NAMES))
    edited = starter.load()
    result = print_document(edited, document, party(edited, names=ODD_NAMES))
    text = text_of(result.pdf)
    assert [name for name in [*ODD_NAMES, "Кузьма <b>here</b>"] if name not in text] == []
    assert "<lucky>" not in result.html
    assert "&amp;lt;" not in result.html
    assert all(font.startswith("Game-") for font in fonts_of(result.pdf))
    assert faults(result.pdf) == []


def test_a_character_that_no_font_has_is_named(copy):
    line = copy("starter").append("callings.yaml", "- name: Ninja 忍\n")
    result = run("pregens", "--name", "Ada ☃")
    assert result.exit_code == 0
    assert re.search(rf"callings.yaml:{line}: warning: .*忍 \(U\+5FCD", result.stderr)
    assert "☃ (U+2603" in result.stderr


@pytest.mark.parametrize(
    ("document", "length", "level", "paper"),
    [("pregens", 150, 10, "a4"), ("pregens", 900, 1, "letter"), ("cards", 250, 1, "letter")],
)
def test_long_spells_and_names_are_never_clipped(copy, document, length, level, paper):
    frontier = copy()
    spell = " ".join(f"**word{n}**" if n % 7 == 0 else f"word{n}" for n in range(length))
    frontier.append("spells.yaml", f"- name: {SIXTY}\n  text: {quoted(spell)}\n")
    edited = frontier.load()
    if level > 1:
        riders = party(edited, 2, level, wishes=[SIXTY, "Conjuration"], names=[SIXTY, "Maria " * 9 + "Quills"])
    else:
        riders = party(edited, 1, wishes=[SIXTY], names=[SIXTY])
    pdf = print_document(edited, document, riders, paper=paper).pdf
    text = text_of(pdf)
    assert re.findall(r"word(\d+)", text)[:length] == [str(n) for n in range(length)]
    assert letters(SIXTY) in letters(text)
    assert faults(pdf) == []


def test_a_weapon_with_only_a_name(copy):
    frontier = copy()
    frontier.replace("gear.yaml", "weapons:\n", "weapons:\n  - name: Bullwhip\n")
    edited = frontier.load()
    riders = party(edited, 1, wishes=["Bullwhip", "Combat Training"])
    for document in DOCUMENTS:
        text = words_in(edited, document, riders if document == "pregens" else ())
        assert ("Bullwhip" in text) == (document != "cards")
        assert not re.search(r"Bullwhip (None|\+|·|d6|damage)|\bNone\b", text)


@pytest.mark.parametrize(("count", "die", "again"), [(7, "d66", "66"), (13, "d66", "53–66"), (40, "d666", "643–666")])
def test_any_number_of_themes_gets_fair_printed_dice(copy, count, die, again):
    themes = ["The night", "Bad weather", *(f"Omen{n}x" for n in range(count - 2))]  # The book names the first two.
    frontier = copy().write("themes.yaml", "".join(f"- name: {name}\n" for name in themes))
    edited = frontier.load()
    for document in ("book", "screen"):
        text = words_in(edited, document)
        faces = [int(f) for f in map(str, range(1000)) if len(f) == len(die) - 1 and set(f) <= set("123456")]
        ranges = re.findall(r"(\d+)–(\d+) (?:The night|Bad weather|Omen\d+x)", text)
        covered = [[face for face in faces if int(low) <= face <= int(high)] for low, high in ranges]
        assert len(covered) == count
        assert {len(run) for run in covered} == {len(faces) // count}
        assert len({face for run in covered for face in run}) == len(faces) // count * count
        assert f"{again} Your choice" in text


def test_one_appended_theme_reaches_the_book_and_its_rider(copy):
    frontier = copy()
    frontier.append("themes.yaml", "- name: Rust and rail\n  text: Iron remembers every mile.\n")
    edited = frontier.load()
    riders = party(edited, 1, wishes=["Rust and rail", "Conjuration"])
    printed = {document: print_document(edited, document, riders) for document in ("book", "pregens", "cards")}
    words = f"Rust and rail ({riders[0].name} )?Iron remembers every mile."  # a card names its owner
    assert all(re.search(words, text_of(one.pdf)) for one in printed.values())
    assert "A creature of Rust and rail" in text_of(printed["pregens"].pdf)
    assert re.search(r"Rust and rail \d+", " ".join(page_texts(printed["book"].pdf)[-3:]))


@pytest.mark.parametrize(("rows", "more_pages"), [(25, 0), (80, 1)])
def test_a_growing_screen_table_loses_no_row(copy, rows, more_pages):
    frontier = copy()
    frontier.append("themes.yaml", "- name: Rust and rail\n  text: Iron remembers every mile.\n")
    frontier.append("threats.yaml", "".join(f"  - {{name: Foe{n}x, hp: 2}}\n" for n in range(rows)))
    screen = print_document(frontier.load(), "screen")
    assert re.findall(r"Foe(\d+)x", text_of(screen.pdf)) == [str(n) for n in range(rows)]
    assert "Rust and rail Iron remembers every mile." in text_of(screen.pdf)
    panels = page_texts(screen.pdf)[:-PLAYERS_SIDE]
    assert ["Town and Trail · continued" in page for page in panels] == [False] * 3 + [True] * more_pages
    assert faults(screen.pdf, least_type=10) == []


def test_rules_too_long_for_the_frame_move_on_to_another_page(copy):
    starter = copy("starter")
    starter.replace("game.yaml", "You do it at a price.", " ".join(f"rule{n}" for n in range(500)))
    pdf = print_document(starter.load(), "sheet").pdf
    assert re.findall(r"rule(\d+)", text_of(pdf)) == [str(n) for n in range(500)]
    assert faults(pdf) == []


@pytest.mark.parametrize("document", ["book", "pack"])
def test_a_long_title_and_many_values(copy, document):
    starter = copy("starter")
    starter.replace("game.yaml", "title: Lantern and Rope", "title: " + "The Rather Long Chronicle of " * 3 + "Mice")
    starter.replace(
        "game.yaml", "values:\n", "values:\n" + "".join(f"  v{n}: Considerable number {n}\n" for n in range(30))
    )
    edited = starter.load()
    pdf = print_document(edited, document, party(edited, 1) if document == "pack" else ()).pdf
    assert faults(pdf) == []
    assert document == "book" or all(f"number {n}" in text_of(pdf) for n in range(30))


def test_no_screen_page_is_left_with_only_its_title(copy):
    frontier = copy()
    weapons = "".join(f"  - {{name: Weapon {n}, damage: d6, text: Reaches across a room.}}\n" for n in range(6))
    frontier.replace("gear.yaml", "weapons:\n", "weapons:\n" + weapons)
    assert min(map(len, page_texts(print_document(frontier.load(), "screen").pdf)[:-PLAYERS_SIDE])) > 300


def test_long_labels_and_alike_stats_keep_to_their_places(copy):
    starter = copy("starter").write(
        "labels.yaml", "hp: Lebenspunkte\nlevel: Erfahrungsstufe\nnumber: Laufende Nummer\n"
    )
    starter.append("stats.yaml", "- Brains\n")
    starter.replace("game.yaml", "[2, 1, 0]", "[2, 1, 0, 0]")
    starter.replace("game.yaml", "tables:\n", "tables:\n  gear: Trail Gear and Assorted Camp Equipment\n")
    edited = starter.load()
    pregens, cards = print_document(edited, "pregens"), print_document(edited, "cards", large_print=True)
    assert (pregens.pages, faults(pregens.pdf), faults(cards.pdf)) == (7, [], [])
    assert "Brw Spe Wit Bri Leb" in text_of(pregens.pdf)
    assert "continued" not in text_of(cards.pdf)


def test_numbers_that_overflow_their_column_use_the_room_beside_it(copy):
    starter = copy("starter")
    starter.replace("game.yaml", "values:\n", "values:\n" + "".join(f"  v{n}: Number {n}\n" for n in range(16)))
    pregens = print_document(starter.load(), "pregens")
    assert (pregens.pages, faults(pregens.pdf)) == (7, [])
    assert all(name in page_texts(pregens.pdf)[0] for name in ("Number 15", "Coins"))


def test_a_game_of_only_a_title_and_stats(tmp_path):
    (folder := tmp_path / "content" / "bare").mkdir(parents=True)
    (folder / "game.yaml").write_text("title: Bare")
    (folder / "stats.yaml").write_text("[Hot, Cold]")
    assert run("all").exit_code == run("site").exit_code == 0
    assert "Cards" not in text_of("build/bare/pack.pdf")
    assert "nothing to put on cards" in run("cards").stderr


@pytest.mark.parametrize("command", ["book", "sheet"])
def test_a_slip_in_a_games_css_is_shown_at_its_line(copy, command):
    copy("starter").write("style.css", "/* Two\n   lines. */\nh1 { colr: red }\n")
    assert re.search(r"style.css:3: warning: .*colr.*\n +3 \| h1", run(command).stderr)
