"""Bold and italic for a typeface that has no file for them. Browsers thicken and slant it; WeasyPrint does not.

Only the drawing changes, so every measurement is as it would be without this.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from generator.press.weasy.loading import weasy_module

_BOLD = 600  # and heavier
_THICKENING = 0.03  # ems
_SLANT = 0.21  # twelve degrees
_FILL, _FILL_AND_STROKE = 0, 2
_MITER, _ROUND = 0, 1


class _Face(NamedTuple):
    weight: int | None  # A rule that names none leaves a variable font free to take any.
    italic: bool


@cache
def patch_emphasis() -> None:
    text, fonts = weasy_module("draw.text"), weasy_module("text.fonts")
    draw_line, add_font_face = text.draw_first_line, fonts.FontConfiguration.add_font_face

    def noting_face(configuration: Any, rule: dict[str, Any], fetcher: Any) -> None:
        faces = vars(configuration).setdefault("faces", {}).setdefault(rule["font_family"], [])
        weight = {"normal": 400, "bold": 700}.get(rule.get("font_weight", ""), rule.get("font_weight"))
        faces.append(_Face(weight, rule.get("font_style", "normal") != "normal"))
        add_font_face(configuration, rule, fetcher)

    def with_emphasis(stream: Any, box: Any, overflow: Any, ellipsis: Any, matrix: Any) -> Any:
        if not any(any(_lacks(box.style, family)) for family in box.style["font_family"]):
            return draw_line(stream, box, overflow, ellipsis, matrix)
        emphatic = _EmphaticStream(stream, box.style, matrix, _font_changes(box, text))
        emojis = draw_line(emphatic, box, overflow, ellipsis, matrix)
        emphatic.thicken(0)
        return emojis

    text.draw_first_line, fonts.FontConfiguration.add_font_face = with_emphasis, noting_face


def _lacks(style: Any, family: str, variable: bool = False) -> tuple[bool, bool]:
    """Say whether the family's nearest face lacks the boldness, and the slant, that the style asks for."""
    bold, italic = style["font_weight"] >= _BOLD, style["font_style"] != "normal"
    faces: list[_Face] = getattr(style.font_config, "faces", {}).get(family, [])
    if not faces or not (bold or italic):
        return False, False
    nearest = [face for face in faces if face.italic == italic] or faces
    has_bold = any(face.weight >= _BOLD if face.weight else variable for face in nearest)
    return bold and not has_bold, italic and not nearest[0].italic


def _font_changes(box: Any, text: Any) -> Iterator[float]:
    """Yield how far along the line each font takes over. Letters that one font lacks come from another."""
    line, _ = box.pango_layout.get_first_line()
    run, font, along = line.runs[0], None, 0
    while run != text.ffi.NULL:
        if run.data.item.analysis.font != font:
            font = run.data.item.analysis.font
            yield along * text.FROM_UNITS
        glyphs = run.data.glyphs
        along += sum(glyph.geometry.width for glyph in glyphs.glyphs[0 : glyphs.num_glyphs])
        run = run.next


class _EmphaticStream:
    """A stand-in for the page's stream while one line is drawn, which steps in at each change of font."""

    def __init__(self, stream: Any, style: Any, matrix: Any, changes: Iterator[float]) -> None:
        self._stream, self._style, self._matrix, self._changes = stream, style, matrix, changes
        self._bold = self._italic = self._thick = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def add_font(self, pango_font: Any) -> Any:
        font, size = self._stream.add_font(pango_font)
        self._bold, self._italic = _lacks(self._style, font.family, "fvar" in font.tables)
        if self._italic:
            font.style = 0  # It is kept upright, or a variable font would be slanted twice.
        return font, size

    def set_font_size(self, font: str, size: float) -> None:
        self._stream.set_font_size(font, size)
        a, b, c, d, x, y = self._matrix.values
        if self._italic:
            c += _SLANT
        self._stream.set_text_matrix(a, b, c, d, x + next(self._changes, 0), y)
        self.thicken(size * _THICKENING if self._bold else 0)

    def thicken(self, width: float) -> None:
        if width or self._thick:
            self._stream.set_color(self._style["color"], stroke=True)
            self._stream.set_line_width(width or 1)
            self._stream.set_line_join(_ROUND if width else _MITER)
            self._stream.set_text_rendering(_FILL_AND_STROKE if width else _FILL)
        self._thick = bool(width)
