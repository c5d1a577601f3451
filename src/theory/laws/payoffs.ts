// What brings reward, and what ends an episode.
import { bitsWhere, difference, intersection, membersOf, type Bits } from '../../logic/bit-set.js';
import { goalsBits, literalBits } from '../../logic/bits.js';
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Language } from '../../planning/language.js';
import type { Payoff } from '../../planning/model.js';
import type { Support } from '../theory.js';
import { account } from './account.js';
import { countOf } from './conditions.js';
import type { Experience } from './experience.js';
import { FAR, NEAR } from './learn-laws.js';
import { callOf, parametersFor, Phrasing } from './phrasing.js';
import { pricesFor, type Prices } from './prices.js';
import type { Signature } from './signature.js';
import { Table } from './table.js';

const HEAD_BITS = literalBits(1, 1);
const MOST_RULES = 6;
/** Rewards with more values than this, or with finer ones than tenths, are measurements, and only their sign counts. */
const MOST_AMOUNTS = 8;
/** An account this short is not worth a look further out. */
const SHORT_BITS = 40;

export interface PayoffFit {
  readonly payoffs: readonly (Payoff & Support)[];
  readonly errorBits: number;
}

interface Account extends PayoffFit {
  readonly bits: number;
  readonly explained: readonly Experience[];
}

/** Whether two steps brought the same, as far as laws tell rewards apart. */
function payoffKinds(
  evidence: readonly Pick<Payoff, 'reward' | 'ends'>[],
): (step: Pick<Payoff, 'reward' | 'ends'>) => string {
  const isDiscrete = [false, true].map((ends) => {
    const amounts = new Set(evidence.filter((step) => step.ends === ends).map(({ reward }) => reward));
    return amounts.size <= MOST_AMOUNTS && [...amounts].every(isRound);
  });
  return ({ reward, ends }) => `${ends} ${isDiscrete[Number(ends)] ? reward : Math.sign(reward)}`;
}

/**
 * A decision list, rarest payoff first. Each is put down to the state that it came with or to the action that led there,
 * whichever is shorter. Steps that reached a stated goal must be left out.
 */
export function learnPayoffs(
  evidence: readonly Experience[],
  signature: Signature,
  language: Language,
  noisy: boolean,
): PayoffFit {
  const kindOf = payoffKinds(evidence);
  const prices = pricesFor(evidence, noisy, kindOf);
  const kinds = grouped(evidence, kindOf);
  const groups = [...kinds.values()].sort((a, b) => Number(b[0].ends) - Number(a[0].ends) || a.length - b.length);
  const usual = groups.pop();
  const tables = new Map<string | undefined, { steps: readonly Experience[]; table: Table }>();
  const decided = new Set<Experience>();

  const accountBy = (action: string | undefined, wanted: ReadonlySet<Experience>): Account => {
    const rootSorts = action === undefined ? [] : signature.actions.get(action)!;
    if (!tables.has(action)) {
      const steps = evidence.filter((step) => action === undefined || step.action.predicate === action);
      const cases = steps.map((step) =>
        action === undefined ? { state: step.after, roots: [] } : { state: step.before, roots: step.action.row },
      );
      tables.set(action, { steps, table: new Table({ cases, rootSorts, signature, language }) });
    }
    const { steps, table } = tables.get(action)!;
    const negatives = bitsWhere(steps.length, (i) => !wanted.has(steps[i]) && !decided.has(steps[i]));
    const rules = (): Account =>
      rulesFor(
        table,
        steps,
        bitsWhere(steps.length, (i) => wanted.has(steps[i])),
        negatives,
        { action, arity: rootSorts.length, language, prices },
      );
    table.grow(NEAR);
    const near = rules();
    return near.bits > SHORT_BITS && table.grow(FAR) ? rules() : near;
  };

  const accounts = groups.flatMap((group) => {
    const wanted = new Set(group);
    const byActions = [...new Set(group.map(({ action }) => action.predicate))].map((action) =>
      accountBy(action, wanted),
    );
    const byState = accountBy(undefined, wanted);
    const chosen = byState.bits <= sumBy(byActions, ({ bits }) => bits) ? [byState] : byActions;
    for (const step of chosen.flatMap(({ explained }) => explained)) decided.add(step);
    return chosen;
  });
  const otherwise =
    usual && (usual[0].ends || meanReward(usual) !== 0)
      ? [{ body: [], reward: meanReward(usual), ends: usual[0].ends, right: usual.length, wrong: 0 }]
      : [];
  return {
    payoffs: [...accounts.flatMap(({ payoffs }) => payoffs), ...otherwise],
    errorBits: sumBy(accounts, ({ errorBits }) => errorBits),
  };
}

function rulesFor(
  table: Table,
  steps: readonly Experience[],
  wanted: Bits,
  negatives: Bits,
  about: { action?: string; arity: number; language: Language; prices: Prices },
): Account {
  const { action, arity, language, prices } = about;
  const given = {
    probes: [],
    holds: table.everything,
    bits: HEAD_BITS + (action === undefined ? 0 : literalBits(arity)),
  };
  const payoffs: (Payoff & Support)[] = [];
  const explained: Experience[] = [];
  let [positives, bits, lawBits] = [wanted, undefined as number | undefined, 0];
  while (countOf(positives) > 0 && payoffs.length < MOST_RULES) {
    const { first, bits: total } = account(
      { tests: table.tests, positives, negatives, given, familiar: new Set() },
      prices,
    );
    bits ??= total;
    if (!first) break;
    const [hit, missed] = [positives, negatives].map((cases) =>
      membersOf(intersection(first.holds, cases)).map((i) => steps[i]),
    );
    const phrasing = new Phrasing(language.symbols, parametersFor(arity));
    phrasing.ask(first.tests);
    const covered = [...hit, ...missed];
    const head = action === undefined ? {} : { action: callOf(action, phrasing.roots) };
    const ends = 2 * covered.filter((step) => step.ends).length > covered.length;
    payoffs.push({
      ...head,
      body: phrasing.goals,
      reward: meanReward(covered),
      ends,
      right: hit.length,
      wrong: missed.length,
    });
    lawBits += given.bits + goalsBits(phrasing.goals);
    explained.push(...covered);
    positives = difference(positives, first.holds);
  }
  return {
    payoffs,
    explained,
    bits: bits ?? 0,
    errorBits:
      Math.max(0, (bits ?? 0) - lawBits) * Number(countOf(positives) > 0 || payoffs.some(({ wrong }) => wrong > 0)),
  };
}

function meanReward(steps: readonly Experience[]): number {
  return Number((sumBy(steps, ({ reward }) => reward) / steps.length).toPrecision(4));
}

export function isRound(reward: number): boolean {
  return Number.isInteger(Math.round(reward * 1e6) / 1e5);
}
