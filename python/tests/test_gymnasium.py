import base64
import struct
import zlib
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence

import wundt
from wundt.gym.loading import open_world
from wundt.gym.spaces import Actions, SpacePerception


@pytest.mark.filterwarnings("error")
def test_the_model_of_taxi_goes_as_taxi_does():
    env = gym.make("Taxi-v4")
    run = wundt.discover(env)
    model, policy = run.model(), run.policy()
    check_env(model)
    env.action_space.seed(1)
    for seed in range(5):
        observation, _ = env.reset(seed=seed)
        assert model.reset(options={"state": observation})[0] == observation
        policy.reset()
        action, ended = None, False
        while not ended:
            advice = policy(observation, done=action)
            action = env.action_space.sample() if env.np_random.random() < 0.3 else advice
            observation, reward, ended, _, _ = env.step(action)
            assert model.step(action)[:3] == (observation, reward, ended)
    with pytest.raises(wundt.InputError, match="observation alone"):
        run.plan(env.reset())
    with pytest.raises(wundt.InputError, match="give the environment too"):
        wundt.load(run.folder).plan(observation)


def test_predictions_on_a_lake_are_those_of_its_own_table():
    env = gym.make("FrozenLake-v1", is_slippery=False)
    run = wundt.discover(env)
    model = run.model()
    for start, action in np.ndindex(5, 4):
        ((chance, cell, reward, ends),) = env.unwrapped.P[start][action]
        (outcome,) = run.predict(start, action)
        assert (outcome.probability, outcome.reward, outcome.terminated) == (chance, reward, ends)
        model.reset(options={"state": start})
        assert model.step(action)[0] == cell


@pytest.mark.parametrize("name", ["Pendulum-v1", "Blackjack-v1"])
def test_a_model_keeps_the_spaces_however_little_was_learned(name):
    env = gym.make(name)
    model = wundt.discover(env, steps=12).model()
    check_env(model)
    assert (model.observation_space, model.action_space) == (env.observation_space, env.action_space)


class Corridor:
    """No subclass of Gymnasium's, but with its spaces and calls."""

    observation_space, action_space = spaces.Discrete(4), spaces.Discrete(2, start=-1)

    def reset(self, seed):
        self.at = 0
        return self.at, {}

    def step(self, action):
        self.at = max(0, self.at + (1 if action == 0 else -1))
        return self.at, float(self.at == 3), self.at == 3, False, {}


def test_a_plain_class_with_spaces_and_a_perception_of_ones_own():
    perception = SimpleNamespace(
        predicates={"at": ["number"]}, actions=["back", "on"], perceive=lambda observation: [("at", observation)]
    )
    run = wundt.discover(Corridor, perception=perception)
    plan = run.plan(1)
    assert (plan, plan.named) == ([0, 0], [("on",), ("on",)])
    check_env(run.model())


def test_the_calls_of_the_older_gym_are_named_as_the_cause():
    class Older(Corridor):
        def step(self, action):
            return super().step(action)[:4]

    with pytest.raises(wundt.InputError, match="terminated, truncated, info"):
        wundt.discover(Older)


PLAIN = [
    spaces.Discrete(3, start=5),
    spaces.Box(-1, 1, ()),
    spaces.Box(-1, 1, (1,)),
    spaces.Box(-1, 1, (2, 3)),
    spaces.Box(0, 1, (2,), bool),
    spaces.Box(0, 999, (2,), np.int64),
    spaces.MultiDiscrete([2, 3]),
    spaces.MultiBinary(3),
]


GRIDS = [spaces.MultiBinary([3, 4, 2]), spaces.Box(-2, 2, (3, 4), np.int64), spaces.Box(0, 99, (2, 5, 5), np.uint8)]


@pytest.mark.parametrize("space", [*PLAIN, *GRIDS, spaces.Dict(b=spaces.Tuple(PLAIN + GRIDS), a=PLAIN[3])])
def test_an_observation_comes_back_from_its_facts(space):
    perception = SpacePerception(SimpleNamespace(observation_space=space))
    space.seed(1)
    for observation in (space.sample() for _ in range(20)):
        facts = perception.facts(observation)
        latest = {name: values for name, *values in facts}
        assert data_equivalence(perception.observation(latest, facts), observation, exact=True)


def perceived(space, observation):
    return set(SpacePerception(SimpleNamespace(observation_space=space)).facts(np.array(observation)))


def test_a_grid_is_facts_about_its_cells():
    assert perceived(spaces.MultiBinary([2, 3]), [[0, 1, 0], [0, 0, 1]]) == {("obs", "r0c1"), ("obs", "r1c2")}
    signed = spaces.Box(-1, 1, (2, 2), np.int8)
    assert perceived(signed, [[-1, 0], [0, 1]]) == {("obs_is_minus_1", "r0c0"), ("obs_is_1", "r1c1")}
    assert perceived(spaces.Box(0, 255, (2, 2), np.uint8), [[0, 0], [77, 0]]) == {("obs", "r1c0", 77)}


def test_channels_may_come_first_or_last():
    last = np.zeros((4, 4, 2), np.uint8)
    last[3, 1, 1] = 1
    for array in (last, np.moveaxis(last, 2, 0)):
        assert perceived(spaces.Box(0, 1, array.shape, np.uint8), array) == {("obs_1", "r3c1")}


def test_the_map_has_edges_one_way_and_none_the_other():
    background = SpacePerception(SimpleNamespace(observation_space=spaces.MultiBinary([2, 3]))).background
    assert "next(r0c0, southeast, r1c1)." in background
    assert "next(r0c0, west" not in background
    assert "around(r0c0, west, r0c2)." in background


def test_a_stored_run_keeps_a_grid_as_readings():
    perception = SpacePerception(SimpleNamespace(observation_space=spaces.Box(0, 9, (2, 2), np.int64)))
    readings = {f"obs_{row}_{column}": ["number"] for row in (0, 1) for column in (0, 1)}
    assert perception.as_in(readings).predicates == readings
    assert perception.as_in(perception.predicates) is perception


@pytest.mark.parametrize("space", PLAIN)
def test_an_action_comes_back_from_its_name(space):
    actions = Actions(space, None)
    space.seed(1)
    for action in (space.sample() for _ in range(20)):
        name, *arguments = actions.encode(action)
        assert len(arguments) == len(actions.declared[name])
        assert np.array_equal(actions.decode((name, *arguments)), action)


class Lamp(gym.Env):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}
    observation_space, action_space = spaces.Discrete(2), spaces.Discrete(2)

    def __init__(self, render_mode=None, broken=False):
        self.render_mode, self.broken = render_mode, broken

    def reset(self, seed=None, options=None):
        return 0, {}

    def render(self):
        if self.broken:
            raise gym.error.DependencyNotInstalled("no pygame")
        return np.full((4, 640, 3), (200, 100, 0), np.uint8)


def test_a_watched_environment_gives_its_frames_and_goes_on_without_them(capsys):
    gym.register("Lamp-v0", Lamp)
    assert "render" not in open_world("Lamp-v0", None, {}).reset(1)
    image = base64.b64decode(open_world("Lamp-v0", None, {}, watched=True).reset(1)["render"].split(",")[1])
    assert struct.unpack(">II", image[16:24]) == (320, 2)
    assert zlib.decompress(image[41:-16]) == bytes([0, *[200, 100, 0] * 320]) * 2
    assert "render" not in open_world("Lamp-v0", None, {"broken": True}, watched=True).reset(1)
    assert "no pygame" in capsys.readouterr().err
