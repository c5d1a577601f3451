"""The JSON of wundt's protocol, as Python has it."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from .errors import InputError

Message = dict[str, Any]
#: A name and its arguments, such as `("on", "a", "b")`. An action has the same form.
Fact = tuple[Any, ...]
#: Prolog text, such as `"on(a, b), clear(a)"`, or a collection of facts.
Facts = str | Iterable[Sequence[Any]]


def line_of(message: object) -> str:
    try:
        return json.dumps(message, default=plain, allow_nan=False, separators=(",", ":")) + "\n"
    except (TypeError, ValueError) as error:
        raise InputError(f"facts and actions hold only names, finite numbers and lists of numbers: {error}") from error


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays, and any other collection, as JSON has them."""
    if isinstance(value, set | frozenset):
        # A set's order differs from one process to the next, and a seed must give the same run.
        return sorted(value, key=repr)
    return value.tolist() if hasattr(value, "tolist") else list(value)


def fact_of(values: Iterable[Any]) -> Fact:
    return tuple(tuple(value) if isinstance(value, list) else value for value in values)


def facts_of(facts: Iterable[Iterable[Any]]) -> list[Fact]:
    return [fact_of(fact) for fact in facts]


def is_fact(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and isinstance(value[0], str)


def is_facts(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, list | tuple | set | frozenset) and all(map(is_fact, value)))
