// The score has to be SWI-Prolog's. Each expected answer here is what SWI-Prolog 9.0.4 gives.
import { expect, test } from 'vitest';
import { learn } from '../../../src/index.js';
import { readTerm } from '../../../src/logic/syntax/reader.js';
import { prepareTask } from '../../../src/rules/evaluation/prepare.js';
import { checkProgram, quickScore } from '../../../src/rules/evaluation/score.js';
import { readPopperTask } from '../../../src/rules/formats/popper.js';

function taskOf(files) {
  const source = (file) => (file in files ? { file, text: files[file], neighbour: source } : undefined);
  return prepareTask(() => readPopperTask({ background: source('bk.pl'), examples: { text: 'pos(t(a)).' } }));
}

const labelled = (positives, negatives) => {
  const goals = (names) => names.split(' ').map((name) => readTerm(`t(${name})`));
  return { positives: goals(positives), negatives: goals(negatives) };
};
const PERFECT = { falseNegatives: 0, falsePositives: 0 };

test('files, modules and flags count as they do in SWI-Prolog', async () => {
  const { background, warnings } = await taskOf({
    'bk.pl': `:- multifile kept/1. :- [one, two]. :- use_module(unit). :- set_prolog_flag(occurs_check, true).
      own(mine). loops(cyclic) :- X = f(X).`,
    'one.pl': 'size(erased). kept(first).',
    'two.pl': 'size(last). kept(second).',
    'unit.pl': ':- module(unit, [shown/1]). shown(X) :- own(X). own(private).',
  });
  const program = 't(X) :- size(X) ; kept(X) ; loops(X) ; own(X). t(s(X)) :- shown(X).';
  const examples = labelled('last first second mine s(private)', 'erased cyclic private s(mine)');
  expect(await checkProgram(program, background, examples)).toMatchObject({ score: PERFECT });
  expect(warnings).toEqual([expect.stringMatching(/^two.pl:1:1: this erases the clauses .* size\/1/)]);
});

test('the engine hands over where it could differ', async () => {
  const { background } = await taskOf({
    'bk.pl': 'same(a) :- X = f(X), Y = f(Y), X = Y. wave(a) :- sin(1) > 0. bad(X) :- X > 1.',
  });
  const examples = labelled('a', 'b');
  // SWI-Prolog closes the table of a ground call at its first answer, and so never meets the error.
  const tabled = ':- table t/1. t(a). t(a) :- bad(a).';
  for (const program of ['t(X) :- same(X).', 't(X) :- wave(X).', tabled])
    expect(quickScore(program, background, examples)).toBeUndefined();
  expect(await checkProgram(tabled, background, examples)).toEqual({
    score: expect.objectContaining(PERFECT),
    faults: [],
  });
});

test('examples are read with the operators of the background', async () => {
  const learned = await learn({
    background: ':- op(700, xfx, owes). lent(b, a).',
    positives: 'a owes b.',
    negatives: 'b owes a.',
  });
  expect(await learned.test({ positives: 'a owes b.' })).toMatchObject({ truePositives: 1 });
});
