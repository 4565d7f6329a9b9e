"""Groups of options that several commands share, and the reporting that --strict governs."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli.messages import note, report
from generator.common.errors import Problem, UserError, errors_in, in_order, refuse
from generator.common.invocation import make_seed
from generator.content.extent import Extent

if TYPE_CHECKING:
    from generator.content.files.folder import GameFolder
    from generator.content.game import Game
    from generator.pages.paper import PrintOptions
    from generator.press.store import Store
    from generator.rules.making import CharacterOrder

STACK = 6
_COMMON = "Common options"


def _game_names() -> list[str]:
    from generator.content.files.project import content_folder, games_in

    return list(games_in(content_folder(None)))


class PaperOption(StrEnum):
    letter = "letter"
    a4 = "a4"


@dataclass(frozen=True)
class CommonOptions:
    game: Annotated[
        str | None, Option(metavar="NAME", help="Which game.", autocompletion=_game_names, rich_help_panel=_COMMON)
    ] = None
    content: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="A folder of games. By default the project's content, or else the bundled ones.",
            rich_help_panel=_COMMON,
        ),
    ] = None
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where outputs go. By default, the project's build.", rich_help_panel=_COMMON),
    ] = None
    paper: Annotated[
        PaperOption | None,
        Option(case_sensitive=False, help="By default, the game's own.", rich_help_panel=_COMMON),
    ] = None
    variant: Annotated[
        list[str] | None, Option(metavar="NAME", help="Turn on an optional rule.", rich_help_panel=_COMMON)
    ] = None
    edition: Annotated[
        str | None, Option(metavar="NAME", help="Use the game as it was in this edition.", rich_help_panel=_COMMON)
    ] = None
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.", rich_help_panel=_COMMON)] = False

    def out_folder(self) -> Path:
        from generator.content.files.project import BUILD, in_project

        return self.out or in_project(BUILD)

    def store(self, saves: bool = True) -> "Store":
        from generator.content.files.project import CACHE
        from generator.press.store import Store

        return Store(self.out_folder() / CACHE, saves=saves)

    def folder(self) -> "GameFolder":
        [folder] = self.folders([self.game])
        return folder

    def folders(self, names: Iterable[str | None]) -> list["GameFolder"]:
        from generator.content.files.project import find_game, stands_in

        folders = [find_game(name, self.content) for name in names]
        if not (self.content or self.edition) and (
            bundled := [folder.path.name for folder in folders if stands_in(folder)]
        ):
            note(f"Using the bundled {', '.join(bundled)}, since no copy of yours was found from this folder.")
        if self.edition is None:
            return folders
        from generator.saves.editions import open_edition

        return [open_edition(folder.path.name, self.edition) for folder in folders]

    def refuse_edition(self) -> None:
        """Refuse --edition, for a command that writes a game's files."""
        if self.edition is not None:
            fix = "Leave out --edition. To edit one, start a game from its file: saddlestitch new NAME --from FILE"
            raise refuse("This command does not work on an edition, which never changes.", fix)

    def open(self, folder: "GameFolder | None" = None, extent: Extent = Extent.ADVENTURES_APART) -> "Game":
        """Open the game, and report its warnings."""
        from generator.documents.checking import open_game

        game = open_game(folder or self.folder(), self.variant or (), self.strict, extent)
        report(game.warnings)
        errors = errors_in(game.gm.problems_of(game.gm.problems))
        for file in sorted({error.place.file for error in errors if error.place}):
            note(f"{file} has a mistake, which stops only what prints it. To see every mistake: saddlestitch check")
        return game

    def warn(self, warnings: Iterable[Problem]) -> None:
        """Report the warnings, or under --strict raise them as a UserError."""
        found = in_order(warnings)
        if found and self.strict:
            raise UserError(*found)
        report(found)


@dataclass(frozen=True)
class InkOptions:
    low_ink: Annotated[
        bool, Option("--low-ink", help="Lighten covers, card backs and tints. For a shop: a grey inside.")
    ] = False
    large_print: Annotated[bool, Option("--large-print", help="Set text at 14 pt or more.")] = False

    def printing(self, common: CommonOptions, fillable: bool = False) -> "PrintOptions":
        from generator.pages.paper import PrintOptions

        paper = common.paper.value if common.paper else None
        return PrintOptions(paper, self.low_ink, self.large_print, fillable)


Count = Annotated[int, Option(help="How many characters.")]


@dataclass(frozen=True)
class CharacterOptions:
    level: Annotated[int, Option(help="Their level.")] = 1
    seed: Annotated[str | None, Option(help="The same seed gives the same characters. By default, a new one.")] = None
    wishes: Annotated[
        list[str] | None,
        Option("--with", metavar="ENTRY", help="Something that each character must have. Repeatable."),
    ] = None
    names: Annotated[
        list[str] | None,
        Option("--name", metavar="NAME", help="The first character's name. Repeat it for the next."),
    ] = None

    def order(self, count: int) -> "CharacterOrder":
        from generator.rules.making import CharacterOrder, new_seed

        for name in self.names or ():
            if (readable := name.encode(errors="replace").decode()) != name:
                fix = "Type it again, in a terminal that is set to UTF-8."
                raise refuse(f'The name "{readable}" holds a byte that is not a letter in UTF-8.', fix)
        seed = self.seed
        if seed is None:
            seed = make_seed() or new_seed()
        return CharacterOrder(seed, count, self.level, self.wishes or (), self.names or ())
