"""Templates may not hold form controls, so they mark places with data-anchor, as for a fillable PDF."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from generator.content.model.settings import MONEY
from generator.layout.documents import read_field

_MARKED = ".//*[@data-anchor]"


def add_controls(page: Element) -> None:
    """Put a control at each marked blank, tick box and keyed piece.

    Stats and totals get none, since nothing here would redo the sums.
    """
    pieces = {mark: piece for piece in page.iterfind(".//*[@data-key]") for mark in piece.iterfind(_MARKED)}
    rows: dict[str, Counter[str]] = {}  # For each thing, this counts the controls that have each label.
    on_page: Counter[tuple[str, str]] = Counter()
    for mark in page.findall(_MARKED):
        if not (marked := read_field(mark.attrib.pop("data-anchor"))):
            continue
        kind, label, value = marked
        if value and kind != "tick" and mark not in pieces:
            continue
        piece = pieces.get(mark, mark)
        thing = f"{piece.get('data-key', '')}|{kind}"
        labels = rows.setdefault(thing, Counter())
        labels[label] += 1
        on_page[kind, label] += 1
        named = {
            "name": f"{thing}|{list(labels).index(label) + 1}|{labels[label]}",
            "data-label": label,
            "data-place": str(on_page[kind, label]),  # Version 0.1 stored marks by this.
            "aria-label": label,
            "autocomplete": "off",
        }
        mark.text = None
        del mark[:]
        if kind == "tick":
            _checkbox(mark, named | {"aria-label": f"{label} {labels[label]}"}, is_checked=bool(value))
        elif kind == "notes":
            SubElement(mark, "textarea", named, rows="4")
        elif kind == "reset":
            SubElement(mark, "button", type="button").text = label
        elif "data-number" in piece.attrib:
            _counter(piece, mark, named)
        else:
            SubElement(mark, "input", named, type="search" if kind == "search" else "text", value=value)


def _checkbox(mark: Element, named: dict[str, str], is_checked: bool) -> None:
    mark.tag = "input"
    mark.attrib |= named | {"type": "checkbox"}
    if is_checked:
        mark.set("checked", "")


def _counter(piece: Element, mark: Element, named: dict[str, str]) -> None:
    """Fill the mark with a number that can be changed, between its words. character.js adds the buttons."""
    before, number, after = (piece.attrib.pop(f"data-{part}") for part in ("before", "number", "after"))
    mark.set("class", f"{mark.get('class', '')} counter".strip())
    amount = SubElement(mark, "label", {"class": "amount"})
    SubElement(amount, "span").text = before
    pad = "decimal" if piece.get("data-key") == MONEY else "numeric"
    SubElement(amount, "input", named, type="text", inputmode=pad, value=number, placeholder=number)
    SubElement(amount, "small").text = after
