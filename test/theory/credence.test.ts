import { expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { Evidence, type Entry } from '../../src/theory/evidence.js';
import { areFarFetched, arePlain, hasPaid } from '../../src/theory/laws/credence.js';
import { law } from '../views/insight/notation.js';

const cased = (text: string, right: number) => ({ ...law(text, 'open(D)'), right, wrong: 0 });
const NEAR = 'push(D, K): door(D), key(K), fits(K, D), held(K), oiled(D), \\+ barred(D)';
const FAR = 'push(D, K): near(D, A), red(A), near(A, B), \\+ red(B), held(C), red(C)';

test('conditions on what an action names are never far-fetched, and as many on other things are', () => {
  expect([NEAR, FAR].map((text) => areFarFetched([cased(text, 1)]))).toEqual([false, true]);
});

test('a long law has paid only once it has many cases', () => {
  expect([2, 40].map((right) => hasPaid(cased(FAR, right)))).toEqual([false, true]);
});

test('laws are plain if each effect has one, with enough cases', () => {
  const [one, other] = [cased(NEAR, 9), cased('push(D, K): broken(D)', 9)];
  expect([arePlain([one], 8), arePlain([one], 10), arePlain([one, other], 8)]).toEqual([true, false, false]);
});

test('steps that were forgotten for a change of the rules come back if it is taken back', () => {
  const evidence = new Evidence(new Random(1));
  const steps = () => evidence.of('push/0').map(({ step }) => step);
  const add = (step: number) =>
    evidence.add({ step, action: { predicate: 'push/0', row: [] } } as never as Entry, false);
  [1, 2, 3].forEach(add);
  evidence.forgetBefore(3, 'push/0');
  add(4);
  expect([steps(), evidence.changes.get('push/0')]).toEqual([[3, 4], 3]);
  expect([evidence.recall('push/0'), steps(), evidence.changes.size]).toEqual([true, [1, 2, 3, 4], 0]);
  expect(evidence.recall('push/0')).toBe(false);
});
