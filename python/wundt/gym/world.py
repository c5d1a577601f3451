"""A Gymnasium environment as a world."""

from collections.abc import Collection
from copy import copy
from typing import Any

from ..errors import InputError
from ..protocol import Fact, Message, is_fact
from ..worlds import LiveWorld
from .frames import frame_of
from .perception import Perception
from .spaces import Actions, single


class GymWorld(LiveWorld):
    #: Whether each reply holds the environment's own picture.
    shows_frames = False

    def __init__(self, env: Any, perception: Perception) -> None:
        super().__init__(env)
        self.env, self.perception = env, perception
        self.actions = Actions(env.action_space, perception.actions)

    def describe(self) -> Message:
        spec = getattr(self.env, "spec", None)
        return {
            "protocol": 1,
            "name": spec.id if spec else type(getattr(self.env, "unwrapped", self.env)).__name__,
            "predicates": self.perception.predicates,
            "actions": self.actions.declared,
            "partial": self.perception.partial,
            "background": self.perception.background,
        }

    def reset(self, seed: int) -> Message:
        self.perception.forget()
        observation, _ = returned(self.env.reset(seed=seed), "reset", "observation", "info")
        return self.seen(observation)

    def step(self, action: Fact) -> Message:
        observation, reward, terminated, truncated, _ = returned(
            self.env.step(self.own(action)), "step", "observation", "reward", "terminated", "truncated", "info"
        )
        return {
            **self.seen(observation),
            "reward": float(single(reward, "the reward")),
            "terminated": bool(single(terminated, "terminated")),
            "truncated": bool(single(truncated, "truncated")),
        }

    def perceive_as_in(self, predicates: Collection[str]) -> None:
        self.perception = self.perception.as_in(predicates)

    def anew(self) -> "GymWorld":
        other = copy(self)
        other.perception = copy(self.perception)
        other.perception.forget()
        return other

    def perceived(self, observation: Any) -> Message:
        if isinstance(observation, tuple) and self.is_with_info(observation):
            raise InputError("give the observation alone, as in: observation, info = env.reset()")
        reply: Message = {"facts": self.perception.facts(observation)}
        if self.actions.objects:
            reply["objects"] = self.actions.objects
        return reply

    def is_with_info(self, result: tuple[Any, ...]) -> bool:
        """Whether it is all that `reset` or `step` returned."""
        return isinstance(result[-1], dict) and not self.env.observation_space.contains(result)

    def named(self, action: Any) -> Any:
        return action if isinstance(action, str) or is_fact(action) else self.actions.encode(action)

    def own(self, action: Fact) -> Any:
        return self.actions.decode(action)

    def seen(self, observation: Any) -> Message:
        reply = self.perceived(observation)
        frame = frame_of(self.env) if self.shows_frames else None
        self.shows_frames = frame is not None
        picture = frame or self.perception.picture()
        return reply if picture is None else {**reply, "render": picture}


def returned(result: Any, call: str, *parts: str) -> Any:
    if not (isinstance(result, tuple | list) and len(result) == len(parts)):
        raise InputError(f"as in Gymnasium, {call} must return ({', '.join(parts)}), but gave {result!r}")
    return result
