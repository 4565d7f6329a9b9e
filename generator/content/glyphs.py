"""A warning for letters that none of a game's typefaces can print."""

import re
import unicodedata

from generator.content.game import Game
from generator.content.problems import Place, Problem
from generator.content.typefaces import LAST_RESORT, characters, font_files

# The last-resort typeface has the rest, so most games never open a font here.
UNUSUAL = re.compile(r"[^\s -~\xa0-\xff–—‘’“”…•†−→]")


def missing_glyphs(game: Game, text: str, place: Place | None = None) -> list[Problem]:
    unusual = [c for c in dict.fromkeys(UNUSUAL.findall(text)) if unicodedata.category(c) != "Cf"]
    for typeface in (game.settings.look.label_font, LAST_RESORT) if unusual else ():
        has = characters(font_files(game.folder, typeface)["Regular"])
        unusual = [character for character in unusual if character not in has]
    if not unusual:
        return []
    named = ", ".join(f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})" for c in unusual[:12])
    fix = "Use another character, or put a font that has it in the game's folder and name it as label_font."
    cause = f"None of this game's typefaces has {named}, so it may print as a box."
    return [Problem(cause, fix, place.find(unusual[0]) if place else None, warning=True)]
