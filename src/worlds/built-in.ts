import type { World } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import type { Trackable } from './physics/bare.js';
import type { PhysicsWorld } from './physics/physics-world.js';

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
  /** The same world as poses and sizes only, where it can be seen so. */
  readonly openBare?: (size: number, name: string) => Promise<ClosableWorld>;
}

/** Begins the name of a bare world, which is how a run records that it was one. */
const BARE = 'bare-';

function trackable(open: (size: number) => Promise<PhysicsWorld<Trackable>>): Pick<BuiltIn, 'open' | 'openBare'> {
  return {
    open,
    openBare: async (size, name) => new (await import('./physics/bare.js')).BareWorld(await open(size), name),
  };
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
    ...trackable(async (size) => (await import('./physics/movable.js')).movable(size)),
  },
  {
    name: 'two-robots',
    summary: 'Some boxes any robot moves, and some only the stronger one',
    size: { least: 2, usual: 3, most: 64 },
    ...trackable(async (size) => (await import('./physics/two-robots.js')).twoRobots(size)),
  },
  {
    name: 'obstacle',
    summary: 'Reach a place, past drums that give way and drums that do not',
    size: { least: 1, usual: 4, most: 10 },
    ...trackable(async (size) => (await import('./physics/obstacle.js')).obstacle(size)),
  },
  {
    name: 'train',
    summary: 'When a row of blocks can be pushed, and where it stops',
    size: { least: 2, usual: 7, most: 16 },
    ...trackable(async (size) => (await import('./physics/train.js')).train(size)),
  },
  {
    name: 'freight',
    summary: 'A row of blocks moves if they do not weigh too much together',
    size: { least: 2, usual: 7, most: 16 },
    ...trackable(async (size) => (await import('./physics/freight.js')).freight(size)),
  },
  {
    name: 'graspable',
    summary: 'Fetch a block, with a gripper that reaches only the highest',
    size: { least: 5, usual: 9, most: 60 },
    ...trackable(async (size) => (await import('./physics/graspable.js')).graspable(size)),
  },
  {
    name: 'towers',
    summary: 'Build a tower that stands, by shape and offset',
    size: { least: 2, usual: 4, most: 12 },
    ...trackable(async (size) => (await import('./physics/towers.js')).towers(size)),
  },
  {
    name: 'overhang',
    summary: 'Build a tower out past its base, by the balance of all that rests on each piece',
    size: { least: 3, usual: 4, most: 6 },
    ...trackable(async (size) => (await import('./physics/overhang.js')).overhang(size)),
  },
  {
    name: 'freedom',
    summary: 'Bars that are fixed, slide along a rail, or lie loose',
    size: { least: 3, usual: 6, most: 64 },
    ...trackable(async (size) => (await import('./physics/freedom.js')).freedom(size)),
  },
  {
    name: 'tool',
    summary: 'Get blocks out of tunnels that the robot does not fit into',
    size: { least: 3, usual: 6, most: 16 },
    ...trackable(async (size) => (await import('./physics/tool.js')).tool(size)),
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
const BARE_WORLDS = BUILT_IN.flatMap(({ name, openBare, ...world }): BuiltIn[] =>
  openBare ? [{ ...world, name: BARE + name, open: (size) => openBare(size, BARE + name) }] : [],
);

export function builtInWorld(wanted: string): Promise<ClosableWorld> {
  const { world, size } = builtInNamed(wanted);
  return world.open(size);
}

export function isBare(name: string): boolean {
  return BARE_WORLDS.some((each) => each.name === name);
}

/** The name of its bare form, with any size. */
export function bareName(wanted: string): string {
  const { name } = builtInNamed(wanted).world;
  if (isBare(name)) return wanted;
  if (isBare(BARE + name)) return BARE + wanted;
  const others = WORLD_NAMES.filter((each) => isBare(BARE + each));
  throw new InputError(`the world ${name} has no bare form. Those that have one are ${others.join(', ')}`);
}

/** By its name, which may end in a size: `towers:6`. */
export function builtInNamed(wanted: string): { world: BuiltIn; size: number } {
  const [name, count] = wanted.toLowerCase().split(/:(.*)/s) as [string, string?];
  const world = [...BUILT_IN, ...BARE_WORLDS].find((each) => each.name === name);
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
