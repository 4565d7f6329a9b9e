"""The search for the type of something that flows."""

import math

import pytest

from generator.layout.page_filling import Filling, Length, scale_of, search

ADVENTURE = Filling(scale_of(10.5, range(-9, 9), 9), 10.5, fewest_pages=False, allowances=[0])


def searched(filling, pages_at):
    """Return the choice that stands, and how many were tried."""
    searching = search(filling)
    choice, tries = next(searching), 1
    while True:
        try:
            choice = searching.send(Length(pages_at(choice.size), 250))
        except StopIteration as end:
            return end.value, tries
        tries += 1


@pytest.mark.parametrize("usual", [0.2, 0.7, 0.95, 1.02, 1.25, 1.5, 1.95, 2.3, 3.5, 20.1])
def test_type_is_chosen_in_a_few_tries(usual):
    choice, tries = searched(ADVENTURE, lambda size: usual * (size / 10.5) ** 2)
    length = usual * (choice.size / 10.5) ** 2
    assert tries < 5 and 9 <= choice.size < 12.7 and -length % 1 - choice.spare / 250 < 0.12
    assert length <= {1.02: 1, 1.25: 1, 2.3: 2}.get(usual, int(usual) + 1)


@pytest.mark.parametrize(("usual", "scale"), [(0.5, 1), (1.05, 0.94), (1.5, 0.8), (1.7, 1)])
def test_type_is_made_smaller_only_if_that_saves_a_page(usual, scale):
    assert searched(Filling((1, 0.94, 0.88, 0.8)), lambda size: usual * size**2)[0].size == scale


@pytest.mark.parametrize("guess", [10, 12.15, 17.14, 21.4])
@pytest.mark.parametrize("largest", [10.5, 13, 16, 20])
def test_a_block_that_cannot_be_broken_is_kept_on_the_page_whatever_the_first_guess(guess, largest):
    def pages_at(size):
        return 0.7 * (size / largest) ** 2 if size <= largest else 1.2 * math.sqrt(size / largest)

    choice, tries = searched(Filling(scale_of(21.4, range(39), 10), guess), pages_at)
    assert 0.9 * largest < choice.size <= largest and tries < 8


@pytest.mark.parametrize(("more", "tries_of_real"), [(0, 1), (0.2, 4)])
def test_a_stand_ins_type_is_kept_unless_the_real_words_take_another_page(more, tries_of_real):
    searching, real = search(ADVENTURE._replace(has_stand_in=True)), {}
    choice = next(searching)
    with pytest.raises(StopIteration) as end:
        while True:
            pages = (2.3 if choice.is_stand_in else 2.3 + more) * (choice.size / 10.5) ** 2
            if not choice.is_stand_in:
                real[choice] = pages
            choice = searching.send(Length(pages, 250))
    assert 1.88 <= real[end.value.value] <= 2 and len(real) <= tries_of_real
