import { beforeAll, describe, expect, it } from 'vitest';
import { judge } from '../../../bench/insight/judge.js';
import { freshNames, worldOf, type Design } from '../../../bench/insight/worlds/design.js';
import { misperceived } from '../../../bench/insight/worlds/disguises.js';
import { symbolicWorld } from '../../../bench/insight/worlds/index.js';
import { act, discover, type Run } from '../../../src/index.js';
import { consult } from '../../consult.js';

const RIGHT = { changed: 1, unchanged: 1 };
const cases = 80;

describe('in a world of four blocks', () => {
  let run: Run;
  beforeAll(async () => void (run = await discover(symbolicWorld('blocks'))));

  it('converges on laws that hold for twelve, and builds their towers', async () => {
    expect(run.summary.stopped).toBe('converged');
    expect(await judge(run.theory, symbolicWorld('blocks', 12), { cases })).toEqual(RIGHT);
    expect((await act(run, symbolicWorld('blocks', 12), { episodes: 5 })).solved).toBe(5);
  });

  it('invents a word for a block with nothing on it', async () => {
    const { answers, messages } = await consult(run.theory);
    const facts = [
      'block(a, cube, oak)',
      'block(b, cube, ash)',
      'block(c, pyramid, elm)',
      'on(a, b)',
      'on_table(b)',
      'on_table(c)',
    ];
    expect(messages).toEqual([]);
    expect(answers('nothing_on(X)', facts).sort()).toEqual(['a', 'c']);
  });

  it('records each insight with a fall in bits, and is longer without invention', async () => {
    const plain = await discover(symbolicWorld('blocks'), { settings: { invention: false } });
    expect(run.summary.insights.map(({ predicate }) => predicate)).toContain('nothing_on/1');
    expect(run.summary.insights.filter(({ bitsBefore, bitsAfter }) => bitsAfter >= bitsBefore)).toEqual([]);
    expect(plain.summary.concepts).toBe(0);
    expect(plain.summary.bits!.theory).toBeGreaterThan(run.summary.bits!.theory);
  });

  it('converges on laws as good when one fact in twenty is missed', async () => {
    const noisy = await discover(misperceived(symbolicWorld('blocks'), 0.05, 'dropped'), { seed: 1 });
    expect(noisy.summary.steps).toBeLessThanOrEqual(750);
    expect(await judge(noisy.theory, symbolicWorld('blocks', 12), { cases })).toEqual(RIGHT);
  });
});

it('tests a law only where its effect would show', async () => {
  const run = await discover(symbolicWorld('house'), { seed: 2 });
  expect(await judge(run.theory, symbolicWorld('house', 9), { cases })).toEqual(RIGHT);
});

it('does not take lamps that toggle back and forth for noise', async () => {
  const lamps: Design = {
    name: 'lamps',
    size: 4,
    patience: 5,
    predicates: { beside: ['lamp', 'lamp'], lit: ['lamp'] },
    actions: { press: ['lamp'] },
    start(board, random, size) {
      const names = freshNames(random, 'l', size);
      names.slice(1).forEach((name, i) => (board.add('beside', name, names[i]), board.add('beside', names[i], name)));
      for (const name of names) if (random.chance(0.5)) board.add('lit', name);
      return {
        rules: {
          press: (lamp) => [lamp, ...board.all('beside', lamp, '?')].forEach((each) => board.toggle('lit', each)),
        },
      };
    },
  };
  const run = await discover(worldOf(lamps), { steps: 60 });
  expect((await judge(run.theory, worldOf(lamps, 12), { cases: 40 })).changed).toBe(1);
});

it('learns when an action works from the actions on offer, and so plans with none that are not', async () => {
  const run = await discover(symbolicWorld('manor'));
  expect((await act(run, symbolicWorld('manor', 9), { episodes: 5 })).solved).toBe(5);
});
