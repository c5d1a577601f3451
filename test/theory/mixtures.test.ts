// Abilities must work together. Each theory is run by SWI-Prolog against a larger form of its generated world.
import { expect, test } from 'vitest';
import { examine } from '../../bench/insight/judge.js';
import { mixture } from '../../bench/mixtures/generate.js';
import type { TraitName } from '../../bench/mixtures/traits.js';
import { discover } from '../../src/index.js';

test.each<[string, TraitName[], number]>([
  ['a delay is one process, whatever is done as it ends', ['delay', 'irrelevant'], 300],
  ['a chance and a cycle keep out of the laws of each other', ['chance', 'process'], 400],
  ['things are made, and a sign is remembered, in a partial view', ['making', 'partial'], 200],
])('%s', async (_, traits, steps) => {
  const world = mixture(2, traits);
  const run = await discover(world.open('learning'), { steps });
  const marks = await examine(run.theory, world.open('judging'), { ...world.examination, cases: 100 });
  expect(marks).toMatchObject({ changed: 1, unchanged: 1, rewards: 1 });
});

test.each([
  ['an action and a process that clash', 3087],
  ['another value in place of one that a law names twice', 3123],
])('it tries %s before it converges', async (_, seed) => {
  const world = mixture(seed);
  const run = await discover(world.open('learning'), { seed });
  expect(run.summary.stopped).toBe('converged');
  expect(await examine(run.theory, world.open('judging'), world.examination)).toMatchObject({
    changed: 1,
    unchanged: 1,
  });
});
