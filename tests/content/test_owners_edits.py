"""Ordinary edits to the frontier game, made as its files' own headers say, or as a newcomer guesses."""

import re
from textwrap import dedent

import pytest
import yaml
from markupsafe import Markup

from tests.rules.helpers import assert_odds, dealt, evenly, find, names, rolled
from tests.support.commands import run
from tests.support.games import BUNDLED, folder_of, game
from tests.support.pdfs import letters
from tests.support.printing import print_document

pytestmark = pytest.mark.slow


@pytest.fixture
def frontier(copy):
    return copy()


def html_of(rules, document="book"):
    return print_document(rules, document, with_pdf=False).html


def text_in(rules, document="book"):
    return " ".join(
        Markup(
            re.sub(
                r'<img class="face"[^>]*showing (\d)">', r"[\1]", html_of(rules, document).replace("</td>", " </td>")
            )
        )
        .striptags()
        .split()
    )


def only_warning(rules):
    [warning] = rules.warnings
    return warning


@pytest.mark.parametrize("name", BUNDLED)
def test_no_bundled_file_needs_yaml_anchors(name):
    events = (event for path in folder_of(name).glob("*.yaml") for event in yaml.parse(path.read_bytes()))
    assert not any(getattr(event, "anchor", None) for event in events)


HEADED = [
    (name, path.name, dedent(example[1].replace("#", " ")))
    for name in BUNDLED
    for path in sorted(folder_of(name).glob("*.yaml"))
    if (example := re.search(r"at the end.*\n(?:# \S.*\n)*((?:#   .*\n)+)", path.read_text("utf-8")))
    and path.name != "scarcity.yaml"  # whose header asks for a second edit
]


@pytest.mark.parametrize("name", BUNDLED)
def test_each_headers_example_goes_at_the_end_and_is_printed(copy, name):
    edited, examples = copy(name), {file: example for of, file, example in HEADED if of == name}
    for file, example in examples.items():
        indent = min(re.findall(r"^( *)- ", edited.read(file), re.MULTILINE), key=len)
        edited.append(file, "".join(indent + line for line in example.splitlines(True)))
    rules = edited.load()
    assert examples and rules.warnings == ()
    book = letters(text_in(rules))
    for file, example in examples.items():
        [added] = yaml.safe_load(example)
        assert letters(added if isinstance(added, str) else added["name"]) in book, file


@pytest.mark.parametrize("table", ["knacks", "prices", "skills", "spells", "themes", "rewards", "looks"])
def test_a_file_ends_with_the_table_that_it_is_named_for(table):
    last = max(
        (t for t in game().tables.values() if t.where().file.endswith(f"{table}.yaml")), key=lambda t: t.where().line
    )
    assert last.name == table


def test_a_new_knack_is_a_knack(frontier):
    frontier.append("knacks.yaml", "  - {name: Gunslinger, text: First to draw.}\n")
    [rider] = rolled(frontier.load(), wishes=["Gunslinger"])
    assert names(rider["features"]) == ["Gunslinger"] and "Gunslinger" not in names(rider["items"])


def test_gear_among_features_is_asked_about(frontier):
    frontier.replace("game.yaml", "    kind: knack\n", "")
    line = frontier.append("knacks.yaml", "  - {name: Gunslinger, text: First to draw.}\n")
    warning = only_warning(frontier.load())
    assert warning.place.line == line and "prints as gear" in warning.cause


def test_a_weapon_like_another(frontier):
    frontier.replace("gear.yaml", "\nweapons:\n", "\nweapons:\n  - {name: Buffalo gun, like: rifle, damage: d6+3}\n")
    rules = frontier.load()
    [rider] = rolled(rules, wishes=["Buffalo gun", "Survival", "3 ammo"])
    attack = find(rider["attacks"], "Buffalo gun")
    assert (attack["stat"], attack["damage"]) == ("Dexterity", "d6+3")
    assert find(rider["items"], "Buffalo gun")["boxes"] == {"Ammo": 6}
    assert "Buffalo gun d6+3 · Ammo 3 Long range." in text_in(rules)


