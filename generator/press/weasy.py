"""WeasyPrint, with no reach beyond a document's assets, and its log heard.

All that relies on its private or accidental behaviour is in this file and those named after it, and tests fail when
any of it changes. WeasyPrint is the slowest import by far, so importing this file does not import it.
"""

import base64
import ctypes.util
import hashlib
import importlib
import io
import logging
import mimetypes
import os
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from generator.common import limits
from generator.common.errors import Problem, UserError, refuse, shorten
from generator.press.emphasis import add_missing_emphasis
from generator.press.part_facts import FontUse, PartFacts, SharedDrawing, Warnings, as_data
from generator.press.weasy_parts import set_part
from generator.press.weasy_shared import embedded_drawing, embedded_font, is_system_font, take_over_drawing

if TYPE_CHECKING:
    import pikepdf

Anchors = Mapping[str, tuple[float, float, float, float]]  # by id: left, top, right, bottom
# A translucent element is drawn into an XObject of its own, which can then be placed fully opaque.
SEPARATELY_DRAWN = "opacity: .5 !important"
_MOST_PICTURES = 500
_BASE = "file:///pages/"  # a name only: nothing is read from there
_EMBEDDED = re.compile(r"data:(image/(?:png|jpe?g));base64,(.*)", re.DOTALL)
_FONT_FACE = re.compile(r"@font-face[^}]*")
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
_PANGO_CURES = {
    "darwin": "brew install weasyprint",
    "win32": "install MSYS2, then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}
_C_TYPES = (
    "FcChar8 **", "FcResult *", "PangoFcFontMap *", "PangoLogAttr[]", "PangoRectangle *", "char[]", "unsigned int *",
    "hb_codepoint_t[]",
)  # fmt: skip
_HOMEBREW_PREFIXES = ("/opt/homebrew", "/usr/local")


def import_weasyprint() -> Any:
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or fontTools stamps the time into each font
    find_library = ctypes.util.find_library
    if sys.platform == "linux":
        # WeasyPrint tries other systems' library names first, and each miss runs ldconfig, gcc and ld.
        # That is a third of its import; the Linux names need no search.
        ctypes.util.find_library = lambda name: None
    elif sys.platform == "darwin":
        # On Apple Silicon only Homebrew's own Python looks there, and macOS hides DYLD_ variables from make's children.
        ctypes.util.find_library = lambda name: _in_homebrew(name) or find_library(name)
    try:
        with redirect_stdout(io.StringIO()):  # its own advice is a pair of web addresses
            weasyprint = importlib.import_module("weasyprint")
    except OSError as error:
        raise _without_pango() from error
    finally:
        ctypes.util.find_library = find_library
    _parse_c_types_once()
    _free_font_features()
    return weasyprint


@cache
def _parse_c_types_once() -> None:
    """cffi takes 3 ms over each new type, and keeps it for good. WeasyPrint names one for each length of array."""
    from weasyprint.text.ffi import ffi

    new, glyphs = ffi.new, "hb_codepoint_t["
    ffi.new = lambda kind, content=None: new(glyphs + "]" if kind.startswith(glyphs) else kind, content)
    for kind in _C_TYPES:  # now, while the command is still reading the game
        ffi.typeof(kind)


@cache
def _free_font_features() -> None:
    """WeasyPrint never frees the attributes that it gives each run of text, which adds up in a long preview."""
    breaking = importlib.import_module("weasyprint.text.line_break")
    pango, ffi = breaking.pango, breaking.ffi

    def insert(attributes: object, features: bytes) -> None:
        pango.pango_attr_list_insert(attributes, pango.pango_attr_font_features_new(features))  # the list now owns it

    class Freeing:
        def __getattr__(self, name: str) -> Any:
            return vars(self).setdefault(name, getattr(pango, name))

    vars(breaking)["pango"] = freeing = Freeing()
    vars(freeing).update(
        pango_attr_font_features_new=lambda features: features,
        pango_attr_list_insert=insert,
        pango_attr_list_new=lambda: ffi.gc(pango.pango_attr_list_new(), pango.pango_attr_list_unref),
        pango_attr_list_unref=lambda attributes: None,
    )


def _in_homebrew(file_name: str) -> str | None:
    """WeasyPrint asks for whole file names last, so a Pango that this Python finds by itself comes first."""
    prefixes = filter(None, (os.environ.get("HOMEBREW_PREFIX"), *_HOMEBREW_PREFIXES))
    return next((str(path) for prefix in prefixes if (path := Path(prefix, "lib", file_name)).is_file()), None)


def type_libraries() -> list[tuple[str, str]]:
    """The files of Pango and HarfBuzz, each with the function that gives its version."""
    files = {
        "darwin": [_in_homebrew(name) or name for name in ("libpango-1.0.dylib", "libharfbuzz.dylib")],
        "win32": [rf"C:\msys64\ucrt64\bin\{name}" for name in ("libpango-1.0-0.dll", "libharfbuzz-0.dll")],
    }.get(sys.platform, ["libpango-1.0.so.0", "libharfbuzz.so.0"])
    return list(zip(files, ("pango_version_string", "hb_version_string"), strict=True))


def _without_pango() -> UserError:
    if found := _in_homebrew("libpango-1.0.dylib"):
        return refuse(
            f"This Python cannot load {found}, which sets type. One may be for Intel and the other for Apple Silicon.",
            "Run `brew install python`, delete .venv, and run `make book PYTHON=$(brew --prefix)/bin/python3`.",
        )
    cure = _PANGO_CURES.get(sys.platform, "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0")
    return refuse("Pango, the library that sets type, is not installed.", cure)


def is_named_for(name_in_pdf: str, address: str) -> bool:
    """Whether a picture in a PDF came from this asset."""
    return hashlib.md5((_BASE + address).encode(), usedforsecurity=False).hexdigest() in name_in_pdf


def separately_drawn(pdf: "pikepdf.Pdf") -> list["pikepdf.Object"]:
    """The XObjects of the elements that were given that style, in document order, and opaque again."""
    pages = ((page.Resources.XObject, page.Contents.read_bytes()) for page in pdf.pages)
    forms = [known[name.decode()] for known, content in pages for name in re.findall(rb"(/\w+) Do", content)]
    for form in (form for form in forms if "/Group" in form):
        del form.Group
    return forms


class _AssetsOnly:
    """Stands in for a URLFetcher, which would set up HTTP, FTP and file handlers, and load certificates."""

    _fail_on_errors = False

    def __init__(self, assets: Mapping[str, bytes]) -> None:
        self._assets = assets

    def __call__(self, url: str) -> Any:
        from weasyprint.urls import URLFetcherResponse

        if embedded := _EMBEDDED.match(url):
            return URLFetcherResponse(url, base64.b64decode(embedded[2]), {"Content-Type": embedded[1]})
        if (data := self._assets.get(url.removeprefix(_BASE))) is None:
            raise ValueError("it is outside the game's folder")
        return URLFetcherResponse(url, data, {"Content-Type": media_type(url)})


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
        # Its progress log is the only place from which a layout can be stopped part way.
        elif "Page %d" in record.msg and isinstance(record.args, tuple) and record.args[0] == limits.PAGES + 1:
            raise refuse(f"This document goes past the limit of {limits.PAGES:,} pages.", "Shorten it.")


def _remove_fonts(font_sets: Mapping[object, Any]) -> None:
    """Each set has a temporary folder that goes when it is collected, but nothing is collected at exit."""
    for fonts in list(font_sets.values()):
        if fonts._folder:
            shutil.rmtree(fonts._folder, ignore_errors=True)


def _print_at_actual_size(document: Any, pdf: Any) -> None:
    """Set as WeasyPrint writes, which spares a long book a second pass through pikepdf."""
    pdf.catalog.setdefault("ViewerPreferences", type(pdf.catalog)())["PrintScaling"] = "/None"


class WeasyEngine:
    def __init__(self) -> None:
        self._weasyprint = import_weasyprint()
        add_missing_emphasis()
        take_over_drawing()
        self._warnings: list[Problem] = []
        # Games give their fonts the same names, so each set of fonts has a configuration of its own.
        self._font_sets: dict[object, Any] = {}
        self._fonts: Any = None
        self._styles: dict[str, Any] = {}
        self._part_style: tuple[list[str], list[Any], list[Problem]] = [], [], []  # its text, parsed, and warnings
        self._images: dict[str, object] = {}
        self._documents: list[Any] = []
        self._in_batches = False
        weakref.finalize(self, _remove_fonts, self._font_sets)

    def close(self) -> None:
        """Any thread may call it, at any time."""
        _remove_fonts(self._font_sets)

    def lay_out(self, html: str, assets: Mapping[str, bytes], batch: int | None = None) -> list[Anchors]:
        if not batch:
            self._start(tuple(_FONT_FACE.findall(html)), batch is not None)
        with self._listening():
            fetcher, styles = _AssetsOnly(assets), []
            if self._in_batches:  # parsed once for all of them
                head, body, rest = html.partition("<body")
                styles = [self._parsed(css, fetcher) for css in _STYLE.findall(head)]
                html = _STYLE.sub("", head) + body + rest
            source = self._weasyprint.HTML(string=html, base_url=_BASE, url_fetcher=fetcher)
            document = source.render(font_config=self._fonts, cache=self._images, stylesheets=styles)
        self._documents.append(document)
        anchors: list[Anchors] = [page.anchors for page in document.pages]
        for page in document.pages if self._in_batches else ():
            page.anchors = {}  # or each would become a named destination in the PDF
        return anchors

    def _parsed(self, css: str, fetcher: _AssetsOnly) -> Any:
        if css not in self._styles:
            self._styles[css] = self._weasyprint.CSS(
                string=css, base_url=_BASE, url_fetcher=fetcher, font_config=self._fonts
            )
        return self._styles[css]

    def _start(self, font_faces: tuple[str, ...], in_batches: bool) -> None:
        from weasyprint.text.fonts import FontConfiguration

        if font_faces not in self._font_sets:
            self._font_sets[font_faces] = FontConfiguration()
        self._fonts, self._documents, self._styles = self._font_sets[font_faces], [], {}
        self._in_batches = in_batches
        if len(self._images) > _MOST_PICTURES:  # each version of one that is being edited has an address of its own
            self._images = {}

    def write(self, tagged: bool = False) -> bytes:
        document = self._documents[0]
        if self._in_batches:
            document = document.copy([page for batch in self._documents for page in batch.pages])
        with self._listening():
            # Batches are read back at once, so compressing them would be wasted.
            return bytes(
                document.write_pdf(finisher=_print_at_actual_size, pdf_tags=tagged, uncompressed_pdf=self._in_batches)
            )

    def used_system_fonts(self) -> bool:
        return any(is_system_font(font, self._fonts) for font in self._documents[0].fonts.values())

    def set_part(
        self, html: str, assets: Mapping[str, bytes], start: float, is_whole: bool, tagged: bool
    ) -> tuple[PartFacts, bytes]:
        fetcher, earlier = _AssetsOnly(assets), self.take_warnings()
        self._start(tuple(_FONT_FACE.findall(html)), False)
        with self._listening():
            styles = [] if is_whole else self._styles_of_parts(html, fetcher)
            head, body, rest = html.partition("<body")
            page = _STYLE.sub("", head) + body + rest if styles else html
            source = self._weasyprint.HTML(string=page, base_url=_BASE, url_fetcher=fetcher)
            options = {"font_config": self._fonts, "stylesheets": styles}
            facts, pdf = set_part(source, options, start, not is_whole, tagged)
        facts["warnings"] = as_data(self._warnings)
        self._warnings = earlier
        return facts, pdf

    def embed(self, html: str, assets: Mapping[str, bytes], shared: FontUse | SharedDrawing) -> tuple[Warnings, bytes]:
        fetcher, earlier = _AssetsOnly(assets), self.take_warnings()
        self._start(tuple(_FONT_FACE.findall(html)), False)
        with self._listening():
            if "address" in shared:
                pdf = embedded_drawing(self._fonts, fetcher, shared)
            else:
                self._styles_of_parts(html, fetcher)  # which loads the fonts
                self._warnings.clear()  # the parts have given them
                pdf = embedded_font(self._fonts, shared)
        warnings, self._warnings = as_data(self._warnings), earlier
        return warnings, pdf

    def _styles_of_parts(self, html: str, fetcher: _AssetsOnly) -> list[Any]:
        """Parsed once for all of a document's parts, though each gets the warnings."""
        texts = _STYLE.findall(html.partition("<body")[0])
        if texts == self._part_style[0]:
            self._warnings += self._part_style[2]
        else:
            self._part_style = texts, [self._parsed(css, fetcher) for css in texts], list(self._warnings)
        return self._part_style[1]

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
        except OSError as error:
            if error.errno is None:  # not the system's: Pillow raises these too
                raise
            # Copies of the fonts are all that it keeps on the disk.
            folder = f"the temporary folder {tempfile.tempdir}" if tempfile.tempdir else "any temporary folder"
            reason = error.strerror if tempfile.tempdir else "each is full or read-only"
            raise refuse(
                f"Typesetting cannot write to {folder}: {reason}.",
                "Free some space on that disk, or set TMPDIR to a folder that you can write to.",
            ) from error
        finally:
            logger.removeHandler(listener)


@cache
def _media_types() -> Mapping[str, str]:
    return mimetypes.MimeTypes().types_map[True]  # the built-in table, whatever this system's registry says


def media_type(address: str) -> str:
    return _media_types().get(PurePosixPath(address).suffix, "application/octet-stream")
