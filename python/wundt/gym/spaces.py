"""Any discrete or box space, with no knowledge of what it stands for."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any

import numpy as np
from gymnasium import spaces

from ..errors import InputError
from ..protocol import Fact
from .cells import LAYOUT, Cells, bounds_of, layout
from .perception import Reversible

# More than this is an image or the like, whose single numbers say nothing.
MOST_READINGS = 512
# A box of whole numbers with up to so many values is a choice among them.
MOST_CHOICES = 64
OWN_PERCEPTION = "Say what is in it with a perception of your own: --perceive FILE, or perception= in Python"

#: The keys and indices that lead to a component of an observation.
Place = tuple[Any, ...]
#: A component: its place, its space or a grid's bounds, and the function that takes it from an observation.
Reader = tuple[Place, Any, Callable[[Any], Any]]


class SpacePerception(Reversible):
    """A predicate for each component, named by its place in the space: `obs`, `obs_2`, `obs_position_0`.

    The grids of one size share their cells. With `has_cells` off, a grid is so many components like any other array.
    """

    def __init__(self, env: Any, has_cells: bool = True) -> None:
        self.env, self.space = env, env.observation_space
        sizes = [Cells("", *bounds).size for part in parts_of(self.space) if (bounds := bounds_of(part))]
        self.size = max(sizes, key=np.prod) if has_cells and sizes else None
        found = list(self.readers(self.space, (), lambda observation: observation))
        self.parts: list[tuple[str | Cells, Callable[[Any], Any]]] = []
        predicates: dict[str, Sequence[str]] = {}
        for name, (_, space, read) in zip(distinct_names(path for path, _, _ in found), found):
            if isinstance(space, tuple):
                cells = Cells(name, *space)
                predicates |= cells.predicates
                self.parts.append((cells, read))
            else:
                predicates[name] = ["number" if isinstance(space, spaces.Box) else f"#{name}"]
                self.parts.append((name, read))
        self.predicates = predicates | LAYOUT if self.size else predicates
        self.background = layout(*self.size) if self.size else None
        self.has_warned = False

    def as_in(self, predicates: Collection[str]) -> "SpacePerception":
        is_flat = self.size and not LAYOUT.keys() <= set(predicates)
        return SpacePerception(self.env, has_cells=False) if is_flat else self

    def observation(self, latest: Mapping[str, Fact], facts: Sequence[Fact]) -> Any:
        values = (
            part.array(facts).flat if isinstance(part, Cells) else latest.get(part, (np.nan,)) for part, _ in self.parts
        )
        return assembled(self.space, chain.from_iterable(values))

    def facts(self, observation: Any) -> list[Fact]:
        facts: list[Fact] = []
        for part, read in self.parts:
            value = read(observation)
            if isinstance(part, Cells):
                facts += part.facts(value)
            elif np.isfinite(value):
                facts.append((part, value))
            elif not self.has_warned:
                self.has_warned = True
                warn(f"{part} is {value}. A reading that is not finite gives no fact")
        return facts

    def readers(self, space: Any, path: Place, read: Callable[[Any], Any]) -> Iterator[Reader]:
        if isinstance(space, spaces.Discrete):
            yield path, space, lambda observation: int(single(read(observation), "a discrete observation"))
        elif isinstance(space, (spaces.Tuple, spaces.Dict)):
            parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
            for key, part in parts:
                yield from self.readers(part, (*path, key), part_of(read, key))
        elif (bounds := bounds_of(space)) and Cells("", *bounds).size == self.size:
            yield path, bounds, read
        elif isinstance(space, (spaces.Box, spaces.MultiDiscrete, spaces.MultiBinary)):
            size = int(np.prod(space.shape))
            if size > MOST_READINGS:
                raise InputError(
                    f"an observation has {size} numbers, and the limit is {MOST_READINGS}. {OWN_PERCEPTION}"
                )
            for index in np.ndindex(space.shape):
                yield (
                    (*path, *index),
                    space,
                    part_of(lambda observation: np.reshape(read(observation), space.shape) * 1, index),
                )
        else:
            raise InputError(f"there is no general perception for {space}. {OWN_PERCEPTION}")


def parts_of(space: Any) -> Iterator[Any]:
    if isinstance(space, (spaces.Tuple, spaces.Dict)):
        for part in space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces:
            yield from parts_of(part)
    else:
        yield space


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
