// What brings reward, and what ends an episode. Each kind of payoff is a fact that the law learner explains like any other.
import { cheapest, cheapestFew, grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { argsOf, isVariable, literal, variable, variablesOf, type Literal } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import { PROCESS, type Payoff } from '../../planning/model.js';
import type { Atom } from '../../planning/state.js';

import { VALUE_BITS } from '../priors.js';
import { hasQuantities, quantitiesIn } from '../quantities/quantity.js';
import type { Support } from '../theory.js';
import { bonusesIn } from './bonuses.js';
import type { Experience } from './experience.js';
import type { Fit, Inquiry } from './inquiry.js';
import { learnLaws } from './learn-laws.js';
import { lawBits, payoffBits } from './length.js';
import { pooled } from './pooling.js';
import { pricesFor } from './prices.js';
import { isRound } from './round.js';

const PAID: Atom = { predicate: '$paid/0', row: [] };
/** Stands for the action where a payoff is put down to the state that a step led to. */
const ARRIVAL: Atom = { predicate: '$arrival/0', row: [] };
const [AMOUNT_NAME, AMOUNT] = ['$amount', '$amount/1'];
const [AMOUNTS] = quantitiesIn(new Map([[AMOUNT, ['number']]]));
const MOST_RULES = 6;
/** The steps that a rarer payoff needs under one rule, to be put down to chance. */
const LEAST_CHANCES = 2;
/** An account this short is not rivalled by rules for several actions. */
const SHORT_BITS = 36;
/** The share of rewards that their formulas may miss. */
const MOST_MISSED = 0.1;
/** Rewards with more values than this, or with finer ones than twentieths, are measurements, and only their sign counts. */
const MOST_AMOUNTS = 8;
/** With so many, one formula may do for several rules. With more, any that fits beats a list. */
const LEAST_AMOUNTS = 3;

export interface PayoffFit extends Pick<Fit, 'steps'> {
  readonly payoffs: readonly (Payoff & Support)[];
  readonly errorBits: number;
  /** What it would take to state the rewards of which the rules give only the sign and the mean. */
  readonly scatterBits?: number;
}

/** A condition under which one kind of payoff comes, and the steps in which it holds. */
interface Rule extends Pick<Payoff, 'action' | 'body'> {
  readonly covered: readonly Experience[];
  readonly wanted: ReadonlySet<Experience>;
  /** The share of them, of those that no earlier rule decides, in which it came. */
  readonly rate: number;
}

interface Account {
  readonly rules: readonly Rule[];
  readonly errorBits: number;
  readonly bits: number;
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
export function learnPayoffs(whole: Omit<Inquiry, 'action'>, awaited: readonly string[]): PayoffFit {
  const { bonuses, evidence } = bonusesIn(whole, awaited);
  const inquiry = { ...whole, evidence };
  const steps = inquiry.evidence.filter(({ ends }) => !ends);
  const amounts = isDiscrete(steps) ? new Set(steps.map(({ reward }) => reward)).size : Infinity;
  const mayBeFormula = amounts > LEAST_AMOUNTS || (amounts === LEAST_AMOUNTS && hasQuantities(inquiry.signature));
  const measured = mayBeFormula ? amountsIn({ ...inquiry, evidence: steps }, amounts) : undefined;
  const isInDoubt = measured && (amounts === LEAST_AMOUNTS || measured.errorBits + measured.scatterBits! > 0);
  const rivals = isInDoubt && amounts < Infinity ? [measured, undefined] : [measured];
  const fit = cheapest(
    rivals.map((each) => payoffsBeside(each, inquiry, awaited)),
    weightOfPayoffs,
  );
  // A plan goes by the first payoff that applies, and must not overlook an ending, or a gain for what its action costs.
  const after = (comesFirst: (payoff: Payoff) => boolean): number => fit.payoffs.findLastIndex(comesFirst) + 1;
  const [ofThings, ofActions] = [true, false].map((has) => bonuses.filter(({ body }) => body.length > 0 === has));
  const payoffs = fit.payoffs
    .toSpliced(
      after(({ body }) => body.length > 0),
      0,
      ...ofActions,
    )
    .toSpliced(
      after(({ ends, body }) => ends && body.length > 0),
      0,
      ...ofThings,
    );
  return { ...fit, payoffs };
}

/** Rules for the endings and, unless they are `measured`, for the rewards. */
function payoffsBeside(
  measured: PayoffFit | undefined,
  inquiry: Omit<Inquiry, 'action'>,
  awaited: readonly string[],
): PayoffFit {
  const { evidence } = inquiry;
  const kindOf = payoffKinds(evidence);
  const prices = inquiry.prices ?? pricesFor(inquiry, kindOf);
  const kinds = grouped(evidence, kindOf);

  const groups = [...kinds.values()]
    .filter(([{ ends }]) => ends || !measured)
    .sort((a, b) => Number(b[0].ends) - Number(a[0].ends) || a.length - b.length);
  const usual = measured ? undefined : groups.pop();
  // Many amounts are sooner the values of a formula than kinds with far-fetched causes of their own.
  const isMany = groups.filter(([{ ends }]) => !ends).length >= LEAST_AMOUNTS;
  const decided = new Set<Experience>();

  const accountsOf = (group: readonly Experience[]): Account[] => {
    const open = {
      ...inquiry,
      prices,
      evidence: evidence.filter((step) => !decided.has(step)),
    };
    const accountBy = (action?: string, hasRival = false): Account =>
      accountOf(
        new Set(group),
        action,
        { ...open, hasRival: hasRival || (isMany && !group[0].ends) },
        evidence,
        awaited,
      );
    const bitsOf = (some: readonly Account[]): number => sumBy(some, ({ bits }) => bits);
    const actions = [...new Set(group.map(({ action }) => action.predicate))];
    const own = actions.length === 1 ? accountBy(actions[0]) : undefined;
    const options = [[accountBy(undefined, own?.errorBits === 0 && own.rules.length === 1)], ...(own ? [[own]] : [])];
    const isShort = (): boolean => options.some((each) => bitsOf(each) <= SHORT_BITS);
    // Where several actions bring it, or one only at times, a rule may speak of the state both before the step and after it.
    if ((!own || own.errorBits > 0) && awaited.length > 0 && !isShort()) options.push([accountBy(PROCESS)]);
    if (!own && !isShort() && !(inquiry.effort?.isDear && options.length > 1))
      options.push(actions.map((action) => accountBy(action)));
    return cheapest(options, bitsOf);
  };
  const accounts: Account[] = [];
  const take = (chosen: readonly Account[]): void => {
    accounts.push(...chosen);
    for (const rule of chosen.flatMap(({ rules }) => rules))
      for (const step of isMostlyRight(rule) ? rule.covered : rule.covered.filter((each) => rule.wanted.has(each)))
        decided.add(step);
  };
  const isExact = (some: readonly Account[]): boolean => some.every(({ errorBits }) => errorBits === 0);
  while (groups.length > 0) {
    const [first, second] = groups;
    const own = accountsOf(first);
    // The exceptions to one rule may be the cases of the next, which then goes before it.
    const rival = !isExact(own) && second?.[0].ends === first[0].ends && accountsOf(second);
    const isOvertaken = rival && isExact(rival);
    take(isOvertaken ? rival : own);
    groups.splice(isOvertaken ? 1 : 0, 1);
  }
  // A rule that is mostly wrong would hide the better ones behind it.
  const rules = accounts.flatMap((account) => account.rules);
  const doubtful = rules.filter((rule) => !isMostlyRight(rule) && (rule.body.length > 0 || (rule.action && !measured)));
  const listed = listOf(
    [
      ...rules.filter(isMostlyRight),
      ...cheapestFew(doubtful, Infinity, (rule) => -rule.rate),
      ...(usual ? [{ body: [], covered: evidence, wanted: new Set(usual), rate: 1 }] : []),
    ],
    evidence,
    kindOf,
  );
  const last = listed.at(-1);
  if (last && !last.action && last.body.length === 0 && last.reward === 0 && !last.ends && !last.ways) listed.pop();
  return {
    payoffs: [...listed, ...(measured?.payoffs ?? [])],
    errorBits: sumBy(accounts, ({ errorBits }) => errorBits) + (measured?.errorBits ?? 0),
    scatterBits: measured?.scatterBits ?? VALUE_BITS * evidence.filter(({ reward }) => !isRound(reward)).length,
  };
}

/** As a fact, so that its variable counts as used. */
export function amountsOf({ amount }: Payoff): Literal[] {
  return amount ? [literal(AMOUNT_NAME, [variable(amount.variable)])] : [];
}

/** Where rewards are measurements or many, a formula for those of the steps that go on, if there is one for nearly all. */
function amountsIn(inquiry: Omit<Inquiry, 'action'>, amounts: number): PayoffFit | undefined {
  const steps = inquiry.evidence;
  const { symbols } = inquiry.language;
  const paid = (step: Experience): Atom[] => [{ predicate: AMOUNT, row: [symbols.intern(step.reward)] }];
  const actions = [...new Set(steps.map(({ action }) => action.predicate))];
  const fits: PayoffFit[] = [];
  for (const causes of [[undefined], actions]) {
    const found = causes.map((action) => lawsFor(AMOUNT, paid, action, inquiry));
    const all = found.flatMap(({ laws, closeness }, i) => {
      const [tolerance] = closeness?.get(AMOUNT)?.tolerances ?? inquiry.noise.gauged(AMOUNTS);
      return laws.flatMap(({ action, body, adds: [fact], chance, right, wrong }) => {
        const [value] = argsOf(fact);
        const paying = isVariable(value)
          ? { reward: meanReward(steps), amount: { variable: value.name, tolerance } }
          : { reward: Number(value) };
        return chance ? [] : [{ ...(causes[i] && { action }), body, ...paying, ends: false, right, wrong }];
      });
    });
    const missed = Math.max(0, steps.length - sumBy(all, ({ right }) => right));
    // An action that never pays needs no rule.
    const payoffs = all.filter((each) => 'amount' in each || each.reward !== 0 || each.body.length > 0);
    const isShort = payoffs.length <= Math.min(MOST_RULES * causes.length, amounts - 2);
    if (!isShort || missed > (amounts === Infinity ? MOST_MISSED * steps.length : 0)) continue;
    fits.push({ payoffs, errorBits: VALUE_BITS * missed, scatterBits: sumBy(found, (each) => each.scatterBits ?? 0) });
    if (fits[0].scatterBits === 0) break;
  }
  return cheapest(fits, weightOfPayoffs);
}

export function weightOfPayoffs({ payoffs, errorBits, scatterBits = 0 }: PayoffFit): number {
  return sumBy(payoffs, payoffBits) + errorBits + scatterBits;
}

/** The laws by which the steps of one action, or with none the states that any led to, bring facts of this predicate. */
export function lawsFor(
  predicate: string,
  factsOf: (step: Experience) => Atom[],
  action: string | undefined,
  { evidence, signature, language, ...rest }: Omit<Inquiry, 'action'>,
  /** Tells the question from others about the predicate. */
  kind = '',
): Fit {
  const cases = evidence
    .filter((step) => action === undefined || step.action.predicate === action)
    .map((step): Experience => {
      const after = step.after.changed(factsOf(step));
      return action ? { ...step, after } : { ...step, time: step.time + 1, before: step.after, action: ARRIVAL, after };
    });
  const key = `${predicate} ${action} ${kind}`;
  const fit = learnLaws({
    ...rest,
    earlier: rest.searches?.get(key),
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
  if (fit.search) rest.searches?.set(key, fit.search);
  return fit;
}

/** The rules for the wanted steps, about the state before one action or, with none, about the state after any. */
function accountOf(
  wanted: ReadonlySet<Experience>,
  action: string | undefined,
  inquiry: Omit<Inquiry, 'action'>,
  /** With the steps that earlier rules have decided. */
  all: readonly Experience[],
  awaited: readonly string[],
): Account {
  const { language } = inquiry;
  const asked = action === PROCESS ? pooled(inquiry, awaited) : inquiry;
  const originals = new Map(asked.evidence.map((step, i) => [step, inquiry.evidence[i]]));
  const paid = (step: Experience): Atom[] => (wanted.has(originals.get(step)!) ? [PAID] : []);
  const [{ reward, ends }] = wanted;
  const { laws, errorBits } = lawsFor(
    PAID.predicate,
    paid,
    action,
    asked,
    `${isRound(reward) ? reward : Math.sign(reward)} ${ends}`,
  );
  const cases = action === PROCESS ? pooled({ ...inquiry, evidence: all }, awaited).evidence : all;
  const rules = laws.slice(0, MOST_RULES).map(({ action: call, body }): Rule => {
    const matcher = new Matcher(language, body, [...variablesOf([call])]);
    const holdsIn = ({ before, action: done, after }: Experience): boolean =>
      action ? done.predicate === action && matcher.holds(before, done.row) : matcher.holds(after);
    const covered = all.filter((_, i) => holdsIn(cases[i]));
    const open = inquiry.evidence.filter((step) => covered.includes(step));
    const rate = open.filter((step) => wanted.has(step)).length / open.length;
    return { ...(action && { action: call }), body, wanted, covered, rate };
  });
  const doubt = errorBits + sumBy(laws.slice(MOST_RULES), lawBits);
  return { rules, errorBits: doubt, bits: doubt + sumBy(rules, payoffBits) };
}

function isMostlyRight(rule: Rule): boolean {
  return rule.rate > 0.5;
}

/** Each rule says what came in the steps that the ones before it leave. */
function listOf(
  rules: readonly Rule[],
  evidence: readonly Experience[],
  kindOf: (step: Experience) => string,
): (Payoff & Support)[] {
  const left = new Set(evidence);
  return rules.flatMap(({ covered, wanted, action, body }) => {
    const own = covered.filter((step) => left.has(step));
    const right = own.filter((step) => wanted.has(step)).length;
    if (right === 0) return [];
    for (const step of own) left.delete(step);
    const ways = [...grouped(own, kindOf).values()]
      .sort((a, b) => b.length - a.length)
      .map((steps) => ({ probability: steps.length / own.length, reward: meanReward(steps), ends: steps[0].ends }));
    // A few exceptions prove no chance. They are left unexplained.
    const isChance = ways.slice(1).some(({ probability }) => probability * own.length >= LEAST_CHANCES);
    const ends = 2 * own.filter((step) => step.ends).length > own.length;
    const stated = isChance ? { reward: meanReward(own), ends, ways } : { reward: ways[0].reward, ends: ways[0].ends };
    return { ...(action && { action }), body, ...stated, right, wrong: own.length - right };
  });
}

function meanReward(steps: readonly Experience[]): number {
  return Number((sumBy(steps, ({ reward }) => reward) / steps.length).toPrecision(4));
}
