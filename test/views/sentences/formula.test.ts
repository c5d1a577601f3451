import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTerm } from '../../../src/logic/syntax/reader.js';
import { literal, type Term } from '../../../src/logic/term.js';
import { formulaText } from '../../../src/views/sentences/formula.js';

test.each([
  ['-1 * abs(A - B)', '-abs(A - B)'],
  ['-0.5 * A + B + -2', 'B - 0.5 * A - 2'],
  ['A - (B - C)', 'A - (B - C)'],
  ['A + D + D', 'A + 2 * D'],
  ['A / (B * C ** 2)', 'A / (B * C^2)'],
  ['max(min(V + 0.1, 8), -8)', 'clamp(V + 0.1, -8, 8)'],
  ['sin(6.283185307179586 * A) * 0.30000000000000004', 'sin(2π * A) * 0.3'],
])('%s is written as %s', (prolog, text) => expect(formulaText(readTerm(prolog))).toBe(text));

const OPERATIONS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
  mod: (a, b) => a % b,
  min: Math.min,
  max: Math.max,
};

function valueOf(term: any): number {
  if (typeof term !== 'object') return { x: 1.7, y: -0.6 }[term] ?? term;
  if (term.kind === 'float') return term.value;
  const [a, b, c] = term.args.map(valueOf);
  if (term.name === 'clamp') return Math.min(c, Math.max(b, a));
  return b === undefined ? -a : OPERATIONS[term.name](a, b);
}

test("the text, read by school's rules, has the value of the term", () => {
  const { term } = fc.letrec<{ term: Term }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom<Term>('x', 'y', -1, 1, 2, -3, 0.25),
      ...Object.keys(OPERATIONS).map((name) =>
        fc.tuple(tie('term'), name === '**' ? fc.constantFrom(2, -1) : tie('term')).map((args) => literal(name, args)),
      ),
    ),
  }));
  const isFinite = (part: any) => Math.abs(valueOf(part)) < 1e6 && (part.args ?? []).every(isFinite);
  fc.assert(
    fc.property(term.filter(isFinite), (each) => {
      // Prolog would read `-2^2` as a power of the number -2, and `-x mod 2` as that of `-x`.
      const text = formulaText(each).replaceAll(/(?<=^|\(|, )-/g, '0 - ');
      expect(valueOf(readTerm(text.replaceAll('^', ' ** '))), text).toBeCloseTo(valueOf(each), 6);
    }),
    { seed: 1, numRuns: 500 },
  );
});
