// Against the real Gymnasium, where GYM_PYTHON names a Python that has it. .ci/gym installs one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { act, check, discover } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { gymWorld, type GymSource } from '../../../src/worlds/gym/gym-world.js';
import { scratch, wundt } from '../../command.js';

const python = process.env.GYM_PYTHON;

async function opened(source: GymSource) {
  const world = await gymWorld({ python, ...source });
  onTestFinished(() => void world.close());
  return world;
}

const argumentsOf = (facts: readonly (readonly unknown[])[], ...start: unknown[]) =>
  facts.find((fact) => start.every((part, i) => fact[i] === part))?.slice(start.length);

test('without Python, it says what to install', () => {
  const { status, stderr } = wundt(['check', '--gym', 'Taxi-v3', '--python', 'no-such-python']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('pip install gymnasium')]);
});

test('options for Gymnasium are refused with any other world', () => {
  const { status, stderr } = wundt(['check', 'stability', '--perceive', 'own.py']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('need --gym')]);
});

describe.runIf(python)('Gymnasium', { timeout: 120_000 }, () => {
  test.each(['Taxi-v3', 'cliffwalking-v0', 'FrozenLake8x8-v1', 'Blackjack-v1', 'CartPole-v1', 'Pendulum-v1'])(
    '%s keeps to the protocol, and repeats with its seed',
    async (gym) => {
      const { warnings, steps } = await check({ gym, python });
      expect(steps).toBeGreaterThan(10);
      expect(warnings.join()).not.toMatch(/repeat|killed|never possible/);
    },
  );

  test("Taxi's walls and neighbours are where the taxi meets them", async () => {
    const [world, random] = [await opened({ gym: 'Taxi-v3' }), new Random(1)];
    const moves = new Set<string>();
    for (let seed = 0; seed < 30; seed++) {
      let { facts } = await world.reset(seed);
      for (let step = 0; step < 50; step++) {
        const [way, [here]] = [random.pick(['north', 'east', 'south', 'west']), argumentsOf(facts, 'at')!];
        const expected = argumentsOf(facts, 'wall', here, way) ? [here] : argumentsOf(facts, 'next', here, way);
        ({ facts } = await world.step([way]));
        expect(argumentsOf(facts, 'at')).toEqual(expected);
        moves.add(`${String(here)} ${way}`);
      }
    }
    expect(moves.size).toBe(100);
  });

  test('arguments reach the environment, and its map becomes facts', async () => {
    const world = await opened({ gym: 'FrozenLake-v1', arguments: { desc: ['SH', 'FG'], is_slippery: false } });
    expect((await world.reset(0)).facts.filter(([name]) => name !== 'next')).toEqual([
      ['at', 'r0c0'],
      ['start', 'r0c0'],
      ['hole', 'r0c1'],
      ['goal', 'r1c1'],
    ]);
    await world.step(['down']);
    expect(await world.step(['right'])).toMatchObject({ reward: 1, terminated: true });
  });

  test("a user's environment may print, and have nested spaces and vector actions", async () => {
    const folder = scratch({
      'own.py': `
import gymnasium as gym, numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiBinary
class Echo(gym.Env):
    observation_space = Dict(at=Box(-2, 2, (2,)), lamps=MultiBinary(1), mode=Discrete(3, start=5))
    action_space = Box(-2, 2, (2,))
    def reset(self, seed=None, options=None): return self.step(np.zeros(2))[0], {}
    def step(self, action):
        print("stepping")
        return dict(at=action, lamps=[1], mode=6), np.float32(1), np.bool_(False), False, {}
gym.register("Echo-v0", Echo)`,
    });
    const { stdout } = wundt(
      ['discover', '--gym', 'own:Echo-v0', '--python', python!, '--steps', '3', '--out', 'run'],
      folder,
    );
    expect(stdout).toContain('Saved in run');
    const lines = readFileSync(join(folder, 'run/experience.jsonl'), 'utf8').trim().split('\n');
    const { request, reply } = JSON.parse(lines.at(-1)!);
    expect(reply.facts).toEqual([
      ['obs_at_0', Math.fround(request.action[1][0])],
      ['obs_at_1', Math.fround(request.action[1][1])],
      ['obs_lamps_0', 1],
      ['obs_mode', 6],
    ]);
  });

  test('keys that would share a name stay apart, a reward may be an array of one, and whole actions stay whole', () => {
    const folder = scratch({
      'own.py': `
import gymnasium as gym, numpy as np
from gymnasium.spaces import Box, Dict, Discrete
class Twins(gym.Env):
    observation_space = Dict(arm=Box(0, 9, (1,)), arm_0=Discrete(9))
    action_space = Box(-1, 1, (1,), np.int64)
    def reset(self, seed=None, options=None): return self.step([0])[0], {}
    def step(self, action): return dict(arm=[2.5], arm_0=7), np.array([action[0]]), np.array([False]), False, {}
gym.register("Twins-v0", Twins)`,
    });
    const { stderr } = wundt(
      ['discover', '--gym', 'own:Twins-v0', '--python', python!, '--steps', '9', '--out', 'run'],
      folder,
    );
    expect(stderr).toContain("observation['arm_0'] is named obs_arm_0_2");
    const lines = readFileSync(join(folder, 'run/experience.jsonl'), 'utf8').trim().split('\n');
    const { request, reply } = JSON.parse(lines.at(-1)!);
    expect(reply.reward).toBe(request.action[1]);
    expect(reply.facts).toEqual([
      ['obs_arm_0', 2.5],
      ['obs_arm_0_2', 7],
    ]);
  });

  test("a user's perception replaces the usual one", async () => {
    const world = await opened({ gym: 'MountainCar-v0', perceive: 'examples/mountain_car.py' });
    await world.reset(0);
    expect((await world.step(['push_right'])).facts).toContainEqual(['rolling', 'right']);
  });

  test.each([
    ['Taxy-v3', '', /Did you mean: `Taxi`/],
    ['Taxi-v3', 'def perceive(observation): return []', /own\.py: it must define predicates/],
    ['Taxi-v3', 'predicates = {}\n1 / 0', /own\.py:2: ZeroDivisionError/],
    ['Taxi-v3', 'predicates = {}\nactions = ["a"]\ndef perceive(o): return []', /6 different names/],
  ])('%s with %j is refused with the cause', async (gym, text, cause) => {
    const perceive = text ? join(scratch({ 'own.py': text }), 'own.py') : undefined;
    await expect(gymWorld({ gym, python, perceive })).rejects.toThrow(cause);
  });

  test.each([
    ['Taxi-v3', 1],
    ['CliffWalking-v1', 1],
    // The best policy reaches the goal in 74% of episodes.
    ['FrozenLake-v1', 0.65],
  ])('%s is learned with the defaults', async (gym, share) => {
    const run = await discover({ gym, python });
    expect(run.summary.stopped).toBe('converged');
    expect((await act(run, { gym, python }, { episodes: 200 })).solved).toBeGreaterThanOrEqual(200 * share);
  });
});
