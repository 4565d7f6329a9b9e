"""The routes that read or write the user's files. `Guard` lets none of them through without the secret."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError, validate_call
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from generator.common import limits
from generator.preview.guard import GUARDED
from generator.preview.job_queue import JobQueue

_LARGEST_BODY = 2 * limits.PICTURE_BYTES  # A picture grows by a third on its way.


def action(function: Callable[..., Mapping[str, Any]], jobs: JobQueue | None = None) -> Route:
    """Return a route, named after the function, that calls it with the keys of the request's JSON.

    Give `jobs` if it opens the game or prints. It then waits its turn, which a save need not.
    """
    checked = validate_call(function)

    async def answer(request: Request) -> Response:
        call = partial(checked, **await _body_of(request))
        try:
            result = await (jobs.do(call) if jobs else run_in_threadpool(call))
        except ValidationError as error:
            raise HTTPException(400) from error
        return JSONResponse(result)

    return Route(GUARDED + function.__name__, answer, methods=["POST"])


async def drafts_of(request: Request) -> dict[str, str]:
    """Return the unsaved texts that come with a request for pages. Without the secret, there are none."""
    drafts = (await _body_of(request)).get("drafts", {}) if request.state.has_secret else {}
    if not isinstance(drafts, dict) or not all(isinstance(text, str) for text in drafts.values()):
        raise HTTPException(400)
    return drafts


async def _body_of(request: Request) -> dict[str, Any]:
    """Return the request's JSON, which may be left out."""
    if int(request.headers.get("content-length", 0)) > _LARGEST_BODY or "transfer-encoding" in request.headers:
        raise HTTPException(413)
    try:
        given = await request.json() if await request.body() else {}
    except (ValueError, RecursionError) as error:
        raise HTTPException(400) from error
    if not isinstance(given, dict):
        raise HTTPException(400)
    return given
