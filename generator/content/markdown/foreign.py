"""Syntax that we do not read: plug-ins' fences, Pandoc's tables and variables. Its words print, with a warning."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from generator.content.markdown.rules import Doubt, add_doubt, inline_rule, line_text

_COLUMN_RULE = re.compile(r"-{2,}(?: +-{2,})+|\+(?:[-=:]{2,}\+){2,}")
_VARIABLE = re.compile(r"\{\{[^{}\n]{1,200}\}\}|\{%[^{}\n]{1,200}%\}|<%[^\n]{1,200}?%>")
_QUERY = re.compile(r"`\$?= ?[^`\n]{1,200}`")
_LONGEST_TABLE = 2_000  # lines


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.after("fence", "pandoc_table", _pandoc_table)
    if parser.options["html"]:
        parser.inline.ruler.push("variable", inline_rule(_VARIABLE, _push_variable))
        parser.inline.ruler.before("backticks", "query", inline_rule(_QUERY, _push_variable))


def fence_doubt(info: str) -> Doubt | None:
    """Return a doubt if the word after a fence is no language, since a plug-in is then meant to read it."""
    if not info or info.lower() in _languages():
        return None
    cause = f'"{info}" blocks are for another program, so they are printed as they are typed.'
    fix = f'Retype each as text or a table. Or, if it is right as it is, delete the word "{info}".'
    return Doubt(cause, fix, is_of_a_kind=True)


@cache
def _languages() -> frozenset[str]:
    from pygments.lexers import get_all_lexers

    names = (name for _, aliases, _, _ in get_all_lexers(plugins=False) for name in aliases)
    return frozenset((*names, "txt", "plain", "plaintext", "none", "yml"))


def _pandoc_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a table whose columns are lined up with spaces as code, which keeps them so."""
    is_framed = _is_dashes(state, line)
    rules = (at for at in range(line, line + (4 if is_framed else 2)) if _COLUMN_RULE.fullmatch(line_text(state, at)))
    ruled = next(rules, None)
    if ruled is None or state.isEmpty(ruled + 1) or state.isEmpty(line + 1):
        return False
    below = range(ruled + 1, min(end, ruled + _LONGEST_TABLE))
    last = next((at + 1 for at in below if is_framed and _is_dashes(state, at)), None)
    last = last or next((at for at in below if state.isEmpty(at)), below.stop)
    if not silent:
        cause = (
            "Tables that are lined up with spaces and dashes are printed as they are typed, and cannot be rolled on."
        )
        add_doubt(state, Doubt(cause, "Put bars between the cells: | d6 | Trade |", is_of_a_kind=True), line)
        token = state.push("code_block", "code", 0)
        token.content, token.map = state.getLines(line, last, state.sCount[line], True), [line, last]
        state.line = last
    return True


def _is_dashes(state: StateBlock, line: int) -> bool:
    text = line_text(state, line)
    return len(text) > 3 and not text.strip("-")


def _push_variable(state: StateInline, match: re.Match[str]) -> None:
    cause = "Variables and queries are for another program, so they are printed as they are typed."
    add_doubt(state, Doubt(cause, "Type the words that each stands for, or delete it.", is_of_a_kind=True))
    state.push("text_special", "", 0).content = match[0].strip("`")
