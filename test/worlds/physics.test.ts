import { describe, expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { mobility } from '../../src/worlds/physics/mobility.js';
import { between, lengthOf } from '../../src/worlds/physics/scene.js';
import { stability } from '../../src/worlds/physics/stability.js';

/** How far a push moves the furthest thing of that colour. */
function pushed(colour: string, masses?: { box: number; ball: number }) {
  const world = mobility(masses);
  world.reset(3);
  do world.step(['go_right']);
  while (world.scenario.ahead()?.colour !== colour);
  const things = world.scenario.scene.things.filter((thing) => thing.colour === colour);
  const before = things.map(({ body }) => body.translation());
  world.step(['push']);
  return Math.max(...things.map(({ body }, i) => lengthOf(between(before[i], body.translation()))));
}

describe('mobility', () => {
  test('balls move and boxes stay', () => {
    expect(pushed('red')).toBeGreaterThan(1);
    expect(pushed('blue')).toBeLessThan(0.01);
    expect(pushed('yellow')).toBeLessThan(0.01);
  });

  test('it is the masses that decide', () => {
    expect(pushed('blue', { box: 0.5, ball: 0.5 })).toBeGreaterThan(0.2);
    expect(pushed('red', { box: 40, ball: 5000 })).toBeLessThan(0.02);
  });

  test('the green wall stays hidden from a robot that never pushes, and the episode is cut at 100 steps', () => {
    const [world, random] = [mobility(), new Random(1)];
    world.reset(1);
    const replies = Array.from({ length: 100 }, () => world.step([random.pick(['go_left', 'go_right', 'go_forward'])]));
    expect(replies.some(({ terminated }) => terminated)).toBe(false);
    expect(replies.findIndex(({ truncated }) => truncated)).toBe(99);
  });
});

describe('stability', () => {
  test('things stay on boxes and fall off balls, and what falls goes back to its base', () => {
    const world = stability();
    const outcomes = new Set<string>();
    for (let seed = 0; seed < 60; seed++) {
      world.reset(seed);
      world.step(['grab']);
      world.step(['turn_right']);
      const [top, base] = [world.scenario.held!, world.scenario.ahead()!];
      const { terminated } = world.step(['put']);
      outcomes.add(`${top.form.shape} on ${base.form.shape}: ${terminated}`);
      expect(lengthOf(between(top.at, top.body.translation())) < 0.005).toBe(!terminated);
    }
    expect([...outcomes].sort()).toEqual([
      'round on round: false',
      'round on square: true',
      'square on round: false',
      'square on square: true',
    ]);
  });

  test('grabbing pays once an episode', () => {
    const world = stability();
    world.reset(1);
    expect(['grab', 'put', 'grab'].map((action) => world.step([action]).reward)).toEqual([0.1, 0, 0]);
  });
});

test.each([
  ['mobility', mobility, 'go_forward'],
  ['stability', stability, 'put'],
] as const)('%s has noisy readings that a seed repeats', (_, create, idle) => {
  const readings = (seed: number) => {
    const world = create();
    world.reset(seed);
    return [1, 2, 3].map(() => JSON.stringify(world.step([idle]).facts));
  };
  expect(new Set(readings(5)).size).toBe(3);
  expect(readings(5)).toEqual(readings(5));
});
