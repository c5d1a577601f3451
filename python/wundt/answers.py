from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .protocol import Fact


@dataclass(frozen=True)
class Outcome:
    probability: float
    #: All that holds afterwards.
    facts: list[Fact]
    reward: float
    terminated: bool
    #: Facts from before the step whose future no law foresees.
    unknown: list[Fact]


@dataclass(frozen=True)
class Performance:
    episodes: int
    solved: int
    mean_steps: float
    mean_reward: float


class Plan(list[Any]):
    """Actions as the world's `step` takes them. Printed, it says what each is for."""

    def __init__(
        self,
        actions: Iterable[Any],
        *,
        named: Sequence[Fact],
        purposes: Sequence[str],
        probability: float,
        notes: Sequence[str],
    ) -> None:
        super().__init__(actions)
        #: The same actions under their names, such as `("pickup",)` for Taxi's 4.
        self.named = named
        self.purposes = purposes
        #: That every step goes as planned.
        self.probability = probability
        self.notes = notes

    def __str__(self) -> str:
        names = [f"{name}({', '.join(map(str, values))})" if values else name for name, *values in self.named]
        width = max(map(len, names), default=0)
        steps = [f"{i:3}. {name:{width}}  {why}" for i, (name, why) in enumerate(zip(names, self.purposes), 1)]
        return "\n".join([*(steps or ["The goal holds already."]), *(f"note: {note}" for note in self.notes)])
