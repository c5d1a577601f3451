from typing import Any

from .process import Server
from .worlds import World


class Policy:
    """Gives the next action for a state, as `wundt act` would. It remembers the episode until `reset`."""

    def __init__(self, server: Server, world: World, goal: Any) -> None:
        self._server, self._world, self._goal = server, world, goal
        #: Why it chose the last action.
        self.reason = ""
        self.reset()

    def reset(self) -> None:
        """Begins an episode."""
        self._first = True
        self._world = self._world.anew()

    def __call__(self, state: Any, reward: float | None = None, *, done: Any = None) -> Any:
        """`reward` is that of the step that led here, and `done` its action, if the last advice was not followed."""
        request = {"op": "act", **self._world.request_for(state), "first": self._first}
        given = {"goal": self._goal, "reward": reward, "action": None if done is None else self._world.named(done)}
        reply = self._server.ask(request | {key: value for key, value in given.items() if value is not None})
        self._first, self.reason = False, reply["reason"]
        return self._world.own(reply["action"])

    def close(self) -> None:
        self._server.close()
