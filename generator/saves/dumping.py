"""Plain data as YAML that is pleasant to edit."""

import sys
from typing import Any

import yaml

from generator.saves.recording import Record

_HEADER = """\
# A character. Change anything, save, and print it with: saddlestitch sheet THIS-FILE
# A number prints as you type it; "auto" lets the game work it out. Under items, add lines like
#   - Rope                                          the game's own, if it has one
#   - {name: Old Faithful, is: Rope}                the same, with a new name
#   - {name: Pan, damage: d6, text: Cast iron.}     something of your own
"""
_REMEMBERED = "\n# Nothing below needs editing. It is printed only for an entry that has left the game.\n"


class Flow(Record):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Double quotes keep a line break on one line, as \n.
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if data.isprintable() else '"')


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(Flow, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True))


def block(data: object, flow: bool = False) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=sys.maxsize
    )


def inline(data: object) -> str:
    """On one line, and safe inside brackets."""
    return block([data], flow=True).strip()[1:-1]


def file_text(record: Record) -> str:
    text = _HEADER
    for name, value in record.items():
        if value in ([], {}):
            continue
        if name == "remembered":
            text, value = text + _REMEMBERED, {reference: Flow(facts) for reference, facts in value.items()}
        text += "\n" * (name in ("name", "features", "items")) + block({name: value})
    return text
