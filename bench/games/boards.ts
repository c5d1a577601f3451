// Two games on boards, given as plain facts.
import type { Fact, World } from '../../src/index.js';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';

const GENERATIONS = 12;
const FIRST_ALIVE = 0.35;

/** Conway's Life on a square with dead surroundings. */
export function life(side: number): World {
  const cells = indices(side * side);
  const apart = (a: number, b: number): number =>
    Math.max(Math.abs((a % side) - (b % side)), Math.abs(Math.floor(a / side) - Math.floor(b / side)));
  const neighbours = cells.map((cell) => cells.filter((other) => apart(cell, other) === 1));
  const layout = cells.flatMap((cell): Fact[] => [
    ['cell', `c${cell}`],
    ...neighbours[cell].map((other): Fact => ['beside', `c${cell}`, `c${other}`]),
  ]);
  let [alive, time] = [new Set<number>(), 0];
  const facts = (): Fact[] => [...layout, ...[...alive].map((cell): Fact => ['alive', `c${cell}`])];
  const lives = (cell: number): boolean => {
    const count = neighbours[cell].filter((other) => alive.has(other)).length;
    return count === 3 || (count === 2 && alive.has(cell));
  };
  return {
    describe: () => ({
      protocol: 1,
      name: 'life',
      predicates: { cell: ['cell'], beside: ['cell', 'cell'], alive: ['cell'] },
      actions: { tick: [] },
    }),
    reset(seed) {
      const random = new Random(seed);
      [alive, time] = [new Set(cells.filter(() => random.chance(FIRST_ALIVE))), 0];
      return { facts: facts() };
    },
    step() {
      alive = new Set(cells.filter(lives));
      return { facts: facts(), truncated: ++time === GENERATIONS };
    },
  };
}

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) =>
  line.split('').map((digit) => `c${digit}`),
);
const MOST_IDLE_MOVES = 20;

/** The agent has the crosses and moves first. The noughts fall at random. */
export function noughtsAndCrosses(): World {
  let [board, idle, random] = [new Map<string, string>(), 0, new Random(0)];
  const facts = (): Fact[] => [
    ...[...board].map(([cell, mark]): Fact => [mark, cell]),
    ...LINES.map((line): Fact => ['line', ...line]),
  ];
  const wins = (mark: string): boolean => LINES.some((line) => line.every((cell) => board.get(cell) === mark));
  return {
    describe: () => ({
      protocol: 1,
      name: 'noughts_and_crosses',
      predicates: { empty: ['cell'], cross: ['cell'], nought: ['cell'], line: ['cell', 'cell', 'cell'] },
      actions: { mark: ['cell'] },
    }),
    reset(seed) {
      [board, idle, random] = [new Map(indices(9).map((i) => [`c${i}`, 'empty'])), 0, new Random(seed)];
      return { facts: facts() };
    },
    step([, cell]) {
      if (board.get(cell as string) !== 'empty') return { facts: facts(), truncated: ++idle > MOST_IDLE_MOVES };
      board.set(cell as string, 'cross');
      const free = [...board.keys()].filter((other) => board.get(other) === 'empty');
      if (wins('cross') || free.length === 0)
        return { facts: facts(), reward: Number(wins('cross')), terminated: true };
      board.set(random.pick(free), 'nought');
      return { facts: facts(), reward: wins('nought') ? -1 : 0, terminated: wins('nought') };
    },
  };
}
