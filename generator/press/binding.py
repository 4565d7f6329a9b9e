"""Binding parts into one PDF: numbers are written in, and fonts, pictures, places, bookmarks and tags are shared."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name

from generator.layout.documents import Overlay
from generator.layout.lettering import POINTS_PER_MM
from generator.press.assembly import POINTS_PER_PIXEL, RESOURCE, RESOURCE_KINDS, pdf_bytes, tag_subsets_apart
from generator.press.part_facts import DRAWING, MARGINS, NUMBER, PageFacts, PartLayer, Typeset
from generator.press.weasy import Anchors

_NUMBER = re.compile(NUMBER + rb"(\d+)")
_DRAWING = re.compile(rb"/(%s\w+) Do" % DRAWING.encode())
_MARK = re.compile(rb"/MCID (\d+)")


def bind(
    pages: Sequence[Sequence[PartLayer]],
    overlays: Sequence[tuple[Overlay, Typeset]],
    anchors: Sequence[Anchors],
    shared: Mapping[str, bytes],
    tagged: bool,
) -> bytes:
    """Return one PDF of the pages. `shared` has the fonts and drawings that the parts left out, by name."""
    binder = _Binder(anchors, shared)
    for number, layers in enumerate(pages):
        binder.add_page(number + 1, layers, [pair for pair in overlays if pair[0].page == number])
    if tagged:
        binder.add_tags(pages)
    binder.add_places(pages, anchors)
    return binder.finish(pages[0][0].part)


class _Binder:
    def __init__(self, anchors: Sequence[Anchors], shared: Mapping[str, bytes]) -> None:
        self._pdf = pikepdf.new()
        self._pages: list[Any] = []
        self._page_of = {name: number for number, page in reversed(list(enumerate(anchors, 1))) for name in page}
        # A copy reads its streams from the source when it is saved, so the sources stay open.
        self._files = {name: pikepdf.open(io.BytesIO(data)) for name, data in sorted(shared.items())}
        self._shared = {name: self._pdf.copy_foreign(file.Root.Shared) for name, file in self._files.items()}
        self._fonts = [font for font in self._shared.values() if "/DescendantFonts" in font]
        self._sources: dict[Typeset, pikepdf.Pdf] = {}
        self._resources: dict[Typeset, Any] = {}
        self._overlays: dict[Typeset, Any] = {}
        self._pictures: dict[str, Any] = {}

    def _open(self, part: Typeset) -> pikepdf.Pdf:
        """Return the part's PDF. The first time, copy its resources, and add the shared ones that it uses."""
        if part not in self._sources:
            source = self._sources[part] = pikepdf.open(io.BytesIO(part.pdf))
            resources = self._resources[part] = self._pdf.copy_foreign(source.pages[0].Resources)
            self._fonts += [font for _, font in sorted(resources.Font.items()) if "/DescendantFonts" in font]
            for name in part.facts["fonts"]:
                resources.Font[f"/{name}"] = self._shared[name]
            self._complete(part, source.pages[0].Resources, resources)
            for name in part.facts["drawings"]:
                resources.XObject[f"/{name}"] = self._shared[name]
        return self._sources[part]

    def _complete(self, part: Typeset, originals: Any, resources: Any) -> None:
        """Go through a part's groups and patterns, writing in their numbers and sharing their pictures.

        A picture is named for its address, and so for its contents.
        """
        for kind in ("/XObject", "/Pattern"):
            for name, original in sorted(originals[kind].items()):
                if "/Resources" not in original:
                    resources[kind][name] = self._pictures.setdefault(name, resources[kind][name])
                    continue
                group, content = resources[kind][name], original.read_bytes()
                if not content or NUMBER in content:  # qpdf would compress an empty one wrongly.
                    group.write(self._numbered(content, part, 0) + b"\n")
                self._complete(part, original.Resources, group.Resources)
                for drawing in map(bytes.decode, _DRAWING.findall(content)):
                    group.Resources.XObject[f"/{drawing}"] = self._shared[drawing]

    def _numbered(self, content: bytes, part: Typeset, page: int) -> bytes:
        """Return the content with its page numbers written in. `page` is the number of the page that it is on."""

        def written(found: re.Match[bytes]) -> bytes:
            run = part.facts["numbers"][int(found[1])]
            value = self._page_of.get(run["target"], 0) if run["target"] else page
            digits = [run["digits"][int(digit)] for digit in str(value)]
            spare = run["room"] - sum(width for _, width in digits)
            text = run["before"] + "".join(glyph for glyph, _ in digits) + run["after"]
            operators = f"1 0 0 1 {spare * run['alignment']:.3f} 0 cm\n{text}\n1 0 0 1 {-spare:.3f} 0 cm"
            return operators.encode("latin-1")

        return _NUMBER.sub(written, content)

    def add_page(self, number: int, layers: Sequence[PartLayer], overlays: Sequence[tuple[Overlay, Typeset]]) -> None:
        originals = [self._open(layer.part).pages[layer.page] for layer in layers]
        self._pdf.pages.append(originals[0])
        page = self._pdf.copy_foreign(originals[0].obj)
        self._pages.append(page)
        if len(layers) > 1 or overlays:
            page.Resources = Dictionary({kind: Dictionary(dict(page.Resources[kind])) for kind in RESOURCE_KINDS})
        drawn, margins, marks = [], b"", 0
        for depth, (layer, original) in enumerate(zip(layers, originals, strict=True)):
            content = self._numbered(original.Contents.read_bytes(), layer.part, number)
            if depth:
                content = _renamed(content, self._resources[layer.part], page.Resources, b"/L%d" % depth)
                content = _with_later_marks(content, marks)
                self._add_links(page, original)
            text, *sides = content.split(MARGINS)
            if depth:
                text = _clip_below(layers[depth - 1].facts, page) + text
            drawn.append(b"q\n%s\nQ" % text)
            marks += len(_MARK.findall(text))
            if not (depth and layer.part.facts["continues"]):
                margins = sides[number % 2]
        for count, (overlay, part) in enumerate(overlays):
            page.Resources.XObject[f"/Overlay{count}"] = self._form(part)
            drawn.append(_artifact(b"%s cm /Overlay%d Do" % (_placing(overlay, part.facts["pages"][0]), count)))
        page.Contents = self._pdf.make_stream(b"\n".join([*drawn, _artifact(margins)]))

    def _add_links(self, page: Any, original: pikepdf.Page) -> None:
        links = [self._pdf.copy_foreign(link) for link in original.get("/Annots", ())]
        page.Annots = Array([*page.get("/Annots", ()), *links])

    def _form(self, part: Typeset) -> Any:
        if part not in self._overlays:
            page = self._open(part).pages[0]
            self._overlays[part] = self._pdf.make_stream(
                page.Contents.read_bytes().partition(MARGINS)[0],
                Subtype=Name.Form,
                BBox=list(page.MediaBox),
                Resources=self._resources[part],
            )
        return self._overlays[part]

    def add_tags(self, pages: Sequence[Sequence[PartLayer]]) -> None:
        """Join the parts' structure trees into one."""
        root = self._pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        document = self._pdf.make_indirect(Dictionary(Type=Name.StructElem, S=Name.Document, P=root))
        owners: dict[Typeset, list[Any]] = {}  # of each page's marks, and then of each link
        elements, by_page, by_link = [], [], []
        for number, (page, layers) in enumerate(zip(self._pages, pages, strict=True)):
            marks: list[Any] = []
            for part, own_page in layers:
                if part not in owners:
                    tree = self._pdf.copy_foreign(self._sources[part].Root.StructTreeRoot)
                    owners[part] = list(tree.ParentTree.Nums)[1::2]
                    for element in tree.K[0].K:
                        if "/Pg" not in element:  # Its own page was not copied.
                            _move(element, page, len(marks))
                        element.P = document
                        elements.append(element)
                    by_link += owners[part][len(part.facts["pages"]) :]
                marks.extend(owners[part][own_page])
            page.StructParents = number
            by_page.append(Array(marks))
        for number, element in enumerate(by_link, len(pages)):
            element.K[0].Obj.StructParent = number
        numbered = Array([item for pair in enumerate([*by_page, *by_link]) for item in pair])
        document.K, root.K = Array(elements), Array([document])
        root.ParentTree = self._pdf.make_indirect(Dictionary(Nums=numbered))
        self._pdf.Root.StructTreeRoot, self._pdf.Root.MarkInfo = root, Dictionary(Marked=True)

    def add_places(self, pages: Sequence[Sequence[PartLayer]], anchors: Sequence[Anchors]) -> None:
        """Add the places that links lead to, and the bookmarks."""

        def place(number: int, left: float, top: float) -> Array:
            up = pages[number][0].facts["height"] - top
            return Array([self._pages[number], Name.XYZ, *(round(n * POINTS_PER_PIXEL, 2) for n in (left, up)), 0])

        places: list[Any] = []
        for name in sorted(map(pikepdf.String, self._page_of), key=bytes):
            number = self._page_of[str(name)] - 1
            left, top, _, _ = anchors[number][str(name)]
            places += [name, place(number, left, top)]
        self._pdf.Root.Names = Dictionary(Dests=self._pdf.make_indirect(Dictionary(Names=Array(places))))
        with self._pdf.open_outline() as outline:
            parents = [(0, outline.root)]
            for number, (level, words, left, top, is_closed) in _bookmarks(pages):
                item = pikepdf.OutlineItem(words, place(number, left, top))
                item.is_closed = is_closed
                while parents[-1][0] >= level:
                    parents.pop()
                parents[-1][1].append(item)
                parents.append((level, item.children))

    def finish(self, first: Typeset) -> bytes:
        source = self._sources[first]
        self._pdf.trailer.Info = self._pdf.copy_foreign(source.docinfo)
        self._pdf.Root.Lang = str(source.Root.Lang)
        self._pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True, PrintScaling=Name("/None"))
        tag_subsets_apart(self._fonts)
        return pdf_bytes(self._pdf, "1.7")


