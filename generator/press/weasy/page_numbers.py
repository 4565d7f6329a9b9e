"""Page numbers, which a part does not know. Zeros keep their room, and `binding` writes the numbers in later."""

import importlib
import re
from functools import cache, partial
from typing import Any

from generator.press.part_facts import NUMBER, NUMBER_SIGN, NumberRun
from generator.press.weasy.loading import weasy_module

_ZEROS = re.compile(f"{NUMBER_SIGN}(0+)")


@cache
def patch_page_numbers() -> None:
    draw = weasy_module("draw")
    draw.draw_text = partial(_draw_text, draw.draw_text)
    draw.draw_inline_level = partial(_draw_inline_level, draw.draw_inline_level)


def _draw_text(original: Any, stream: Any, box: Any, *more: Any) -> None:
    if hasattr(box, "leave_number"):
        box.leave_number(stream, partial(original, stream, box, *more))
    else:
        original(stream, box, *more)


def _draw_inline_level(original: Any, stream: Any, page: Any, box: Any, *more: Any) -> None:
    if hasattr(box, "has_number"):  # A short number pulls back the rest of its own line, and must move nothing else.
        with stream.stacked():
            original(stream, page, box, *more)
    else:
        original(stream, page, box, *more)


def mark_numbers(box: Any, numbers: list[NumberRun], line: Any = None, target: str = "") -> None:
    """Mark each text box that holds a page number, so that drawing it adds to `numbers` instead."""
    box = getattr(box, "_box", box)  # An absolute box has a placeholder.
    address = "" if box.element is None else box.element.get("href", "")
    if address.startswith("#"):
        target = address[1:]
    if _ZEROS.search(getattr(box, "text", "")) and line and (box.element is None or "::" in box.element_tag):
        line.has_number = True
        box.leave_number = partial(_leave_number, box, numbers, target, _alignment(box, line))
    if type(box).__name__ == "LineBox":
        line = box
    for child in getattr(box, "children", ()):
        mark_numbers(child, numbers, line, target)


def _alignment(box: Any, line: Any) -> float:
    if box.style["direction"] == "rtl" or any(other.is_leader for other in line.descendants()):
        return 1
    return {"right": 1, "end": 1, "center": 0.5}.get(box.style["text_align_all"], 0)


def _leave_number(box: Any, numbers: list[NumberRun], target: str, alignment: float, stream: Any, draw: Any) -> None:
    """Draw the text, take it out of the page again, and keep the operators before and after its zeros."""
    first = len(stream.stream)
    stream.stream.append(b"")  # Otherwise the text would join that before it.
    draw()
    drawn = _operators(stream.stream[first + 1 :])
    del stream.stream[first:]
    if not drawn:  # It is hidden.
        return
    digits, count = _digits(box, stream), len(_ZEROS.findall(box.text)[0])
    zeros = list(re.finditer(rf"{digits[0][0]}(?:(?:>[-\d.]+<)*{digits[0][0]}){{{count - 1}}}", drawn))[-1]
    stream.stream.append(NUMBER + b"%d" % len(numbers))
    numbers.append(
        NumberRun(
            target=target,
            before=drawn[: zeros.start()],
            after=drawn[zeros.end() :],
            digits=digits,
            room=digits[0][1] * count,
            alignment=alignment,
        )
    )


def _operators(items: list[Any]) -> str:
    return b"\n".join(map(importlib.import_module("pydyf")._to_bytes, items)).decode("latin-1")


def _digits(box: Any, stream: Any) -> list[tuple[str, float]]:
    """Return each digit's glyph and width in the box's own style. This also puts them among the glyphs to embed."""
    known = vars(stream).setdefault("digits", {})
    style = repr([box.style[name] for name in weasy_module("css.properties").INITIAL_VALUES if name.startswith("font")])
    if style not in known:
        sample, scratch = box.copy(), stream.clone(tags=None)
        sample.text = "0123456789"
        sample.pango_layout = weasy_module("text.line_break").create_layout(sample.text, box.style, None, None, 0)
        weasy_module("draw.text").draw_first_line(scratch, sample, "clip", "none", weasy_module("matrix").Matrix())
        drawn = _operators(scratch.stream)
        name, size = re.findall(r"/(\w+) ([\d.]+) Tf", drawn)[0]
        font = next(font for font in stream._fonts.values() if font.hash == name)
        glyphs = re.findall("." * (2 if font.bitmap else 4), "".join(re.findall(r"<(\w*)>", drawn)))
        known[style] = [(glyph, font.widths.get(int(glyph, 16), 500) * float(size) / 1000) for glyph in glyphs]
    return list(known[style])
