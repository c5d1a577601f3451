import { expect, test } from 'vitest';
import { check } from '../../src/runs/check.js';
import { parseJson } from '../../src/worlds/json.js';
import { checkedDescription, checkedObservation } from '../../src/worlds/protocol.js';

const described = {
  protocol: 1,
  name: 'w',
  predicates: { at: ['thing', 'vector'], hue: ['thing', '#hue'] },
  actions: { poke: ['thing'] },
};
const description = checkedDescription(described);

test.each([
  [[], 'the reply must be a JSON object, but is []'],
  [{}, '"facts" must be a list, but is nothing'],
  [{ error: 'no' }, 'it answered with the error "no"'],
  [{ facts: [['on', 'a']] }, '["on","a"] in "facts" is not among the "predicates" that describe gave'],
  [{ facts: [['constructor']] }, 'is not among the "predicates"'],
  [{ facts: [['at', 'a']] }, 'has 1 arguments, but describe gave ["thing","vector"]'],
  [{ facts: [['at', 'a', 3]] }, 'has 3 as argument 2, whose type is "vector"'],
  [{ facts: [], reward: NaN }, '"reward" must be a number, but is "NaN"'],
  [{ facts: [], terminated: 1 }, '"terminated" must be true or false'],
  [{ facts: [], actions: [['jump']] }, 'is not among the "actions"'],
])('the observation %j is refused', (reply, message) => {
  expect(() => checkedObservation(reply, description)).toThrow(message);
});

test('a description and a vector past their limits are refused', () => {
  expect(() => checkedDescription({ ...described, actions: { a: Array(65).fill('t') } })).toThrow('at most 64');
  expect(() => checkedObservation({ facts: [['at', 'a', Array(1001).fill(0)]] }, description)).toThrow('1000 numbers');
});

test('brackets count as nesting only outside strings', () => {
  expect(parseJson(JSON.stringify([`\\"${'['.repeat(600)}`]))).toHaveLength(1);
  expect(() => parseJson(`["\\\\",${'['.repeat(500)}${']'.repeat(501)}`)).toThrow('nested more than 500');
});

test('minus zero is perceived as the record will have it', () => {
  expect(checkedObservation({ facts: [['at', -0, [-0]]] }, description).facts).toEqual([['at', 0, [0]]]);
});

test('null counts as absent, and unknown fields are ignored', () => {
  expect(checkedObservation({ facts: [], goal: null, reward: null, colour: 'x' }, description)).toEqual({ facts: [] });
});

test('check names what would keep an agent from learning', async () => {
  let clock = 0;
  const { warnings } = await check({
    describe: () => ({
      protocol: 1,
      name: 'w',
      predicates: { state: ['thing'], time: ['number'], ghost: [] },
      actions: { wait: [], poke: ['typo'] },
      background: 'lonely(X) :- \\+ state(X).',
    }),
    reset: () => ({
      facts: [
        ['state', 'a'],
        ['time', clock++],
      ],
    }),
    step: () => ({
      facts: [
        ['state', 'a'],
        ['time', clock - 1],
      ],
    }),
  });
  expect(warnings.join('\n')).toMatch(
    /state\/1 .* becomes world_state[^]*not perceive lonely\/1[^]*No fact of "ghost"[^]*"wait" changed nothing[^]*"poke" was never possible[^]*No goal or reward[^]*No episode ended[^]*same seed/,
  );
});
