import { expect, test } from 'vitest';
import { examine } from '../../bench/insight/judge.js';
import { mixture } from '../../bench/mixtures/generate.js';
import { TRAIT_NAMES } from '../../bench/mixtures/traits.js';

const marksOf = (world, theory = world.truth) =>
  examine(theory, world.open('judging'), { ...world.examination, cases: 15 });

test('the true laws of a world with every trait, in Prolog, predict its simulator', async () => {
  expect(await marksOf(mixture(1, TRAIT_NAMES))).toEqual({ changed: 1, unchanged: 1, rewards: 1 });
});

test('the judge finds a wrong chance, a wrong reward and a missing condition', async () => {
  const world = mixture(1, ['chance', 'rewards']);
  const wrong = world.truth
    .replace(/, 0\.\d+, \[struck/, ', 0.99, [struck')
    .replaceAll(/pays\(sell\(T\), -?\d/g, 'pays(sell(T), 9')
    .replace(/(\[done\(T\)\], \[\]\)) :- .*/, '$1.');
  const { changed, unchanged, rewards } = await marksOf(world, wrong);
  expect(Math.max(changed, unchanged, rewards)).toBeLessThan(0.99);
});
