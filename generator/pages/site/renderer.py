"""A renderer whose pages share one style sheet and may run our own scripts."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from generator.content.game import Game
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.pages.tables.room import Room

_PHONE = Room(50, 14)
# This is a second fence, as for printed pages. No script in a page runs: only the files that the head names.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# This is not a template, since what templates give is checked for scripts, and this has ours.
_SHELL = Markup("""<!DOCTYPE html>
<html lang="{game.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<meta name="description" content="{description}">
<meta name="generator" content="Saddlestitch">
<meta name="page" content="{head.name}">
<meta name="publication" content="{head.publication}">
<meta name="theme-color" content="{game.look.ink}">
<link rel="icon" href="{icon}">
<link rel="stylesheet" href="{head.style}">
{scripts}</head>
<body class="site-document">
{body}
</body>
</html>
""")
_SCRIPT = Markup('<script defer src="{}"></script>\n')


class PageHead(NamedTuple):
    name: str
    title: str
    publication: str  # This is a digest of the whole site.
    style: str  # This is the address of the style sheet.


class SiteRenderer(Renderer):
    on_paper = False

    def __init__(self, game: Game) -> None:
        # It is fillable, so that the sheet's pieces mark their tick boxes and blanks.
        super().__init__(game, PrintOptions(fillable=True), in_book=True, room=_PHONE)

    def style_sheet(self) -> str:
        return "\n".join([self.assets.font_faces(), self._style("site", self.paper.folded), self._game_style])

    def shell(self, head: PageHead, body: Markup, scripts: Iterable[str]) -> str:
        """Return a whole page, given the addresses of its scripts."""
        game, title = self.game.settings, head.title
        return _SHELL.format(
            game=game,
            policy=_POLICY,
            title=title if title == game.title else f"{title} · {game.title}",
            description=game.subtitle or game.title,
            icon=self.assets.picture(game.look.emblem, "emblem"),
            head=head,
            scripts=Markup().join(map(_SCRIPT.format, scripts)),
            body=body,
        )
