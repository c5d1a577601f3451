"""Finds the environment and its perception, or says what to install."""

import importlib
import inspect
import os
import runpy
import sys
import traceback
import warnings

from . import Refusal

MINIGRID_PREFIXES = ("minigrid-", "babyai-")


def open_world(env_id, perceive_file, arguments):
    gymnasium = required("gymnasium")
    from .world import World

    if env_id.lower().startswith(MINIGRID_PREFIXES):
        required("minigrid")
    # First, since it may register the environment.
    definitions = perceive_file and definitions_in(perceive_file)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            env = gymnasium.make(registered(gymnasium, env_id), disable_env_checker=True, **arguments)
    except Exception as error:
        raise Refusal(f"Gymnasium {gymnasium.__version__} cannot make {env_id}: {error}") from error
    usual = usual_perception(env)
    return World(env, OwnPerception(definitions, env, usual) if definitions else usual(env))


def required(package):
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return importlib.import_module(package)
    except ImportError as error:
        raise Refusal(
            f"{sys.executable} cannot import {package} ({error}). Install it with: {sys.executable} -m pip install {package}"
            "\nIf another Python has it, name that one with --python"
        ) from error


def registered(gymnasium, env_id):
    """The id as this Gymnasium has it: in its own letter case, and the successor of a version that it has dropped."""
    known = {each.lower(): each for each in gymnasium.registry}
    if env_id.lower() in known:
        return known[env_id.lower()]
    name, _, version = env_id.lower().rpartition("-v")
    versions = [spec for spec in gymnasium.registry.values() if spec.id.lower().rpartition("-v")[0] == name]
    if not (versions and version.isdigit() and all(spec.version > int(version) for spec in versions)):
        return env_id
    successor = min(versions, key=lambda spec: spec.version).id
    print(f"warning: Gymnasium {gymnasium.__version__} has replaced {env_id}, so this is {successor}", file=sys.stderr)
    return successor


def usual_perception(env):
    """The class that perceives this kind of environment, unless a wrapper has changed what it shows."""
    from .spaces import SpacePerception
    from .toy_text import CliffWalking, FrozenLake, Taxi

    kinds = {kind.__name__ for kind in type(env.unwrapped).__mro__}
    if env.observation_space is not env.unwrapped.observation_space:
        return SpacePerception
    if "MiniGridEnv" in kinds:
        from .mini_grid import MiniGrid

        return MiniGrid
    if not any(kind.__module__.startswith("gymnasium.envs.toy_text") for kind in type(env.unwrapped).__mro__):
        return SpacePerception
    special = {"TaxiEnv": Taxi, "FrozenLakeEnv": FrozenLake, "CliffWalkingEnv": CliffWalking}
    return next((special[kind] for kind in kinds if kind in special), SpacePerception)


def definitions_in(file):
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    try:
        definitions = runpy.run_path(file)
    except Exception as error:
        raise Refusal(fault_in(file, error)) from error
    if not callable(definitions.get("perceive")):
        raise Refusal(f"{file}: it must define the function perceive(observation, env), which returns facts")
    if not isinstance(definitions.get("predicates"), dict):
        raise Refusal(f'{file}: it must define predicates, a dict such as {{"on": ["block", "block"]}}')
    return definitions


def fault_in(file, error):
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    place = f"{file}:{lines[-1]}" if lines else file
    return f"{place}: {type(error).__name__}: {error}"


class OwnPerception:
    """What a file given with --perceive defines."""

    def __init__(self, definitions, env, usual):
        self.definitions, self.env = definitions, env
        self.predicates = definitions["predicates"]
        self.actions = definitions.get("actions", usual.actions)
        self.partial = definitions.get("partial", False)
        self.background = definitions.get("background")
        self.takes_env = len(inspect.signature(definitions["perceive"]).parameters) > 1

    def facts(self, observation):
        try:
            arguments = (observation, self.env.unwrapped) if self.takes_env else (observation,)
            return list(self.definitions["perceive"](*arguments))
        except Exception as error:
            raise Refusal(fault_in(self.definitions["__file__"], error)) from error
