"""Imports predicators from a checkout, with only NumPy and Gymnasium installed."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import numpy as np

#: It imports these for drawing, planning, language models and PyBullet. The four environments use none of them.
UNUSED = (
    *("PIL", "dill", "imageio", "matplotlib", "pathos", "pyperplan", "scipy", "tabulate"),
    *(f"predicators.{name}" for name in ("pretrained_model_interface", "pybullet_helpers", "third_party")),
    *(f"predicators.envs.pybullet_{name}" for name in ("blocks", "cover")),
)


class Stubs(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        is_unused = any(f"{name}.".startswith(f"{each}.") for each in UNUSED)
        return ModuleSpec(name, self, is_package=True) if is_unused else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return MagicMock(__path__=[])

    def exec_module(self, module: ModuleType) -> None:
        pass


def widen_numbers() -> None:
    """predicators was written for NumPy 1, which compares a float32 with a constant in double precision. NumPy 2 does
    not, and then a grasp of 0.49 in painting is neither refused nor held. So states and actions give doubles."""
    structs: Any = import_module("predicators.structs")
    box: Any = import_module("gymnasium.spaces").Box
    get, contains = structs.State.get, box.contains
    structs.State.get = lambda *arguments: np.float64(get(*arguments))
    structs.Action.arr = property(lambda action: action._arr.astype(np.float64))
    box.contains = lambda space, numbers: contains(space, numbers.astype(space.dtype))


def load(checkout: str, name: str, seed: int) -> tuple[Any, Any]:
    """The environment with its default settings, and its options."""
    sys.path.insert(0, checkout)
    sys.meta_path.insert(0, Stubs())
    sys.modules["gym"] = import_module("gymnasium")
    sys.modules["gym.spaces"] = import_module("gymnasium.spaces")
    utils: Any = import_module("predicators.utils")
    # It would import every other environment too, and all that those need.
    utils.import_submodules = lambda *_: None
    widen_numbers()
    utils.reset_config({"env": name, "seed": seed})
    import_module(f"predicators.envs.{name}")
    import_module(f"predicators.ground_truth_models.{name}")
    env = import_module("predicators.envs").create_new_env(name, use_gui=False)
    return env, import_module("predicators.ground_truth_models").get_gt_options(name)
