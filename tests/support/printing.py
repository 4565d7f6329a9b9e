"""Documents printed once and shared between tests."""

from functools import cache

from generator.jobs.shop import Shop
from generator.pages.edition import Edition, Printing
from generator.rules.making import Order, deal_stack
from tests.support.games import game
from tests.support.pdfs import letters

DOCUMENTS = ("book", "sheet", "pregens", "screen", "cards", "booklet", "pack")


def party(of, count=6, level=1, seed="7", **wishes):
    return list(deal_stack(of, Order(seed, count, level, **wishes)))


def print_document(of, document, characters=None, **printing):
    """Fails if the typesetter had anything to say."""
    shop = Shop(of, Printing(**printing))
    printed = shop.document(document, characters or party(of))
    assert shop.warnings == ()
    return printed


@cache
def printed(name, document, paper="letter", **printing):
    return print_document(game(name), document, paper=paper, **printing)


@cache
def _prose(of):
    return Edition(of, Printing()).prose


@cache
def words(of, markdown):
    """The letters that this prose prints."""
    return letters(_prose(of).blocks(markdown).striptags())


def words_of_entry(of, entry):
    details = (line for lines in entry.details.values() for line in lines)
    return [letters(entry.name), *(words(of, text) for text in (entry.text, *details))]
