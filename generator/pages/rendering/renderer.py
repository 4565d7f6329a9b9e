"""A game's templates, with the helpers, pictures and type sizes that they use."""

import re
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial

from jinja2 import TemplateSyntaxError
from markupsafe import Markup, escape

from generator.common.errors import Mistake, Place, UserError, refuse
from generator.common.names import key
from generator.content.files.folder import STYLE_FILE
from generator.content.game import Game
from generator.content.style.css import game_style
from generator.layout.documents import field_anchor
from generator.pages.odds_chart import chart_columns
from generator.pages.paper import MARGIN, PrintOptions, Size
from generator.pages.rendering.assets import Assets
from generator.pages.rendering.html_safety import check_html
from generator.pages.rendering.sandbox import Sandbox
from generator.pages.rendering.type_fitting import TypeFitting
from generator.pages.tables.room import Room
from generator.pages.text.facts import facts_line
from generator.pages.text.prose import Prose
from generator.views.entries import EntryView
from generator.views.formulas import value_hint
from generator.views.rules import band_range, check_roll, rule_notes

LARGE_TYPE = 14  # points
_BOOK_PAGE, _COLUMN = Room(84, 7), Room(40, 19)
_LETTER, _PHONE_LINE = 0.39, 18  # ems
_ROW = re.compile(r'<(?:tr|li|br|p|h\d|table)\b|class="(?:odds-row|step|detail)[ "]')  # Each of these starts a line.
_PYTHON_OBJECT = re.compile(r"'[\w.]+ object' has no attribute")
_WEB_LINK = re.compile(r'<a href="(?:https?://|mailto:)([^"]+?)/?">(.*?)</a>', re.DOTALL)
# This is a second fence, for the browser: whatever a page says, it runs no script and asks no other site.
POLICY = (
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self'\">"
)


