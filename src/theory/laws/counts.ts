// Tests of how many things have a mark, such as the live cells around a cell.
import { bitsWhere } from '../../logic/bit-set.js';
import { literalBits } from '../../logic/bits.js';
import { literal } from '../../logic/term.js';
import { bitsOf, type Probe, type Scribe, type Test } from './reference.js';
import type { Matches } from './matches.js';

const RELATIONS: readonly [string, (count: number, bound: number) => boolean][] = [
  ['=:=', (count, bound) => count === bound],
  ['>', (count, bound) => count > bound],
  ['=<', (count, bound) => count <= bound],
];

/** Whether there is any, or none, is for the probe itself to ask. */
export function countTests(probe: Probe, { cases }: Matches, size: number): Test[] {
  const counts = new Int32Array(size);
  for (const i of cases) counts[i]++;
  const bits = bitsOf(probe.needs) + literalBits(1) + literalBits(1, 1);
  return [...new Set(counts)].filter(Boolean).flatMap((bound) =>
    RELATIONS.flatMap(([name, holdsOf]) => {
      const holds = bitsWhere(size, (i) => holdsOf(counts[i], bound));
      if (!holds.some(Boolean) || counts.every((count) => holdsOf(count, bound))) return [];
      const write = (to: Scribe): void => void to.goals.push(literal(name, [to.countOf(probe), bound]));
      const needs: Probe[] = [];
      const own = { predicate: `${name}/2`, args: [], bits, needs, single: true, write };
      needs.push(own);
      return { probe: own, negated: false, holds };
    }),
  );
}
