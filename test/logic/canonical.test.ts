import fc from 'fast-check';
import { it } from 'vitest';
import { canonicalClause } from '../../src/logic/canonical.js';
import { subsumes } from '../../src/logic/subsumption.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { literal, substitute, variable } from '../../src/logic/term.js';

const NAMES = ['W', 'X', 'Y', 'Z'];
const TERMS = [...NAMES.map(variable), 'a'];
const goal = fc.tuple(fc.constantFrom('p', 'p', '<'), fc.constantFrom(...TERMS), fc.constantFrom(...TERMS));
const body = (maxLength) =>
  fc.array(goal, { maxLength }).map((goals) => goals.map(([name, ...args]) => literal(name, args)));
const assignments = NAMES.reduce((all) => all.flatMap((terms) => TERMS.map((term) => [...terms, term])), [[]]);
const renamings = assignments.filter((terms) => !terms.includes('a') && new Set(terms).size === NAMES.length);
const apply = (goals, terms) => goals.map((each) => substitute(each, (name) => terms[NAMES.indexOf(name)]));
const texts = (goals) => goals.map((each) => printTerm(literal('t', [...TERMS, each]))).sort();
const keyOf = (goals) => canonicalClause({ head: 'h', body: goals }).key;

it('gives a renamed and reordered clause the same key', () => {
  const pair = body(7).chain((goals) =>
    fc.tuple(fc.constant(goals), fc.shuffledSubarray(goals, { minLength: goals.length })),
  );
  fc.assert(
    fc.property(
      pair,
      fc.constantFrom(...renamings),
      ([goals, shuffled], renaming) => keyOf(goals) === keyOf(apply(shuffled, renaming)),
    ),
    { seed: 1, numRuns: 500 },
  );
});

it('gives equal keys only to variants', () => {
  const variants = (a, b) => renamings.some((renaming) => texts(apply(a, renaming)).join() === texts(b).join());
  fc.assert(
    fc.property(body(2), body(2), (a, b) => (keyOf(a) === keyOf(b)) === variants(a, b)),
    { seed: 1, numRuns: 500 },
  );
});

it('subsumes exactly when some substitution gives a subset', () => {
  fc.assert(
    fc.property(body(3), body(6), (general, specific) => {
      const present = new Set(specific.map((each) => JSON.stringify(each)));
      const expected = assignments.some((terms) =>
        apply(general, terms).every((each) => present.has(JSON.stringify(each))),
      );
      return subsumes(general, specific) === expected;
    }),
    { seed: 1, numRuns: 200 },
  );
});
