"""What is typed under a handout, and which of it the players get."""

import pytest

from tests.content.test_book_markdown import load


def read(typed, heading="Letter: Dear Peg"):
    """Return the handout, the words on the GM's pages, and the lines that are warned of."""
    game = load({"book.md": "x", "adventures/a.md": f"# A\n\n## {heading}\n\n{typed}\n".encode()})
    adventure = game.gm.adventures["a"]
    return adventure.handouts[0], " ".join(note.text for note in adventure.notes), [w.place.line for w in game.warnings]


@pytest.mark.parametrize(
    "aside",
    [
        *("Secret: forged", "Keeper note: forged", "**Secret.** forged", "(DM only) forged", "GM - forged"),
        *("GM notes (do not show):\n\nIt is\n\nforged", "GM note: clues:\n\n- wet ink\n- forged", "> [!tip]\n> forged"),
        *("### GM's notes\nx\n#### Who\nforged", "**GM notes**\n\nforged", "[GM: forged]", "> Secret: forged"),
        *("GM-only: forged", "NOTE TO KEEPER: forged", "### For the Keeper's eyes only\nforged"),
        *("G.M. note: forged", "Note for the GM, not to be read: forged", "### For the Referee\nforged"),
    ],
)
@pytest.mark.parametrize("heading", ["Letter: Dear Peg", "Poster: Wanted", "Newspaper: Clarion", "Telegram: To Peg"])
def test_what_is_plainly_the_gms_is_kept_without_a_warning(heading, aside):
    handout, own, warned = read(f"Come quick.\n\n{aside}", heading)
    assert (handout.text, warned) == ("Come quick.", []) and "forged" in own and "Not on the handout" in own


@pytest.mark.parametrize(
    "aside",
    [
        *("Solution: one part salt", "PS: salt", "**The truth.** salt", "*Warden:* salt", "(Aside) salt"),
        *("What the players don't know: salt", "Clues:\n- salt\n- ink", "- ink\n- Answer: salt", "### Who\nsalt"),
        *("```\nsalt\n```", "<div>salt</div>", "{{note\nsalt\n}}", ":::tip\nsalt\n:::", "> salt", "    salt"),
        *("Hurry. (GM: salt)", "- ink\n- GM: salt", "[It is salt]", "*(Give them salt.)*", "<p hidden>salt</p>"),
    ],
)
def test_a_doubt_is_kept_with_the_gm_and_named(aside):
    handout, own, warned = read(f"Come quick.\n\n{aside}")
    assert handout.text == "Come quick." and "salt" in own and warned in ([7], [8])


def test_a_label_or_a_footnote_inside_a_paragraph():
    handout, own, warned = read("Come[^1] quick.\nWarden: salt\nand ink\n\n[^1]: pepper")
    assert (handout.text, warned) == ("Come quick.", [5, 6]) and all(word in own for word in ("salt", "ink", "pepper"))


@pytest.mark.parametrize(
    ("heading", "typed"),
    [
        ("Letter", "Dear Peg:\n\nMeet me at 10:30. I know one thing: he lied.\n\nWe need these:\n\n- rope\n- oil"),
        ("Letter", "To: Peg\nFrom: Tam\nRe: The hen\n\n**Come alone.**\n\n(Burn this.)\n\nYours, ever: Tam"),
        ("Letter", "PS\\: one part salt\n\nThe secret is in the well, as the *keeper* knows."),
        ("Letter", "Gentlemen:\n\nThe mine is shut.\n\n— The Company\n\nP.S. Keep out."),
        ("Telegram - To Dunn", "URGENT: BRIDGE OUT STOP"),
        ("Telegram: To Dunn", "ARRIVING TUESDAY 9:15 STOP SEND BARRELS STOP"),
        ("Poster: Wanted", "### Elias Harker\nFor short weight.\n\nReward: $300"),
        ("Newspaper: Clarion", "DRY GULCH — It rained.\n\n### Secret tunnel found\nSo they say."),
    ],
)
def test_ordinary_handouts_are_whole(heading, typed):
    handout, own, warned = read(typed, heading)
    assert (own, warned) == ("", []) and typed.split()[-1] in handout.text


def test_a_posters_subheading_is_held_back_by_its_whole_label_or_by_its_depth():
    handout, own, warned = read("### Sal\n#### Truly\nsalt\n### Secrets\nink\n### Last seen\nAt Ely.", "Poster: Wanted")
    assert handout.text.split() == ["Sal", "Last", "seen", "At", "Ely."]
    assert "salt" in own and "ink" in own and warned == [6]


def test_a_signature_before_the_gms_note_still_signs():
    handout, _, _ = read("Come quick.\n- J.\n\nGM note: forged")
    assert (handout.text, handout.signed) == ("Come quick.", "J.")


def test_a_handout_that_is_all_held_back_says_so():
    handout, _, warned = read("> [!note]\n> Come quick.")
    assert (handout.text, warned) == ("", [5])


@pytest.mark.parametrize("end", ["— Jo", "---"])
def test_a_letter_ends_at_its_signature_or_a_divider(end):
    handout, own, warned = read(f"Come quick.\n\n{end}\n\nThey find this in the desk.")
    assert (handout.text, warned) == ("Come quick.", [9]) and "desk" in own


@pytest.mark.parametrize("typed", ["> Come.\n\nThey find this.", "They find this.\n\n> Come.\n>\n> — Lil"])
def test_words_beside_a_quoted_letter_leave_all_in_doubt(typed):
    handout, own, warned = read(typed)
    assert handout.text == "" and "They find" in own and len(warned) == 1
    handout, own, warned = read(typed.replace("They", "GM note: They"))
    assert (handout.text, warned) == ("Come.", []) and "They find" in own


def test_a_note_in_the_heading_stays_off_the_handout():
    handout, _, _ = read("Come quick.", "Letter: Dear Cy (GM: forged)")
    assert handout.title == "Dear Cy"
