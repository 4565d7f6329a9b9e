"""Documents printed once and shared between tests."""

import re
from functools import cache
from html import unescape

from generator.documents.builder import Builder
from generator.documents.catalog import COMMANDS, Job
from generator.layout.documents import DocumentPart, FlowingDocument, FlowingPart, PartedDocument, SlottedDocument
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.press.engine import Printed
from generator.press.parts import print_parts
from generator.press.pieces import PieceTypesetter
from generator.press.slotted import slotted_html
from generator.press.store import Store
from generator.press.weasy import WeasyEngine
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.games import game
from tests.support.pdfs import letters
from tests.support.sharing import SharedEngine, shared
from tests.support.store import SharingBuilder, shared_store

DOCUMENTS = tuple(name for name in COMMANDS if name not in ("adventure", "gm"))


class HtmlBuilder(Builder):
    """Stops at the HTML, which is far quicker."""

    def press(self, game, source, engines, progress):
        if isinstance(source, SlottedDocument):
            typesetter = PieceTypesetter(engines, source, shared_store())
            pages = source.pages(typesetter)
            self._warnings += typesetter.warnings
            return Printed(slotted_html(source, pages), source.assets, pages=len(pages))
        return Printed(source.html if isinstance(source, PartedDocument) else first_html(source), source.assets)


def first_html(source):
    """Return a flowing document's HTML, in the type that is tried first."""
    return source.shell("".join(part.html(part.filling.first) for part in source.parts))


def one_part(body):
    return FlowingDocument("<html lang=en><title>Test</title><body>{}".format, {}, [FlowingPart("all", lambda _: body)])


def print_html(html, assets):
    """Print a whole page of HTML, with an engine and a store of its own."""
    source = PartedDocument(
        html, assets, "<html lang=en>" + html + "\0", [DocumentPart("")], is_whole=True, tagged=False
    )
    return print_parts([WeasyEngine()], source, Store(), lambda *_: None)


def party(of, count=6, level=1, seed="7", **wishes):
    return list(deal_stack(of, CharacterOrder(seed, count, level, **wishes)))


def print_document(of, document, characters=None, with_pdf=True, engine=None, **options):
    """`options` are the job's or the printer's. Fails if the typesetter had anything to say.

    Given an engine, it shares no store with other tests.
    """
    own = {name: options.pop(name) for name in ("roster", "backs") if name in options}
    characters = characters or (party(of) if COMMANDS[document].has_stack else ())
    with_a_pdf = Builder if engine else SharingBuilder
    builder = (with_a_pdf if with_pdf else HtmlBuilder)([engine or SharedEngine()])
    job = Job(document, of, PrintOptions(**options), tuple(characters), seed="7", **own)
    printed = builder.build(job.each(document)[-1] if COMMANDS[document].one_for_each else job)
    assert builder.warnings == ()
    return printed


def words_in(of, document, characters=None):
    """Return the words of the document's HTML, with a space for each tag. No PDF is made."""
    body = print_document(of, document, characters, with_pdf=False).html.partition("</head>")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


@cache
def printed(name, document, paper="letter", **printing):
    key = name, document, paper, sorted(printing.items())
    return shared(key, lambda: print_document(game(name), document, paper=paper, **printing))


@cache
def _prose(of):
    return Renderer(of, PrintOptions()).prose


@cache
def words(of, markdown):
    """The letters that this prose prints."""
    return letters(_prose(of).blocks(markdown).striptags())


def words_of_entry(of, entry):
    details = (line for lines in entry.details.values() for line in lines)
    return [letters(entry.name), *(words(of, text) for text in (entry.text, *details))]
