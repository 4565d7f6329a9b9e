"""Templates may not hold form controls, so they mark places with data-anchor, as for a fillable PDF."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from generator.layout.documents import read_field

_MARKED = ".//*[@data-anchor]"


def add_controls(page: Element) -> None:
    """Blanks, tick boxes and keyed pieces can be changed. Stats and totals cannot: nothing here would redo the sums."""
    keys = {
        mark: piece.attrib["data-key"] for piece in page.iterfind(".//*[@data-key]") for mark in piece.iterfind(_MARKED)
    }
    rows: dict[str, Counter[str]] = {}  # for each thing, how many controls have each label
    on_page: Counter[tuple[str, str]] = Counter()
    for mark in page.findall(_MARKED):
        if not (marked := read_field(mark.attrib.pop("data-anchor"))):
            continue
        kind, label, value = marked
        if value and kind != "tick" and mark not in keys:
            continue
        thing = f"{keys.get(mark, '')}|{kind}"
        labels = rows.setdefault(thing, Counter())
        labels[label] += 1
        on_page[kind, label] += 1
        named = {
            "name": f"{thing}|{list(labels).index(label) + 1}|{labels[label]}",
            "data-first-name": f"{kind}|{label}|{on_page[kind, label]}",  # under which version 0.1 stored it
            "aria-label": label,
            "autocomplete": "off",
        }
        mark.text = None
        del mark[:]
        if kind == "tick":
            mark.tag = "input"
            mark.attrib |= named | {"type": "checkbox", "aria-label": f"{label} {on_page[kind, label]}"}
            mark.attrib |= {"checked": ""} if value else {}
        elif kind == "notes":
            SubElement(mark, "textarea", named, rows="5")
        elif kind == "reset":
            SubElement(mark, "button", type="button").text = label
        else:
            SubElement(mark, "input", named, type="search" if kind == "search" else "text", value=value)
