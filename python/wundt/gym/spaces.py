"""Any discrete or box space, with no knowledge of what it stands for."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from gymnasium import spaces

from ..errors import InputError
from ..protocol import Fact
from .perception import Reversible

# More than this is an image or the like, whose single numbers say nothing.
MOST_READINGS = 512
# A box of whole numbers with up to so many values is a choice among them.
MOST_CHOICES = 64
OWN_PERCEPTION = "Say what is in it with a perception of your own: --perceive FILE, or perception= in Python"

#: The keys and indices that lead to a component of an observation.
Place = tuple[Any, ...]


class SpacePerception(Reversible):
    """A predicate for each component, named by its place in the space: `obs`, `obs_2`, `obs_position_0`."""

    def __init__(self, env: Any) -> None:
        self.space = env.observation_space
        found = list(readers(self.space, (), lambda observation: observation))
        names = distinct_names(path for path, _, _ in found)
        self.readers = [(name, read) for name, (_, _, read) in zip(names, found)]
        self.predicates = {
            name: ["number" if is_number else f"#{name}"] for name, (_, is_number, _) in zip(names, found)
        }
        self.has_warned = False

    def observation(self, facts: Mapping[str, Fact]) -> Any:
        return assembled(self.space, (facts.get(name, (np.nan,))[0] for name in self.predicates))

    def facts(self, observation: Any) -> list[Fact]:
        values = {name: read(observation) for name, read in self.readers}
        unknown = [name for name, value in values.items() if not np.isfinite(value)]
        if unknown and not self.has_warned:
            self.has_warned = True
            warn(f"{unknown[0]} is {values[unknown[0]]}. A reading that is not finite gives no fact")
        return [(name, value) for name, value in values.items() if name not in unknown]


def warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def single(value: Any, what: str) -> Any:
    """A plain number, also from an array that holds one."""
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        raise InputError(f"{what} must be one number, but is {value!r}")
    return array.item()


def distinct_names(paths: Iterable[Place]) -> list[str]:
    """Keys and indices joined by underscores. Where two components would share that name, the later gets a number."""
    paths = list(paths)
    plain = ["_".join(["obs", *map(str, path)]) for path in paths]
    names: list[str] = []
    for path, name in zip(paths, plain):
        if name in names:
            own = next(f"{name}_{n}" for n in count(2) if f"{name}_{n}" not in plain + names)
            first, later = ("".join(f"[{key!r}]" for key in each) for each in (paths[plain.index(name)], path))
            warn(f"{name} is observation{first}, so observation{later} is named {own}")
            name = own
        names.append(name)
    return names


def readers(space: Any, path: Place, read: Callable[[Any], Any]) -> Iterator[tuple[Place, bool, Callable[..., Any]]]:
    """Each component's place, whether it is an amount, and the function that takes it from an observation."""
    if isinstance(space, spaces.Discrete):
        yield path, False, lambda observation: int(single(read(observation), "a discrete observation"))
    elif isinstance(space, (spaces.Tuple, spaces.Dict)):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        for key, part in parts:
            yield from readers(part, (*path, key), part_of(read, key))
    elif isinstance(space, (spaces.Box, spaces.MultiDiscrete, spaces.MultiBinary)):
        size = int(np.prod(space.shape))
        if size > MOST_READINGS:
            raise InputError(f"an observation has {size} numbers, and the limit is {MOST_READINGS}. {OWN_PERCEPTION}")
        for index in np.ndindex(space.shape):
            yield (
                (*path, *index),
                isinstance(space, spaces.Box),
                lambda observation, index=index: np.reshape(read(observation), space.shape)[index] * 1,
            )
    else:
        raise InputError(f"there is no general perception for {space}. {OWN_PERCEPTION}")


def part_of(read: Callable[[Any], Any], key: Any) -> Callable[[Any], Any]:
    return lambda observation: read(observation)[key]


def assembled(space: Any, values: Iterator[Any]) -> Any:
    """The observation with these components, in the order of `readers`. A number stays within its box."""
    if isinstance(space, spaces.Discrete):
        return np.int64(next(values))
    if isinstance(space, spaces.Tuple):
        return tuple(assembled(part, values) for part in space.spaces)
    if isinstance(space, spaces.Dict):
        return {key: assembled(part, values) for key, part in space.spaces.items()}
    array = np.reshape([next(values) for _ in np.ndindex(space.shape)], space.shape)
    if isinstance(space, spaces.Box):
        array = np.clip(array if np.dtype(space.dtype).kind == "f" else np.rint(array), space.low, space.high)
    return np.asarray(array, dtype=space.dtype)


def choices(space: Any) -> list[range] | None:
    """The values of each component, in a space of a few whole numbers."""
    if isinstance(space, (spaces.MultiDiscrete, spaces.MultiBinary)):
        counts = np.broadcast_to(getattr(space, "nvec", 2), space.shape).ravel()
        starts = np.broadcast_to(getattr(space, "start", 0), space.shape).ravel()
        return [range(start, start + n) for start, n in zip(starts, counts)]
    if not (isinstance(space, spaces.Box) and np.dtype(space.dtype).kind in "biu" and space.is_bounded()):
        return None
    bounds = [(int(low), int(high)) for low, high in zip(space.low.ravel(), space.high.ravel())]
    return [range(low, high + 1) for low, high in bounds] if all(b - a < MOST_CHOICES for a, b in bounds) else None


class Actions:
    """An action for each value of a discrete space. Any other space is one action, `act`, with arguments."""

    def __init__(self, space: Any, names: Sequence[str] | None) -> None:
        self.space = space
        self.objects: dict[str, range] = {}
        self.declared: dict[str, list[Any]]
        if isinstance(space, spaces.Discrete):
            values = range(int(space.start), int(space.start) + int(space.n))
            names = [f"action_{value}" for value in values] if names is None else list(names)
            if not len(names) == len(set(names)) == len(values):
                raise InputError(f"actions must be {len(values)} different names, one for each value of {space}")
            self.values = dict(zip(names, values))
            self.declared = {name: [] for name in names}
        elif components := choices(space):
            self.objects = {f"#act_{i}": each for i, each in enumerate(components)}
            self.declared = {"act": list(self.objects)}
        elif isinstance(space, spaces.Box) and space.is_bounded():
            ranges = list(zip(space.low.ravel().tolist(), space.high.ravel().tolist()))
            self.declared = {"act": [{"number": ranges[0]} if len(ranges) == 1 else {"vector": ranges}]}
        else:
            raise InputError(f"actions must be discrete or a bounded box, but are {space}")

    def encode(self, action: Any) -> Fact:
        if isinstance(self.space, spaces.Discrete):
            value = single(action, "a discrete action")
            names = [name for name, own in self.values.items() if own == value]
            if not names:
                raise InputError(f"{action!r} is not in {self.space}")
            return (names[0],)
        numbers = (np.ravel(action) * 1).tolist()
        return ("act", *numbers) if self.objects or len(numbers) == 1 else ("act", numbers)

    def decode(self, action: Fact) -> Any:
        name, *arguments = action
        if name not in self.declared:
            raise InputError(f"there is no action {name}")
        if isinstance(self.space, spaces.Discrete):
            return self.values[name]
        numbers = np.rint(arguments) if self.space.dtype.kind in "iu" else arguments
        return np.asarray(numbers, dtype=self.space.dtype).reshape(self.space.shape)
