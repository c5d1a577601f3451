import fc from 'fast-check';
import { expect, it } from 'vitest';
import { goalsBits } from '../../src/logic/bits.js';
import { Program } from '../../src/logic/program.js';
import { Query } from '../../src/logic/query.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { literal, variable, type Literal } from '../../src/logic/term.js';
import { fold, type Lexicon } from '../../src/theory/folding/fold.js';

const lexicon: Lexicon = {
  actions: new Map([['act/1', ['thing']]]),
  predicates: new Map([
    ['thing/1', ['thing']],
    ['p/1', ['thing']],
    ['r/2', ['thing', 'thing']],
  ]),
  listing: (_, entity) => literal('thing', [variable(entity)]),
  name: (wanted, repeat) => `${wanted}_${repeat}`,
};
const GOALS = [
  'r(A, B)',
  'r(B, A)',
  'p(A)',
  'p(B)',
  'r(B, C)',
  '\\+ r(_, A)',
  '\\+ r(_, B)',
  '\\+ p(B)',
  '\\+ (r(A, D), p(D))',
  'A \\== B',
];
const NAMES = ['a', 'b', 'c'];
const FACTS = [...NAMES.map((x) => literal('p', [x])), ...NAMES.flatMap((x) => NAMES.map((y) => literal('r', [x, y])))];

function passageOf(goals: string[]) {
  const [{ body }] = readClauses(`law :- thing(B), ${goals.join(', ')}.`, 'law');
  const effect = literal('r', [variable('A'), variable('B')]);
  return { action: literal('act', [variable('A')]), effects: [effect, effect], body };
}

it('shortens laws without changing what they say', () => {
  let folded = 0;
  const passages = fc.array(fc.subarray(GOALS, { minLength: 2 }).map(passageOf), { minLength: 2, maxLength: 5 });
  const property = fc.property(passages, fc.subarray(FACTS), (given, facts) => {
    const { bodies, folds } = fold(given, lexicon);
    const clauses = folds.flatMap(({ concept }) => concept.clauses);
    const database = new Program(clauses, { open: [...lexicon.predicates.keys()] }).given([
      ...facts,
      ...NAMES.map((x) => literal('thing', [x])),
    ]);
    const pairs = (body: readonly Literal[]) =>
      database
        .solve(new Query([literal('thing', [variable('A')]), ...body], ['A', 'B']))
        .map(String)
        .sort();
    expect(bodies.map(pairs)).toEqual(given.map(({ body }) => pairs(body)));

    const saved =
      2 * (goalsBits(given.flatMap(({ body }) => body)) - goalsBits(bodies.flat())) -
      goalsBits(clauses.flatMap(({ head, body }) => [head, ...body]));
    expect(folds.reduce((sum, { savedBits }) => sum + savedBits, 0)).toBe(saved);
    folded += folds.length;
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
  expect(folded).toBeGreaterThan(300);
});
