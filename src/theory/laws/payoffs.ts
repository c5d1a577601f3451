// What brings reward, and what ends an episode. Each kind of payoff is a fact that the law learner explains like any other.
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { variablesOf } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import type { Payoff } from '../../planning/model.js';
import type { Atom } from '../../planning/state.js';
import type { Support } from '../theory.js';
import type { Experience } from './experience.js';
import type { Inquiry } from './inquiry.js';
import { learnLaws } from './learn-laws.js';
import { lawBits, payoffBits } from './length.js';
import { pricesFor } from './prices.js';

const PAID: Atom = { predicate: '$paid/0', row: [] };
/** Stands for the action where a payoff is put down to the state that a step led to. */
const ARRIVAL: Atom = { predicate: '$arrival/0', row: [] };
const MOST_RULES = 6;
/** Rewards with more values than this, or with finer ones than tenths, are measurements, and only their sign counts. */
const MOST_AMOUNTS = 8;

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
export function learnPayoffs(inquiry: Omit<Inquiry, 'action'>): PayoffFit {
  const { evidence } = inquiry;
  const kindOf = payoffKinds(evidence);
  const prices = pricesFor(inquiry, kindOf);
  const kinds = grouped(evidence, kindOf);
  const groups = [...kinds.values()].sort((a, b) => Number(b[0].ends) - Number(a[0].ends) || a.length - b.length);
  const usual = groups.pop();
  const decided = new Set<Experience>();

  const accounts = groups.flatMap((group) => {
    const open = {
      ...inquiry,
      prices,
      evidence: evidence.filter((step) => !decided.has(step)),
    };
    const accountBy = (action?: string): Account => accountOf(new Set(group), action, open);
    const byActions = [...new Set(group.map(({ action }) => action.predicate))].map(accountBy);
    const byState = accountBy();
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

/** The rules for the wanted steps, about the state before one action or, with none, about the state after any. */
function accountOf(
  wanted: ReadonlySet<Experience>,
  action: string | undefined,
  { evidence, signature, language, ...rest }: Omit<Inquiry, 'action'>,
): Account {
  const steps = evidence.filter((step) => action === undefined || step.action.predicate === action);
  const cases = steps.map((step): Experience => {
    const after = wanted.has(step) ? step.after.changed([PAID]) : step.after;
    return action ? { ...step, after } : { ...step, time: step.time + 1, before: step.after, action: ARRIVAL, after };
  });
  const { laws, errorBits } = learnLaws({
    ...rest,
    action: action ?? ARRIVAL.predicate,
    evidence: cases,
    signature: {
      ...signature,
      actions: new Map([...signature.actions, [ARRIVAL.predicate, []]]),
      perceived: new Map([...signature.perceived, [PAID.predicate, []]]),
      given: new Set(signature.perceived.keys()),
      premiums: new Map([[PAID.predicate, Infinity]]),
    },
    language: language.defining(language.definitions, [PAID.predicate]),
  });
  const explained = new Set<Experience>();
  const payoffs = laws.slice(0, MOST_RULES).flatMap(({ action: call, body }) => {
    const matcher = new Matcher(language, body, [...variablesOf([call])]);
    const covered = steps.filter(
      (step, i) => !explained.has(step) && matcher.holds(cases[i].before, cases[i].action.row),
    );
    for (const step of covered) explained.add(step);
    const right = covered.filter((step) => wanted.has(step)).length;
    const ends = 2 * covered.filter((step) => step.ends).length > covered.length;
    const rule = { body, reward: meanReward(covered), ends, right, wrong: covered.length - right };
    return right > 0 ? [{ ...(action && { action: call }), ...rule }] : [];
  });
  const doubt = errorBits + sumBy(laws.slice(MOST_RULES), lawBits);
  return { payoffs, explained: [...explained], errorBits: doubt, bits: doubt + sumBy(payoffs, payoffBits) };
}

function meanReward(steps: readonly Experience[]): number {
  return Number((sumBy(steps, ({ reward }) => reward) / steps.length).toPrecision(4));
}

export function isRound(reward: number): boolean {
  return Number.isInteger(Math.round(reward * 1e6) / 1e5);
}
