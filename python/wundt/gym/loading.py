"""Finds the environment and its perception, or says what to install."""

import importlib
import inspect
import os
import runpy
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..protocol import Fact
from .perception import Perception

if TYPE_CHECKING:
    from .world import GymWorld

MINIGRID_PREFIXES = ("minigrid-", "babyai-")
FRAMES = "rgb_array"
OTHER_PYTHON = "\nIf another Python has it, name that one with --python"


def open_world(
    env_id: str, perceive_file: str | None, arguments: Mapping[str, Any], watched: bool = False
) -> "GymWorld":
    """It gives frames if its arguments ask for them, or if it is watched and its perception draws nothing."""
    gymnasium = required("gymnasium", OTHER_PYTHON)
    if env_id.lower().startswith(MINIGRID_PREFIXES):
        required("minigrid", OTHER_PYTHON)
    # First, since it may register the environment.
    own = FilePerception(perceive_file) if perceive_file else None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            env = gymnasium.make(registered(gymnasium, env_id), disable_env_checker=True, **arguments)
    except Exception as error:
        raise InputError(f"Gymnasium {gymnasium.__version__} cannot make {env_id}: {error}") from error
    world = world_of(env, own)
    is_blank = type(world.perception).picture is Perception.picture
    if watched and is_blank and "render_mode" not in arguments and FRAMES in env.metadata.get("render_modes", ()):
        env.close()
        return open_world(env.spec.id, perceive_file, {**arguments, "render_mode": FRAMES})
    world.shows_frames = env.render_mode == FRAMES
    return world


def world_of(env: Any, given: Any = None) -> "GymWorld":
    """`given` is the user's own perception: a module or object with `predicates` and `perceive`."""
    from .world import GymWorld

    usual = usual_perception(env)
    if given is None:
        return GymWorld(env, usual(env))
    own = given if isinstance(given, OwnPerception) else OwnPerception(given, "the perception")
    own.env, own.actions = unwrapped(env), own.actions or usual.actions
    return GymWorld(env, own)


def unwrapped(env: Any) -> Any:
    return getattr(env, "unwrapped", env)


def required(package: str, advice: str = "") -> Any:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return importlib.import_module(package)
    except ImportError as error:
        raise InputError(
            f"{sys.executable} cannot import {package} ({error}). "
            f"Install it with: {sys.executable} -m pip install {package}{advice}"
        ) from error


def registered(gymnasium: Any, env_id: str) -> str:
    """The id as this Gymnasium has it: in its own letter case, and the successor of a version that it has dropped."""
    known: dict[str, str] = {each.lower(): each for each in gymnasium.registry}
    if env_id.lower() in known:
        return known[env_id.lower()]
    name, _, version = env_id.lower().rpartition("-v")
    versions = [spec for spec in gymnasium.registry.values() if spec.id.lower().rpartition("-v")[0] == name]
    if not (versions and version.isdigit() and all(spec.version > int(version) for spec in versions)):
        return env_id
    successor: str = min(versions, key=lambda spec: spec.version).id
    print(f"warning: Gymnasium {gymnasium.__version__} has replaced {env_id}, so this is {successor}", file=sys.stderr)
    return successor


def usual_perception(env: Any) -> Any:
    """The class that perceives this kind of environment, unless a wrapper has changed what it shows."""
    from .spaces import SpacePerception
    from .toy_text import CliffWalking, FrozenLake, Taxi

    kinds = {kind.__name__ for kind in type(unwrapped(env)).__mro__}
    if env.observation_space is not unwrapped(env).observation_space:
        return SpacePerception
    if "MiniGridEnv" in kinds:
        from .mini_grid import MiniGrid

        return MiniGrid
    if not any(kind.__module__.startswith("gymnasium.envs.toy_text") for kind in type(unwrapped(env)).__mro__):
        return SpacePerception
    special = {"TaxiEnv": Taxi, "FrozenLakeEnv": FrozenLake, "CliffWalkingEnv": CliffWalking}
    return next((special[kind] for kind in kinds if kind in special), SpacePerception)


class OwnPerception(Perception):
    env: Any

    def __init__(self, source: Any, name: str) -> None:
        if not callable(getattr(source, "perceive", None)):
            raise InputError(f"{name}: it must define the function perceive(observation, env), which returns facts")
        if not isinstance(getattr(source, "predicates", None), dict):
            raise InputError(f'{name}: it must define predicates, a dict such as {{"on": ["block", "block"]}}')
        self.perceive: Callable[..., Any] = source.perceive
        self.predicates = source.predicates
        self.actions = getattr(source, "actions", None)
        self.partial = getattr(source, "partial", False)
        self.background = getattr(source, "background", None)
        self.takes_env = len(inspect.signature(self.perceive).parameters) > 1

    def facts(self, observation: Any) -> list[Fact]:
        return list(self.perceive(observation, self.env) if self.takes_env else self.perceive(observation))


class FilePerception(OwnPerception):
    """What a file given with --perceive defines. A fault in it is told by its line."""

    def __init__(self, file: str) -> None:
        self.file = file
        sys.path.append(os.path.dirname(os.path.abspath(file)))
        try:
            definitions = runpy.run_path(file)
        except Exception as error:
            raise self.fault(error) from error
        super().__init__(SimpleNamespace(**definitions), file)

    def facts(self, observation: Any) -> list[Fact]:
        try:
            return super().facts(observation)
        except Exception as error:
            raise self.fault(error) from error

    def fault(self, error: Exception) -> InputError:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.file]
        place = f"{self.file}:{lines[-1]}" if lines else self.file
        return InputError(f"{place}: {type(error).__name__}: {error}")
