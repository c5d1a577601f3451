import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Fact } from '../../src/agent/world.js';
import { graspable } from '../../src/worlds/physics/graspable.js';

function heightOf(block: unknown, facts: readonly Fact[]): number {
  const below = facts.find(([name, top]) => name === 'on' && top === block);
  return below ? 1 + heightOf(below[2], facts) : 0;
}

it('lets a block be grasped exactly if no block of any tower is higher', () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 5, max: 30 }), fc.nat(), (seed, size, choice) => {
    const world = graspable(size);
    const { facts } = world.reset(seed);
    const tops = facts.map(([, block]) => block).filter((block) => !facts.some((fact) => fact[2] === block));
    const block = tops[choice % tops.length];
    const isHighest = tops.every((other) => heightOf(other, facts) <= heightOf(block, facts));
    const held = world.step(['grasp', block]).facts.filter(([name]) => name === 'holding');
    world.close();
    expect(held).toEqual(isHighest ? [['holding', block]] : []);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
