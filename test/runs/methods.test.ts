import { join } from 'node:path';
import { expect, test } from 'vitest';
import { symbolicWorld } from '../../bench/insight/worlds/index.js';
import { discover, type DiscoverOptions } from '../../src/index.js';
import { Discovery } from '../../src/runs/discovery.js';
import { newPlan } from '../../src/runs/plan.js';
import { scratch } from '../command.js';

const ADC_RUN = 'test/fixtures/run-format-1';
const briefly = (options: DiscoverOptions) => discover(symbolicWorld('blocks'), { steps: 1, ...options });

test.each<[DiscoverOptions, string]>([
  [{}, 'insight'],
  [{ settings: { invention: false, episodeSteps: 9, curiosity: undefined } }, 'insight'],
  [{ method: 'adc', settings: { episodeSteps: 9 } }, 'adc'],
  [{ settings: { gamma: 0.5 } }, 'adc'],
  [{ settings: { skills: false } }, 'adc'],
  [{ states: 'state(1).' }, 'adc'],
  [{ from: ADC_RUN }, 'adc'],
])('%j runs %s', async (options, method) => {
  expect((await briefly(options)).summary.method).toBe(method);
});

test.each<[DiscoverOptions, string]>([
  [
    { method: 'insight', settings: { gamma: 0.5 } },
    'the option "gamma" belongs to the method adc, but the method is insight',
  ],
  [{ method: 'insight', from: ADC_RUN }, 'the run to start from belongs to the method adc'],
  [{ settings: { invention: false, gamma: 0.5 } }, 'but the option "invention" belongs to insight'],
  [{ method: 'toString' as 'adc' }, 'there is no method "toString"'],
])('%j is refused', async (options, message) => {
  await expect(briefly(options)).rejects.toThrow(message);
});

test('a run resumes by its own method, and by no other', async () => {
  const out = join(scratch(), 'run');
  await briefly({ out, method: 'adc' });
  expect((await briefly({ out, resume: true, steps: 2 })).summary).toMatchObject({ method: 'adc', steps: 2 });
  await expect(briefly({ out, resume: true, method: 'insight' })).rejects.toThrow('since it began with "adc"');
  await expect(briefly({ out, resume: true, settings: { invention: false } })).rejects.toThrow('belongs to insight');
});

test('a run that is stepped and looked into ends as one that is left alone', async () => {
  const world = symbolicWorld('blocks');
  const discovery = await Discovery.start(newPlan(world.describe(), {}));
  for (let steps = 1; steps <= 20; steps++)
    discovery.run({ stopped: await discovery.live(world, { steps, proceed: () => true }) });
  expect(discovery.run({ stopped: 'budget' }).theory).toBe((await briefly({ steps: 20 })).theory);
});

test('only adc takes a fact of 31 arguments', async () => {
  const reply = () => ({ facts: [['wide', ...Array(31).fill('a')]] });
  const describe = () => ({ protocol: 1, name: 'w', predicates: { wide: Array(31).fill('#v') }, actions: { go: [] } });
  const world = { describe, reset: reply, step: reply };
  expect((await discover(world, { method: 'adc', steps: 2 })).summary.steps).toBe(2);
  await expect(discover(world)).rejects.toThrow('"wide" has more than the 30 arguments');
});
