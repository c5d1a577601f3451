// Worlds of whole numbers, whose laws must come out exact: counters, fuel, jugs, and places on a grid.
import type { Action, Description, Fact, Observation, Value } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import type { SymbolicWorld } from '../insight/worlds/design.js';

interface Episode {
  facts(): Fact[];
  act(name: string, ...args: Value[]): void;
  readonly goal?: readonly Fact[];
}

interface Design extends Pick<Description, 'predicates' | 'actions'> {
  /** A scale of 1 is for learning, and a larger one has more objects or larger numbers. */
  start(random: Random, scale: number): Episode;
}

type Cell = readonly number[];

const EPISODE_STEPS = 40;
const STEPS: Record<string, Cell> = { north: [0, 1], south: [0, -1], east: [1, 0], west: [-1, 0] };
const MOVES = { north: [], south: [], east: [], west: [] };

const names = (random: Random, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `n${random.int(900)}_${i}`);
const moved = ([x, y]: Cell, way: Value): Cell => [x + STEPS[String(way)][0], y + STEPS[String(way)][1]];
const has = (cells: Iterable<Cell>, cell: Cell): boolean => [...cells].some((each) => each.join() === cell.join());
const square = (side: number): Cell[] =>
  Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)]);

export const EXACT_WORLDS: Record<string, Design> = {
  fuel: {
    predicates: { at: ['town'], road: ['town', 'town'], pump: ['town'], fuel: ['number'] },
    actions: { drive: ['town'], refuel: [] },
    start(random, scale) {
      const towns = names(random, 5 * scale);
      const roads = towns.flatMap((a, i) =>
        [1, towns.length - 1].map((k): Fact => ['road', a, towns[(i + k) % towns.length]]),
      );
      const pumps = towns.filter((_, i) => i % 2 === 0);
      let [at, fuel]: [Value, number] = [towns[0], 2 + random.int(8)];
      return {
        facts: () => [['at', at], ['fuel', fuel], ...roads, ...pumps.map((town): Fact => ['pump', town])],
        act(name, to) {
          if (name === 'refuel' && pumps.includes(String(at))) fuel = Math.min(12, fuel + 5);
          if (name === 'drive' && fuel >= 2 && roads.some(([, a, b]) => a === at && b === to))
            [at, fuel] = [to, fuel - 2];
        },
      };
    },
  },

  jugs: {
    predicates: { level: ['jug', 'number'], capacity: ['jug', 'number'] },
    actions: { fill: ['jug'], empty: ['jug'], pour: ['jug', 'jug'] },
    start(random, scale) {
      const jugs = new Map<Value, { level: number; capacity: number }>(
        names(random, 3 * scale).map((name) => [name, { level: 0, capacity: 2 + random.int(9 * scale) }]),
      );
      return {
        facts: () =>
          [...jugs].flatMap(([name, { level, capacity }]): Fact[] => [
            ['level', name, level],
            ['capacity', name, capacity],
          ]),
        act(name, first, second) {
          const [a, b] = [jugs.get(first)!, jugs.get(second)!];
          if (name !== 'pour') a.level = name === 'fill' ? a.capacity : 0;
          else if (a !== b) {
            const amount = Math.min(a.level, b.capacity - b.level);
            [a.level, b.level] = [a.level - amount, b.level + amount];
          }
        },
      };
    },
  },

  shop: {
    predicates: { money: ['number'], price: ['item', 'number'], owned: ['item'] },
    actions: { buy: ['item'], sell: ['item'], work: [] },
    start(random, scale) {
      const prices = new Map<Value, number>(names(random, 4 * scale).map((name) => [name, 1 + random.int(12 * scale)]));
      const owned = new Set<Value>();
      let money = random.int(10 * scale);
      return {
        facts: () => [
          ['money', money],
          ...[...prices].map((each): Fact => ['price', ...each]),
          ...[...owned].map((item): Fact => ['owned', item]),
        ],
        act(name, item) {
          if (name === 'work') money += 3;
          if (name === 'sell' && owned.delete(item)) money += prices.get(item)! - 1;
          if (name === 'buy' && !owned.has(item) && money >= prices.get(item)!) {
            money -= prices.get(item)!;
            owned.add(item);
          }
        },
      };
    },
  },

  dials: {
    predicates: { shows: ['dial', 'number'], wants: ['dial', 'number'], open: ['dial'] },
    actions: { turn: ['dial'], press: ['dial'] },
    start(random, scale) {
      const dials = new Map<Value, { shows: number; wants: number; open: boolean }>(
        names(random, 3 * scale).map((name) => [name, { shows: random.int(6), wants: random.int(6), open: false }]),
      );
      return {
        goal: [...dials.keys()].map((name) => ['open', name]),
        facts: () =>
          [...dials].flatMap(([name, { shows, wants, open }]): Fact[] => [
            ['shows', name, shows],
            ['wants', name, wants],
            ...(open ? [['open', name] as const] : []),
          ]),
        act(name, which) {
          const dial = dials.get(which)!;
          if (name === 'turn') dial.shows = (dial.shows + 1) % 6;
          else dial.open ||= dial.shows === dial.wants;
        },
      };
    },
  },

  coins: {
    predicates: { me: ['number', 'number'], wall: ['number', 'number'], coin: ['number', 'number'], score: ['number'] },
    actions: { ...MOVES, take: [] },
    start(random, scale) {
      const cells = random.shuffled(square(6));
      const walls = cells.splice(0, 4 + scale);
      let [me, coins, score] = [cells[0], cells.slice(0, 12), 0];
      return {
        facts: () => [
          ['me', ...me],
          ['score', score],
          ...walls.map((cell): Fact => ['wall', ...cell]),
          ...coins.map((cell): Fact => ['coin', ...cell]),
        ],
        act(name) {
          if (name !== 'take') me = has(cells, moved(me, name)) ? moved(me, name) : me;
          else if (has(coins, me)) [coins, score] = [coins.filter((cell) => !has([me], cell)), score + 1];
        },
      };
    },
  },

  crates: {
    predicates: { at: ['thing', 'number', 'number'], keeper: ['thing'], crate: ['thing'], rock: ['thing'] },
    actions: MOVES,
    start(random, scale) {
      const [things, cells] = [names(random, 10 * scale), random.shuffled(square(3 + 2 * scale))];
      const kinds = things.map((_, i) => (i === 0 ? 'keeper' : i % 3 === 0 ? 'rock' : 'crate'));
      const places = cells.slice(0, things.length);
      const thingAt = (cell: Cell): number => places.findIndex((place) => has([place], cell));
      return {
        facts: () =>
          things.flatMap((thing, i): Fact[] => [
            [kinds[i], thing],
            ['at', thing, ...places[i]],
          ]),
        act(way) {
          const next = moved(places[0], way);
          const met = thingAt(next);
          if (kinds[met] === 'crate' && thingAt(moved(next, way)) < 0) places[met] = moved(next, way);
          if (thingAt(next) < 0) places[0] = next;
        },
      };
    },
  },

  courier: {
    predicates: {
      van: ['vector'],
      lies: ['parcel', 'vector'],
      carried: ['parcel'],
      weight: ['parcel', 'number'],
      load: ['number'],
    },
    actions: { drive: ['#way'], pick: ['parcel'], drop: ['parcel'] },
    start(random, scale) {
      const parcels = new Map<Value, { weight: number; place?: Cell }>(
        names(random, 5 * scale).map((name) => [name, { weight: 1 + random.int(6), place: random.pick(square(2)) }]),
      );
      let [van, load]: [Cell, number] = [[0, 0], 0];
      return {
        facts: () => [
          ['van', van],
          ['load', load],
          ...[...parcels].flatMap(([name, { weight, place }]): Fact[] => [
            ['weight', name, weight],
            place ? ['lies', name, place] : ['carried', name],
          ]),
        ],
        act(name, which) {
          const parcel = parcels.get(which)!;
          if (name === 'drive') van = has(square(3), moved(van, which)) ? moved(van, which) : van;
          else if (name === 'drop' && !parcel.place) [parcel.place, load] = [van, load - parcel.weight];
          else if (name === 'pick' && parcel.place && has([van], parcel.place) && load + parcel.weight <= 8)
            [parcel.place, load] = [undefined, load + parcel.weight];
        },
      };
    },
  },
};

export function exactWorld(name: string, larger = false): SymbolicWorld {
  const { predicates, actions } = EXACT_WORLDS[name];
  let [episode, steps] = [undefined as unknown as Episode, 0];
  const observation = (): Observation => ({
    facts: episode.facts(),
    goal: episode.goal,
    objects: { '#way': Object.keys(STEPS) },
  });
  return {
    describe: () => ({ protocol: 1, name, predicates, actions }),
    reset(seed) {
      [episode, steps] = [EXACT_WORLDS[name].start(new Random(seed), larger ? 3 : 1), 0];
      return observation();
    },
    step(action: Action) {
      episode.act(...action);
      return { ...observation(), truncated: ++steps >= EPISODE_STEPS };
    },
  };
}
