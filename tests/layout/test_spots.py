from hypothesis import given
from hypothesis import strategies as st

from generator.layout.spots import Gap, SpotDrawing, spots


def gap(page, free, ending=None):
    return Gap(page, 113, 183, free, ending and frozenset(ending.split()))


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


@given(st.lists(st.tuples(st.floats(0, 183), st.booleans()), max_size=30), st.integers(0, 29), st.floats(0, 183))
def test_whatever_becomes_of_one_pages_gap_no_other_pages_drawing_changes(pages, which, free):
    drawings = [drawing(str(n), 1.2 + n / 5) for n in range(18)]
    before = [gap(page, room, "end" if ends else None) for page, (room, ends) in enumerate(pages)]
    after = [one._replace(free=free) if one.page == which else one for one in before]
    assert {spot.page for spot in {*spots(before, drawings)} ^ {*spots(after, drawings)}} <= {which}


def test_chapters_end_on_different_drawings_and_none_comes_on_the_next_page():
    names = chosen([gap(page, 60, "end") for page in (3, 6, 9)], [drawing("a", 2), drawing("b", 2), drawing("c", 1)])
    assert sorted(names) == ["a", "b", "c"]
    assert [spot.page for spot in spots([gap(page, 60) for page in range(4)], [drawing("a", 2)])] == [0, 2]


def test_a_drawing_waits_for_the_chapter_that_it_suits():
    gaps = [gap(1, 50, "road"), gap(2, 50, "boat")]
    assert chosen(gaps, [drawing("boat", 2.5), drawing("cart", 2.6)]) == ["cart", "boat"]
