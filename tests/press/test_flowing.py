"""The screen and an adventure, whose parts are fitted and stored one by one."""

import random
import re

import pytest

from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.pages.paper import PrintOptions
from generator.press.store import Store
from tests.support.games import game
from tests.support.pdfs import page_texts, picture_of
from tests.support.printing import party
from tests.support.sharing import SharedEngine

pytestmark = pytest.mark.slow
LINE = "The mule waits under a lantern beside the old copper wells."


class Counting(SharedEngine):
    def __init__(self):
        super().__init__()
        self.typeset = []

    def set_part(self, html, *more):
        self.typeset.append(html.partition("<body")[2])
        return super().set_part(html, *more)


@pytest.fixture
def starter(copy):
    return copy("starter")


def write(copy, first, second):
    """Give the game two panels, and an adventure with a handout, of these many lines."""
    panels = (f"- {{name: {name}, text: {LINE * lines}}}\n" for name, lines in (("Amber", first), ("Birch", second)))
    adventure = f"# Mill\n\n## Amber\n\n{LINE * first}\n\n## Letter: Birch\n\n{LINE * second}"
    return copy.write("screen.yaml", "".join(panels)).write("adventures/mill.md", adventure)


def build(copy, store=None, engine=None):
    loaded, builder = copy.load(), Builder([engine or SharedEngine()], store=store)
    jobs = Job("screen", loaded, PrintOptions()), Job("adventure", loaded, PrintOptions(), adventure="mill")
    return [(printed.html, printed.pdf) for printed in builder.build_all(jobs).values()]


def test_a_rebuild_gives_a_clean_builds_bytes_after_edits_and_with_a_damaged_store(starter, tmp_path):
    dice, lines, folder = random.Random(5), [20, 12], tmp_path / "store"
    for turn in range(3):
        lines[turn % 2] = dice.randint(3, 45)
        store = Store(folder)
        assert build(write(starter, *lines), store) == build(starter)
        store.save()
        for file in dice.sample(sorted(folder.iterdir()), 12):
            file.write_bytes(file.read_bytes()[: dice.randrange(100)])


def test_an_edit_costs_only_the_parts_that_it_touches(starter):
    store, engine = Store(), Counting()
    build(write(starter, 20, 12), store)
    build(starter, store, engine)
    assert engine.typeset == []
    build(write(starter, 20, 13), store, engine)
    assert engine.typeset and all("Birch" in html and "Amber" not in html for html in engine.typeset)


def test_a_games_css_can_pick_a_panel_by_its_place_and_number_the_pages(starter):
    css = '.panel:nth-child(2) h1::after { content: " second" } @page { @bottom-left { content: "p" counter(page) } }'
    (_, pdf), _ = build(write(starter, 3, 3).write("style.css", css))
    first, second, _ = page_texts(pdf)
    assert "second" not in first and "Birch second" in second
    assert "p2" in second.replace("\u2060", "")


def test_a_new_party_costs_the_adventure_one_layout_and_gives_a_clean_builds_bytes():
    frontier, store, engine = game("frontier"), Store(), Counting()
    first, second = (
        Job("adventure", frontier, PrintOptions(), tuple(party(frontier, seed=seed)), adventure=name)
        for name, adventure in frontier.gm.adventures.items()
        if adventure is frontier.gm.in_pack
        for seed in "78"
    )
    before = Builder([SharedEngine()], store=store).build(first)
    after = Builder([engine], store=store).build(second)
    assert len(engine.typeset) == 1 and after.html != before.html
    assert after.pdf == Builder([SharedEngine()]).build(second).pdf


def test_a_long_file_of_the_gms_ends_a_run_that_is_typeset_by_itself(starter):
    store, engine = Store(), Counting()
    for name, lines in (("amber", 1), ("birch", 60), ("cedar", 1), ("dusk", 1)):
        starter.write(f"gm/{name}.md", f"# {name.title()}\n\n{LINE * lines}")
    Builder([SharedEngine()], store=store).build(Job("gm", starter.load(), PrintOptions()))
    edited = starter.write("gm/dusk.md", "# Dusk\n\nIt falls.").load()
    first, second = page_texts(Builder([engine], store=store).build(Job("gm", edited, PrintOptions())).pdf)
    assert "Amber" in first and "Birch" in first
    assert "Cedar" in second and "It falls." in second
    assert engine.typeset and not any("Birch" in html for html in engine.typeset)


def test_words_that_only_look_like_a_counter_leave_the_panels_apart(starter):
    engine = Counting()
    build(write(starter, 20, 12).write("style.css", "/* counter-reset */ .encounter-box { color: red }"), None, engine)
    assert engine.typeset and not any(html.count('class="panel"') > 1 for html in engine.typeset)


def test_a_counter_of_the_games_runs_on_from_panel_to_panel(starter):
    css = 'body { COUNTER-RESET: n } .panel > header h1::before { COUNTER-INCREMENT: n; content: "No" counter(n) " " }'
    (_, screen), _ = build(write(starter, 20, 12).write("style.css", css))
    numbers = re.findall(r"no(\d)", " ".join(page_texts(screen)).lower())
    assert len(numbers) >= 2 and numbers == [str(n + 1) for n in range(len(numbers))]


def test_a_counter_leaves_the_last_page_of_each_run_as_it_was(starter):
    def pages():
        printed = Builder([SharedEngine()]).build(Job("gm", starter.load(), PrintOptions()))
        return [picture_of(printed.pdf, page) for page in range(printed.pages)]

    for name, lines in (("amber", 130), ("birch", 55), ("cedar", 20)):
        starter.write(f"gm/{name}.md", f"# {name.title()}\n\n" + f"{LINE * 5}\n\n" * (lines // 5))
    apart = pages()
    starter.write("style.css", "body { counter-reset: n }")
    assert len(apart) > 3 and pages() == apart


def test_tags_in_a_comment_of_the_style_do_not_change_which_rule_wins(starter):
    def panel(css):
        job = Job("screen", starter.write("style.css", css).load(), PrintOptions())
        return picture_of(Builder([SharedEngine()]).build(job).pdf)

    assert panel("/* After </head> comes <body>. */ p { color: #ccc }") == panel("p { color: #ccc }")
