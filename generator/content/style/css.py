"""A game's own CSS, which may name the game's pictures and fonts and nothing else."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from generator.common import bundled
from generator.common.errors import Mistake, Place, Problem, UserError
from generator.common.names import closest
from generator.content.files.folder import STYLE_FILE, GameFolder
from generator.content.style.fonts import font_file, is_font_file
from generator.content.yaml.reader import decode

_OTHER_LOADERS = ("image-set", "-webkit-image-set", "image", "src", "local")
COUNTER_PROPERTIES = ("counter-increment", "counter-reset", "counter-set")


def game_style(folder: GameFolder, address_of: Callable[[str], str]) -> str:
    """Return the game's style sheet, with each url() passed through `address_of`."""
    return safe_css(*_read_style(folder), address_of)


def has_counters(folder: GameFolder) -> bool:
    """Say whether the game's style sheet keeps a counter. Its comments and strings keep none."""
    if STYLE_FILE not in folder.names():
        return False
    import tinycss2

    tokens = _every_token(tinycss2.parse_component_value_list(_read_style(folder)[0]))
    return any(token.type == "ident" and token.lower_value in COUNTER_PROPERTIES for token in tokens)


def _read_style(folder: GameFolder) -> tuple[str, Place]:
    label = folder.label(STYLE_FILE)
    try:
        text = decode(folder.read(STYLE_FILE), label)
    except Mistake as mistake:
        raise UserError(mistake.at(Place(label))) from mistake
    return text, Place(label, 1, text.split("\n"))


def safe_css(text: str, file: Place, address_of: Callable[[str], str]) -> str:
    """Return the CSS with each url() passed through `address_of`. Raise UserError if it loads anything otherwise."""
    import tinycss2  # only a game with its own style pays for this import

    problems = []
    tokens = tinycss2.parse_component_value_list(text)
    try:
        for token in _every_token(tokens):
            try:
                _check_token(token, address_of)
            except Mistake as mistake:
                problems.append(mistake.at(file.at(token.source_line)))
        css = str(tinycss2.serialize(tokens))
    except RecursionError:
        problems.append(Problem("This style sheet is nested too deeply.", "Close its brackets.", file))
    if problems:
        raise UserError(*problems)
    return css.replace("</", "<\\/")  # it is printed inside a <style> element


def style_problems(folder: GameFolder, check_picture: Callable[[str], object]) -> tuple[Problem, ...]:
    """Return the problems of the game's style sheet, and of the pictures and fonts that it names."""

    @cache
    def once_read(name: str) -> str:
        if is_font_file(name):
            font_file(folder, name)
        else:
            check_picture(name)
        return name

    try:
        game_style(folder, once_read)
    except UserError as error:
        return error.problems
    return ()


def _every_token(tokens: list[Any]) -> Iterator[Any]:
    for token in tokens:
        yield token
        yield from _every_token(getattr(token, "content", None) or getattr(token, "arguments", []))


def _check_token(token: Any, address_of: Callable[[str], str]) -> None:
    """Raise Mistake if the token is refused. If it is a url(), rewrite its address."""
    function = token.lower_name if token.type == "function" else ""
    if token.type == "error":
        raise Mistake(f"This CSS cannot be read: {token.message}.", "Check its quotation marks and brackets.")
    if (token.type == "at-keyword" and token.lower_value == "import") or function in _OTHER_LOADERS:
        raise Mistake(f"{function or '@import'} is refused in a game's CSS.", "Use url() with a file in the folder.")
    if token.type == "url":
        token.representation = f"url({address_of(token.value)})"
    elif function == "url":
        arguments = [argument for argument in token.arguments if argument.type != "whitespace"]
        if len(arguments) != 1 or arguments[0].type != "string":
            raise Mistake("This url() is refused.", 'Write it like url("art/paper.png").')
        arguments[0].representation = f'"{address_of(arguments[0].value)}"'


def placed_in_style(folder: GameFolder, warning: Problem) -> Problem:
    """Return the typesetter's warning with its line in style.css and a fix, if that is where it comes from.

    The typesetter names a line but no file. The bundled styles draw no warnings, so the line is the game's.
    """
    found = re.search(r" at (\d+):\d+", warning.cause)
    if not found or STYLE_FILE not in folder.names():
        return warning
    _, file = _read_style(folder)
    place = file.at(int(found[1]))
    cause = warning.cause.replace(found[0], "")
    ignored = re.search(r"`([\w-]+) *:", cause)
    fix = "Mend it, or delete it. If it is only for web pages, put its rule inside @media screen { }."
    if ignored and "unknown property" in cause and (meant := closest(ignored[1], _usual_properties(), 0.85)):
        fix = f'Did you mean "{meant}"?'
    return Problem(cause, fix, place, warning=True)


@cache
def _usual_properties() -> list[str]:
    styles = (path.read_text("utf-8") for path in bundled.TEMPLATES.glob("*/*.css"))
    return sorted({name for css in styles for name in re.findall(r"[{;]\s*([a-z][a-z-]+): ", css)})
