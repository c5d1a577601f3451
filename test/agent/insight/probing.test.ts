import { expect, it } from 'vitest';
import { freshNames, worldOf, type Design } from '../../../bench/insight/worlds/design.js';
import { act, discover } from '../../../src/index.js';
import { consult } from '../../consult.js';

/** Each key fits one safe, which nothing shows. */
function safes(names: 'fresh' | 'lasting' | 'reused'): Design {
  return {
    name: 'safes',
    size: 3,
    patience: 10,
    predicates: { key: ['key'], safe: ['safe'], open: ['safe'] },
    actions: { unlock: ['key', 'safe'], lock: ['key', 'safe'] },
    start(board, random, size) {
      const named = (stem: string) =>
        names === 'fresh' ? freshNames(random, stem, size) : Array.from({ length: size }, (_, i) => stem + i);
      const [keys, locks] = [named('k'), names === 'reused' ? random.shuffled(named('s')) : named('s')];
      keys.forEach((key, i) => (board.add('key', key), board.add('safe', locks[i])));
      const fits = (key: string, safe: string) => keys.indexOf(key) === locks.indexOf(safe);
      return {
        goal: locks.map((safe) => ['open', safe]),
        rules: {
          unlock: (key, safe) => fits(key, safe) && board.add('open', safe),
          lock: (key, safe) => fits(key, safe) && board.remove('open', safe),
        },
      };
    },
  };
}

async function unlocking(theory: string): Promise<string[]> {
  const { answers } = await consult(theory);
  return answers('member(K, [k0, k1, k2]), member(S, [s0, s1, s2]), adds(unlock(K, S), open(S)), X = K-S').sort();
}

it('tries each key in each safe at most once', async () => {
  const run = await discover(worldOf(safes('fresh')));
  const { solved, meanSteps } = await act(run, worldOf(safes('fresh'), 6), { episodes: 10 });
  expect(solved).toBe(10);
  expect(meanSteps).toBeLessThanOrEqual(36);
});

it('keeps what it found of lasting objects, in the theory and for play', async () => {
  const run = await discover(worldOf(safes('lasting')));
  expect(await unlocking(run.theory)).toEqual(['k0-s0', 'k1-s1', 'k2-s2']);
  expect(await act(run, worldOf(safes('lasting')), { episodes: 5 })).toMatchObject({ solved: 5, meanSteps: 3 });
});

it('keeps nothing where the same names stand for new objects', async () => {
  const run = await discover(worldOf(safes('reused')));
  expect(await unlocking(run.theory)).toEqual([]);
  expect((await act(run, worldOf(safes('reused')), { episodes: 5 })).solved).toBe(5);
});
