import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crossValidate, learn } from '../../../src/index.js';
import { loadBackground } from '../../../src/logic/background.js';
import { Random } from '../../../src/logic/random.js';
import { readTerm } from '../../../src/logic/syntax/reader.js';
import { foldsOf } from '../../../src/rules/evaluation/cross-validation.js';
import { checkProgram } from '../../../src/rules/evaluation/score.js';

const people = ['Ann', "O'Neil", 'x). evil(', 'Zoë'];
const rows = {
  background: people.map((name, index) => ['Lives in', name, index < 2 ? 'New York' : 'Oslo']),
  positives: people.slice(0, 2).map((name) => ['local', name]),
  negatives: people.slice(2).map((name) => ['local', name]),
};

test('rows of any text are learned from, and the program scores new rows', async () => {
  const learned = await learn(rows);
  expect(learned).toMatchObject({ program: "local(A) :- 'Lives in'(A, 'New York').\n", fits: true, size: 2 });
  const score = await learned.test({
    background: [['Lives in', 'Bo', 'New York']],
    positives: [
      ['local', 'Bo'],
      ['local', 'Ann'],
    ],
  });
  expect(score).toEqual({ truePositives: 1, falseNegatives: 1, trueNegatives: 0, falsePositives: 0 });
});

test('text is learned from, whole or in parts', async () => {
  const whole = await learn('p(a). q(b). pos(f(a)). neg(f(b)).');
  const parts = await learn({
    background: 'p(a). q(b).',
    positives: 'f(a).',
    negatives: 'f(b).',
    bias: 'head_pred(f,1). body_pred(p,1). odd.',
  });
  expect([whole.program, parts.program]).toEqual(Array(2).fill('f(A) :- p(A).\n'));
  expect(parts.warnings).toEqual(['bias:1:33: not honoured: odd.']);
});

test('with no negatives, a program that is true of nearly everything is no fit', async () => {
  const { fits, program } = await learn({
    background: 'town(a). town(b). town(c). town(d). town(e).',
    positives: 'road(a, b). road(b, c). road(c, d). road(a, e).',
    bias: 'head_pred(road,2). body_pred(town,1).',
  });
  expect([fits, program]).toEqual([false, ':- dynamic road/2.\n']);
});

describe('with no negatives, and only some of the positives', () => {
  const everyone = Array.from({ length: 31 }, (_, i) => i + 1);
  const isAncestor = (a: number, b: number): boolean => b > a && (b >> 1 === a || isAncestor(a, b >> 1));
  const pairs = (holds: boolean) =>
    everyone.flatMap((a) =>
      everyone.filter((b) => isAncestor(a, b) === holds).map((b) => ['ancestor', `p${a}`, `p${b}`]),
    );
  const task = {
    background: everyone.slice(1).map((child) => ['parent', `p${child >> 1}`, `p${child}`]),
    bias: 'head_pred(ancestor,2). body_pred(parent,2). enable_recursion. max_clauses(2). max_body(2). max_vars(4).',
  };

  test('half of them give the program that is right on all pairs', async () => {
    const learned = await learn({ ...task, positives: new Random(1).shuffled(pairs(true)).slice(0, 49) });
    expect(learned.fits).toBe(true);
    const score = await learned.test({ positives: pairs(true), negatives: pairs(false) });
    expect(score).toMatchObject({ falseNegatives: 0, falsePositives: 0 });
  });

  test('a few vouch for no program', async () => {
    const positives = 'ancestor(p1, p16). ancestor(p2, p4). ancestor(p2, p17). ancestor(p3, p31). ancestor(p1, p31).';
    const { fits, diagnosis } = await learn({ ...task, positives });
    expect(fits).toBe(false);
    expect(diagnosis.map(({ message }) => message).join()).toContain('add negatives');
  });
});

test('a name with a hyphen that is quoted in one place only is pointed out', async () => {
  const { diagnosis } = await learn({
    background: 'full(bay-1). full(bay-2).',
    positives: "shut('bay-1'). shut('bay-2').",
    negatives: "shut('bay-3').",
    bias: 'head_pred(shut,1). body_pred(full,1).',
  });
  expect(diagnosis.at(-1)!.message).toMatch(/there is 'bay-\d', and in argument 1 of full\/1 bay ?- ?\d/);
});

test('a predicate that is too wide to call is named', async () => {
  const { warnings } = await learn({ ...rows, background: [...rows.background, ['wide', ...Array(17).fill(1)]] });
  expect(warnings).toEqual([expect.stringContaining('a body cannot call wide/17')]);
});

test('a background that squares a number without end is reported', async () => {
  const background = await loadBackground('grow(X) :- Y is X * X, grow(Y).');
  const database = background.program.given([]);
  expect(database.answers('grow/1', [database.symbols.intern(2)]).fault?.message).toBe('an integer is too large');
});

