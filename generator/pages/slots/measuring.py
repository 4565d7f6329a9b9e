"""Sizing nodes. WeasyPrint sets every piece; this only puts the pieces side by side, as CSS does."""

from collections.abc import Sequence

from generator.pages.slots.galley import FULL, NATURAL, Block, Box, Fitted, Node, Piece, Setting, Typesetter

SLACK = 0.01  # pixels of rounding error


class Unmeasured(Exception):
    """Some piece has yet to be typeset. Such pieces are gathered, and set in one go."""


class Measurer:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._blocks: dict[Setting, Block] = {}
        self._wanted: dict[Setting, None] = {}
        self._fitted: dict[tuple[Node, float, float], Fitted | None] = {}

    def typeset_wanted(self) -> None:
        self._blocks.update(zip(self._wanted, self._typesetter.typeset(list(self._wanted)), strict=True))
        self._wanted.clear()
        self._fitted = {asked: fitted for asked, fitted in self._fitted.items() if fitted}

    def block(self, setting: Setting) -> Block | None:
        if (block := self._blocks.get(setting)) is None:
            self._wanted[setting] = None
        return block

    def all(self, nodes: Sequence[Node], room: float, size: float) -> list[Fitted]:
        fitted = [self._node(node, room, size) for node in nodes]
        if not all(fitted):
            raise Unmeasured
        return fitted  # type: ignore[return-value]

    def _node(self, node: Node, room: float, size: float) -> Fitted | None:
        asked = (node, room, size)
        try:
            return self._fitted[asked]
        except KeyError:
            width = round(room * (node.width or FULL) / FULL, 3)
            fitted = self._box(node, width, size) if isinstance(node, Box) else self._piece(node, width, size)
            self._fitted[asked] = fitted
            return fitted

    def _piece(self, piece: Piece, width: float, size: float) -> Fitted | None:
        html = _element(f"piece {piece.style}", piece.width, piece.html)
        if piece.fragments:
            blocks = [self.block(Setting(f, f"{piece.style} fragment", 0, True, size)) for f in piece.fragments]
            if not all(blocks):
                return None
            line = _in_lines([Fitted(b.width, b.height, b, (), "") for b in blocks if b], width, html)
            if all(y == 0 and x + fragment.width <= width for x, y, fragment in line.inside):
                return line
        block = self.block(Setting(piece.html, piece.style, width, piece.width == NATURAL, size))
        return Fitted(block.width, block.height, block, (), html) if block else None

    def _box(self, box: Box, width: float, size: float) -> Fitted | None:
        try:
            children = self.all(box.children, width, size)
        except Unmeasured:
            return None
        return _in_lines(children, width, _element("box", box.width, "".join(c.html for c in children)))


def _in_lines(children: Sequence[Fitted], width: float, html: str) -> Fitted:
    inside = []
    x = top = bottom = 0.0
    for child in children:
        if x and x + child.width > width + SLACK:
            x, top = 0.0, bottom
        inside.append((x, top, child))
        x, bottom = x + child.width, max(bottom, top + child.height)
    return Fitted(width, bottom, None, inside, html)


def _element(classes: str, width: float, html: str) -> str:
    if width == FULL:
        return f'<div class="{classes}">{html}</div>'
    style = f' style="width:{width:g}%"' if width else ""
    return f'<div class="{classes} cell"{style}>{html}</div>'
