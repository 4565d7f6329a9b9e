"""The first law: every word is printed, or is in something the manual lists as unprinted, or a message names it."""

import random
import re
import textwrap
from itertools import count

import pytest
from markupsafe import Markup

from generator.common.errors import UserError
from tests.content.test_book_markdown import load
from tests.support.printing import print_document

# Each @ becomes a word that must print, and each ? one that must not.
EVERYWHERE = (
    *("@ @.", "**@** *@* ~~@~~ `@` ==@==", "@ d%% @", "\\*@\\* \\= @", "@<br>@", "&mdash;@", "@ 2d6*10 @"),
    *("- @\n- @\n  - @", "1. @\n3. @", "- [x] @\n- [ ] @", "+ 2 @\n+ 3 @", "- 1 @", "1-2 @\n3+ @", "• @\n• @"),
    *("> @\n> > @", "> [!note] @\n> @", "> [!tip|wide]-\n> @", ":::note @\n@\n:::", '!!! note "@"\n    @'),
    *("### @", "#### **@** `@`", "---", "```\n@\n```", "```dataview\n@\n```", "~~~ @ ~~~", "@\t@\n@\t@"),
    *("| @ | @ |\n|-|-|\n| @ | @ |\n| @ | @ | @ |", "| | |\n|-|-|\n| **@** | **@** |\n| 1 | @ |\n| 2 | @ |"),
    *("| @ | @ | |\n|-|-|-|\n| | @ | @ |\n| 1 | @ | @ |\n| 2 | @ | @ |", "@   @\n---- ----\n@   @"),
    *('[@](https://example.org "@")', "[@](nowhere.md)", "[@]: @", "@[^@n]\n\n[^@n]: @", "@^[@]", "[^@]: @"),
    *("@ <!-- ? --> @", "@ <!-- ?\n\n### ?\n- ? -->", "%% ? %%@", "%%\n?\n\n| ? |\n%%", "@ ^block-id"),
    *("{% comment %}\n?\n{% endcomment %}", "| @ | @ <!-- ? | ? --> |\n|-|-|\n<!-- | ? | -->\n| @ | @ |"),
    *("@: @\n@: @", "{{ @ }} {% @ %}", "<@>"),
)
IN_FILES = (
    *("<div>@</div>", "<div>\n  @\n\n  **@**\n</div>", "<p>@<p>@", "<ul><li>@<ul><li>@</ul><li>@</ul>", "    @"),
    *("<table>@<caption>@</caption><tr>@<th colspan=2>@<tr><td rowspan=2>@<td>@<tr><td>@</table>", "<h3>@</h3>"),
    *("<details><summary>@</summary>@</details>", "<pre>@</pre>", "<style>p { ? }</style>", "<x-y a='?'>@</x-y>"),
    *("<dl><dt>@<dd>@</dl>", "<span class='icon'>@</span>", "<td>@</td>", "<blockquote>@", "@</b></div>"),
    *("{{note\n@\n}}", "{{monster,frame\n### @\n@ :: @\n:\n@\n}}", "{{wide\n@", "{{pen,color:? @}}", "}}"),
    *("\\page", "{{footnote ?}}", "@ {color:?}", "| @ | @ ||\n| ^ | @ | @ |\n|-|-|-|\n| @ | @ | @ |", "@\n---"),
    *("[[@]]", "[[nowhere|@]]", "![[@]]", "## @", "## @ {#?}"),
)
IN_ADVENTURES = (
    *("## 1. @\n> @", "## People\n- **@.** @\n- @: @", "## Foes\n- @ 3 HP, d6. @\n  - @", "## Foes\n@ 2hp @\n@"),
    *("## Clock\n@\n- @\n- [ ] @", "## Rooms\n1. **@** @\n2. @: @", "## Table: @ (d6)\n@\n1-2 @\n3-6 **@.** @"),
    *("## Table: @\n| d2 | @ | Effect | @ |\n|-|-|-|-|\n| 1 | @ | @ | @ |\n| 2 | @ | @ | @ |", "## Table: @\n- @\n- @"),
    *("## Table: @\n| @ | @ |\n|-|-|\n| @ | @ |", "## Letter: @\n*@*\n\n@\n— @", "## Poster: @\n### @\nReward @"),
    *("## Newspaper: @\n@\n### @\n@", "## Handout: @\n> @", "## NPCs\n### @\n@", "## Telegram: @\n@: @"),
)
SCRAPS = (
    *"\n\n\n  \t*_`|[]()<>#\\\"'~!-+:•=",
    *("\n\n", "\n- ", "\n> ", "\n    ", "\n```\n", "\n|-|-|\n", "]: ", "](", "\n7. ", "[^1]", "\n[^1]: ", "\n===\n"),
    *("<br>", "\n1-2 ", "\n## ", "**", "<b>", "</b>", "<div>", "</div>", "<td>", "<table>", "</table>", "<li>", "::"),
    *("\n{{note\n", "\n}}\n", "\n:::\n", "\n> [!tip] ", "\n---\n", "\n\\page\n", " d%% "),
)


