"""Jinja, fenced in so that a downloaded game's templates can only lay out text."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    BaseLoader,
    Environment,
    FileSystemBytecodeCache,
    StrictUndefined,
    TemplateNotFound,
    Undefined,
    nodes,
    pass_context,
)
from jinja2.bccache import Bucket
from jinja2.runtime import BlockReference, Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from generator.common import bundled, limits
from generator.common.errors import Mistake, Place
from generator.content.files.folder import GameFolder
from generator.content.style.own_templates import TEMPLATES_FOLDER, bundled_templates, own_templates
from generator.content.yaml.reader import decode

_BUNDLED_PREFIX = "bundled/"  # With this, a game's template can include the one that it replaces.
# None of these can turn a small input into a huge one.
_FILTERS = (
    "abs", "capitalize", "default", "escape", "first", "float", "int", "items", "last", "length", "list", "lower",
    "max", "min", "reject", "rejectattr", "reverse", "safe", "select", "selectattr", "sort", "string", "striptags",
    "title", "trim", "unique", "upper",
)  # fmt: skip
_HIDDEN = ("folder", "lines", "place")
_STEP_COST = 100  # Each step costs this many characters, so that empty loops are counted too.


class _Loader(BaseLoader):
    """A loader that prefers a game's own template to the bundled one, where the game may have its own."""

    def __init__(self, folder: GameFolder) -> None:
        self._folder, self._own = folder, own_templates(folder)
        self.overridden: dict[str, Place] = {}  # These are the game's own that have been loaded, by file name.

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if template in self._own:
            name = f"{TEMPLATES_FOLDER}/{template}"
            label = self._folder.label(name)
            source = decode(self._folder.read(name), label)
            self.overridden[label] = Place(label, 1, source.split("\n"))
            return source, label, lambda: True
        if path := bundled_templates().get(template.removeprefix(_BUNDLED_PREFIX)):
            return path.read_text("utf-8"), str(path), lambda: True
        raise TemplateNotFound(template, f'there is no template "{template}" in the game\'s folder')


class _Metered(NodeTransformer):
    """A rewriter that passes every loop, and every value that is built, searched or printed, through the meter."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.Filter | nodes.Test | nodes.Call):
            node.args = [self._through("scanned", argument) for argument in node.args]
            for keyword in node.kwargs:
                keyword.value = self._through("scanned", keyword.value)
            node.dyn_args = node.dyn_args and self._through("scanned", node.dyn_args)
        if isinstance(node, nodes.For):
            node.iter = self._through("metered_loop", node.iter)
        elif isinstance(node, nodes.Output):
            node.nodes = [self._through("metered", child) for child in node.nodes]
        elif isinstance(node, nodes.Include | nodes.Import | nodes.FromImport):
            node.template = self._through("metered", node.template)
        elif isinstance(node, nodes.Filter | nodes.Getitem | nodes.Test) and node.node:
            node.node = self._through("scanned", node.node)
        elif isinstance(node, nodes.Operand):
            node.expr = self._through("scanned", node.expr)
        elif isinstance(node, nodes.Concat | nodes.Add | nodes.List | nodes.Dict) or (
            isinstance(node, nodes.Tuple) and node.ctx == "load"
        ):
            return self._through("metered", node)
        return node

    @staticmethod
    def _through(name: str, node: nodes.Node) -> nodes.Expr:
        return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


class Sandbox(ImmutableSandboxedEnvironment):
    """A Jinja environment with few filters, no methods to call, and a limit on the work of a game's own templates."""

    intercepted_binops = frozenset(("*", "**", "%"))

    def __init__(self, folder: GameFolder, helpers: Mapping[str, object]) -> None:
        self.templates = _Loader(folder)
        super().__init__(
            loader=self.templates,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_compiled_templates(),
            optimized=False,
        )
        self.globals = {"range": self.globals["range"], **helpers}
        self._callable = {id(helper) for helper in self.globals.values()}
        self.filters = {name: self.filters[name] for name in _FILTERS}
        self.filters |= {"metered": self._metered, "metered_loop": self._metered_loop, "scanned": self._scanned}
        self._work = 0
        self._safe: dict[tuple[type, str], bool] = {}

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Say whether a template may read the attribute.

        The answer is kept, since it depends only on the type and the name, and a long book asks fifty thousand times.
        """
        if (asked := (type(obj), attr)) not in self._safe:
            is_hidden = attr in _HIDDEN or attr.startswith("model_")
            self._safe[asked] = not is_hidden and super().is_safe_attribute(obj, attr, value)
        return self._safe[asked]

    def is_safe_callable(self, obj: Any) -> bool:
        """Allow macros and our helpers. Refuse methods, since some of them read files."""
        return isinstance(obj, Macro | LoopContext | BlockReference) or id(obj) in self._callable

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        if isinstance(obj, Undefined):
            str(obj)  # This raises the error that names it.
        if self.templates.overridden:
            self._charge(_STEP_COST)
        return super().call(context, obj, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(n, int | float) and abs(n) <= limits.NUMBER for n in (left, right)):
            raise Mistake(f"{operator} is refused here: templates may only multiply ordinary numbers")
        return super().call_binop(context, operator, left, right)

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        """Parse a template, and meter it if it is the game's own.

        Jinja has no public hook between parsing and compiling, so tests/test_libraries.py watches this one.
        """
        template = super()._parse(source, name, filename)
        if filename in self.templates.overridden:
            _Metered().visit(template).set_environment(self)
        return template

    @pass_context
    def _metered(self, context: Context, value: object) -> object:
        """Charge for the size of a value and of everything inside it, and return the value."""
        waiting = [value]
        while waiting:
            part = waiting.pop()
            self._charge(len(part) + 10 if isinstance(part, str) else 10)
            if isinstance(part, list | tuple | dict):
                waiting += part.items() if isinstance(part, dict) else part
        return value

    @pass_context
    def _scanned(self, context: Context, value: object) -> object:
        """Charge for a value that a filter, a helper or `in` may go through from end to end, and return it."""
        if isinstance(value, str | range | list | tuple | dict):
            self._charge(len(value) * (1 if isinstance(value, str) else 10))
        return value

    @pass_context
    def _metered_loop(self, context: Context, items: Iterable[object]) -> Iterator[object]:
        for item in items:
            self._charge(_STEP_COST)
            yield item

    def _charge(self, work: int) -> None:
        self._work += work
        if self._work > limits.TEMPLATE_WORK:
            raise Mistake(f"it goes past the limit of {limits.TEMPLATE_WORK:,} characters of work")


class _BundledOnly(FileSystemBytecodeCache):
    """A cache of compiled templates in the temporary folder. It never holds a game's own, or fails a build."""

    def __init__(self, pattern: str) -> None:
        super().__init__(pattern=pattern)
        self._read: dict[tuple[str, str], Bucket] = {}  # Each document has a sandbox of its own, and they share these.

    def get_bucket(self, environment: Environment, name: str, filename: str | None, source: str) -> Bucket:
        if not filename or not Path(filename).is_relative_to(bundled.TEMPLATES):
            return Bucket(environment, "", "")
        if (name, source) not in self._read:
            self._read[name, source] = super().get_bucket(environment, name, filename, source)
        return self._read[name, source]

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            with suppress(OSError):
                super().dump_bytecode(bucket)


@cache
def _compiled_templates() -> FileSystemBytecodeCache | None:
    # The sandbox's settings are compiled in, so a changed sandbox starts afresh.
    version = Path(__file__).stat().st_mtime_ns
    try:
        return _BundledOnly(pattern=f"saddlestitch-{version}-%s.cache")
    except (OSError, RuntimeError):
        return None
