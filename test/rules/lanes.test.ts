import { expect, test } from 'vitest';
import { Program } from '../../src/logic/program.js';
import { printClause } from '../../src/logic/syntax/printer.js';
import { readClauses, readTerm } from '../../src/logic/syntax/reader.js';
import { hypothesisOf } from '../../src/rules/hypothesis.js';
import { Link, openLane } from '../../src/rules/lanes/lane.js';
import { Referee } from '../../src/rules/referee.js';
import { buildProblem } from '../../src/rules/space/build.js';
import { Meter } from '../../src/rules/space/meter.js';

const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
/** The places of the searches, where the bias allows no recursion. */
const [UNIONS, ARITHMETIC, SKETCHES] = [0, 2, 4];
const orders = upTo(12).flatMap((i) =>
  upTo(1 + (i % 6)).map((j) => [`c${i}`, `o${i}_${j}`, i % 4 > 0 || j > 0] as const),
);
const facts = orders.map(
  ([customer, order, isPaid]) => `order(${customer}, ${order}). ${isPaid ? `paid(${order}).` : ''}`,
);
const hasPaidAll = (i: number): boolean => i % 4 > 0;

test.each([
  {
    kind: 'a count and a threshold',
    place: ARITHMETIC,
    holds: (i: number) => i % 6 > 3,
    shows: /aggregate_all\(count/,
  },
  { kind: 'a negated feature', place: UNIONS, holds: hasPaidAll, shows: /inv1/ },
  { kind: 'a helper', place: SKETCHES, holds: hasPaidAll, shows: /inv1/ },
])("a lane's program with $kind is as right in another lane", ({ place, holds, shows }) => {
  const [positives, negatives] = [true, false].map((sign) =>
    upTo(12)
      .filter((i) => holds(i) === sign)
      .map((i) => readTerm(`f(c${i})`)),
  );
  const bias = { recursion: false };
  const task = { background: new Program(readClauses(facts.join('\n'))), positives, negatives, bias };
  const options = { arithmetic: true };
  const problem = buildProblem(task, options, new Meter());
  // So that the two lanes number their new symbols and predicates differently.
  problem.vocabulary.symbols.intern('unrelated');
  problem.vocabulary.target('unrelated', 1);
  const referee = new Referee(problem, () => {});
  const report = openLane(task, options, place)({ work: 1_000_000, isSlow: false });
  new Link(problem, referee).hear(structuredClone(report));
  const { clauses, score } = hypothesisOf(referee.best, problem, task);
  expect(score).toMatchObject({ falseNegatives: 0, falsePositives: 0 });
  expect(clauses.map(printClause).join()).toMatch(shows);
});
