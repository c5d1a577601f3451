// These run where PREDICATORS names a checkout of it, and GYM_PYTHON a Python that has Gymnasium.
import { describe, expect, test } from 'vitest';
import { inTurn } from '../../bench/insight/runs.js';
import { served, taskByTask, TEST_TASKS } from '../../bench/predicators/trial.js';
import { using } from '../../bench/verdicts/subject.js';
import { indices } from '../../src/logic/collections.js';

const { PREDICATORS: checkout = '', GYM_PYTHON: python = 'python3' } = process.env;
const open = (name: string, tasks: 'train' | 'test') => () => served({ python, checkout, name, seed: 1 }, tasks);

describe.runIf(checkout)('the adapter for predicators', () => {
  test.each([
    ['cover', ['covers']],
    ['blocks', ['on', 'on_table']],
    ['painting', ['in_box', 'in_shelf', 'is_box_color', 'is_shelf_color']],
  ])('gives %s as features and goal predicates only', async (name, goals) => {
    const { predicates, background } = await using(open(name, 'train'), async (world) => world.describe());
    expect(Object.keys(predicates).filter((each) => predicates[each][1] !== 'number')).toEqual(goals);
    expect(background).toBeUndefined();
  });

  test('takes each test task once, and none of them is one for training', async () => {
    const startsOf = (tasks: 'train' | 'test') =>
      using(open('cover', tasks), (world) => {
        const each = taskByTask(world);
        return inTurn(indices(TEST_TASKS), async () => JSON.stringify(await each.reset(1)));
      });
    expect(new Set([...(await startsOf('train')), ...(await startsOf('test'))]).size).toBe(2 * TEST_TASKS);
  });

  test('refuses a grasp at the very edge of those that painting refuses, as it does with NumPy 1', () =>
    using(open('painting', 'train'), async (world) => {
      await world.reset(0);
      const { facts } = await world.step(['place', 'robby', 1.65, -10, 0.265]);
      expect((await world.step(['pick', 'robby', 'obj0', 0.49])).facts).toEqual(facts);
      expect((await world.step(['pick', 'robby', 'obj0', 0.48])).facts).not.toEqual(facts);
    }));

  test('loses a task of painting where something is put into the closed box', () =>
    using(open('painting', 'train'), async (world) => {
      const starts = await inTurn(indices(10), async (task) => (await world.reset(2 * task)).facts);
      await world.reset(2 * starts.findIndex((facts) => facts.map(String).includes('lid_is_open,box_lid,0')));
      await world.step(['pick', 'robby', 'obj0', 1]);
      expect(await world.step(['place', 'robby', 1.65, 0.5, 0.265])).toMatchObject({ terminated: true, solved: false });
    }));
});
