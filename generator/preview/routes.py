"""What the server answers."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from generator.content.folder import GameFolder
from generator.content.problems import Problem, UserError, refuse, shorten
from generator.preview.desk import Desk
from generator.preview.guard import POLICY, SHELL_POLICY, Guard
from generator.preview.proofs import DOCUMENTS, Proofs
from generator.preview.shell import shell_files, shell_page
from generator.preview.watching import Watcher
from generator.rules.making import Order, new_seed

_TYPES = mimetypes.MimeTypes()  # the built-in table, whatever this system's registry says
_FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}  # an asset's address names its content
_LONGEST_SOURCE = 400
_BUG = Problem(
    "Saddlestitch itself went wrong here.", "Undo your last edit, and report the details that are in the terminal."
)


def application(folder: GameFolder, first: Order, proofs: Proofs, desk: Desk, watcher: Watcher) -> Starlette:
    home, own_files = shell_page(folder, first), shell_files(folder)

    async def shell(request: Request) -> Response:
        return HTMLResponse(home, headers={POLICY: SHELL_POLICY})

    async def shell_file(request: Request) -> Response:
        return _file(request, own_files.get(request.path_params["name"]), {})

    async def frame(request: Request) -> Response:
        return HTMLResponse("<!DOCTYPE html>")

    async def asset(request: Request) -> Response:
        return _file(request, proofs.asset(f"assets/{request.path_params['name']}"), _FOR_EVER)

    async def saves(request: Request) -> Response:
        events = ("retry: 1000\ndata: saved\n\n" async for _ in watcher.saves())
        return StreamingResponse(events, media_type="text/event-stream")

    async def seed(request: Request) -> Response:
        return JSONResponse({"seed": new_seed()})

    async def page(request: Request) -> Response:
        name, order = _wanted(request, first, as_html=True)
        proof = await desk.do(lambda: proofs.page(name, order))
        return JSONResponse({"title": proof.title, "html": proof.html, "problems": _told(proof.problems)})

    async def pdf(request: Request) -> Response:
        name, order = _wanted(request, first, as_html=False)
        return Response(await desk.do(lambda: proofs.pdf(name, order)), media_type="application/pdf")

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
    kind = _TYPES.types_map[True].get(PurePosixPath(request.path_params["name"]).suffix, "application/octet-stream")
    return Response(data, headers=headers, media_type=kind)


def _wanted(request: Request, first: Order, as_html: bool) -> tuple[str, Order]:
    name, asked = request.path_params["name"], request.query_params
    if name not in DOCUMENTS or (as_html and not DOCUMENTS[name].has_html):
        raise HTTPException(404)
    try:
        count, level = int(asked.get("count", first.count)), int(asked.get("level", first.level))
    except ValueError as error:
        raise refuse("A stack's count and level are whole numbers.", "Type them in digits.") from error
    return name, Order(asked.get("seed", first.seed), count, level)


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, UserError):
        return JSONResponse({"problems": _told(error.problems)}, 422)
    return JSONResponse({"problems": _told([_BUG])}, 500)


def _told(problems: Sequence[Problem]) -> list[dict[str, object]]:
    return [
        {
            "place": str(problem.place or ""),
            "line": problem.place and problem.place.line,
            "source": shorten(problem.place.source, _LONGEST_SOURCE) if problem.place else "",
            "cause": problem.cause,
            "fix": problem.fix,
            "warning": problem.warning,
        }
        for problem in problems
    ]
