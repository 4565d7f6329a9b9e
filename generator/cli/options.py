"""Groups of options that several commands share, and the reporting that --strict governs."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from generator.common.errors import Problem, UserError, in_order

if TYPE_CHECKING:
    from generator.content.folder import GameFolder
    from generator.content.game import Game
    from generator.pages.paper import PrintOptions
    from generator.rules.making import CharacterOrder

STACK = 6
_COMMON = "Common options"


_MOST_SHOWN = 100


def report(problems: Iterable[Problem]) -> None:
    problems = list(problems)
    for problem in problems[:_MOST_SHOWN]:
        heading, newline, rest = str(problem).partition("\n")
        typer.echo(
            typer.style(heading, fg="yellow" if problem.warning else "red", bold=True) + newline + rest + "\n",
            err=True,
        )
    if len(problems) > 1:
        more = f"; the first {_MOST_SHOWN} are above" if len(problems) > _MOST_SHOWN else ""
        typer.echo(f"{len(problems)} problems{more}.", err=True)


class Paper(StrEnum):
    letter = "letter"
    a4 = "a4"


@dataclass(frozen=True)
class CommonOptions:
    game: Annotated[str | None, Option(metavar="NAME", help="Which game.", rich_help_panel=_COMMON)] = None
    content: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="A folder of games. By default ./content, or else the bundled ones.",
            rich_help_panel=_COMMON,
        ),
    ] = None
    out: Annotated[Path, Option(metavar="DIR", help="Where outputs go.", rich_help_panel=_COMMON)] = Path("build")
    paper: Annotated[
        Paper | None,
        Option(case_sensitive=False, help="By default, the game's own.", rich_help_panel=_COMMON),
    ] = None
    variant: Annotated[
        list[str] | None, Option(metavar="NAME", help="Turn on an optional rule.", rich_help_panel=_COMMON)
    ] = None
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.", rich_help_panel=_COMMON)] = False

    def folder(self) -> "GameFolder":
        from generator.content.project import find_game

        return find_game(self.game, self.content)

    def open(self) -> "Game":
        from generator.documents.checking import open_game

        game = open_game(self.folder(), self.variant or (), self.strict)
        report(game.warnings)
        return game

    def warn(self, warnings: Iterable[Problem]) -> None:
        if (found := in_order(warnings)) and self.strict:
            raise UserError(*found)
        report(found)


@dataclass(frozen=True)
class InkOptions:
    low_ink: Annotated[bool, Option("--low-ink", help="Lighten covers, card backs and tints.")] = False
    large_print: Annotated[bool, Option("--large-print", help="Set text at 14 pt or more.")] = False

    def printing(self, common: CommonOptions, fillable: bool = False) -> "PrintOptions":
        from generator.pages.paper import PrintOptions

        return PrintOptions(common.paper and common.paper.value, self.low_ink, self.large_print, fillable)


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

        return CharacterOrder(
            new_seed() if self.seed is None else self.seed,
            count,
            self.level,
            self.wishes or (),
            self.names or (),
        )