def typed_at_random(chance, forms):
    """Return the text, and the words that must and must not print."""
    numbers, printed, hidden = count(100), [], []

    def word(mark):
        (hidden if mark[0] == "?" else printed).append(f"Q{next(numbers)}z")
        return (hidden if mark[0] == "?" else printed)[-1]

    blocks = (form.replace("@n", f"n{next(numbers)}") for form in chance.choices(forms, k=chance.randint(1, 8)))
    return re.sub("[@?]", word, "\n\n".join(blocks)), printed, hidden


def scrappy(chance):
    words = [f"Q{number}z" for number in range(100, 110)]
    return "".join("".join(chance.choices(SCRAPS, k=chance.randrange(4))) + word for word in words), words, []


def as_read(kind, text):
    """Return what is printed, and the problems."""
    files = {
        "yaml": {"book.yaml": "- name: A\n  text: |\n    First.\n\n" + textwrap.indent(text, "    ")},
        "book": {"book.md": f"# A\n\nFirst.\n\n{text}\n\n# Z\n\nLast."},
        "adventure": {"book.md": "x", "adventures/a.md": f"# A\n\nFirst.\n\n{text}"},
    }[kind]
    try:
        game = load({name: typed.encode() for name, typed in files.items()})
    except UserError as error:
        return None, error.problems
    html = print_document(game, "adventure" if kind == "adventure" else "book", with_pdf=False).html
    return Markup(html.partition("<body")[2]).striptags().replace("\xad", ""), game.warnings


def assert_the_law(kind, text, words, hidden):
    printed, problems = as_read(kind, text)
    assert all(problem.place for problem in problems), text
    if printed is not None:  # or else nothing was printed, and an error says why
        named = " ".join(f"{problem.cause} {problem.place.source}" for problem in problems)
        assert [word for word in words if word not in printed and word not in named] == [], text
        assert [word for word in hidden if word in printed] == [], text
    return printed is not None


@pytest.mark.parametrize(
    ("kind", "forms"),
    [("yaml", EVERYWHERE), ("book", EVERYWHERE + IN_FILES), ("adventure", EVERYWHERE + IN_FILES + IN_ADVENTURES * 3)],
    ids=["yaml", "book", "adventure"],
)
def test_among_every_kind_of_mark(kind, forms):
    chance = random.Random(kind)
    assert sum(assert_the_law(kind, *typed_at_random(chance, forms)) for _ in range(40)) > 30


@pytest.mark.parametrize("kind", ["yaml", "book", "adventure"])
def test_among_scraps_of_marks(kind):
    chance = random.Random(kind)
    assert sum(assert_the_law(kind, *scrappy(chance)) for _ in range(40)) > 30
