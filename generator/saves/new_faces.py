"""Another face, for a character whose own does not suit."""

from dataclasses import replace

from generator.common.errors import refuse
from generator.common.names import slug
from generator.content.game import Game
from generator.content.pictures import FACES
from generator.content.pictures.faces import layers_of, tags_by_row
from generator.rules.character import Character
from generator.rules.faces import Artist
from generator.rules.making import CharacterOrder, roll_characters
from generator.saves.files import CharacterFile
from generator.saves.rewriting import edited, laid_out_oddly, replace_files
from generator.saves.yaml_text import Editor, Flow


def another_face(game: Game, character: Character, seed: str) -> dict[str, str]:
    """Return a face that suits the character. A name that tells nothing is lent the tags of a rolled one."""
    if not layers_of(game):
        raise refuse("This game has no drawings to make faces of.", f"Add some in {game.folder.label(FACES)}.")
    sitter = replace(character, seed=seed)
    if tags_by_row(game).keys().isdisjoint(map(slug, (character.name, *character.name.split()))):
        sitter.name = next(roll_characters(game, CharacterOrder(seed))).name
    artist = Artist(game)
    face = artist.portrayed(sitter).face
    return artist.portrayed(sitter).face if face == character.face else face  # An artist does not repeat itself.


def give_face(game: Game, file: CharacterFile, drawings: dict[str, str]) -> None:
    """Write this face in the character's file."""
    if file.saved and file.saved.portrait:
        cause = "This character has a picture of its own, which is printed in place of any face."
        raise refuse(cause, "Delete this line first.", file.saved.where("portrait"))
    face = Flow(drawings)

    def with_face(editor: Editor) -> None:
        if editor.node(["face"]):
            editor.set(["face"], face)
        else:
            editor.add_under("name", {"face": face})

    redrawn = edited(game, file, with_face)
    if not redrawn.saved or redrawn.problems or redrawn.saved.face != face:
        raise laid_out_oddly(file, 'Delete its "face:", and try again.')
    replace_files([(file, redrawn)])
