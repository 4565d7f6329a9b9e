"""Comments print nowhere: <!-- HTML's -->, %% Obsidian's %% and {% comment %} Jekyll's {% endcomment %}."""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from generator.content.markdown.rules import BlockRule, Doubt, add_doubt

_PERCENTS = r"(?<!\b[dD])(?<!\d[dD])%%"  # d%% is a die, and 50%% a slip
_OPENING = re.compile(rf"<!(?=--)|(?:(?<!\d)|(?=%%.*?\D%%)){_PERCENTS}|\{{%-? *comment *-?%\}}")
_CLOSINGS = {"<": re.compile("-->"), "%": re.compile(_PERCENTS), "{": re.compile(r"\{%-? *endcomment *-?%\}")}
_TIGHT = re.compile(r"%%[^\s%][^%\n]*%%(?!.*%%)")  # in %%plan D%%, what looks like a die is its end
_CODE_OR_OPENING = re.compile(rf"\\.|(`++)[^`]*+\1|(?P<opening>{_OPENING.pattern})")


def extend(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("autolink", "comment", _comment)


def end_of_comment(text: str, start: int) -> int | None:
    """Return where the comment that opens at `start` ends, or None if none does, or it is never closed."""
    opening = _OPENING.match(text, start)
    if not opening:
        return None
    closing = _TIGHT.match(text, start) or _CLOSINGS[text[start]].search(text, opening.end())
    return closing.end() if closing else None


def open_comment(text: str) -> re.Match[str] | None:
    """Find the mark that opens a comment which the text does not close."""
    at = 0 if _OPENING.search(text) else len(text)
    while found := _CODE_OR_OPENING.search(text, at):
        end = end_of_comment(text, found.start()) if found["opening"] else found.end()
        if end is None:
            return found
        at = end
    return None


def past_comments(rule: BlockRule) -> BlockRule:
    """Let a block run on to the end of a comment that opens in it, whatever lies between."""

    def extended(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        if not rule(state, line, end, silent):
            return False
        if not silent:
            token = next(token for token in reversed(state.tokens) if token.nesting == 0)
            added = token.content
            while (opening := open_comment(added)) and (last := _closing_line(state, opening[0][0])) < end:
                lines = state.getLines(state.line, last + 1, state.blkIndent, False)
                if opening[0] == "%%" and added[: opening.start()].rpartition("\n")[2].strip() and "\n#" in lines:
                    cause = f"The %% here starts a comment that takes in a heading, and runs to line {last + 1}."
                    fix = "If that is meant, start it on a line of its own. If not, put a backslash before it."
                    add_doubt(state, Doubt(cause, fix), state.line - 1)
                token.content, state.line = f"{token.content}\n{lines}", last + 1
                added = f"{opening[0]} {lines}".replace("<! ", "<!-- ", 1)
        return True

    return extended


def _closing_line(state: StateBlock, mark: str) -> int:
    never_closed = state.env.setdefault("never_closed", set())  # so that many open comments cost one search
    if (state, mark) not in never_closed:
        if closing := _CLOSINGS[mark].search(state.src, state.bMarks[state.line]):
            return bisect_left(state.eMarks, closing.start())
        never_closed.add((state, mark))
    return len(state.eMarks)


def _comment(state: StateInline, silent: bool) -> bool:
    if not _OPENING.match(state.src, state.pos, state.posMax):
        return False
    end = end_of_comment(state.src, state.pos)
    if not silent:
        if end is None:
            cause = "This comment is never closed, so the rest of its paragraph is left out."
            add_doubt(state, Doubt(cause, "Close it. Or, to print the mark, put a backslash before it."))
        state.push("comment", "", 0).meta["typed"] = state.src[state.pos : end] if end else ""
    state.pos = end or len(state.src)
    return True
