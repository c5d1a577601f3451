import { expect, test } from 'vitest';
import { Memory } from '../../../src/agent/insight/frontier/memory.js';
import { act, discover, type Fact, type World } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { State } from '../../../src/planning/state.js';

const WAYS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;

/** A walled cave that shows only the nine cells round the walker. The way out opens to whoever brings the torch. */
function cave(size: number): World {
  let [x, y, torch, exit, holding] = [0, 0, '', '', false];
  const name = (column: number, row: number) => `${column}_${row}`;
  const isRock = (column: number, row: number) =>
    Math.min(column, row) < 0 || Math.max(column, row) >= size || (column % 2 === 1 && row % 2 === 1);
  const facts = (): Fact[] => {
    const seen: Fact[] = [['at', name(x, y)], ...(holding ? [['lit'] as const] : [])];
    for (const [column, row] of [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((k) => [x + i, y + k]))) {
      const cell = name(column, row);
      if (isRock(column, row)) seen.push(['rock', cell]);
      if (cell === exit) seen.push(['exit', cell]);
      if (cell === torch && !holding) seen.push(['torch', cell]);
      for (const [way, [i, k]] of Object.entries(WAYS)) {
        if (Math.abs(column + i - x) < 2 && Math.abs(row + k - y) < 2)
          seen.push(['beside', cell, way, name(column + i, row + k)]);
      }
    }
    return seen;
  };
  return {
    describe: () => ({
      protocol: 1,
      name: 'cave',
      partial: true,
      predicates: {
        at: ['cell'],
        rock: ['cell'],
        exit: ['cell'],
        torch: ['cell'],
        lit: [],
        beside: ['cell', '#way', 'cell'],
      },
      actions: { north: [], east: [], south: [], west: [], take: [] },
    }),
    reset(seed) {
      const even = Array.from({ length: Math.ceil(size / 2) }, (_, i) => 2 * i);
      const [start, ...rest] = new Random(seed).shuffled(
        even.flatMap((column) => even.map((row) => [column, row] as const)),
      );
      [[x, y], torch, exit, holding] = [start, name(...rest[0]), name(...rest[1]), false];
      return { facts: facts() };
    },
    step([action]) {
      const [i, k] = action === 'take' ? [0, 0] : WAYS[action as keyof typeof WAYS];
      if (!isRock(x + i, y + k)) [x, y] = [x + i, y + k];
      holding ||= action === 'take' && name(x, y) === torch;
      const out = holding && name(x, y) === exit;
      return { facts: facts(), reward: Number(out), terminated: out };
    },
  };
}

test('it searches a larger cave than it learned in, and returns to what it saw on the way', async () => {
  const run = await discover(cave(5), { steps: 600 });
  const { solved, meanSteps } = await act(run, cave(9), { episodes: 10 });
  expect(solved).toBe(10);
  // The cave has 65 open cells, and a random walk takes over a thousand steps.
  expect(meanSteps).toBeLessThan(90);
}, 60_000);

test('memory keeps what is out of sight, and gives up what is contradicted', () => {
  const memory = new Memory(
    new Map([
      ['here/1', ['room']],
      ['in/2', ['thing', 'room']],
    ]),
  );
  const [hall, attic, cat, lamp, rug] = [1, 2, 3, 4, 5];
  const view = (room: number, things: number[]) =>
    State.of([
      { predicate: 'here/1', row: [room] },
      ...things.map((thing) => ({ predicate: 'in/2', row: [thing, room] })),
    ]);
  const first = memory.recalled(view(hall, [cat, lamp]));
  const second = memory.recalled(view(attic, [cat, rug]), first);
  expect(second.facts('here/1').rows).toEqual([[attic]]);
  expect(new Set(second.facts('in/2').rows)).toEqual(
    new Set([
      [cat, attic],
      [rug, attic],
      [lamp, hall],
    ]),
  );
});
