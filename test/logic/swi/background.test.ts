import { describe, expect, test, vi } from 'vitest';
import { loadBackground, startProlog } from '../../../src/logic/background.js';
import { Query } from '../../../src/logic/query.js';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import { readSentences, readTerm } from '../../../src/logic/syntax/reader.js';

const values = (program, goal, facts = []) => {
  const database = program.given(facts.map(readTerm));
  return database.solve(new Query([readTerm(goal)], ['X'])).map(([value]) => printTerm(value));
};

test('plain clauses do not start SWI-Prolog, and a clause that it would refuse is named', async () => {
  const text = ':- dynamic r/1, s/1.\np(a).\nlength(a, b).\nq(X) :- p(X), \\+ r(X).';
  const { program, warnings } = await loadBackground(text, { file: 'bk.pl' });
  expect(program.foreign).toBeUndefined();
  expect(values(program, 'q(X)')).toEqual(['a']);
  expect(warnings).toEqual(['bk.pl:3:1: length/2 is built into SWI-Prolog, which ignores this clause']);
});

test('a table with the name of a built-in gets one warning', async () => {
  const { warnings } = await loadBackground('number(1).\nnumber(2).\nnumber(3).', { file: 'bk.pl' });
  expect(warnings).toEqual([expect.stringMatching(/^bk.pl:1:1: number\/1 .* \(and 2 more like it\)$/)]);
});

test("a predicate that SWI-Prolog runs sees each step's facts, and no others", async () => {
  const text = 'on(ž). all(X) :- setof(B, on(B), Bs), atomic_list_concat(Bs, X).';
  const { program } = await loadBackground(text, { open: ['on/1'] });
  expect(program.foreign).toBeDefined();
  const steps = [['on(b)', 'on(a)'], [], ['on(c)']];
  expect(steps.flatMap((facts) => values(program, 'all(X)', facts))).toEqual(["'abž'", "'ž'", "'cž'"]);
});

test('clauses that loading computes are there, and a directive that goes wrong is named', async () => {
  const text = `:- forall(between(1, 2, N), assertz(n(N))).
    :- if(fail). n(9). :- else. m(1). :- endif.
    ab --> [a], [b].
    :- table best(max). best(X) :- n(X).
    :- nope.`;
  const { program, warnings } = await loadBackground(text, { file: 'bk.pl' });
  const goals = ['n(X)', 'm(X)', 'ab([a, b, c], X)', 'best(X)'];
  expect(goals.map((goal) => values(program, goal))).toEqual([['1', '2'], ['1'], ['[c]'], ['2']]);
  expect(warnings).toEqual(['bk.pl:5:5: SWI-Prolog could not run this: nope/0 is not defined']);
});

test('SWI-Prolog starts late if only a rare call needs it', async () => {
  const background = await loadBackground(':- use_module(library(clpfd)).\nhalf(N, X) :- N #= 2 * X.');
  const database = background.program.given([]);
  expect(background.program.foreign).toBeUndefined();
  const { rows } = await background.run(() => database.answers('half/2', [database.symbols.intern(8), -1]));
  expect(rows.map(([, half]) => database.symbols.term(half))).toEqual([4]);
});

test('a library predicate is told from one that does not exist', async () => {
  const { missing } = await loadBackground('p(a).', { calls: ['p/1', 'nextto/3', 'q/1'] });
  expect(missing).toEqual(['q/1']);
});

test('a call for which SWI-Prolog had to be stopped costs only its own predicate', async () => {
  // As the driver does, once a million nested handlers have outlasted the limit.
  const background = await loadBackground(
    "spin(_) :- open('/stop', write, S), nl(S), close(S). size(X) :- atom_length(abc, X).",
  );
  const run = (goal) => background.run(() => values(background.program, goal));
  await expect(run('spin(X)')).rejects.toThrow('did not end');
  expect(await run('size(X)')).toEqual(['3']);
  await expect(run('spin(X)')).rejects.toThrow('did not end');
});

describe('the bridge', async () => {
  const text = ':- use_module(library(clpfd)).\nloop :- loop.\nsome(1). some(X) :- X is a.';
  const bridge = await startProlog(readSentences(text), { open: [], inOrder: false });
  const ask = (goal) => bridge.answers(readTerm(goal));

  test.each([
    ['catch(loop, _, fail)', 'limit'],
    ['(repeat, catch(setup_call_cleanup(true, loop, loop), _, true), fail)', 'limit'],
    ['X is 7 ** (10 ** 9)', 'limit'],
    ['length(_, _)', 'limit'],
    ['throw(x)', 'error'],
    ["'#<'(X, 3)", 'error'],
    ['X = f(X)', 'error'],
    ['halt', 'error'],
    ['abort', 'error'],
    ['sleep(1000)', 'error'],
  ])('%s is a fault, and the next call still works', (goal, kind) => {
    expect(ask(goal).fault.kind).toBe(kind);
    expect(ask('succ(X, 3)')).toMatchObject({ answers: [[2, 3]], fault: undefined });
  });

  test('answers before an exception are kept', () => {
    expect(ask('some(X)')).toMatchObject({ answers: [[1]], fault: { kind: 'error' } });
  });

  test('nothing reaches the terminal', () => {
    const spies = [vi.spyOn(console, 'log'), vi.spyOn(process.stdout, 'write')];
    expect(ask('(writeln(a), format(user_error, "b~n", []), read(end_of_file))').answers).toHaveLength(1);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });
});
