"""A game may replace three templates. Its copy of any other is left alone, with a warning."""

import shutil
from pathlib import Path

import pytest

from generator.pages.site import site
from tests.support.commands import run
from tests.support.games import ROOT
from tests.support.printing import print_document


@pytest.mark.parametrize(
    ("name", "instead"), [("book.html", "labels.yaml"), ("ornaments.html", "labels.yaml"), ("base.css", "style.css")]
)
def test_a_copy_of_another_template_is_named_and_changes_nothing(copy, name, instead):
    starter = copy("starter")
    usual = print_document(starter.load(), "book", with_pdf=False).html
    game = starter.write(f"templates/{name}", "{% broken").load()
    [warning] = game.warnings
    assert warning.place.file.endswith(name) and "is not used" in warning.cause and instead in warning.fix
    assert print_document(game, "book", with_pdf=False).html == usual
    assert starter.read(f"templates/{name}") == "{% broken"


def test_a_replacement_includes_the_games_own_files_but_not_its_unused_copies(copy):
    starter = copy("starter").write("templates/motto.html", "<p>Mind the step</p>")
    starter.write("templates/ornaments.html", "{% macro emblem() %}OLD{% endmacro %}")
    home = '{% from "ornaments.html" import emblem %}{{ emblem() }}{% include "motto.html" %}'
    page = site(starter.write("templates/site-home.html", home).load(), [], {})["index.html"]
    assert b'<i class="emblem"></i><p>Mind the step</p>' in page and b"OLD" not in page


@pytest.mark.slow
def test_copies_of_the_three_replaceable_templates_keep_working(copy):
    """The fixture stands for a user's copies, so mend the program and never the fixture."""
    starter = copy("starter")
    shutil.copytree(ROOT / "tests/fixtures/replaced-templates", starter.path / "templates")
    starter.append("templates/card-back.html", "<p>Own back</p>")
    starter.append("templates/site-home.html", "<p>Own home</p>")
    starter.replace("templates/players-side.html", "{{ border() }}", "{{ border() }}<p>Own side</p>")
    for command in ("cards", "screen"):
        assert run(command, "--strict").exit_code == 0
    assert "Own back" in Path("build/starter/cards.html").read_text("utf-8")
    assert "Own side" in Path("build/starter/screen.html").read_text("utf-8")
    assert b"Own home" in site(starter.load(), [], {})["index.html"]


def test_a_template_in_a_subfolder_is_named(copy):
    starter = copy("starter").write("templates/cards/card-back.html", "x").write("templates/book/book.html", "x")
    assert [warning.fix.split()[0] for warning in starter.load().warnings] == ["Change", "Move"]


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "named"), [("short_title()", "'short_title' is"), ("game.titel", "called 'titel'")])
def test_an_unknown_name_in_a_template_is_given(copy, typed, named):
    copy("starter").write("templates/site-home.html", "{{ " + typed + " }}")
    result = run("site", "--seed", 7)
    assert result.exit_code == 1 and named in result.stderr and "site-home.html:1" in result.stderr
