import { expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { learn } from '../../src/rules/evaluation/learn.js';

const BACKGROUND = {
  head: ['head([H|_], H).', 'list,item', 'in,out'],
  tail: ['tail([_|T], T).', 'list,list', 'in,out'],
  empty: ['empty([]).', 'list,', 'in,'],
  zero: ['zero(0).', 'int,', 'out,'],
  next: ['next(A, B) :- B is A + 1.', 'int,int', 'in,out'],
  shift: ['shift(A, D, B) :- B is 3 * A + D.', 'int,item,int', 'in,in,out'],
  nil: ['nil([]).', 'list,', 'out,'],
  cons: ['cons(H, T, [H|T]).', 'item,list,list', 'in,in,out'],
  low: ['low(A) :- A < 2.', 'item,', 'in,'],
  high: ['high(A) :- A >= 2.', 'item,', 'in,'],
};

/** Learns from short lists, and tests on longer ones. `cases` gives the arguments of examples, each with its label. */
async function learned(names, head, settings, cases) {
  const random = new Random(3);
  const examples = (count, longest) => {
    const all = Array.from({ length: count }, () =>
      cases(Array.from({ length: 1 + random.int(longest) }, () => random.int(4))),
    ).flat();
    const side = (sign) => all.filter(([, holds]) => holds === sign).map(([args]) => ['f', ...args]);
    return { positives: side(true), negatives: side(false) };
  };
  const declare = (kind, name, [types, directions]) =>
    `${kind}_pred(${name}, ${types.match(/\w+/g).length}). type(${name}, (${types})). direction(${name}, (${directions})).`;
  const body = names.map((name) => declare('body', name, BACKGROUND[name].slice(1)));
  let fits = false;
  const result = await learn(
    {
      background: names.map((name) => BACKGROUND[name][0]).join('\n'),
      bias: [declare('head', 'f', head), ...body, 'enable_recursion. max_clauses(3).', settings].join('\n'),
      ...examples(20, 7),
    },
    {
      // The search for a smaller program takes far longer than that for the first.
      onProgress: ({ best }) => (fits = best.score.falseNegatives + best.score.falsePositives === 0),
      shouldStop: () => fits,
    },
  );
  expect(await result.test(examples(50, 14))).toMatchObject({ falseNegatives: 0, falsePositives: 0 });
  return result.program;
}

const answers = (compute) => (items) => [0, 1, -1].map((off) => [[items, compute(items) + off], off === 0]);

test('a recursion of three clauses counts the items that pass a test', async () => {
  const count = answers((items) => items.filter((item) => item >= 2).length);
  const program = await learned(
    ['head', 'tail', 'empty', 'zero', 'next', 'low', 'high'],
    ['list,int', 'in,out'],
    '',
    count,
  );
  expect(program.match(/^f\(/gm)).toHaveLength(3);
});

test('a helper with an accumulator reads digits from the left', async () => {
  const read = answers((digits) => Number.parseInt(digits.map((digit) => digit % 3).join(''), 3));
  const program = await learned(
    ['head', 'tail', 'empty', 'zero', 'shift'],
    ['list,int', 'in,out'],
    'enable_pi.',
    (items) => read(items.map((item) => item % 3)),
  );
  expect(program).toContain('f(A, B) :- zero(C), inv1(A, B, C).');
});

test('a helper hands over the list that it has built', async () => {
  const program = await learned(['head', 'tail', 'nil', 'cons'], ['list,list', 'in,out'], 'enable_pi.', (items) => {
    const reversed = items.toReversed();
    return [reversed, reversed.slice(1), [], [...reversed, 0]].map((each, i) => [[items, each], i === 0]);
  });
  expect(program).toContain('inv1(A, B, B) :- nil(A)');
});

test('a helper and the target call each other, where one clause has no room for both steps', async () => {
  const alternates = (items) => items.length % 2 === 0 && items.every((item, i) => item >= 2 === (i % 2 === 1));
  const program = await learned(
    ['head', 'tail', 'empty', 'low', 'high'],
    ['list,', 'in,'],
    'enable_pi. max_body(4).',
    (items) => {
      const right = items.flatMap((item) => [item % 2, 2 + (item >> 1)]);
      const changed = right.with(items[0] % right.length, 3 - right[items[0] % right.length]);
      return [right, right.slice(1), right.slice(0, -1), changed].map((each) => [[each], alternates(each)]);
    },
  );
  expect(program).toMatch(/^inv1\(A\) :- .*f\(\w\)/m);
});
