import { expect, test } from 'vitest';
import {
  act,
  check,
  crossValidate,
  discover,
  discoverFromLog,
  experiment,
  explain,
  exportPddl,
  fit,
  InputError,
  learn,
  mine,
} from '../dist/index.js';

const TASK = { background: 'p(a).', positives: 'f(a).', negatives: 'f(b).' };
const GRAPH = { vertices: ['a', 'b'], edges: [{ from: 0, to: 1, label: 'x' }] };

test.each([
  ['episode', 'episodes', () => discover('towers', { episode: 3 })],
  ['timeout', 'timeoutSeconds', () => discover('towers', { timeout: 3 })],
  ['invention', 'settings.invention', () => discover('towers', { invention: false })],
  ['settings.gama', 'settings.gamma', () => discover('towers', { settings: { gama: 1 } })],
  ['args', 'arguments', () => check({ gym: 'Taxi-v3', args: {} })],
  ['steplimit', 'stepLimit', () => act('run', { pddl: ['p'], steplimit: 3 })],
  ['encodng', 'encoding', () => discoverFromLog('log.csv', { encodng: 'latin1' })],
  ['steps', 'step', () => explain('run', { steps: 3 })],
  ['unfolded', 'unfold', () => exportPddl('run', { unfolded: true })],
  ['shard.cnt', 'shard.count', () => experiment('paper', { shard: { index: 1, cnt: 2 } })],
  ['variants.a.step', 'variants.a.steps', () => experiment({ worlds: ['towers'], variants: { a: { step: 1 } } })],
  ['negative', 'negatives', () => learn({ negative: 'f(b).' })],
  [
    'bias.body[0].args[1].roll',
    'bias.body[0].args[1].role',
    () => learn({ bias: { body: [{ name: 'p', args: [{}, { roll: 'in' }] }] } }),
  ],
  ['positive', 'positives', async () => (await learn(TASK)).test({ positive: 'f(a).' })],
  ['fold', 'folds', () => crossValidate(TASK, { fold: 2 })],
])('%s is refused by a rejected promise, with %s as the nearest', async (wrong, right, call) => {
  await expect(call()).rejects.toThrow(`has no option "${wrong}". The nearest is "${right}"`);
});

test('mine and fit throw', () => {
  expect(() => mine(GRAPH, { minSize: 2 })).toThrow('mine has no option "minSize". The nearest is "minsize"');
  expect(() => mine({ positive: [GRAPH], negatives: [GRAPH] })).toThrow('The nearest is "negative"');
  expect(() => fit('x,y\n1,2', { toString: 'y' })).toThrow(InputError);
});

test('data may carry more than is read, and an undefined option is none', () => {
  expect(mine({ ...GRAPH, title: 'g' }, { colour: undefined })).toEqual(mine(GRAPH));
});
