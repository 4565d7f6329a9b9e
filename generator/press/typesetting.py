"""Typesetting pieces, each once, as form XObjects."""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pikepdf

from generator.content.problems import refuse
from generator.pages.slots.galley import Block, Setting, Slotted
from generator.press.engine import Engine

POINTS_PER_PIXEL = 0.75
INSET = 40  # pixels around each piece, for ink that overhangs its box
_ANCHOR = re.compile(r'data-anchor="([^"]*)"')
# All pieces lie on one page, since a page apiece costs four times as much. Being translucent
# makes WeasyPrint draw each into an XObject of its own, which is then placed fully opaque.
_GALLEY = f"""<style>@page {{ size: 3000px 9000000px !important; margin: 0 !important }}
.galley {{ position: absolute !important; left: {INSET}px; top: {INSET}px; opacity: .5 !important }}</style>"""


class Galleys:
    """The typesetter for one document."""

    def __init__(self, engine: Engine, source: Slotted) -> None:
        self._engine, self._source = engine, source
        self._documents: list[Any] = []
        self._blocks: list[Block] = []

    def typeset(self, settings: Sequence[Setting]) -> Sequence[Block]:
        first = len(self._blocks)
        names: list[tuple[int, str]] = []  # of the anchors, with the number of their piece
        body = "".join(_element(number, setting, names) for number, setting in enumerate(settings, first))
        document = self._engine.lay_out(self._source.shell(_GALLEY + body), self._source.assets)
        boxes = document.pages[0].anchors
        if len(document.pages) > 1 or any(f"p{number}" not in boxes for number in range(first, first + len(settings))):
            raise refuse("Part of a sheet or card is hidden, or breaks the page.", "Look at the game's CSS.")
        anchors = defaultdict(list)
        for index, (number, name) in enumerate(names):
            if box := boxes.get(f"a{index}"):
                anchors[number].append((name, box[0] - INSET, box[1] - INSET, box[2] - box[0], box[3] - box[1]))
        for number in range(first, first + len(settings)):
            left, top, right, bottom = boxes[f"p{number}"]
            self._blocks.append(Block(number, right - left, bottom - top, tuple(anchors[number])))
        boxes.clear()  # or each would become a named destination in the PDF
        self._documents.append(document)
        return self._blocks[first:]

    def forms(self) -> tuple[pikepdf.Pdf, list[pikepdf.Object]]:
        """A PDF with no pages, and in it a form for each block: in pixels, y down, from the block's corner."""
        pages = [document.pages[0] for document in self._documents]
        pdf = pikepdf.open(io.BytesIO(self._engine.write(self._documents[0].copy(pages), uncompressed_pdf=True)))
        drawn = ((page, name) for page in pdf.pages for name in re.findall(rb"(/\w+) Do", page.Contents.read_bytes()))
        forms = [page.Resources.XObject[name.decode()] for page, name in drawn]
        if len(forms) != len(self._blocks):
            raise refuse("A sheet or card cannot have a picture behind the whole page.", "Put it on .leaf instead.")
        for form, block in zip(forms, self._blocks, strict=True):
            del form.Group
            form.BBox = [0, 0, round(block.width) + 2 * INSET, round(block.height) + 2 * INSET]
        del pdf.pages[:]
        for leftover in ("/Names", "/Outlines"):
            if leftover in pdf.Root:
                del pdf.Root[leftover]
        return pdf, forms


def _element(number: int, setting: Setting, names: list[tuple[int, str]]) -> str:
    def with_id(anchor: re.Match[str]) -> str:
        names.append((number, anchor[1]))
        return f'id="a{len(names) - 1}"'

    style = f"font-size:{setting.size:g}pt;" if setting.size else ""
    if setting.width:
        style += f"{'max-' * setting.natural}width:{setting.width}px"
    html = _ANCHOR.sub(with_id, setting.html)
    return f'<div id="p{number}" class="galley piece {setting.style}" style="{style}">{html}</div>'
