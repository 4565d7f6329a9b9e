"""The same characters for Typst to set. Preparing them is not timed."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

from generator.cli import terminal
from generator.content.dice import signed
from generator.content.game import Game
from generator.content.typefaces import font_files
from generator.pages.wording import check_roll
from generator.rules.character import Character, Holding
from generator.rules.sums import Sums

# Untagged, as our sheets are.
_COMPILE = (
    "import typst; "
    "typst.compile('sheet.typ', output='typst.pdf', font_paths=['.'], ignore_system_fonts=True, pdf_tags=False)"
)


def prepare(game: Game, party: list[Character], folder: Path) -> list[str]:
    """Gives the command to run in the folder."""
    settings, plain = game.settings, partial(terminal.plain, game)
    look = settings.look

    def holding(sums: Sums, held: Holding) -> dict[str, object]:
        extras = [(label, " • ".join(lines)) for label, lines in held.entry.details.items()]
        extras += [(held.entry.improves.label, held.target)] if held.entry.improves else []
        extras += [
            *held.notes.items(),
            *((label, f"{p.name}. {plain(p.entry.text)}") for label, p in held.parts.items()),
        ]
        return {"name": held.name, "text": plain(held.entry.text), "boxes": sums.boxes(held), "extras": extras}

    def character(one: Character) -> dict[str, object]:
        sums = Sums(game, one)
        attacks = sums.attacks()
        return {
            **{field: getattr(one, field) for field in ("name", "level", "seed", "number", "notes")},
            "stats": [(stat.name, signed(sums.number(key)), stat.text) for key, stat in game.stats.items()],
            "values": [
                (game.values[k].name, game.amount(sums.number(k), k), game.values[k].text) for k in ("hp", "money")
            ],
            "rolls": [(roll.name, roll.text, str(sums.sheet_roll(roll))) for roll in settings.sheet.rolls]
            + [(c.name, s, check_roll(game, c, sums.number(s))) for c in settings.checks for s in c.stats],
            "attacks": [
                holding(sums, a.holding)
                | {"name": a.name, "roll": check_roll(game, settings.checks[0], a.bonus), "damage": str(a.damage)}
                | {"stat": a.stat.name if a.stat else "", **({"text": ""} if a.holding.kind else {})}
                for a in attacks
            ],
            "features": [holding(sums, feature) for feature in one.features],
            "items": [holding(sums, item) for item in one.items if all(a.holding is not item for a in attacks)],
        }

    checks = [
        {
            "name": check.name,
            "roll": check_roll(game, check),
            "text": check.text,
            "bands": [{"range": str(band.range), "name": band.name, "text": band.text} for band in check.bands],
        }
        for check in settings.checks
    ]
    data = {"title": settings.title, "ink": look.ink, "accent": look.accent, "tint": look.tint, "checks": checks}
    data |= {"reminders": plain(settings.sheet.text), "party": [character(one) for one in party]}
    (folder / "party.json").write_text(json.dumps(data), "utf-8")
    shutil.copy(Path(__file__).with_name("sheet.typ"), folder)
    for picture in ("emblem", "corner"):
        (folder / f"{picture}.svg").write_bytes(game.folder.read(getattr(look, picture)))
    for typeface in (look.display_font, look.text_font, look.label_font):
        for file in font_files(game.folder, typeface).values():
            (folder / file.name).write_bytes(file.data)
    return [sys.executable, "-c", _COMPILE]
