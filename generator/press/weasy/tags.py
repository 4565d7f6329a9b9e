"""Readying a part's structure tree for binding."""

from collections.abc import Iterator
from typing import Any


def tidy_tags(part: int, document: Any, pdf: Any) -> None:
    """Remove the elements that only wrap a line's text, and give each id the part's number as a prefix.

    Over half of the elements are such wrappers. They tell a reader nothing, and binding them is slow. For the same
    reason, a link's element holds its pointer to the link, which was an object of its own.
    """
    heirs: dict[bytes, bytes] = {}  # by each element that is removed, the one that takes its contents

    def named(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    def kept(element: Any, parent: Any) -> Iterator[int | bytes]:
        for kid in element["K"]:
            child: Any = {} if isinstance(kid, int) else named(kid)
            if child.get("S") in ("/Span", "/NonStruct") and kid not in links:
                _free(child)
                heirs[kid] = parent.reference
                yield from kept(child, parent)
            elif child.get("Type") == "/OBJR":
                _free(child)
                yield child.data
            else:
                if "S" in child:
                    child["P"] = parent.reference
                    tidy(child)
                yield kid

    def tidy(element: Any) -> None:
        element["K"][:] = list(kept(element, element))
        _prefix_id(element, part)

    root = named(pdf.catalog["StructTreeRoot"])
    owners_of = named(root["ParentTree"])["Nums"][1::2]  # each page's marks, and then each link
    links = set(owners_of[len(document.pages) :])
    for reference in named(root["K"][0])["K"]:
        tidy(named(reference))
    for owners in owners_of[: len(document.pages)]:
        owners[:] = [heirs.get(owner, owner) for owner in owners]


def _prefix_id(element: Any, part: int) -> None:
    if "ID" in element:  # A header cell's id is made of its table's number, which other parts use too.
        element["ID"].string = f"{part:x}-{element['ID'].string}"


def _free(thing: Any) -> None:
    """Leave the object out of the file. Its later generation keeps pydyf from listing it in the stream of objects."""
    thing.free, thing.generation = "f", 1
