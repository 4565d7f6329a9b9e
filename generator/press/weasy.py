"""WeasyPrint, with no reach beyond a document's assets, and its log heard."""

import base64
import logging
import mimetypes
import re
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import weasyprint
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from generator.content import limits
from generator.content.problems import Problem, refuse, shorten
from generator.press.engine import Anchors

_BASE = "file:///pages/"  # a name only: nothing is read from there
_EMBEDDED = re.compile(r"data:(image/(?:png|jpe?g));base64,(.*)", re.DOTALL)
_FONT_FACE = re.compile(r"@font-face[^}]*")
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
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


def _remove_fonts(font_sets: Mapping[object, Any]) -> None:
    for fonts in font_sets.values():
        fonts.__del__()


class WeasyEngine:
    def __init__(self) -> None:
        self._warnings: list[Problem] = []
        # Games give their fonts the same names, so each set of fonts has a configuration of its own.
        self._font_sets: dict[object, Any] = {}
        self._fonts: Any = None
        self._styles: dict[str, Any] = {}
        self._images: dict[str, object] = {}
        self._documents: list[Any] = []
        self._in_galleys = False
        # Fonts are kept in temporary folders, and nothing is collected at exit.
        self.close = weakref.finalize(self, _remove_fonts, self._font_sets)

    def lay_out(self, html: str, assets: Mapping[str, bytes], galley: int | None = None) -> list[Anchors]:
        if not galley:
            self._start(tuple(_FONT_FACE.findall(html)), galley is not None)
        with self._listening():
            fetcher, styles = _AssetsOnly(assets), []
            if self._in_galleys:  # parsed once for all of them
                head, body, rest = html.partition("<body")
                styles = [self._parsed(css, fetcher) for css in _STYLE.findall(head)]
                html = _STYLE.sub("", head) + body + rest
            source = weasyprint.HTML(string=html, base_url=_BASE, url_fetcher=fetcher)
            document = source.render(font_config=self._fonts, cache=self._images, stylesheets=styles)
        self._documents.append(document)
        anchors: list[Anchors] = [page.anchors for page in document.pages]
        for page in document.pages if self._in_galleys else ():
            page.anchors = {}  # or each would become a named destination in the PDF
        return anchors

    def _parsed(self, css: str, fetcher: _AssetsOnly) -> Any:
        if css not in self._styles:
            self._styles[css] = weasyprint.CSS(string=css, base_url=_BASE, url_fetcher=fetcher, font_config=self._fonts)
        return self._styles[css]

    def _start(self, font_faces: tuple[str, ...], in_galleys: bool) -> None:
        if font_faces not in self._font_sets:
            self._font_sets[font_faces] = FontConfiguration()
        self._fonts, self._documents, self._styles = self._font_sets[font_faces], [], {}
        self._in_galleys = in_galleys

    def write(self, tagged: bool = False) -> bytes:
        document = self._documents[0]
        if self._in_galleys:
            document = document.copy([page for galley in self._documents for page in galley.pages])
        with self._listening():
            # Galleys are read back at once, so compressing them would be wasted.
            return bytes(document.write_pdf(pdf_tags=tagged, uncompressed_pdf=self._in_galleys))

    def take_warnings(self) -> list[Problem]:
        warnings, self._warnings = self._warnings, []
        return warnings

    @contextmanager
    def _listening(self) -> Iterator[None]:
        logger, listener = logging.getLogger("weasyprint"), _Listener(self._warnings)
        logger.setLevel(logging.INFO)
        logger.addHandler(listener)
        try:
            yield
        except RecursionError as error:
            raise refuse("Something on a page is nested too deeply to lay out.", "Flatten it.") from error
        finally:
            logger.removeHandler(listener)
