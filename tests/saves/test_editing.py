"""What the editor does with files and with the text at its cursor, without a browser."""

import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from generator.common import limits
from generator.common.errors import UserError
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.saves.editing.new_files import entry_on_line, give_picture, name_picture, start_file
from generator.saves.editing.new_rows import row_like
from generator.saves.editing.outline import Cursor, keys_at
from generator.saves.editing.sources import ChangedMeanwhile, Sources, lines_with
from generator.saves.editing.tracing import OUR_LABELS, PrintedWord, Tracer, names_given, words_in
from generator.saves.editing.typed_text import as_saved, as_typed
from tests.support import games

LINES = st.lists(st.tuples(st.text("ab é🎲\u2028", min_size=1, max_size=3), st.sampled_from(["\n", "\r\n", "\r"])))


@pytest.fixture
def game(copy):
    return copy("starter")


@pytest.fixture
def sources(game):
    return Sources(GameFolder(game.path))


def cursor(name, text):
    """At the ^ in the text."""
    above = text.partition("^")[0].split("\n")
    return Cursor(name, text.replace("^", ""), len(above) - 1, len(above[-1]))


@given(
    LINES, st.sampled_from([("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le")]), st.sampled_from(["", "z"])
)
def test_a_save_changes_only_the_bytes_that_were_typed(lines, saved_as, last):
    def file(word):
        rows = [f"{number}{line}{word if number == 1 else ''}{end}" for number, (line, end) in enumerate(lines)]
        return (saved_as[0] + "".join(rows) + last).encode(saved_as[1])

    assert as_saved(as_typed(file("old"), "").replace("old", "new"), file("old")) == file("new")


def test_a_new_line_ends_as_most_do():
    assert as_saved("a\nnew\nb\nc\n", b"a\r\nb\nc\r\n") == b"a\r\nnew\r\nb\nc\r\n"


@pytest.mark.parametrize(
    "name",
    [
        *("game/../secret.yaml", "game/art/../../secret.yaml", "game/..\\secret.yaml", "game//etc/a.yaml"),
        *("characters/../content/secret.yaml", "characters/a.md", "characters/deep/a.yaml", "stacks/a.yaml"),
        *("game/.git/a.yaml", "game/.hidden.yaml", "game/run.py", "game/art/a.svg", "game/a\0.yaml", "game", ""),
        *("game/link.yaml", "game/out/secret.yaml", "game/out/new.yaml", "game/to-script.yaml", "game/loop.yaml"),
        *("game/dangling.yaml", "game/pipe.yaml", "game/folder.yaml", "game/" + "x" * 300 + ".yaml"),
    ],
    ids=lambda name: ascii(name[:40]),
)
def test_no_other_file_can_be_reached(game, sources, tmp_path, name):
    secret = game.content / "secret.yaml"
    secret.write_text("- Secret")
    game.write("run.py", "").write("folder.yaml/inside.txt", "")
    links = {"link.yaml": secret, "out": game.content, "to-script.yaml": "run.py", "loop.yaml": "loop.yaml"}
    for link, target in (links | {"dangling.yaml": game.content / "none.yaml"}).items():
        (game.path / link).symlink_to(target)
    os.mkfifo(game.path / "pipe.yaml")
    before = sorted(tmp_path.rglob("*"))
    assert name not in sources.names()
    for reach in (sources.read, lambda name: sources.save(name, "x", "", True), lambda n: sources.set_aside(n, "x")):
        with pytest.raises(UserError, match="cannot be edited"):
            reach(name)
    assert (sorted(tmp_path.rglob("*")), secret.read_text()) == (before, "- Secret")


def test_a_save_keeps_a_link_and_a_mode_and_refuses_too_much_or_a_changed_file(game, sources):
    (game.path / "link.yaml").symlink_to("gear.yaml")
    (game.path / "gear.yaml").chmod(0o640)
    first = sources.read("game/link.yaml").version
    second, _ = sources.save("game/link.yaml", "- Owl", first)
    with pytest.raises(ChangedMeanwhile):
        sources.save("game/gear.yaml", "- Jay", first)
    with pytest.raises(UserError, match="over the limit"):
        sources.save("game/gear.yaml", "x" * (limits.FILE_BYTES + 1), second)
    assert (game.read("gear.yaml"), (game.path / "gear.yaml").stat().st_mode & 0o777) == ("- Owl", 0o640)
    assert (game.path / "link.yaml").is_symlink()


def test_a_file_in_another_encoding_is_not_opened(game, sources):
    game.write("gear.yaml", "- Café".encode("cp1252"))
    with pytest.raises(UserError, match="UTF-8"):
        sources.read("game/gear.yaml")