test('a bad row or setting is named', async () => {
  await expect(learn({ ...rows, negatives: [['local', null]] })).rejects.toThrow('negatives:1: a value must be');
  await expect(learn({ ...rows, positives: ['local'] })).rejects.toThrow('positives:1: a fact is an array');
  await expect(crossValidate(rows, { folds: 5 })).rejects.toThrow('5 folds need at least 5 different examples');
});

test('the check counts an example that loops as wrong, whatever its label, and obeys a table directive', async () => {
  const background = await loadBackground('e(a, b). e(b, a).');
  const examples = { positives: [readTerm('p(a, a)')], negatives: [readTerm('p(a, c)')] };
  const program = 'p(X, Y) :- e(X, Y). p(X, Y) :- e(X, Z), p(Z, Y).';
  expect(await checkProgram(program, background, examples)).toMatchObject({
    score: { truePositives: 1, falsePositives: 1 },
    faults: [{ goal: readTerm('p(a, c)'), fault: { kind: 'limit' } }],
  });
  expect(await checkProgram(`:- table p/2. ${program}`, background, examples)).toMatchObject({
    score: { truePositives: 1, trueNegatives: 1 },
    faults: [],
  });
});

test('folds hold out each example once, evenly by class, and never one that they train on', () => {
  const atoms = (prefix) =>
    fc.array(
      fc.nat(30).map((n) => `${prefix}${n}`),
      { minLength: 10, maxLength: 40 },
    );
  fc.assert(
    fc.property(
      atoms('p'),
      atoms('n'),
      fc.integer({ min: 2, max: 4 }),
      fc.nat(),
      (positives, negatives, count, seed) => {
        fc.pre(new Set(positives).size >= count);
        const folds = foldsOf({ positives, negatives }, count, seed);
        for (const [kind, all] of Object.entries({ positives, negatives })) {
          expect(folds.flatMap((fold) => fold.test[kind])).toHaveLength(all.length);
          const sizes = folds.map((fold) => new Set(fold.test[kind]).size);
          expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
          for (const fold of folds)
            expect(fold.train[kind]).toEqual(all.filter((atom) => !fold.test[kind].includes(atom)));
        }
      },
    ),
    { seed: 1 },
  );
});

test.each([
  [
    'p(a). p(b). pos(f("a")). pos(f("b")). neg(f("c")).',
    'head_pred(f,1). body_pred(p,1).',
    'there is "a", and in argument 1 of p/1 a',
  ],
  ['p(a). p(b). pos(f(a, x)). pos(f(b, y)). neg(f(c, x)).', 'head_pred(f,2). body_pred(p,1).', 'add non_datalog'],
  [
    'p(a). pos(f(a)). neg(f(b)).',
    'head_pred(f,1). body_pred(p,1). type(f,(cat,)). type(p,(cats,)).',
    'the types are left out',
  ],
])('a mistake in the task is named: %s', async (background, bias, cause) => {
  const { diagnosis } = await learn({ background, bias });
  expect(diagnosis.at(-1)).toMatchObject({ kind: 'mistake', message: expect.stringContaining(cause) });
});

test('a name with a hyphen is warned of, and a list of the examples is told from a rule', async () => {
  const ids = [1, 2, 3, 4];
  const { warnings, fits, memorises } = await learn({
    background:
      ids.map((id) => `is-red(k${id}). code(k${id}, c${id}). pos(f(k${id})).`).join(' ') + ' code(z, c0). neg(f(z)).',
    bias: 'head_pred(f,1). body_pred(code,2). direction(code,(in,constant)).',
  });
  expect([fits, memorises, warnings]).toEqual([true, true, [expect.stringContaining('a name cannot hold a -')]]);
});

test('with noise, a comment gives the support and confidence of each clause', async () => {
  const things = Array.from({ length: 30 }, (_, i) => `t${i}`);
  const { program } = await learn(
    {
      background: things.slice(0, 10).map((thing) => ['p', thing]),
      positives: things.slice(1, 11).map((thing) => ['f', thing]),
      negatives: [things[0], ...things.slice(11)].map((thing) => ['f', thing]),
    },
    { noisy: true },
  );
  expect(program).toBe('% Support 9, confidence 90%\nf(A) :- p(A).\n');
});

test('where the bias allows noise, errors are no cause to suggest another bias', async () => {
  const things = Array.from({ length: 20 }, (_, i) => `t${i}`);
  const facts = (name, from, to) => things.slice(from, to).map((thing) => [name, thing]);
  const body = ['p', 'q'].map((name) => ({ name, args: [{ role: 'in' }] }));
  const { fits, diagnosis } = await learn({
    background: [...facts('p', 0, 11), ...facts('q', 10, 20)],
    positives: facts('f', 0, 10),
    negatives: facts('f', 10, 20),
    bias: { body, clauseNoise: 1, negation: false, invention: false, recursion: false },
  });
  expect([fits, diagnosis]).toEqual([false, []]);
});
