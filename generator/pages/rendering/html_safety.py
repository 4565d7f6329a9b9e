"""HTML that a game's own templates had a hand in must run nothing and load only its assets."""

import re
from collections.abc import Container
from html.parser import HTMLParser

from generator.common.errors import Mistake, Place, UserError, shorten
from generator.content.markdown.addresses import is_web_address
from generator.content.style.css import safe_css

_TAGS = re.compile(
    "a|abbr|article|aside|b|blockquote|body|br|caption|cite|code|col|colgroup|dd|div|dl|dt|em|figcaption|figure|"
    "footer|h[1-6]|head|header|hr|html|i|img|li|main|meta|nav|ol|p|pre|q|s|section|small|span|strong|style|sub|"
    "sup|table|tbody|td|tfoot|th|thead|title|tr|u|ul"
)
_ATTRIBUTES = re.compile(
    "alt|charset|class|colspan|content|dir|height|href|id|lang|name|role|rowspan|scope|src|start|style|title|"
    "value|width|data-.+|aria-.+"
)
# Parsers disagree on where these end, so markup could hide in them.
_AMBIGUOUS = re.compile(r"</(?![a-z0-9]+>)|<\?|<!(?!--|doctype html>)", re.IGNORECASE)


class _Checker(HTMLParser):
    def __init__(self, assets: Container[str]) -> None:
        super().__init__()
        self._assets = assets
        self.raw_text = ""  # This is the open element, if browsers read no markup inside it.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not _TAGS.fullmatch(tag):
            raise Mistake(f"<{tag}> is refused", about=f"<{tag}")
        if self.raw_text or "<" in (self.get_starttag_text() or "")[1:]:
            raise Mistake(f"markup inside <{self.raw_text or tag}> is refused", about=f"<{self.raw_text or tag}")
        self.raw_text = tag if tag in ("style", "title") else ""
        for name, value in attrs:
            if not _ATTRIBUTES.fullmatch(name):
                raise Mistake(f'the attribute "{name}" is refused', about=name)
            if name == "style":
                self._css(value or "")
            elif name == "src" or (name == "href" and not (is_web_address(value or "") or (value or "#")[0] == "#")):
                self._asset(value or "")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # In a browser, the slash closes nothing.
        if self.raw_text:
            raise Mistake(f"<{tag}/> is refused", about=f"<{tag}")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.raw_text:
            self.raw_text = ""

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self._css(data)

    def handle_comment(self, data: str) -> None:
        # Parsers disagree on where an odd comment ends, so markup could hide in one.
        if "<" in data or ">" in data:
            raise Mistake("markup inside an HTML comment is refused; use {# … #}", about="<!--")

    def _css(self, text: str) -> None:
        if any(sign in text for sign in "(@\\"):
            try:
                safe_css(text, Place(""), self._asset)
            except UserError as error:
                raise Mistake(error.problems[0].cause.rstrip("."), about=_culprit(error, text)) from error

    def _asset(self, address: str) -> str:
        if address not in self._assets:
            raise Mistake(f'"{shorten(address)}" is outside the game\'s pictures; use picture("…")', about=address)
        return address


def _culprit(error: UserError, css: str) -> str:
    """Return the text to look for in the templates, so that the error can name its line."""
    if named := re.match(r'"(.+?)…?"|(\S+) is refused', error.problems[0].cause):
        return named[1] or named[2]
    return "url(" if "url(" in css else css.strip()[:20]


def check_html(html: str, assets: Container[str]) -> None:
    """Raise Mistake if the HTML could run anything, or load anything but the assets at these addresses."""
    if odd := _AMBIGUOUS.search(html):
        start = html[odd.start() : odd.start() + 9].splitlines()[0]
        raise Mistake(f"{start} is refused", about=start)
    checker = _Checker(assets)
    checker.feed(html)
    if "<" in checker.rawdata or checker.raw_text:
        raise Mistake("a tag is left open", about=f"<{checker.raw_text}" if checker.raw_text else checker.rawdata[:20])
    checker.close()
