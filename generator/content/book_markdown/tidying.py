"""What other programs add to Markdown, and what converters leave in it, in our own dialect."""

import re
import textwrap

from generator.content.book_markdown.source import Source
from generator.content.markdown.styles import styled


def _lines(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


_ONLY_FOR_PROGRAMS = _lines(
    r"%%(?:(?!%%)[\s\S])*+%%"  # Obsidian's comments
    r"|\{%[^{}]*%\}|\{\{[<%][^{}]*\}\}"  # the tags of Jekyll and Hugo
    r"|\{\{ *site\.(?:base)?url *\}\}"
    r"|^(?:1\.|[-*]) .*\n\{:toc\}|(?i:^\[{1,2}_?toc_?\]{1,2} *$)"
    r"|\{:[^{}\n#]*\}|(?<=[\])])\{(?:\.|width=)[^{}\n]*\}|(?<= )\{(?:-|\.[a-z][^{}\n]*)\} *$"  # attributes
    r"|^ *\*\[[^\]\n]+\]: .*"  # what an abbreviation stands for
    r"|^\[[^\]\n]*\]: *(?:#|<>) +[(\"].*"  # a comment
    r"|^ *\\(?:page|column|newpage|clearpage)(?:break)? *$"
    r"|^ *(?::+|\}\}|\{\{[\w#][^\s{}]*|````+) *$"  # Homebrewery
    r"|^\{\{(?:pageNumber|footnote)\b.*\}\} *$"
    r"| \^[a-z0-9]{6}$|^\^[A-Za-z0-9-]+ *$"  # Obsidian's name for a block
)
_LIQUID_LINK = re.compile(r"\{% *link +(\S+) *%\}|\{\{ *['\"]([^'\"\n]+)['\"] *\| *\w+_url *\}\}")
_FOR_HOMEBREWERY = _lines(r"^```(?:metadata|css)\n(?:(?!```).*\n)*+```")
_BRACED = re.compile(r"\{\{[a-z][\w,:#-]* ([^{}\n]+)\}\}")
_FENCED_BOX = _lines(
    r"^(?:\{\{(?:note|descriptive|quote)\S*|:::+ *\{?\.?"
    r"(?:note|tip|info|warning|caution|danger|sidebar|example|stat-?block)\}?(?P<title>.*))\n"
    r"(?P<inside>(?:(?!\}\}|:::|\{\{\S*$).*\n)*+)(?:\}\}|:::+) *$"
)
_INDENTED_BOX = _lines(r'^(?:!!!|\?\?\?\+?) +\w+(?: +"(?P<title>.*)")? *\n(?P<inside>(?: {4}.*\n?|\t.*\n?|\n)*+)')
_CALLOUT = _lines(r"^( *> ?)\[!([\w -]+)\][-+]? *(.*)")
_DIVISION = _lines(r"^:::.*")
_KRAMDOWN_ANCHOR = re.compile(r"\{: *(#[^\s{}]+)[^{}\n]*\}")
_HIGHLIGHT = re.compile(r"(?<![=\w])==([^=\s][^=\n]*)==(?!=)")
_TERM = _lines(r"^([^|\n:]{1,60}) :: ")
_RARE_DASH = re.compile("[\u23af\u23e4]")  # few typefaces have them
_GAP = re.compile(r"\n(?:[ \t]*+\n)++")
_CUT_WORD = re.compile(r"(?<=[^\W\d_]{2}-)\n(?!(?:and|or|to)\b)(?=[^\W\d_])")
_EMPTY_BOX = _lines(r"(?<=\n\n)>[ \t]*+\n(?=\n|\Z)|^ *(?:&nbsp;|<br ?/?>|\\)(?: |&nbsp;|<br ?/?>)*+$")
_BOXED_ITEM = _lines(r"^(> +[-*+] .*\n(?:[^>\n].*\n)*+)\n(?=> +[-*+] )")
# Our dialect takes one item under a line for more of that line. GitHub does not.
_ABOVE_A_LIST = _lines(r"(?:\A\n?|(?<=\n\n))(?:(?![-*+] |\d+[.)] |[>|\s]).+\n)++(?=[-*] \S)")
_RULE_BY_A_BOX = _lines(r"^(?:___\n)+(?=>)")
_RUN_OF_TEXT = _lines(r"^.*\*\*.*(?:\n(?![ \t>]*(?:[-*+] |\d+[.)] |[|#]|$)).*)*+")
_LOOSE_ITALICS = re.compile(
    r"(?<![^\s(])([_*])([^\W\d_][^_*\n]{0,80}?) \1(?=[^\W\d_][^_*\s]*+(?:\s|$))(?![^_*\n]*\S\1)"
)
_NUMBERED_ROWS = _lines(
    r"(?<=\n\n)\|? *[-+−]?\d+ *(?P<rest>\|[^\d\n]+)\n(?P<dashes>[-|: ]+)\n(?=(?:\|? *[-+−]?\d+ *\|.*\n)++(?!.*\|))"
)


def without_settings(source: Source) -> Source:
    """Those that are typed as code, and so must go before code is hidden."""
    return source.sub(_FOR_HOMEBREWERY, "")


def without_marks_for_programs(source: Source) -> Source:
    source = source.sub(_LIQUID_LINK, lambda match: "/" + (match[1] or match[2]).lstrip("/"))
    source = source.sub(_FENCED_BOX, _box).sub(_INDENTED_BOX, _box).sub(_KRAMDOWN_ANCHOR, r"{\1}")
    source = source.sub(_ONLY_FOR_PROGRAMS, "").sub(_DIVISION, "").sub(_BRACED, r"\1").sub(_RULE_BY_A_BOX, "\n")
    source = source.sub(_CALLOUT, lambda match: f"{match[1]}**{match[3].strip('* ') or match[2].capitalize()}**\n>")
    return source.sub(_HIGHLIGHT, r"**\1**").sub(_TERM, r"\1 ").sub(_RARE_DASH, "—")


def mended(source: Source) -> Source:
    source = source.sub(_GAP, "\n\n").sub(_CUT_WORD, "").sub(_EMPTY_BOX, "").sub(_BOXED_ITEM, r"\1")
    source = source.sub(_ABOVE_A_LIST, "\\g<0>\n")
    source = source.sub(_LOOSE_ITALICS, lambda match: styled("i", match[2]) + " ")
    return source.sub(_RUN_OF_TEXT, lambda match: _with_bold_mended(match[0])).sub(_NUMBERED_ROWS, _without_headings)


def _box(match: re.Match[str]) -> str:
    title = (match["title"] or "").strip(" []")
    inside = f"**{title}**\n\n" * bool(title) + textwrap.dedent(match["inside"]).strip("\n")
    # With an empty first line, a figure at its start is not read as "more than".
    return "\n>\n> " + inside.replace("\n", "\n> ") + "\n\n"


def _without_headings(match: re.Match[str]) -> str:
    """Markdown demands a row of headings, so a list of numbers gives up its first row for it."""
    first, across = match[0].partition("\n")[0], len(re.findall("-+", match["dashes"]))
    return f"{'| ' * across}|\n{match['dashes']}\n{first}\n"


def _with_bold_mended(text: str) -> str:
    """Converters write "**Hit: **two" and "**Hit****:**", whose stars Markdown would print."""
    pieces, at, depth, start = list[str](), 0, 0, 0
    for stars in re.finditer(r"(?<!\*)(?:\*\*){1,2}(?!\*)|(?P<odd>\*{3,})", text):
        count, before, after = len(stars[0]) // 2, text[stars.start() - 1 : stars.start()], text[stars.end() :][:1]
        if stars["odd"] or (not depth and (before.isalnum() or not (before.strip() or after.strip()))):
            return text
        if not depth:
            depth, start = count, stars.start()
        elif count <= depth and not (depth := depth - count):
            typed = text[start : stars.end()]
            inside = typed.replace("**", "")
            is_stuck = after.isalnum() and not inside[-1:].isalnum()
            if (is_stuck or typed != f"**{inside.strip()}**") and "|" not in inside:
                lead, trail = (
                    " " * inside[:1].isspace(),
                    " " * (inside[-1:].isspace() or (is_stuck and inside[-1] in ":.")),
                )
                pieces += text[at:start], lead, styled("b", inside.strip()), trail
                at = stars.end()
    return text if depth else "".join([*pieces, text[at:]])
