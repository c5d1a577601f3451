// Lists, sets and maps.

/** 0, 1, ... up to `count - 1`. */
export function indices(count: number): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < count; i++) numbers.push(i);
  return numbers;
}

/** For sorting: by `<`, so that the order of texts is the same in every locale. */
export function ascending<T extends string | number | bigint>(a: T, b: T): number {
  return a < b ? -1 : Number(a > b);
}

/** The first of the items with the least cost. */
export function cheapest<T>(items: readonly T[], costOf: (item: T) => number): T {
  let best = 0;
  let least = Infinity;
  for (let i = 0; i < items.length; i++) {
    const cost = costOf(items[i]);
    if (cost < least) [best, least] = [i, cost];
  }
  return items[best];
}

/** Removes the first of the items with the least cost, and gives it. */
export function takeCheapest<T>(items: T[], costOf: (item: T) => number): T {
  return items.splice(items.indexOf(cheapest(items, costOf)), 1)[0];
}

/** So many of the items, in order of cost. */
export function cheapestFew<T>(items: readonly T[], count: number, costOf: (item: T) => number): T[] {
  const priced = items.map((item) => ({ item, cost: costOf(item) })).sort((a, b) => a.cost - b.cost);
  return priced.slice(0, count).map(({ item }) => item);
}

/** The places of the highest value, and of those within `tolerance` of it. */
export function placesOfMost(values: readonly number[], tolerance = 0): number[] {
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return indices(values.length).filter((place) => values[place] >= most - tolerance);
}

/** The first item with each key. */
export function distinctBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return items.filter((item) => addNew(seen, keyOf(item)));
}

/** At most `count` items, evenly spaced from the first to the last. */
export function spread<T>(items: readonly T[], count: number): T[] {
  return spreadIndices(items.length, count).map((i) => items[i]);
}

/** The same of the indices below `size`. */
export function spreadIndices(size: number, count: number): number[] {
  return size <= count
    ? indices(size)
    : indices(count).map((i) => Math.round((i * (size - 1)) / Math.max(1, count - 1)));
}

/** Every two of the items, the earlier one first. */
export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((a, i) => items.slice(i + 1).map((b): [T, T] => [a, b]));
}

/** Every way to take one of each list of options, in order. */
export function tuplesOf<T>(options: readonly (readonly T[])[]): T[][] {
  return options.reduce<T[][]>(
    (tuples, values) => tuples.flatMap((tuple) => values.map((value) => [...tuple, value])),
    [[]],
  );
}

/** The item's index in the list, to which it is added if it is new. */
export function numberIn<T>(known: T[], item: T): number {
  const index = known.indexOf(item);
  return index < 0 ? known.push(item) - 1 : index;
}

/** Adds the key, and tells whether it was missing. */
export function addNew<T>(seen: Set<T>, key: T): boolean {
  const { size } = seen;
  return seen.add(key).size > size;
}

/** Adds to the count under the key, and gives the new count. */
export function increment<Key>(counts: Map<Key, number>, key: Key, amount = 1): number {
  const count = (counts.get(key) ?? 0) + amount;
  counts.set(key, count);
  return count;
}

export function grouped<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) memo(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The value under the key, made the first time that it is asked for. */
export function memo<Key, Value>(
  known: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = make()));
  return value;
}

/** The value, made the first time that it is asked for. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}
