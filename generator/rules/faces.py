"""Choosing a portrait's drawings, one from each layer, to suit a character and each other."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random

from generator.common.names import slug
from generator.content.game import Game
from generator.content.pictures.faces import FaceDrawing, FaceLayer, layers_of, tags_by_row
from generator.rules.character import Character

Face = dict[FaceLayer, FaceDrawing]
_TABLEFUL = 12  # Among so many faces in a row, a drawing is not used twice while its layer has another.
_TRIES = 20


def files_of(game: Game, face: Mapping[str, str]) -> tuple[str, ...]:
    """Return the paths of the face's drawings, from back to front."""
    named = (layer.drawings.get(slug(face.get(layer.name, ""))) for layer in layers_of(game).values())
    return tuple(drawing.path for drawing in named if drawing)


class Artist:
    """A maker of faces. It remembers those that it has made, so that the next is unlike them."""

    def __init__(self, game: Game) -> None:
        self._layers, self._tags = list(layers_of(game).values()), tags_by_row(game)
        self._seen: set[tuple[FaceDrawing, ...]] = set()
        self._last_used: dict[FaceDrawing, int] = {}
        self._count = 0
        drawings = {layer: layer.drawings.values() for layer in self._layers}
        self._asked = {
            layer: frozenset(word for one in own for word in one.cues | one.needs | one.bars)
            for layer, own in drawings.items()
        }
        self._given = {layer: frozenset(word for one in own for word in one.words) for layer, own in drawings.items()}
        self._following = [layer for layer in self._layers if self._only_follows(layer)]
        self._options = cache(_options)

    def portrayed(self, character: Character) -> Character:
        """Give the character a face, and return it.

        Faces have dice of their own, so drawings never change who a seed gives.
        """
        if self._layers:
            character.face = self._new_face(self._facts_of(character), f"{character.seed}/{character.number}")
        return character

    def likeness(self, rows: Sequence[str]) -> dict[str, str]:
        """Return the face of somebody in a table, who is the first of the rows. It is the same in every adventure."""
        return self._new_face(self._facts(rows), slug(rows[0]))

    def mended(self, character: Character, kept: Face, lost: list[FaceLayer]) -> dict[str, str]:
        """Return the face with stand-ins for its lost layers.

        A layer that only follows others, as a neck does a head, follows them still.
        """
        facts, dice = self._facts_of(character), Random(f"{character.seed}/{character.number}")
        face = self._completed(kept, lost, facts, dice)
        leading = {layer: one for layer, one in face.items() if layer not in self._following}
        words = facts.union(*(one.words for one in leading.values()))
        suited = {layer: one for layer, one in face.items() if layer in leading or one.cues & words}
        return _names_of(self._completed(suited, self._following, facts, dice))

    def _facts(self, rows: Iterable[str]) -> set[str]:
        """Return the rows' names and tags, which are the words that drawings ask for."""
        named = set(map(slug, rows))
        return named.union(*(self._tags.get(row, ()) for row in named))

    def _facts_of(self, character: Character) -> set[str]:
        """Return the words that describe the character.

        A name's words count only by their tags, or Ada Gray would have gray hair.
        """
        facts = self._facts([*character.notes.values(), *(held.entry.name for held in character.held_entries)])
        return facts.union(*(self._tags.get(slug(word), ()) for word in (character.name, *character.name.split())))

    def _new_face(self, facts: set[str], seed: str) -> dict[str, str]:
        dice = Random(f"{seed}/face")
        for _ in range(_TRIES):
            face = self._completed({}, self._layers, facts, dice)
            if tuple(face.values()) not in self._seen:
                break
        self._seen.add(tuple(face.values()))
        self._count += 1
        self._last_used |= dict.fromkeys(face.values(), self._count)
        return _names_of(face)

    def _completed(self, kept: Face, layers: list[FaceLayer], facts: set[str], dice: Random) -> Face:
        """Return the kept drawings, with more from these layers.

        First come those that the character calls for, then those that are free, and last what those call for in turn.
        """
        face = dict(kept)
        facts = facts.union(*(one.words for one in kept.values()))
        barred = set[str]().union(*(one.bars for one in kept.values()))
        for is_free in (False, True, False):
            for layer in layers:
                if layer in face:
                    continue
                called, free = self._options(layer, self._asked[layer] & facts, self._given[layer] & barred)
                if called or (is_free and free and (kept or dice.random() < layer.chance)):
                    drawing = dice.choice(self._freshest(called or free))
                    face[layer] = drawing
                    facts |= drawing.words
                    barred |= drawing.bars
        return {layer: face[layer] for layer in self._layers if layer in face}

    def _only_follows(self, layer: FaceLayer) -> bool:
        """Say whether every drawing of the layer waits for a cue, and some cue comes from another layer."""
        others = set[str]().union(*(words for other, words in self._given.items() if other is not layer))
        cues = [one.cues for one in layer.drawings.values()]
        return all(cues) and not all(map(others.isdisjoint, cues))

    def _freshest(self, drawings: list[FaceDrawing]) -> list[FaceDrawing]:
        """Return the drawings that were not used lately, or else the half that were used longest ago."""
        last, long_ago = self._last_used, max(0, self._count + 1 - _TABLEFUL)
        fresh = [one for one in drawings if last.get(one, 0) <= long_ago]
        return fresh or sorted(drawings, key=last.__getitem__)[: len(drawings) // 2 + 1]


def _options(layer: FaceLayer, facts: frozenset[str], barred: frozenset[str]) -> tuple[list[FaceDrawing], ...]:
    """Return the layer's drawings that the facts call for, and those that are free to be used."""
    fitting = [d for d in layer.drawings.values() if d.needs <= facts and not (d.bars & facts or d.words & barred)]
    return [one for one in fitting if one.cues & facts], [one for one in fitting if not one.cues]


def _names_of(face: Face) -> dict[str, str]:
    return {layer.name: drawing.name for layer, drawing in face.items()}
