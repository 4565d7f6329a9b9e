"""An SVG, cut down to what is drawn. Only listed elements and attributes are kept, so no script or metadata is."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import digits
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from generator.common import limits
from generator.common.errors import Mistake, shorten
from generator.common.remembering import once_per_content
from generator.content.pictures import rasters
from generator.content.pictures.formats import Flaw
from generator.content.pictures.svg_parsing import check_size, parse, refused


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TEXT = names("text tspan textPath")
_ELEMENTS = _TEXT | names(
    """svg g defs symbol use image path rect circle ellipse line polyline polygon linearGradient radialGradient stop
    pattern clipPath mask marker filter feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix
    feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile
    feTurbulence"""
)
TEXT_PROPERTIES = names(
    """alignment-baseline baseline-shift direction dominant-baseline font-family font-kerning font-size font-stretch
    font-style font-variant font-weight letter-spacing text-anchor text-decoration text-rendering unicode-bidi
    white-space word-spacing writing-mode xml:space"""
)
_PROPERTIES = TEXT_PROPERTIES | names(
    """background-color clip-path clip-rule color color-interpolation-filters display fill fill-opacity fill-rule filter
    flood-color flood-opacity image-rendering isolation lighting-color marker marker-end marker-mid marker-start mask
    mask-type mix-blend-mode opacity overflow paint-order shape-rendering stop-color stop-opacity stroke
    stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width
    transform transform-origin visibility"""
)
_ATTRIBUTES = _PROPERTIES | names(
    """id href x y width height cx cy r rx ry x1 y1 x2 y2 fx fy fr d points pathLength viewBox preserveAspectRatio dx dy
    rotate textLength lengthAdjust startOffset side path offset gradientUnits gradientTransform spreadMethod
    patternUnits patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits markerUnits markerWidth
    markerHeight refX refY orient filterUnits primitiveUnits in in2 result mode type values tableValues slope intercept
    amplitude exponent operator k1 k2 k3 k4 order kernelMatrix divisor bias targetX targetY edgeMode preserveAlpha
    surfaceScale diffuseConstant specularConstant specularExponent scale xChannelSelector yChannelSelector azimuth
    elevation stdDeviation radius z pointsAtX pointsAtY pointsAtZ limitingConeAngle baseFrequency numOctaves seed
    stitchTiles"""
)
_ONLY_BY_REFERENCE = names("defs symbol linearGradient radialGradient pattern clipPath mask marker filter")
_UNSHOWN_HTML = names("script style title")
_AS_PNG = "Export it as PNG."
_OUTSIDE = re.compile(r"url\(\s*+(?![\"']?#)|(image|image-set|src)\(|\\", re.IGNORECASE)
_REFERENCE = re.compile(r"url\(\s*[\"']?#([^\"')]*)[\"']?\s*\)", re.IGNORECASE)
_EMBEDDED = re.compile(r"\s*data:([^,]*),")
_KEY_WORDS = names("key secret secrets spoiler spoilers hidden gm dm keeper referee")
_WORD = re.compile(r"[^\W_]+")
_JOINED_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # as in secretDoors and GMNotes
_MOST_NESTED = 3  # drawings embedded in drawings


@dataclass
class Drawing:
    """Shared by all who read the same file, so it is never changed once it is made."""

    root: Element
    without_key: bool = False  # what a map has for the GM alone is left out
    embedded: dict[str, "bytes | Drawing"] = field(default_factory=dict)  # by the href that stands for each
    flaws: list[Flaw] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # the names of the layers that were the GM's
    lettering: str = ""
    shapes: int = 0
    pixels: int = 0


@once_per_content
def read(data: bytes, nested: int = 0, without_key: bool = False) -> Drawing:
    """Return the part of an SVG that is drawn. Raise Mistake if it is damaged, too large, or points outside itself."""
    root = parse(data)
    left_out = list(_take_out_key(root)) if without_key else []
    if any(element.tag == "style" or "style" in element.attrib for element in root.iter()):
        from generator.content.pictures.svg_styles import apply_styles  # plain drawings need no CSS parser

        apply_styles(root, _PROPERTIES)
    drawing = Drawing(root, without_key, left_out=left_out)
    _keep_drawn(root, drawing)
    used = _used(root)
    _drop_unseen(root, used)
    _leave_out_displacement(drawing)
    _rename_ids(root, used)
    for element in root.iter():
        _check_links(element, drawing, nested)
    drawing.lettering += "".join(text for element in root.iter("text") for text in element.itertext())
    by_id = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
    drawing.shapes += _drawn_size(root, by_id, {}, 0)
    check_size(drawing.shapes, 0)
    return drawing


def _take_out_key(root: Element) -> Iterator[str]:
    """Empty each layer that is the GM's, and yield its name."""
    for element in [element for child in root for element in child.iter()]:
        if name := _key_name(element):
            tail = element.tail
            element.clear()
            element.tag, element.tail = "metadata", tail  # which is not drawn, and so not kept
            yield name


