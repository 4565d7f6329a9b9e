"""The engine itself: WeasyPrint, with no reach beyond a document's assets, and with its log heard."""

import logging
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from generator.common import limits
from generator.common.errors import Problem, refuse, shorten
from generator.press.part_facts import STYLE_ELEMENT, Batch, FontUse, PartFacts, SharedDrawing, Warnings, as_data
from generator.press.weasy.assets import BASE_URL, AssetsOnly
from generator.press.weasy.drawings import embedded_drawing, patch_drawings
from generator.press.weasy.emphasis import patch_emphasis
from generator.press.weasy.fonts import embedded_font, patch_font_names
from generator.press.weasy.loading import import_weasyprint, weasy_module
from generator.press.weasy.page_numbers import patch_page_numbers
from generator.press.weasy.parts import patch_margin_boxes, set_part
from generator.press.weasy.pieces import drawn_pieces

Anchors = Mapping[str, tuple[float, float, float, float]]  # by id: left, top, right, bottom
_MOST_PICTURES = 500
_FONT_FACE = re.compile(r"@font-face[^}]*")


class _Listener(logging.Handler):
    """A handler that turns WeasyPrint's log into warnings, and stops a layout at the limit of pages."""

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


@contextmanager
def _listening() -> Iterator[list[Problem]]:
    """Collect WeasyPrint's warnings, and turn the failures that a user can mend into UserErrors."""
    warnings: list[Problem] = []
    logger, listener = logging.getLogger("weasyprint"), _Listener(warnings)
    logger.setLevel(logging.INFO)
    logger.addHandler(listener)
    try:
        yield warnings
    except RecursionError as error:
        raise refuse("Something on a page is nested too deeply to lay out.", "Flatten it.") from error
    except OSError as error:
        if error.errno is None:  # Pillow raises these too, and they are not the system's.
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


def _remove_fonts(font_sets: Mapping[object, Any]) -> None:
    """Delete each set's temporary folder. It would go when the set is collected, but nothing is collected at exit."""
    for fonts in list(font_sets.values()):
        if fonts._folder:
            shutil.rmtree(fonts._folder, ignore_errors=True)


def _styles_in_head(html: str) -> list[str]:
    # A game's CSS may name any tag that opens, but its "</" is escaped.
    return STYLE_ELEMENT.findall(html.partition("</head>")[0])


def _without_styles_in_head(html: str) -> str:
    head, end, body = html.partition("</head>")
    return STYLE_ELEMENT.sub("", head) + end + body


class WeasyEngine:
    """An engine in this process. The protocol in press/engine.py says what each of its methods does."""

    def __init__(self) -> None:
        self._weasyprint = import_weasyprint()
        patch_emphasis()
        patch_font_names()
        patch_drawings()
        patch_margin_boxes()
        patch_page_numbers()
        # Games give their fonts the same names, so each set of fonts has a configuration of its own.
        self._font_sets: dict[object, Any] = {}
        self._fonts: Any = None
        self._part_style: tuple[list[str], list[Any], Warnings] = [], [], []  # its text, parsed, and warnings
        self._images: dict[str, object] = {}
        weakref.finalize(self, _remove_fonts, self._font_sets)

    def close(self) -> None:
        """Delete the temporary copies of fonts. Any thread may call this, at any time."""
        _remove_fonts(self._font_sets)

    def _start(self, html: str) -> None:
        font_faces = tuple(_FONT_FACE.findall("".join(_styles_in_head(html))))
        if font_faces not in self._font_sets:
            self._font_sets[font_faces] = weasy_module("text.fonts").FontConfiguration()
        self._fonts = self._font_sets[font_faces]
        if len(self._images) > _MOST_PICTURES:  # Each version of a picture that is being edited adds one.
            self._images = {}

    def set_pieces(self, html: str, assets: Mapping[str, bytes]) -> Batch:
        fetcher = AssetsOnly(assets)
        self._start(html)
        styles, style_warnings = self._styles_of_parts(html, fetcher)
        with _listening() as warnings:
            source = self._weasyprint.HTML(string=_without_styles_in_head(html), base_url=BASE_URL, url_fetcher=fetcher)
            document = source.render(font_config=self._fonts, cache=self._images, stylesheets=styles)
            drawn = drawn_pieces(document)
        return Batch([page.anchors for page in document.pages], drawn, style_warnings, as_data(warnings))

    def expect_pieces(self, html: str, assets: Mapping[str, bytes]) -> None:
        """Do nothing, since the caller would have to wait."""

    def set_part(
        self, html: str, assets: Mapping[str, bytes], start: float, is_whole: bool, tagged: bool
    ) -> tuple[PartFacts, bytes]:
        fetcher = AssetsOnly(assets)
        self._start(html)
        styles, style_warnings = ([], []) if is_whole else self._styles_of_parts(html, fetcher)
        with _listening() as warnings:
            page = _without_styles_in_head(html) if styles else html
            source = self._weasyprint.HTML(string=page, base_url=BASE_URL, url_fetcher=fetcher)
            options = {"font_config": self._fonts, "stylesheets": styles}
            facts, pdf = set_part(source, options, start, either_side=not is_whole, tagged=tagged)
        facts["warnings"] = [*style_warnings, *as_data(warnings)]
        return facts, pdf

    def embed(self, html: str, assets: Mapping[str, bytes], shared: FontUse | SharedDrawing) -> tuple[Warnings, bytes]:
        fetcher = AssetsOnly(assets)
        self._start(html)
        with _listening() as warnings:
            if "address" in shared:
                pdf = embedded_drawing(self._fonts, fetcher, shared)
            else:
                self._styles_of_parts(html, fetcher)  # This loads the fonts.
                warnings.clear()  # The parts have given these already.
                pdf = embedded_font(self._fonts, shared)
        return as_data(warnings), pdf

    def _styles_of_parts(self, html: str, fetcher: AssetsOnly) -> tuple[list[Any], Warnings]:
        """Return the style sheets and their warnings. They are parsed once for all of a document's parts."""
        texts = _styles_in_head(html)
        if texts != self._part_style[0]:
            options = {"base_url": BASE_URL, "url_fetcher": fetcher, "font_config": self._fonts}
            with _listening() as warnings:
                parsed = [self._weasyprint.CSS(string=css, **options) for css in texts]
            self._part_style = texts, parsed, as_data(warnings)
        return self._part_style[1:]
