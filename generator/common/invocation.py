"""Messages name commands and options one way. Here they take the form that works where the user is."""

import os
import re
from pathlib import Path

PROGRAM = "saddlestitch"
# The Makefile has a variable for each.
_VARIABLES = {f"--{name}": name.upper() for name in ("game", "paper", "variant", "count", "level", "seed", "players")}
_VARIABLES |= {"--marks": "MARKS", "--edition": "EDITION", "--adventure": "NAME"}

_QUOTED = r'"[^"\n]*"'
_VALUE = rf"(?:{_QUOTED}|[A-Z]+\b|-?\d[\w-]*)"
_OPTION = rf"(--[a-z][a-z-]*)(?: ({_VALUE}))?"
_COMMAND = rf"{PROGRAM}(?P<command> [a-z-]+(?: {_OPTION}| {_VALUE})*)"
# Quoted text is the user's own or another program's. The options of a whole command are right as they stand.
_MENTION = rf"{_QUOTED}|`[^`]*`|(?<!\S)(?:{_COMMAND}|(?P<options>{_OPTION}(?: {_OPTION})*))"


def make_seed() -> str | None:
    """Return the seed that the Makefile draws for all the commands of a run, or None when not under make."""
    return os.environ.get("SADDLESTITCH_MAKE_SEED")


def program() -> str:
    """Return what the user must type to run this program."""
    import shutil
    import sysconfig

    if not make_seed() and shutil.which(PROGRAM):
        return PROGRAM
    path = Path(sysconfig.get_path("scripts"), PROGRAM)
    shown = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    return f'"{shown}"' if " " in shown else shown


def as_typed_here(text: str, is_advice: bool = True) -> str:
    """Return the text with its commands and options as the user must type them.

    Outside advice, two dashes may start anything, such as a name in CSS, so only make's variables are put in.
    """

    def reworded(mention: re.Match[str]) -> str:
        if mention["command"]:
            return program() + mention["command"]
        if not mention["options"] or not make_seed():
            return mention[0]
        options = re.findall(_OPTION, mention[0])
        words = [f"{_VARIABLES[name]}={value or '…'}" for name, value in options if name in _VARIABLES]
        if flags := " ".join(f"{name} {value}".strip() for name, value in options if name not in _VARIABLES):
            quote = "'" if '"' in flags else '"'
            words.append(f"FLAGS={quote}{flags}{quote}" if is_advice else flags)
        return " ".join(words)

    return re.sub(_MENTION, reworded, text)
