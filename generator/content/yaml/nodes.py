"""YAML as typed: text, lists and mappings that each know their line."""

from collections.abc import Iterable

from generator.common.errors import Place


class YamlNode:
    place: Place
    typed: str = ""  # the source of a one-line [...] or {...}, in case it was meant as text


class Scalar(str, YamlNode):
    pass


class Items(list["Raw"], YamlNode):
    pass


class Fields(dict[Scalar, "Raw"], YamlNode):
    pass


Raw = Scalar | Items | Fields


def scalar(text: str, place: Place) -> Scalar:
    node = Scalar(text)
    node.place = place
    return node


def items(nodes: Iterable[Raw], place: Place) -> Items:
    node = Items(nodes)
    node.place = place
    return node


def fields(place: Place, /, **values: Raw) -> Fields:
    node = Fields({scalar(name, place): value for name, value in values.items()})
    node.place = place
    return node


def place_of(node: object) -> Place | None:
    return node.place if isinstance(node, YamlNode) else None
