"""What the server answers."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from generator.common import bundled, limits
from generator.common.errors import Problem, UserError, refuse, shorten
from generator.common.invocation import as_typed_here
from generator.content.folder import GameFolder
from generator.content.fonts import LAST_RESORT, font_files
from generator.documents.catalog import COMMANDS
from generator.press.weasy import media_type
from generator.preview.guard import POLICY, SHELL_POLICY, Guard
from generator.preview.job_queue import JobQueue
from generator.preview.previewer import Previewer
from generator.preview.watcher import Watcher
from generator.rules.making import CharacterOrder, new_seed

_FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}  # an asset's address names its content
_LONGEST_SOURCE = 400
_BUG = Problem(
    "Saddlestitch itself went wrong here.", "Undo your last edit, and report the details that are in the terminal."
)
_FOLDER = bundled.TEMPLATES / "preview"


def application(
    folder: GameFolder, first: CharacterOrder, previewer: Previewer, jobs: JobQueue, watcher: Watcher
) -> Starlette:
    home, own_files = _own_page(folder, first), _own_files(folder)

    async def shell(request: Request) -> Response:
        return HTMLResponse(home, headers={POLICY: SHELL_POLICY})

    async def shell_file(request: Request) -> Response:
        return _file(request, own_files.get(request.path_params["name"]), {})

    async def frame(request: Request) -> Response:
        return HTMLResponse("<!DOCTYPE html>")

    async def asset(request: Request) -> Response:
        return _file(request, previewer.asset(f"assets/{request.path_params['name']}"), _FOR_EVER)

    async def saves(request: Request) -> Response:
        events = ("retry: 1000\ndata: saved\n\n" async for _ in watcher.saves())
        return StreamingResponse(events, media_type="text/event-stream")

    async def seed(request: Request) -> Response:
        return JSONResponse({"seed": new_seed()})

    async def page(request: Request) -> Response:
        name, order = _wanted(request, first, as_html=True)
        preview = await jobs.do(lambda: previewer.page(name, order, request.query_params.get("adventure", "")))
        return JSONResponse(vars(preview) | {"problems": _as_data(preview.problems)})

    async def pdf(request: Request) -> Response:
        name, order = _wanted(request, first, as_html=False)
        printed = await jobs.do(lambda: previewer.pdf(name, order, request.query_params.get("adventure", "")))
        return Response(printed, media_type="application/pdf")

    @asynccontextmanager
    async def watching(app: Starlette) -> AsyncIterator[None]:
        task = asyncio.create_task(watcher.run())
        yield
        watcher.stop()
        await task

    routes = [
        Route("/", shell),
        Route("/shell/{name}", shell_file),
        Route("/frame", frame),
        Route("/assets/{name}", asset),
        Route("/saves", saves),
        # Whatever makes the server work is a POST, which a browser always sends with its Origin.
        Route("/seed", seed, methods=["POST"]),
        Route("/pages/{name}", page, methods=["POST"]),
        Route("/pdfs/{name}", pdf, methods=["POST"]),
    ]
    handlers = {UserError: _failure, Exception: _failure}
    return Starlette(routes=routes, middleware=[Middleware(Guard)], exception_handlers=handlers, lifespan=watching)


def _file(request: Request, data: bytes | None, headers: dict[str, str]) -> Response:
    if data is None:
        raise HTTPException(404)
    return Response(data, headers=headers, media_type=media_type(request.path_params["name"]))


def _wanted(request: Request, first: CharacterOrder, as_html: bool) -> tuple[str, CharacterOrder]:
    name, asked = request.path_params["name"], request.query_params
    if name not in COMMANDS or (as_html and COMMANDS[name].parts):
        raise HTTPException(404)
    try:
        count, level = int(asked.get("count", first.count)), int(asked.get("level", first.level))
    except ValueError as error:
        raise refuse("A stack's count and level are whole numbers.", "Type them in digits.") from error
    return name, CharacterOrder(asked.get("seed", first.seed), count, level)


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, UserError):
        return JSONResponse({"problems": _as_data(error.problems)}, 422)
    return JSONResponse({"problems": _as_data([_BUG])}, 500)


def _as_data(problems: Sequence[Problem]) -> list[dict[str, object]]:
    return [
        {
            "place": str(problem.place or ""),
            "line": problem.place and problem.place.line,
            "source": shorten(problem.place.source, _LONGEST_SOURCE) if problem.place else "",
            "cause": problem.cause,
            "fix": as_typed_here(problem.fix),
            "warning": problem.warning,
        }
        for problem in problems
    ]


def _own_page(folder: GameFolder, order: CharacterOrder) -> str:
    """A game's templates have no say in this, or in what it loads."""
    environment = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    template = environment.get_template("preview.html")
    return template.render(name=folder.path.name, documents=COMMANDS, order=order, limits=limits)


def _own_files(folder: GameFolder) -> dict[str, bytes]:
    fonts = {f"preview-{style.lower()}.ttf": file.data for style, file in font_files(folder, LAST_RESORT).items()}
    return fonts | {
        path.name: path.read_bytes() for path in _FOLDER.iterdir() if path.suffix in (".css", ".js", ".svg")
    }
