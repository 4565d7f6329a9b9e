"""An SVG's XML as a tree. Nothing is fetched, and entities cannot multiply."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from generator.common import limits
from generator.common.errors import Mistake
from generator.content.pictures.formats import misnamed

SVG = "http://www.w3.org/2000/svg"
SAVE_AGAIN = 'Save it again as "plain SVG", with any pictures embedded, or as PNG.'
_OWN_ATTRIBUTES = {
    "http://www.w3.org/1999/xlink}href": "href",
    "http://www.w3.org/XML/1998/namespace}space": "xml:space",
}


def refused(why: str) -> Mistake:
    return Mistake(f"is refused: {why}", SAVE_AGAIN)


def check_size(shapes: int, depth: int) -> None:
    if depth > limits.SVG_DEPTH:
        raise refused(f"it is nested past the limit of {limits.SVG_DEPTH} levels")
    if shapes > limits.SVG_ELEMENTS:
        raise refused(f"it is over the limit of {limits.SVG_ELEMENTS:,} shapes")


def parse(data: bytes) -> Element:
    """Return the drawing's root element. SVG's own tags lose their namespace, and any other is `{namespace}tag`."""
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator="}")
    count = depth = 0
    references = data.count(b"&")

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal count, depth
        count, depth = count + 1, depth + 1
        check_size(count, depth)
        builder.start(_tag(name), {_OWN_ATTRIBUTES.get(key, key): value for key, value in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_tag(name))

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Allow only entities like Illustrator's, which are short names for plain text."""
        if value is None or is_parameter or "&" in value:
            raise refused("it has an XML entity that is more than plain text")
        if len(value) * references > limits.PICTURE_BYTES:
            raise refused(f"its XML entities could take it over the limit of {limits.PICTURE_BYTES // 2**20} MB")

    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = entity
    parser.ProcessingInstructionHandler = _refuse_style_sheet
    try:
        parser.Parse(data, True)
    except Mistake:
        raise
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Mistake(*(misnamed(data) or (f"is not an SVG picture that can be read: {error}", SAVE_AGAIN))) from error
    if (root := builder.close()).tag != "svg":
        raise refused("it is not an SVG drawing")
    return root


def _refuse_style_sheet(target: str, _: str) -> None:
    if target == "xml-stylesheet":
        raise refused("it loads a style sheet")


def _tag(name: str) -> str:
    namespace, _, tag = name.rpartition("}")
    return tag if namespace in ("", SVG) else f"{{{name}"
