import { indices } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { bitsIn, fullMask, has } from '../../logic/mask.js';
import { Random } from '../../logic/random.js';
import { Relation } from '../../logic/relation.js';
import type { Symbols } from '../../logic/symbols.js';
import { argsOf, indicatorOf, nameOf, type Literal } from '../../logic/term.js';
import { MOST_ARGUMENTS } from '../task.js';

export interface Examples {
  readonly name: string;
  readonly arity: number;
  readonly positives: Relation;
  readonly negatives: Relation;
}

/** Made-up negatives for each positive. Wrong answers of the programs that are tried supply the rest. */
const NEAR_MISSES = 6;
/** Negatives drawn under the closed world. */
const CLOSED_WORLD_DRAWS = 4000;

/** The examples of each target, shuffled. */
export function groupExamples(
  positives: readonly Literal[],
  negatives: readonly Literal[],
  symbols: Symbols,
): Examples[] {
  const groups: Examples[] = [];
  const random = new Random(1);
  const row: number[] = [];
  for (const [sign, examples] of [
    ['positives', positives],
    ['negatives', negatives],
  ] as const) {
    for (const example of examples) {
      const [name, args] = [nameOf(example), argsOf(example)];
      const { length: arity } = args;
      if (arity > MOST_ARGUMENTS)
        throw new InputError(`${indicatorOf(example)} has more than ${MOST_ARGUMENTS} arguments`);
      let group = groups.find((known) => known.name === name && known.arity === arity);
      if (!group)
        groups.push((group = { name, arity, positives: new Relation(arity), negatives: new Relation(arity) }));
      for (let i = 0; i < arity; i++) {
        if ((row[i] = symbols.intern(args[i])) < 0)
          throw new InputError(`an example of ${indicatorOf(example)} holds a variable`);
      }
      group[sign].add(row);
      swapLast(group[sign], random.int(group[sign].size));
    }
  }
  return groups;
}

function swapLast({ data, arity, size }: Relation, row: number): void {
  for (let i = row * arity, last = (size - 1) * arity; last < data.length; i++, last++) {
    const value = data[i];
    data[i] = data[last];
    data[last] = value;
  }
}

/** Splits the positives into those that are not also negatives, and the rest. */
export function withoutContradictions({ positives, negatives, arity }: Examples): [Relation, number[][]] {
  const index = positives.index(fullMask(arity));
  const places = indices(arity);
  const both = new Set<number>();
  for (let row = 0; row < negatives.size; row++) {
    for (let same = index.first(negatives.data, row * arity, places); same >= 0; same = index.next[same])
      both.add(same);
  }
  if (both.size === 0) return [positives, []];
  const rest = new Relation(arity);
  for (const row of indices(positives.size)) if (!both.has(row)) rest.add(positives.row(row));
  return [rest, [...both].map((row) => positives.row(row))];
}

/** Whether no two rows agree on every column but those in `outputs`, and differ there. */
export function isFunction(relation: Relation, outputs: number): boolean {
  const { arity, data } = relation;
  const inputs = fullMask(arity) & ~outputs;
  if (inputs === 0 || outputs === 0) return false;
  const [index, places, results] = [relation.index(inputs), bitsIn(inputs), bitsIn(outputs)];
  return indices(relation.size).every((row) => {
    const first = index.first(data, row * arity, places);
    return results.every((column) => data[first * arity + column] === data[row * arity + column]);
  });
}

/** The last argument that the others determine, as a mask, or 0. */
export function determinedColumn(positives: Relation): number {
  return (
    indices(positives.arity)
      .map((column) => 1 << column)
      .findLast((mask) => isFunction(positives, mask)) ?? 0
  );
}

type Pools = readonly (readonly number[])[];

/** Adds negatives that are drawn from that share of all atoms at most. Gives how many atoms each stands for. */
export function closeWorld(examples: Examples, pools: Pools, share: number): number {
  const atoms = pools.reduce((count, { length }) => count * length, 1);
  const draws = Math.min(CLOSED_WORLD_DRAWS, share < 1 ? share * atoms : Infinity);
  addNearMisses(examples, fullMask(examples.arity), pools, draws);
  return (atoms - examples.positives.size) / Math.max(1, examples.negatives.size);
}

/** Adds negatives: positives with other values, from the pools, in the columns of `varied`. */
export function addNearMisses(
  { positives, negatives }: Examples,
  varied: number,
  pools: Pools,
  draws = NEAR_MISSES * positives.size,
): void {
  const random = new Random(1);
  for (let i = 0; i < draws; i++) {
    const row = positives
      .row(i % positives.size)
      .map((value, column) => (has(varied, column) ? random.pick(pools[column]) : value));
    if (!positives.has(row) && !negatives.has(row)) negatives.add(row);
  }
}
