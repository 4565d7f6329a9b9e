"""What the server answers."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from generator.common import bundled, limits
from generator.common.errors import Problem, UserError, shorten
from generator.common.invocation import as_typed_here
from generator.content.files.folder import GameFolder
from generator.content.files.project import CHARACTERS, CONTENT, in_project, stands_in
from generator.content.style.fonts import LAST_RESORT, font_files
from generator.documents.catalog import COMMANDS
from generator.press.weasy import media_type
from generator.preview.actions import drafts_of
from generator.preview.drawing import picture, words_and_links
from generator.preview.editions import edition_route
from generator.preview.editor import Editor
from generator.preview.guard import POLICY, SHELL_POLICY, Guard
from generator.preview.job_queue import JobQueue
from generator.preview.party import PartyActions
from generator.preview.previewer import CHANGES, PARTY, BadControl, Previewer
from generator.preview.watcher import Watcher
from generator.rules.making import CharacterOrder, new_seed
from generator.saves.editing.sources import ChangedMeanwhile, Sources

_LONGEST_SIDE = 4_096  # pixels
_LONGEST_SOURCE = 400
_BUG = Problem(
    "Saddlestitch itself went wrong here.", "Undo your last edit, and report the details that are in the terminal."
)
_FOLDER = bundled.TEMPLATES / "preview"


def application(
    editor: Editor,
    first: CharacterOrder,
    given: Collection[str],
    previewer: Previewer,
    jobs: JobQueue,
    watcher: Watcher,
    secret: str,
    out: Path,
) -> Starlette:
    shell = _ShellRoutes(editor, first, given, watcher)
    documents = _DocumentRoutes(editor, first, previewer, jobs)

    @asynccontextmanager
    async def watching(app: Starlette) -> AsyncIterator[None]:
        task = asyncio.create_task(watcher.run())
        yield
        watcher.stop()
        await task

    routes = [
        Route("/", shell.home),
        Route("/shell/{name}", shell.file),
        Route("/saves", shell.saves),
        # Whatever makes the server work is a POST, which a browser always sends with its Origin.
        Route("/seed", _seed, methods=["POST"]),
        Route("/pages/{name}", documents.proof, methods=["POST"]),
        Route("/pages/{name}/{id}/{index:int}/{width:int}x{height:int}", documents.page_picture, methods=["POST"]),
        Route("/pages/{name}/{id}/{index:int}/words", documents.page_words, methods=["POST"]),
        Route("/page-changes/{name}", documents.changes, methods=["POST"]),
        Route("/problems", documents.further_problems, methods=["POST"]),
        Route("/pdfs/{name}", documents.pdf, methods=["POST"]),
        *editor.routes(),
        *PartyActions(editor, previewer, out).routes(jobs),
        edition_route(editor, jobs),
    ]
    handlers = dict.fromkeys((UserError, Exception), partial(_failure, editor))
    return Starlette(
        routes=routes, middleware=[Middleware(Guard, secret)], exception_handlers=handlers, lifespan=watching
    )


class _ShellRoutes:
    """The preview's own page, its files, and the news of each save."""

    def __init__(self, editor: Editor, first: CharacterOrder, given: Collection[str], watcher: Watcher) -> None:
        self._editor, self._first, self._watcher = editor, first, watcher
        self._given = {name: str(getattr(first, name)) for name in given}
        self._files = _own_files(editor.sources.game)
        # By this, a tab that was left open knows that the preview was started again with something else to show.
        self._run = _digest(self._files, self._given, self._place())

    async def home(self, request: Request) -> Response:
        """Give the preview's own HTML. A game's templates have no say in it, or in what it loads."""
        environment = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
        page = environment.get_template("preview.html").render(
            name=self._editor.sources.game.path.name,
            place=self._place(),
            documents=COMMANDS,
            order=self._first,
            given=self._given,
            limits=limits,
            run=self._run,
        )
        return HTMLResponse(page, headers={POLICY: SHELL_POLICY})

    def _place(self) -> str:
        """Return what a browser keeps this game's unsaved text under. A bundled game shares it with its copy."""
        folder = self._editor.sources.game
        return _digest((in_project(CONTENT) / folder.path.name if stands_in(folder) else folder.path).resolve())

    async def file(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self._files:
            raise HTTPException(404)
        return Response(self._files[name], media_type=media_type(name))

    async def saves(self, request: Request) -> Response:
        events = (f"retry: 1000\ndata: {self._run}\n\n" async for _ in self._watcher.saves())
        return StreamingResponse(events, media_type="text/event-stream")


class _DocumentRoutes:
    """The game's documents, their pages, and their problems."""

    def __init__(self, editor: Editor, first: CharacterOrder, previewer: Previewer, jobs: JobQueue) -> None:
        self._editor, self._first, self._previewer, self._jobs = editor, first, previewer, jobs

    async def proof(self, request: Request) -> Response:
        game, saved = await self._folders(request)
        job = partial(self._previewer.proof, game, *_wanted(request, self._first), saved)
        made = await self._jobs.do_unless(_hung_up(request), job)
        return JSONResponse(vars(made) | {"problems": _as_data(made.problems, self._editor.sources)})

    async def further_problems(self, request: Request) -> Response:
        problems = await self._jobs.do(self._previewer.further_problems)
        return JSONResponse({"problems": _as_data(problems, self._editor.sources)})

    async def pdf(self, request: Request) -> Response:
        game, saved = await self._folders(request)
        wanted = game, *_wanted(request, self._first), request.state.has_secret, saved
        name, data = await self._jobs.do(partial(self._previewer.download, *wanted))
        disposition = f"attachment; filename*=UTF-8''{quote(name, errors='replace')}"
        return Response(data, headers={"Content-Disposition": disposition}, media_type="application/pdf")

    async def _folders(self, request: Request) -> tuple[GameFolder, GameFolder]:
        """Return the game's folder and the characters', with whatever is being typed."""
        sources, drafts = self._editor.sources, await drafts_of(request)
        return sources.with_drafts(drafts), sources.with_drafts(drafts, CHARACTERS)

    # These are not async, so they run in threads of their own and never wait for a job.
    def changes(self, request: Request) -> Response:
        return JSONResponse(self._previewer.changes(request.path_params["name"]))

    def page_picture(self, request: Request) -> Response:
        width, height = (max(1, min(request.path_params[side], _LONGEST_SIDE)) for side in ("width", "height"))
        return Response(picture(*self._page_of(request), width, height), media_type="image/bmp")

    def page_words(self, request: Request) -> Response:
        return JSONResponse(words_and_links(*self._page_of(request)))

    def _page_of(self, request: Request) -> tuple[bytes, int]:
        name, proof_id, index = (request.path_params[part] for part in ("name", "id", "index"))
        printed = self._previewer.printed(name, proof_id)
        if printed is None or index >= printed.pages:
            raise HTTPException(404)
        return printed.pdf, index


async def _seed(request: Request) -> Response:
    return JSONResponse({"seed": new_seed()})


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _wanted(request: Request, first: CharacterOrder) -> tuple[str, CharacterOrder, str]:
    """Return what the request asks for: the document, its stack or seed, and which adventure."""
    name, asked = request.path_params["name"], request.query_params
    if name not in (*COMMANDS, PARTY, CHANGES):
        raise HTTPException(404)
    count = _number("count", asked.get("count", str(first.count)), limits.COUNT)
    level = _number("level", asked.get("level", str(first.level)), limits.LEVEL)
    try:
        order = CharacterOrder(asked.get("seed", first.seed).strip(), count, level)
    except UserError as error:
        raise BadControl("seed", error.problems[0].cause, error.problems[0].fix) from error
    return name, order, asked.get("adventure", "")


def _number(control: str, typed: str, most: int) -> int:
    with suppress(ValueError):
        if 1 <= int(typed) <= most:
            return int(typed)
    cause = f"{shorten(typed, 24)} cannot be used." if typed else "This needs a number."
    raise BadControl(control, cause, f"Use a whole number from 1 to {most:,}.")


async def _failure(editor: Editor, request: Request, error: Exception) -> Response:
    if isinstance(error, BadControl):
        [problem] = error.problems
        return JSONResponse({"control": error.control, "message": f"{problem.cause} {problem.fix}"}, 422)
    if isinstance(error, UserError):
        status = 409 if isinstance(error, ChangedMeanwhile) else 422
        return JSONResponse({"problems": _as_data(error.problems, editor.sources)}, status)
    return JSONResponse({"problems": _as_data([_BUG], editor.sources)}, 500)


def _as_data(problems: Sequence[Problem], sources: Sources) -> list[dict[str, object]]:
    return [
        {
            "place": str(problem.place or ""),
            "file": sources.name_of(problem.place.file) if problem.place else "",
            "line": problem.place.line if problem.place else None,
            "source": shorten(problem.place.source, _LONGEST_SOURCE) if problem.place else "",
            "cause": problem.cause,
            "fix": as_typed_here(re.sub(r"\n +", "\n", problem.fix)),
            "uses": [{"file": sources.name_of(use.file), "line": use.line} for use in problem.uses],
            "edit": problem.edit and asdict(problem.edit),
            "warning": problem.warning,
        }
        for problem in problems
    ]


def _digest(*things: object) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()[:16]


def _own_files(folder: GameFolder) -> dict[str, bytes]:
    fonts = {f"preview-{style.lower()}.ttf": file.data for style, file in font_files(folder, LAST_RESORT).items()}
    return fonts | {
        path.name: path.read_bytes() for path in sorted(_FOLDER.iterdir()) if path.suffix in (".css", ".js", ".svg")
    }
