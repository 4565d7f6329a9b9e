"""What `new --from` changes in its copy of a book, and what it says of that."""

from pathlib import Path

import pytest

from tests.support.commands import run


def imported(files):
    """Return the copied files, and the command's notes."""
    for name, text in files.items():
        Path("srd", name).parent.mkdir(parents=True, exist_ok=True)
        Path("srd", name).write_bytes(text.encode())
    result = run("new", "mine", "--from", "srd")
    assert result.exit_code == 0 and all(
        Path("srd", name).read_bytes() == text.encode() for name, text in files.items()
    )
    book = Path("content/mine/book")
    return {path.relative_to(book).as_posix(): path.read_text("utf-8") for path in book.rglob("*.md")}, result.stderr


@pytest.mark.parametrize(
    ("typed", "kept", "said"),
    [
        ("x\n\n[« Back](a.md) | [Next](b.md)\n\n[Back to top](#)", "x", "turn the page at lines 5, 7"),
        ("## Contents\n- [P](#p)\n- [Q](#q)\n## P\n## Q", "## P\n## Q", "contents at lines 3–5"),
        (
            "**Hit: **two, ****Miss:** **none, _Old Sea _or",
            "**Hit:** two, **Miss:** none, _Old Sea_ or",
            "stars at line 3",
        ),
        ("a six-\nsided die, two-\nor three", "a six-sided die, two-\nor three", "cut at line 3"),
        ("x\n\n*[GM]: Game Master\n\n[TOC]", "x", "website at lines 5, 7"),
    ],
)
def test_each_change_is_listed_by_its_line(typed, kept, said):
    files, notes = imported({"a.md": f"# A\n\n{typed}", "b.md": "b"})
    assert files["a.md"].strip() == f"# A\n\n{kept}" and said in notes


@pytest.mark.parametrize(
    "typed",
    [
        "x\n## Fire\n- [[b]] → [[a]] → [[b]]\n\n→ [[b]]",
        "## Contents\n- rope\n- cheese",
        "```\n[TOC]\n**a **b\n```",
        "2*3 and _a_",
    ],
)
def test_what_only_looks_like_navigation_is_left(typed):
    files, notes = imported({"a.md": f"# A\n\n{typed}", "b.md": "b"})
    assert (files["a.md"], notes) == (f"# A\n\n{typed}", "")


def test_an_indexs_list_becomes_the_summary():
    index = "# Rules\n\nWelcome.\n\n## Crew\n- [Zed](z.md)\n  - [Bo](b.md)\n\n## Pilots\n- [Al](a.md)"
    files, notes = imported({"index.md": index, "a.md": "a", "b.md": "b", "z.md": "z"})
    assert files["index.md"].split() == ["#", "Rules", "Welcome."] and "SUMMARY.md was written" in notes
    listed = [line for line in files["SUMMARY.md"].splitlines() if line]
    assert listed == ["# Summary", "# Crew", "- [Zed](<./z.md>)", "  - [Bo](<./b.md>)", "# Pilots", "- [Al](<./a.md>)"]


def test_a_folder_gets_an_index_and_the_line_atop_every_file_is_the_title():
    files, notes = imported(dict.fromkeys(("a.md", "spells/b.md", "spells/c.md"), "Salt\n\n# X\nx"))
    assert files["spells/index.md"] == "# Spells\n" and files["a.md"] == "\n# X\nx" and "spells/index.md" in notes
    assert "title: Salt\n" in Path("content/mine/game.yaml").read_text("utf-8")


def test_what_only_looks_like_navigation_stays():
    typed = "# A\n\nSpells to know:\n\n- [[#P]]\n- [[#Q]]\n- [[#R]]\n\n[Next](b.md) %% to do\nx\n%%\n## P\n## Q\n## R"
    files, notes = imported({"a.md": typed, "b.md": "b", "loot.txt": "gold"})
    assert files["a.md"] == typed and "loot.txt is not Markdown" in notes


def test_a_folder_that_holds_the_whole_book_is_no_chapter():
    files, _ = imported({"index.md": "# T\nx", "docs/a.md": "# A\nx", "docs/b.md": "# B\nx"})
    assert len(files) == 3