class Renderer:
    """The templates of one document. It gathers the assets that they use, and the ids that they print."""

    on_paper = True

    def __init__(self, game: Game, printing: PrintOptions, in_book: bool = False, room: Room | None = None) -> None:
        self.game, self.printing = game, printing
        self.paper = printing.paper_for(game)
        self.assets = Assets(game.folder, game.settings.look)
        room = room or (_BOOK_PAGE if in_book else _COLUMN)
        if printing.large_print:
            room = Room(room.characters * 3 // 5, room.lines * 3 // 5)
        self.prose = Prose(game, self.assets, self.macro, in_book, room, self.on_paper)
        self.fitting = TypeFitting(game, self.type_size)
        self.line = room.characters * _LETTER if self.on_paper else _PHONE_LINE  # ems
        self._sandbox = Sandbox(game.folder, self._helpers())

    def type_size(self, points: float) -> float:
        """Return the size at which type of this many points is set, which is larger in large print."""
        if not self.printing.large_print:
            return points
        return max(LARGE_TYPE, points, min(points * 1.2, 20))

    def type_sizes(self, *points: float) -> tuple[float, ...]:
        """Return the sizes at which these are set, without repeats."""
        return tuple(dict.fromkeys(map(self.type_size, points)))

    def hyphenated(self, html: str, millimetres: float, points: float) -> Markup:
        """Return the HTML with soft hyphens in any word that may be wider than a column of this width."""
        return self.fitting.hyphenated(html, millimetres, self.type_size(points))

    def render(self, template: str, /, **values: object) -> Markup:
        with self._blaming_overrides():
            return self._checked(self._sandbox.get_template(template).render(values))

    def macro(self, template: str, name: str, /, *arguments: object) -> Markup:
        with self._blaming_overrides():
            module = self._sandbox.get_template(template).module
            return self._checked(getattr(module, name)(*arguments))

    def document(self, kind: str, title: str, page: Size, body: str, more_styles: Sequence[str] = ()) -> str:
        """Return a whole HTML page. `kind` names its first style sheet, and gives its body a class."""
        style = Markup(self.assets.font_faces()) + Markup().join(self._style(n, page) for n in (kind, *more_styles))
        if self._game_style:
            # It has an element of its own, so that the typesetter counts its lines from 1.
            style += Markup("</style><style>") + self._game_style
        # The body may be megabytes of HTML that is already checked, and the check refuses a policy. Both go in later.
        shell = self.render("document.html", kind=kind, title=title, style=style, body=Markup("\0"))
        before, _, after = str(shell).partition("\0")
        return "".join((before.replace("<head>", f"<head>{POLICY}", 1), body, after))

    def _style(self, kind: str, page: Size) -> Markup:
        css = self.render(f"{kind}.css", page=page)
        return Markup(css.replace("</", "<\\/"))

    @cached_property
    def _game_style(self) -> Markup:
        has_style = STYLE_FILE in self.game.folder.names()
        return Markup(game_style(self.game.folder, self.assets.picture) if has_style else "")

    def _helpers(self) -> dict[str, object]:
        """Return the names that every template can use. The manual lists those that must stay as they are."""
        game, prose = self.game, self.prose
        return {
            "game": game.settings,
            "look": game.settings.look,
            "printing": self.printing,
            "on_paper": self.on_paper,
            "paper": self.paper,
            "margin": MARGIN,
            "t": game.labels,
            "pt": lambda points: f"{self.type_size(points):g}pt",
            "fit": self.fitting.title,
            "hyphenated": lambda text, width, size: self.hyphenated(escape(text), width, size),
            "chapter_names": [chapter.name for chapter in game.book],
            "number_of": lambda chapter, position: chapter.number_at(position),
            "has_characters": game.has_characters,
            "rows_in": lambda html: len(_ROW.findall(html)),
            "css_string": _css_string,
            "picture": self.assets.picture,
            "is_dark_on_top": self.assets.is_dark_on_top,
            "with_addresses": _with_addresses if self.on_paper else escape,
            "die_face": self.assets.die_face,
            "prose": prose.blocks,
            "inline": prose.inline,
            "named": prose.name,
            "anchor": prose.anchor,
            "sign": prose.sign,
            "link": prose.link,
            "field_anchor": field_anchor,
            "amount": game.amount,
            "dice": game.spell_out,
            "table_title": lambda name: game.tables[key(name)].heading,
            "describe": partial(EntryView, game),
            "facts": lambda entry, boxes=True, scores=True: facts_line(EntryView(game, entry), boxes, scores),
            "bonuses": lambda entry: EntryView(game, entry).bonuses,
            "value_hint": partial(value_hint, game),
            "check_roll": partial(check_roll, game),
            "band_range": partial(band_range, game),
            "chart_columns": lambda chart: chart_columns(chart, self.fitting.label_width, self.line),
            "rule_notes": partial(rule_notes, game),
        }

    def _checked(self, html: str) -> Markup:
        """Return the HTML as markup. Once a game's own template has been loaded, first check that it is safe."""
        if self._sandbox.templates.overridden:
            check_html(html, self.assets.files)
        return Markup(html)

    @contextmanager
    def _blaming_overrides(self) -> Iterator[None]:
        """Turn whatever goes wrong in a game's own template into the game's mistake, with its line."""
        try:
            yield
        except UserError:
            raise
        except Exception as error:
            own = self._sandbox.templates.overridden
            if not own and not isinstance(error, Mistake):
                raise
            place = _place_of(error, own)
            is_empty = place and not "".join(place.lines).strip()
            reason = "it is empty" if is_empty else str(getattr(error, "message", None) or error).rstrip(".")
            reason = _PYTHON_OBJECT.sub("nothing here is called", reason)
            fix = "Mend it, or delete the file to get the bundled template back. "
            fix += 'To start from that, see "Style and templates" in the reference.'
            raise refuse(f"This template cannot be used: {reason}.", fix, place) from error


def _place_of(error: Exception, own: dict[str, Place]) -> Place | None:
    """Return the line of the game's own templates that most likely caused the error."""
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, TemplateSyntaxError):
        frames.append((error.filename or "", error.lineno))
    places = [own[file].at(line) for file, line in frames if file in own]
    if isinstance(error, Mistake) and isinstance(error.about, str):
        places += (place.find(error.about) for place in own.values() if error.about in "\n".join(place.lines))
    return places[-1] if places else next(reversed(own.values()), None)


def _with_addresses(html: str) -> Markup:
    """Return the HTML with each web link followed by where it leads, unless its words say so."""

    def spelt_out(link: re.Match[str]) -> str:
        return link[0] if link[1] in link[2] else f'{link[0]} <span class="address">({link[1]})</span>'

    return Markup(_WEB_LINK.sub(spelt_out, str(escape(html))))


def rows_of(html: str) -> list[Markup]:
    """Cut the HTML wherever a tag starts a line."""
    return [Markup(f"<{row}") for row in _ROW.split(str(html))[1:]]


def _css_string(text: str) -> Markup:
    return Markup('"' + "".join(c if c.isalnum() else f"\\{ord(c):06x}" for c in text) + '"')


def titled(game: Game, document: str) -> str:
    return f"{game.settings.title}: {document}"
