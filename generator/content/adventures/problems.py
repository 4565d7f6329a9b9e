"""Keeping the problems of an adventure, or of one of the GM's notes, to the documents that print it.

A problem belongs to the file that it is in. One in any other file is the whole game's.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from generator.common.errors import Place, Problem, UserError, errors_in, in_order
from generator.content.adventures.files import by_pdf_name, is_adventure
from generator.content.extent import Extent
from generator.content.files.content_files import MARKDOWN_SUFFIXES, ContentFile
from generator.content.files.folder import YAML_SUFFIXES, GameFolder
from generator.content.files.gm_folders import is_for_gm
from generator.content.game import Game
from generator.content.model.adventures import Adventure
from generator.content.validation import validate_game
from generator.content.yaml.to_model import Findings

_IN_PACK = "adventure"


def with_problems_apart(
    game: Game, files: Mapping[str, ContentFile], findings: Findings, problems: tuple[Problem, ...], extent: Extent
) -> tuple[Game, tuple[Problem, ...]]:
    """Return the game with each adventure's problems in `gm.problems`, and the problems that are left."""
    rest, broken = problems, set[str]()
    while more := {_stem_of(game.folder, error.place) for error in errors_in(rest)} - {""}:
        broken |= more
        game, _ = _shared_out(_with_stand_ins(game, files, more), rest)
        # Text that could not be read excuses any name in it, and so may have hidden a mistake elsewhere.
        found = (*findings.problems, *validate_game(game, Findings(), extent))
        rest = in_order(problem for problem in found if _stem_of(game.folder, problem.place) not in broken)
    if errors_in(rest):
        is_news = all(_stem_of(game.folder, error.place) for error in errors_in(problems))
        raise UserError(*problems, *(rest if is_news else ()))
    return _shared_out(game, rest)


def _stem_of(folder: GameFolder, place: Place | None) -> str:
    """Return the key that `content_files` gives this place's file, or nothing if it is no adventure or note."""
    if not place or not PurePath(place.file).is_relative_to(folder.label("")):
        return ""
    path = PurePath(place.file).relative_to(folder.label(""))
    name, suffix = path.as_posix().lower(), path.suffix.lower()
    if suffix in MARKDOWN_SUFFIXES and is_for_gm(name):
        return name
    stem = name.removesuffix(suffix)
    return stem if suffix in YAML_SUFFIXES and is_adventure(stem) else ""


def _by_stem(game: Game) -> dict[str, Adventure]:
    return {_stem_of(game.folder, one.where()): one for one in (*game.gm.notes, *game.gm.adventures.values())}


def _with_stand_ins(game: Game, files: Mapping[str, ContentFile], stems: Iterable[str]) -> Game:
    """Add an adventure for each of these files that gave none, so that asking for it leads to its errors."""
    gm = game.gm
    stand_ins = {stem: _stand_in(game.folder, stem, files.get(stem)) for stem in sorted({*stems} - {*_by_stem(game)})}
    notes = (note for stem, note in stand_ins.items() if not is_adventure(stem))
    adventures = {**gm.adventures, **by_pdf_name(stand_ins, Findings())}  # of two with one name, the broken one
    in_pack = stand_ins.get(_IN_PACK, gm.in_pack)
    return replace(game, gm=replace(gm, notes=(*gm.notes, *notes), adventures=adventures, in_pack=in_pack))


def _stand_in(folder: GameFolder, stem: str, file: ContentFile | None) -> Adventure:
    """Return an adventure that holds only the file's text, since the GM's tables may use its names for rolls."""
    name = stem if stem.endswith(MARKDOWN_SUFFIXES) else f"{stem}.yaml"
    text = file.data.decode("utf-8", "replace") if file else ""
    return Adventure.model_construct(name=PurePath(name).stem, text=text, lines={"": Place(folder.label(name))})


def _shared_out(game: Game, problems: Sequence[Problem]) -> tuple[Game, tuple[Problem, ...]]:
    owners, own, rest = _by_stem(game), dict(game.gm.problems), []
    for problem in problems:
        if adventure := owners.get(_stem_of(game.folder, problem.place)):
            own[adventure] = (*own.get(adventure, ()), problem)
        else:
            rest.append(problem)
    return replace(game, gm=replace(game.gm, problems=own)), tuple(rest)
