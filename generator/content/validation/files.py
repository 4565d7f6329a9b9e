"""The pictures and fonts that a game names can be read, and its fonts have its letters."""

from dataclasses import replace

from generator.common.errors import Mistake, Place
from generator.content.files.folder import STYLE_FILE
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import walk
from generator.content.model.entries import Table
from generator.content.pictures import Picture
from generator.content.pictures.cards import CardPictures, unprinted_card_pictures
from generator.content.pictures.spots import spot_pictures
from generator.content.style.css import style_problems
from generator.content.style.fonts import code_letters, font_file, font_files, lacking, missing_glyphs, sibling_fonts
from generator.content.validation.validator import Passage, Validator

_PICTURES = ("picture", "icon", "map", "cover", "light_cover", "emblem", "ornament", "corner", "card_back")
_FONTS = ("display_font", "text_font", "label_font")


def validate(validator: Validator) -> None:
    """Check the fonts and pictures. This must follow the Markdown checks, which find the pictures in the text."""
    before = len(validator.problems)
    _fonts(validator)
    fonts_are_sound = len(validator.problems) == before
    _pictures(validator)
    _players_maps(validator)
    validator.warnings += (replace(problem, warning=True) for problem in validator.game.folder.every_name()[1])
    texts = [(p.text, p.place()) for p in validator.passages if not p.text.isascii() and not _is_picture(p)]
    for picture in validator.pictures.values():
        if isinstance(picture, Picture):
            validator.warnings += picture.warnings
            texts.append((picture.lettering, picture.place))
    if fonts_are_sound:
        labels = "".join(validator.game.labels.words.values()), Place(validator.game.folder.label("labels.yaml"))
        _letters(validator, [*texts, labels])


def _is_picture(passage: Passage) -> bool:
    return passage.field in _PICTURES and not isinstance(passage.part, Table)


def _fonts(validator: Validator) -> None:
    folder, look = validator.game.folder, validator.game.settings.look
    for field in _FONTS:
        with validator.reporting(look.where(field)):
            typeface = getattr(look, field)
            found = font_files(folder, typeface)
            for style, name in sibling_fonts(folder, typeface).items():
                if style in found:
                    continue
                try:
                    font_file(folder, name)  # It was passed over, and reading it again tells why.
                except Mistake as mistake:
                    validator.warnings.append(replace(mistake.at(Place(folder.label(name))), warning=True))


def _pictures(validator: Validator) -> None:
    folder = validator.game.folder
    for passage in filter(_is_picture, validator.passages):
        if not validator.too_many_problems:
            with validator.reporting(passage.place()):
                validator.picture(passage.text)
    for name in CardPictures(folder).paths:
        with validator.reporting(Place(folder.label(name))):
            validator.picture(name)
    validator.warnings += unprinted_card_pictures(folder)
    spots, unusable = spot_pictures(folder)
    validator.pictures |= {picture.name: picture for picture in spots}
    validator.warnings += unusable
    if STYLE_FILE in folder.names():
        validator.problems += style_problems(folder, validator.picture)


def _players_maps(validator: Validator) -> None:
    """Check each map handout that has no picture. It shows the GM's map, so that must have a key to leave out."""
    gm = validator.game.gm
    for adventure in (*gm.notes, *gm.adventures.values()):
        own = validator.pictures.get(adventure.map)
        for handout in adventure.every_handout:
            if handout.kind != "map" or handout.picture:
                continue
            if not adventure.map and not handout.text:
                fix = "Give it one, or give the adventure a map, which it then shows without the key."
                validator.report("This map for the players has no picture.", fix, handout.where())
            elif isinstance(own, Picture) and not own.key_layers:
                cause = (
                    f'The players would see all of "{adventure.map}", since it has no layer named "key" or "secrets".'
                )
                fix = "Give their map a picture of its own: a clean copy, or the same file if it hides nothing."
                validator.report(cause, fix, handout.where())


def _letters(validator: Validator, texts: list[tuple[str, Place | None]]) -> None:
    """Warn once of each letter that the typefaces lack, where it first stands."""
    unreported = set(lacking(validator.game, "".join(text for text, _ in texts)))
    for text, place in texts:
        if not unreported:
            return
        if unreported.isdisjoint(text):
            continue
        in_code = {letter for node in walk(blocks_of(text)) if node.kind == "pre" for letter in node.text}
        covered = in_code & code_letters() if in_code else ()
        if new := [letter for letter in text if letter in unreported and letter not in covered]:
            unreported.difference_update(new)
            validator.warnings += missing_glyphs(validator.game, "".join(new), place and place.find(new[0]))
