"""The shapes that the tables and stat blocks of published rules have."""

import re

import pytest
from markupsafe import Markup

from tests.content.test_book_markdown import body, load, outline, words


def cells(html, tag):
    """Each row that has such cells, as their words. One that spans columns has their number after it."""
    rows = (re.findall(rf"<{tag}( [^>]*)?>(.*?)</{tag}>", row, re.DOTALL) for row in html.split("<tr>"))
    return [
        [Markup(text).striptags() + "".join(re.findall(r'colspan="(\d+)', marks)) for marks, text in row]
        for row in rows
        if row
    ]


def pipes(head, *rows):
    return "\n".join(f"|{row}|" for row in (head, "|".join("-" * (head.count("|") + 1)), *rows))


@pytest.mark.parametrize(
    "typed",
    [
        "<table><th rowspan=2>Rank<th colspan=2>Oars<tr><th>Port<th>Aft<tr><td>1<td>2<td>3<tr><td>4<td>5<td>6</table>",
        "<table><tr><th><th colspan=2>Oars<tr><th>Rank<th>Port<th>Aft<tr><td>1<td>2<td>3<tr><td>4<td>5<td>6</table>",
        "|Rank|Oars||\n|^|Port|Aft|\n|:-:|-|-|\n|1|2|3|\n|4|5|6|",
        pipes(" |Oars| ", "Rank|Port|Aft", "1|2|3", "4|5|6"),
        pipes("Rank|Oars| ", " |Port|Aft", "1|2|3", "4|5|6"),
        pipes(" |Oars| ", "**Rank**|**Port**|**Aft**", "1|2|3", "4|5|6"),
    ],
)
@pytest.mark.parametrize("box", ["", "> "])
def test_two_rows_of_headings_are_both_the_head(typed, box):
    html = body("\n".join(box + line for line in typed.replace("<tr>", "\n<tr>").split("\n")))
    assert cells(html, "th") == [["", "Oars2"], ["Rank", "Port", "Aft"]]
    assert cells(html, "td") == [["1", "2", "3"], ["4", "5", "6"]]
    assert html.endswith("</blockquote>") == bool(box)


@pytest.mark.parametrize(
    "rows",
    [
        ("Skiff|2|oars", "Ketch|5|sails", "Hulk|9|none"),
        ("**Skiff**|2|oars", "**Ketch**|5|sails", "**Hulk**|9|none"),
        ("1|Two|oars", "2|Five|sails", "3|Nine|none"),
        ("Up to 1|Two|oars", "2|Five|sails", "3|Nine|none"),
        ("None|2|oars", "2|5|sails", "3|9|none"),
        ("|Two|oars", "Ketch|Five|sails", "|Nine|none"),
    ],
)
def test_a_row_under_an_empty_heading_is_not_taken_for_headings(rows):
    assert len(cells(body(pipes("Boat|Crew| ", *rows)), "td")) == 3


def test_bold_headings_under_an_empty_head_are_the_head():
    html = body(pipes(" | ", "**d20**|**Fear**", *(f"**{n}**|Moths" for n in range(1, 21))))
    assert {*cells(html, "th")[0]} == {"d20", "Fear"} and "d20" not in str(cells(html, "td"))


def test_a_wide_table_is_cut_beside_a_heading_of_several_columns():
    tides = [f"Tide{n}" for n in range(7)]
    rows = (f"{n}|Quartermaster|Harbourmaster|Lighthousekeeper" + "|3" * 7 for n in range(1, 21))
    html = body(pipes("Rank|Aboard|Ashore|Retired|Shares" + "| " * 6, " | | | |" + "|".join(tides), *rows))
    first, second = html.split("</table>")[:2]
    assert cells(first, "th")[-1] == ["Rank", "Aboard", "Ashore", "Retired"]
    assert cells(second, "th") == [["", "Shares7"], ["Rank", *tides]]
    assert [row[0] for row in cells(second, "td")] == [str(n) for n in range(1, 21)]


def test_a_badly_typed_html_table_loses_no_words():
    typed = "<table>Boats<tr id'a'><td class\"x\">Skiff</td><td a='1'b='2'>two</td><td>oars</td></tr></table>"
    assert words(typed).split() == ["Boats", "Skiff", "two", "oars"]


def test_a_table_of_scores_is_inside_its_stat_block():
    html = body("**DEF** 12\n\n**HP** 9\n\n" + pipes("Fin|Gill", "3|4") + "\n\n**Senses** smell\n\nIt bites.")
    inside, after = html.split("</div>")
    assert inside.count("typed-stats") == 1 and "Gill" in inside and "smell" in inside and "It bites" in after
    assert "apart" not in inside


def test_small_tables_with_captions_are_no_stat_block():
    assert "typed-stats" not in body(
        "**Boats**\n\n" + "".join(f"**Table {n}**\n\n{pipes('A|B', 'x|y')}\n\n" for n in range(3))
    )


@pytest.mark.parametrize("typed", [":::statblock\n4hp, FIN 9\n:::", "<aside>4hp, FIN 9</aside>"])
def test_a_box_may_start_with_a_figure(typed):
    assert body(typed).startswith("<blockquote")


def test_the_name_of_a_block_is_not_printed():
    assert words(pipes("A|B", "x|\u23e4") + "\n^BoatTable\n\n^boat-list\n\n2^8").split() == ["A", "B", "x", "—", "2^8"]


def test_a_file_may_start_with_a_number_sign_to_come_first():
    files = {"book/Boats.md": "b", "book/# Rules.md": "r", "book/#Boats.md#": "an editor's copy"}
    assert outline(load(files)) == "1:Rules 1:Boats"
