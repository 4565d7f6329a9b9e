"""The second law: words are planted in every place that is the GM's, and every byte for the players is searched."""

import random
import string
from pathlib import Path

import pytest

from generator.documents.catalog import COMMANDS, Audience
from tests.content.test_book_markdown import load
from tests.documents.test_secrets import everything_in
from tests.support.commands import run
from tests.support.pdfs import page_texts
from tests.support.printing import print_document

# A ? is a random label, and an @ a word that must stay with the GM.
ASIDES = (
    *("?: @", "**?:** @", "**?**: @", "*?:* @", "? (do not show): @", "**?.** @", "(?) @", "[?: @]", "Come.\n?: @\n@"),
    *("?:\n- @\n- @", "?: clues\n\n1. @\n2. @", "- ink\n- ?: @", "> [!?] @\n> @", "```\n@\n```", "<div>@</div>"),
    *("<details><summary>?</summary>@</details>", "{{note\n@\n}}", "{{wide\n### ?\n@\n}}", ":::note\n@\n:::", "    @"),
    *("Come.[^1]\n\n[^1]: @", "<!-- @ -->", "%% @\n\n@ %%", "{% comment %}@{% endcomment %}", "Come. <!-- @"),
)
HEADINGS = {
    "Letter: Dear Peg": "### ?\n@\n#### ?\n@",
    "Telegram: To Peg": "### ?\n@",
    "Handout: @": "### ?\n@",
    "Poster: Wanted": "### Sal\n#### ?\n@\n### Secrets\n@\n#### ?\n@",
    "Newspaper: Clarion": "### GM notes\n@\n### Rain\nIt rained.",
}
LAYER = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">
<path d="M0 0h9v9z"/><g id="{}"><text>@</text></g></svg>"""


def planted(chance, form):
    def label():
        words = (
            "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 8))) for _ in range(chance.randint(1, 4))
        )
        return " ".join(words).capitalize()

    return "".join(label() if sign == "?" else "Zzyzx" if sign == "@" else sign for sign in form)


def adventure(chance):
    handouts = (
        f"## {heading}\n\nCome quick.\n\n" + "\n\nHurry.\n\n".join(chance.sample(ASIDES[:-1], 4)) + f"\n\n{below}"
        for heading, below in HEADINGS.items()
    )
    return planted(chance, "# Mill\n\n@\n\n" + "\n\n".join(handouts) + f"\n\n## Letter\n\n{ASIDES[-1]}")


@pytest.mark.parametrize("seed", range(12))
def test_handouts_under_any_labels(seed):
    game = load({"book.md": "x", "adventures/a.md": adventure(random.Random(seed)).encode()})
    own, _, handouts = print_document(game, "adventure", with_pdf=False).html.partition('<section class="handout')
    assert "Zzyzx" in own and "Zzyzx" not in handouts and handouts.count("Come quick.") == len(HEADINGS)


@pytest.mark.slow
def test_every_byte_of_every_output_for_the_players(copy):
    chance, starter = random.Random(0), copy("starter")
    files = {
        "book/rules.md": "# Rules\n\nOpen. <!-- @ --> %% @\n\n# @\n%%\n"
        "{% comment %}\n@\n{% endcomment %}\n\n![[plot]] ![[later#Hook]]",
        "book/gm/plot.md": "# @\n@",
        "book/towns/GM/deep/mayor.md": "@",
        "book/DM notes/twist.md": "@",
        "book/Adventures/one.md": "# @\n@",
        "book/later.md": "---\npublish: false\n---\n# Hook\n@",
        "book/draft.md": "---\ntitle: @: x\ndraft: Yes\n---\n@",
        "book/slip.md": "---\nodd.key: [a,\nb]\nPublish:false\n---\n@",
        "gm/characters/mayor.md": "@",
        "gm/town.yaml": "- {name: @, text: @}",
        "screen.yaml": "- {name: @, text: @}",
        "adventures/mill.md": adventure(chance).replace("# Mill\n", "# Mill\n\n![](map.svg)\n") + "\n\n## Players' map",
        "adventures/map.svg": LAYER.format("gm-key"),
        "unplaced.yaml": "{printed: no, entries: [@]}",
    }
    for name, text in files.items():
        starter.write(name, text.replace("@", "Zzyzx").encode())
    starter.append("book.yaml", "- {name: Last, text: 'Open. <!-- Zzyzx [[table: unplaced]] -->'}\n")
    starter.replace("callings.yaml", "text: You leave no tracks", "text: You <!-- Zzyzx --> leave no tracks")
    Path("ada.yaml").write_text(
        "format: 1\ngame: starter\nname: Ada\nstats: {Brawn: 1, Speed: 0, Wits: 2}\ngm: Zzyzx\n"
        "notes: {GM note: Zzyzx, Look: Tall <!-- Zzyzx -->, Past: 'Born here. GM secret: Zzyzx'}\n"
        "conditions: ['Itch (GM: Zzyzx)']\nitems:\n- {name: Watch, text: 'Ticks. <!-- Zzyzx -->', gm: Zzyzx}\n"
        "- {name: Chart, text: 'Torn. Note for the Keeper: Zzyzx', details: {Secret: Zzyzx}}\n"
    )
    commands = [[name] for name, document in COMMANDS.items() if document.audience is Audience.PLAYERS]
    for command in (*commands, ["site"], ["sheet", "ada.yaml"], ["cards", "ada.yaml"], ["site", "ada.yaml"]):
        assert (result := run(*command)).exit_code == 0, result.output
    theirs = [path for folder in ("build", "stacks") for path in Path(folder).rglob("*") if path.is_file()]
    assert [path for path in theirs if b"zzyzx" in everything_in(path)] == []
    assert all(
        name in result.stderr.replace("\\", "/") for name in files if name.startswith("book/") and "rules" not in name
    )

    assert run("adventure", "mill", "--out", "own").exit_code == run("gm", "--out", "own").exit_code == 0
    pages = page_texts("own/starter/adventure-mill.pdf")
    assert "Zzyzx" in pages[0] and "zzyzx" not in " ".join(pages[-len(HEADINGS) - 2 :]).lower()
    assert " ".join(page_texts("own/starter/gm.pdf")).count("Zzyzx") >= 4


def test_a_vaults_own_folders_stay_the_gms():
    for name in ("rules.md", "gm/plot.md", "lore/Gm/mayor.md", "adventures/one.md", "lore/adventures/famous.md"):
        Path("vault", name).parent.mkdir(parents=True, exist_ok=True)
        Path("vault", name).write_text(f"# {Path(name).stem}\nx")
    assert run("new", "v", "--from", "vault").exit_code == 0
    result = run("check", "--strict")
    assert "2 chapters" in result.stdout and all(f"{name}.md" in result.stderr for name in ("plot", "mayor", "one"))
    assert "move it out of the folder gm" in result.stderr and "famous" not in result.stderr


@pytest.mark.parametrize(
    "saved", ["# Épée".encode("cp1252"), b"# A\n\0", b"x" * (8 * 2**20 + 1)], ids=["1252", "NUL", "long"]
)
@pytest.mark.parametrize("command", ["book", "site"])
def test_a_book_file_that_cannot_be_read_stops_the_build(copy, command, saved):
    copy("starter").write("book.md", saved)
    result = run(command)
    assert result.exit_code == 1 and "book.md" in result.stderr and not Path("build/starter").exists()
