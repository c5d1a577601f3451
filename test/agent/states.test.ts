import { expect, test } from 'vitest';
import { Representation } from '../../src/agent/adc/representation.js';
import { settingsWith } from '../../src/agent/adc/settings.js';
import { Values } from '../../src/agent/adc/values.js';
import { Perception } from '../../src/agent/perception.js';
import { priorKnowledgeOf } from '../../src/agent/prior-knowledge.js';
import type { Fact } from '../../src/agent/world.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { readClauses } from '../../src/logic/syntax/reader.js';

const concept = (id: number, goals: string) =>
  ({
    id,
    span: 'moment',
    body: readClauses(`c :- ${goals}.`)[0].body,
    parameters: ['A'],
    support: 1,
    subgraphs: 1,
  }) as const;
const [lamp, lit] = [concept(0, 'lamp(A)'), concept(1, 'lit(A)')];

async function setUp(changes: object, background?: string) {
  const predicates = { lamp: ['lamp'], lit: ['lamp'], watts: ['lamp', 'number'] };
  const perception = new Perception(
    await priorKnowledgeOf({ protocol: 1, name: 'w', predicates, actions: { flip: ['lamp'], wait: [] }, background }),
  );
  const settings = settingsWith({ sharing: false, ...changes });
  const values = new Values(settings);
  const representation = new Representation(perception.vocabulary, settings, values);
  const see = async (...facts: Fact[]) => representation.read(await perception.perceive({ facts }), 'create');
  return { perception, values, representation, see };
}

test.each([
  [true, 1],
  [false, 0],
])('with refinement %s, a state that a new concept splits off starts at %d', async (refinement, start) => {
  const { values, representation, see } = await setUp({ refinement });
  expect((await see(['lamp', 'a'])).recognised).toBe(false);
  representation.update([lamp]);
  const coarse = await see(['lamp', 'a'], ['lit', 'a']);
  expect((await see(['lamp', 'b'])).state).toBe(coarse.state);
  values.update(coarse.features.at(-1)!, 10, 1);

  representation.update([lamp, lit]);
  const [same, split] = [await see(['lamp', 'c'], ['lit', 'c']), await see(['lamp', 'd'])];
  expect([same.state, split.state]).toEqual([1, 2]);
  expect(values.of(same.features.at(-1)!)).toBe(1);
  expect(values.of(split.features.at(-1)!)).toBe(start);
});

test('actions are told apart by concepts, not by names', async () => {
  const { representation, see } = await setUp({});
  representation.update([lamp, lit]);
  const { choices } = await see(['lamp', 'a'], ['lamp', 'b'], ['lamp', 'c'], ['lit', 'b']);
  expect(choices.map(({ actions }) => actions.map((action) => action.join(' ')))).toEqual([
    ['flip a', 'flip c'],
    ['flip b'],
    ['wait'],
  ]);
});

test.each(['bright(L) :- watts(L, W), W > 40.', 'bright(L) :- watts(L, W), aggregate_all(max(V), watts(_, V), W).'])(
  '%s puts a relation in place of the readings',
  async (background) => {
    const { perception } = await setUp({}, background);
    for (const [dim, bright] of ['ab', 'ba']) {
      const { facts } = await perception.perceive({
        facts: [
          ['lit', dim],
          ['watts', dim, 7.5],
          ['watts', bright, 60.5],
        ],
      });
      expect(facts.map(printTerm)).toEqual([`lit(${dim})`, `bright(${bright})`]);
    }
  },
);

test('background knowledge that throws or cannot be read is a failure of the world', async () => {
  const { perception } = await setUp({}, 'odd(L) :- lamp(L), L > 1.');
  await expect(perception.perceive({ facts: [['lamp', 'a']] })).rejects.toThrow(
    /background knowledge failed in odd\/1/,
  );
  await expect(setUp({}, 'a.\nb :- (.')).rejects.toThrow(/background:2:/);
});