@pytest.mark.parametrize("name", ["gear.yaml", "book/owls.md", "adventures/inn.md"])
def test_a_text_that_is_set_aside_is_no_part_of_the_game(game, sources, name):
    game.write("book/owls.md", "# Owls\nHoot.").write("adventures/inn.md", "# Inn\nSoup.")
    sources.set_aside(f"game/{name}", "# [[Nothing]]\n: [")
    assert not game.load().warnings


def test_unsaved_text_stands_in_for_any_file_even_for_the_players(game, sources):
    game.write("book/owls.md", "# Owls\nHoot.")
    loaded = load_game(sources.with_drafts({"game/book/owls.md": "# Jays\nCaw.", "game/style.css": "p {}"}))
    assert loaded.book[-1].name == "Jays"
    assert loaded.for_players.folder.read("style.css") == b"p {}"


def test_a_search_crosses_lines_and_takes_either_apostrophe():
    assert list(lines_with("GM’s  OWN", {"a": "x\n the gm's\n  own\n"})) == [("a", 2, "the gm's")]


@pytest.mark.parametrize("kind", ["table", "gm table", "adventure"])
def test_a_new_file_prints_as_it_stands_and_replaces_none(game, sources, kind):
    start_file(sources, kind, "Bad {omens}")
    loaded = game.load()
    assert not loaded.warnings
    assert {"table": loaded.tables, "gm table": loaded.gm.tables, "adventure": loaded.gm.adventures}[kind].keys() & {
        "bad omens",
        "bad-omens",
    }
    for title in ("BAD-omens", "../..", "con"):
        with pytest.raises(UserError):
            start_file(sources, kind, title)


def test_a_picture_is_checked_and_an_earlier_one_is_kept(game, sources, tmp_path):
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    game.write("art/cards/Rope.svg", "<svg/>")
    with pytest.raises(UserError, match=r"photo\.png"):
        give_picture(sources, "Rope", "photo.png", b"not a picture")
    assert give_picture(sources, "../Rope", "../a.png", picture.getvalue()) == ("art/cards/rope.png", ["~Rope 1.svg"])
    assert game.read("art/cards/~Rope 1.svg") == "<svg/>"
    (game.path / "art/cards").rename(tmp_path / "elsewhere")
    (game.path / "art/cards").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(UserError, match="outside"):
        give_picture(sources, "Bow", "a.png", picture.getvalue())


@pytest.mark.parametrize(
    ("name", "text", "has", "lacks"),
    [
        ("game/a.yaml", "- name: A\n  ^", "damage", "entries"),
        ("game/a.yaml", "- name: A\n  dam^\n- name: B", "damage", "entries"),
        ("game/a.yaml", "- name: A\n  then:\n    - give: B\n      ^", "give", "price"),
        ("game/a.yaml", "- name: A\n  then:\n    - give: B\n  ^", "price", "give"),
        ("game/a.yaml", "- options:\n    - name: A^", "price", "give"),
        ("game/a.yaml", "arms:\n  die: d6^\n  entries: [A]", "entries", "damage"),
        ("game/a.yaml", "arms:\n^  - {name: A}", "damage", "entries"),
        ("game/game.yaml", "title: A\nlook:\n  ^paper: a4", "text_font", "creation"),
        ("game/game.yaml", "title: A\nvalues:\n  hp:\n    name: B^", "formula", "title"),
        ("game/book.yaml", "- name: A\n  sections:\n    - name: B^", "index", "picture"),
        ("game/adventures/a.yaml", "name: A\nplaces:\n  - name: B^", "read_aloud", "pitch"),
        ("game/labels.yaml", "^", "articles", "name of nothing"),
        ("characters/a.yaml", "format: 1\n^", "portrait", "price"),
    ],
)
def test_the_keys_are_those_of_the_part_at_the_cursor(name, text, has, lacks):
    keys = keys_at(cursor(name, text))
    assert keys[has] and lacks not in keys


