// Every world of the other suites.
import type { World } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { builtInWorld } from '../../src/worlds/built-in.js';
import type { PhysicsWorld, Scenario } from '../../src/worlds/physics/physics-world.js';
import { OTHER_WORLDS } from '../discover/worlds.js';
import type { Examination } from '../insight/judge.js';
import { PARTIAL_WORLDS } from '../insight/partial-worlds.js';
import { expertsPlay } from '../insight/values.js';
import { worldOf } from '../insight/worlds/design.js';
import { misperceived } from '../insight/worlds/disguises.js';
import { DESIGNS, symbolicWorld } from '../insight/worlds/index.js';
import { DISCOVERIES } from '../xpero/discoveries.js';
import { EXACT_WORLDS, exactWorld } from '../xpero/exact-worlds.js';
import { WORLDS } from '../xpero/trials.js';
import type { Subject } from './subject.js';

/** In metres: ten times the noise of a reading. */
const TOLERANCE = 0.03;
const EXIT_REWARD = 10;
const SLOW = ['jugs', 'crates', 'obstacle', 'train', 'towers', 'freedom', 'forest'];

function physics(name: string, world: World): Examination {
  const [discovery, random] = [DISCOVERIES.find((each) => each.world === name), new Random(1)];
  return {
    cases: 200,
    tolerance: TOLERANCE,
    probes: () => discovery?.probes?.((world as PhysicsWorld<Scenario>).scenario, random) ?? [],
    // Where a shoved drum ends up is a matter of collisions.
    isIrrelevant: ([predicate], [action]) => name === 'obstacle' && action === 'go' && predicate === 'at',
  };
}

const subjects: Subject[] = [
  ...DESIGNS.map((design) => ({ name: design.name, open: () => worldOf(design), examination: design })),
  ...(['dropped', 'replaced'] as const).map((how) => ({
    name: `blocks-${how}`,
    open: () => misperceived(symbolicWorld('blocks'), 0.05, how),
    openClean: () => symbolicWorld('blocks'),
  })),
  ...Object.keys(EXACT_WORLDS).map((name) => ({ name, open: () => exactWorld(name) })),
  ...(['kitchen', 'corridor', 'wires'] as const).map((name) => ({ name, open: OTHER_WORLDS[name] })),
  ...WORLDS.map((name) => ({
    name,
    open: () => builtInWorld(name),
    examination: (world: World) => physics(name, world),
  })),
  ...Object.entries(PARTIAL_WORLDS).map(([name, open]) => ({
    name,
    open,
    bestReward: async () => (await expertsPlay(open())).reward,
  })),
  ...['mobility', 'stability'].map((name) => ({ name, open: () => builtInWorld(name), bestReward: () => EXIT_REWARD })),
];

export const OWN_SUBJECTS = subjects.map((subject) => ({ ...subject, slow: SLOW.includes(subject.name) }));
