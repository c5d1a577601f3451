// Worlds in which what comes into view cannot be foreseen. Each shows colours that mean nothing, and has an expert.
import type { Action, Description, Fact, Observation, World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { OTHER_WORLDS } from '../discover/worlds.js';

interface Scene {
  facts(): Fact[];
  act(action: Action): Pick<Observation, 'reward' | 'terminated'> | undefined;
  /** The best action for one who sees only the facts. */
  expert(): Action;
}

export interface PartialWorld extends World {
  expert(): Action;
}

const COLOURS = ['red', 'blue', 'green', 'pink'];
const EPISODE_STEPS = 60;
const WIN = { reward: 10, terminated: true };
const LOSS = { terminated: true };

function partialWorld(
  description: Omit<Description, 'protocol'>,
  start: (random: Random, name: () => string) => Scene,
): () => PartialWorld {
  return () => {
    let scene: Scene;
    let steps = 0;
    return {
      describe: () => ({ protocol: 1, partial: true, ...description }),
      reset(seed) {
        const random = new Random(seed);
        [scene, steps] = [start(random, () => `e${random.int(1e9)}`), 0];
        return { facts: scene.facts() };
      },
      step: (action) => ({ ...scene.act(action), facts: scene.facts(), truncated: ++steps >= EPISODE_STEPS }),
      expert: () => scene.expert(),
    };
  };
}

/** The belt of parcels on which ADC is measured, which does not call itself partial. */
function conveyor(): PartialWorld {
  const world = OTHER_WORLDS.belt();
  let facts: readonly Fact[] = [];
  const noted = (seen: Observation): Observation => ((facts = seen.facts), seen);
  return {
    describe: () => world.describe(),
    reset: async (seed) => noted(await world.reset(seed)),
    step: async (action) => noted(await world.step(action)),
    expert: () => [facts[0][2] !== 'light' ? 'next' : facts.length > 1 ? 'ship' : 'stamp'],
  };
}

/** Keys pass on a ring. Only one of the lock's cut opens it, so what matters is that two things match. */
const keyring = partialWorld(
  {
    name: 'keyring',
    predicates: { lock: ['lock', '#cut'], key: ['key', '#cut', '#colour'], ahead: ['key'], held: ['key'] },
    actions: { spin: [], take: [], drop: [], unlock: [] },
  },
  (random, name) => {
    const keys = random
      .shuffled(['flat', 'star', 'cross'])
      .map((cut) => ({ id: name(), cut, colour: random.pick(COLOURS) }));
    const lock = { id: name(), cut: random.pick(keys).cut };
    let held: (typeof keys)[number] | undefined;
    return {
      facts: () => [
        ['lock', lock.id, lock.cut],
        ...[...new Set([keys[0], held ?? keys[0]])].flatMap((key): Fact[] => [
          ['key', key.id, key.cut, key.colour],
          [key === held ? 'held' : 'ahead', key.id],
        ]),
      ],
      act([action]) {
        if (action === 'spin') keys.push(keys.shift()!);
        if (action === 'take') held ??= keys[0];
        if (action === 'drop') held = undefined;
        return action === 'unlock' && held?.cut === lock.cut ? WIN : undefined;
      },
      expert: () => [held ? 'unlock' : keys[0].cut === lock.cut ? 'take' : 'spin'],
    };
  },
);

/** Each patch has two fungi. A cep pays, a toadstool costs, and nothing ends an episode. Actions name entities. */
const forest = partialWorld(
  {
    name: 'forest',
    predicates: { fungus: ['fungus', '#kind', '#colour'] },
    actions: { walk: [], eat: ['fungus'] },
  },
  (random, name) => {
    const grown = () =>
      Array.from({ length: 2 }, () => ({
        id: name(),
        kind: random.pick(['cep', 'toadstool', 'puffball']),
        colour: random.pick(COLOURS),
      }));
    let patch = grown();
    return {
      facts: () => patch.map(({ id, kind, colour }) => ['fungus', id, kind, colour]),
      act([action, id]) {
        const kind = patch.find((fungus) => fungus.id === id)?.kind;
        patch = action === 'walk' ? grown() : patch.filter((fungus) => fungus.id !== id);
        return { reward: kind === 'cep' ? 1 : kind === 'toadstool' ? -1 : 0 };
      },
      expert() {
        const cep = patch.find(({ kind }) => kind === 'cep');
        return cep ? ['eat', cep.id] : ['walk'];
      },
    };
  },
);

/** Follow four signposts in a row. A wrong turn leads back to the start, one turn in ten slips, and each step costs. */
const signposts = partialWorld(
  {
    name: 'signposts',
    predicates: { sign: ['#way', '#colour'], depth: ['number'] },
    actions: { left: [], right: [] },
  },
  (random) => {
    const painted = (): [string, string] => [random.pick(['left', 'right']), random.pick(COLOURS)];
    let [depth, sign] = [0, painted()];
    return {
      facts: () => [
        ['sign', ...sign],
        ['depth', depth],
      ],
      act([action]) {
        if (!random.chance(0.1)) [depth, sign] = [action === sign[0] ? depth + 1 : 0, painted()];
        return depth === 4 ? WIN : { reward: -0.1 };
      },
      expert: () => [sign[0]],
    };
  },
);

/** Fish bite one at a time, and scales weigh them. Landing one above a kilogram wins, and a lighter one loses. */
const angler = partialWorld(
  {
    name: 'angler',
    predicates: { fish: ['fish', '#colour'], weight: ['fish', 'number'], hooked: ['fish'] },
    actions: { cast: [], strike: [], land: [] },
  },
  (random, name) => {
    const bite = () => ({
      id: name(),
      colour: random.pick(COLOURS),
      weight: random.chance(0.3) ? random.between(1.2, 4) : random.between(0.1, 0.9),
      hooked: false,
    });
    let fish = bite();
    return {
      facts: () => [
        ['fish', fish.id, fish.colour],
        ['weight', fish.id, fish.weight],
        ...(fish.hooked ? [['hooked', fish.id] as const] : []),
      ],
      act([action]) {
        if (action === 'cast') fish = bite();
        fish.hooked ||= action === 'strike';
        if (action !== 'land' || !fish.hooked) return undefined;
        return fish.weight > 1 ? WIN : LOSS;
      },
      expert: () => [fish.weight <= 1 ? 'cast' : fish.hooked ? 'land' : 'strike'],
    };
  },
);

export const PARTIAL_WORLDS = { conveyor, keyring, forest, signposts, angler };
