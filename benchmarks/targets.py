"""The jobs that have a baseline. Each gives rows of one table."""

import itertools
import re
import shutil
import statistics
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks import preview, typst_sheets
from benchmarks.baselines import IMPORT_WEASYPRINT, chromium, plain_weasyprint, saddlestitch
from benchmarks.large_game import write_large_game
from benchmarks.timing import Command, from_nothing, race
from generator.common import bundled
from generator.content.files.folder import GameFolder
from generator.content.files.project import games_in
from generator.content.game import Game
from generator.content.loader import load_game
from generator.documents.builder import Builder
from generator.documents.catalog import every_job
from generator.documents.outputs import write_document
from generator.pages.paper import PrintOptions
from generator.rules.character import Character
from generator.rules.making import CharacterOrder, deal_stack

HEADINGS = ("Job", "Ours", "Baseline", "Theirs", "Our speed")
Row = tuple[str, ...]
SEED = "7"


def _game(name: str = "frontier") -> Game:
    return load_game(GameFolder(bundled.GAMES / name))


def _party(game: Game, count: int = 6) -> list[Character]:
    return list(deal_stack(game, CharacterOrder(SEED, count)))


def _rows(
    job: str,
    ours: Command,
    baselines: Mapping[str, Command],
    folder: Path,
    rounds: int,
    pdf: str = "",
    before_each: Callable[[Path], None] = from_nothing,
) -> Iterator[Row]:
    timings = race({"ours": ours, **baselines}, folder, rounds, before_each)

    def cost(name: str, file: Path) -> str:
        size = f", {file.stat().st_size / 1e3:,.0f} KB" if pdf else ""
        return f"{timings[name].median:.2f} s, {timings[name].megabytes:,.0f} MB{size}"

    for number, name in enumerate(baselines):
        first = (job, cost("ours", folder / "build" / "frontier" / pdf)) if number == 0 else ("", "")
        speed = timings["ours"].times_as_fast_as(timings[name])
        yield (*first, name, cost(name, folder / f"{name.lower()}.pdf"), f"{speed:.2f}×")


def pregens(folder: Path, rounds: int) -> Iterator[Row]:
    html = Path("build/frontier/pregens.html")
    for count in (6, 100, 1000):
        # At a thousand, plain WeasyPrint would take several minutes a round.
        baselines = {"WeasyPrint": plain_weasyprint(html), "Chromium": chromium(html)} if count < 1000 else {}
        game = _game()
        baselines["Typst"] = typst_sheets.prepare(game, _party(game, count), folder)
        ours = saddlestitch("pregens", "--count", count, "--seed", SEED)
        yield from _rows(f"{count:,} pregens", ours, baselines, folder, rounds, "pregens.pdf")


def book(folder: Path, rounds: int) -> Iterator[Row]:
    html = Path("build/frontier/book.html")
    baselines = {"WeasyPrint": plain_weasyprint(html), "Chromium": chromium(html)}
    yield from _rows("`book`, from nothing", saddlestitch("book"), baselines, folder, rounds, "book.pdf")
    edits = itertools.count()

    def edit_a_theme(project: Path) -> None:
        """Give a theme words that it never had before, since earlier ones would still be in the cache."""
        themes = project / "content" / "frontier" / "themes.yaml"
        text, found = re.subn(
            r"The cold flame( \d+)?", f"The cold flame {next(edits)}", themes.read_text("utf-8"), count=1
        )
        assert found
        themes.write_text(text, "utf-8")

    for size, write_game in (
        ("", partial(shutil.copytree, bundled.GAMES / "frontier")),
        (", at ten times the size", write_large_game),
    ):
        project = Path(mkdtemp(dir=folder))
        write_game(project / "content" / "frontier")
        race({"first": saddlestitch("book")}, project, 0)
        job, baselines = f"`book`, after editing one theme{size}", {"Chromium": chromium(html)}
        yield from _rows(job, saddlestitch("book"), baselines, project, rounds, "book.pdf", edit_a_theme)


def kits(folder: Path, rounds: int) -> Iterator[Row]:
    """Yield the rows for `pack` and `all`. The baseline prints each distinct HTML page that goes into them, once."""
    pages: dict[str, list[Path]] = {"pack": [], "all": []}
    for name in games_in(bundled.GAMES):
        game = _game(name)
        built = Builder().build_all(every_job(game, PrintOptions(), _party(game)))
        in_pack = next(printed.parts.values() for job, printed in built.items() if job.name == "pack")
        distinct = {printed.html: printed for printed in (*in_pack, *built.values()) if printed.html}
        written = [
            write_document(printed, folder / "parts" / name, str(n))[-1] for n, printed in enumerate(distinct.values())
        ]
        pages["all"] += written
        if name == "frontier":
            pages["pack"] += written[: len(in_pack)]
    for command, html in pages.items():
        ours = saddlestitch(command, "--seed", SEED)
        yield from _rows(f"`{command}`", ours, {"WeasyPrint": plain_weasyprint(*html)}, folder, rounds)


def quick_commands(folder: Path, rounds: int) -> Iterator[Row]:
    for command in ("--help", "check", "roll"):
        yield from _rows(
            f"`{command}`", saddlestitch(command), {"`import weasyprint`": IMPORT_WEASYPRINT}, folder, 3 * rounds
        )


def live_preview(folder: Path, rounds: int) -> Iterator[Row]:
    for (done, view), seconds in preview.measure(rounds).items():
        commands = {view: saddlestitch(view), "print": chromium(Path(f"build/frontier/{view}.html"))}
        printing = race(commands, folder, rounds)["print"].median
        ours = statistics.median(seconds)
        yield (
            f"`serve`, {done} to {view}",
            f"{ours:.2f} s",
            "Chromium",
            f"{printing:.2f} s",
            f"{printing / ours:.2f}×",
        )