def test_a_weapon_that_names_no_stat_is_asked_about(frontier):
    line = frontier.replace(
        "gear.yaml", "\nweapons:\n", "\nweapons:\n  - {name: Carbine, damage: d6+2, text: Long range.}\n"
    )
    warning = only_warning(frontier.load())
    assert warning.place.line == line + 2 and warning.fix.startswith(
        'Add a line: "like: Rifle" for Dexterity, or "like: '
    )


def test_a_detail_that_is_nearly_its_neighbours(frontier):
    line = frontier.append(
        "themes.yaml", "- name: Rust\n  details:\n    Summon: An iron mule.\n    Mishap: You creak.\n"
    )
    rules = frontier.load()
    assert [(w.place.line - line, w.fix) for w in rules.warnings] == [
        (2, 'Did you mean "Summons"?'),
        (3, 'Did you mean "Mishaps"?'),
    ]
    assert "You creak." in text_in(rules, "screen")
    assert rolled(rules, wishes=["Conjuration", "Rust"])[0]["features"][0]["notes"] == {"Calls up": "An iron mule."}


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("Casting: Sparks fly.", 'under "details:", which an entry has once'),
        ("description: Old iron.", 'Did you mean "text"?'),
        ("Uses: 3", '"boxes: {Uses: 3}"'),
        ("gives: {Might: 3}", 'under "bonus:"'),
        ("range: 60", '"details:"'),
    ],
)
def test_a_key_of_ones_own(frontier, typed, fix):
    line = frontier.append("themes.yaml", f"- name: Rust\n  {typed}\n")
    [problem] = frontier.problems()
    assert problem.place.line == line + 1 and fix in problem.fix


def test_a_thirteenth_theme_leaves_spare_faces_to_the_player(frontier):
    frontier.append("themes.yaml", "- Rust and rail\n")
    frontier.replace("gear.yaml", "\nweapons:\n", "\nweapons:\n  - {name: Whip, like: Knife}\n")
    rules = frontier.load()
    assert re.search("Rust and rail .{0,30}53–66 Your choice.*Twin six-guns.{0,40} 66 Roll again", text_in(rules))
    themes = (names(rider["features"], "theme")[0] for rider in rolled(rules, 650, wishes=["Charm"]))
    assert_odds(themes, evenly(entry.name for entry in rules.tables["themes"].entries))


def test_examples_and_rulings_follow_their_tables(frontier):
    before = text_in(game())
    assert "[4] offers the Six-gun" in before and "skill (d6) or spell (d6)" in before
    frontier.replace("gear.yaml", "\nweapons:\n", "\nweapons:\n  - {name: Whip, like: Knife}\n")
    frontier.append("spells.yaml", "- Dust Devil\n")
    after = text_in(frontier.load())
    # Seven rows of five faces each: the fifth starts at the 21st face of a d66.
    assert "[4][3] offers the Six-gun" in after and "skill (d6) or spell (d66)" in after


def test_one_row_too_many_for_a_chosen_die_is_blamed_itself(frontier):
    line = frontier.append("scarcity.yaml", "- {name: a bath, price: 1}\n")
    [problem] = frontier.problems()
    assert (problem.place.file.rpartition("/")[2], problem.place.line) == ("scarcity.yaml", line)
    assert 'the table "scarcity"' in problem.cause and "change this table's odds" in problem.fix


@pytest.mark.parametrize(
    "spare",
    [
        "themes copy.yaml",
        "Copy of themes.yaml",
        "themes (1).yaml",
        "themes 2.yaml",
        "themes_old.yml",
        "gear - Copy.yaml",
        "game copy.yaml",
    ],
)
def test_a_spare_copy_is_skipped_and_named(starter, spare):
    original = re.search("themes|gear|game", spare)[0] + ".yaml"
    tables = starter.write("themes.yaml", "- Rust\n- Moths\n").load().tables
    rules = starter.write(spare, starter.read(original).encode()).load()
    assert rules.tables.keys() == tables.keys()
    assert only_warning(rules).place.file.endswith(spare) and original in rules.warnings[0].cause


def test_a_table_with_a_name_like_anothers_is_no_copy(frontier):
    rules = frontier.write("dark themes.yaml", "- Ash\n- Tar\n").write("copycat spells.yaml", "- Echo\n").load()
    assert {"dark themes", "copycat spells"} <= rules.tables.keys() and rules.warnings == ()


