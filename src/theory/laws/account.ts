import { difference } from '../../logic/bit-set.js';
import { sequenceBits } from '../../logic/bits.js';
import { LUCK_BITS, type Prices } from '../priors.js';
import { countOf, findConditions, type Condition, type Question } from './conditions.js';
import { eligibility } from './one-of.js';
import { failureBits } from './prices.js';
import type { Scope } from './scope.js';

/** The laws that are looked ahead when exact ones are weighed against one that holds by chance. */
const LOOKAHEAD = 5;
const BRANCHING_DEPTH = 2;

/** A body this short that fits every case leaves nothing for a threshold to do. */
const PLAIN_BITS = 16;
/** Among so many tests, fewer cases fit one by luck. */
const LEAST_GROUP_CASES = 6;

/** The body of the first law, and whether that takes effect for just one of its solutions. */
export function conditionFor(
  question: Question,
  prices: Prices,
  scope: Scope,
): { first?: Condition; isOneOf?: boolean } {
  const usual = usualAccount(question, prices, scope);
  const drawn =
    usual.first?.misses === 0 && usual.first.hits === countOf(question.positives)
      ? undefined
      : eligibility(question, scope);
  const isOneOf = drawn && drawn.first.misses > 0 && drawn.bits + prices.chance + LUCK_BITS < usual.bits;
  return isOneOf ? { first: drawn.first, isOneOf } : usual;
}

/** Thresholds are sought where plain tests will not do, and those with a slope or over groups last. */
function usualAccount(question: Question, prices: Prices, scope: Scope): ReturnType<typeof account> {
  const { positives, negatives, budget } = question;
  const isDone = (body: Condition | undefined, most: number): boolean =>
    body?.misses === 0 && body.hits === countOf(positives) && body.bits <= most;
  if (!scope.numbers || countOf(negatives) === 0) return account(question, prices);
  const [plain] = findConditions(question).exact;
  if (isDone(plain, PLAIN_BITS)) return { first: plain, bits: question.given.bits + plain.bits };
  const withThresholds = (groups?: Scope['groups']): ReturnType<typeof account> => {
    // A case that noise may have put on the wrong side of the best threshold would only call for patches.
    const [{ close = [] } = {}] = scope.numbers!.thresholdsFor(positives, negatives, groups, budget);
    return account(
      { ...question, positives: difference(positives, close), negatives: difference(negatives, close) },
      prices,
    );
  };
  const own = withThresholds();
  const isWorthMore = countOf(positives) >= LEAST_GROUP_CASES && own.bits - question.given.bits > 2 * PLAIN_BITS;
  if (!isWorthMore || scope.width.isNarrow) return own;
  const wider = withThresholds(scope.groups);
  scope.width.hasPaid ||= wider.bits < own.bits;
  return wider.bits < own.bits ? wider : own;
}

/** The shortest account of the positives by exact laws, one that holds by chance, or none, and its first law. */
function account(question: Question, prices: Prices, limit = Infinity, depth = 0): { first?: Condition; bits: number } {
  const count = countOf(question.positives);
  const head = question.given.bits;
  let best: { first?: Condition; bits: number } = { bits: count * prices.unexplained };
  if (Math.min(best.bits, limit) <= head) return best;
  const { exact, close, loose } = findConditions(question);
  const firsts = close && close.hits < loose.hits ? [...exact, close] : exact;
  const looseBitsAfter = (first?: Condition): number => {
    const [hits, misses] = [question.positives, question.negatives].map((cases) =>
      countOf(loose.holds, first ? difference(cases, first.holds) : cases),
    );
    const [left, others] = [
      count - (first?.hits ?? 0) - hits,
      countOf(question.negatives) - (first?.misses ?? 0) - misses,
    ];
    const inside = head + loose.bits + failureBits(hits, misses, prices);
    return (
      (first ? Math.min(inside, hits * prices.unexplained) : inside) +
      Math.min(left * prices.unexplained, head + prices.chance + sequenceBits(left, others))
    );
  };
  const looseBits = looseBitsAfter();
  if (loose.misses > 0 && looseBits < best.bits) best = { first: loose, bits: looseBits };
  for (const first of depth < (question.budget?.exhausted ? 1 : LOOKAHEAD)
    ? firsts.slice(0, depth < BRANCHING_DEPTH ? undefined : 1)
    : []) {
    const own = head + first.bits + failureBits(first.hits, first.misses, prices);
    const familiar = new Set([...question.familiar, ...first.tests.flatMap(({ probe }) => probe.needs)]);
    const after = { ...question, familiar, positives: difference(question.positives, first.holds) };
    const bits =
      own +
      (question.isHasty
        ? looseBitsAfter(first)
        : account(after, prices, Math.min(best.bits, limit) - own, depth + 1).bits);
    if (bits < best.bits) best = { first, bits };
  }
  return best;
}
