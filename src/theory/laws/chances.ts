import { sequenceBits } from '../../logic/bits.js';
import { sumBy } from '../../logic/sums.js';
import { bitsWhere, difference, holds, intersection, membersOf, union } from '../../logic/bit-set.js';
import { cheapest, grouped, increment } from '../../logic/collections.js';
import type { Chance } from '../../planning/model.js';
import { countOf } from './conditions.js';
import type { Draft } from './draft.js';
import { isDrawn } from './draws.js';
import { drawsIn } from './one-of.js';
import { bitsOf, type Reference, type Test } from './reference.js';

/** Two laws that never took effect together exclude each other, if independent ones would have this often. */
const EXPECTED_MEETINGS = 2;

/** Rates that add up to more than this are right where they do not meet, and are left as they are. */
export const SLIGHT_EXCESS = 1.2;

/**
 * Where one law applies whenever the action does anything, that is what the action needs. A rare outcome has too few cases to
 * pay for those conditions again, and without them its rate would count every step in which the action failed.
 */
export function withPreconditions(drafts: readonly Draft[]): Draft[] {
  const isBasic = (draft: Draft): boolean =>
    drafts.every(
      ({ scope, right }) => scope === draft.scope && countOf(right, draft.condition.holds) === countOf(right),
    );
  const basic = cheapest(drafts.filter(isBasic), ({ condition }) => countOf(condition.holds)) as Draft | undefined;
  return drafts.map((draft) => {
    const wrong = basic && intersection(draft.wrong, basic.condition.holds);
    if (!wrong || countOf(wrong) === countOf(draft.wrong)) return draft;
    const condition = { ...draft.condition, holds: intersection(draft.condition.holds, basic.condition.holds) };
    return { ...draft, within: basic, condition, wrong };
  });
}

/**
 * A law whose rate depends on one test, as a law for each side. The two share all else, so the test alone has to pay, which
 * a cover cannot see: it prices each law whole.
 */
export function withRatesApart(draft: Draft): Draft[] {
  const { scope, condition, right, wrong } = draft;
  if (countOf(wrong) === 0 || draft.isOneOf) return [draft];
  const { tests } = scope.table;
  const bitsIn = (side: Pick<Test, 'holds'>): number =>
    sequenceBits(countOf(right, side.holds), countOf(wrong, side.holds));
  const isPlain = ({ failingAt, close }: Test): boolean => failingAt === undefined && !close;
  const arePartition = (sides: readonly Test[]): boolean =>
    sides.length === 2 &&
    countOf(condition.holds, intersection(sides[0].holds, sides[1].holds)) === 0 &&
    sumBy(sides, (side) => countOf(condition.holds, side.holds)) === countOf(condition.holds);
  const bitsOfSplit = (sides: readonly Test[]): number =>
    sumBy(sides, bitsIn) + bitsOf(sides[0].probe.needs.filter((probe) => !condition.paid.has(probe)));
  const splits = [...grouped(tests.filter(isPlain), ({ probe }) => probe).values()].filter(arePartition);
  const best = cheapest(splits, bitsOfSplit) as Test[] | undefined;
  if (!best || bitsOfSplit(best) + Math.log2(splits.length) >= bitsIn(condition)) return [draft];
  return best
    .filter((side) => countOf(right, side.holds) > 0)
    .flatMap((test) =>
      withRatesApart({
        ...draft,
        condition: {
          ...condition,
          tests: [...condition.tests, test],
          holds: intersection(condition.holds, test.holds),
        },
        right: intersection(right, test.holds),
        wrong: intersection(wrong, test.holds),
      }),
    );
}

/** A law with a drawn value, as a rival for each value. */
export function withEachValue(draft: Draft): Draft[] {
  const { effects, right, wrong, scope } = draft;
  const drawn = effects.flatMap(({ args }) => args).find(isDrawn);
  if (!drawn) return [draft];
  return [...new Set(membersOf(right).map((i) => drawn.values[i][0]))].flatMap((symbol) => {
    const constant: Reference = { ...drawn, way: { kind: 'constant', symbol } };
    const own = bitsWhere(scope.steps.length, (i) => holds(right, i) && drawn.values[i][0] === symbol);
    return withEachValue({
      ...draft,
      effects: effects.map((effect) => ({
        ...effect,
        args: effect.args.map((arg) => (arg === drawn ? constant : arg)),
      })),
      right: own,
      wrong: union(wrong, difference(right, own)),
      source: draft.source ?? draft,
    });
  });
}

