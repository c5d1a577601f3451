"""Serves an environment of predicators over the world protocol: its objects' features, its options and its goal
predicates, and nothing else."""

import argparse
import json
import re
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import numpy as np

Message = dict[str, Any]


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def facts_of(atoms: Iterable[Any]) -> list[list[Any]]:
    return sorted([snake(atom.predicate.name), *(thing.name for thing in atom.objects)] for atom in atoms)


def argument_types(option: Any) -> list[Any]:
    ranges = zip(option.params_space.low.tolist(), option.params_space.high.tolist())
    return [*(kind.name for kind in option.types), *({"number": each} for each in ranges)]


class World:
    """A step is one option. The seeds 2n and 2n + 1 start task n, counted round."""

    def __init__(self, env: Any, options: Iterable[Any], tasks: str) -> None:
        self.env, self.tasks = env, tasks
        self.options = {snake(option.name): option for option in sorted(options)}
        self.utils = import_module("predicators.utils")
        self.steps = 0

    def describe(self) -> Message:
        features = {
            f"{kind.name}_{feature}": [kind.name, "number"]
            for kind in sorted(self.env.types)
            for feature in kind.feature_names
        }
        goals = {snake(each.name): [kind.name for kind in each.types] for each in sorted(self.env.goal_predicates)}
        actions = {name: argument_types(option) for name, option in self.options.items()}
        return {"protocol": 1, "name": self.env.get_name(), "predicates": features | goals, "actions": actions}

    def reset(self, seed: int) -> Message:
        tasks = self.env.get_test_tasks() if self.tasks == "test" else self.env.get_train_tasks()
        index = seed // 2 % len(tasks)
        self.env.reset(self.tasks, index)
        self.steps = 0
        return {"facts": self.facts(), "goal": facts_of(tasks[index].goal)}

    def step(self, name: str, *arguments: Any) -> Message:
        try:
            self.execute(self.options[name], arguments)
            has_failed = False
        except self.utils.EnvironmentFailure:
            # As in predicators, that loses the task.
            has_failed = True
        self.steps += 1
        solved = not has_failed and self.env.goal_reached()
        ended = solved or has_failed
        truncated = not ended and self.steps >= self.utils.CFG.horizon
        # `solved` is no field of the protocol, so only the suite reads it.
        return {"facts": self.facts(), "terminated": ended, "truncated": truncated, "solved": solved}

    def execute(self, option: Any, arguments: tuple[Any, ...]) -> None:
        """Each option of these environments can always start, and ends after one action."""
        state, count = self.env.get_observation(), len(option.types)
        named = {thing.name: thing for thing in state}
        ground = option.ground([named[name] for name in arguments[:count]], np.array(arguments[count:]))
        # Some policies ask `not params`, which NumPy no longer answers for an empty array.
        self.env.step(option.policy(state, {}, ground.objects, ground.params if ground.params.size else ()))

    def facts(self) -> list[list[Any]]:
        state = self.env.get_observation()
        features = [
            [f"{thing.type.name}_{feature}", thing.name, float(state.get(thing, feature))]
            for thing in state
            for feature in thing.type.feature_names
        ]
        return features + facts_of(self.utils.abstract(state, self.env.goal_predicates))

    def answer(self, request: Message) -> Message:
        if request["op"] == "describe":
            return self.describe()
        return self.reset(request["seed"]) if request["op"] == "reset" else self.step(*request["action"])


def main() -> None:
    # Neither checkout is the place for compiled files.
    sys.dont_write_bytecode = True
    from loading import load

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", help="of Learning-and-Intelligent-Systems/predicators, at 5bd3f5b")
    parser.add_argument("environment", choices=["cover", "blocks", "painting", "tools"])
    parser.add_argument("--tasks", choices=["train", "test"], default="train")
    parser.add_argument("--seed", type=int, default=1, help="from which it draws its tasks")
    given = parser.parse_args()
    world = World(*load(given.checkout, given.environment, given.seed), given.tasks)
    for line in sys.stdin:
        try:
            reply = world.answer(json.loads(line))
        except (AssertionError, LookupError, ValueError) as error:
            # predicators refuses a wrong type or a number out of range by an assertion.
            reply = {"error": f"{line.strip()} failed with {error!r}"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
