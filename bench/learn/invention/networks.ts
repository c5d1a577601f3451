import { pairsOf, reachable, times, type Puzzle, type Scene } from './scene.js';

interface Place {
  readonly name: string;
  readonly colour: string;
  readonly open: boolean;
  next: Place[];
}

/** A sparse directed graph, which may have cycles. */
function network(label: (places: readonly Place[], id: string) => Scene['examples'], degree = 1.2): Puzzle['scene'] {
  return (random, size, id) => {
    const places = times(size, (i): Place => ({
      name: `${id}n${i}`,
      colour: random.pick(['red', 'green', 'blue']),
      open: random.chance(0.7),
      next: [],
    }));
    for (const place of places) place.next = places.filter((other) => other !== place && random.chance(degree / size));
    const facts = places.flatMap(({ name, colour, open, next }) => [
      `has(${id}, ${name})`,
      `${colour}(${name})`,
      ...(open ? [`unlocked(${name})`] : []),
      ...next.map((other) => `edge(${name}, ${other.name})`),
    ]);
    return { facts, examples: label(places, id) };
  };
}

const after = (place: Place): Place[] => reachable(place, ({ next }) => next);
const each =
  (holds: (place: Place) => boolean) =>
  (places: readonly Place[]): Scene['examples'] =>
    places.map((place) => [`good(${place.name})`, holds(place)]);
const eachPair =
  (holds: (a: Place, b: Place) => boolean) =>
  (places: readonly Place[]): Scene['examples'] =>
    pairsOf(places).map(([a, b]) => [`good(${a.name}, ${b.name})`, holds(a, b)]);
const whole =
  (holds: (places: readonly Place[]) => boolean) =>
  (places: readonly Place[], id: string): Scene['examples'] => [[`good(${id})`, holds(places)]];
const is =
  (colour: string) =>
  (place: Place): boolean =>
    place.colour === colour;

export const NETWORKS: Puzzle[] = [
  { name: 'path', scenes: 4, size: 8, scene: network(eachPair((a, b) => after(a).includes(b))) },
  { name: 'no-path', scenes: 6, size: 8, scene: network(eachPair((a, b) => !after(a).includes(b))) },
  {
    name: 'path-through-open',
    scenes: 6,
    size: 8,
    scene: network(
      eachPair((a, b) => reachable(a, ({ next }) => next.filter(({ open }) => open)).includes(b)),
      1.8,
    ),
  },
  {
    name: 'on-a-cycle',
    scenes: 20,
    size: 16,
    scene: network(
      each((place) => after(place).includes(place)),
      1.4,
    ),
  },
  {
    name: 'all-neighbours-open',
    scenes: 10,
    size: 8,
    scene: network(
      each(({ next }) => next.every(({ open }) => open)),
      2,
    ),
  },
  {
    name: 'all-red-are-open',
    scenes: 60,
    size: 5,
    scene: network(whole((places) => places.filter(is('red')).every(({ open }) => open))),
  },
  {
    name: 'each-red-sees-blue',
    scenes: 150,
    size: 5,
    scene: network(
      whole((places) => places.filter(is('red')).every(({ next }) => next.some(is('blue')))),
      4,
    ),
  },
  {
    name: 'a-red-sees-no-blue',
    scenes: 150,
    size: 5,
    scene: network(
      whole((places) => places.filter(is('red')).some(({ next }) => !next.some(is('blue')))),
      4,
    ),
  },
];
