"""Entries that start as copies of others: by `like`, or by being only the name of one that is described elsewhere."""

from dataclasses import replace
from typing import Any, TypeVar

from generator.common import limits
from generator.common.errors import Problem
from generator.common.names import key, suggest
from generator.content.game import Game
from generator.content.lookup import Lookup
from generator.content.model.adventures import Adventure
from generator.content.model.base import LEFT_EMPTY, Part, fields_for
from generator.content.model.entries import Entry
from generator.content.secrets import secret_named
from generator.content.yaml.to_model import Findings

P = TypeVar("P", bound=Part)
# These say where a row stands and who wrote it, not what it is.
_NOT_COPIED = {
    "lines",
    "name",
    "table",
    "like",
    "stands_for",
    "pasted_name",
    "keys",
    "weight",
    "range",
    "suits",
    "options",
    "wild",
    "ruling",
    "addition",
}


def with_copies(game: Game, findings: Findings) -> Game:
    """Return the game with every copy filled in from the entry that it copies."""
    # The players' tables come first, since the GM's may copy them but not the other way round.
    copier = _Copier(game, findings)
    settings = game.settings.model_copy(update={"sheet": copier.inside(game.settings.sheet)})
    game = replace(game, tables={name: copier.inside(table) for name, table in game.tables.items()}, settings=settings)
    gm = game.gm
    copier = _Copier(game.for_gm(), findings)
    game = replace(game, gm=replace(gm, tables={name: copier.inside(table) for name, table in gm.tables.items()}))

    def of_adventure(adventure: Adventure) -> Adventure:
        own = _Copier(game.for_gm(adventure), findings)
        return own.inside(adventure).model_copy(update={"tables": tuple(map(own.inside, adventure.tables))})

    done = {adventure: of_adventure(adventure) for adventure in (*gm.notes, *gm.adventures.values())}
    adventures = {name: done[adventure] for name, adventure in gm.adventures.items()}
    notes = tuple(done[note] for note in gm.notes)
    in_pack = done[gm.in_pack] if gm.in_pack else None
    return replace(game, gm=replace(game.gm, adventures=adventures, notes=notes, in_pack=in_pack))


class _Copier:
    def __init__(self, game: Game, findings: Findings) -> None:
        self._game, self._findings = game, findings
        self._words_for_nothing = {key(game.labels("nothing")), "nothing", "none", "no item", "nothing at all", ""}

    @property
    def _lookup(self) -> Lookup:
        return self._game.lookup

    def inside(self, part: P) -> P:
        """Return the part with the copies filled in, in each of its lists of entries."""
        lists = ((name, getattr(part, name)) for name in fields_for(type(part), Entry))
        entries = {name: tuple(map(self._entry, value)) for name, value in lists if value}
        return part.model_copy(update=entries) if entries else part

    def _entry(self, entry: Entry, copying: tuple[Entry, ...] = ()) -> Entry:
        """Return the entry filled in from its model, if it has one. `copying` holds the entries that wait for it."""
        if entry.is_bare and entry.table and key(entry.name.strip("().!-–— ")) in self._words_for_nothing:
            return self._changed(entry, {"kept": False})
        model = self._named_by_like(entry, copying) if entry.like else self._named_by_bare_name(entry)
        if not model or model in copying:
            return self.inside(entry)
        model = self._entry(model, (*copying, entry))
        typed = entry.lines
        # What its table gives it comes before what the model's table gives the model.
        copied = {
            name
            for name in model.model_fields_set - _NOT_COPIED
            if name not in typed
            and LEFT_EMPTY + name not in typed
            and (name in model.lines or name not in entry.model_fields_set)
        }
        changes = {name: getattr(model, name) for name in copied}
        changes["lines"] = {name: model.lines[name] for name in copied & model.lines.keys()} | typed
        if not entry.like:
            changes |= {"name": model.name, "stands_for": model.identity}
        return self.inside(self._changed(entry, changes))

    def _changed(self, entry: Entry, changes: dict[str, Any]) -> Entry:
        # model_copy would keep the cached properties that were worked out from the old fields.
        return type(entry).model_construct(**{name: getattr(entry, name) for name in entry.model_fields_set} | changes)

    def _named_by_like(self, entry: Entry, copying: tuple[Entry, ...]) -> Entry | None:
        """Return the entry that `like` names. If there is none, or it leads to a loop, report that and return None."""
        model, place = self._lookup.given(entry.like, besides=entry), entry.where("like")
        if not model and self._findings.too_many_problems:
            return None
        if not model:
            names = (other.name for other in self._lookup.entries if other is not entry)
            self._findings.problems.append(
                secret_named(self._game, entry.like, place)
                or Problem(
                    f'There is no other entry "{entry.like}".', suggest(entry.like, names), place, missing=entry.like
                )
            )
            self._findings.incomplete.add(entry.where())
            self._findings.unread.append(entry.name)
        elif model in copying or len(copying) >= limits.CHAIN:
            cause = f"These entries copy each other in a loop, or over {limits.CHAIN} deep."
            self._findings.problems.append(Problem(cause, "Write one of them out in full.", place))
            return None
        return model

    def _named_by_bare_name(self, entry: Entry) -> Entry | None:
        """Return the described entry that a bare name stands for, if it stands for one.

        In a list of words, a name is only a word. Where characters gain it, it is the thing of that name.
        """
        is_foe = self._game.adventure is not None and entry in self._game.adventure.foes
        if not entry.is_bare or not (entry.table or is_foe):
            return None
        model = self._lookup.given(entry.name, besides=entry)
        if not model:
            return None
        names_its_table = key(model.name) != key(entry.name)
        if names_its_table or is_foe:
            return model
        if model.is_bare or not (self._lookup.is_gainable(entry) and self._lookup.is_described(model)):
            return None
        is_stat = key(model.table) == key(self._game.settings.stats)
        is_another_kind = key(entry.kind) not in ("", key(model.kind))
        return None if is_stat or is_another_kind else model