def _clip_below(above: PageFacts, page: Any) -> bytes:
    """Return the operators that keep a layer's background from hiding the text of the layer above it."""
    foot = (above["height"] - above["end"]) * POINTS_PER_PIXEL
    return b"0 0 %d %.2f re W n\n" % (float(page.MediaBox[2]) + 1, foot)


def _placing(overlay: Overlay, page: PageFacts) -> bytes:
    """Return the overlay's matrix, which scales about the top left corner of the page's text."""
    left, up = page["area"][0] * POINTS_PER_PIXEL, (page["height"] - page["area"][1]) * POINTS_PER_PIXEL
    across = left * (1 - overlay.scale) + overlay.left * POINTS_PER_MM
    upward = up * (1 - overlay.scale) - overlay.top * POINTS_PER_MM
    return b"%.4f 0 0 %.4f %.2f %.2f" % (overlay.scale, overlay.scale, across, upward)


def _artifact(content: bytes) -> bytes:
    return b"/Artifact BMC\nq\n%s\nQ\nEMC" % content


def _renamed(content: bytes, own: Any, shared: Any, prefix: bytes) -> bytes:
    """Add what the content uses to the page's resources, and return it with names that no other layer has."""
    pieces = RESOURCE.split(content)
    names = {}
    for name in sorted(set(pieces[1::2])):
        for kind in (kind for kind in RESOURCE_KINDS if name.decode() in own[kind]):
            names[name] = prefix + name[1:]
            shared[kind][names[name].decode()] = own[kind][name.decode()]
    pieces[1::2] = [names.get(name, name) for name in pieces[1::2]]
    return b"".join(pieces)


def _with_later_marks(content: bytes, marks_before: int) -> bytes:
    return _MARK.sub(lambda mark: b"/MCID %d" % (int(mark[1]) + marks_before), content)


def _move(element: Any, page: Any, marks_before: int) -> None:
    element.Pg = page
    for index, kid in enumerate(list(element.get("/K", ()))):
        if isinstance(kid, int):
            element.K[index] = kid + marks_before
        else:
            _move(kid, page, marks_before)


def _bookmarks(pages: Sequence[Sequence[PartLayer]]) -> Iterator[tuple[int, tuple[int, str, float, float, bool]]]:
    return ((number, mark) for number, page in enumerate(pages) for layer in page for mark in layer.facts["bookmarks"])
