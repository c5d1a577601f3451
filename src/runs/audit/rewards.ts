// Sets what the theory says a step brings beside what the world paid.
import { grouped } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import { indicatorOf } from '../../logic/term.js';
import { deviation, extent, median, significant } from '../../numeric/statistics.js';
import { CompiledPayoff } from '../../planning/compiled-payoff.js';
import { isProcess, type Payoff } from '../../planning/model.js';
import { isAsStated, REWARD_DIGITS } from '../../planning/simulator.js';
import { isExact } from '../../theory/quantities/noise.js';
import type { Support, Theory } from '../../theory/theory.js';
import type { Finding } from '../../agent/audit.js';
import { counted, whole } from '../../views/words.js';
import { objectionTo, repetition } from './chance.js';
import { MOST_FLUKES } from './judgement.js';
import { type Moment, nameIn, type Predictor } from './predictor.js';

/** Amounts that scatter by less than this share of their mean are one amount with noise. */
const MOST_SCATTER = 1 / 3;
/** A reward by chance keeps its ways if no greater share of the steps went none of them. */
const MOST_STRAYS = 0.1;

/** A step, and the rule that speaks of its reward. Both are without the bonuses. */
interface Bill {
  readonly moment: Moment;
  readonly rule: Payoff | undefined;
  readonly due: number;
}

export interface RewardAudit extends Pick<Theory, 'payoffs'> {
  /** What the world paid for reaching its goal, unless the payoffs say so already. */
  readonly goalPayoff?: Payoff & Support;
  readonly right: number;
  readonly findings: readonly Finding[];
}

export function auditRewards(moments: readonly Moment[], predictor: Predictor): RewardAudit {
  const { simulator } = predictor;
  const usual = moments.map((moment): Bill => {
    const { payoff, reward, bonus } = simulator.reward(moment.before, moment.action, moment.counted);
    return { moment: { ...moment, reward: moment.reward - bonus }, rule: payoff, due: reward - bonus };
  });
  const atGoal = usual.filter(({ moment }) => moment.reached);
  const goalRule = atGoal.every(isRight)
    ? undefined
    : { body: [], reward: significant(usualOf(atGoal.map(({ moment }) => moment.reward)), REWARD_DIGITS), ends: true };
  const bills = usual.map((bill) =>
    goalRule && bill.moment.reached ? { ...bill, rule: goalRule, due: goalRule.reward } : bill,
  );
  const byRule = grouped(bills, ({ rule }) => rule);
  const billsWith = (bonus: CompiledPayoff): Bill[] =>
    bills.filter(({ moment }) => bonus.amount(moment.before, moment.action, moment.counted));
  const supported = (rule: Payoff): Payoff & Support => {
    const own = rule.each ? billsWith(new CompiledPayoff(rule, simulator.language)) : (byRule.get(rule) ?? []);
    const stated = withRates(rule, own);
    const right = own.filter((bill) =>
      isRight(rule.ways ? { ...bill, rule: stated, due: stated.reward } : bill),
    ).length;
    return { ...stated, right, wrong: own.length - right };
  };
  return {
    payoffs: simulator.model.payoffs.map(supported),
    goalPayoff: goalRule && supported(goalRule),
    right: bills.filter(isRight).length,
    findings: [...byRule.values()].flatMap((own) => findingIn(own, predictor)),
  };
}

/** The one that most are, or else their mean. */
function usualOf(rewards: readonly number[]): number {
  const middle = median(Float64Array.from(rewards));
  return 2 * rewards.filter((reward) => reward === middle).length > rewards.length ? middle : mean(rewards);
}

/** The step that reaches a goal ends the episode whatever the world says. */
function endsAsStated({ moment, rule }: Bill): boolean {
  return moment.reached || moment.ends === (rule?.ends ?? false);
}

/** Which of its rule's ways the step went, or -1. */
function wayOf({ moment, rule }: Bill): number {
  const isTaken = (way: NonNullable<Payoff['ways']>[number]): boolean =>
    (moment.reached || moment.ends === way.ends) && isAsStated(moment.reward, way);
  return rule?.ways?.findIndex(isTaken) ?? -1;
}

