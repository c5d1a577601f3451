import type { Stacks } from '../../src/worlds/physics/graspable.js';
import type { Discovery } from './discovery.js';

/** One block is above another if it stands higher, also in another tower. */
export const graspable: Discovery<Stacks> = {
  world: 'graspable',
  larger: 27,
  cases({ towers }) {
    const blocks = towers.flatMap((tower) => tower.map(({ name }, height) => ({ name, height })));
    return blocks.flatMap((a) => blocks.map((b) => ({ args: [a.name, b.name], holds: a.height > b.height })));
  },
};
