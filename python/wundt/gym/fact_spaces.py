"""Gymnasium's spaces for a world of facts, whose things may be new in every episode."""

from collections.abc import Mapping
from typing import Any

from gymnasium import Space

from ..errors import InputError
from ..protocol import Fact, Message, is_fact


def is_declared(fact: Any, declarations: Message) -> bool:
    return is_fact(fact) and fact[0] in declarations and len(fact) == 1 + len(declarations[fact[0]])


class DescribedSpace(Space[Any]):
    def __init__(self, description: Message) -> None:
        super().__init__()
        self.description = description

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.description == other.description

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.description['name']})"


class StateSpace(DescribedSpace):
    """Dicts with `facts`. It cannot be sampled, since nothing says which facts go together."""

    def contains(self, x: Any) -> bool:
        predicates = self.description["predicates"]
        return isinstance(x, Mapping) and "facts" in x and all(is_declared(fact, predicates) for fact in x["facts"])


class ActionSpace(DescribedSpace):
    """Actions such as `("grab", "a")`. A sample takes the things of the latest observation."""

    scene: Message = {"facts": []}

    def contains(self, x: Any) -> bool:
        return is_declared(x, self.description["actions"])

    def sample(self, mask: Any = None, probability: Any = None) -> Fact:
        drawn = [(name, *map(self.value_of, types)) for name, types in self.description["actions"].items()]
        action: Fact | None = self.pick([action for action in drawn if None not in action])
        if action is None:
            raise InputError("there is nothing for an action to take. Reset the environment first")
        return action

    def value_of(self, kind: Any) -> Any:
        if isinstance(kind, dict):
            if "number" in kind:
                return self.np_random.uniform(*kind["number"])
            return tuple(self.np_random.uniform(*ends) for ends in kind["vector"])
        predicates = self.description["predicates"]
        listed = (self.description.get("lasting") or {}) | (self.scene.get("objects") or {})
        present = [
            value
            for name, *values in self.scene["facts"]
            for value, own in zip(values, predicates[name])
            if own == kind
        ]
        return self.pick(listed.get(kind, [value for i, value in enumerate(present) if value not in present[:i]]))

    def pick(self, options: list[Any]) -> Any:
        return options[self.np_random.integers(len(options))] if options else None
