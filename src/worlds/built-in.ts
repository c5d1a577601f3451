import type { World } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';

export interface ClosableWorld extends World {
  close(): unknown;
}

export interface BuiltIn {
  readonly name: string;
  /** What there is to discover, in a line. */
  readonly summary: string;
  /** How many objects a scene has. Absent where that is fixed. */
  readonly size?: { readonly least: number; readonly usual: number; readonly most: number };
  readonly open: (size: number) => Promise<ClosableWorld>;
}

/** The physics engine loads only when one of these is opened. */
export const BUILT_IN: readonly BuiltIn[] = [
  {
    name: 'mobility',
    summary: 'Find the way out of a room, where balls give way and boxes do not',
    open: async () => (await import('./physics/mobility.js')).mobility(),
  },
  {
    name: 'stability',
    summary: 'Stack two pieces, where nothing stays on a ball',
    open: async () => (await import('./physics/stability.js')).stability(),
  },
  {
    name: 'movable',
    summary: 'Which boxes move, known only from where they have been seen',
    size: { least: 2, usual: 4, most: 64 },
    open: async (size) => (await import('./physics/movable.js')).movable(size),
  },
  {
    name: 'two-robots',
    summary: 'Some boxes any robot moves, and some only the stronger one',
    size: { least: 2, usual: 3, most: 64 },
    open: async (size) => (await import('./physics/two-robots.js')).twoRobots(size),
  },
  {
    name: 'obstacle',
    summary: 'Reach a place, past drums that give way and drums that do not',
    size: { least: 1, usual: 4, most: 10 },
    open: async (size) => (await import('./physics/obstacle.js')).obstacle(size),
  },
  {
    name: 'train',
    summary: 'When a row of blocks can be pushed, and where it stops',
    size: { least: 2, usual: 7, most: 16 },
    open: async (size) => (await import('./physics/train.js')).train(size),
  },
  {
    name: 'graspable',
    summary: 'Fetch a block, with a gripper that reaches only the highest',
    size: { least: 5, usual: 9, most: 60 },
    open: async (size) => (await import('./physics/graspable.js')).graspable(size),
  },
  {
    name: 'towers',
    summary: 'Build a tower that stands, by shape and offset',
    size: { least: 2, usual: 4, most: 12 },
    open: async (size) => (await import('./physics/towers.js')).towers(size),
  },
  {
    name: 'freedom',
    summary: 'Bars that are fixed, slide along a rail, or lie loose',
    size: { least: 3, usual: 6, most: 64 },
    open: async (size) => (await import('./physics/freedom.js')).freedom(size),
  },
  {
    name: 'tool',
    summary: 'Get blocks out of tunnels that the robot does not fit into',
    size: { least: 3, usual: 6, most: 16 },
    open: async (size) => (await import('./physics/tool.js')).tool(size),
  },
  {
    name: 'red-ball',
    summary: "How a ball's area in a camera's image goes with its distance and angle",
    open: async () => (await import('./physics/red-ball.js')).redBall(),
  },
  {
    name: 'pushing',
    summary: 'Bring a block to a pose, by how it turns and moves when pushed at a point',
    open: async () => (await import('./physics/pushing.js')).pushing(),
  },
];

export const WORLD_NAMES = BUILT_IN.map(({ name }) => name);

export function builtInWorld(wanted: string): Promise<ClosableWorld> {
  const { world, size } = builtInNamed(wanted);
  return world.open(size);
}

/** By its name, which may end in a size: `towers:6`. */
export function builtInNamed(wanted: string): { world: BuiltIn; size: number } {
  const [name, count] = wanted.toLowerCase().split(/:(.*)/s) as [string, string?];
  const world = BUILT_IN.find((each) => each.name === name);
  if (!world) throw new InputError(`there is no built-in world "${name}". The worlds are ${WORLD_NAMES.join(', ')}`);
  const { size } = world;
  if (count === undefined) return { world, size: size?.usual ?? 0 };
  if (!size) throw new InputError(`the world ${name} has only one size`);
  if (!/^\d+$/.test(count) || Number(count) < size.least || Number(count) > size.most)
    throw new InputError(
      `the size of ${name} must be a whole number from ${size.least} to ${size.most}, not "${count}"`,
    );
  return { world, size: Number(count) };
}
