import re

import pytest
import weasyprint

from generator.layout.lettering import POINTS_PER_MM, Lettering
from tests.support.pdfs import text_of


def half_an_em_each(text):
    return len(text.replace("\xad", "")) / 2


def title(text, height=100):
    """In a box 100 points wide, from 20 points down to 10."""
    return Lettering("en").title(text, half_an_em_each, 100 / POINTS_PER_MM, height / POINTS_PER_MM, 20, 10)


def test_a_title_shrinks_for_its_longest_word_and_then_for_its_height():
    assert (title("Short & sweet").size, title("Short & sweet").html) == (20, "Short &amp; sweet")
    assert (title("Two Misunderstandings").size, title("Two Misunderstandings").html) == (11.5, "Two Misunderstandings")
    assert (title("word " * 12, height=31).size, title("word " * 12, height=31).line_count) == (10, 3)


def test_only_a_word_too_wide_for_the_smallest_type_is_hyphenated():
    fitted = title("Wonderful antidisestablishmentarianism")
    assert fitted.size == 10
    assert fitted.html.startswith("Wonderful <span")
    assert "\xadtab\xadlish\xadment\xad" in fitted.html


def test_tags_numbers_and_ideographs_get_no_hyphens():
    html = f'<img alt="{"a" * 50}">{"1" * 50} {"忍" * 50}'
    assert Lettering("en").hyphenated(html, half_an_em_each, 5) == html


@pytest.mark.slow
def test_the_typesetter_prints_the_hyphen_at_every_width():
    html = Lettering("de").hyphenated("Die Gilde von Donaudampfschifffahrtshausen", half_an_em_each, 8)
    lines = "".join(f'<p style="width:{width}px;overflow-wrap:break-word">{html}</p>' for width in range(100, 260))
    text = text_of(weasyprint.HTML(string=lines).write_pdf()).replace("‐ ", "")
    assert re.sub("[\ufffe\xad]", "", text).count("Donaudampfschifffahrtshausen") == 160
