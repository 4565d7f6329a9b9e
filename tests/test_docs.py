"""The manual names what exists, and all of it."""

import re

import pytest
from typer.main import get_command

from generator.cli.app import make_app
from tests.support.games import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_commands_page_has_exactly_the_real_commands_and_options():
    page, app = (ROOT / "docs" / "commands.md").read_text("utf-8"), get_command(make_app())
    commands = app.commands
    options = {
        o
        for c in (app, *commands.values())
        for p in c.params
        for o in (p.secondary_opts or p.opts)
        if o.startswith("--")
    }
    assert set(re.findall(r"--[a-z][a-z-]+", page)) - {"--help"} == options
    assert set(re.findall(r"^\| `([a-z][a-z-]*)", page, re.MULTILINE)) == set(commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`]*`", "", text))
    assert [link for link in links if not (page.parent / link).exists()] == []
    targets = set(re.findall(r"^([\w-]+):.*## ", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE))
    assert set(re.findall(r"(?:^|`)make ([a-z][a-z-]*)", text, re.MULTILINE)) <= targets | {"help"}


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
