import { expect, test } from 'vitest';
import { settingsWith } from '../../src/agent/adc/settings.js';
import { Names } from '../../src/agent/vocabulary.js';
import { printClause } from '../../src/logic/syntax/printer.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { substitute } from '../../src/logic/term.js';
import { ConceptFormation } from '../../src/theory/concepts/formation.js';
import { entityVariable, momentOf } from '../../src/theory/concepts/fragment.js';
import { overlap } from '../../src/theory/concepts/similarity.js';
import { subgraphOf } from '../../src/theory/concepts/subgraph.js';
import { conceptClauses } from '../../src/views/adc/concept-clauses.js';
import { Lexicon } from '../../src/views/adc/lexicon.js';

/** Variables stand for entities. */
const factsOf = (text: string) =>
  readClauses(`c :- ${text}.`)[0].body.map((fact) => substitute(fact, (name) => entityVariable('Thing', name)));
const moment = (text: string) => momentOf(factsOf(text));
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

function formed(scenes: string[], steps: [string, string, string][] = [], changes = {}) {
  const transitions = steps.map(([before, action, after]) => ({
    before: moment(before),
    action: factsOf(action)[0],
    after: moment(after),
  }));
  const concepts = new ConceptFormation(settingsWith(changes)).update({ moments: scenes.map(moment), transitions });
  const clauses = conceptClauses(new Lexicon(concepts, new Names([]), {}), 'at');
  return clauses.map(({ concept, clause }) => `${concept.support}: ${printClause(clause).replaceAll(/\s+/g, ' ')}`);
}

test('similar subgraphs give a general concept beside their own, and renamed ones count as one', () => {
  expect(formed(['thing(A, cube, red)', 'thing(B, cube, red)', 'thing(A, cube, blue)'])).toEqual([
    '3: cube_thing(Thing) :- thing(Thing, cube, _).',
    '2: red_cube(Thing) :- thing(Thing, cube, red).',
    '1: blue_cube(Thing) :- thing(Thing, cube, blue).',
  ]);
});

test('a value that two entities always share becomes a shared variable', () => {
  const scenes = ['red', 'blue'].map((colour) => `fits(A, B), key(A, ${colour}), lock(B, ${colour})`);
  expect(formed(scenes).join('\n')).toMatch(
    /2: .* :- fits\(Thing, Thing2\), key\(Thing, Value\), lock\(Thing2, Value\)\./,
  );
});

test('relations may have any arity', () => {
  expect(formed(['between(A, B, C), thing(B, red), raining'])).toContain(
    '1: between_red_thing(Thing, Thing2, Thing3) :- between(Thing, Thing2, Thing3), red_thing(Thing2).',
  );
});

test('compression finds concepts made of concepts, one level at a time', () => {
  const scenes = times(5, () => 'p(A, B), q(B, C), r(C, D), s(D, E)');
  const widest = (levels: number) =>
    Math.max(0, ...formed(scenes, [], { levels }).map((text) => text.split(' :-')[0].split(',').length));
  expect([0, 1, 2].map(widest)).toEqual([0, 3, 5]);
  expect(formed(scenes).at(-1)).toMatch(/:- \w+_and_\w+\([^)]*\), \w+_and_\w+\([^)]*\)\.$/);
});

test('inexact matching takes in an instance that differs', () => {
  const steps = ['red', 'red', 'red', 'blue'].map((colour): [string, string, string] => [
    `held(A), over(A, B), thing(B, ${colour})`,
    'drop',
    'broken(A), wet(A)',
  ]);
  const general = /^4: drop_.*at\(T0, thing\(Thing2, _\)\).*at\(T1, broken\(Thing\)\)/;
  expect(formed([], steps).some((text) => general.test(text))).toBe(true);
  expect(formed([], steps, { matchThreshold: 0 }).some((text) => general.test(text))).toBe(false);
});

test('overlap ignores structure, and is the share of parts in common', () => {
  const subgraph = (text: string) => subgraphOf('moment', moment(text).links);
  expect(overlap(subgraph('p(A, B), q(B, C)'), subgraph('p(A, B), q(A, C)'))).toBe(1);
  expect(overlap(subgraph('p(A, B), q(B, C), r(C)'), subgraph('p(A, B), q(B, C), s(C)'))).toBe(0.5);
});

test('an outcome that each graph holds only once is found in the second', () => {
  const formation = new ConceptFormation(settingsWith());
  const graph = () => ({
    moments: [],
    transitions: [{ before: moment('held(A)'), action: 'drop', after: moment('broken(A)') }],
  });
  expect([graph(), graph()].map((each) => formation.update(each).length)).toEqual([0, 1]);
});
