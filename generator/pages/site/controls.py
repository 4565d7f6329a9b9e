"""Templates may not hold form controls, so they mark places with data-anchor, as for a fillable PDF."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from generator.pages.site.tree import classes
from generator.pages.slots.fields import read_field

_MARKED = ".//*[@data-anchor]"


def add_controls(page: Element) -> None:
    """Blanks and values can be changed. Stats and totals cannot, since nothing here would redo the sums."""
    values = {mark for piece in page.iter() if "value" in classes(piece) for mark in piece.iterfind(_MARKED)}
    seen: Counter[tuple[str, str]] = Counter()
    for mark in page.findall(_MARKED):
        if not (marked := read_field(mark.attrib.pop("data-anchor"))):
            continue
        kind, label, value = marked
        if value and kind != "tick" and mark not in values:
            continue
        seen[kind, label] += 1
        number = seen[kind, label]
        named = {"name": f"{kind}|{label}|{number}", "aria-label": label, "autocomplete": "off"}
        mark.text = None
        del mark[:]
        if kind == "tick":
            mark.tag = "input"
            mark.attrib |= named | {"type": "checkbox", "aria-label": f"{label} {number}"}
            mark.attrib |= {"checked": ""} if value else {}
        elif kind == "notes":
            SubElement(mark, "textarea", named, rows="5")
        elif kind == "reset":
            SubElement(mark, "button", type="button").text = label
        else:
            SubElement(mark, "input", named, type="search" if kind == "search" else "text", value=value)
