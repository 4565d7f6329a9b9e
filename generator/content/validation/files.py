"""The pictures and fonts that a game names can be read, and its fonts have its letters."""

from generator.common.errors import Place
from generator.content.fonts import UNUSUAL, font_files, missing_glyphs
from generator.content.model.entries import Table
from generator.content.pictures import card_pictures
from generator.content.style import STYLE_FILE, style_problems
from generator.content.validation.validator import Validator

_PICTURES = ("picture", "icon", "map", "cover", "light_cover", "emblem", "ornament", "corner", "card_back")
_FONTS = ("display_font", "text_font", "label_font")


def validate(validator: Validator) -> None:
    game, before = validator.game, len(validator.problems)
    for field in _FONTS:
        with validator.reporting(game.settings.look.where(field)):
            font_files(game.folder, getattr(game.settings.look, field))
    fonts_are_sound = len(validator.problems) == before
    judged: set[str] = set()  # each letter is warned of once
    for passage in validator.passages:
        if passage.field in _PICTURES and not isinstance(passage.part, Table) and not validator.too_many_problems:
            with validator.reporting(passage.place()):
                validator.picture(passage.text)
        elif fonts_are_sound and (new := [c for c in UNUSUAL.findall(passage.text) if c not in judged]):
            judged.update(new)
            validator.warnings += missing_glyphs(game, "".join(new), passage.place())
    for name in card_pictures(game.folder).values():
        with validator.reporting(Place(game.folder.label(name))):
            validator.picture(name)
    if STYLE_FILE in game.folder.names():
        validator.problems += style_problems(game.folder)
    if fonts_are_sound:
        labels = "".join(game.labels.words.values())
        validator.warnings += missing_glyphs(game, labels, Place(game.folder.label("labels.yaml")))
