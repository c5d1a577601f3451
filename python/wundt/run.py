"""Making and opening runs, and what can be asked of one."""

import json
import os
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from .answers import Outcome, Performance, Plan
from .errors import InputError, NoPlan
from .policy import Policy
from .process import Server, result_of
from .protocol import Facts, Message, facts_of
from .worlds import World, world_for

if TYPE_CHECKING:
    from .gym.model import Model

Folder = str | os.PathLike[str]
#: An episode's earlier steps, each a state and the action taken in it.
History = Iterable[tuple[Any, Any]]


def discover(
    world: Any,
    *,
    perception: Any = None,
    out: Folder | None = None,
    seed: int | None = None,
    method: Literal["insight", "adc"] | None = None,
    episodes: int | None = None,
    steps: int | None = None,
    timeout: float | None = None,
    start_from: "Run | Folder | None" = None,
    resume: bool = False,
    settings: Mapping[str, Any] | None = None,
) -> "Run":
    """Learns in a Gymnasium environment, an object or class with `reset` and `step`, or a built-in world by its name.

    `perception` is a module or object with `predicates` and `perceive(observation, env)`, for a Gymnasium environment.
    The rest are the options of `wundt discover`. The run is saved in `out`, by default runs/WORLD-N.
    """
    opened = world_for(world, perception)
    earlier = start_from.folder if isinstance(start_from, Run) else start_from
    options = [
        *flags({"out": out, "seed": seed, "method": method, "episodes": episodes, "steps": steps}),
        *flags({"timeout": timeout, "from": earlier}),
        *(["--resume"] if resume else []),
        *(f"--set={name}={json.dumps(value)}" for name, value in (settings or {}).items()),
    ]
    printed = result_of(["discover", "--json", *options, *opened.arguments()], opened.answer)
    if not printed:
        raise InputError("the timeout ran out before there was a result")
    return Run(json.loads(printed)["folder"], opened)


def load(folder: Folder, world: Any = None, *, perception: Any = None) -> "Run":
    """Opens a saved run. With its Gymnasium environment, it takes that one's observations and gives its actions."""
    run = Run(folder, world_for(world, perception))
    run._world.perceive_as_in(run._server.ask({"op": "describe"})["predicates"])
    return run


def flags(options: Mapping[str, object]) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items() if value is not None]


class Run:
    """What was learned in a world. A state is that world's observation, a collection of facts, or Prolog text."""

    def __init__(self, folder: Folder, world: World) -> None:
        self.folder = Path(folder).resolve()
        self._world = world
        self._server = Server(self.folder)

    @property
    def theory(self) -> str:
        """The Prolog program."""
        return self._read("theory.pl")

    @property
    def summary(self) -> Message:
        """As in summary.json. `stopped` and `open` say how far the theory can be trusted."""
        summary: Message = json.loads(self._read("summary.json"))
        return summary

    def explain(self) -> str:
        """The theory in sentences, with its evidence and what is open."""
        return result_of(["explain", str(self.folder)])

    def predict(self, state: Any, action: Any, *, goal: Facts | None = None, history: History = ()) -> list[Outcome]:
        """All that may come of the action, the likeliest first."""
        request = {"op": "predict", **self._standpoint(state, goal, history), "action": self._world.named(action)}
        return [
            Outcome(**{**each, "facts": facts_of(each["facts"]), "unknown": facts_of(each.get("unknown", []))})
            for each in self._server.ask(request)["outcomes"]
        ]

    def plan(self, state: Any, goal: Facts | None = None, *, history: History = ()) -> Plan:
        """A way to the goal: by default the state's own, or else the best reward. Raises `NoPlan` if it finds none."""
        reply = self._server.ask({"op": "plan", **self._standpoint(state, goal, history)})
        if reply["plan"] is None:
            raise NoPlan("\n".join([reply["error"], *reply["notes"]]))
        named = facts_of(reply["plan"])
        details = {field: reply[field] for field in ("purposes", "probability", "notes")}
        return Plan(map(self._world.own, named), named=named, **details)

    def policy(self, goal: Facts | None = None) -> Policy:
        """One action at a time, which also works under chance and where no plan ends."""
        return Policy(Server(self.folder), self._world, goal)

    def model(self) -> "Model":
        """The theory as a Gymnasium environment."""
        from .gym.loading import required

        required("gymnasium")
        from .gym.model import Model

        return Model(self.folder, self._world)

    def act(self, world: Any = None, *, perception: Any = None, episodes: int = 100, seed: int = 1) -> Performance:
        """Plays on fresh starts, by default in the world that it learned in."""
        opened = self._world if world is None else world_for(world, perception)
        options = flags({"episodes": episodes, "seed": seed})
        played = json.loads(
            result_of(["act", str(self.folder), "--json", *options, *opened.arguments()], opened.answer)
        )
        return Performance(played["episodes"], played["solved"], played["meanSteps"], played["meanReward"])

    def close(self) -> None:
        """Ends the process that answers questions. The next question starts another."""
        self._server.close()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<wundt.Run {self.folder}>"

    def _repr_html_(self) -> str:
        """The report runs in a sandbox, since a folder may come from someone else."""
        report = escape(self._read("report.html"))
        return (
            f'<pre style="white-space: pre-wrap">{escape(self.explain())}</pre>'
            f"<details><summary>theory.pl</summary><pre>{escape(self.theory)}</pre></details>"
            '<iframe title="Report" sandbox="allow-scripts" style="width: 100%; height: 720px; border: 0" '
            f'srcdoc="{report}"></iframe>'
        )

    def _standpoint(self, state: Any, goal: Facts | None, history: History) -> Message:
        world = self._world.anew()
        steps = [{"facts": world.request_for(each)["facts"], "action": world.named(done)} for each, done in history]
        return {**world.request_for(state), "history": steps or None, **({} if goal is None else {"goal": goal})}

    def _read(self, name: str) -> str:
        path = self.folder / name
        if path.is_symlink():
            raise InputError(f"{path} is a link, which a run folder never holds")
        return path.read_text(encoding="utf-8")
