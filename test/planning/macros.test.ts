import { expect, test } from 'vitest';
import { Budget } from '../../src/logic/budget.js';
import { indices } from '../../src/logic/collections.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { ground } from '../../src/planning/ground/ground.js';
import { problemOf } from '../../src/planning/problem.js';
import { searchWork } from '../../src/planning/search-work.js';
import { greedy } from '../../src/planning/search/greedy.js';
import { macroOf } from '../../src/planning/search/macros.js';
import { PackedSpace } from '../../src/planning/search/packed.js';
import { Relaxation } from '../../src/planning/search/relaxation.js';
import { modelled } from './worlds.js';

const { simulator, situation } = modelled(
  'raw/1 held/1 cut/1 packed/1',
  `law(take(X), [held(X)], [raw(X)]) :- raw(X), \\+ held(_).
   law(trim(X), [cut(X)], []) :- held(X).
   law(pack(X), [packed(X)], [held(X)]) :- held(X), cut(X).`,
);
const parts = indices(12).map((i) => `p${i}`);
const all = (name) => parts.map((part) => `${name}(${part}).`).join(' ');
const start = situation(all('raw'), all('packed'), parts);
const macro = (steps) => macroOf(readClauses(`skill :- ${steps}.`)[0].body, simulator.language.symbols);

test('a macro that fits the task saves search, and one that does not saves none', () => {
  const work = searchWork(simulator, start);
  expect(work([macro('take(X), trim(X), pack(X)')])).toBeLessThan(0.8 * work([]));
  expect(work([macro('pack(X), trim(X)')])).toBeGreaterThanOrEqual(work([]));
});

test('a plan that is found by macros lists every action, and reaches the goal', () => {
  const macros = [macro('take(X), trim(X), pack(X)')];
  const [problem, budget] = [problemOf(simulator, { ...start, macros }), new Budget()];
  const { task } = ground(problem, budget);
  const steps = greedy(new PackedSpace(task, problem, budget), new Relaxation(task, budget), Infinity);
  const end = steps.reduce((state, step) => simulator.next(state, task.actions[step]), start.state);
  expect(start.goal.every((fact) => end.has(fact))).toBe(true);
  expect(steps).toHaveLength(3 * parts.length);
});
