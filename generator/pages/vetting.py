"""HTML that a game's own templates had a hand in must run nothing and load only its assets."""

import re
from collections.abc import Container
from html.parser import HTMLParser

from generator.content.markdown import is_web_address
from generator.content.problems import Mistake, Place, UserError, shorten
from generator.content.style import vetted_css

_TAGS = re.compile(
    "a|abbr|article|aside|b|blockquote|body|br|caption|cite|code|col|colgroup|dd|div|dl|dt|em|figcaption|figure|"
    "footer|h[1-6]|head|header|hr|html|i|img|li|main|meta|nav|ol|p|pre|q|s|section|small|span|strong|style|sub|"
    "sup|table|tbody|td|tfoot|th|thead|title|tr|u|ul"
)
_ATTRIBUTES = re.compile(
    "alt|charset|class|colspan|content|dir|height|href|id|lang|name|role|rowspan|scope|src|start|style|title|"
    "width|data-.+|aria-.+"
)


class _Vetter(HTMLParser):
    def __init__(self, assets: Container[str]) -> None:
        super().__init__()
        self._assets = assets

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not _TAGS.fullmatch(tag):
            raise Mistake(f"<{tag}> is refused", about=f"<{tag}")
        for name, value in attrs:
            if not _ATTRIBUTES.fullmatch(name):
                raise Mistake(f'the attribute "{name}" is refused', about=name)
            if name == "style":
                self._css(value or "")
            elif name == "src" or (name == "href" and not (is_web_address(value or "") or (value or "#")[0] == "#")):
                self._asset(value or "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self._css(data)

    def handle_comment(self, data: str) -> None:
        # Parsers disagree on where an odd comment ends, so markup could hide in one.
        if "<" in data:
            raise Mistake("markup inside an HTML comment is refused; use {# … #}", about="<!--")

    def unknown_decl(self, data: str) -> None:
        raise Mistake("<![ is refused", about="<![")

    def _css(self, text: str) -> None:
        if any(sign in text for sign in "(@\\"):
            try:
                vetted_css(text, Place(""), self._asset)
            except UserError as error:
                raise Mistake(error.problems[0].cause.rstrip("."), about="url(") from error

    def _asset(self, address: str) -> str:
        if address not in self._assets:
            raise Mistake(f'"{shorten(address)}" is outside the game\'s pictures; use picture("…")', about=address)
        return address


def vet(html: str, assets: Container[str]) -> None:
    vetter = _Vetter(assets)
    vetter.feed(html)
    if "<" in vetter.rawdata or vetter.cdata_elem:
        raise Mistake("a tag is left open", about=vetter.rawdata[:20])
    vetter.close()
