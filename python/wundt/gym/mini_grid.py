"""MiniGrid's views, pieced together into a map of the cells seen so far in the episode."""

import re
from collections.abc import Collection, Iterator
from copy import copy
from typing import Any

import numpy as np
from minigrid.core.constants import IDX_TO_COLOR, IDX_TO_OBJECT, STATE_TO_IDX

from ..protocol import Fact
from .perception import Perception

# In the order of the observation's compass, which is clockwise. y grows southwards.
DIRECTIONS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
COMPASS = list(DIRECTIONS)
DOOR_STATES = {index: state for state, index in STATE_TO_IDX.items()}
THINGS = ("key", "ball", "box")
SIGNS = dict(
    empty=".", wall="#", floor=",", goal="G", lava="~", open="/", closed="D", locked="L", key="k", ball="o", box="b"
)
NAMED = re.compile(rf"(?:({'|'.join(IDX_TO_COLOR.values())}) )?\b({'|'.join(THINGS)}|door)\b")


def cell(x: int, y: int) -> str:
    return f"x{x}y{y}"


class MiniGrid(Perception):
    """Of the environment's own state it reads only the agent's position, to know where a view belongs."""

    actions: list[str] = ["left", "right", "forward", "pickup", "drop", "toggle", "done"]
    partial = True
    predicates = {
        "at": ["cell"],
        "facing": ["direction"],
        "carrying": ["#kind", "colour"],
        "next": ["cell", "direction", "cell"],
        "clockwise": ["direction", "direction"],
        **{content: ["cell"] for content in ("empty", "wall", "floor", "goal", "lava", *STATE_TO_IDX)},
        "door": ["cell", "colour"],
        "thing": ["cell", "#kind", "colour"],
        "mission": ["#kind", "colour"],
        "named": ["#place", "#kind", "colour"],
        "named_any": ["#place", "#kind"],
    }

    def __init__(self, env: Any) -> None:
        self.grid = env.unwrapped
        # Some levels allow only the first few.
        self.actions = self.actions[: env.action_space.n]
        self.forget()

    def as_in(self, predicates: Collection[str]) -> "MiniGrid":
        other = copy(self)
        other.predicates = {name: types for name, types in self.predicates.items() if name in predicates}
        return other if other.predicates.keys() == set(predicates) else self

    def forget(self) -> None:
        self.contents: dict[tuple[int, int], list[Fact]] = {}
        self.layout: list[Fact] = [("clockwise", way, COMPASS[(i + 1) % 4]) for i, way in enumerate(COMPASS)]

    def facts(self, observation: Any) -> list[Fact]:
        image, heading = observation["image"], COMPASS[observation["direction"]]
        x, y = map(int, self.grid.agent_pos)
        ahead_x, ahead_y = DIRECTIONS[heading]
        # The agent stands in the middle of the view's last row, where the image shows what it carries.
        own = (len(image) // 2, len(image) - 1)
        for column, row in np.argwhere(image[:, :, 0]).tolist():
            right, ahead = column - own[0], own[1] - row
            if right or ahead:
                self.see(
                    x + ahead * ahead_x - right * ahead_y, y + ahead * ahead_y + right * ahead_x, image[column, row]
                )
        if (x, y) not in self.contents:
            self.see(x, y, None)
        kind, colour = IDX_TO_OBJECT[image[own][0]], IDX_TO_COLOR[image[own][1]]
        return [
            ("at", cell(x, y)),
            ("facing", heading),
            *([("carrying", kind, colour)] if kind in THINGS else []),
            *(fact for fact in mission_facts(observation["mission"]) if fact[0] in self.predicates),
            *(fact for facts in self.contents.values() for fact in facts),
            *self.layout,
        ]

    def picture(self) -> str:
        columns, rows = zip(*self.contents)
        signs = {place: SIGNS[facts[-1][2 if facts[-1][0] == "thing" else 0]] for place, facts in self.contents.items()}
        signs[tuple(self.grid.agent_pos)] = ">v<^"[self.grid.agent_dir]
        return "\n".join(
            " ".join(signs.get((x, y), " ") for x in range(min(columns), max(columns) + 1))
            for y in range(min(rows), max(rows) + 1)
        )

    def see(self, x: int, y: int, code: Any) -> None:
        if (x, y) not in self.contents:
            for i, (direction, (east, south)) in enumerate(DIRECTIONS.items()):
                if (x + east, y + south) in self.contents:
                    here, there = cell(x, y), cell(x + east, y + south)
                    self.layout += [("next", here, direction, there), ("next", there, COMPASS[(i + 2) % 4], here)]
        self.contents[x, y] = [("empty", cell(x, y))] if code is None else content(cell(x, y), *code)


def mission_facts(mission: str) -> Iterator[Fact]:
    """The things that it names, and in which order. What it asks of them is left out."""
    named = NAMED.findall(mission)
    for place, (colour, kind) in enumerate(named, 1):
        if not colour:
            yield ("named_any", place, kind)
            continue
        yield ("mission", kind, colour)
        if len(named) > 1:
            yield ("named", place, kind, colour)


def content(place: str, kind_code: int, colour_code: int, state: int) -> list[Fact]:
    kind, colour = IDX_TO_OBJECT[kind_code], IDX_TO_COLOR[colour_code]
    if kind == "door":
        return [("door", place, colour), (DOOR_STATES[state], place)]
    return [("thing", place, kind, colour)] if kind in THINGS else [(kind, place)]
