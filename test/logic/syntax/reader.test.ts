import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/logic/input-error.js';
import { printClause, printTerm } from '../../../src/logic/syntax/printer.js';
import { isProtected } from '../../../src/logic/syntax/protected.js';
import { readClauses, readSentences, readTerm } from '../../../src/logic/syntax/reader.js';
import { literal, variable } from '../../../src/logic/term.js';
import { ask, complains, shapeOf, swiShape, terms } from './oracle.js';

const runs = { seed: 1, numRuns: Number(process.env.RUNS ?? 1500) };

function ourShape(text) {
  try {
    return shapeOf(readTerm(text));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

test('SWI-Prolog and our reader both read a printed term as itself', () => {
  fc.assert(
    fc.property(terms, (term) => {
      const text = printTerm(term);
      expect(swiShape(`t((${text}))`)?.[2][0], text).toEqual(shapeOf(term));
      expect(ourShape(text), text).toEqual(shapeOf(term));
    }),
    runs,
  );
});

test('operators, brackets and spaces in any arrangement read as in SWI-Prolog', () => {
  const operand = fc.constantFrom('a', 'X', '_', '1', '-1', '2.5', "'b c'", '"s"', '[]', "0'a", '(+)');
  const infix = fc.constantFrom(...':- , ; -> = \\= is < + - * / ^ ** : | mod'.split(' '));
  const gap = fc.constantFrom(' ', ' ', '', '\n', ' /* c */ ');
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof(
      { maxDepth: 4 },
      operand,
      fc.tuple(tie('text'), gap, infix, gap, tie('text')).map((parts) => parts.join('')),
      fc.tuple(fc.constantFrom('-', '+', '\\+', '\\', 'dynamic '), gap, tie('text')).map((parts) => parts.join('')),
      fc
        .tuple(fc.constantFrom('()', '[]', ' {}', 'f()'), tie('text'))
        .map(([ends, inner]) => ends.slice(0, -1) + inner + ends.at(-1)),
    ),
  }));
  let accepted = 0;
  fc.assert(
    fc.property(text, (source) => {
      // A name that runs into a float would be a call on a dict.
      fc.pre(!/[\w']2\.5/.test(source));
      const expected = swiShape(source);
      if (expected) accepted++;
      expect(ourShape(source), source).toEqual(expected);
    }),
    runs,
  );
  expect(accepted).toBeGreaterThan(runs.numRuns / 2);
});

test.each(
  String.raw`0x1F 0o17 0b101 36'Zz 0''' 0'\n 1_000_000 1e10 1.0e-3 1.5E+2 1.0Inf -0.0 123456789012345678901234567890 9007199254740993
  'a''b' '\x41\\101\\u00e9\e\s' "a""b" école Éa 名前 '[|]'(a,b) {}(a) f() a→b 1.0e400 '\z' [a|b|c] a=b=c 'a f(a f(,) [a,]`
    .split(/\s+/)
    .concat('`ab`', '1 000', '- 1', '/* /* */ */ a', 'a b', "0' "),
)('%s reads as in SWI-Prolog', (text) => {
  expect(ourShape(text)).toEqual(swiShape(text));
});

test('a fact on a line of its own, which takes the quick path, reads as it does anywhere else', () => {
  const value = fc.constantFrom(
    'a',
    'b_1',
    'é',
    'aé',
    '7',
    '007',
    '1.5',
    "0'a",
    '1e3',
    '1 0',
    '12345678901234567890',
    'X',
    'g(a)',
    'g(g(g(g(1))))',
    'g()',
    '',
  );
  const fact = fc.tuple(
    fc.array(value, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(',', ', '),
    fc.constantFrom('.', '.', '. ', '.%', '.a', ' :- a.', ''),
  );
  const outcome = (text) => {
    try {
      return readSentences(text).map(({ term, line }) => [term, line]);
    } catch (error) {
      return error.place.line;
    }
  };
  fc.assert(
    fc.property(fc.array(fact, { maxLength: 4 }), fc.constantFrom('\n', '\r\n'), (facts, end) => {
      const lines = ['a.', ...facts.map(([values, comma, stop]) => `f(${values.join(comma)})${stop}`), ''];
      expect(outcome(lines.join(end))).toEqual(outcome(lines.join(`${end} `)));
    }),
    runs,
  );
});

test.each([
  ["a.\r\n/* x\n*/ b('\n', c d).", 'f.pl:4:6: syntax error: expected an operator, `,` or `)`, found `d`'],
  ['a.\rb(.', 'f.pl:2:3: syntax error: expected a term, found the full stop'],
  ['p(a)\np(b).', 'f.pl:2:1: syntax error: expected an operator or a full stop, found `p`'],
  ['p(a),\np(b).', 'f.pl:1:1: a comma stands between two facts'],
  ["p('a).\np(b).", "f.pl:1:3: syntax error: this ' is never closed"],
  ['p :- 1.', 'f.pl:1:1: a number, list or string cannot be a goal'],
  [`p(${'['.repeat(100_000)}`, 'terms may nest at most 1000 deep'],
  [`p(${'1+'.repeat(100_000)}1).`, 'terms may nest at most 1000 deep'],
])('an error names its place and cause: %#', (text, message) => {
  expect(() => readClauses(text, 'f.pl')).toThrow(message);
});

test('directives change the syntax of what follows', () => {
  const text = `#!/bin/swipl\n:- op(700, xfx, likes), use_module(library(clpfd)).\n:- set_prolog_flag(double_quotes, codes).
    a likes "b". p(X) :- X #< 1. end_of_file. ???`;
  expect(readClauses(text).map(printClause)).toEqual(['likes(a, [98]).', "p(X) :- '#<'(X, 1)."]);
  expect(readSentences(text).map(({ line, column }) => [line, column])).toEqual([
    [2, 1],
    [3, 1],
    [4, 5],
    [4, 18],
  ]);
});

test('a long list needs no stack', () => {
  expect(readTerm(`[${'a,'.repeat(200_000)}a]`).items).toHaveLength(200_001);
});

test('a printed clause loads with no warning', () => {
  const call = fc
    .array(fc.constantFrom('A', 'B', 'C', '_D', 'e f').map(variable), { maxLength: 2 })
    .map((args) => literal('q', args));
  const { goal } = fc.letrec((tie) => ({
    goal: fc.oneof(
      { maxDepth: 3 },
      call,
      tie('goal').map((inner) => literal('\\+', [inner])),
      fc.tuple(fc.constantFrom(',', ';', '->'), tie('goal'), tie('goal')).map(([name, ...args]) => literal(name, args)),
    ),
  }));
  expect(complains('p(X).')).toBe(true);
  fc.assert(
    fc.property(call, fc.array(goal, { maxLength: 3 }), (head, body) => {
      const text = printClause({ head, body });
      expect(complains(text), text).toBe(false);
    }),
    { ...runs, numRuns: runs.numRuns / 5 },
  );
});

test('clauses keep their names, and break when long', () => {
  const [short, long] = readClauses(
    `p(Car,Y):-q(Car),\\+r(Z),\\+s(Z),Car>=1.5. p(X):-${'a_long_name(X),'.repeat(5)}b.`,
  );
  expect(printClause(short)).toBe('p(Car, _) :- q(Car), \\+ r(_), \\+ s(_), Car >= 1.5.');
  expect(printClause(long)).toBe(`p(X) :-\n${'    a_long_name(X),\n'.repeat(5)}    b.`);
});

test('every built-in that SWI-Prolog will not let a file define is protected, and the common others are not', () => {
  const { All } = ask('findall([N, A], (current_predicate(system:N/A), \\+ sub_atom(N, 0, _, _, "$")), All)');
  const free = All.filter(([name, arity]) => !isProtected(name, arity));
  const definition = ([name, arity]) => {
    const head = literal(name, Array(arity).fill('x'));
    return `:- dynamic(${printTerm(literal('/', [name, arity]))}).\n${printClause({ head, body: [] })}\n`;
  };
  expect(free.length).toBeGreaterThan(400);
  expect(complains(free.map(definition).join(''))).toBe(false);
  for (const predicate of [
    ['length', 2],
    [',', 2],
    ['close', 1],
    ['number', 1],
  ]) {
    expect([isProtected(...predicate), complains(definition(predicate))]).toEqual([true, true]);
  }
  expect([isProtected('succ', 2), isProtected('length', 3), isProtected('append', 3)]).toEqual([false, false, false]);
});
