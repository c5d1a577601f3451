import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomAction } from '../../src/agent/available-actions.js';
import type { Fact } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { labelsOf } from '../../src/views/labels.js';
import { expectationIn } from '../../src/views/page/world/expectation.js';
import { ghostsOf } from '../../src/views/page/world/ghosts.js';
import { gridIn } from '../../src/views/page/world/grid.js';
import { afterStep } from '../../src/views/picture.js';
import { BUILT_IN, builtInWorld } from '../../src/worlds/built-in.js';
import type { Picture, PicturedBody } from '../../src/worlds/physics/picture.js';

test.each(BUILT_IN.map(({ name }) => name))(
  '%s pictures a robot or gripper, and all that its facts name',
  async (name) => {
    const [world, random] = [await builtInWorld(name), new Random(1)];
    const description = await world.describe();
    let reply: any = await world.reset(2);
    let picture: Picture = reply.render;
    for (let step = 0; step < 3; step++) {
      const { robot, grippers = [], bodies, places = [] } = picture;
      expect(robot ?? grippers[0]).toBeDefined();
      const shown = [robot, ...grippers, ...bodies.filter(({ scenery }) => !scenery), ...places].map(
        (each) => each?.name,
      );
      const named = reply.facts.flatMap(([predicate, ...values]: Fact) =>
        values.filter(
          (value, i) =>
            typeof value === 'string' && !JSON.stringify(description.predicates[predicate][i]).includes('#'),
        ),
      );
      expect(shown).toEqual(expect.arrayContaining(named));
      reply = await world.step(randomAction(description, reply, random)!);
      picture = afterStep(picture, reply.render);
    }
    await world.close();
  },
);

test('a ghost stands where its body was expected, and nowhere if that is not known', () => {
  const scene = (x: number): Picture => ({
    bodies: [{ name: 'a', shape: 'box', size: [1, 1, 1], colour: 'red', at: [x, 0.5, 2] } satisfies PicturedBody],
  });
  const readings: Fact[] = [
    ['place', 'a', [1.004, 2]],
    ['speed', 'a', [0, 0]],
  ];
  const ghosts = (predicted: string[], happened: string[]) => {
    const amiss = [...predicted, ...happened].filter((each) => predicted.includes(each) !== happened.includes(each));
    return ghostsOf(expectationIn({ predicted, happened, amiss }), readings, scene(1), scene(3)).map(({ at }) => at);
  };
  expect(ghosts(['+speed(a, [9, 9])', '+place(a, [4, -1.0])'], ['+place(a, [3, 2])'])).toEqual([[4, 0.5, -1]]);
  expect(ghosts([], ['+held(a)'])).toEqual([[1, 0.5, 2]]);
  expect(ghosts(['+held(a)'], ['+held(a)'])).toEqual([[3, 0.5, 2]]);
  expect(ghosts(['+on(a, b)'], ['+held(a)'])).toEqual([]);
  expect(ghosts(['+lit(b)', '3 more'], ['+held(a)'])).toEqual([]);
});

test('a grid is found from its links in any order, and none where they contradict each other', () => {
  const links = fc.tuple(fc.integer({ min: 2, max: 5 }), fc.integer({ min: 1, max: 5 })).chain(([width, height]) => {
    const all = Array.from({ length: width * height }, (_, i): Fact[] => {
      const [x, y] = [i % width, Math.floor(i / width)];
      return [
        ...(x > 0 ? [['next', `c${x}${y}`, 'west', `c${x - 1}${y}`] as const] : []),
        ...(y > 0 ? [['north', `c${x}${y}`, `c${x}${y - 1}`] as const] : []),
      ];
    }).flat();
    return fc.shuffledSubarray(all, { minLength: all.length });
  });
  const property = fc.property(links, (facts) => {
    const { cells } = gridIn(facts, [facts])!;
    const [left, top] = cells.find(({ name }) => name === 'c00')!.at;
    for (const { name, at } of cells) expect(name).toBe(`c${at[0] - left}${at[1] - top}`);
    expect(gridIn([...facts, ['next', 'c00', 'west', 'c10']], [])).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a label never stands for two names', () => {
  expect([...labelsOf(['o1_x', 'o1', 'o2_x', 'big_box']).values()]).toEqual(['o1_x', 'o1', 'o2', 'big_box']);
});

test('the bundled command carries the licence of a library in it', () => {
  expect(
    readFileSync('dist/cli/bundled.txt', 'utf8').includes(readFileSync('node_modules/commander/LICENSE', 'utf8')),
  ).toBe(true);
});
