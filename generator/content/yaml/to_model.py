"""Nodes to models. A bad value is reported and left out, so that the rest can still be checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from generator.common.errors import Mistake, Place, Problem
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, YamlNode, place_of

Model = TypeVar("Model", bound=BaseModel)
_PLENTY = 500  # problems; far more than are shown


class Stray(NamedTuple):
    """A key that its part does not have."""

    name: Scalar
    owner: Fields
    meant: list[str]  # the keys that it may be, or may go under


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    # Text that could not be read. What it names is not reported missing as well.
    unread: list[str] = field(default_factory=list)
    # Parts that a bad value was left out of. Their counts and ranges are not judged.
    incomplete: set[Place | None] = field(default_factory=set)
    # The rest is for the mender. A trial is of one of its readings, in which no text may hold a key.
    is_trial: bool = False
    to_mend: set[str] = field(default_factory=set)  # files
    strays: list[Stray] = field(default_factory=list)
    bad_values: set[Problem] = field(default_factory=set)  # No change of layout mends these.
    # A variant's replacements, which change the nodes before a model is read from them.
    before_reading: list[Callable[[Raw], None]] = field(default_factory=list)

    @property
    def too_many_problems(self) -> bool:
        return len(self.problems) > _PLENTY and any(not problem.warning for problem in reversed(self.problems))


def to_model(model: type[Model], root: Raw, findings: Findings) -> Model | None:
    """Return the model of a node, or None if it cannot be read even without its bad values. Those are removed."""
    for change in findings.before_reading:
        change(root)
    first_round = True
    while True:
        try:
            return model.model_validate(root, context=findings if first_round else Findings())
        except ValidationError as error:
            faults = [_fault(details, root, findings) for details in error.errors(include_url=False)]
        if first_round:
            findings.problems.extend(problem for _, problem in faults)
        findings.unread.extend(str(node) for node, _ in faults if isinstance(node, Fields | Items))
        if not _prune(root, {id(node) for node, _ in faults}, set(), findings):
            return None
        first_round = False


def _fault(details: ErrorDetails, root: Raw, findings: Findings) -> tuple[object, Problem]:
    """Return the node that one of pydantic's errors is about, and the problem to report."""
    error = details.get("ctx", {}).get("error")
    mistake = error if isinstance(error, Mistake) else Mistake(f"This cannot be read: {details['msg']}.")
    node = mistake.about if isinstance(mistake.about, YamlNode) else details["input"]
    problem = mistake.at(place_of(node) or root.place)
    if mistake.about is None and isinstance(node, Scalar) and node:
        findings.bad_values.add(problem)
    return node, problem


def _prune(node: Raw, bad: set[int], seen: set[int], findings: Findings) -> bool:
    """Remove the bad nodes below this one, and say whether there were any."""
    if id(node) in seen or not isinstance(node, Items | Fields):
        return False
    seen.add(id(node))
    size = len(node)
    if isinstance(node, Items):
        node[:] = [child for child in node if id(child) not in bad]
    else:
        for name in [name for name, child in node.items() if id(child) in bad]:
            del node[name]
    below = [_prune(child, bad, seen, findings) for child in (node if isinstance(node, Items) else node.values())]
    pruned = len(node) < size or any(below)
    if pruned and isinstance(node, Fields):
        findings.incomplete.add(node.place)
    return pruned
