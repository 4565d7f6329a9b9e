"""WeasyPrint, with one font configuration, no reach beyond a document's assets, and its log heard."""

import base64
import logging
import mimetypes
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from generator.content import limits
from generator.content.problems import Problem, refuse, shorten

_PANGO_CURES = {
    "darwin": "brew install weasyprint",
    "win32": "install MSYS2, then in its shell: pacman -S mingw-w64-x86_64-pango",
}
os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or fontTools stamps the time into each font
try:
    import weasyprint
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse
except OSError as error:
    cure = _PANGO_CURES.get(sys.platform, "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0")
    raise refuse("Pango, the library that sets type, is not installed.", cure) from error

_BASE = "file:///pages/"  # a name only: nothing is read from there
_EMBEDDED = re.compile(r"data:(image/(?:png|jpe?g));base64,(.*)", re.DOTALL)
_TYPES = mimetypes.MimeTypes()  # the built-in table, whatever this system's registry says


class _AssetsOnly(URLFetcher):  # type: ignore[misc]
    _fail_on_errors = False

    def __init__(self, assets: Mapping[str, bytes]) -> None:
        # The base class would set up HTTP, FTP and file handlers, and load certificates.
        self._assets = assets

    def fetch(self, url: str, headers: object = None) -> Any:
        if embedded := _EMBEDDED.match(url):
            return URLFetcherResponse(url, base64.b64decode(embedded[2]), {"Content-Type": embedded[1]})
        if (data := self._assets.get(url.removeprefix(_BASE))) is None:
            raise ValueError("it is outside the game's folder")
        return URLFetcherResponse(url, data, {"Content-Type": _TYPES.guess_type(url)[0] or "font/ttf"})


class _Listener(logging.Handler):
    def __init__(self, warnings: list[Problem]) -> None:
        super().__init__()
        self._warnings = warnings

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            message = record.getMessage()
            # Slower font subsetting is nothing that a user need act on.
            if "harfbuzz" not in message.lower():
                cause = f"The typesetter says: {shorten(message, 240)}"
                self._warnings.append(Problem(cause, "Look at the game's CSS and pictures.", warning=True))
        elif "Page %d" in record.msg and isinstance(record.args, tuple) and record.args[0] == limits.PAGES + 1:
            raise refuse(f"This document goes past the limit of {limits.PAGES:,} pages.", "Shorten it.")


class Engine:
    """For one game: another's fonts would go by the same names."""

    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self._fonts = FontConfiguration()
        self._images: dict[str, object] = {}

    def lay_out(self, html: str, assets: Mapping[str, bytes], **options: object) -> Any:
        with self._listening():
            source = weasyprint.HTML(string=html, base_url=_BASE, url_fetcher=_AssetsOnly(assets))
            return source.render(font_config=self._fonts, cache=self._images, **options)

    def write(self, document: Any, **options: object) -> bytes:
        with self._listening():
            return bytes(document.write_pdf(**options))

    @contextmanager
    def _listening(self) -> Iterator[None]:
        logger, listener = logging.getLogger("weasyprint"), _Listener(self.warnings)
        logger.setLevel(logging.INFO)
        logger.addHandler(listener)
        try:
            yield
        except RecursionError as error:
            raise refuse("Something on a page is nested too deeply to lay out.", "Flatten it.") from error
        finally:
            logger.removeHandler(listener)
