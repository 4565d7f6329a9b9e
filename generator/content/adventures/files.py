"""Reading the files that are adventures or the GM's notes, and naming each."""

import posixpath
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from generator.common.errors import Problem, UserError
from generator.common.names import key, slug
from generator.content.files.content_files import MARKDOWN_SUFFIXES, ContentFile
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import ADVENTURES, is_in_adventures
from generator.content.markdown import blocks_of
from generator.content.markdown.addresses import PictureFinder, file_name, is_outside
from generator.content.markdown.nodes import Node, ParsedText, parsed_text, rewritten
from generator.content.model.adventures import Adventure
from generator.content.model.labels import Labels
from generator.content.model.settings import Settings
from generator.content.tables.files import table_nodes
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, scalar
from generator.content.yaml.reader import decode
from generator.content.yaml.to_model import Findings, to_model

if TYPE_CHECKING:
    from generator.content.markdown.outline import MarkdownFile

_PICTURE_KEYS = ("map", "picture")


def read_adventures(
    folder: GameFolder,
    files: Mapping[str, ContentFile],
    roots: Mapping[str, Raw],
    book: Sequence["MarkdownFile"],
    settings: Settings,
    labels: Labels,
    findings: Findings,
) -> dict[str, Adventure]:
    """Return them by their keys in `files`. They may link to the book's files, and embed them."""
    pages = _markdown_files(files, labels, findings)
    adventures: dict[str, Adventure | None] = {}
    pictures = PictureFinder(folder)
    if pages:
        from generator.content.adventures.reader import MarkdownReader  # many games have none

        reader = MarkdownReader(folder, [*pages.values(), *book], settings, labels, findings)
    for stem, file in files.items():
        finish = partial(_to_model, pictures, posixpath.dirname(file.name), labels, findings)
        if stem in pages:
            adventures[stem] = reader.adventure(pages[stem], finish)
        elif stem in roots and is_adventure(stem):
            adventures[stem] = finish(roots[stem])
    return {stem: adventure for stem, adventure in adventures.items() if adventure}


def is_adventure(stem: str) -> bool:
    """Say whether a file of the GM's is an adventure. Any other Markdown there is a note."""
    return stem == "adventure" or is_in_adventures(stem)


def by_pdf_name(written: Mapping[str, Adventure], findings: Findings) -> dict[str, Adventure]:
    """Return the adventures by their PDFs' names. The pack's goes by its title, and any other by its file."""
    adventures: dict[str, Adventure] = {}
    for stem, adventure in sorted(written.items(), key=lambda pair: pair[0] == "adventure"):
        if is_adventure(stem):
            name = (slug(adventure.name)[:60] or "adventure") if stem == "adventure" else pdf_name(stem)
            if name in adventures and stem == "adventure":
                name += "-pack"
            if (first := adventures.setdefault(name, adventure)) is not adventure:
                cause = f"This would be printed under the same name as {first.where()}."
                findings.problems.append(Problem(cause, "Rename one of the files.", adventure.where()))
    return adventures


def pdf_name(stem: str) -> str:
    inside = stem.partition(f"{ADVENTURES}/")[2]
    return slug(inside.removesuffix(".md").removesuffix(".markdown"))[:60] or "adventure"


def _markdown_files(files: Mapping[str, ContentFile], labels: Labels, findings: Findings) -> dict[str, "MarkdownFile"]:
    pages = {}
    for stem, (name, data, place) in files.items():
        if name.lower().endswith(MARKDOWN_SUFFIXES):
            from generator.content.markdown.outline import markdown_file

            try:
                pages[stem] = markdown_file(name, place.file, decode(data, place.file), labels("quotes"))
            except UserError as error:
                findings.problems += error.problems
    return pages


def _to_model(pictures: PictureFinder, beside: str, labels: Labels, findings: Findings, root: Raw) -> Adventure | None:
    if isinstance(root, Fields) and beside:
        _find_pictures(root, partial(pictures.find, beside), labels("quotes"))
    return adventure_in(root, findings)


def adventure_in(root: Raw, findings: Findings) -> Adventure | None:
    if isinstance(root, Fields):
        for name in (name for name in root if key(name) == "tables" and isinstance(root[name], Fields)):
            tables = Items(table_nodes(root[name], name, findings))
            tables.place, root[name] = name.place, tables
    return to_model(Adventure, root, findings)


def _find_pictures(node: Items | Fields, find: Callable[[str], str], quotes: str) -> None:
    """Mend the paths of pictures that YAML names from the adventure's own folder, as Markdown may."""

    def found(picture: Node) -> list[Node]:
        is_file = picture.kind == "img" and not is_outside(picture.attrs["src"])
        return [picture.marked({"src": find(picture.attrs["src"])}) if is_file else picture]

    places: Iterable[tuple[Any, Raw]] = list(node.items() if isinstance(node, Fields) else enumerate(node))
    for at, child in places:
        if not isinstance(child, Scalar):
            _find_pictures(child, find, quotes)
        elif isinstance(at, str) and key(at) in _PICTURE_KEYS:
            cast(Any, node)[at] = scalar(file_name(find(child)), child.place)
        elif "![" in child and not isinstance(child, ParsedText):
            cast(Any, node)[at] = parsed_text(rewritten(blocks_of(child, quotes), found), child.place)