def _key_name(element: Element) -> str:
    """Return the name that makes the element the GM's, if it has one. Editors differ in where they keep names."""
    if element.tag == "style":  # it may be what hides another layer
        return ""
    named = [value for name, value in element.items() if name.rpartition("}")[2] in ("id", "label", "data-name")]
    named += element.get("class", "").split()
    if element.tag == "g":
        named.append(element.findtext("title", ""))
    return next((name.strip() for name in named if not _KEY_WORDS.isdisjoint(_words_in(name))), "")


def _words_in(name: str) -> Iterator[str]:
    """Yield the words of a layer's name, in lower case.

    Editors number a name that is used twice, so figures at a word's ends are dropped. Figures within it mark a
    random id, which has no words.
    """
    for numbered in _WORD.findall(name):
        if (word := numbered.strip(digits)).isalpha():
            yield from map(str.lower, (word, *_JOINED_WORD.findall(word)))


def _keep_drawn(element: Element, drawing: Drawing) -> None:
    """Cut the element down to the listed attributes and children, and note each visible thing that is lost."""
    element.attrib = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    in_text = element.tag in _TEXT
    if not in_text:
        element.text = None
    children = list(element)
    if element.tag == "switch":
        element.tag = "g"
        children = _chosen(children, drawing)
    element[:] = []
    for child in children:
        if flaw := _flaw_of(child):
            drawing.flaws.append(flaw)
        tail = child.tail if in_text else None
        if child.tag == "a":
            child.tag = "tspan" if in_text else "g"
            child.attrib.pop("href", None)
        elif child.tag not in _ELEMENTS and child.tag != "switch":
            if not tail:
                continue
            child = Element("tspan")  # An empty span keeps the words that came after the child.
        child.tail = tail
        _keep_drawn(child, drawing)
        element.append(child)


def _flaw_of(element: Element) -> Flaw | None:
    """Return a warning if the element is one that its editor shows and we cannot print."""
    if element.tag == "meshgradient":
        return Flaw("has a mesh gradient, which is not printed", _AS_PNG)
    if element.tag == "flowRoot" and "".join(element.itertext()).strip():
        return Flaw("has flowed text, which is not printed", "In Inkscape, choose Text > Convert to Text.")
    if element.tag == "foreignObject":
        if any("gradient(" in part.get("background", "") for part in element.iter()):
            return Flaw("has a gradient that only a browser can draw", _AS_PNG)
        if words := _shown_words(element):
            label = shorten(" ".join(words))
            return Flaw(f'has a label that only a browser can print whole: "{label}"', _AS_PNG)
    return None


def _shown_words(element: Element) -> list[str]:
    """Return the words that a browser shows for the element, which may be SVG or HTML."""
    if element.tag.rpartition("}")[2] in _UNSHOWN_HTML or element.get("display") == "none":
        return []
    words = (element.text or "").split()
    for child in element:
        words += _shown_words(child)
        words += (child.tail or "").split()
    return words


def _chosen(choices: list[Element], drawing: Drawing) -> list[Element]:
    """Return the child of a <switch> that is to be drawn, or an empty list if none can be.

    draw.io writes a label as HTML, and then a stand-in for viewers that have no HTML. The stand-in is drawn.
    """
    usable = [
        child
        for child in choices
        if (child.tag in _ELEMENTS or child.tag in ("a", "switch", "foreignObject"))
        and child.get("requiredExtensions", "xhtml").endswith("xhtml")
        and re.search(r"\ben\b", child.get("systemLanguage", "en"))
    ]
    if len(usable) < 2 or usable[0].tag != "foreignObject":
        return usable[:1]
    label, stand_in = usable[:2]
    if not _says_the_same(stand_in, label) and (flaw := _flaw_of(label)):
        drawing.flaws.append(flaw)
    return [stand_in]


def _says_the_same(stand_in: Element, label: Element) -> bool:
    """Say whether the stand-in is a picture of the label, or has all its letters. draw.io cuts long text short."""
    return stand_in.tag == "image" or "".join(_shown_words(stand_in)) == "".join(_shown_words(label))


def _leave_out_displacement(drawing: Drawing) -> None:
    """Make each displacement in a filter do nothing, with a warning. resvg would move the shapes much too far."""
    steps = list(drawing.root.iter("feDisplacementMap"))
    for step in steps:
        step.tag = "feOffset"  # With no distance, this passes its input on to the next step.
    if steps:
        drawing.flaws.append(Flaw("has a filter that roughens or ripples shapes, and they print smooth", _AS_PNG))


