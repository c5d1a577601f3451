import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WorldError } from '../../src/agent/world.js';
import { check } from '../../src/runs/check.js';
import { checkedDescription, checkedObservation } from '../../src/worlds/protocol.js';

const described = {
  protocol: 1,
  name: 'w',
  predicates: { at: ['thing', 'vector'], hue: ['thing', '#hue'] },
  actions: { poke: ['thing'] },
};
const description = checkedDescription(described);
const observed = {
  facts: [['at', 'a', [1, 2]]],
  goal: [['hue', 'a', 'red']],
  objects: { thing: ['a'] },
  actions: [['poke', 'a']],
  reward: 1,
  terminated: false,
};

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

test('null counts as absent, and unknown fields are ignored', () => {
  expect(checkedObservation({ facts: [], goal: null, reward: null, colour: 'x' }, description)).toEqual({ facts: [] });
});

test('any JSON in any field gives a reply that passes again, or a WorldError', () => {
  const checks = [
    [described, checkedDescription],
    [observed, (reply: unknown) => checkedObservation(reply, description)],
  ] as const;
  const outcomeOf = (checked: (reply: unknown) => unknown, reply: unknown) => {
    try {
      return checked(reply);
    } catch (error) {
      if (error instanceof WorldError) return undefined;
      throw error;
    }
  };
  for (const [good, checked] of checks) {
    const damage = fc.oneof(
      fc.jsonValue(),
      fc.array(fc.array(fc.jsonValue())),
      fc.dictionary(fc.string(), fc.array(fc.jsonValue())),
    );
    const property = fc.property(fc.constantFrom(...Object.keys(good)), damage, (field, value) => {
      const result = outcomeOf(checked, { ...good, [field]: value });
      expect(result && checked(JSON.parse(JSON.stringify(result)))).toEqual(
        result && JSON.parse(JSON.stringify(result)),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  }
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
