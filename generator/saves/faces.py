"""The face that a character's file names, in the drawings that the game has today."""

from generator.common.errors import Problem
from generator.common.names import slug, suggest
from generator.content.game import Game
from generator.content.pictures.faces import layers_of
from generator.rules.character import Character
from generator.rules.faces import Artist
from generator.saves.model import SavedCharacter


def restored_face(game: Game, saved: SavedCharacter, character: Character, problems: list[Problem]) -> dict[str, str]:
    """Return the face that the file names, by layer. Only a drawing that has left the game is replaced."""
    if not saved.face or saved.portrait or not (layers := layers_of(game)):
        return {}
    kept, lost = {}, []
    for part, name in saved.face.items():
        if not (layer := layers.get(slug(part))):
            cause = f'Faces in this game have no "{part}", so it is left out.'
            fix = suggest(part, (one.name for one in layers.values()))
        elif drawing := layer.drawings.get(slug(name)):
            kept[layer] = drawing
            continue
        elif slug(name) in ("", "none", "no"):
            continue
        else:
            lost.append(layer)
            cause = f'There is no drawing "{name}" for "{layer.name}", so another stands in.'
            fix = suggest(name, (one.name for one in layer.drawings.values()))
        problems.append(Problem(cause, fix, saved.where("face"), warning=True))
    return Artist(game).mended(character, kept, lost)
