"""The maps of Gymnasium's grid worlds. Each states the layout, and nothing of how one moves in it."""

import numpy as np

DIRECTIONS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
GRID = {"at": ["cell"], "next": ["cell", "#direction", "cell"]}


def cell(row, column):
    return f"r{row}c{column}"


def neighbours(rows, columns):
    """Which cell lies beside which, whether or not a wall stands between them."""
    return [
        ["next", cell(row, column), direction, cell(row + down, column + right)]
        for row, column in np.ndindex(rows, columns)
        for direction, (down, right) in DIRECTIONS.items()
        if 0 <= row + down < rows and 0 <= column + right < columns
    ]


def marked(predicate, mask):
    return [[predicate, cell(row, column)] for row, column in np.argwhere(mask)]


class Taxi:
    actions = ["south", "north", "east", "west", "pickup", "dropoff"]
    predicates = {
        **GRID,
        "wall": ["cell", "#direction"],
        "stand": ["cell"],
        "passenger": ["cell"],
        "aboard": [],
        "destination": ["cell"],
    }

    def __init__(self, env):
        self.taxi = env.unwrapped
        drawing = self.taxi.desc
        rows, columns = drawing.shape[0] - 2, drawing.shape[1] // 2
        walls = [
            ["wall", cell(row, column), direction]
            for row, column in np.ndindex(rows, columns)
            for direction, (down, right) in DIRECTIONS.items()
            if drawing[1 + row + down, 1 + 2 * column + right] in (b"|", b"-")
        ]
        self.stands = [cell(*place) for place in self.taxi.locs]
        self.layout = neighbours(rows, columns) + walls + [["stand", stand] for stand in self.stands]

    def facts(self, observation):
        row, column, passenger, destination = self.taxi.decode(observation)
        return [
            ["at", cell(row, column)],
            ["passenger", self.stands[passenger]] if passenger < len(self.stands) else ["aboard"],
            ["destination", self.stands[destination]],
            *self.layout,
        ]


class FrozenLake:
    actions = ["left", "down", "right", "up"]
    predicates = {**GRID, "start": ["cell"], "hole": ["cell"], "goal": ["cell"]}

    def __init__(self, env):
        tiles = env.unwrapped.desc
        self.columns = tiles.shape[1]
        self.layout = neighbours(*tiles.shape)
        for predicate, letter in {"start": b"S", "hole": b"H", "goal": b"G"}.items():
            self.layout += marked(predicate, tiles == letter)

    def facts(self, observation):
        return [["at", cell(*divmod(observation, self.columns))], *self.layout]


class CliffWalking:
    actions = ["up", "right", "down", "left"]
    predicates = {**GRID, "start": ["cell"], "cliff": ["cell"], "goal": ["cell"]}

    def __init__(self, env):
        walk = env.unwrapped
        rows, self.columns = walk.shape
        self.layout = [
            *neighbours(rows, self.columns),
            *marked("cliff", walk._cliff),
            ["start", cell(*divmod(walk.start_state_index, self.columns))],
            ["goal", cell(rows - 1, self.columns - 1)],
        ]

    def facts(self, observation):
        return [["at", cell(*divmod(observation, self.columns))], *self.layout]
