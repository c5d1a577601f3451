"""Any discrete or box space, with no knowledge of what it stands for."""

import sys
from itertools import count
from typing import Any, Iterable

import numpy as np
from gymnasium import spaces

from . import Refusal

# More than this is an image or the like, whose single numbers say nothing.
MOST_READINGS = 512
# A box of whole numbers with up to so many values is a choice among them.
MOST_CHOICES = 64


class SpacePerception:
    """A predicate for each component, named by its place in the space: `obs`, `obs_2`, `obs_position_0`."""

    actions = None

    def __init__(self, env):
        found = list(readers(env.observation_space, (), lambda observation: observation))
        names = distinct_names(path for path, _, _ in found)
        self.readers = [(name, read) for name, (_, _, read) in zip(names, found)]
        self.predicates = {name: ["number" if is_number else f"#{name}"] for name, (_, is_number, _) in zip(names, found)}
        self.has_warned = False

    def facts(self, observation):
        values = {name: read(observation) for name, read in self.readers}
        unknown = [name for name, value in values.items() if not np.isfinite(value)]
        if unknown and not self.has_warned:
            self.has_warned = True
            warn(f"{unknown[0]} is {values[unknown[0]]}. A reading that is not finite gives no fact")
        return [[name, value] for name, value in values.items() if name not in unknown]


def warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def single(value: Any, what: str) -> Any:
    """A plain number, also from an array that holds one."""
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        raise Refusal(f"{what} must be one number, but is {value!r}")
    return array.item()


def distinct_names(paths: Iterable[tuple]) -> list[str]:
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


def readers(space, path, read):
    """Each component's keys and indices, whether it is an amount, and the function that takes it from an observation."""
    if isinstance(space, spaces.Discrete):
        yield path, False, lambda observation: int(single(read(observation), "a discrete observation"))
    elif isinstance(space, (spaces.Tuple, spaces.Dict)):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        for key, part in parts:
            yield from readers(part, (*path, key), lambda observation, key=key: read(observation)[key])
    elif isinstance(space, (spaces.Box, spaces.MultiDiscrete, spaces.MultiBinary)):
        size = int(np.prod(space.shape))
        if size > MOST_READINGS:
            raise Refusal(
                f"an observation has {size} numbers, and the limit is {MOST_READINGS}. Say what is in it with --perceive FILE"
            )
        for index in np.ndindex(space.shape):
            yield (
                (*path, *index),
                isinstance(space, spaces.Box),
                lambda observation, index=index: np.reshape(read(observation), space.shape)[index] * 1,
            )
    else:
        raise Refusal(f"there is no general perception for {space}. Say what is in it with --perceive FILE")


def choices(space: spaces.Space) -> "list[range] | None":
    """The values of each component, in a space of a few whole numbers."""
    if isinstance(space, (spaces.MultiDiscrete, spaces.MultiBinary)):
        counts = np.broadcast_to(getattr(space, "nvec", 2), space.shape).ravel()
        starts = np.broadcast_to(getattr(space, "start", 0), space.shape).ravel()
        return [range(start, start + n) for start, n in zip(starts, counts)]
    if not (isinstance(space, spaces.Box) and space.dtype.kind in "biu" and space.is_bounded()):
        return None
    bounds = [(int(low), int(high)) for low, high in zip(space.low.ravel(), space.high.ravel())]
    return [range(low, high + 1) for low, high in bounds] if all(b - a < MOST_CHOICES for a, b in bounds) else None


class Actions:
    """An action for each value of a discrete space. Any other space is one action, `act`, with arguments."""

    def __init__(self, space, names):
        self.space, self.objects = space, {}
        if isinstance(space, spaces.Discrete):
            values = range(int(space.start), int(space.start + space.n))
            names = [f"action_{value}" for value in values] if names is None else list(names)
            if not len(names) == len(set(names)) == len(values):
                raise Refusal(f"actions must be {len(values)} different names, one for each value of {space}")
            self.values = dict(zip(names, values))
            self.declared = {name: [] for name in names}
        elif choices(space):
            self.objects = {f"#act_{i}": values for i, values in enumerate(choices(space))}
            self.declared = {"act": list(self.objects)}
        elif isinstance(space, spaces.Box) and space.is_bounded():
            ranges = list(zip(space.low.ravel().tolist(), space.high.ravel().tolist()))
            self.declared = {"act": [{"number": ranges[0]} if len(ranges) == 1 else {"vector": ranges}]}
        else:
            raise Refusal(f"actions must be discrete or a bounded box, but are {space}")

    def decode(self, action):
        name, *arguments = action
        if name not in self.declared:
            raise Refusal(f"there is no action {name}")
        if isinstance(self.space, spaces.Discrete):
            return self.values[name]
        if self.space.dtype.kind in "iu":
            arguments = np.rint(arguments)
        return np.asarray(arguments, dtype=self.space.dtype).reshape(self.space.shape)
