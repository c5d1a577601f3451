// What brings reward, and what ends an episode. Each kind of payoff is a fact that the law learner explains like any other.
import { cheapest, grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { argsOf, isVariable, literal, variable, variablesOf, type Literal } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import { PROCESS, type Payoff } from '../../planning/model.js';
import type { Atom } from '../../planning/state.js';

import { quantitiesIn } from '../quantities/quantity.js';
import type { Support } from '../theory.js';
import type { Experience } from './experience.js';
import type { Fit, Inquiry } from './inquiry.js';
import { learnLaws } from './learn-laws.js';
import { lawBits, payoffBits } from './length.js';
import { pooled } from './pooling.js';
import { pricesFor, VALUE_BITS } from './prices.js';

const PAID: Atom = { predicate: '$paid/0', row: [] };
/** Stands for the action where a payoff is put down to the state that a step led to. */
const ARRIVAL: Atom = { predicate: '$arrival/0', row: [] };
const [AMOUNT_NAME, AMOUNT] = ['$amount', '$amount/1'];
const MOST_RULES = 6;
/** An account this short is not rivalled by rules for several actions. */
const SHORT_BITS = 36;
/** The share of rewards that their formulas may miss. */
const MOST_MISSED = 0.1;
/** Rewards with more values than this, or with finer ones than tenths, are measurements, and only their sign counts. */
const MOST_AMOUNTS = 8;
/** With so many, one formula may do for several rules. */
const LEAST_AMOUNTS = 4;

export interface PayoffFit {
  readonly payoffs: readonly (Payoff & Support)[];
  readonly errorBits: number;
  /** What it would take to state the rewards of which the rules give only the sign and the mean. */
  readonly scatterBits?: number;
}

interface Account extends PayoffFit {
  readonly bits: number;
  readonly explained: readonly Experience[];
}

/** Whether two steps brought the same, as far as laws tell rewards apart. */
function payoffKinds(
  evidence: readonly Pick<Payoff, 'reward' | 'ends'>[],
): (step: Pick<Payoff, 'reward' | 'ends'>) => string {
  const areDiscrete = [false, true].map((ends) => isDiscrete(evidence.filter((step) => step.ends === ends)));
  return ({ reward, ends }) => `${ends} ${areDiscrete[Number(ends)] ? reward : Math.sign(reward)}`;
}

function isDiscrete(steps: readonly Pick<Payoff, 'reward'>[]): boolean {
  const amounts = new Set(steps.map(({ reward }) => reward));
  return amounts.size <= MOST_AMOUNTS && [...amounts].every(isRound);
}

/**
 * A decision list, rarest payoff first. Each is put down to the state that it came with or to the action that led there,
 * whichever is shorter. Steps that reached a stated goal must be left out.
 */
export function learnPayoffs(inquiry: Omit<Inquiry, 'action'>, awaited: readonly string[]): PayoffFit {
  const { evidence } = inquiry;
  const kindOf = payoffKinds(evidence);
  const prices = pricesFor(inquiry, kindOf);
  const kinds = grouped(evidence, kindOf);
  const measured = amountsIn(inquiry);
  const groups = [...kinds.values()]
    .filter(([{ ends }]) => ends || !measured)
    .sort((a, b) => Number(b[0].ends) - Number(a[0].ends) || a.length - b.length);
  const usual = measured ? undefined : groups.pop();
  const decided = new Set<Experience>();

  const accounts = groups.flatMap((group) => {
    const open = {
      ...inquiry,
      prices,
      evidence: evidence.filter((step) => !decided.has(step)),
    };
    const accountBy = (action?: string): Account => accountOf(new Set(group), action, open);
    const bitsOf = (some: readonly Account[]): number => sumBy(some, ({ bits }) => bits);
    const actions = [...new Set(group.map(({ action }) => action.predicate))];
    const options = [[accountBy()]];
    const isShort = (): boolean => options.some((each) => bitsOf(each) <= SHORT_BITS);
    // Where several actions bring it, one rule may speak of the state both before the step and after it.
    if (actions.length > 1 && awaited.length > 0 && !isShort())
      options.push([accountOf(new Set(group), PROCESS, open, awaited)]);
    if (actions.length === 1 || !isShort()) options.push(actions.map(accountBy));
    const chosen = cheapest(options, bitsOf);
    for (const step of chosen.flatMap(({ explained }) => explained)) decided.add(step);
    return chosen;
  });
  const otherwise =
    usual && (usual[0].ends || meanReward(usual) !== 0)
      ? [{ body: [], reward: meanReward(usual), ends: usual[0].ends, right: usual.length, wrong: 0 }]
      : [];
  return {
    payoffs: [...accounts.flatMap(({ payoffs }) => payoffs), ...(measured?.payoffs ?? otherwise)],
    errorBits: sumBy(accounts, ({ errorBits }) => errorBits) + (measured?.errorBits ?? 0),
    scatterBits: measured ? 0 : VALUE_BITS * evidence.filter(({ reward }) => !isRound(reward)).length,
  };
}

/** As a fact, so that its variable counts as used. */
export function amountsOf({ amount }: Payoff): Literal[] {
  return amount ? [literal(AMOUNT_NAME, [variable(amount.variable)])] : [];
}

/** Where rewards are measurements or many, a formula for those of the steps that go on, if there is one for nearly all. */
function amountsIn(inquiry: Omit<Inquiry, 'action'>): PayoffFit | undefined {
  const steps = inquiry.evidence.filter(({ ends }) => !ends);
  const amounts = isDiscrete(steps) ? new Set(steps.map(({ reward }) => reward)).size : Infinity;
  if (amounts < LEAST_AMOUNTS) return undefined;
  const { symbols } = inquiry.language;
  const paid = (step: Experience): Atom[] => [{ predicate: AMOUNT, row: [symbols.intern(step.reward)] }];
  const actions = [...new Set(steps.map(({ action }) => action.predicate))];
  for (const causes of [[undefined], actions]) {
    const payoffs = causes.flatMap((action) => {
      const { laws } = lawsFor(AMOUNT, paid, action, { ...inquiry, evidence: steps });
      const [tolerance] = inquiry.noise.tolerances(quantitiesIn(new Map([[AMOUNT, ['number']]]))[0]);
      return laws.flatMap(({ action: call, body, adds: [fact], chance, right, wrong }) => {
        const [value] = argsOf(fact);
        const paying = isVariable(value)
          ? { reward: meanReward(steps), amount: { variable: value.name, tolerance } }
          : { reward: Number(value) };
        return chance ? [] : [{ ...(action && { action: call }), body, ...paying, ends: false, right, wrong }];
      });
    });
    const missed = Math.max(0, steps.length - sumBy(payoffs, ({ right }) => right));
    const isShort = payoffs.length <= Math.min(MOST_RULES * causes.length, amounts - 2);
    if (isShort && missed <= (amounts === Infinity ? MOST_MISSED * steps.length : 0))
      return { payoffs, errorBits: VALUE_BITS * missed };
  }
  return undefined;
}

/** The laws by which the steps of one action, or with none the states that any led to, bring facts of this predicate. */
function lawsFor(
  predicate: string,
  factsOf: (step: Experience) => Atom[],
  action: string | undefined,
  { evidence, signature, language, ...rest }: Omit<Inquiry, 'action'>,
): Fit & { steps: Experience[]; cases: Experience[] } {
  const steps = evidence.filter((step) => action === undefined || step.action.predicate === action);
  const cases = steps.map((step): Experience => {
    const after = step.after.changed(factsOf(step));
    return action ? { ...step, after } : { ...step, time: step.time + 1, before: step.after, action: ARRIVAL, after };
  });
  const fit = learnLaws({
    ...rest,
    action: action ?? ARRIVAL.predicate,
    evidence: cases,
    signature: {
      ...signature,
      actions: new Map([...signature.actions, [ARRIVAL.predicate, []]]),
      perceived: new Map([...signature.perceived, [predicate, predicate === AMOUNT ? ['number'] : []]]),
      given: new Set(signature.perceived.keys()),
      premiums: new Map([[predicate, Infinity]]),
    },
    language: language.defining(language.definitions, [predicate]),
  });
  return { ...fit, steps, cases };
}

/** The rules for the wanted steps, about the state before one action or, with none, about the state after any. */
function accountOf(
  wanted: ReadonlySet<Experience>,
  action: string | undefined,
  inquiry: Omit<Inquiry, 'action'>,
  awaited: readonly string[] = [],
): Account {
  const { language } = inquiry;
  const asked = action === PROCESS ? pooled(inquiry, awaited) : inquiry;
  const originals = new Map(asked.evidence.map((step, i) => [step, inquiry.evidence[i]]));
  const paid = (step: Experience): Atom[] => (wanted.has(originals.get(step)!) ? [PAID] : []);
  const { laws, errorBits, cases, ...found } = lawsFor(PAID.predicate, paid, action, asked);
  const steps = found.steps.map((step) => originals.get(step)!);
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
