import { expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { valuesOf, term } from '../../src/numeric/formula.js';

// A thread runs built code.
const built = new URL('../../dist/tools/equation-threads.js', import.meta.url).href;
const { searchOnEveryCore } = (await import(built)) as typeof import('../../src/tools/equation-threads.js');

test('the further search goes on from a poor formula, and ends when a thread has the law', () => {
  const random = new Random(1);
  const [a, b] = [0, 0].map(() => Float64Array.from({ length: 60 }, () => random.between(1, 3)));
  const inputs = [a, b].map((values) => ({ name: '', values }));
  const target = { name: 'y', values: a.map((value, row) => value / (1 + b[row] ** 2)) };
  const quest = { data: { inputs, target }, deadline: Date.now() + 1e6 };
  const { formulas, isDone } = searchOnEveryCore(quest, { formulas: [[term(1)]], isDone: false });
  const far = [50, 7].map((value) => ({ name: '', values: Float64Array.of(value) }));
  expect(isDone).toBe(true);
  expect(formulas.map((formula) => valuesOf(formula, far, 1)[0])).toContainEqual(expect.closeTo(1, 6));
});
