"""Cutting a piece that is taller than a whole page in two."""

import re
from itertools import chain

_TOKEN = re.compile(r"<[^>]*>|(?:&[#\w]+;|[^<\s]){1,40}\s*|\s+")
_BLOCK_ENDS = frozenset(("</tr>", "</li>", "</p>"))
VOID_TAGS = ("br", "col", "hr", "img", "meta")


def split_in_two(html: str) -> tuple[str, str] | None:
    """Near the middle word, at the end of a row or a sentence if there is one; tags are closed and reopened."""
    tokens = _TOKEN.findall(html)
    words = [index for index, token in enumerate(tokens) if token.strip() and not token.startswith("<")]
    if len(words) < 2:
        return None
    middle = len(words) // 2
    near = sorted(range(max(1, middle // 2), len(words) - middle // 2), key=lambda n: abs(n - middle))
    row_starts = (n for n in near if _BLOCK_ENDS.intersection(tokens[words[n - 1] : words[n]]))
    sentence_starts = (n for n in near if tokens[words[n - 1]].rstrip().endswith((".", "!", "?")))
    cut = words[next(chain(row_starts, sentence_starts), middle)]
    while tokens[cut - 1].startswith(("<", "\n")) and not tokens[cut - 1].startswith("</"):
        cut -= 1
    unclosed: list[str] = []
    for token in tokens[:cut]:
        if token.startswith("</"):
            del unclosed[-1:]
        elif token.startswith("<") and _name(token) not in VOID_TAGS:
            unclosed.append(token)
    closing = "".join(f"</{_name(tag)}>" for tag in reversed(unclosed))
    return "".join(tokens[:cut]) + closing, "".join(unclosed + tokens[cut:])


def _name(tag: str) -> str:
    return re.split(r"[\s/>]", tag[1:], maxsplit=1)[0]