@pytest.mark.parametrize(
    "text",
    ["^", "[" * 50_000 + "^", "&a [*a]^", "- &a {options: [*a^]}", "? [a]\n: b^", "- A\n---\n- B^", "- []^", "a^"],
)
def test_odd_text_breaks_nothing(text):
    assert isinstance(keys_at(cursor("game/a.yaml", text)), dict)
    assert not (row := row_like(cursor("game/a.yaml", text))) or len("".join(row)) > len(text)


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("a.yaml", "- A^\n- B", "- A\n- ^\n- B"),
        ("a.yaml", "x:\n- A^\ny: [B]", "x:\n- A\n- ^\ny: [B]"),
        ("a.yaml", "x: [🎲, ^A, B] # c", "x: [🎲, A, ^, B] # c"),
        ("a.yaml", "x:\n  - {name: A^,\n     hp: 2}\n", "x:\n  - {name: A,\n     hp: 2}\n  - {name: ^, hp: }\n"),
        (
            "a.yaml",
            "- name: A\n  addition: yes\n  details: {Seen: x}\n  then:\n    - give: B^\n\n# c\n- B",
            "- name: A\n  addition: yes\n  details: {Seen: x}\n  then:\n    - give: B\n"
            "- name: ^\n  details:\n    Seen: \n  then: \n\n# c\n- B",
        ),
        (
            "book.yaml",
            "- name: A^\n  text: |\n    x\n\n    y",
            "- name: A\n  text: |\n    x\n\n    y\n- name: ^\n  text: |\n    ",
        ),
        ("a.yaml", "- {name: A^, like: B}\n\n- C", "- {name: A, like: B}\n\n- {name: ^, like: B}\n\n- C"),
        ("a.csv", "d6,Name,HP\n1,Wolf^,3", "d6,Name,HP\n1,Wolf,3\n,^,"),
        ("a.md", "| Name^ | HP |\n|--|--|\n| Wolf | 3 |", "| Name | HP |\n|--|--|\n| ^ |  |\n| Wolf | 3 |"),
        ("a.csv", 'Name,Text\nOwl^,"wise, old"', 'Name,Text\nOwl,"wise, old"\n^,'),
        ("a.md", "| [[x|yy]] | z^ |", "| [[x|yy]] | z |\n| ^ |  |"),
        ("a.md", "- A^\n  b\n- C", "- A\n  b\n- ^\n- C"),
        ("a.md", "## A\nx^\n### B\n\n## C", "## A\nx\n### B\n\n## ^\n\n## C"),
    ],
)
def test_a_new_row_is_like_its_neighbour(name, text, wanted):
    row = row_like(cursor(f"game/{name}", text))
    assert (f"{row.before}^{row.after}", row.name) == (wanted, "New entry")


@pytest.mark.parametrize(
    ("printed", "file", "typed"),
    [
        ("3 | ^Spear | d6+1", "game/gear.yaml", "{name: Spear"),
        ("Guard | You start with ^Spear and Shield", "game/callings.yaml", "give: [Spear"),
        ("^BRAWN | 2 | Lifting", "game/stats.yaml", "name: Brawn"),
        ("At 0 you are ^out of the fight.", "game/book.yaml", "At 0 you are out"),
        ("Troll ^Fears daylight.", "game/foes.yaml", "{name: Troll"),
        ("^Level | Name", OUR_LABELS, ""),
    ],
)
def test_printed_words_are_traced_to_their_line(printed, file, typed):
    loaded = games.game("starter")
    sources = Sources(loaded.folder)
    page = [PrintedWord(word, line) for line, words in enumerate(printed.split("|")) for word in words_in(words)]
    texts = sources.texts({})
    found = Tracer(texts, names_given(loaded, sources)).trace(page, [len(words_in(printed.partition("^")[0]))])
    assert found.file == file
    assert not typed or typed in texts[file].split("\n")[found.line]


def test_a_row_of_a_spreadsheet_can_take_a_picture(game, sources):
    game.write("birds.csv", "Name,Text\nOwl,Wise\nJay,Loud").append(
        "book.yaml", "- name: B\n  text: '[[table: birds]]'"
    )
    assert entry_on_line(game.load(), sources, Cursor("game/birds.csv", "", 2, 0)) == "Jay"


@pytest.mark.parametrize(
    ("name", "text", "wanted", "saved"),
    [
        (
            "game/book.yaml",
            "- name: Owls^\n  text: x",
            "- name: Owls\n  picture: art/owls-1.png\n  text: x",
            "art/owls-1.png",
        ),
        (
            "game/book.yaml",
            "- name: Owls^\n  picture: a.png # c",
            "- name: Owls\n  picture: art/owls-1.png # c",
            "art/owls-1.png",
        ),
        (
            "characters/bo.yaml",
            "portrait: # c\nlevel: 1^",
            "portrait: bo-1.png # c\nlevel: 1",
            "../../characters/bo-1.png",
        ),
    ],
)
def test_a_chapter_or_a_character_is_given_the_name_of_its_picture(game, sources, name, text, wanted, saved):
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    assert name_picture(sources, cursor(name, text), "a.PNG", picture.getvalue()) == wanted
    assert (game.path / saved).read_bytes() == picture.getvalue()
