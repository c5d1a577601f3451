import { expect, test } from 'vitest';
import { modelled } from './worlds.js';

function chances(stored, laws, facts) {
  const { simulator, situation, atoms } = modelled(stored, laws);
  const prospects = simulator.prospects(situation(facts).state, atoms('go.')[0]);
  return prospects.map(({ probability }) => probability).toSorted((a, b) => b - a);
}

test('rivals exclude each other, and leave the rest to no change', () => {
  const laws = 'law(go, [a], [], 0.5, 1) :- p. law(go, [b], [], 0.2, 1) :- p.';
  expect(chances('a/0 b/0 p/0', laws, 'p.')).toEqual([0.5, 0.3, 0.2].map((each) => expect.closeTo(each)));
});

test('rivals that add up to over 1 share in proportion', () => {
  const laws = 'law(go, [a], [], 0.9, 1) :- p. law(go, [b], [], 0.6, 1) :- p.';
  expect(chances('a/0 b/0 p/0', laws, 'p.')).toEqual([0.6, 0.4].map((each) => expect.closeTo(each)));
});
