"""Form fields, each with an appearance of its own, so that no viewer has to guess."""

from collections import Counter
from collections.abc import Mapping
from html import unescape

import pikepdf
from pikepdf import Array, Dictionary, Name

from generator.layout.documents import read_field
from generator.layout.nodes import SlotBlock
from generator.press.assembly import POINTS_PER_PIXEL
from generator.press.part_facts import INSET

_PRINTS = 4
_FLUSH_LEFT, _CENTRED = 0, 1
_IN_PIXELS = f"{POINTS_PER_PIXEL} 0 0 {POINTS_PER_PIXEL} 0 0 cm"


class FormFields:
    def __init__(self, pdf: pikepdf.Pdf, forms: Mapping[int, pikepdf.Object]) -> None:
        self._pdf, self._forms = pdf, forms
        self._names = Counter[str]()
        font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)
        self._font = pdf.make_indirect(font)
        pdf.Root.AcroForm = Dictionary(
            Fields=Array(), DA="/Helv 0 Tf 0 g", DR=Dictionary(Font=Dictionary(Helv=self._font))
        )

    def add(self, page: pikepdf.Object, block: SlotBlock, x: float, y: float) -> str:
        """Add a block's fields to the page, and return the clip that keeps a value from printing under its field."""
        holes = ""
        for anchor, left, top, width, height in block.anchors:
            if not (marked := read_field(unescape(anchor))):
                continue
            kind, label, value = marked
            field = self._widget(page, label, x + left, y + top, width, height)
            if kind == "tick":
                self._checkbox(field, bool(value), width, height)
                continue
            # Helvetica's encoding has no minus sign, so a viewer that drew the value again would lose it.
            field.FT, field.V = Name.Tx, value.replace("−", "-")
            if kind == "number":
                field.Q, field.DA = _CENTRED, f"/Helv {min(16, round(height * 0.5))} Tf 0 g"
            else:
                field.Q, field.DA = _FLUSH_LEFT, "/Helv 0 Tf 0 g"
            # The appearance is the block as typeset, seen through the field, so any alphabet shows.
            shown = f"1 0 0 -1 {-left - INSET:.2f} {top + height + INSET:.2f} cm /B Do" if value else ""
            # A viewer replaces what lies between these marks when the value changes, and keeps the rest.
            marked_out = f"/Tx BMC\nq {_IN_PIXELS} {shown} Q\nEMC\n"
            field.AP = Dictionary(N=self._appearance(marked_out, width, height))
            field.AP.N.Resources.Font = Dictionary(Helv=self._font)
            if value:
                field.AP.N.Resources.XObject = Dictionary(B=self._forms[block.number])
                holes += f"{x + left:.2f} {y + top:.2f} {width:.2f} {height:.2f} re "
        return f"0 0 9999 9999 re {holes}W* n " if holes else ""

    def _widget(
        self, page: pikepdf.Object, label: str, x: float, y: float, width: float, height: float
    ) -> pikepdf.Object:
        label = label.replace(".", "") or "field"  # A dot would make it a child of another field.
        self._names[label] += 1
        top = float(page.MediaBox[3]) / POINTS_PER_PIXEL - y
        field = self._pdf.make_indirect(
            Dictionary(
                Type=Name.Annot,
                Subtype=Name.Widget,
                F=_PRINTS,
                P=page,
                T=label if self._names[label] == 1 else f"{label} #{self._names[label]}",
                TU=label,
                Rect=[round(edge * POINTS_PER_PIXEL, 2) for edge in (x, top - height, x + width, top)],
            )
        )
        if Name.Annots not in page:
            page.Annots = Array()
        page.Annots.append(field)
        self._pdf.Root.AcroForm.Fields.append(field)
        return field

    def _checkbox(self, field: pikepdf.Object, ticked: bool, width: float, height: float) -> None:
        strokes = ".12 w 1 J .25 .25 m .75 .75 l .25 .75 m .75 .25 l S"
        cross = f"{_IN_PIXELS} {width:.2f} 0 0 {height:.2f} 0 0 cm {strokes}"
        states = Dictionary(Yes=self._appearance(cross, width, height), Off=self._appearance("", width, height))
        field.FT, field.AP = Name.Btn, Dictionary(N=states)
        field.V = field.AS = Name.Yes if ticked else Name.Off

    def _appearance(self, content: str, width: float, height: float) -> pikepdf.Object:
        """Return a field's appearance. It measures in points, as a viewer that writes into it expects."""
        return self._pdf.make_stream(
            content.encode(),
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=[0, 0, round(width * POINTS_PER_PIXEL, 2), round(height * POINTS_PER_PIXEL, 2)],
            Resources=Dictionary(),
        )
