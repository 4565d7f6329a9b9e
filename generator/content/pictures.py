"""A game's pictures, read only if they are plain pictures."""

import base64
import io
import re
import warnings
from pathlib import PurePath
from xml.etree import ElementTree

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.names import slug
from generator.content.folder import GameFolder

_RASTER = (".png", ".jpg", ".jpeg", ".gif", ".webp")
PICTURE_SUFFIXES = (".svg", *_RASTER)
_ACTIVE = ("script", "foreignobject", "iframe", "set", "animate", "handler")
_EDITORS = ("{http://www.inkscape.org/", "{http://sodipodi.sourceforge.net/")
_EMBEDDED = re.compile(r"data:image/(png|jpe?g);base64,")
_OUTSIDE_URL = re.compile(r"url\(\s*+(?![\"']?#)|@import|image-set|\\", re.IGNORECASE)
_INSIDE_URL = re.compile(r"url\(\s*[\"']?#([^\"')\s]+)")
_CARDS = "art/cards"


def read_picture(folder: GameFolder, name: str) -> bytes:
    data = folder.read(name)
    suffix = PurePath(name).suffix.lower()
    if suffix == ".svg":
        _check_svg(name, data)
    elif suffix in _RASTER:
        _check_raster(name, data)
    else:
        raise Mistake(f'"{name}" is not a kind of picture that can be printed.', "Use SVG, PNG or JPEG.")
    return data


def _check_raster(name: str, data: bytes) -> None:
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow's own, about size
            Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image,
        ):
            pixels = image.width * image.height
            image.verify()
    except Image.DecompressionBombError:
        pixels = limits.PIXELS + 1
    except (OSError, ValueError, SyntaxError, IndexError) as error:
        raise Mistake(f'"{name}" is not a picture that can be read.', "Save it again as PNG or JPEG.") from error
    if pixels > limits.PIXELS:
        raise Mistake(f'"{name}" is over the limit of {limits.PIXELS:,} pixels.', "Scale it down.")


class _NoStyleSheets(ElementTree.TreeBuilder):
    def pi(self, target: str, text: str | None = None) -> ElementTree.Element:
        if target == "xml-stylesheet":
            raise Mistake("it loads a style sheet")
        return super().pi(target, text)


def _check_svg(name: str, data: bytes) -> None:
    fix = 'Save it again as "plain SVG", with any pictures embedded, or as PNG.'
    try:
        if b"<!ENTITY" in data.replace(b"\0", b""):
            raise Mistake("it declares XML entities")
        root = ElementTree.fromstring(data, ElementTree.XMLParser(target=_NoStyleSheets()))
        if _local(root.tag) != "svg":
            raise Mistake("it is not an SVG drawing")
        for element in root.iter():
            _check_element(element)
        _drawn_size(root, {e.get("id", ""): e for e in root.iter()}, {}, 0)
    except Mistake as mistake:
        raise Mistake(f'"{name}" is refused: {mistake.cause.rstrip(".")}.', fix) from mistake
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise Mistake(f'"{name}" is not an SVG picture that can be read: {error}.', fix) from error


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _check_element(element: ElementTree.Element) -> None:
    tag = _local(element.tag)
    # Inkscape keeps its own settings, such as only_selected, on elements that nothing draws.
    own = [] if element.tag.startswith(_EDITORS) else [name for name in element.attrib if "}" not in name]
    if tag in _ACTIVE or any(name.lower().startswith("on") for name in own):
        raise Mistake("it holds a script or an animation")
    styles = [element.attrib[name] for name in own if name != "href"]
    styles += ["".join(element.itertext())] if tag == "style" else []
    links = [value for name, value in element.attrib.items() if _local(name) in ("href", "src", "base")]
    if any(map(_OUTSIDE_URL.search, styles)) or not all(map(_is_inside, links)):
        raise Mistake("it points to something outside itself")


def _is_inside(link: str) -> bool:
    if embedded := _EMBEDDED.match(link):
        _check_raster("a picture in it", base64.b64decode(link[embedded.end() :]))
    return bool(embedded) or link.startswith("#")


def _drawn_size(
    element: ElementTree.Element, by_id: dict[str, ElementTree.Element], known: dict[int, int], depth: int
) -> int:
    """How many elements drawing this one takes, counting each reuse."""
    if depth > limits.DEPTH:
        raise Mistake(f"it is nested past the limit of {limits.DEPTH} levels")
    if id(element) not in known:
        targets = [v[1:] for name, v in element.attrib.items() if _local(name) == "href" and v.startswith("#")]
        targets += _INSIDE_URL.findall(" ".join(element.attrib.values()))
        inside = [*element, *(by_id[target] for target in targets if target in by_id)]
        known[id(element)] = 1 + sum(_drawn_size(child, by_id, known, depth + 1) for child in inside)
        if known[id(element)] > limits.SVG_ELEMENTS:
            raise Mistake(f"it is over the limit of {limits.SVG_ELEMENTS:,} shapes")
    return known[id(element)]


def card_pictures(folder: GameFolder) -> dict[str, str]:
    """A card shows the picture that is named after its entry. Gives their paths, by the slug of that name."""
    paths = (PurePath(name) for name in folder.names(_CARDS))
    return {slug(path.stem): f"{_CARDS}/{path.name}" for path in paths if path.suffix.lower() in PICTURE_SUFFIXES}
