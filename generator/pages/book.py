"""The rulebook: its chapters, appendix and index."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.base import Marked, Part
from generator.content.model.checks import Check, Natural
from generator.content.model.entries import Entry, Table, TableSettings
from generator.content.model.prose import Chapter, Section
from generator.content.model.settings import Settings
from generator.content.references import Embed, references_in
from generator.layout.documents import FlowingDocument
from generator.pages.alphabet import Alphabet
from generator.pages.paper import PrintOptions
from generator.pages.renderer import Renderer

_PHRASE = 3  # words; nobody looks up a heading like "What you need"
_NARROWEST = 88  # millimetres, of the lines that words of any length are set in
_PLACE = Markup('<div id="{}"></div>')
Term = tuple[str, str]  # the words, and the id that they lead to


def book(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer = Renderer(game, printing, in_book=True)
    written = chapters(game)
    # Chapters first: the index and the appendix point only to what they print.
    body = Markup().join(renderer.macro("chapter.html", "chapter", c, n) for n, c in enumerate(written, 1))
    html = renderer.render(
        "book.html",
        chapters=written,
        body=body,
        variants=game.settings.variants,
        appendix=appendix(game, renderer.prose.placed),
        index=index(game, renderer.prose.placed),
        ids=renderer.prose.placed,
    )
    text = str(renderer.hyphenated(renderer.prose.without_dead_links(str(html)), _NARROWEST, 11.5))
    page = renderer.document("book", game.settings.title, renderer.paper.folded, text)
    return FlowingDocument(lambda _: page, renderer.assets.files, tagged=True)


def front_matter(html: str, assets: Mapping[str, bytes], pages: Mapping[int, Iterable[str]]) -> FlowingDocument:
    """A book's cover and contents, and then only an empty page for each of `pages`, with that number and those ids."""
    style = "".join(f"@page p{number} {{ counter-set: page {number}; counter-increment: page 0 }}" for number in pages)
    empty = (
        Markup('<div style="page:p{};height:1px">{}</div>').format(number, Markup().join(map(_PLACE.format, ids)))
        for number, ids in pages.items()
    )
    front = re.sub(r'(?s)<main>.*</main>| id="[^"]*"', "", html)
    page = f"{front}<style>.back-cover {{ display: none !important }}{style}</style>{''.join(empty)}"
    return FlowingDocument(lambda _: page, assets)


def fillers(game: Game, printing: PrintOptions, count: int) -> FlowingDocument:
    """Up to three pages worth having, to bring a booklet to a multiple of four."""
    renderer = Renderer(game, printing)
    page = renderer.document(
        "book", game.settings.title, renderer.paper.folded, renderer.render("fillers.html", count=count)
    )
    return FlowingDocument(lambda _: page, renderer.assets.files)


def chapters(game: Game) -> tuple[Chapter, ...]:
    settings, t = game.settings, game.labels
    texts = (part.text for chapter in game.book for part in (chapter, *chapter.sections))
    embeds = [r for text in texts for r in references_in(game, text) if isinstance(r, Embed) and not r.column]
    shown = {(embed.verb, id(embed.target)) for embed in embeds}

    def unshown(verb: str, name: str, target: object) -> list[str]:
        return [f"[[{verb}: {name}]]"] if target and (verb, id(target)) not in shown else []

    checks = [line for check in settings.checks for line in unshown("check", check.name, check)]
    if not any(embed.verb == "odds" for embed in embeds):
        checks += (f"[[odds: {check.name}]]" for check in settings.checks)
    steps = {
        t("making_a_character"): unshown("steps", "creation", settings.creation),
        t("gaining_a_level"): unshown("steps", "level_up", settings.level_up),
    }
    sections = [Section(name=name, text=lines[0]) for name, lines in steps.items() if lines]
    tables = [line for table in game.tables.values() for line in unshown("table", table.name, table)]
    more = [
        Chapter(name=t("rules"), text="\n\n".join(checks), sections=tuple(sections)),
        Chapter(name=t("more_tables"), text="\n\n".join(tables)),
    ]
    return (*game.book, *(chapter for chapter in more if chapter.text or chapter.sections))


@dataclass(frozen=True)
class Note:
    part: Marked
    name: str
    text: str = ""


@dataclass(frozen=True)
class Appendix:
    rulings: list[Note]
    additions: list[Note]
    wholly_ours: list[Note]

    def __bool__(self) -> bool:
        return bool(self.rulings or self.additions or self.wholly_ours)


def appendix(game: Game, placed: Iterable[Part] = ()) -> Appendix:
    """In the order in which the book has `placed` things."""
    # A table's settings are part of the table by now.
    parts = [p for p in game.parts if isinstance(p, Marked) and type(p) is not TableSettings]
    order = {part: number for number, part in enumerate(placed)}
    parts.sort(key=lambda part: order.get(part, len(order)))
    variants: dict[Marked, str] = {variant: name for name, variant in game.settings.variants.items()}

    def name_of(part: Marked) -> str:
        if isinstance(part, Table):
            return part.heading
        if isinstance(part, Entry | Settings):
            return part.title
        return variants.get(part) or getattr(part, "name", "") or game.labels("making_a_character")

    def notes(field: str) -> list[Note]:
        return [
            Note(part, name_of(part), " ".join(getattr(part, field)).strip()) for part in parts if getattr(part, field)
        ]

    additions = notes("addition")
    whole = {note.name: note for note in additions if not note.text}  # a section and its table may share a name
    return Appendix(notes("ruling"), [n for n in additions if n.text], list(whole.values()))


def index(game: Game, placed: Mapping[Part, str]) -> list[tuple[str, list[Term]]]:
    """Terms under their initials. One that several sections have leads to each; any other, to its last place."""
    notable = {*game.lookup.gainable, *game.stats.values()}
    places: dict[str, list[tuple[Part, Term]]] = {}
    for part, anchor in placed.items():
        for words in _terms(part, notable):
            places.setdefault(key(words), []).append((part, (words, anchor)))
    terms: list[Term] = []
    for found in places.values():
        sections = {part: term for part, term in found if isinstance(part, Section)}
        terms += sections.values() if len(sections) > 1 else [found[-1][1]]
    alphabet = Alphabet(game.settings.language)
    terms.sort(key=lambda term: alphabet.sort_key(term[0]))
    return [(initial, list(group)) for initial, group in groupby(terms, lambda term: alphabet.initial(term[0]))]


def _terms(part: Part, notable: set[Entry]) -> Iterator[str]:
    if isinstance(part, Section):
        yield from part.index
    if isinstance(part, Table):
        yield part.heading
    elif isinstance(part, Entry):
        # Names and other plain words to roll would swamp it.
        if part.name and "[[" not in part.name and (part in notable or part.hp is not None):
            yield part.name
    elif isinstance(part, Check | Natural) or (
        isinstance(part, Section) and not isinstance(part, Chapter) and len(part.name.split()) < _PHRASE
    ):
        yield part.name
