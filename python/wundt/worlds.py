"""The user's world, and the translation between its terms and the protocol's."""

from collections.abc import Collection, Mapping
from typing import Any

from .errors import InputError
from .protocol import Fact, Message, fact_of, is_facts

OBSERVATION_FIELDS = ("facts", "goal", "objects", "actions", "reward")


class World:
    """One that speaks in facts. This class itself stands for a built-in world by its name, or for none."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name

    def arguments(self) -> list[str]:
        """What names it to a command."""
        if self.name is None:
            raise InputError("this run was loaded without its world, so give one")
        return ["--", self.name]

    def answer(self, request: Message) -> Message:
        raise InputError(f"{self.name} does not run in Python")

    def perceive_as_in(self, predicates: Collection[str]) -> None:
        """Takes up the perception of a stored run, which had these predicates."""

    def anew(self) -> "World":
        """The same world, with no memory of what it has perceived."""
        return self

    def request_for(self, state: Any) -> Message:
        if isinstance(state, Mapping) and "facts" in state:
            return {field: state[field] for field in OBSERVATION_FIELDS if field in state}
        if is_facts(state):
            return {"facts": state}
        return self.perceived(state)

    def perceived(self, observation: Any) -> Message:
        raise InputError(
            f'a state is facts, such as [("on", "a", "b")] or "on(a, b)", but this is {observation!r}. '
            "For Gymnasium's observations, give the environment too: wundt.load(folder, env)"
        )

    def named(self, action: Any) -> Any:
        """The action as the protocol has it."""
        return action

    def own(self, action: Fact) -> Any:
        """The action as the world's `step` takes it."""
        return fact_of(action)


class LiveWorld(World):
    """An object in this process, with the three calls of the protocol."""

    def __init__(self, world: Any) -> None:
        super().__init__()
        self.world = world

    def arguments(self) -> list[str]:
        return ["--exec", "-"]

    def answer(self, request: Message) -> Message:
        if request["op"] == "describe":
            if "predicates" in request:
                self.perceive_as_in(request["predicates"])
            return self.describe()
        return self.reset(request["seed"]) if request["op"] == "reset" else self.step(request["action"])

    def describe(self) -> Message:
        world = self.world
        if hasattr(world, "describe"):
            given = world.describe()
        else:
            given = {"predicates": world.predicates, "actions": world.actions}
            given |= {field: getattr(world, field, None) for field in ("partial", "background")}
        return {"protocol": 1, "name": type(world).__name__.lower(), **given}

    def reset(self, seed: int) -> Message:
        return observation_in(self.world.reset(seed), "reset")

    def step(self, action: Fact) -> Message:
        return observation_in(self.world.step(self.own(action)), "step")


def observation_in(result: Any, call: str) -> Message:
    if isinstance(result, Mapping):
        return dict(result)
    if is_facts(result):
        return {"facts": result}
    raise InputError(
        f'{call} must return facts, or a dict such as {{"facts": [...], "reward": 1}}, but gave {result!r}'
    )


def world_for(world: Any, perception: Any = None) -> World:
    if isinstance(world, type):
        world = world()
    if hasattr(world, "observation_space") and hasattr(world, "action_space"):
        from .gym.loading import world_of

        return world_of(world, perception)
    if perception is not None:
        raise InputError("a perception is only for a Gymnasium environment")
    if world is None or isinstance(world, str):
        return World(world)
    is_described = hasattr(world, "describe") or (hasattr(world, "predicates") and hasattr(world, "actions"))
    if is_described and hasattr(world, "reset") and hasattr(world, "step"):
        return LiveWorld(world)
    raise InputError(
        f"{type(world).__name__} is no world. It needs reset and step, and either Gymnasium's observation_space and "
        'action_space, or predicates and actions, such as {"on": ["block", "block"]} and {"grab": ["block"]}'
    )
