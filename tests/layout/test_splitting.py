import math
import re
from itertools import repeat

from generator.layout.nodes import SlotBlock
from generator.layout.splitting import CuttableHtml


def cut(html, lines):
    """Into parts of that many lines, where each word is a line, and a table's head is one."""
    passage, anchors, line = CuttableHtml(html), [], 0
    for tag, word in re.findall(r"(<[^>]*>)|([^<\s]+)", passage.with_marks(math.inf)):
        anchors += [
            (name, 0, line - tag.startswith("<data"), 30, 1) for name in re.findall(r'data-anchor="(\d+)"', tag)
        ]
        line += bool(word)
    parts = passage.parts(SlotBlock(0, 100, line, tuple(anchors)), repeat(lines), lines, 0, math.inf)
    return [part.html for part in parts]


def test_parts_close_and_reopen_their_tags():
    assert cut("<p><b>one two<br>&amp; four</b></p>", 3) == ["<p><b>one two<br>&amp; </b></p>", "<p><b>four</b></p>"]
    assert cut("<b>one</b>", 0) == ["<b>one</b>"]


def test_a_word_keeps_its_punctuation():
    assert cut("<b>one</b>, two", 0) == ["<b>one</b>, ", "two"]


def test_an_item_that_is_cut_gets_no_second_marker():
    assert cut('<ol><li value="7">a b c d</li><li value="9">e</li></ol>', 3) == [
        '<ol><li value="7">a b c </li></ol>',
        '<ol><li value="7" style="list-style:none;text-indent:0">d</li><li value="9">e</li></ol>',
    ]


def test_each_part_of_a_table_has_its_head_and_columns():
    rows = "".join(f"<tr><td>{n}</td><td>row</td></tr>" for n in range(9))
    parts = cut(f"<table><thead><tr><th>d9</th><th></th></tr></thead><tbody>{rows}</tbody></table>", 7)
    assert [re.findall(r"<td>(\d)", part) for part in parts] == [list("012"), list("345"), list("678")]
    assert all(part.count("<th>d9") == 1 and '<col><col style="width:30.01px' in part for part in parts)


def test_a_cell_that_is_cut_goes_on_in_its_column():
    _, second, *_ = cut(f"<table><tbody><tr><td>1</td><td>{'word ' * 100}</td></tr></tbody></table>", 40)
    assert "<tr><td></td><td>word" in second
