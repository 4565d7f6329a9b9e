"""A line that YAML rejects or misreads gets one message, whose rewriting really works."""

import re

import pytest


def follow_the_advice(game, file, line, cause):
    (problem,) = game.problems()
    assert (problem.place.file.endswith(file), problem.place.line) == (True, line)
    assert cause in problem.cause
    lines = game.read(file).split("\n")
    assert f"| {lines[line - 1]}".replace("\xa0", " ") in str(problem)
    lines[line - 1] = problem.advice.split("\n")[1][8:]
    return game.write(file, "\n".join(lines).encode()).load()


@pytest.mark.parametrize("shape", ["- name: Cook\n  text: {}\n", "- Baker\n- {{name: Cook, text: {}, price: 1}}\n"])
@pytest.mark.parametrize(
    "text",
    [
        *["Room #3 is dark", "#3 is dark", "## Rooms", "Warning: hot", "As follows:", "*Bold* start", "**Bold**"],
        *['"Hi" he said', '"Hi" #3', "'Tis the season", "[[gear]] is good", "[sic] he said", "> 5 is good", "@home"],
        *["&c and so on", "!important thing", "% of it", "`code`", "*Sigh", 'It\'s "hot": run'],
    ],
)
def test_text_that_needs_quotes(starter, shape, text):
    line = starter.append("callings.yaml", shape.format(text)) + 1
    assert follow_the_advice(starter, "callings.yaml", line, "").tables["callings"].entries[-1].text == text


@pytest.mark.parametrize(
    ("typed", "offset", "cause"),
    [
        ("- name: Cook\n\ttext: a, b", 1, "a tab"),
        ("- name: Cook\n\xa0\xa0text: a, b", 1, "no-break space"),
        ("- name: Cook\ntext: a, b", 1, "line up"),
        ("- name: Cook\n text: a, b", 1, "line up"),
        ("- name: Cook\n    text: a, b", 1, "line up"),
        ("- name: Cook\n  text a, b", 1, "needs a colon"),
        ("- name: Cook\n  text = a, b", 1, "needs a colon"),
        ("- name: Cook\n  text:a, b", 1, "ordinary space"),
        ("- name: Cook\n  text:\xa0a, b", 1, "ordinary space"),
        ('- name: Cook\n  text: "a, b', 1, "never closed"),
        ('- name: Cook\n  text: "a, b\n- name: Baker\n  text: "c"', 1, "never closed"),
        ("- name: Cook\n  text: a, b\n  boxes: Uses: 2", 2, "inside { }"),
        ("- Cook\n  text: a, b", 0, 'starts with "name:"'),
        ("- Cook:\n  text: a, b", 0, "as a key"),
        ("name: Cook\n  text: a, b", 0, "starts with a dash"),
        ("-name: Cook\n  text: a, b", 0, "needs a space"),
        ("– name: Cook\n  text: a, b", 0, "plain hyphen"),
        (" - name: Cook\n  text: a, b", 0, "line up"),
        ("- {name: Cook, text: a, b}", 0, "at its comma"),
        ('- {name: Cook, text: "a, b"', 0, "never closed"),
    ],
)
def test_slips_of_layout(starter, typed, offset, cause):
    line = starter.append("callings.yaml", typed + "\n") + offset
    cook = follow_the_advice(starter, "callings.yaml", line, cause).lookup.entry("Cook")
    assert (cook.table, cook.text) == ("callings", "a, b")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("- Cook: of stew", "Cook: of stew"),
        ('- "Doc" Holliday', '"Doc" Holliday'),
        ("- name: #1 fan", "#1 fan"),
        ("- Room #3", "Room #3"),
        ("- name: [Cook]", "[Cook]"),
        ('- name: "this\\that"', "this\\that"),
        ('- name: "a\\d"', "a\\d"),
        ("- name:Cook", "Cook"),
        ("Cook", "Cook"),
    ],
)
def test_names(starter, typed, name):
    line = starter.append("callings.yaml", typed + "\n")
    assert follow_the_advice(starter, "callings.yaml", line, "").tables["callings"].entries[-1].name == name


@pytest.mark.parametrize("ending", ["Lew, Zinnia", "Lew] Zinnia", "Lew], Zinnia"])
def test_a_list_in_brackets(starter, ending):
    line = starter.replace("people.yaml", "Lew]", ending)
    assert follow_the_advice(starter, "people.yaml", line, "").tables["given names"].entries[-1].name == "Zinnia"


@pytest.mark.parametrize("indent", ["\t", " ", "   "])
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("game.yaml", "accent:"),
        ("game.yaml", "hp:"),
        ("game.yaml", "- name: Stats"),
        ("callings.yaml", "favors: Speed"),
    ],
)
def test_a_bad_indent_is_put_back_as_it_was(starter, file, text, indent):
    before = starter.read(file)
    line = starter.replace(file, f"\n  {text}", f"\n{indent}{text}") + 1
    follow_the_advice(starter, file, line, "This line")
    assert starter.read(file) == before


def test_a_whole_file_indented_with_tabs_gets_one_message(starter):
    text = re.sub(r"(?m)^(  )+", lambda indent: "\t" * (len(indent[0]) // 2), starter.read("game.yaml"))
    (problem,) = starter.write("game.yaml", text).problems()
    assert "each tab in this file with two spaces" in problem.fix
    assert starter.write("game.yaml", text.replace("\t", "  ")).load().creation


def test_a_code_fence_copied_from_a_web_page(starter):
    problems = starter.write("more.yaml", "```yaml\n- name: Cook\n```\n").problems()
    assert [(problem.place.line, problem.fix) for problem in problems] == [(1, "Delete it."), (3, "Delete it.")]


def test_a_colour_without_quotes(starter):
    line = starter.replace("game.yaml", '"#24564b"', "#123456")
    assert follow_the_advice(starter, "game.yaml", line, "comment").settings.look.accent == "#123456"


@pytest.mark.parametrize(
    ("typed", "offset", "cause"),
    [
        ("- name: Cook\n  text: |\n  Pasted in\n  as it came.\n\n  And more.\n- Baker", 2, "indented further"),
        ("- name: Cook\n  text: When you cook\n    for a crowd: roll.", 2, "colon in this text"),
        ("- name: Cook\n  text: 'Tis so\n- name: Baker\n  text: the boys'", 1, "not closed until"),
        ("- Cook\n   - Baker", 1, "join this line"),
        ("- name: Cook\n  tags: [$1,000]", 1, "split this number"),
        ("---\n- Cook", 1, "second document"),
    ],
)
def test_trouble_that_no_one_line_mends(starter, typed, offset, cause):
    line = starter.append("callings.yaml", typed + "\n") + offset
    (problem,) = starter.problems()
    assert problem.place.line == line and cause in problem.cause


@pytest.mark.parametrize(
    ("data", "advice"),
    [("- Ash\n- José\n".encode("cp1252"), "not saved as UTF-8"), ("- ééééé\n- \f\n- c\n- d\n".encode(), "control")],
)
def test_bytes_that_cannot_be_read(starter, data, advice):
    (problem,) = starter.write("extra.yaml", data).problems()
    assert str(problem.place).endswith("extra.yaml:2") and advice in problem.cause
    assert "Save the file as UTF-8" in problem.fix
