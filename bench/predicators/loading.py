"""Imports predicators from a checkout, with only NumPy and Gymnasium installed."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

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


def load(checkout: str, name: str, seed: int) -> tuple[Any, Any]:
    """The environment with its default settings, and its options."""
    sys.path.insert(0, checkout)
    sys.meta_path.insert(0, Stubs())
    sys.modules["gym"] = import_module("gymnasium")
    sys.modules["gym.spaces"] = import_module("gymnasium.spaces")
    utils: Any = import_module("predicators.utils")
    # It would import every other environment too, and all that those need.
    utils.import_submodules = lambda *_: None
    utils.reset_config({"env": name, "seed": seed})
    import_module(f"predicators.envs.{name}")
    import_module(f"predicators.ground_truth_models.{name}")
    env = import_module("predicators.envs").create_new_env(name, use_gui=False)
    return env, import_module("predicators.ground_truth_models").get_gt_options(name)
