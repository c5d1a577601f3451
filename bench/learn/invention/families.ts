import { pairsOf, reachable, times, type Puzzle } from './scene.js';

interface Person {
  readonly name: string;
  readonly parents: Person[];
}

const GENERATIONS = 5;

/** Each generation has `size` people, whose parents are of the one before. */
function family(label: (a: Person, b: Person) => Record<string, boolean>): Puzzle['scene'] {
  return (random, size, id) => {
    const people: Person[] = [];
    const facts: string[] = [];
    for (let generation = 0; generation < GENERATIONS; generation++) {
      const elders = people.slice(-size);
      const choose = (sex: number): Person => random.pick(elders.filter((_, i) => i % 2 === sex));
      for (const name of times(size, (i) => `${id}g${generation}p${i}`)) {
        const parents = generation > 0 && random.chance(0.8) ? [choose(0), choose(1)] : [];
        facts.push(...parents.map((parent, sex) => `${sex === 0 ? 'mother' : 'father'}(${parent.name}, ${name})`));
        people.push({ name, parents });
      }
    }
    const examples = pairsOf(people).flatMap(([a, b]) =>
      Object.entries(label(a, b)).map(([target, holds]) => [`${target}(${a.name}, ${b.name})`, holds] as const),
    );
    return { facts, examples };
  };
}

const isGrandparent = (a: Person, b: Person): boolean => b.parents.some(({ parents }) => parents.includes(a));
const DIRECTED = `enable_pi. max_body(3).
head_pred(elder, 2). body_pred(mother, 2). body_pred(father, 2).
type(elder, (person, person)). type(mother, (person, person)). type(father, (person, person)).
direction(elder, (in, out)). direction(mother, (in, out)). direction(father, (in, out)).
`;

export const FAMILIES: Puzzle[] = [
  { name: 'grandparent', scenes: 1, size: 6, scene: family((a, b) => ({ grandparent: isGrandparent(a, b) })) },
  {
    name: 'great-grandparent-directed',
    scenes: 2,
    size: 6,
    bias: DIRECTED,
    scene: family((a, b) => ({ elder: b.parents.some((parent) => isGrandparent(a, parent)) })),
  },
  {
    name: 'ancestor',
    scenes: 1,
    size: 6,
    scene: family((a, b) => ({ ancestor: reachable(b, ({ parents }) => parents).includes(a) })),
  },
  {
    name: 'sibling',
    scenes: 2,
    size: 6,
    scene: family((a, b) => ({ sibling: a !== b && a.parents.some((parent) => b.parents.includes(parent)) })),
  },
  {
    name: 'parent-and-grandparent',
    scenes: 1,
    size: 6,
    scene: family((a, b) => ({ parent: b.parents.includes(a), grandparent: isGrandparent(a, b) })),
  },
];
