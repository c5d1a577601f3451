"""A theory as a Gymnasium environment."""

from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from ..errors import InputError
from ..process import Server
from ..protocol import Fact, Message, facts_of
from ..worlds import World
from .fact_spaces import ActionSpace, StateSpace
from .perception import Reversible
from .world import GymWorld

SEEDS = 2**31


class Model(gymnasium.Env[Any, Any]):
    """It has the spaces of the environment that was learned, where facts can be turned back into its observations.

    Otherwise an observation is `{"facts": [...], "goal": [...]}`. `info` always has those two, and `unknown`: the facts
    whose future no law foresees. Episodes start as recorded ones did, unless `options` give a `state` or a `goal`.
    """

    def __init__(self, folder: Path, world: World) -> None:
        self._server, self._world = Server(folder), world
        description = self._server.ask({"op": "describe"})
        self.spec = EnvSpec("wundt/Model-v0", entry_point=partial(Model, folder, world))
        self.observation_space, self.action_space = StateSpace(description), ActionSpace(description)
        self._perception: Reversible | None = None
        if isinstance(world, GymWorld):
            self.action_space = deepcopy(world.env.action_space)
            if isinstance(world.perception, Reversible):
                self.observation_space, self._perception = deepcopy(world.env.observation_space), world.perception
        self._goal: list[Fact] = []
        self._latest: dict[str, Fact] = {}

    def reset(self, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[Any, Message]:
        super().reset(seed=seed)
        given = dict(options or {})
        start = self._world.anew().request_for(given.pop("state")) if "state" in given else {}
        if given.keys() - {"goal"}:
            raise InputError(f"the options are state and goal, but these are {list(options or {})}")
        reply = self._server.ask({"op": "reset", "seed": self.np_random.integers(SEEDS), **start, **given})
        self._goal, self._latest = facts_of(reply.get("goal") or []), {}
        return self._seen(reply)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Message]:
        reply = self._server.ask({"op": "step", "action": self._world.named(action)})
        observation, info = self._seen(reply)
        return observation, float(reply["reward"]), reply["terminated"], reply["truncated"], info

    def close(self) -> None:
        self._server.close()

    def _seen(self, reply: Message) -> tuple[Any, Message]:
        def state() -> Message:
            """Made anew for each use, since Gymnasium lets callers change what they get."""
            return {"facts": facts_of(reply["facts"]), "goal": list(self._goal)}

        if isinstance(self.action_space, ActionSpace):
            self.action_space.scene = reply
        info = {**state(), "unknown": facts_of(reply.get("unknown", []))}
        if self._perception is None:
            return state(), info
        # Where the laws give a part no value, it keeps the last.
        self._latest = {name: values for name, values in self._latest.items() if values}
        self._latest |= {name: tuple(values) for name, *values in reply["facts"]}
        return self._perception.observation(self._latest, reply["facts"]), info
