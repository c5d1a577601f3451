"""Any discrete or box space, with no knowledge of what it stands for."""

import numpy as np
from gymnasium import spaces

from . import Refusal

# More than this is an image or the like, whose single numbers say nothing.
MOST_READINGS = 512


class SpacePerception:
    """A predicate for each component, named by its place in the space: `obs`, `obs_2`, `obs_position_0`."""

    actions = None

    def __init__(self, env):
        self.readers = list(readers(env.observation_space, "obs", lambda observation: observation))
        self.predicates = {name: [kind] for name, kind, _ in self.readers}

    def facts(self, observation):
        values = ((name, read(observation)) for name, _, read in self.readers)
        return [[name, value] for name, value in values if np.isfinite(value)]


def readers(space, name, read):
    """Each component's name and type, and the function that takes it from an observation."""
    if isinstance(space, spaces.Discrete):
        yield name, f"#{name}", lambda observation: int(read(observation))
    elif isinstance(space, (spaces.Tuple, spaces.Dict)):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        for key, part in parts:
            yield from readers(part, f"{name}_{key}", lambda observation, key=key: read(observation)[key])
    elif isinstance(space, (spaces.Box, spaces.MultiDiscrete, spaces.MultiBinary)):
        size = int(np.prod(space.shape))
        if size > MOST_READINGS:
            raise Refusal(
                f"an observation has {size} numbers, and the limit is {MOST_READINGS}. Say what is in it with --perceive FILE"
            )
        for index in np.ndindex(space.shape):
            own = "_".join([name, *map(str, index)])
            kind = "number" if isinstance(space, spaces.Box) else f"#{own}"
            yield own, kind, lambda observation, index=index: np.asarray(read(observation))[index] * 1
    else:
        raise Refusal(f"there is no general perception for {space}. Say what is in it with --perceive FILE")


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
        elif isinstance(space, spaces.Box) and space.is_bounded():
            ranges = list(zip(space.low.ravel().tolist(), space.high.ravel().tolist()))
            self.declared = {"act": [{"number": ranges[0]} if len(ranges) == 1 else {"vector": ranges}]}
        elif isinstance(space, (spaces.MultiDiscrete, spaces.MultiBinary)):
            counts = np.broadcast_to(getattr(space, "nvec", 2), space.shape).ravel()
            starts = np.broadcast_to(getattr(space, "start", 0), space.shape).ravel()
            self.objects = {f"#act_{i}": range(start, start + n) for i, (start, n) in enumerate(zip(starts, counts))}
            self.declared = {"act": list(self.objects)}
        else:
            raise Refusal(f"actions must be discrete or a bounded box, but are {space}")

    def decode(self, action):
        name, *arguments = action
        if name not in self.declared:
            raise Refusal(f"there is no action {name}")
        if isinstance(self.space, spaces.Discrete):
            return self.values[name]
        return np.asarray(arguments, dtype=self.space.dtype).reshape(self.space.shape)
