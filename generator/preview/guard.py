"""Only the preview's own page may use the server."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ADDRESS = "127.0.0.1"
POLICY = "Content-Security-Policy"
SHELL_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# All else may hold a game's text or pictures, so it runs no script even in a tab of its own.
_DEFAULTS = {
    POLICY: "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self'; frame-ancestors 'self'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_defaults(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _DEFAULTS.items():
                    headers.setdefault(name, value)
            await send(message)

        welcome = scope["type"] == "lifespan" or _is_ours(Request(scope))
        app = self._app if welcome else PlainTextResponse("The preview answers only its own page.", 403)
        await app(scope, receive, with_defaults)


def _is_ours(request: Request) -> bool:
    headers = request.headers
    host = headers.get("host", "").lower()
    name, colon, port = host.partition(":")
    if name not in (ADDRESS, "localhost") or (colon and not port.isdecimal()):
        return False
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return False
    # A link from elsewhere may open the preview, whose address carries no orders.
    opening = request.method == "GET" and request.scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    return opening or headers.get("sec-fetch-site", "none") in ("same-origin", "none")
