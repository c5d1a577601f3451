"""Crafter as a Gymnasium environment: what its picture shows, as codes of cells and counts."""

import json
import os
from pathlib import Path
from typing import Any

import crafter
import gymnasium
import numpy as np
from gymnasium import spaces

ROWS, COLUMNS = 7, 9
# Twelve materials and six kinds of creature. 0 is beyond the map.
LAST_CODE = 18
FACINGS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class CrafterCells(gymnasium.Env[dict[str, Any], int]):
    def __init__(self, achievements: str = os.devnull) -> None:
        """At the end of each episode, a line with its achievements is added to the file of that name."""
        self.log = Path(achievements)
        self.action_space = spaces.Discrete(len(crafter.constants.actions))
        counts = {item: spaces.Box(0, 9, (), np.int64) for item in crafter.constants.items}
        view = spaces.Box(0, LAST_CODE, (ROWS, COLUMNS), np.int64)
        self.observation_space = spaces.Dict({"view": view, "facing": spaces.Discrete(len(FACINGS)), **counts})

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        self.game = crafter.Env(seed=seed)
        # Drawing the picture would take most of the time.
        self.game._obs = lambda: None
        self.game.reset()
        return self.observation(), {}

    def step(self, action: int) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        _, reward, is_over, info = self.game.step(action)
        if is_over:
            with self.log.open("a") as log:
                print(json.dumps(info["achievements"]), file=log)
        has_died = info["discount"] == 0
        return self.observation(), reward, has_died, is_over and not has_died, {}

    def observation(self) -> dict[str, Any]:
        player = self.game._player
        x, y = player.pos
        padded = np.pad(self.game._sem_view().T, ((ROWS // 2,), (COLUMNS // 2,)))
        counts = {item: np.int64(count) for item, count in player.inventory.items()}
        return {"view": padded[y : y + ROWS, x : x + COLUMNS], "facing": FACINGS.index(tuple(player.facing)), **counts}


gymnasium.register("CrafterCells-v0", CrafterCells, disable_env_checker=True)
