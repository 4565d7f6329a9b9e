"""Documents printed once and shared between tests."""

from functools import cache

from generator.documents.builder import Builder
from generator.documents.catalog import COMMANDS, Job
from generator.pages.paper import PrintOptions
from generator.pages.renderer import Renderer
from generator.rules.making import CharacterOrder, deal_stack
from tests.support.games import game
from tests.support.pdfs import letters

DOCUMENTS = tuple(name for name in COMMANDS if name not in ("adventure", "gm"))


def party(of, count=6, level=1, seed="7", **wishes):
    return list(deal_stack(of, CharacterOrder(seed, count, level, **wishes)))


def print_document(of, document, characters=None, with_pdf=True, **options):
    """`options` are the job's or the printer's. Fails if the typesetter had anything to say."""
    own = {name: options.pop(name) for name in ("roster", "backs") if name in options}
    characters = characters or (party(of) if COMMANDS[document].has_stack else ())
    builder = Builder(with_pdf=with_pdf)
    job = Job(document, of, PrintOptions(**options), tuple(characters), seed="7", **own)
    printed = builder.build(job.each(document)[-1] if COMMANDS[document].one_for_each else job)
    assert builder.warnings == ()
    return printed


@cache
def printed(name, document, paper="letter", **printing):
    return print_document(game(name), document, paper=paper, **printing)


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
