"""The pictures and fonts that a game names can be read, and its fonts have its letters."""

from generator.content.card_pictures import card_pictures
from generator.content.glyphs import UNUSUAL, missing_glyphs
from generator.content.meaning.review import Review
from generator.content.model.entries import Table
from generator.content.problems import Place
from generator.content.style import STYLE_FILE, style_problems
from generator.content.typefaces import font_files

_PICTURES = ("picture", "icon", "map", "cover", "light_cover", "emblem", "ornament", "corner", "card_back")
_FONTS = ("display_font", "text_font", "label_font")


def review(review: Review) -> None:
    game, before = review.game, len(review.problems)
    for field in _FONTS:
        with review.reporting(game.settings.look.where(field)):
            font_files(game.folder, getattr(game.settings.look, field))
    fonts_are_sound = len(review.problems) == before
    judged: set[str] = set()  # each letter is warned of once
    for passage in review.passages:
        if passage.field in _PICTURES and not isinstance(passage.part, Table) and not review.swamped:
            with review.reporting(passage.place()):
                review.picture(passage.text)
        elif fonts_are_sound and (new := [c for c in UNUSUAL.findall(passage.text) if c not in judged]):
            judged.update(new)
            review.warnings += missing_glyphs(game, "".join(new), passage.place())
    for name in card_pictures(game.folder).values():
        with review.reporting(Place(game.folder.label(name))):
            review.picture(name)
    if STYLE_FILE in game.folder.names():
        review.problems += style_problems(game.folder)
    if fonts_are_sound:
        labels = "".join(game.labels.words.values())
        review.warnings += missing_glyphs(game, labels, Place(game.folder.label("labels.yaml")))
