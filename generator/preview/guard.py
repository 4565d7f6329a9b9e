"""Only the preview's own page may use the server, and only with the secret may it reach the files."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ADDRESS = "127.0.0.1"
GUARDED = "/files/"  # Every address that starts so needs the secret.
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
    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._authorization = app, f"Bearer {secret}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_defaults(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _DEFAULTS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app if scope["type"] == "lifespan" else self._app_for(Request(scope))
        await app(scope, receive, with_defaults)

    def _app_for(self, request: Request) -> ASGIApp:
        if not _is_ours(request):
            return PlainTextResponse("The preview answers only its own page.", 403)
        given = request.headers.get("authorization", "").encode()
        request.state.has_secret = secrets.compare_digest(given, self._authorization)
        if request.scope["path"].startswith(GUARDED) and not request.state.has_secret:
            return PlainTextResponse("To edit, open the whole address that serve printed.", 403)
        return self._app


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
