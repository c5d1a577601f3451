import SWIPL from 'swipl-wasm';
import { expect, it } from 'vitest';
import { PUZZLES } from '../../bench/learn/invention/puzzles.js';
import { filesOf } from '../../bench/learn/invention/scene.js';
import { learn } from '../../src/rules/evaluation/learn.js';

const QUICK = ['even-height', 'great-grandparent-directed'];

it.each(QUICK)('learns %s, and is right in SWI-Prolog on larger scenes', async (name) => {
  const puzzle = PUZZLES.find((each) => each.name === name);
  const [training, test] = ['training', 'test'].map((part) => filesOf(puzzle, part, 1));
  const { program } = await learn({ background: training['bk.pl'] + training['exs.pl'], bias: training['bias.pl'] });
  const swipl = await SWIPL({ arguments: ['-q'] });
  swipl.FS.writeFile('/test.pl', test['bk.pl'] + test['exs.pl'] + program);
  const count = (goal) => swipl.prolog.query(`aggregate_all(count, (${goal}), N)`).once().N;
  swipl.prolog.query("consult('/test.pl')").once();
  expect(count('pos(G), once(G)')).toBe(test['exs.pl'].match(/^pos/gm).length);
  expect(count('neg(G), once(G)')).toBe(0);
});
