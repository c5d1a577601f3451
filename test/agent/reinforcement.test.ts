import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ActionBias } from '../../src/agent/adc/action-bias.js';
import { Convergence } from '../../src/agent/adc/convergence.js';
import { Curiosity, wundtCurve } from '../../src/agent/adc/curiosity.js';
import { Policy } from '../../src/agent/adc/policy.js';
import { Sarsa } from '../../src/agent/adc/sarsa.js';
import { settingsWith } from '../../src/agent/adc/settings.js';
import { Values } from '../../src/agent/adc/values.js';
import { episodeSeeds } from '../../src/agent/loop.js';
import { Random } from '../../src/logic/random.js';

const defaults = settingsWith();

test('values follow Equations 2 to 5, written out over a plain table', () => {
  const step = fc.record({ pair: fc.nat(5), reward: fc.integer({ min: -5, max: 10 }) });
  const property = fc.property(
    fc.array(fc.array(step, { minLength: 1, maxLength: 25 }), { maxLength: 5 }),
    (episodes) => {
      const values = new Values(defaults);
      const sarsa = new Sarsa(values, 0.9);
      const features = (pair: number) => ({ state: String(pair >> 1), entry: String(pair & 1), kind: '', shared: [] });
      const q = Array.from({ length: 6 }, () => 0);
      for (const steps of episodes) {
        const e = q.map(() => 0);
        steps.forEach(({ pair, reward }, t) => {
          sarsa.take(features(pair));
          sarsa.earn(reward);
          const delta = reward + 0.9 * (t + 1 < steps.length ? q[steps[t + 1].pair] : 0) - q[pair];
          e[pair] += 1;
          for (const i of q.keys()) [q[i], e[i]] = [q[i] + 0.1 * delta * e[i], 0.9 * 0.9 * e[i]];
        });
        sarsa.finish();
      }
      for (const pair of q.keys()) expect(values.of(features(pair))).toBeCloseTo(q[pair], 9);
    },
  );
  fc.assert(property, { seed: 1 });
});

describe('curiosity', () => {
  test.each([
    [0, 0.0832],
    [0.3, 0.5],
    [0.8, 0.9739],
    [1.2, 0.4993],
    [1.7, 0.0025],
  ])('Equation 6 at novelty %d is %d', (novelty, reward) => {
    expect(wundtCurve(novelty, defaults)).toBeCloseTo(reward, 4);
  });

  test('only the symmetric curve is symmetric', () => {
    const lean = (curiosity: string) =>
      wundtCurve(0.15, settingsWith({ curiosity })) - wundtCurve(1.35, settingsWith({ curiosity }));
    expect(lean('symmetric')).toBeCloseTo(0, 9);
    expect(lean('asymmetric')).toBeGreaterThan(0.05);
  });

  test.each(['asymmetric', 'symmetric', 'entropy'])(
    '%s pays for a fresh state and nothing for an exhausted one',
    (kind) => {
      const curiosity = new Curiosity(settingsWith({ curiosity: kind }));
      const actions = ['a', 'b'];
      const worn = [1, 2, 3, 4].map(() => curiosity.visit('worn', actions));
      expect(worn.slice(2)).toEqual([0, 0]);
      expect(curiosity.visit('fresh', actions)).toBeGreaterThan(0.5);
      for (const action of actions) curiosity.tried('fresh', action);
      expect(curiosity.visit('fresh', actions)).toBe(0);
      expect(curiosity.visit(undefined, actions)).toBeCloseTo(0, 3);
    },
  );
});

test('an action bias stays from 0 to 1', () => {
  const bias = new ActionBias(defaults);
  const after = (useful: boolean, times: number) => {
    for (let i = 0; i < times; i++) bias.record('a', useful);
    return bias.of('a');
  };
  expect([after(true, 15), after(false, 1), after(false, 9)]).toEqual([1, 0.8, 0]);
});

test('biased actions take the exploring steps in a known state only if asked to', () => {
  const bias = new ActionBias(defaults);
  bias.record('b', true);
  const choices = ['a', 'b', 'c'].map((kind) => ({ kind, actions: [[kind]] }));
  const situation = {
    recognised: true,
    isNew: false,
    choices,
    features: choices.map(({ kind }) => ({ entry: kind, kind, shared: [] })),
  };
  const explored = (alwaysBiased) => {
    const policy = new Policy(new Values(defaults), 0.9, new Random(1));
    return new Set(
      Array.from({ length: 30 }, () => policy.decide(situation, { epsilon: 1, bias, alwaysBiased }).action[0]),
    );
  };
  expect([explored(true), explored(false)]).toEqual([new Set('b'), new Set('abc')]);
});

describe('convergence', () => {
  /** The episodes that it takes, if at most 5,000. */
  function episodesFor(solves: (trial: boolean, episode: number) => boolean, settled = true, settings = defaults) {
    const convergence = new Convergence(settings);
    for (let episode = 1; episode <= 5000; episode++) {
      const trial = convergence.onTrial;
      const solved = solves(trial, episode);
      convergence.record({ steps: 5, reward: solved ? 10 : 0, solved, trial }, { known: 9, settled, hasGoal: true });
      if (convergence.converged) return episode;
    }
    return undefined;
  }

  test('takes ten steady episodes and sixty trials', () => expect(episodesFor(() => true)).toBe(70));
  test('waits for the concepts to settle', () => expect(episodesFor(() => true, false)).toBeGreaterThan(1000));
  test("by the paper's rule, comes as soon as reward is steady, or with the end of a short patience", () => {
    const paper = settingsWith({ stopping: 'reward' });
    expect([0, 7, Infinity].map((failures) => episodesFor((_, episode) => episode > failures, false, paper))).toEqual([
      10, 17, 102,
    ]);
  });
  test('never comes if only exploring solves', () => expect(episodesFor((trial) => !trial)).toBeUndefined());
  test('never comes if nothing solves', () => expect(episodesFor(() => false)).toBeUndefined());
});

test('every episode has a seed of its own, and play never has one of learning', () => {
  const seeds = [1, 2].flatMap((seed) =>
    (['learn', 'play'] as const).flatMap((purpose) =>
      Array.from({ length: 2000 }, (_, i) => episodeSeeds(seed, purpose)(i)),
    ),
  );
  expect(new Set(seeds).size).toBe(8000);
  expect(seeds.every((seed) => Number.isInteger(seed) && seed >= 0 && seed < 2 ** 31)).toBe(true);
});

test('a wrong setting is refused by name', () => {
  expect(() => settingsWith({ gama: 1 })).toThrow('there is no setting "gama"');
  expect(() => settingsWith({ gamma: 2 })).toThrow('gamma must be from 0 to 1');
});
