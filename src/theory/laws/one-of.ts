// Some effects come to just one of the things that could have them: a random player's move, or food on a free cell.
import { sequenceBits } from '../../logic/bits.js';
import { type Bits, holds, intersection, membersOf, union, within } from '../../logic/bit-set.js';
import { cheapest, cheapestFew, grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { type Condition, conditionOf, countOf, type Question, shortestTests } from './conditions.js';
import type { Scope } from './scope.js';

/** Fewer draws all go to one thing by luck. */
const LEAST_DRAWS = 6;
/** Of the tests that held whenever it came: those that are looked at, and those that are priced in each round. */
const [MOST_NEEDED, MOST_TRIED] = [40, 4];

/** For each step in which some thing is eligible, how many are, and whether one of them had the effect. */
export function drawsIn({ steps }: Scope, right: Bits, wrong: Bits): { size: number; came: boolean; weight: number }[] {
  const byStep = grouped(membersOf(union(right, wrong)), (i) => steps[i]);
  return [...byStep].map(([{ weight }, cases]) => ({
    size: cases.length,
    came: cases.some((i) => holds(right, i)),
    weight,
  }));
}

/** What it takes to tell in which steps it came, and to which thing. */
export function oneOfBits(scope: Scope, right: Bits, wrong: Bits): number {
  const draws = drawsIn(scope, right, wrong);
  const came = draws.filter((draw) => draw.came);
  return sequenceBits(came.length, draws.length - came.length) + sumBy(came, ({ size }) => Math.log2(size));
}

/** The conditions that make a thing eligible, and the bits of the account. Nothing, if one step had the effect twice. */
export function eligibility(question: Question, scope: Scope): { first: Condition; bits: number } | undefined {
  const { positives, negatives, tests, budget } = question;
  const count = countOf(positives);
  if (!scope.range || count < LEAST_DRAWS || new Set(membersOf(positives).map((i) => scope.steps[i])).size < count)
    return undefined;
  const needed = shortestTests(
    tests.filter((test) => !test.close && within(positives, test.holds, 0, positives.length)),
    MOST_NEEDED,
  );
  const accountBy = (first: Condition): { first: Condition; bits: number } => {
    budget?.spend(countOf(negatives, first.holds));
    return {
      first,
      bits: question.given.bits + first.bits + oneOfBits(scope, positives, intersection(negatives, first.holds)),
    };
  };
  for (let best = accountBy(conditionOf(question, [])); ;) {
    const longer = needed.map((test) => conditionOf(question, [...best.first.tests, test]));
    const likeliest = cheapestFew(
      longer.filter(({ misses }) => misses < best.first.misses),
      MOST_TRIED,
      ({ misses, bits }) => misses + bits,
    );
    const next = cheapest([best, ...likeliest.map(accountBy)], ({ bits }) => bits);
    if (next === best) return best;
    best = next;
  }
}
