import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indices } from '../../src/logic/collections.js';
import { Facts } from '../../src/planning/facts.js';

const ALL = indices(100).map((i) => [i % 10, Math.floor(i / 10)]);
const few = fc.array(fc.constantFrom(...ALL), { maxLength: 5 });
const texts = (rows) => rows.map(String).toSorted();

test('after any changes, facts answer as a plain set of rows does', () => {
  const histories = fc.tuple(fc.subarray(ALL, { minLength: 40 }), fc.array(fc.tuple(few, few), { maxLength: 12 }));
  fc.assert(
    fc.property(histories, ([first, changes]) => {
      const versions = [{ facts: new Facts(first), set: new Set(first) }];
      for (const [gained, lost] of changes) {
        const last = versions.at(-1)!;
        const facts = last.facts.changed(gained, lost);
        const set = new Set([...[...last.set].filter((row) => !lost.includes(row)), ...gained]);
        expect(texts(facts.rows)).toEqual(texts([...set]));
        expect(facts.hash).toBe(new Facts([...set]).hash);
        expect(ALL.filter((row) => facts.has(row) !== set.has(row))).toEqual([]);
        expect(texts(facts.having(1, 3))).toEqual(texts([...set].filter((row) => row[1] === 3)));
        for (const other of versions)
          expect(texts(facts.minus(other.facts))).toEqual(texts([...set].filter((row) => !other.set.has(row))));
        versions.push({ facts, set });
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
