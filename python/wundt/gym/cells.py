"""An array of codes or of channels, as facts about cells. It knows nothing of what they stand for."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from ..protocol import Fact

# More than this is an image.
MOST_CELLS = 1024
# Up to so many codes each get a predicate. More are the values of one.
MOST_CODES = 32
COMPASS = {
    "north": (-1, 0),
    "east": (0, 1),
    "south": (1, 0),
    "west": (0, -1),
    "northeast": (-1, 1),
    "southeast": (1, 1),
    "southwest": (1, -1),
    "northwest": (-1, -1),
}
LAYOUT = {
    "next": ["cell", "#direction", "cell"],
    "around": ["cell", "#direction", "cell"],
    "row": ["cell", "#row"],
    "column": ["cell", "#column"],
}


def cell(row: int, column: int) -> str:
    return f"r{row}c{column}"


def place_of(name: str) -> tuple[int, int]:
    row, column = name[1:].split("c")
    return int(row), int(column)


def layout(rows: int, columns: int) -> str:
    """The map as Prolog. `around` is `next` on a map whose opposite edges meet, since no space says whether they do."""

    def facts_at(row: int, column: int) -> Iterator[str]:
        here = cell(row, column)
        yield f"row({here}, {row})."
        yield f"column({here}, {column})."
        for direction, (down, right) in COMPASS.items():
            if 0 <= row + down < rows and 0 <= column + right < columns:
                yield f"next({here}, {direction}, {cell(row + down, column + right)})."
            yield f"around({here}, {direction}, {cell((row + down) % rows, (column + right) % columns)})."

    facts = [list(facts_at(*place)) for place in np.ndindex(rows, columns)]
    lines = (" ".join(fact for fact in own if fact.startswith(name)) for name in LAYOUT for own in facts)
    return "\n".join(lines)


class Cells:
    """For each layer of the array, the cells that hold something other than its blank."""

    def __init__(self, name: str, low: Any, high: Any) -> None:
        self.shape = low.shape
        self.axis = 0 if low.ndim == 3 and low.shape[0] != low.shape[1] == low.shape[2] else 2
        lows, highs = self.layers_of(low), self.layers_of(high)
        self.size: tuple[int, int] = lows.shape[1:]
        self.predicates: dict[str, list[str]] = {}
        self.blanks: list[int] = []
        #: By predicate, its layer and its code. One with no code has the code as an argument.
        self.meanings: dict[str, tuple[int, int | None]] = {}
        for layer in range(len(lows)):
            codes = range(int(lows[layer].min()), int(highs[layer].max()) + 1)
            self.blanks.append(0 if 0 in codes else codes[0])
            self.declare(f"{name}_{layer}" if low.ndim == 3 else name, layer, codes)

    def declare(self, name: str, layer: int, codes: range) -> None:
        if codes.stop - codes.start > MOST_CODES:
            self.predicates[name], self.meanings[name] = ["cell", f"#{name}"], (layer, None)
            return
        for code in codes:
            if code != self.blanks[layer]:
                own = name if len(codes) == 2 else f"{name}_is_{code}".replace("-", "minus_")
                self.predicates[own], self.meanings[own] = ["cell"], (layer, code)

    def layers_of(self, array: Any) -> Any:
        return np.moveaxis(np.atleast_3d(np.reshape(array, self.shape)), self.axis, 0)

    def facts(self, array: Any) -> Iterator[Fact]:
        layers = self.layers_of(array)
        for name, (layer, code) in self.meanings.items():
            codes = layers[layer]
            for row, column in np.argwhere(codes != self.blanks[layer] if code is None else codes == code).tolist():
                yield (name, cell(row, column), *([int(codes[row, column])] if code is None else []))

    def array(self, facts: Sequence[Fact]) -> Any:
        """The one that shows these facts."""
        array = np.zeros(self.shape, dtype=np.int64)
        layers = self.layers_of(array)
        layers[:] = np.reshape(self.blanks, (-1, 1, 1))
        for name, place, *given in (fact for fact in facts if fact[0] in self.meanings):
            layer, code = self.meanings[name]
            layers[layer][place_of(place)] = given[0] if code is None else code
        return array


def bounds_of(space: Any) -> tuple[Any, Any] | None:
    """The lowest and the highest code at each place, if the space is a grid."""
    if isinstance(space, (spaces.MultiDiscrete, spaces.MultiBinary)):
        low = np.broadcast_to(getattr(space, "start", 0), space.shape)
        high = low + np.broadcast_to(getattr(space, "nvec", 2), space.shape) - 1
    elif isinstance(space, spaces.Box) and np.dtype(space.dtype).kind in "biu":
        low, high = space.low, space.high
    else:
        return None
    if low.ndim not in (2, 3):
        return None
    rows, columns = Cells("", low, high).size
    return (low, high) if min(rows, columns) > 1 and rows * columns <= MOST_CELLS else None
