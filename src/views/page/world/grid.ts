// Finds a grid in a world's facts: cells that are related by the points of the compass, or pairs of whole numbers.
import type { Fact } from '../../../agent/world.js';
import { grouped } from '../../../logic/collections.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { argsOf, nameOf, type Literal } from '../../../logic/term.js';
import { literalOf } from '../../tuples.js';
import { measured } from './expectation.js';

const MOST_ACROSS = 40;
/** `y` grows downwards. */
const WAYS = new Map<unknown, Point>([
  ['north', [0, -1]],
  ['east', [1, 0]],
  ['south', [0, 1]],
  ['west', [-1, 0]],
  ['up', [0, -1]],
  ['right', [1, 0]],
  ['down', [0, 1]],
  ['left', [-1, 0]],
]);

export type Point = readonly [x: number, y: number];

/** What a fact says of one cell. */
export interface Mark {
  readonly at: Point;
  readonly predicate: string;
  /** The fact without its place. */
  readonly words: string;
  /** The side of the cell that it is about, as a wall is. */
  readonly side?: Point;
}

export interface Grid {
  readonly cells: readonly { readonly name: string; readonly at: Point }[];
  /** Whether the fact is one of those that make up the grid. */
  isFrame(fact: Literal): boolean;
  markOf(fact: Literal): Mark | undefined;
}

/** `around` are the facts of nearby steps, which keep a grid of numbers from shifting. */
export function gridIn(facts: readonly Fact[], around: readonly (readonly Fact[])[]): Grid | undefined {
  const grid = compassGrid(facts.map(literalOf)) ?? numberGrid(facts, around.flat());
  return grid && sizeOf(grid.cells.map(({ at }) => at)).every((length) => length <= MOST_ACROSS) ? grid : undefined;
}

export function cornerOf(points: readonly Point[], pick = Math.min): Point {
  return points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
}

export function sizeOf(points: readonly Point[]): Point {
  const [[left, top], [right, bottom]] = [cornerOf(points), cornerOf(points, Math.max)];
  return [right - left + 1, bottom - top + 1];
}

/** `next(a, north, b)` and `north(a, b)` both say that b is north of a. */
function linkIn(fact: Literal): { from: string; to: string; way: Point } | undefined {
  const args = argsOf(fact);
  const way = args.length === 3 ? WAYS.get(args[1]) : args.length === 2 ? WAYS.get(nameOf(fact)) : undefined;
  return way && { from: printTerm(args[0]), to: printTerm(args.at(-1)!), way };
}

function compassGrid(facts: readonly Literal[]): Grid | undefined {
  const links = facts.flatMap((fact) => linkIn(fact) ?? []);
  if (links.length === 0) return undefined;
  const back = links.map(({ from, to, way: [x, y] }) => ({ from: to, to: from, way: [-x, -y] as const }));
  const exits = grouped([...links, ...back], ({ from }) => from);
  const places = new Map<string, Point>([[links[0].from, [0, 0]]]);
  for (const [name, [x, y]] of places) {
    for (const { to, way } of exits.get(name)!) {
      const at = [x + way[0], y + way[1]] as const;
      if (String(places.get(to) ?? at) !== String(at)) return undefined;
      places.set(to, at);
    }
  }
  if (new Set([...places.values()].map(String)).size < exits.size) return undefined;
  return {
    cells: [...places].map(([name, at]) => ({ name, at })),
    isFrame: (fact) => linkIn(fact) !== undefined,
    markOf(fact) {
      const args = argsOf(fact).map(printTerm);
      const [cell, another] = args.filter((arg) => places.has(arg));
      if (cell === undefined || another !== undefined) return undefined;
      const [predicate, rest] = [nameOf(fact), args.filter((arg) => arg !== cell)];
      const side = rest.length === 1 ? WAYS.get(rest[0]) : undefined;
      return { at: places.get(cell)!, predicate, words: [predicate, ...rest].join(' '), side };
    },
  };
}

/** The second number grows upwards, as on a plot. */
function numberGrid(facts: readonly Fact[], around: readonly Fact[]): Grid | undefined {
  const pairsIn = (some: readonly Fact[]): number[][] =>
    some.map((fact) => fact.flat().filter((value) => typeof value === 'number')).filter(({ length }) => length === 2);
  if (pairsIn(facts).length < 2) return undefined;
  const pairs = pairsIn(around);
  if (!pairs.flat().every(Number.isInteger)) return undefined;
  const points = pairs.map(([x, y]): Point => [x, -y]);
  const [[left, top], [width, height]] = [cornerOf(points), sizeOf(points)];
  if (Math.max(width, height) > MOST_ACROSS) return undefined;
  return {
    cells: Array.from({ length: width * height }, (_, i) => {
      const [x, y] = [left + (i % width), top + Math.floor(i / width)];
      return { name: `${x}, ${-y}`, at: [x, y] };
    }),
    isFrame: () => false,
    markOf(fact) {
      const { subject, numbers } = measured(fact);
      if (numbers.length !== 2) return undefined;
      return { at: [numbers[0], -numbers[1]], predicate: nameOf(fact), words: subject };
    },
  };
}
