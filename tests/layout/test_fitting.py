import re

from hypothesis import given
from hypothesis import strategies as st

from generator.layout.fitting import Fitter
from generator.layout.measuring import slot_mark
from generator.layout.nodes import MAIN, Box, Filler, FramedContent, Piece, SlotBlock, SlotContent

FRAME = f"<div>{slot_mark(MAIN)}</div>"


class OneWordToALine:
    """A slot is 100 high, and each word takes a line as high as its type size."""

    def __init__(self):
        self.set = []

    def known(self, setting):
        return None

    def typeset(self, settings):
        self.set += settings
        return [
            SlotBlock(0, 100, 100, (("slot:main", 0, 0, 100, 100),))
            if setting.style == "frame"
            else self.lines(setting)
            for setting in settings
        ]

    def lines(self, setting):
        words = setting.html.replace("<data data-anchor", "").split()
        marks = ((re.search(r'="(\d+)"', word), line) for line, word in enumerate(words))
        anchors = tuple((mark[1], 0, line * setting.size, 100, setting.size) for mark, line in marks if mark)
        return SlotBlock(0, setting.width, len(words) * setting.size, anchors)


def fit(*nodes, typesetter=None, copies=1):
    leaf = FramedContent(FRAME, FRAME, {MAIN: SlotContent(nodes, (10, 9, 8))})
    return Fitter(typesetter or OneWordToALine()).fit([leaf] * copies)[0]


def entry(name, lines):
    return Piece(" ".join([name] * lines))


def test_type_steps_down_before_anything_is_carried():
    [page] = fit(entry("a", 6), entry("b", 6))
    assert "font-size:8pt" in page.html


def test_whole_entries_are_carried_at_full_size():
    first, second = fit(entry("a", 7), Box((entry("head", 1), entry("b", 6))))
    assert "head" not in first.html
    assert "head" in second.html
    assert "font-size:10pt" in first.html


def test_spares_take_only_the_room_that_is_left():
    [page] = fit(entry("a", 5), Filler(entry("line", 1), 2), entry("b", 1), Filler(entry("rule", 1)))
    assert (page.html.count("line"), page.html.count("rule")) == (2, 2)


def test_each_distinct_piece_is_typeset_once():
    typesetter = OneWordToALine()
    fit(entry("a", 2), entry("a", 2), typesetter=typesetter, copies=50)
    assert len(typesetter.set) == 2


@given(st.lists(st.integers(1, 40), min_size=1, max_size=12))
def test_every_word_is_placed_once_in_order_and_inside_its_slot(lengths):
    pieces = [Piece(" ".join(f"w{n}.{k}" for k in range(length))) for n, length in enumerate(lengths)]
    pages = fit(*pieces)
    assert re.findall(r"w\d+\.\d+", " ".join(page.html for page in pages)) == " ".join(p.html for p in pieces).split()
    assert all(page.inside[0][2].height <= 100 for page in pages)


def test_a_long_piece_is_typeset_only_a_few_times_over_and_fills_its_pages():
    typesetter = OneWordToALine()
    pages = fit(Piece(" ".join(f"word{n:020}." for n in range(4000))), typesetter=typesetter)
    assert sum(setting.html.count("word") for setting in typesetter.set) < 2.1 * 4000
    assert len(pages) <= 4000 / 7
