from hypothesis import given
from hypothesis import strategies as st

from generator.layout.spots import Gap, SpotDrawing, spots


def gap(page, free, words=""):
    return Gap(page, 113, 183, free, frozenset(words.split()))


def drawing(name, shape):
    return SpotDrawing(name, shape, frozenset(name.split()))


def chosen(gaps, drawings):
    return [spot.name for spot in sorted(spots(gaps, drawings))]


@given(st.lists(st.floats(0, 183), max_size=12), st.lists(st.floats(0.01, 100), max_size=6))
def test_a_drawing_keeps_its_shape_and_stays_clear_of_the_text(frees, shapes):
    drawings = [drawing(str(n), shape) for n, shape in enumerate(shapes)]
    gaps = [gap(page, free) for page, free in enumerate(frees)]
    placed = list(spots(gaps, drawings))
    assert placed == list(spots(gaps, drawings[::-1]))
    for spot in placed:
        width, height = (side * spot.scale for side in spot.full_size)
        assert abs(width / height / shapes[int(spot.name)] - 1) < 1e-6
        assert spot.left > -1e-6 and abs(2 * spot.left + width - 113) < 1e-6
        assert spot.top > 183 - frees[spot.page] + 4 and 165 < spot.top + height < 183.001


def test_a_deep_gap_gets_a_tall_drawing_and_a_shallow_one_a_wide_drawing():
    drawings = [drawing("tall", 1.2), drawing("wide", 5)]
    assert chosen([gap(1, 30), gap(2, 10), gap(3, 120)], drawings) == ["wide", "tall"]
    assert chosen([gap(1, 70), gap(3, 40)], drawings) == ["tall", "wide"]


@given(st.lists(st.floats(55, 150), min_size=2, max_size=9), st.integers(0, 8), st.floats(-5, 5))
def test_a_line_more_or_less_on_one_page_changes_no_other_pages_drawing(frees, which, change):
    drawings = [drawing(str(n), 1.2 + n / 5) for n in range(9)]
    before = [gap(page, free) for page, free in enumerate(frees)]
    after = [gap(page, free + change * (page == which)) for page, free in enumerate(frees)]
    assert {spot.page for spot in {*spots(before, drawings)} ^ {*spots(after, drawings)}} <= {which}


def test_none_comes_again_until_all_are_used_and_never_on_the_next_page():
    names = chosen([gap(page, 60) for page in range(6)], [drawing("a", 2), drawing("b", 5), drawing("c", 1)])
    assert sorted(names[:3]) == sorted(names[3:]) == ["a", "b", "c"]
    assert [spot.page for spot in spots([gap(page, 60) for page in range(4)], [drawing("a", 2)])] == [0, 2]


def test_a_drawing_waits_for_the_page_that_it_suits():
    assert chosen([gap(1, 50), gap(2, 50, "boat")], [drawing("boat", 2.5), drawing("cart", 2.6)]) == ["cart", "boat"]
