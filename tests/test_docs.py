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
    first_section = page.partition("\n## ")[0]
    assert set(re.findall(r"^\| `([a-z][a-z-]*)", first_section, re.MULTILINE)) == set(commands)


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
    # GitHub makes a heading's anchor in this way.
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:)([^)]+)", re.sub(r"`[^`]*`", "", text))
    assert [link for link in links if not leads_somewhere(page, link)] == []
    targets = set(re.findall(r"^([\w-]+):.*## ", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE))
    assert set(re.findall(r"(?:^|`)make ([a-z][a-z-]*)", text, re.MULTILINE)) <= targets | {"help"}


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
