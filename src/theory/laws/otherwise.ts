// Several laws with one effect may only spell out the ways in which another law fails. Then one law says "otherwise",
// and what it denies can become a concept.
import { difference, intersection, union, type Bits } from '../../logic/bit-set.js';
import { NEGATION_BITS } from '../../logic/bits.js';
import { sumBy } from '../../logic/sums.js';
import { countOf } from './conditions.js';
import { effectBits, type Draft } from './draft.js';
import { bitsOf, type Test } from './reference.js';

/** What is denied takes so many tests at least. The denial of one is a test already. */
const LEAST_DENIED = 2;
/** A law that is wrong less than once for so many times right is taken for sure. */
const SELDOM = 20;

export function withOtherwise(drafts: readonly Draft[]): readonly Draft[] {
  const sure = drafts.filter(({ right, wrong, isOneOf }) => !isOneOf && countOf(wrong) * SELDOM <= countOf(right));
  for (const first of sure) {
    const ways = sure.filter(
      ({ effects }) =>
        effects.length === first.effects.length && effects.every((effect) => first.effects.includes(effect)),
    );
    if (ways.length < 2 || ways[0] !== first) continue;
    for (const rival of sure.filter((draft) => draft.scope === first.scope && !ways.includes(draft))) {
      const short = unless(rival, ways);
      if (short) return withOtherwise([...drafts.filter((draft) => !ways.includes(draft)), short]);
    }
  }
  return drafts;
}

/** One law for all the ways, which asks what they share with the rival and denies its other tests, if that is as right. */
function unless({ condition }: Draft, ways: readonly Draft[]): Draft | undefined {
  const [{ scope, effects }] = ways;
  const right = ways.map((way) => way.right).reduce((a, b) => union(a, b));
  const common = condition.tests.filter(({ holds }) => countOf(right, holds) === countOf(right));
  const denied = condition.tests.filter((test) => !common.includes(test));
  if (denied.length < LEAST_DENIED) return undefined;
  const denial = denialOf(denied, scope.table.everything);
  const tests = [...common, denial];
  const holds = [...effects.map(({ defined }) => defined), ...tests.map((test) => test.holds)].reduce((a, b) =>
    intersection(a, b),
  );
  const clear = difference(holds, denial.close!);
  const wrong = intersection(clear, scope.wrongIn(effects));
  if (
    countOf(difference(difference(right, holds), denial.close!)) > 0 ||
    countOf(wrong) > sumBy(ways, (way) => countOf(way.wrong))
  )
    return undefined;
  const bits = effectBits(effects) + condition.bits + NEGATION_BITS;
  return { ...ways[0], condition: { ...condition, tests, holds }, right: intersection(right, holds), wrong, bits };
}

function denialOf(tests: readonly Test[], everything: Bits): Test {
  const needs = [...new Set(tests.flatMap(({ probe }) => probe.needs))];
  return {
    probe: { predicate: ',/2', args: [], bits: bitsOf(needs), needs, single: false, write: (to) => to.ask(tests) },
    negated: true,
    holds: difference(
      everything,
      tests.reduce((cases, { holds }) => intersection(cases, holds), everything),
    ),
    close: tests.reduce(
      (cases, { close }) => (close ? union(cases, close) : cases),
      difference(everything, everything),
    ),
  };
}
