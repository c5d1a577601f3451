from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..protocol import Fact


class Perception:
    """States what an observation shows, and never what an action does."""

    predicates: Mapping[str, Sequence[str]]
    #: A name for each value of a discrete action space.
    actions: Sequence[str] | None = None
    partial = False
    background: str | None = None

    def facts(self, observation: Any) -> list[Fact]:
        raise NotImplementedError

    def as_in(self, predicates: Collection[str]) -> "Perception":
        """The form of it that a stored run had, which is told by its predicates."""
        return self

    def forget(self) -> None:
        """Called before each episode."""

    def picture(self) -> str | None:
        """For viewers."""
        return None


class Reversible(Perception):
    def observation(self, latest: Mapping[str, Fact], facts: Sequence[Fact]) -> Any:
        """The one that shows these facts. `latest` has the last arguments that each predicate had."""
        raise NotImplementedError
