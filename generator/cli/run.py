"""One run of the press for a command: its engines, its progress bar, and the files that it leaves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from generator.cli.options import Common, Ink
from generator.cli.progress import progress_bar

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.jobs.shop import Shop
    from generator.press.engine import Engine
    from generator.press.printed import Printed
    from generator.rules.character import Character

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    common: Common
    ink: Ink
    fillable: bool
    engines: Sequence["Engine"]

    def make(self, game: "Game", job: Callable[["Shop"], T]) -> T:
        from generator.jobs.shop import Shop

        with progress_bar() as progress:
            shop = Shop(game, self.ink.printing(self.common, self.fillable), engines=self.engines, progress=progress)
            made = job(shop)
        self.common.heed(shop.warnings)
        return made

    def deliver(self, game: "Game", documents: Mapping[str, "Printed"], stack: Sequence["Character"] = ()) -> None:
        from generator.jobs.outputs import deliver
        from generator.saves.stacks import store_stack

        if stack:  # first, so that every character on paper can be kept
            store_stack(game, stack)
        for name, printed in documents.items():
            print(*deliver(printed, self.common.out / game.name, name), sep="\n")

    def print(
        self, name: str, game: "Game", job: Callable[["Shop"], "Printed"], stack: Sequence["Character"] = ()
    ) -> None:
        self.deliver(game, {name: self.make(game, job)}, stack)


@contextmanager
def press_run(common: Common, ink: Ink, processes: int = 1, fillable: bool = False) -> Iterator[Run]:
    """Enter it before reading the game, so that the engines start up meanwhile."""
    from generator.press.workers import started_engines

    with started_engines(processes) as engines:
        yield Run(common, ink, fillable, engines)
