import { join } from 'node:path';
import start from 'swipl-wasm';
import { expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { scratch, wundt } from '../command.js';
import { onCue } from './on-cue.js';

const CHAIN = 'edge(a,b). edge(b,c). edge(c,d). edge(d,e). edge(e,f). edge(x,y). edge(y,x).\n';
const GRANDPARENT = {
  'bk.pl': 'parent(a,b). parent(b,c). parent(c,d). parent(b,e). parent(e,f).',
  'exs.pl': 'pos(g(a,c)). pos(g(b,d)). pos(g(a,e)). pos(g(b,f)). neg(g(a,b)). neg(g(a,d)). neg(g(c,a)). neg(g(b,c)).',
  'bias.pl': 'head_pred(g,2). body_pred(parent,2).',
};
const RULE = /^g\(\w, \w\) :- parent\(\w, \w\), parent\(\w, \w\)\.\n$/;

const learn = (files, ...args) => wundt(['learn', ...(args.length > 0 ? args : ['.'])], scratch(files));

/** Loads the files in SWI-Prolog, which must not complain, and tells which goals hold. */
async function inProlog(files, goals) {
  const complaints = [];
  const { prolog, FS } = await start({ arguments: ['-q'], printErr: (line) => complaints.push(line) });
  files.forEach((text, index) => {
    FS.writeFile(`/${index}.pl`, text);
    prolog.call(`consult('/${index}.pl')`);
  });
  const holds = goals.map((goal) => prolog.query(`call_with_inference_limit(${goal}, 100000, R)`).once());
  expect([complaints, holds.filter(({ R }) => R === 'inference_limit_exceeded')]).toEqual([[], []]);
  return holds.map(({ success }) => success === true);
}

/** Random labels on a dense graph, which no short program fits. */
function hopeless() {
  const random = new Random(1);
  const facts = Array.from({ length: 6000 }, (_, index) => `r${index % 12}(${random.int(200)}, ${random.int(200)}).`);
  const labels = Array.from({ length: 200 }, (_, index) => `${random.pick(['pos', 'neg'])}(f(${index})).`);
  return {
    'bk.pl': `${facts.join('\n')}\nkey(1000). key(1001).`,
    'exs.pl': `${labels.join('\n')}\npos(f(1000)). pos(f(1001)).`,
  };
}

test('a Popper folder gives a program on standard output and its score on standard error', () => {
  const { stdout, stderr, status } = learn(GRANDPARENT);
  expect([stdout, status]).toEqual([expect.stringMatching(RULE), 0]);
  expect(stderr).toContain('Program: 3 literals, covers 4 of 4 positives and 0 of 4 negatives');
});

test("Aleph's three files are found by their stem, by one of them or by their folder, and may consult a neighbour", () => {
  const files = {
    't.b': ':- modeh(1, g(+p,+p)), modeb(*, parent(+p,-p)), determination(g/2, parent/2).\n:- [facts/family].',
    'facts/family.pl': GRANDPARENT['bk.pl'],
    't.f': 'g(a,c). g(b,d). g(a,e).',
    't.n': 'g(a,b). g(a,d). g(c,a).',
  };
  for (const task of ['t', 't.f', '.']) expect(learn(files, task).stdout).toMatch(RULE);
});

test('with no bias it says what it assumed, and a recursive program over a cycle ends in SWI-Prolog', async () => {
  const pairs = (label, list) =>
    list
      .split(' ')
      .map(([from, to]) => `${label}(path(${from},${to})).`)
      .join('\n');
  const { stdout, stderr } = learn(
    {
      'task.pl': CHAIN + pairs('pos', 'ab ac ad ae af bf cd xx') + pairs('neg', 'ba fa xa ax aa db').replace(/^/, '\n'),
    },
    'task.pl',
  );
  expect(stderr).toContain('assumed: ');
  expect(await inProlog([CHAIN, stdout], ['path(b,e)', 'path(y,y)', 'path(y,c)', 'path(e,b)'])).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("the background's own clauses for a target survive the program", async () => {
  const background = 'f(z). p(a). p(b).';
  const { stdout, status } = learn({ 'bk.pl': background, 'exs.pl': 'pos(f(a)). pos(f(b)). neg(f(c)).' });
  expect([status, await inProlog([background, stdout], ['f(z)', 'f(a)', 'f(c)'])]).toEqual([0, [true, true, false]]);
});

test('rules may generate the examples', () => {
  const examples =
    'pos(g(a,c)). pos(g(b,d)). pos(g(a,e)). pos(g(b,f)).\nneg(g(X,Y)) :- parent(X,_), parent(_,Y), \\+ pos(g(X,Y)).';
  expect(learn({ ...GRANDPARENT, 'exs.pl': examples }).stderr).toContain(
    'covers 4 of 4 positives and 0 of 19 negatives',
  );
});

test('a test file is scored, on scenes of its own if it has any', () => {
  const tests = {
    'same.pl': 'pos(g(a,c)). pos(g(a,b)). neg(g(d,a)).',
    'new.pl': 'parent(x,y). parent(y,z). pos(g(x,z)). neg(g(a,c)).',
  };
  expect(learn({ ...GRANDPARENT, ...tests }, '.', '--test', 'same.pl').stderr).toContain(
    'Test: covers 1 of 2 positives and 0 of 1 negative, accuracy 66.6%',
  );
  expect(learn({ ...GRANDPARENT, ...tests }, '.', '--test', 'new.pl').stderr).toContain(
    'Test: covers 1 of 1 positive and 0 of 1 negative, accuracy 100.0%',
  );
});

test('cross-validation reports each fold and the mean', () => {
  const numbers = Array.from({ length: 20 }, (_, index) => index);
  const task = numbers.map((n) => (n % 2 ? `p(n${n}). pos(f(n${n})).` : `neg(f(n${n})).`)).join('\n');
  const { stderr } = learn({ 't.pl': task }, 't.pl', '--folds', '5');
  expect(stderr.match(/Fold \d: 2 literals, covers 2 of 2 positives and 0 of 2 negatives/g)).toHaveLength(5);
  expect(stderr).toContain('mean accuracy 100.0% over 5 folds');
});

test('when nothing fits, it says why and exits with 1, unless labels may be wrong', () => {
  const files = { ...GRANDPARENT, 'exs.pl': `${GRANDPARENT['exs.pl']} neg(g(a,c)).` };
  expect(learn(files)).toMatchObject({ status: 1, stderr: expect.stringMatching(/\n +g\(a, c\)\n/) });
  expect(learn(files, '.', '--noisy').status).toBe(0);
});

test.each([
  ['p(X) :- p(X).', /the call p\(\w\) has no answer.*(end|deep)/],
  ['p(X) :- write(noise), atom_length(X, N), N > X.', /the call p\(\w\) has no answer.*rithmetic/],
])('a background that loops or throws is reported: %s', (background, message) => {
  const { stdout, stderr, status } = learn({
    'bk.pl': background,
    'exs.pl': 'pos(f(a)). neg(f(b)).',
    'bias.pl': 'head_pred(f,1). body_pred(p,1). direction(p,(in,)).',
  });
  expect([stdout, status]).toEqual([':- dynamic f/1.\n', 1]);
  expect(stderr).toMatch(message);
});

test.each([
  [{ 'bk.pl': 'p(a).\np(b c).' }, 'bk.pl:2:5: syntax error'],
  [{ 'bk.pl': ":- consult('../outside')." }, 'bk.pl:1:1: cannot consult ../outside'],
  [{ 'exs.pl': 'neg(g(a,b)).' }, 'no positive example'],
  [{ 'exs.pl': 'pos(g(a)).' }, 'the example g(a) is of g/1, but the bias is for g/2'],
  [{ 'exs.pl': 'pos(length([],0)).' }, 'length/2 is built into SWI-Prolog'],
])('bad input is refused with its cause: %j', (change, message) => {
  const files = Object.entries({ ...GRANDPARENT, ...change }).map(([name, text]) => [join('task', name), text]);
  const result = learn({ ...Object.fromEntries(files), 'outside.pl': 'p(a).' }, 'task');
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test.each([
  ['timeout', 1, 'Stopped at the timeout'],
  ['interrupt', 130, 'Interrupted'],
])('after its %s, the best program so far is printed', (effect, status, message) => {
  const args = ['learn', '.', '--optimal', '--verbose', '--timeout', '1000'];
  expect(onCue(effect, ' :- ', args, scratch(hopeless()))).toMatchObject({
    status,
    stdout: expect.stringMatching(/^f\(\w\) :-/m),
    stderr: expect.stringContaining(message),
  });
});

test('a timeout ends a directive that never would', () => {
  const loading = learn({ ...GRANDPARENT, 'bk.pl': ':- repeat, fail.\n'.repeat(1000) }, '.', '--timeout', '0.5');
  expect(loading).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('still loading') });
});
