import type { Random } from '../../../src/logic/random.js';
import { times, type Puzzle, type Scene } from './scene.js';

const LISTS = 'head([H|_], H).\ntail([_|T], T).\nempty([]).\n';
const NUMBERS = 'zero(0).\nadd(A, B, C) :- C is A + B.\n';
const PARITY = 'even(N) :- 0 is N mod 2.\nodd(N) :- 1 is N mod 2.\n';
const BUILDING = 'cons(H, T, [H|T]).\n';

const show = (value: unknown): string => JSON.stringify(value);
const total = (items: readonly number[]): number => items.reduce((a, b) => a + b, 0);

function lists(label: (items: number[], random: Random) => Scene['examples']): Puzzle['scene'] {
  return (random, size) => ({
    facts: [],
    examples: label(
      times(1 + random.int(size), () => random.int(20)),
      random,
    ),
  });
}

/** The right answer, and wrong ones. */
function answers(items: number[], right: unknown, wrong: readonly unknown[]): Scene['examples'] {
  return [right, ...wrong].map((value) => [`f(${show(items)}, ${show(value)})`, show(value) === show(right)]);
}

export const LIST_PUZZLES: Puzzle[] = [
  {
    name: 'member',
    scenes: 20,
    size: 6,
    rules: LISTS,
    scene: lists((items, random) =>
      [random.pick(items), random.int(20)].map((item) => [`f(${show(items)}, ${item})`, items.includes(item)]),
    ),
  },
  {
    name: 'last-from-positives',
    scenes: 12,
    size: 6,
    rules: LISTS,
    positivesOnly: true,
    scene: lists((items) => answers(items, items.at(-1), items)),
  },
  {
    name: 'sum-from-positives',
    scenes: 12,
    size: 6,
    rules: LISTS + NUMBERS,
    positivesOnly: true,
    scene: lists((items) => answers(items, total(items), [items[0], total(items) + 1])),
  },
  {
    name: 'keep-evens',
    scenes: 20,
    size: 7,
    rules: LISTS + PARITY + BUILDING,
    scene: lists((items) => {
      const evens = items.filter((item) => item % 2 === 0);
      return answers(items, evens, [
        items,
        evens.slice(1),
        evens.slice(0, -1),
        items.slice(1),
        [],
        items.filter((item, i) => item % 2 === 0 || i === items.length - 1),
      ]);
    }),
  },
  {
    name: 'no-odd-item',
    scenes: 40,
    size: 6,
    rules: LISTS + PARITY,
    scene: lists((items, random) => {
      const mostlyEven = items.map((item) => (random.chance(0.7) ? 2 * item : item));
      return [[`f(${show(mostlyEven)})`, mostlyEven.every((item) => item % 2 === 0)]];
    }),
  },
];
