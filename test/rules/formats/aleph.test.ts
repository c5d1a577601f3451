import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import { readTerm } from '../../../src/logic/syntax/reader.js';
import { readAlephTask } from '../../../src/rules/formats/aleph.js';

const read = (text, given) => readAlephTask({ text, file: 't.b' }, given && (() => given));
const summary = ({ background, positives, negatives, bias, warnings }) => ({
  background: background.map(({ term }) => printTerm(term)),
  examples: [positives.map(printTerm), negatives.map(printTerm)],
  bias,
  warnings,
});

test("Aleph's three files, its one file and Progol's give the same task", () => {
  const argument = fc.record({ type: fc.constantFrom('car', 'int'), role: fc.constantFrom('in', 'out', 'constant') });
  const signs = { in: '+', out: '-', constant: '#' };
  const numbers = fc.array(fc.nat(9), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(argument, { minLength: 1, maxLength: 3 }), numbers, numbers, (args, yes, no) => {
      const modes = ['modeh(1, t(+car))', `modeb(*, p(${args.map(({ type, role }) => signs[role] + type).join()}))`];
      const commands = (end) => modes.map((mode) => `:- ${mode}${end}\n`).join('');
      const [positives, negatives] = [yes, no].map((values) => values.map((value) => `t(${value})`));
      const facts = (goals, start = '') => goals.map((goal) => `${start}${goal}.\n`).join('');
      const tasks = [
        read(`${commands('.')}q(1).`, { positives: positives.map(readTerm), negatives: negatives.map(readTerm) }),
        read(`:- use_module(library(aleph)).\n:- if(current_predicate(use_rendering/1)).\n:- use_rendering(prolog).\n:- endif.
          :- aleph.\n${commands('.')}:- begin_bg.\nq(1).\n:- end_bg.
          :- begin_in_pos.\n${facts(positives)}:- end_in_pos.\n:- begin_in_neg.\n${facts(negatives)}:- end_in_neg.`),
        read(`${commands('?')}q(1).\n${facts(positives)}${facts(negatives, ':- ')}`),
      ];
      for (const task of tasks) {
        expect(summary(task)).toMatchObject({
          background: ['q(1)'],
          examples: [positives, negatives],
          bias: { head: [{ name: 't' }], body: [{ name: 'p', args }], recursion: false },
          warnings: [],
        });
      }
    }),
    { seed: 1 },
  );
});

test('determinations choose the modes, which may be structured, fixed or negated', () => {
  const { bias } = read(`:- mode(*, m(+any, +list)), mode(1, +list = [-any|-list]).
    :- modeb(1, not(c(+any, red))). :- modeb(1, unused(+any)).
    :- determination(m/2, m/2), determination(m/2, '='/2), determination(m/2, c/2).
    m(1, [1]).`);
  expect(bias).toMatchObject({ head: [{ name: 'm' }], recursion: true });
  expect(bias.body.map(({ name }) => name)).toEqual(['c', 'm', '=']);
  expect(bias.body[0]).toMatchObject({ negated: true, args: [{ role: 'in' }, { fixed: 'red' }], targets: ['m/2'] });
  expect(bias.body[2].args[1].structure).toEqual({
    term: readTerm('[P0|P1]'),
    parts: { P0: { type: 'any', role: 'out' }, P1: { type: 'list', role: 'out' } },
  });
});

test('settings are honoured or named', () => {
  const { bias, warnings } = read(`:- set(clauselength, 4), aleph_set(noise, 2), set(minpos, 3), set(search, heuristic).
prune(C) :- long(C).
:- lazy_evaluate(p/2).`);
  expect(bias).toEqual({ maxBody: 3, clauseNoise: 2, minPositives: 3 });
  expect(warnings).toEqual([
    't.b:2:1: not honoured: prune(C) :- long(C)',
    't.b:3:1: not honoured: :- lazy_evaluate(p/2)',
    't.b: settings not honoured: search = heuristic',
  ]);
});

test('consulted files are read in place, once, and share operators', () => {
  const files = { 'a.pl': ':- op(700, xfx, on). a(1). :- consult(b).', b: 'x on y. :- [a].' };
  const neighbour = (file) => files[file] && { file, text: files[file], neighbour };
  const task = readAlephTask({ text: 'first. :- [a, library(lists)]. last.', neighbour });
  expect(summary(task).background).toEqual([
    'first',
    ':- op(700, xfx, on)',
    'a(1)',
    'on(x, y)',
    ':- use_module(library(lists))',
    'last',
  ]);
  expect(() => readAlephTask({ text: ':- [c].', file: 't.b', neighbour })).toThrow('t.b:1:1: cannot consult c');
});
