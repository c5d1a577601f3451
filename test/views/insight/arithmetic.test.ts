import { expect, test } from 'vitest';
import { printClause } from '../../../src/logic/syntax/printer.js';
import { withPlainArithmetic } from '../../../src/views/insight/arithmetic.js';
import { concept } from './notation.js';

const plain = (text: string) => printClause(withPlainArithmetic(concept(text).clauses[0])).replaceAll(/\s+/g, ' ');
const WALK = 'me(P), P = [X, Y], V = [DX, DY], X2 is X + DX, Y2 is Y + DY';

test.each([
  [
    `adds(walk(V), me([X2, Y2])) :- ${WALK}.`,
    'adds(walk([DX, DY]), me([X2, Y2])) :- me([X, Y]), X2 is X+DX, Y2 is Y+DY.',
  ],
  [`deletes(walk(V), me(P)) :- ${WALK}.`, 'deletes(walk(_), me(P)) :- me(P).'],
  ['p(A) :- q(A, X), Y is X + 1, \\+ q(_, Y).', 'p(A) :- q(A, X), Y is X+1, \\+ q(_, Y).'],
  ['p(A) :- q(A, X), 0 is X mod 2.', 'p(A) :- q(A, X), 0 is X mod 2.'],
])('%s keeps only the arithmetic that it needs', (given, wanted) => {
  expect(plain(given)).toBe(wanted);
});
