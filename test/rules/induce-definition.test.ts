import fc from 'fast-check';
import { expect, it } from 'vitest';
import { canonicalClause } from '../../src/logic/canonical.js';
import { conjunctsOf } from '../../src/logic/goals.js';
import { subsumes } from '../../src/logic/subsumption.js';
import { readTerm } from '../../src/logic/syntax/reader.js';
import { literal, variable } from '../../src/logic/term.js';
import { induceDefinition } from '../../src/rules/induce-definition.js';

const facts = (text) => conjunctsOf(readTerm(text));
const isValue = (name, position) => name === 'shape' && position === 1;
const keyOf = (body) => canonicalClause({ head: 'concept', body }).key;
const induce = (positives, negatives) =>
  induceDefinition({ positives: positives.map(facts), negatives: negatives.map(facts), isValue });

it('keeps the values that matter, and drops the facts that do not', () => {
  const found = induce(
    ['on(a, b), shape(a, ball), shape(b, box), lit(a)', 'on(c, d), shape(c, ball), shape(d, cone), lit(c)'],
    ['on(e, f), shape(e, box), lit(e)', 'shape(g, ball), lit(g)'],
  );
  expect(keyOf(found)).toBe(keyOf(facts('on(X, Y), shape(X, ball)')));
});

it('finds that two values are equal', () => {
  const found = induce(
    ['on(a, b), shape(a, box), shape(b, box)', 'on(c, d), shape(c, cone), shape(d, cone)'],
    ['on(e, f), shape(e, box), shape(f, cone)'],
  );
  expect(keyOf(found)).toBe(keyOf(facts('on(X, Y), shape(X, S), shape(Y, S)')));
});

it('is as good as the best of all generalisations', () => {
  const thing = fc.constantFrom('a', 'b', 'c');
  const fact = fc.oneof(
    fc.tuple(thing, thing).map((args) => literal('on', args)),
    fc.tuple(thing, fc.constantFrom('box', 'ball')).map((args) => literal('shape', args)),
  );
  const scene = (minLength, maxLength) => fc.array(fact, { minLength, maxLength });
  const forms = ({ name, args: [x, y] }, i) =>
    (name === 'on' ? [variable(y)] : [y, variable(y), variable(`own${i}`)]).map((last) => [
      literal(name, [variable(x), last]),
    ]);
  fc.assert(
    fc.property(
      scene(1, 4),
      fc.array(scene(5, 7), { maxLength: 2 }),
      fc.array(scene(1, 4), { maxLength: 8 }),
      (seed, others, negatives) => {
        const positives = [seed, ...others];
        const costOf = (body) =>
          positives.every((each) => subsumes(body, each))
            ? 100 * negatives.filter((each) => subsumes(body, each)).length + body.length
            : Infinity;
        const bodies = seed.reduce(
          (all, each, i) => all.flatMap((body) => [[], ...forms(each, i)].map((form) => [...body, ...form])),
          [[]],
        );
        expect(costOf(induceDefinition({ positives, negatives, isValue }) ?? [])).toBe(Math.min(...bodies.map(costOf)));
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
