"""Opening a game, and finding the mistakes that show only when its rules, pictures and templates are used."""

from collections.abc import Sequence

from generator.common.errors import Place, Problem, UserError
from generator.common.names import suggest
from generator.content.extent import Extent
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.content.loader import load_game
from generator.content.pictures.cards import misnamed_card_pictures
from generator.content.pictures.faces import face_problems
from generator.content.style.own_templates import REPLACEABLE, TEMPLATES_FOLDER, own_templates
from generator.rules.adventures import rolled_adventure
from generator.rules.making import CharacterOrder, deal_stack, roll_characters
from generator.rules.odds import odds_table
from generator.views.as_json import as_json

_TRIAL_CHARACTERS = 20
_TRIAL_LEVEL = 5


def open_game(
    folder: GameFolder, variants: Sequence[str] = (), strict: bool = False, extent: Extent = Extent.ADVENTURES_APART
) -> Game:
    """Load the game with its variants."""
    game = load_game(folder, extent=extent).with_variants(variants)
    if strict and game.warnings:
        raise UserError(*game.warnings)
    return game


def try_rules(game: Game) -> None:
    """Make characters, roll adventures and count odds, and raise UserError if any of that fails.

    Some mistakes, such as a formula that divides by a stat of 0, show only then.
    """
    changing = (name for name, variant in game.settings.variants.items() if variant.changes)
    for played in (game, *(game.with_variants([name]) for name in changing)):
        for level in _trial_levels(played):
            for character in roll_characters(played, CharacterOrder("check", _TRIAL_CHARACTERS, level)):
                as_json(played, character)
    for adventure in filter(game.gm.is_sound, game.gm.adventures.values()):
        rolled_adventure(game, adventure, "check")
    for check in game.settings.checks:
        odds_table(check, (), game.largest_die)


def _trial_levels(game: Game) -> list[int]:
    if game.settings.level_up:
        return [1, _TRIAL_LEVEL]
    return [1] if game.has_characters else []


def try_pictures(game: Game) -> list[Problem]:
    """Return the pictures' warnings, or raise UserError for a drawing that cannot be printed."""
    problems = [*face_problems(game), *misnamed_card_pictures(game)]
    if not all(problem.warning for problem in problems):
        raise UserError(*problems)
    return problems


def try_templates(game: Game) -> list[Problem]:
    """Print every document and return the warnings, or raise UserError for a template that fails."""
    from generator.documents.builder import Builder  # Few games need these slow imports.
    from generator.documents.catalog import every_job
    from generator.pages.paper import PrintOptions
    from generator.pages.site import site

    builder = Builder()
    party = list(deal_stack(game, CharacterOrder("check", 2))) if game.has_characters else []
    builder.build_all(every_job(game, PrintOptions(), party, "check"))
    site(game.for_players, party, {"book": b""})
    own = {name: game.folder.read(f"{TEMPLATES_FOLDER}/{name}") for name in own_templates(game.folder)}
    problems = list(builder.warnings)
    for name in own:
        if name not in REPLACEABLE and not any(name.encode() in data for data in own.values()):
            place = Place(game.folder.label(f"{TEMPLATES_FOLDER}/{name}"))
            problems.append(Problem("No template has this name.", suggest(name, REPLACEABLE), place, True))
    return problems
