"""Fitting words to a width, in a game's own typefaces. Lengths are millimetres, and type sizes are points."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup

from generator.content.game import Game
from generator.content.style.fonts import LAST_RESORT, font_files
from generator.layout.lettering import POINTS_PER_MM, Lettering, Title, Typeface

_ROLES = ("display", "text", "label")
_INSET = 1.15  # A line may be this much narrower than its column, or its type this much larger.


class TypeFitting:
    def __init__(self, game: Game, type_size: Callable[[float], float]) -> None:
        self._game, self._type_size = game, type_size
        self._lettering = Lettering(game.settings.language)
        self._typeface = cache(self._read_typeface)

    def title(
        self,
        text: str,
        width: float,
        height: float,
        largest: float,
        smallest: float,
        font: str = "display",
        leading: float = 1.15,
        capitals: bool = False,
        tracking: float = 0,
    ) -> Title:
        """Return the text in the largest type that fits a box of this width and height.

        Below `smallest`, a long word is hyphenated instead. `tracking` is in ems.
        """
        typeface = self._typeface(font)

        def measure(words: str) -> float:
            return typeface.width(words.upper() if capitals else words) + tracking * len(words)

        sizes = self._type_size(largest), self._type_size(smallest)
        title = self._lettering.title(str(text), measure, width, height / leading, *sizes)
        return title._replace(html=Markup(title.html))

    def hyphenated(self, html: str, width: float, size: float) -> Markup:
        """Return the HTML with soft hyphens in any word that might be wider than the column, in any typeface."""

        def measure(word: str) -> float:
            return max(self._typeface(role).width(word) for role in _ROLES)

        return Markup(self._lettering.hyphenated(str(html), measure, width * POINTS_PER_MM / size / _INSET))

    def label_width(self, text: str, bold: bool = True) -> float:
        """Return the width of the text in the label typeface, in ems."""
        return (self._typeface("label") if bold else self._typeface("label", "Regular")).width(text)

    def _read_typeface(self, role: str, style: str = "Bold") -> Typeface:
        look = self._game.settings.look
        names = (getattr(look, f"{role}_font"), look.label_font, LAST_RESORT)
        families = (font_files(self._game.folder, name) for name in names)
        return Typeface([(files.get(style) or files["Regular"]).data for files in families])
