"""The names that published rules give to their files and headings."""

from generator.documents.new.book import book_game
from tests.content.test_book_markdown import indexed, load


def test_a_new_game_takes_every_file_that_is_part_of_the_book(tmp_path):
    for name in ("# Rules.md", "security.md", "CHANGELOG.md", "~old.md"):
        (tmp_path / name).write_text("Words.")
    assert set(book_game(tmp_path, "mine").files) == {"game.yaml", "book/# Rules.md", "book/security.md"}


def test_a_heading_is_indexed_without_its_level_or_step():
    assert "Sea legs" in indexed(load("# Sailor\n\n## Level 2: Sea legs\n\nx\n\n# Cook\n\ny"))
