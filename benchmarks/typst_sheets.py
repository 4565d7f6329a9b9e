"""The same characters for Typst to set. Preparing them is not timed."""

import json
import shutil
import sys
from functools import cache, partial
from pathlib import Path

from generator.common.names import slug
from generator.content.game import Game
from generator.content.style.fonts import font_files
from generator.rules.character import Character
from generator.views.characters import CharacterView, HeldView
from generator.views.plain_text import plain_text
from generator.views.rules import check_roll

# Untagged, as our sheets are.
_COMPILE = (
    "import typst; "
    "typst.compile('sheet.typ', output='typst.pdf', font_paths=['.'], ignore_system_fonts=True, pdf_tags=False)"
)


def prepare(game: Game, party: list[Character], folder: Path) -> list[str]:
    """Write Typst's inputs in the folder, and return the command to run there."""
    settings, plain = game.settings, partial(plain_text, game)
    look = settings.look

    def entry(held: HeldView) -> dict[str, object]:
        extras = [(detail.label, " • ".join(detail.lines)) for detail in held.about.details]
        extras += [*held.choices, *((label, f"{part.name}. {plain(part.about.text)}") for label, part in held.parts)]
        return {"name": held.name, "text": plain(held.about.text), "boxes": dict(held.boxes), "extras": extras}

    @cache
    def drawing(name: str) -> str:
        file = f"{slug(name)}.svg"
        (folder / file).write_bytes(game.folder.read(name))
        return file

    def character(one: Character) -> dict[str, object]:
        view = CharacterView(game, one)
        return {
            **{field: getattr(one, field) for field in ("name", "level", "seed", "number", "notes")},
            "face": [drawing(name) for name in view.face],
            "stats": [(stat.name, stat.text, game.stats[stat.key].text) for stat in view.stats],
            "values": [(v.name, v.text, game.values[v.key].text) for v in view.values if v.key in ("hp", "money")],
            "rolls": [roll[:3] for roll in (*view.rolls, *view.check_rolls)],
            "attacks": [
                entry(a.held)
                | {"name": a.name, "roll": a.roll, "damage": a.damage, "stat": a.stat or ""}
                | ({"text": ""} if a.held.kind else {})
                for a in view.attacks
            ],
            "features": [entry(feature) for feature in view.features],
            "items": [entry(item) for item in view.items if all(a.held is not item for a in view.attacks)],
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
    (folder / "corner.svg").write_bytes(game.folder.read(look.corner))
    for typeface in (look.display_font, look.text_font, look.label_font):
        for file in font_files(game.folder, typeface).values():
            (folder / file.name).write_bytes(file.data)
    return [sys.executable, "-c", _COMPILE]