def _targets(element: Element) -> list[str]:
    """Return the ids that the element's attributes refer to."""
    targets = [target for value in element.attrib.values() if "(" in value for target in _REFERENCE.findall(value)]
    link = element.get("href", "").strip()
    if link.startswith("#"):
        targets.append(link[1:])
    return [unquote(target.strip()) for target in targets]


def _is_unseen(element: Element) -> bool:
    return element.tag in _ONLY_BY_REFERENCE or element.get("display") == "none"


def _used(root: Element) -> set[str]:
    """Return the ids that the visible part of the drawing leads to."""
    by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
    used: set[str] = set()
    seen, waiting = {root}, [root]
    while waiting:
        element = waiting.pop()
        targets = _targets(element)
        used.update(targets)
        shown = (child for child in element if not _is_unseen(child))
        found = {*shown, *(by_id[target] for target in targets if target in by_id)} - seen
        seen |= found
        waiting += found
    return used


def _drop_unseen(element: Element, used: set[str], hidden: bool = False) -> None:
    """Remove what is neither shown nor referred to. A hidden layer may hold a map's secrets, or a traced photo."""
    if element.tag in _TEXT:
        if hidden:
            element.clear()
            element.set("display", "none")
        return
    kept = []
    for child in element:
        _drop_unseen(child, used, (hidden or _is_unseen(child)) and child.get("id") not in used)
        if len(child) or child.get("id") in used or not (hidden or _is_unseen(child)):
            kept.append(child)
    element[:] = kept


def _rename_ids(root: Element, used: set[str]) -> None:
    """Number the ids that are in use, and remove the rest. Editors make ids from the names of layers."""
    renamed: dict[str, str] = {}
    for element in root.iter():
        old = element.attrib.pop("id", None)
        if old in used and old not in renamed:
            renamed[old] = f"n{len(renamed)}"
            element.set("id", renamed[old])

    def renamed_url(url: re.Match[str]) -> str:
        return f"url(#{renamed.get(unquote(url[1].strip()), 'x')})"

    for element in root.iter():
        for name, value in list(element.attrib.items()):
            if name != "href" and "(" in value:
                element.set(name, _REFERENCE.sub(renamed_url, value))
            elif name == "href" and value.strip().startswith("#"):
                # A renderer would take an image's link, or one that leads nowhere, for a file's name.
                new = renamed.get(unquote(value.strip()[1:])) if element.tag != "image" else None
                element.set(name, f"#{new}" if new else "")


def _check_links(element: Element, drawing: Drawing, nested: int) -> None:
    """Move the element's embedded picture into the drawing, and refuse any link that leads outside it."""
    link = element.attrib.pop("href", "")
    if element.tag in ("image", "feImage") and (header := _EMBEDDED.match(link)):
        name = str(len(drawing.embedded))
        element.set("href", name)
        content = unquote_to_bytes(link[header.end() :])
        try:
            data = base64.b64decode(content + b"==") if header[1].endswith("base64") else content
            drawing.embedded[name] = _embedded(data, "svg" in header[1], drawing, nested)
        except ValueError as error:
            cause = error.cause if isinstance(error, Mistake) else "is damaged"
            raise refused(f"a picture in it {cause}") from error
    elif link.startswith("#"):
        element.set("href", link)
    elif link:
        raise refused(f"it points to something outside itself ({shorten(link)})")
    for name, value in element.attrib.items():
        if name != "font-family" and ("(" in value or "\\" in value) and _OUTSIDE.search(value):
            raise refused("it points to something outside itself")


def _embedded(data: bytes, is_svg: bool, drawing: Drawing, nested: int) -> "bytes | Drawing":
    """Check a picture that is inside the drawing, add its flaws and sizes to the drawing's, and return it."""
    if is_svg and nested >= _MOST_NESTED:
        raise Mistake("is nested too deeply")
    inner = read(data, nested + 1, drawing.without_key) if is_svg else rasters.read(data)
    drawing.flaws += inner.flaws
    drawing.pixels += inner.pixels
    if drawing.pixels > limits.PIXELS:
        raise Mistake(f"takes it over the limit of {limits.PIXELS:,} pixels")
    if not isinstance(inner, Drawing):
        return data
    drawing.shapes += inner.shapes
    drawing.lettering += inner.lettering
    drawing.left_out += inner.left_out
    check_size(drawing.shapes, 0)
    return inner


def _drawn_size(element: Element, by_id: dict[str, Element], known: dict[Element, int], depth: int) -> int:
    """Count the elements that it takes to draw this one, counting each reuse."""
    if element not in known:
        check_size(0, depth)
        inside = list(element)
        if by_id:
            inside += (by_id[target] for target in _targets(element) if target in by_id)
        known[element] = 1 + sum(_drawn_size(child, by_id, known, depth + 1) for child in inside)
        check_size(known[element], 0)
    return known[element]
