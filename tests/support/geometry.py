"""Faults of layout that can be measured: small type, overlaps, ink in the margin, blank pages."""

import ctypes
import math

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import ImageOps, ImageStat

MM = 72 / 25.4
PRINTER_MARGIN = 10 * MM


def smallest_type(page):
    text, matrix, smallest = page.get_textpage(), pdfium.FS_MATRIX(), math.inf
    for index in range(text.count_chars()):
        if pdfium.FPDFText_GetUnicode(text, index) > 32:
            pdfium.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
            smallest = min(smallest, pdfium.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b))
    return round(smallest, 2)


def overlaps(page):
    """The text of runs whose boxes share more than the odd descender."""
    text = page.get_textpage()
    boxes = sorted((text.get_rect(index) for index in range(text.count_rects())), key=lambda box: box[1])
    found = []
    for index, one in enumerate(boxes):
        for other in boxes[index + 1 :]:
            if other[1] >= one[3]:
                break
            wide = min(one[2], other[2]) - max(one[0], other[0])
            high = min(one[3], other[3]) - other[1]
            if wide > 2 and high > max(2.5, 0.3 * min(one[3] - one[1], other[3] - other[1])):
                found.append((text.get_text_bounded(*one), text.get_text_bounded(*other)))
    return found


def grey(page, dpi=36):
    return page.render(scale=dpi / 72, grayscale=True).to_pil().convert("L")


def margin_left_by(page, dpi=72):
    """The least distance from any ink to an edge, in points; None for a blank page."""
    image = ImageOps.invert(grey(page, dpi))
    box = image.point(lambda darkness: 255 * (darkness > 20)).getbbox()
    return box and min(box[0], box[1], image.width - box[2], image.height - box[3]) * 72 / dpi


def ink(page):
    return 1 - ImageStat.Stat(grey(page, 72)).mean[0] / 255


def faults(pdf, least_type=8):
    found = []
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        if (size := smallest_type(page)) < least_type:
            found.append(f"page {number}: type of {size} pt")
        found += (f"page {number}: {one!r} overlaps {other!r}" for one, other in overlaps(page))
        margin = margin_left_by(page)
        if margin is None or size == math.inf:
            found.append(f"page {number}: blank")
        elif margin < PRINTER_MARGIN - 1:  # one pixel of rounding
            found.append(f"page {number}: ink {margin / MM:.1f} mm from the edge")
    return found


def sizes_in_mm(pdf):
    return {tuple(round(side / MM) for side in page.get_size()) for page in pypdfium2.PdfDocument(pdf)}
