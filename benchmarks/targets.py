"""The jobs that have a baseline. Each gives rows of one table."""

import statistics
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from benchmarks import preview, typst_sheets
from benchmarks.baselines import IMPORT_WEASYPRINT, chromium, plain_weasyprint, saddlestitch
from benchmarks.projects import FRONTIER, Project, Words
from benchmarks.timing import Command, as_it_is, from_nothing, race, seconds_of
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
_EARLIER_RUNS = 2
# Chromium prints these HTML files in place of a view that has none of its own name.
_PAGES_OF = {
    "booklet": ("book",),
    "adventure": ("adventure-next-town",),
    "pack": ("pregens", "screen", "adventure-the-bell-of-mercy-wells"),
}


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
        yield from _rows(f"{count:,} pregens, from nothing", ours, baselines, folder, rounds, "pregens.pdf")
        peer = "Chromium" if "Chromium" in baselines else "Typst"
        ours = _with_earlier_runs(saddlestitch("pregens", "--count", count), folder)
        job = f"{count:,} pregens, new seed"
        yield from _rows(job, ours, {peer: baselines[peer]}, folder, rounds, "pregens.pdf", as_it_is)
    job, ours = "6 pregens, new seed, after those thousands", saddlestitch("pregens")
    yield from _rows(job, ours, {"Chromium": chromium(html)}, folder, rounds, "pregens.pdf", as_it_is)


def _with_earlier_runs(command: Command, folder: Path) -> Command:
    """Fill the store by running a command that draws a new seed each time, and return the command."""
    for _ in range(_EARLIER_RUNS):
        seconds_of(command, folder)
    return command


def book(folder: Path, rounds: int) -> Iterator[Row]:
    html = Path("build/frontier/book.html")
    baselines = {"WeasyPrint": plain_weasyprint(html), "Chromium": chromium(html)}
    yield from _rows("`book`, from nothing", saddlestitch("book"), baselines, folder, rounds, "book.pdf")


def after_an_edit(folder: Path, rounds: int) -> Iterator[Row]:
    usual, large = Project(folder), Project(folder, factor=10)
    for name in ("book", "cards", "screen"):
        yield from _edited("after editing one theme", name, usual, FRONTIER.entry, rounds)
    yield from _edited("after editing words that it prints", "screen", usual, FRONTIER.stat, rounds)
    yield from _edited("after editing one theme, at ten times the size", "book", large, FRONTIER.entry, rounds)


def _edited(when: str, name: str, project: Project, words: Words, rounds: int) -> Iterator[Row]:
    ours, baselines = saddlestitch(name), {"Chromium": chromium(Path(f"build/frontier/{name}.html"))}
    seconds_of(ours, project.folder)
    job = f"`{name}`, {when}"
    return _rows(job, ours, baselines, project.folder, rounds, f"{name}.pdf", lambda _: project.edit(words))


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
        ours, baselines = saddlestitch(command, "--seed", SEED), {"WeasyPrint": plain_weasyprint(*html)}
        yield from _rows(f"`{command}`, from nothing", ours, baselines, folder, rounds)
        if command == "pack":
            ours = _with_earlier_runs(saddlestitch(command), folder)
            yield from _rows("`pack`, new seed", ours, baselines, folder, rounds, before_each=as_it_is)


def quick_commands(folder: Path, rounds: int) -> Iterator[Row]:
    baselines = {"`import weasyprint`": IMPORT_WEASYPRINT}
    yield from _rows("`check`, from nothing", saddlestitch("check"), baselines, folder, 3 * rounds)
    for earlier in ("book", "check"):
        seconds_of(saddlestitch(earlier), folder)
    for command in ("check", "roll", "--help"):
        yield from _rows(f"`{command}`", saddlestitch(command), baselines, folder, 3 * rounds, before_each=as_it_is)


def live_preview(folder: Path, rounds: int) -> Iterator[Row]:
    seconds_of(saddlestitch("all", "--game", "frontier", "--seed", SEED), folder)
    pages = {name for view in preview.VIEWS for name in _PAGES_OF.get(view, (view,))}
    timings = race({name: chromium(Path(f"build/frontier/{name}.html")) for name in sorted(pages)}, folder, rounds)
    for (done, view), seconds in preview.measure(rounds).items():
        printing = sum(timings[name].median for name in _PAGES_OF.get(view, (view,)))
        ours = statistics.median(seconds)
        yield (
            f"`serve`, {done} to {view}",
            f"{ours:.2f} s",
            "Chromium",
            f"{printing:.2f} s",
            f"{printing / ours:.2f}×",
        )
