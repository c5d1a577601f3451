// The learner was not tuned on these, though `prefix` found a fault in it: a base clause could not ignore an argument.
import type { Random } from '../../../src/logic/random.js';
import { pairsOf, reachable, times, type Puzzle, type Scene } from './scene.js';

const some = <T>(items: readonly T[], probability: number, random: Random): T[] =>
  items.filter(() => random.chance(probability));

/** A product can be built if every part, at any depth, is in stock. */
function assemblies(random: Random, size: number, id: string): Scene {
  const parts = times(size, (i) => `${id}p${i}`);
  const needs = new Map(parts.map((part, i) => [part, some(parts.slice(0, i), 2 / size, random)]));
  const stocked = some(parts, 0.75, random);
  return {
    facts: [
      ...parts.flatMap((part) => [`part(${part})`, ...needs.get(part)!.map((other) => `needs(${part}, ${other})`)]),
      ...stocked.map((part) => `stocked(${part})`),
    ],
    examples: parts.map((part) => [
      `buildable(${part})`,
      reachable(part, (each) => needs.get(each)!).every((other) => stocked.includes(other)),
    ]),
  };
}

/** A student may take a course who has passed all that it requires, and not the course itself. */
function courses(random: Random, size: number, id: string): Scene {
  const all = times(size, (i) => `${id}c${i}`);
  const requires = all.map((_, i) => some(all.slice(0, i), 2.5 / size, random));
  const students = times(size, (i) => ({ name: `${id}u${i}`, passed: some(all, 0.5, random) }));
  return {
    facts: [
      ...all.flatMap((course, i) => requires[i].map((other) => `requires(${course}, ${other})`)),
      ...students.flatMap(({ name, passed }) => passed.map((course) => `passed(${name}, ${course})`)),
    ],
    examples: students.flatMap(({ name, passed }) =>
      all.map(
        (course, i) =>
          [
            `eligible(${name}, ${course})`,
            !passed.includes(course) && requires[i].every((other) => passed.includes(other)),
          ] as const,
      ),
    ),
  };
}

type Links = (town: string) => string[];

/** Towns with one-way roads and rails. */
function towns(
  label: (all: string[], road: Links, rail: Links, ports: string[]) => Scene['examples'],
): Puzzle['scene'] {
  return (random, size, id) => {
    const all = times(size, (i) => `${id}t${i}`);
    const [roads, rails] = times(2, () =>
      some(
        pairsOf(all).filter(([a, b]) => a !== b),
        0.7 / size,
        random,
      ),
    );
    const from =
      (links: readonly string[][]): Links =>
      (town) =>
        links.filter(([a]) => a === town).map(([, b]) => b);
    const ports = some(all, 0.12, random);
    return {
      facts: [
        ...roads.map((link) => `road(${link.join()})`),
        ...rails.map((link) => `rail(${link.join()})`),
        ...ports.map((town) => `port(${town})`),
      ],
      examples: label(all, from(roads), from(rails), ports),
    };
  };
}

const LISTS = 'head([H|_], H).\ntail([_|T], T).\nempty([]).\n';

function ascending(random: Random, size: number): Scene {
  const items = times(1 + random.int(size), () => random.int(50)).sort((a, b) => a - b);
  const changed = items.with(random.int(items.length), random.int(50));
  return {
    facts: [],
    examples: [items, changed].map((list) => [
      `f([${list.join()}])`,
      list.every((item, i) => i === 0 || list[i - 1] <= item),
    ]),
  };
}

function prefixes(random: Random, size: number): Scene {
  const items = times(2 + random.int(size), () => random.pick(['a', 'b', 'c']));
  const start = items.slice(0, 1 + random.int(items.length));
  const others = [start.with(random.int(start.length), 'c'), items.slice(1), [...items, 'a']];
  return {
    facts: [],
    examples: [start, ...others].map((list) => [
      `f([${list.join()}], [${items.join()}])`,
      list.every((item, i) => item === items[i]),
    ]),
  };
}

export const UNTUNED: Puzzle[] = [
  { name: 'buildable', scenes: 15, size: 12, scene: assemblies },
  { name: 'eligible', scenes: 4, size: 7, scene: courses },
  {
    name: 'landlocked',
    scenes: 20,
    size: 10,
    scene: towns((all, road, rail, ports) =>
      all.map((town) => [
        `landlocked(${town})`,
        !reachable(town, (each) => [...road(each), ...rail(each)]).some((other) => ports.includes(other)),
      ]),
    ),
  },
  {
    name: 'road-both-ways',
    scenes: 6,
    size: 9,
    scene: towns((all, road) => {
      const neighbours = (town: string): string[] =>
        all.filter((other) => road(town).includes(other) || road(other).includes(town));
      return pairsOf(all).map(([a, b]) => [`connected(${a}, ${b})`, reachable(a, neighbours).includes(b)]);
    }),
  },
  {
    name: 'roads-then-a-rail',
    scenes: 12,
    size: 9,
    scene: towns((all, road, rail) =>
      pairsOf(all).map(([a, b]) => [`trip(${a}, ${b})`, [a, ...reachable(a, road)].flatMap(rail).includes(b)]),
    ),
  },
  { name: 'ascending', scenes: 30, size: 7, rules: `${LISTS}leq(A, B) :- A =< B.\n`, scene: ascending },
  { name: 'prefix', scenes: 20, size: 6, rules: LISTS, scene: prefixes },
];