@pytest.mark.parametrize("file", ["tables/weather.yaml", "a/b/weather.YML", "house rules.md", "weather.csv"])
def test_no_content_file_is_ignored_in_silence(starter, file):
    assert only_warning(starter.write(file, "- Hail\n").load()).place.file.endswith(file)


@pytest.mark.parametrize("file", ["README.md", "~old/themes.yaml", ".git/x.yaml", "art/notes.txt"])
def test_other_files_are_left_in_peace(starter, file):
    assert starter.write(file, "- Hail\n").load().warnings == ()


def test_a_missing_game_yaml(frontier):
    (frontier.path / "game.yaml").rename(frontier.path / "rules.yaml")
    assert "Rename rules.yaml" in frontier.problems()[0].fix
    (frontier.path / "rules.yaml").unlink()
    [problem] = frontier.problems()
    assert "game.yaml is missing" in problem.cause and "gear" not in str(problem)


def test_a_wish_may_name_its_table():
    assert "Rifle" in run("roll", "--with", "weapons/Rifle").stdout


@pytest.mark.parametrize("seed", range(20))
def test_a_stack_starts_with_a_fighter_a_skilled_rider_and_a_caster(seed):
    kinds = [rider["features"][0]["kind"] for rider in dealt(game(), 3, seed=str(seed))]
    assert sorted(kinds) == ["combat", "skill", "spell"]


@pytest.mark.parametrize("level", [1, 6])
def test_no_pregen_takes_the_weapon_that_it_is_worse_with(level):
    melee, ranged = {"Brass knuckles", "Knife", "Axe"}, {"Sling", "Small pistol", "Javelin"}
    seen = set()
    for rider in dealt(game(), 600, level):
        weapon, lead = rider["items"][0]["name"], rider["stats"]["Toughness"] - rider["stats"]["Dexterity"]
        assert not (weapon in melee and lead < 0) and not (weapon in ranged and lead > 0), rider
        assert not (weapon == "Knife" and lead == 0) and weapon not in ("Bow", "Longbow")
        assert not (weapon in melee and "3 ammo" in names(rider["items"]))
        assert all(
            f["notes"]["Favored weapon"] in (weapon, "Six-gun") for f in rider["features"] if f["kind"] == "combat"
        )
        seen.add(weapon)
    assert seen >= melee | ranged


def test_details_may_be_typed_with_dashes_and_a_colour_by_its_name(frontier):
    frontier.append("themes.yaml", "- name: Moths\n  details:\n    - Casting: Dust.\n    - Summons: A big one.\n")
    frontier.replace("game.yaml", '"#8c2f16"', "Dark red")
    rules = frontier.load()
    assert (rules.lookup.entry("Moths").detail("Summons"), rules.settings.look.accent) == (("A big one.",), "#8b0000")


@pytest.mark.parametrize(
    ("file", "typed", "fix"),
    [
        ("prices.yaml", "  - {name: a cigar, price: 5¢}", "Write 0.05."),
        ("prices.yaml", "  - {name: a tent, price: 12 dollars}", "only the number: 12"),
        ("prices.yaml", "  - a bath: 1", "give each part its key"),
        ("spells.yaml", "- Hex: Sours milk.", "give each part its key"),
        ("gear.yaml", "  - {name: Duster, bonus: {armor: 1}}", 'under values:, add "armor: Armor"'),
        ("threats.yaml", "  - {name: Ogre, hp: 4, Mood: sour}", '"details:"'),
        ("gear.yaml", "  - {name: Gatling, like: Cannon}", "If you have renamed or deleted it"),
    ],
)
def test_the_fix_fits_the_guess(frontier, file, typed, fix):
    line = frontier.append(file, typed + "\n")
    [problem] = frontier.problems()
    assert problem.place.line == line and fix in problem.fix


def test_a_weapon_can_say_that_it_needs_no_roll(frontier):
    frontier.append("gear.yaml", "  - name: Dynamite\n    damage: d6\n")
    assert "Dynamite" in only_warning(frontier.load()).cause
    frontier.append("gear.yaml", "    stat:\n")
    assert frontier.load().warnings == ()
