// Rewards that add up: so much for an action, or for each thing that a step takes away or brings, whatever else it pays.
import { cheapest, cheapestFew, distinctBy, grouped } from '../../logic/collections.js';
import { negationOf } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { significant } from '../../numeric/statistics.js';
import { NEXT } from '../../planning/context.js';
import { Matcher } from '../../planning/matcher.js';
import { ANY_ACTION, type Payoff } from '../../planning/model.js';
import type { Support } from '../theory.js';
import type { Experience } from './experience.js';
import type { Inquiry } from './inquiry.js';
import { callOf, parametersFor } from './phrasing.js';
import { pooled } from './pooling.js';
import { isRound } from './round.js';
import { isEntity } from './signature.js';

const MOST_BONUSES = 6;
/** One payoff could merge two kinds of step as well. More are a sign that rewards add up. */
const LEAST_MERGED = 2;
/** Steps that go on and still pay in more ways than this follow some other formula. */
const MOST_LEFT = 3;
const DIGITS = 12;

/** A way to count the things of a step. */
interface Tally extends Pick<Payoff, 'action' | 'body'> {
  readonly counts: readonly number[];
}

/** Those that leave the fewest kinds of payoff to explain, and the steps with what is left of their rewards. */
export function bonusesIn(
  inquiry: Omit<Inquiry, 'action'>,
  awaited: readonly string[],
): { bonuses: (Payoff & Support)[]; evidence: readonly Experience[] } {
  const bonuses: (Payoff & Support)[] = [];
  let { evidence } = inquiry;
  const tallies = kindsIn(evidence) > LEAST_MERGED ? [...talliesOf(inquiry, awaited), ...actionsIn(evidence)] : [];
  while (bonuses.length < MOST_BONUSES) {
    const steps = evidence;
    const options = tallies.flatMap(({ counts, ...rule }) =>
      ratesFor(counts, steps).map((reward) => ({
        bonus: {
          ...rule,
          reward,
          ends: false,
          each: true as const,
          right: counts.filter(Boolean).length,
          wrong: 0,
        },
        left: steps.map((step, i) => ({ ...step, reward: significant(step.reward - reward * counts[i], DIGITS) })),
      })),
    );
    const merging = options.filter(({ left }) => kindsIn(left) <= kindsIn(steps) - LEAST_MERGED);
    const [best] = cheapestFew(merging, 1, ({ left }) => doubtIn(left));
    if (!best || doubtIn(best.left) > doubtIn(steps) - (best.bonus.body.length > 0 ? 1 : -1)) break;
    bonuses.push(best.bonus);
    evidence = best.left;
  }
  return kindsIn(evidence.filter(({ ends }) => !ends)) <= MOST_LEFT
    ? { bonuses, evidence }
    : { bonuses: [], evidence: inquiry.evidence };
}

/** For each predicate, its facts that go and those that come: all of them, and those of a thing that has no other. */
function talliesOf(inquiry: Omit<Inquiry, 'action'>, awaited: readonly string[]): Tally[] {
  const { evidence, signature, language } = pooled(inquiry, awaited);
  return awaited.flatMap((predicate) => {
    const sorts = signature.perceived.get(predicate)!;
    const [args, place] = [parametersFor(sorts.length), sorts.findIndex(isEntity)];
    const subjects = place >= 0 && sorts.length > 1 ? [{ [place]: args[place] }, args] : [args];
    const sides = [
      ['', NEXT],
      [NEXT, ''],
    ];
    return subjects.flatMap((subject) =>
      sides.map(([has, lacks]) => {
        const body = [callOf(has + predicate, args), negationOf([callOf(lacks + predicate, subject)])];
        const matcher = new Matcher(language, body);
        return { action: ANY_ACTION, body, counts: evidence.map(({ before }) => matcher.count(before)) };
      }),
    );
  });
}

function actionsIn(steps: readonly Experience[]): Tally[] {
  return distinctBy(steps, ({ action }) => action.predicate).map(({ action: { predicate, row } }) => ({
    action: callOf(predicate, parametersFor(row.length)),
    body: [],
    counts: steps.map(({ action }) => Number(action.predicate === predicate)),
  }));
}

/** What one thing more brings, between the usual rewards of neighbouring counts, in steps that end alike. */
function ratesFor(counts: readonly number[], steps: readonly Experience[]): number[] {
  const rates = [...grouped(steps.keys(), (i) => steps[i].ends).values()].flatMap((alike) => {
    const usual = [...grouped(alike, (i) => counts[i])]
      .sort(([a], [b]) => a - b)
      .map(([count, own]) => {
        const [reward] = cheapest([...grouped(own, (i) => steps[i].reward)], ([, { length }]) => -length);
        return { count, reward };
      });
    return usual
      .slice(1)
      .map(({ count, reward }, i) => significant((reward - usual[i].reward) / (count - usual[i].count), DIGITS));
  });
  return [...new Set(rates)].filter((rate) => rate !== 0 && isRound(rate));
}

function byKind(steps: readonly Experience[]): Experience[][] {
  return [...grouped(steps, ({ reward, ends }) => `${reward} ${ends}`).values()];
}

function kindsIn(steps: readonly Experience[]): number {
  return byKind(steps).length;
}

/** The bits that tell each step's kind to one who knows its action. */
function doubtIn(steps: readonly Experience[]): number {
  return sumBy(grouped(steps, ({ action }) => action.predicate).values(), (own) =>
    sumBy(byKind(own), ({ length }) => length * Math.log2(own.length / length)),
  );
}
