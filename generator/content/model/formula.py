"""Formulas are Jinja's sandboxed expressions, cut down to arithmetic and a few questions."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from jinja2 import StrictUndefined, TemplateError, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

from generator.common import limits
from generator.common.errors import Mistake, Place, UserError, shorten
from generator.content.dice.notation import plain_signs

_QUESTIONS = frozenset(("has", "count", "detail"))
ARITHMETIC: dict[str, object] = {"min": min, "max": max, "abs": abs}
FUNCTIONS = (*sorted(_QUESTIONS), *ARITHMETIC)
_AS_TYPED = str.maketrans({"×": "*", "÷": "/", "“": '"', "”": '"'})
_TESTS = ("even", "odd", "divisibleby")
_PARTS = (
    nodes.Const, nodes.Name, nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod,
    nodes.UnaryExpr, nodes.And, nodes.Or, nodes.Compare, nodes.Operand, nodes.CondExpr, nodes.Concat,
    nodes.Call, nodes.Test, nodes.List,
)  # fmt: skip
_HOW = "Write a formula like: 8 + Might, level is even, has('rope'), max(1, Might // 2) or Rest.dice.best."
# This matches a name or a quoted text, with any dotted path that follows it.
TERM = re.compile(r"""(?:(?P<word>[^\W\d]\w*)|(?P<quoted>'[^']*'|"[^"]*"|“[^”]*”))(?P<path>(?:\.\w+)*)""")


class _Arithmetic(SandboxedEnvironment):
    # On text and lists these operators can fill the memory.
    intercepted_binops = frozenset(("*", "%"))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not all(isinstance(side, int | float) for side in (left, right)):
            raise TypeError(f"{operator} needs a number on each side")
        return super().call_binop(context, operator, left, right)


_ENVIRONMENT = _Arithmetic(undefined=StrictUndefined, optimized=False)
_ENVIRONMENT.globals.clear()  # A formula is given every name that it uses, and Jinja would copy these each time.


def with_figures(source: str, instead: Callable[[str], str], names: Mapping[str, str] | None = None) -> str:
    """Return the source with other text in place of each figure, such as luck.boxes or '3 nails'.price.

    `names` gives other text for plain names. Whatever is in quotation marks stays as it is.
    """

    def replaced(term: re.Match[str]) -> str:
        owner = term["word"] or term["quoted"][1:-1]
        return instead(owner + term["path"]) if term["path"] else (names or {}).get(term[0], term[0])

    return TERM.sub(replaced, source)


def _variable(name: str) -> str:
    """Return the name as Jinja is given it. A figure becomes one variable, so no formula can reach an attribute."""
    return f"_{name.encode().hex()}" if "." in name else name


@lru_cache(maxsize=1024)
def _compile(source: str) -> Callable[..., Any]:
    return _ENVIRONMENT.compile_expression(with_figures(source, _variable), undefined_to_none=False)


def _work_out(source: str, names: tuple[tuple[str, object], ...]) -> object:
    return _compile(source)({_variable(name): value for name, value in names})


_remembered = lru_cache(maxsize=4096)(_work_out)


@dataclass(frozen=True)
class Formula:
    source: str
    names: tuple[str, ...]  # Those with a dot are figures.
    subjects: tuple[str, ...]  # what has(), count() and detail() ask about
    place: Place | None = field(default=None, compare=False)
    details: tuple[tuple[str, str], ...] = ()  # what each detail() asks about, and its label

    def __str__(self) -> str:
        return self.source

    @cached_property
    def constant(self) -> int | None:
        digits = self.source.lstrip("+-")
        return int(self.source) if digits.isdecimal() and len(self.source) - len(digits) < 2 else None

    def evaluate(self, look_up: Callable[[str], object]) -> object:
        if self.constant is not None:
            return self.constant
        try:
            work_out = _remembered if _QUESTIONS.isdisjoint(self.names) else _work_out
            result = work_out(self.source, tuple((name, look_up(name)) for name in self.names))
            bool(result)  # an `if` with no `else` fails here, where the line is known
        except (ArithmeticError, TypeError, ValueError, TemplateError, SyntaxError, RecursionError) as error:
            raise self._failure(f"could not be worked out: {error}") from error
        return result

    def number(self, look_up: Callable[[str], object]) -> int:
        """Return the result, rounded down as games do."""
        result = self.evaluate(look_up)
        if not isinstance(result, int | float):
            raise self._failure(f'gives "{shorten(str(result))}", which is not a number')
        if not abs(result) <= limits.NUMBER:
            raise self._failure(f"gives a number over the limit of {limits.NUMBER:,}")
        return int(result // 1)

    def _failure(self, what: str) -> UserError:
        return UserError(Mistake(f'The formula "{self.source}" {what}.', _HOW).at(self.place))


def parse_formula(text: str, place: Place | None = None) -> Formula:
    source = plain_signs(text).translate(_AS_TYPED).strip()
    if len(source) > limits.FORMULA_LENGTH:
        raise Mistake(f"This formula is over the limit of {limits.FORMULA_LENGTH} characters.", "Shorten it.")
    not_formula = Mistake(f'"{shorten(text)}" is not a formula.', _likely_fix(source))
    figures: dict[str, str] = {}

    def as_variable(path: str) -> str:
        figures[_variable(path)] = path
        return _variable(path)

    try:
        parser = Parser(_ENVIRONMENT, with_figures(source, as_variable), state="variable")
        root = parser.parse_expression()
        parts = [root, *root.find_all(nodes.Node)]
    except (TemplateError, RecursionError, ValueError, SyntaxError) as error:
        raise not_formula from error
    if not parser.stream.eos or not all(map(_allowed, parts)):
        raise not_formula
    if any(isinstance(part, nodes.List) and part.find(nodes.List) for part in parts):
        raise Mistake("A formula names a figure without brackets.", "Leave out the [[ and the ]].")
    names = [figures.get(part.name, part.name) for part in parts if isinstance(part, nodes.Name)]
    if any(re.fullmatch(r"[dD][0-9]+", name) for name in names):
        raise not_formula
    calls = [part for part in parts if isinstance(part, nodes.Call)]
    return Formula(source, tuple(dict.fromkeys(names)), tuple(_subjects(calls)), place, tuple(_details(calls)))


def _details(calls: Iterable[nodes.Call]) -> Iterator[tuple[str, str]]:
    for call in calls:
        match call:
            case nodes.Call(node=nodes.Name(name="detail"), args=[nodes.Const() as subject, nodes.Const() as label]):
                yield str(subject.value), str(label.value)


def _subjects(calls: Iterable[nodes.Call]) -> Iterator[str]:
    """Yield what each question asks about. Raise Mistake for one that is not in quotation marks."""
    for call in calls:
        function, first = getattr(call.node, "name", ""), call.args[0] if call.args else None
        if function in _QUESTIONS and (first is None or isinstance(first, nodes.Name)):
            fix = f"Write {function}('{getattr(first, 'name', 'spell')}')."
            raise Mistake("What a formula asks about goes in quotation marks.", fix)
        if isinstance(first, nodes.Const) and isinstance(first.value, str):
            yield first.value


def _likely_fix(source: str) -> str:
    if re.search(r"\b[0-9]*[dD][0-9]", source):
        return 'Formulas cannot roll dice. Put the dice after "roll:" or "dice:", and the rest after "plus:".'
    if (compared := re.sub(r"(?<![=<>!])=(?![=<>])", "==", source)) != source:
        return f"To compare, use two equals signs: {compared}"
    return _HOW


def _allowed(part: nodes.Node) -> bool:
    if isinstance(part, nodes.Call):
        plain = part.dyn_args is None and part.dyn_kwargs is None
        return plain and isinstance(part.node, nodes.Name) and part.node.name in FUNCTIONS
    if isinstance(part, nodes.Const) and isinstance(part.value, float):
        return math.isfinite(part.value)
    if isinstance(part, nodes.Test):
        return part.name in _TESTS
    return isinstance(part, _PARTS)