/** For each draft that is wrong more often than `slack` excuses, its rate, and which others it excludes. */
export function chancesOf(drafts: readonly Draft[], slack: number): Map<Draft, Chance> {
  const choices: Draft[][] = [];
  for (const draft of drafts.filter((each) => each.isOneOf || rateOf(each) < 1 - slack)) {
    const choice = choices.find((rivals) => mayJoin(draft, rivals));
    if (choice) choice.push(draft);
    else choices.push([draft]);
  }
  return new Map(
    choices.flatMap((rivals, choice) =>
      rivals.map((draft) => [
        draft,
        {
          probability: rateOf(draft) / mostAtOnce(rivals),
          choice,
          ...(rivals.some(isDrawnApart) && (draft.isOneOf ? { one: true as const } : { each: true as const })),
        },
      ]),
    ),
  );
}

/** Where each thing has its own draw, the rivals are the ways in which one thing may go. */
function mayJoin(draft: Draft, rivals: readonly Draft[]): boolean {
  if (![draft, ...rivals].some(isDrawnApart))
    return rivals.every((rival) => meetings(draft, rival) === 0) && rivals.some((rival) => excludes(draft, rival));
  const areApart = (rival: Draft): boolean =>
    rival.scope === draft.scope && !rival.isOneOf && countOf(rival.right, draft.right) === 0;
  return !draft.isOneOf && rivals.every(areApart) && rivals.some((rival) => contend(draft, rival));
}

/** Whether one step has had the effect on some things and not on others. */
function isDrawnApart({ scope, right, wrong, isOneOf }: Draft): boolean {
  if (isOneOf) return true;
  const steps = new Set(scope.range ? membersOf(right).map((i) => scope.steps[i]) : []);
  return steps.size > 0 && membersOf(wrong).some((i) => steps.has(scope.steps[i]));
}

function rateOf({ right, wrong, scope, isOneOf }: Draft): number {
  if (isOneOf) {
    const draws = drawsIn(scope, right, wrong);
    return sumBy(draws, ({ came, weight }) => (came ? weight : 0)) / sumBy(draws, ({ weight }) => weight);
  }
  const [came, failed] = [right, wrong].map((cases) => sumBy(membersOf(cases), (i) => scope.weightOf(i)));
  return came / (came + failed);
}

function meetings(a: Draft, b: Draft): number {
  const steps = new Set(membersOf(a.right).map((i) => a.scope.steps[i]));
  return membersOf(b.right).filter((i) => steps.has(b.scope.steps[i])).length;
}

/** Laws that take the same fact away are rivals from the start, as a slip to the left and one to the right are. */
function excludes(a: Draft, b: Draft): boolean {
  if (a.scope !== b.scope) return false;
  if (a.source && a.source === b.source) return true;
  const together = countOf(a.condition.holds, b.condition.holds);
  return contend(a, b) || together * rateOf(a) * rateOf(b) >= EXPECTED_MEETINGS;
}

function contend(a: Draft, b: Draft): boolean {
  const [first] = membersOf(intersection(a.condition.holds, b.condition.holds));
  const deletedBy = ({ effects }: Draft): string[] =>
    effects.flatMap(({ added, predicate, rows, assignment }) =>
      added && assignment?.kind !== 'changes' ? [] : rows[first].map((row) => `${predicate}${row.join()}`),
    );
  return first !== undefined && deletedBy(a).some((fact) => deletedBy(b).includes(fact));
}

/** The largest sum of rates in one case, if that is slightly over 1. */
function mostAtOnce(rivals: readonly Draft[]): number {
  const sums = new Map<number, number>();
  for (const draft of rivals.length > 1 ? rivals : []) {
    const rate = rateOf(draft);
    for (const i of membersOf(draft.condition.holds)) increment(sums, i, rate);
  }
  const most = Math.max(1, ...sums.values());
  return most > SLIGHT_EXCESS ? 1 : most;
}
