"""A drawing stays vector if WeasyPrint draws it as a browser does. Any other is drawn by resvg, at print resolution."""

import base64
import copy
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.remembering import once_per_content
from generator.content.pictures import rasters, svg
from generator.content.pictures.svg import Drawing
from generator.content.pictures.svg_parsing import SVG
from generator.content.pictures.svg_sizes import shown_size, view_box
from generator.content.pictures.svg_vector import as_vector
from generator.content.style.fonts import FontFile, bundled_fonts

_ONLY_AS_CSS = ("mix-blend-mode", "isolation", "font-kerning")
_LONGEST_SIDE = 16_000
_SERIF = re.compile(r"times|georgia|garamond|palatino|baskerville|caslon|cambria|minion|antiqua|(?<!sans.)serif", re.I)
# This runs in a process of its own, so that a drawing that takes too much time or memory can be stopped.
_RESVG = """
import sys, resvg_py
sans = "Fira Sans Condensed"
sys.stdout.buffer.write(resvg_py.svg_to_bytes(
    sys.stdin.buffer.read().decode(), dpi=96.0, skip_system_fonts=True, font_files=sys.argv[1:],
    font_family="Crimson Text", serif_family="Crimson Text",
    sans_serif_family=sans, monospace_family=sans, cursive_family=sans, fantasy_family=sans,
))
"""


@once_per_content
def printable(data: bytes, pixels: int, fonts: tuple[FontFile, ...], without_key: bool = False) -> bytes:
    """Return an SVG to print. One that is drawn as pixels is wrapped in an SVG, so that it takes the same room."""
    drawing = svg.read(data, without_key=True) if without_key else svg.read(data)
    if (vector := as_vector(drawing)) is not None:
        return _serialized(vector)
    root = _for_resvg(drawing, pixels)
    fonts = (*bundled_fonts(), *fonts) if drawing.lettering else ()
    # Given no size at all, resvg takes that of the shapes.
    width, height = shown_size(root) or rasters.upright_size(_resvg(_serialized(root), fonts))
    scale = min(math.sqrt(pixels / width / height), _LONGEST_SIDE / max(width, height))
    root.set("viewBox", " ".join(map(str, view_box(root) or (0, 0, width, height))))
    root.attrib |= {"width": str(max(1, round(width * scale))), "height": str(max(1, round(height * scale)))}
    png = _resvg(_serialized(root), fonts)
    own = {name: value for name, value in drawing.root.items() if name in ("width", "height", "preserveAspectRatio")}
    frame = Element("svg", own, viewBox=f"0 0 {width:g} {height:g}")
    whole = {"width": f"{width:g}", "height": f"{height:g}", "preserveAspectRatio": "none"}
    SubElement(frame, "image", whole, href=_data_url(*rasters.printable(png, 2 * pixels)))
    return _serialized(frame)


def _for_resvg(drawing: Drawing, pixels: int) -> Element:
    """Return a copy of the drawing as resvg needs it written, with its embedded pictures put back."""
    root = copy.deepcopy(drawing.root)
    for element in root.iter():
        if css := [f"{name}:{element.attrib.pop(name)}" for name in _ONLY_AS_CSS if name in element.attrib]:
            element.set("style", ";".join(value for value in css if re.fullmatch(r"[\w:-]+", value)))
        if (family := element.get("font-family", "inherit")) != "inherit":
            element.set("font-family", _families(family))
        if element.attrib.pop("white-space", "").startswith("pre"):
            element.set("xml:space", "preserve")
        inner = drawing.embedded.get(element.get("href", ""))
        if isinstance(inner, Drawing):
            element.set("href", _data_url("svg+xml", _serialized(_for_resvg(inner, pixels))))
        elif inner:
            if element.tag == "image" and not {"width", "height"} & element.attrib.keys():
                element.attrib |= zip(("width", "height"), map(str, rasters.upright_size(inner)), strict=True)
            element.set("href", _data_url(*rasters.printable(inner, pixels)))
    return root


def _families(written: str) -> str:
    """Return the font families, followed by a generic one of the same sort in case we have none of them."""
    named = (re.sub(r"[^\w -]", "", family).strip() for family in written.split(","))
    return ", ".join([*(f"'{name}'" for name in named if name), "serif" if _SERIF.search(written) else "sans-serif"])


def _resvg(drawing: bytes, fonts: tuple[FontFile, ...]) -> bytes:
    """Return the drawing as a PNG. Raise Mistake if resvg fails or takes too long."""
    fix = "Export it as PNG from the program that made it."
    try:
        with tempfile.TemporaryDirectory() as folder:
            for index, font in enumerate(fonts):
                Path(folder, str(index)).write_bytes(font.data)
            command = [sys.executable, "-P", "-c", _RESVG, *map(str, range(len(fonts)))]
            return subprocess.run(
                command, input=drawing, cwd=folder, capture_output=True, check=True, timeout=limits.DRAWING_SECONDS
            ).stdout
    except subprocess.TimeoutExpired as error:
        raise Mistake(f"is over the limit of {limits.DRAWING_SECONDS} seconds to draw", fix) from error
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Mistake(f"could not be drawn ({said or 'perhaps for lack of memory'})", fix) from error
    except OSError as error:
        raise Mistake(f"could not be drawn ({error.strerror})", "Check that the disk is not full.") from error


def _data_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _serialized(root: Element) -> bytes:
    root.set("xmlns", SVG)
    return tostring(root, "unicode").encode()
