// How well a theory's invented predicates match the truth in fresh, larger scenes.
import type { Fact, World } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { builtInWorld } from '../../src/worlds/built-in.js';
import type { PhysicsWorld, Scenario } from '../../src/worlds/physics/physics-world.js';
import { term } from '../../test/consult.js';
import { cluttered, nonsense, renamed } from '../insight/worlds/disguises.js';
import { agreements, type Invented, type Scene } from '../judge/concepts.js';
import { discoveriesIn } from './discoveries.js';
import type { Discovery } from './discovery.js';

const SCENES = 6;

export interface Disguise {
  readonly world: (world: World) => World;
  readonly name: (name: string) => string;
}

export const PLAIN: Disguise = { world: (world) => world, name: (name) => name };
export const DISGUISED: Disguise = { world: (world) => renamed(cluttered(world)), name: nonsense };

/** Of a world's concepts, the second best where it has several: any two tell three classes apart. */
export async function agreement(invented: Invented, world: string, disguise: Disguise, seed: number): Promise<number> {
  const truths = [];
  for (const discovery of discoveriesIn(world)) truths.push(await scenesFor(discovery, world, disguise, seed));
  const scores = await agreements(invented, truths);
  return Math.min(...scores.sort((a, b) => b - a).slice(0, 2));
}

async function scenesFor(discovery: Discovery, name: string, disguise: Disguise, seed: number): Promise<Scene[]> {
  const plain = (await builtInWorld(`${name}:${discovery.larger}`)) as PhysicsWorld<Scenario>;
  const [world, random] = [disguise.world(plain), new Random(seed)];
  const disguised = (each: Fact[number]): Fact[number] => (typeof each === 'string' ? disguise.name(each) : each);
  await world.describe();
  const scenes: Scene[] = [];
  for (let scene = 0; scene < SCENES; scene++) {
    // Learning takes even seeds only.
    let { facts } = await world.reset(2 * (seed * SCENES + scene) + 1);
    const history = facts.map((fact) => `seen(0, ${term(fact)})`);
    for (const [time, [verb, ...args]] of (discovery.probes?.(plain.scenario, random) ?? []).entries()) {
      const action = [disguise.name(verb), ...args.map(disguised)] as const;
      ({ facts } = await world.step(action));
      history.push(`did(${time}, ${term(action)})`, ...facts.map((fact) => `seen(${time + 1}, ${term(fact)})`));
    }
    const cases = discovery
      .cases(plain.scenario, random)
      .map(({ args, holds }) => ({ args: args.map(disguised).map(written), holds }));
    scenes.push({ facts: [...facts.map(term), ...history], cases });
  }
  plain.close();
  return scenes;
}

function written(value: Fact[number]): string {
  return typeof value === 'string' ? term([value]) : JSON.stringify(value);
}
