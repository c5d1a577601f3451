// Small worlds unlike the paper's. Each has other predicates and actions, and new names in every episode.
import type { Action, Description, Fact, World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';

interface Episode {
  facts(): Fact[];
  /** Tells how the episode ends, if it does. */
  act(action: Action): 'solved' | 'failed' | undefined;
}

const COLOURS = ['red', 'blue', 'green', 'pink'];
const EPISODE_STEPS = 60;

function worldOf(
  description: Omit<Description, 'protocol'>,
  start: (random: Random, name: () => string) => Episode,
): () => World {
  return () => {
    let [episode, steps] = [undefined as Episode | undefined, 0];
    return {
      describe: () => ({ protocol: 1, ...description }),
      reset(seed) {
        const random = new Random(seed);
        [episode, steps] = [start(random, () => `e${random.int(1e9)}`), 0];
        return { facts: episode.facts() };
      },
      step(action) {
        const end = episode!.act(action);
        return {
          facts: episode!.facts(),
          reward: end === 'solved' ? 10 : 0,
          terminated: end !== undefined,
          truncated: ++steps >= EPISODE_STEPS,
        };
      },
    };
  };
}

const factIf = (holds: unknown, ...fact: Fact): Fact[] => (holds ? [fact] : []);

/** Wash a vegetable, chop it, put it in the pot and light the fire. Colours do not matter. */
const kitchen = worldOf(
  {
    name: 'kitchen',
    predicates: {
      item: ['item', '#kind', '#colour'],
      held: ['item'],
      washed: ['item'],
      cut: ['item'],
      in_pot: ['item'],
      fire: [],
    },
    actions: { take: ['item'], drop: [], wash: [], chop: [], add: [], light: [] },
  },
  (random, name) => {
    const items = random
      .shuffled(['leek', 'leek', 'stone', 'sock'])
      .map((kind) => ({ id: name(), kind, colour: random.pick(COLOURS), flags: new Set<string>() }));
    let [held, fire] = [undefined as (typeof items)[number] | undefined, false];
    return {
      facts: () => [
        ...items.flatMap(({ id, kind, colour, flags }): Fact[] => [
          ['item', id, kind, colour],
          ...[...flags].map((flag): Fact => [flag, id]),
        ]),
        ...factIf(held, 'held', held?.id ?? ''),
        ...factIf(fire, 'fire'),
      ],
      act([action, target]) {
        if (action === 'take') (held ??= items.find(({ id }) => id === target))?.flags.delete('in_pot');
        if (action === 'wash') held?.flags.add('washed');
        if (action === 'chop' && held?.kind === 'leek' && held.flags.has('washed')) held.flags.add('cut');
        if (action === 'add') held?.flags.add('in_pot');
        if (action === 'add' || action === 'drop') held = undefined;
        fire ||= action === 'light';
        return fire && items.some(({ flags }) => flags.has('cut') && flags.has('in_pot')) ? 'solved' : undefined;
      },
    };
  },
);

/** Stamp and ship the one light parcel on a belt. Shipping a heavy one ends the episode. */
const belt = worldOf(
  {
    name: 'belt',
    predicates: { parcel: ['parcel', '#weight', '#colour'], stamped: ['parcel'] },
    actions: { next: [], stamp: [], ship: [] },
  },
  (random, name) => {
    const parcels = random
      .shuffled(['light', 'heavy', 'heavy', 'heavy', 'heavy'])
      .map((weight) => ({ id: name(), weight, colour: random.pick(COLOURS), stamped: false }));
    return {
      facts: () => [
        ['parcel', parcels[0].id, parcels[0].weight, parcels[0].colour],
        ...factIf(parcels[0].stamped, 'stamped', parcels[0].id),
      ],
      act([action]) {
        if (action === 'next') parcels.push(parcels.shift()!);
        parcels[0].stamped ||= action === 'stamp';
        if (action !== 'ship' || !parcels[0].stamped) return undefined;
        return parcels[0].weight === 'light' ? 'solved' : 'failed';
      },
    };
  },
);

/** Fetch the key from one of four rooms in a row, and leave by the exit. Rooms have no attributes at all. */
const corridor = worldOf(
  {
    name: 'corridor',
    predicates: { at: ['room'], east: ['room', 'room'], key_in: ['room'], exit: ['room'], has_key: [] },
    actions: { go: ['room'], pick: [], leave: [] },
  },
  (random, name) => {
    const rooms = Array.from({ length: 4 }, name);
    const [key, exit] = [random.pick(rooms), random.pick(rooms)];
    let [at, hasKey] = [random.pick(rooms), false];
    return {
      facts: () => [
        ['at', at],
        ['exit', exit],
        hasKey ? ['has_key'] : ['key_in', key],
        ...rooms.slice(1).map((room, i): Fact => ['east', rooms[i], room]),
      ],
      act([action, room]) {
        if (action === 'go' && Math.abs(rooms.indexOf(String(room)) - rooms.indexOf(at)) === 1) at = String(room);
        hasKey ||= action === 'pick' && at === key;
        return action === 'leave' && hasKey && at === exit ? 'solved' : undefined;
      },
    };
  },
);

/** Join the plug that fits the socket to the lamp, and press the lamp. The relation and the action have three arguments. */
const wires = worldOf(
  {
    name: 'wires',
    predicates: {
      plug: ['plug', '#pins'],
      socket: ['socket', '#pins'],
      lamp: ['lamp'],
      feeds: ['socket', 'plug', 'lamp'],
    },
    actions: { join: ['socket', 'plug', 'lamp'], press: ['lamp'], unplug: [] },
  },
  (random, name) => {
    const plugs = random.shuffled(['flat', 'round', 'thin']).map((pins) => ({ id: name(), pins }));
    const [socket, lamp, pins] = [name(), name(), random.pick(plugs).pins];
    let joined: (typeof plugs)[number] | undefined;
    return {
      facts: () => [
        ...plugs.map((plug): Fact => ['plug', plug.id, plug.pins]),
        ['socket', socket, pins],
        ['lamp', lamp],
        ...factIf(joined, 'feeds', socket, joined?.id ?? '', lamp),
      ],
      act([action, , plug]) {
        if (action === 'join') joined ??= plugs.find(({ id }) => id === plug);
        if (action === 'unplug') joined = undefined;
        return action === 'press' && joined?.pins === pins ? 'solved' : undefined;
      },
    };
  },
);

export const OTHER_WORLDS = { kitchen, belt, corridor, wires };
