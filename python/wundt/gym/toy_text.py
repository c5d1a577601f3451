"""The maps of Gymnasium's grid worlds. Each states the layout, and nothing of how one moves in it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import Error
from ..protocol import Fact
from .cells import cell, place_of
from .perception import Reversible

DIRECTIONS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
GRID = {"at": ["cell"], "next": ["cell", "#direction", "cell"]}


def neighbours(rows: int, columns: int) -> list[Fact]:
    """Which cell lies beside which, whether or not a wall stands between them."""
    return [
        ("next", cell(row, column), direction, cell(row + down, column + right))
        for row, column in np.ndindex(rows, columns)
        for direction, (down, right) in DIRECTIONS.items()
        if 0 <= row + down < rows and 0 <= column + right < columns
    ]


class Grid(Reversible):
    """A world whose observation is the number of the agent's cell, row by row."""

    def __init__(self, tiles: Any, letters: Mapping[str, bytes]) -> None:
        self.tiles = tiles
        marks = [(name, cell(*place)) for name, letter in letters.items() for place in np.argwhere(tiles == letter)]
        self.layout = neighbours(*tiles.shape) + marks

    def facts(self, observation: Any) -> list[Fact]:
        self.place = divmod(observation, self.tiles.shape[1])
        return [("at", cell(*self.place)), *self.layout]

    def observation(self, latest: Mapping[str, Fact], facts: Sequence[Fact]) -> int:
        return int(np.ravel_multi_index(place_of(*latest["at"]), self.tiles.shape))

    def picture(self) -> str:
        return drawn(self.tiles, {self.place: "@"})


def drawn(tiles: Any, signs: Mapping[Any, str]) -> str:
    return "\n".join(
        "".join(signs.get((y, x), tile.decode()) for x, tile in enumerate(row)) for y, row in enumerate(tiles)
    )


class Taxi(Reversible):
    actions = ["south", "north", "east", "west", "pickup", "dropoff"]
    predicates = {
        **GRID,
        "wall": ["cell", "#direction"],
        "stand": ["cell"],
        "passenger": ["cell"],
        "aboard": [],
        "destination": ["cell"],
    }

    def __init__(self, env: Any) -> None:
        self.taxi = env.unwrapped
        drawing = self.taxi.desc
        rows, columns = drawing.shape[0] - 2, drawing.shape[1] // 2
        walls = [
            ("wall", cell(row, column), direction)
            for row, column in np.ndindex(rows, columns)
            for direction, (down, right) in DIRECTIONS.items()
            if drawing[1 + row + down, 1 + 2 * column + right] in (b"|", b"-")
        ]
        self.stands = [cell(*place) for place in self.taxi.locs]
        self.layout = neighbours(rows, columns) + walls + [("stand", stand) for stand in self.stands]

    def facts(self, observation: Any) -> list[Fact]:
        row, column, passenger, destination = self.taxi.decode(observation)
        return [
            ("at", cell(row, column)),
            ("passenger", self.stands[passenger]) if passenger < len(self.stands) else ("aboard",),
            ("destination", self.stands[destination]),
            *self.layout,
        ]

    def observation(self, latest: Mapping[str, Fact], facts: Sequence[Fact]) -> int:
        places = [*self.stands, "aboard"]
        (passenger,) = ("aboard",) if "aboard" in latest else latest["passenger"]
        if passenger not in places:
            raise Error(f"the theory leaves the passenger at {passenger}, which no observation of Taxi can show")
        taxi, destination = place_of(*latest["at"]), places.index(*latest["destination"])
        return int(self.taxi.encode(*taxi, places.index(passenger), destination))

    def picture(self) -> str:
        row, column, passenger, destination = self.taxi.decode(self.taxi.s)
        places = [*self.taxi.locs, (row, column)]
        signs = {
            places[destination]: "D",
            places[passenger]: "p",
            (row, column): "T" if passenger < len(self.stands) else "@",
        }
        return drawn(
            np.where(np.char.isalpha(self.taxi.desc), b".", self.taxi.desc),
            {(1 + y, 1 + 2 * x): sign for (y, x), sign in signs.items()},
        )


class FrozenLake(Grid):
    actions = ["left", "down", "right", "up"]
    predicates = {**GRID, "start": ["cell"], "hole": ["cell"], "goal": ["cell"]}

    def __init__(self, env: Any) -> None:
        super().__init__(env.unwrapped.desc, {"start": b"S", "hole": b"H", "goal": b"G"})


class CliffWalking(Grid):
    actions = ["up", "right", "down", "left"]
    predicates = {**GRID, "start": ["cell"], "cliff": ["cell"], "goal": ["cell"]}

    def __init__(self, env: Any) -> None:
        tiles = np.where(env.unwrapped._cliff, b"C", b".")
        tiles.flat[[env.unwrapped.start_state_index, -1]] = b"S", b"G"
        super().__init__(tiles, {"start": b"S", "cliff": b"C", "goal": b"G"})
