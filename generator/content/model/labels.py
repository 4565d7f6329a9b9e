"""The words that the templates print. A game's labels.yaml replaces any of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import yaml

from generator.common import bundled
from generator.common.errors import Problem
from generator.common.names import key, suggest
from generator.content.yaml.nodes import Fields, Raw

_BLANK = re.compile(r"\{(\w+)\}")
_RETIRED = (key("site_about_screen"),)  # no page prints these, but a game that translated them must still open


@dataclass(frozen=True)
class Labels:
    words: Mapping[str, str]

    def __call__(self, label: str, /, **blanks: object) -> str:
        return _BLANK.sub(lambda match: str(blanks.get(match[1], match[0])), self.words[label])

    def listed(self, label: str) -> list[str]:
        """Return the words of a label that is a list with commas, in lower case."""
        return self.words[label].lower().replace("’", "'").replace(",", " ").split()


@cache
def default_labels() -> dict[str, str]:
    return dict(yaml.load((bundled.TEMPLATES / "labels.yaml").read_bytes(), yaml.CBaseLoader))


def read_labels(root: Raw | None, problems: list[Problem]) -> Labels:
    """Return the default labels, with those of the game's labels.yaml in their place if it has one."""
    own = {} if root is None else dict(_replacements(root, problems))
    return Labels(default_labels() | own)


def _replacements(root: Raw, problems: list[Problem]) -> Iterator[tuple[str, str]]:
    if not isinstance(root, Fields):
        problems.append(Problem("Labels are keys and values.", 'Write them like "level: Niveau".', root.place))
        return
    defaults = default_labels()
    spelled = {key(name): name for name in defaults}
    for typed, node in root.items():
        if key(typed) in _RETIRED:
            continue
        name = spelled.get(key(typed))
        words = node if isinstance(node, str) else node.typed  # YAML reads a label like {name} as a mapping.
        if not name:
            problems.append(Problem(f'There is no label "{typed}".', suggest(typed, defaults), typed.place))
        elif not words:
            problems.append(Problem(f'The label "{typed}" needs text.', f"Such as: {defaults[name]}", typed.place))
        elif set(_BLANK.findall(str(words))) != set(_BLANK.findall(defaults[name])):
            fix = f"Keep the words in braces as they are in: {defaults[name]}"
            problems.append(Problem(f'The label "{typed}" has the wrong blanks.', fix, typed.place))
        else:
            yield name, str(words)
