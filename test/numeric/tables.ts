import { Random } from '../../src/logic/random.js';

/** Rows made by a function of a seeded source of chance. */
export function rowsOf<T>(count: number, seed: number, make: (random: Random, index: number) => T): T[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => make(random, index));
}

export function csvOf(rows: object[]): string {
  return `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join()).join('\n')}\n`;
}

/** z = x² - y², with noise of a tenth of its deviation and a column that does not matter. */
export function saddle(count: number, seed: number) {
  return rowsOf(count, seed, (random) => {
    const [x, y, other] = [0, 0, 0].map(() => random.between(-10, 10));
    return { x, y, other, z: x * x - y * y + random.noise(4.2) };
  });
}

/** Three classes, by two thresholds and a colour. */
export function pets(count: number, seed: number) {
  return rowsOf(count, seed, (random) => {
    const [age, weight, colour] = [
      random.int(20),
      random.int(400) / 10,
      random.pick(['black', 'light brown', "it's red"]),
    ];
    return { age, weight, colour, kind: weight > 25 ? 'dog' : colour === 'black' && age > 9 ? 'Old cat' : 'cat' };
  });
}

/** A line with a bend, and a step for one label. */
export function prices(count: number, seed: number) {
  return rowsOf(count, seed, (random) => {
    const [size, town] = [random.int(1000) / 10, random.pick(['east', 'west'])];
    const price = (size < 40 ? 3 * size : 160 - size) + (town === 'east' ? 50 : 0) + random.noise(1);
    return { size, town, price: Math.round(100 * price) / 100 };
  });
}