/** With the rates of the record. Where many steps went none of its ways, only the mean is known. */
function withRates(rule: Payoff, bills: readonly Bill[]): Payoff {
  if (!rule.ways || bills.length === 0) return rule;
  const taken = bills.map(wayOf).filter((way) => way >= 0);
  if (taken.length < (1 - MOST_STRAYS) * bills.length) {
    const reward = significant(mean(bills.map(({ moment }) => moment.reward)), REWARD_DIGITS);
    return { ...rule, ways: undefined, reward };
  }
  const ways = rule.ways
    .map((way, place) => ({ ...way, probability: taken.filter((each) => each === place).length / taken.length }))
    .filter(({ probability }) => probability > 0)
    .sort((a, b) => b.probability - a.probability);
  const reward = sumBy(ways, (way) => way.probability * way.reward);
  return { ...rule, ways, reward: significant(reward, REWARD_DIGITS) };
}

function chanceFindings(bills: readonly Bill[], predictor: Predictor): Finding[] {
  const moments = bills.map(({ moment }) => moment);
  const trials = bills.map((bill) => {
    const { moment } = bill;
    return { moment, came: wayOf(bill) === 0, changes: [{ added: true, atom: moment.action }], rivals: [] };
  });
  const objection = objectionTo(trials, moments, predictor);
  const { action } = bills[0].rule!;
  const subject = action && !isProcess({ action }) ? nameIn(indicatorOf(action)) : 'a step';
  const text = `What ${subject} brings is put down to chance, but ${objection}.`;
  return objection ? [{ kind: 'reward', stalls: true, text }] : [];
}

function isRight(bill: Bill): boolean {
  if (bill.rule?.ways) return wayOf(bill) === 0;
  return endsAsStated(bill) && isAsStated(bill.moment.reward, { payoff: bill.rule, reward: bill.due });
}

/** Of the steps of one rule. */
function findingIn(bills: readonly Bill[], predictor: Predictor): Finding[] {
  const wrong = bills.filter((bill) => !isRight(bill) && wayOf(bill) < 0);
  const { amount, ways } = bills[0].rule ?? {};
  if (ways && wrong.length === 0) return chanceFindings(bills, predictor);
  if (amount && !isExact([amount.tolerance]) && wrong.length <= MOST_FLUKES * bills.length) {
    const text = `A reward counts as predicted within ${amount.tolerance} of its formula.`;
    return [{ kind: 'reward', stalls: false, text }];
  }
  if (wrong.length === 0) return [];
  const { moment, rule } = wrong.at(-1)!;
  const moments = bills.map((bill) => bill.moment);
  const rewards = Float64Array.from(moments, ({ reward }) => reward);
  const [low, high] = extent(rewards);
  const { repeats, differ } = repetition(moments, (place) => rewards[place]);
  const isNoise =
    rule !== undefined &&
    !amount &&
    bills.every(endsAsStated) &&
    low * high > 0 &&
    Math.hypot(deviation(rewards), mean(rewards) - rule.reward) <= MOST_SCATTER * Math.abs(rule.reward) &&
    (differ || repeats === 0);
  if (isNoise) {
    const range = `from ${significant(low, REWARD_DIGITS)} to ${significant(high, REWARD_DIGITS)}`;
    return [
      {
        kind: 'reward',
        stalls: false,
        text: `The reward that is stated as ${rule.reward} varies ${range}, for no known cause.`,
      },
    ];
  }
  const opening = rule
    ? `Where a reward ${amount ? 'by formula' : ways ? 'by chance' : `of ${rule.reward}`}${rule.ends ? ' and the end are' : ' is'} predicted, ${whole(wrong.length)} of ${counted(bills.length, 'step')} went otherwise`
    : `A reward or an ending came with no known cause in ${counted(wrong.length, 'step')}`;
  const brought = `brought ${significant(moment.reward, REWARD_DIGITS)}${moment.ends ? ' and ended the episode' : ''}`;
  return [
    {
      kind: 'reward',
      stalls: true,
      text: `${opening}. At step ${moment.number}, ${predictor.textOf(moment.action)} ${brought}.`,
    },
  ];
}
