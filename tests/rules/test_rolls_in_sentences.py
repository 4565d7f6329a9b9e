"""A roll in the middle of what the GM typed."""

import pytest

from generator.rules.adventures import rolled_adventure


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("inn.md", "# Inn\nYou see [[roll: omens]]. Then [[roll: omens]], and [[roll: omens]] Run."),
        ("inn.yaml", "name: Inn\ntext: 'You see [[roll: omens]]. Then [[roll: omens]], and [[roll: omens]] Run.'"),
    ],
)
def test_a_sentence_that_ends_in_a_roll_has_one_full_stop(copy, file, text):
    game = (
        copy("starter").write("omens.yaml", "- {name: Crow, text: It stares.}").write(f"adventures/{file}", text).load()
    )
    rolled = rolled_adventure(game, game.gm.adventures["inn"], "1")
    assert rolled.text == "You see Crow It stares. Then Crow It stares, and Crow It stares. Run."


def test_a_misspelt_table_is_one_problem_however_often_its_result_is_used(copy):
    game = copy("starter").write("adventures/inn.md", "# Inn\n[[roll: gaer as omen]]\n\n[[omen]]\n\n[[omen.text]]")
    assert [problem.place.line for problem in game.problems()] == [2]
