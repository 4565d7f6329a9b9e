"""Typesetting pieces, each once, as form XObjects."""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import pikepdf

from generator.content.problems import refuse
from generator.pages.slots.galley import Block, Setting, Slotted
from generator.press.engine import Engine, in_threads

POINTS_PER_PIXEL = 0.75
INSET = 40  # pixels around each piece, for ink that overhangs its box
_ANCHOR = re.compile(r'data-anchor="([^"]*)"')
# All pieces lie on one page, since a page apiece costs four times as much. Being translucent
# makes WeasyPrint draw each into an XObject of its own, which is then placed fully opaque.
_GALLEY = f"""<style>@page {{ size: 3000px 9000000px !important; margin: 0 !important }}
.galley {{ position: absolute !important; left: {INSET}px; top: {INSET}px; opacity: .5 !important }}</style>"""
_WORTH_SHARING = 200  # pieces; each engine that helps embeds the fonts again


@dataclass
class _Share:
    """One engine's part of the work."""

    engine: Engine
    galleys: int = 0
    blocks: list[Block] = field(default_factory=list)
    source: pikepdf.Pdf | None = None


class Galleys:
    """The typesetter for one document."""

    def __init__(self, engines: Sequence[Engine], source: Slotted) -> None:
        self._source = source
        self._shares = [_Share(engine) for engine in engines]
        self._count = 0

    def typeset(self, settings: Sequence[Setting]) -> Sequence[Block]:
        numbered = list(enumerate(settings, self._count))
        self._count += len(numbered)
        shares = self._shares if len(numbered) >= _WORTH_SHARING else self._shares[:1]
        tasks = [partial(self._set, share, numbered[n :: len(shares)]) for n, share in enumerate(shares)]
        return sorted((block for blocks in in_threads(tasks) for block in blocks), key=lambda block: block.number)

    def _set(self, share: _Share, pieces: Sequence[tuple[int, Setting]]) -> list[Block]:
        names: list[tuple[int, str]] = []  # of the anchors, with the number of their piece
        html = self._source.shell(_GALLEY + "".join(_element(number, setting, names) for number, setting in pieces))
        boxes, *more_pages = share.engine.lay_out(html, self._source.assets, share.galleys)
        if more_pages or any(f"p{number}" not in boxes for number, _ in pieces):
            raise refuse("Part of a sheet or card is hidden, or breaks the page.", "Look at the game's CSS.")
        anchors = defaultdict(list)
        for index, (number, name) in enumerate(names):
            if box := boxes.get(f"a{index}"):
                anchors[number].append((name, box[0] - INSET, box[1] - INSET, box[2] - box[0], box[3] - box[1]))
        sized = ((number, *boxes[f"p{number}"]) for number, _ in pieces)
        blocks = [Block(n, right - left, bottom - top, tuple(anchors[n])) for n, left, top, right, bottom in sized]
        share.galleys += 1
        share.blocks += blocks
        return blocks

    def forms(self) -> tuple[pikepdf.Pdf, dict[int, pikepdf.Object]]:
        """A PDF with no pages, and in it a form for each block: in pixels, y down, from the block's corner."""
        shares = [share for share in self._shares if share.blocks]
        pdf, forms = pikepdf.new(), {}
        for share, data in zip(shares, in_threads([share.engine.write for share in shares]), strict=True):
            share.source = pikepdf.open(io.BytesIO(data))  # kept open until its forms are saved
            pages = ((page.Resources.XObject, page.Contents.read_bytes()) for page in share.source.pages)
            drawn = [known[name.decode()] for known, content in pages for name in re.findall(rb"(/\w+) Do", content)]
            if len(drawn) != len(share.blocks):
                raise refuse("A sheet or card cannot have a picture behind the whole page.", "Put it on .leaf instead.")
            for form, block in zip(drawn, share.blocks, strict=True):
                del form.Group
                form.BBox = [0, 0, round(block.width) + 2 * INSET, round(block.height) + 2 * INSET]
                forms[block.number] = pdf.copy_foreign(form)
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
