"""The rulebook, from cover to cover."""

import re

from markupsafe import Markup

from generator.content.game import Game
from generator.content.style import STYLE_FILE
from generator.content.yaml.reader import decode
from generator.layout.documents import PART_START, Part, PartedDocument
from generator.pages.book_chapters import chapters
from generator.pages.book_index import appendix, index
from generator.pages.book_spots import spot_overlays
from generator.pages.paper import PrintOptions
from generator.pages.renderer import Renderer
from generator.pages.sandbox import OVERRIDES, bundled_templates

_NARROWEST = 88  # millimetres, of the lines that words of any length are set in
_HUNDRED_PAGES = 150_000  # characters of HTML; a book with fewer is shorter than that
# A chapter is tried on the page before if this much is free, as book.css has it: millimetres for its title, and a
# share of the page for its text, which is less if it has no picture.
_TITLE, _FIRST_TEXT, _FIRST_PLAIN_TEXT = 42, 0.26, 0.1
_FRAME = {"book.html", "book.css", "document.html"}
# What makes a chapter's looks depend on its place in the book, or on its neighbours.
_TIES = re.compile(
    r"@page|@layer|counter|string-set|running\(|position\s*:\s*fixed|(?<!-)direction|break-after"
    r"|break-before\s*:\s*(left|right|recto|verso|auto|avoid)"
    r"|\b(main|body)\s*[{>:,][^}]{0,300}?(column|padding|border|margin|:\w+-)"
    r"|(chapter|section|back-matter|contents|cover)\s*(:(nth|first|last|only|not|has)|[+~])",
    re.IGNORECASE,
)


def book(game: Game, printing: PrintOptions, is_booklet: bool = False) -> PartedDocument:
    renderer = Renderer(game, printing, in_book=True)
    written = chapters(game)
    # Chapters first: the index and the appendix point only to what they print.
    bodies = [renderer.macro("chapter.html", "chapter", chapter, n) for n, chapter in enumerate(written, 1)]
    html = renderer.render(
        "book.html",
        chapters=written,
        body=Markup().join(Markup(PART_START) + body for body in bodies),
        part_start=Markup(PART_START),
        is_booklet=is_booklet,
        variants=game.settings.variants,
        appendix=appendix(game, renderer.prose.placed),
        index=index(game, renderer.prose.placed),
        ids=renderer.prose.placed,
    )
    text = str(renderer.hyphenated(renderer.prose.without_dead_links(str(html)), _NARROWEST, 11.5))
    shell = renderer.document("book", game.settings.title, renderer.paper.folded, "\0")
    whole = text.replace(PART_START, "")
    parts = None if "<style" in text or _has_ties(game) else _parts(renderer, text)
    return PartedDocument(
        shell.replace("\0", whole),
        renderer.assets.files,
        shell,
        parts or [Part(whole)],
        digits=2 if len(text) * (2 if printing.large_print else 1) < _HUNDRED_PAGES else 3,
        multiple=4 if is_booklet or printing.for_print_shop else 2,
        fillers=lambda count: str(renderer.render("fillers.html", count=count)),
        has_back_cover="back-cover" in text,
        overlays=lambda pages: spot_overlays(renderer, pages),
        is_whole=not parts,
    )


def _has_ties(game: Game) -> bool:
    """A game's own templates and CSS may need the book to be typeset in one piece, which is slower."""
    folder = game.folder
    own = [name for name in folder.names(OVERRIDES) if name in bundled_templates() and _is_of_book(name)]
    files = [f"{OVERRIDES}/{name}" for name in own] + [STYLE_FILE] * (STYLE_FILE in folder.names())
    return bool(_FRAME & {*own}) or any(_TIES.search(decode(folder.read(file), folder.label(file))) for file in files)


def _is_of_book(template: str) -> bool:
    return bundled_templates()[template].parent.name in ("book", "common")


def _parts(renderer: Renderer, text: str) -> list[Part]:
    cover, contents, _, *inside, back = text.split(PART_START)
    width, height = renderer.paper.folded.width, renderer.paper.folded.height

    def in_main(html: str, is_first: bool) -> Part:
        picture = (width - 27) / 3 if 'class="vignette"' in html else 0
        share = _FIRST_TEXT if picture or 'class="back-matter' in html else _FIRST_PLAIN_TEXT
        opening = None if is_first else _TITLE + picture + height * share
        return Part(f"<main>{PART_START}{html.replace('</main>', '')}</main>", opening)

    return [Part(cover), Part(contents), *(in_main(html, not n) for n, html in enumerate(inside)), Part(back)]
