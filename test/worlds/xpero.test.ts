import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { agreement, PLAIN } from '../../bench/xpero/agreement.js';
import { findingOf, runIn, WORLDS } from '../../bench/xpero/trials.js';
import { Random } from '../../src/logic/random.js';
import { BUILT_IN, builtInWorld } from '../../src/worlds/built-in.js';
import { freedom } from '../../src/worlds/physics/freedom.js';
import { movable } from '../../src/worlds/physics/movable.js';
import { obstacle } from '../../src/worlds/physics/obstacle.js';
import type { Thing } from '../../src/worlds/physics/scene.js';
import { towers } from '../../src/worlds/physics/towers.js';
import { train } from '../../src/worlds/physics/train.js';
import { twoRobots } from '../../src/worlds/physics/two-robots.js';

const placeOf = ({ body }: Thing) => [body.translation().x, body.translation().z];

/** How far the thing ends from where it was plus `due`. */
function miss(thing: Thing, step: () => unknown, due: number[]) {
  const [x, z] = placeOf(thing);
  step();
  return Math.hypot(placeOf(thing)[0] - x - due[0], placeOf(thing)[1] - z - due[1]);
}

const forSeeds = (check: (seed: number, random: Random) => void) =>
  fc.assert(
    fc.property(fc.nat(1e6), (seed) => check(seed, new Random(seed))),
    { seed: 1, numRuns: 4 },
  );

describe('the physics agrees with geometry', () => {
  test('a robot moves a box if its force beats friction', () => {
    const world = twoRobots(3);
    forSeeds((seed) => {
      world.reset(seed);
      for (const box of world.scenario.boxes) {
        for (const { name, newtons } of world.scenario.robots) {
          const due = newtons > box.mass! * 0.6 * 9.81 ? [0.2, -0.1] : [0, 0];
          expect(miss(box, () => world.step(['move', name, box.name, [0.2, -0.1]]), due)).toBeLessThan(0.005);
        }
      }
    });
  });

  test('a bar stays, slides lengthwise or follows', () => {
    const world = freedom(3);
    forSeeds((seed) => {
      world.reset(seed);
      for (const bar of world.scenario.bars) {
        const [x, z] = [Math.sin(bar.heading), -Math.cos(bar.heading)];
        const along = 0.25 * x + 0.1 * z;
        const due = [
          [0, 0],
          [along * x, along * z],
          [0.25, 0.1],
        ][bar.degreesOfFreedom];
        expect(miss(bar, () => world.step(['move', bar.name, [0.25, 0.1]]), due)).toBeLessThan(0.005);
      }
    });
  });

  test('the robot arrives unless a heavy drum is in its way, as one is to its goal', () => {
    const world = obstacle(4);
    forSeeds((seed, random) => {
      const [[, goal]] = world.reset(seed).goal!;
      expect(world.scenario.isBlocked(goal)).toBe(true);
      for (const to of [goal as number[], ...[0, 1, 2].map(() => [random.between(-3, 3), random.between(-3, 3)])]) {
        const { rover } = world.scenario;
        const due = world.scenario.isBlocked(to) ? [0, 0] : to.map((part, i) => part - placeOf(rover)[i]);
        expect(miss(rover, () => world.step(['go', to]), due)).toBeLessThan(0.005);
      }
    });
  });

  test('the head of a train moves if no block of it is heavy', () => {
    const world = train(7);
    forSeeds((seed) => {
      for (let i = 0; i < 7; i++) {
        world.reset(seed);
        const blocks = world.scenario.trainOf(world.scenario.blocks[i]);
        const due = [blocks.every(({ mass }) => mass === 1) ? 0.08 : 0, 0];
        expect(miss(blocks.at(-1)!, () => world.step(['push', blocks[0].name, 0.08]), due)).toBeLessThan(0.012);
      }
    });
  });

  test('a piece stays on a slab while its middle is over it, and never on a ball', () => {
    const world = towers(4);
    forSeeds((seed) => {
      world.reset(seed);
      const [top, ...bases] = world.scenario.pieces;
      for (const base of bases) {
        const half = base.form.shape === 'square' ? base.form.half.x : 0;
        expect(world.scenario.staysOn(top, base, 0.9 * half)).toBe(half > 0);
        expect(world.scenario.staysOn(top, base, half + 0.01)).toBe(false);
      }
    });
  });

  test('a finished tower must stand by itself', () => {
    const world = towers(4);
    const isBuiltAt = (share: number) => {
      const replies = world.reset(1).goal!.map(([, top, base]) => {
        const { form } = world.scenario.pieces.find(({ name }) => name === base)!;
        world.step(['grab', top]);
        return world.step(['put_on', base, form.shape === 'square' ? share * form.half.x : 0]);
      });
      return replies.at(-1)!.terminated;
    };
    expect([isBuiltAt(0), isBuiltAt(0.9)]).toEqual([true, false]);
  });
});

test('a step pictures only what it moved', () => {
  const world = movable(4);
  expect(
    world
      .reset(5)
      .render.bodies.map(({ name }) => name)
      .sort(),
  ).toEqual(world.scenario.boxes.map(({ name }) => name).sort());
  const box = world.scenario.boxes.find(({ mass }) => mass === 1)!;
  world.step(['move', box.name, [0.1, 0]]);
  const [body, ...others] = world.step(['move', box.name, [0.1, 0]]).render.bodies;
  expect([body.name, others]).toEqual([box.name, []]);
  expect(body.at[0]).toBeCloseTo(box.at.x + 0.2, 2);
});

test('every world starts at its least and its largest size, and refuses others', async () => {
  for (const { name, size } of BUILT_IN) {
    for (const count of size ? [size.least, size.most] : []) {
      const world = await builtInWorld(`${name}:${count}`);
      expect((await world.reset(1)).facts.length).toBeGreaterThan(0);
      world.close();
    }
  }
  expect(() => builtInWorld('towers:99')).toThrow('from 2 to 12, not "99"');
  expect(() => builtInWorld('mobility:3')).toThrow('only one size');
});

describe('a discovery is judged by its meaning', () => {
  // Each takes seconds. They run with XPERO=all, as in CI.
  test.runIf(process.env.XPERO === 'all').each(WORLDS)(
    'the agent finds the concept of %s',
    { timeout: 300_000 },
    async (name) => {
      expect(await findingOf(await runIn(name, PLAIN, { seed: 1 }), name, PLAIN)).toMatchObject({ discovered: true });
    },
  );

  test.runIf(process.env.XPERO === 'all')('it finds obstacles after movable', { timeout: 300_000 }, async () => {
    const run = await runIn('obstacle', PLAIN, { seed: 1, from: await runIn('movable', PLAIN, { seed: 1 }) });
    expect(await findingOf(run, 'obstacle', PLAIN)).toMatchObject({ discovered: true });
  });

  test('under any name and either way round, but not a concept that means something else', async () => {
    const scoreOf = (body: string) => {
      const theory = `:- dynamic([on/2, on_floor/1]).
        height(B, H) :- ( on(B, Below) -> height(Below, Less), H is Less + 1 ; H = 0 ).
        above(A, B) :- on(A, Below), ( Below = B ; above(Below, B) ).
        zork(A, B) :- ${body}.`;
      return agreement({ theory, concepts: [{ name: 'zork', arity: 2 }] }, 'graspable', PLAIN, 1);
    };
    expect(await scoreOf('height(A, Low), height(B, High), Low < High')).toBe(1);
    expect(await scoreOf('height(A, Low), height(B, High), Low >= High')).toBe(1);
    expect(await scoreOf('above(A, B)')).toBeLessThan(0.9);
  });
});
