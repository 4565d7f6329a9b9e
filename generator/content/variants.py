"""What a variant's `set` replaces.

The game is read a second time, with the variant's values in place of the typed ones. So they are checked as any others
are, and copies and ranges follow them.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from generator.common.errors import Mistake, Problem
from generator.common.names import by_key, key, suggest
from generator.content.figures import field_called, keys_of, owners, unknown_name
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.settings import Settings, Value, Variant
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar


@dataclass
class Replacement:
    """One line of a `set`."""

    typed: str  # its path
    owner: Part  # as the game without the variant has it
    keys: list[str]  # from the owner down to the field
    value: Raw
    is_made: bool = False

    def make_in(self, root: Raw) -> None:
        """Put the value in its place, if the owner is among these nodes."""
        node = root if isinstance(self.owner, Settings) else _written_out(self.owner, root)
        if not isinstance(node, Fields) or node.place != self.owner.where():
            return
        known: object = self.owner
        for name in self.keys[:-1]:
            # A table need not have settings in game.yaml yet.
            known = by_key(known.items()).get(key(name)) if isinstance(known, dict) else _inside(known, name)
            node = self._mapping(node, name, known)
        self._put(node, self.keys[-1], self.value)
        self.is_made = True

    def _mapping(self, node: Fields, name: str, known: object) -> Fields:
        """Return the mapping under this key. One that was left out, or typed as a bare name, is written out first."""
        typed = by_key(node.items()).get(key(name))
        if isinstance(typed, Fields):
            return typed
        place = self.value.place
        mapping = fields(place)
        if isinstance(typed, Scalar) and isinstance(known, Part) and known.bare:
            self._put(mapping, known.bare, typed)
        elif isinstance(known, dict):
            for label, value in known.items():
                if isinstance(value, int | str):
                    self._put(mapping, label, scalar(str(value), place))
        self._put(node, name, mapping)
        return mapping

    def _put(self, node: Fields, name: str, value: Raw) -> None:
        spelling = next((typed for typed in node if key(typed) == key(name)), name)
        # A mistake in the value is told at its key's line, so the key is replaced too.
        replaced = {(scalar(spelling, value.place) if typed == spelling else typed): was for typed, was in node.items()}
        node.clear()
        node.update(replaced | {scalar(spelling, value.place): value})

    def not_made(self) -> Problem:
        cause = f'A variant cannot change "{self.typed}", because of the way it is typed at {self.owner.where()}.'
        return Problem(cause, "Write it there in YAML, with its keys one to a line.", self.value.place)


def replacements(game: Game, variants: Iterable[Variant], problems: list[Problem]) -> list[Replacement]:
    """Return what these variants set, and add a problem for each path that leads to no field."""
    found = []
    for variant in variants:
        for path, value in variant.changes.items():
            try:
                found.append(Replacement(path, *_target(game, path), value))
            except Mistake as mistake:
                problems.append(mistake.at(value.place))
    return found


def _target(game: Game, path: str) -> tuple[Part, list[str]]:
    """Return the part that the path names, and the keys that lead from it to the field."""
    parts, rest = next((found for one in (game, *game.gm_scopes) if (found := owners(one, path))[0]), ([], ""))
    if not parts:
        raise unknown_name(game, path) if "." in path else _no_field(path)
    keys = rest.split(".")
    if key(keys[0]) == "name":
        raise Mistake("A variant cannot change a name, since references use it.", "Use `saddlestitch rename`.")
    having = [part for part in parts if field_called(part, keys[0])] or parts
    # A bare name that stands for another entry must go on doing so.
    described = [part for part in having if not getattr(part, "stands_for", None)] or having
    part = next((part for part in described if field_called(part, keys[0]) in part.lines), described[0])
    known: object = part
    for name in keys:
        known = _inside(known, name)
    if under := _place_in_settings(game.settings, part):
        return game.settings, [*under, *keys]
    return part, keys


def _no_field(path: str) -> Mistake:
    return Mistake(f'"{path}" does not say what to change.', f"Add a dot and the key, like {path}.damage: d6")


def _place_in_settings(settings: Settings, part: Part) -> list[str]:
    """Return the keys of game.yaml that the part's own keys go under, if it is known by such a key."""
    if isinstance(part, Table):
        return ["tables", part.name]
    if isinstance(part, Value):
        return ["values", next(name for name, value in settings.values.items() if value is part)]
    return []


def _inside(known: object, name: str) -> object:
    """Return what the game has under this key of a part or a mapping. Raise Mistake if there is no such key."""
    if isinstance(known, Part) and (field := field_called(known, name)):
        return getattr(known, field)
    if isinstance(known, dict) and key(name) in map(key, known):
        return by_key(known.items())[key(name)]
    keys = keys_of(known) if isinstance(known, Part) else known if isinstance(known, dict) else {}
    raise Mistake(f'There is no "{name}" there to replace.', suggest(name, keys) if keys else "Set the whole of it.")


def _written_out(part: Part, node: Raw) -> Fields | None:
    """Return the node that the part was read from, if it is this one or below it. A bare name becomes a mapping."""
    name = key(part.pasted_name or part.name if isinstance(part, Entry) else getattr(part, "name", ""))
    if isinstance(node, Fields) and node.place == part.where() and key(str(by_key(node.items()).get("name"))) == name:
        return node
    if isinstance(node, Items):
        for at, item in enumerate(node):
            if isinstance(item, Scalar) and item.place == part.where() and key(item) == name:
                node[at] = fields(item.place, name=item)
    children = node.values() if isinstance(node, Fields) else node if isinstance(node, Items) else ()
    return next(filter(None, (_written_out(part, child) for child in children)), None)
