"""The three requests of the protocol."""

from . import Refusal
from .spaces import Actions, single


class World:
    """A perception has `predicates`, `actions` (names, or None) and `facts(observation)`.

    It may have `partial`, `background`, `picture()` for viewers, and `forget()`, which is called before each episode.
    """

    def __init__(self, env, perception):
        self.env, self.perception = env, perception
        self.actions = Actions(env.action_space, perception.actions)

    def answer(self, request):
        op = request.get("op")
        if op == "describe":
            return self.describe()
        if op == "reset":
            return self.reset(request["seed"])
        if op == "step":
            return self.step(request["action"])
        raise Refusal(f"there is no request {op}")

    def describe(self):
        return {
            "protocol": 1,
            "name": self.env.spec.id,
            "predicates": self.perception.predicates,
            "actions": self.actions.declared,
            "partial": getattr(self.perception, "partial", False),
            "background": getattr(self.perception, "background", None),
        }

    def reset(self, seed):
        if hasattr(self.perception, "forget"):
            self.perception.forget()
        observation, _ = self.env.reset(seed=seed)
        return self.seen(observation)

    def step(self, action):
        observation, reward, terminated, truncated, _ = self.env.step(self.actions.decode(action))
        return {
            **self.seen(observation),
            "reward": float(single(reward, "the reward")),
            "terminated": bool(single(terminated, "terminated")),
            "truncated": bool(single(truncated, "truncated")),
        }

    def seen(self, observation):
        reply = {"facts": self.perception.facts(observation)}
        if self.actions.objects:
            reply["objects"] = self.actions.objects
        if hasattr(self.perception, "picture"):
            reply["render"] = self.perception.picture()
        return reply
