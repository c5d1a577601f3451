// What the whole theory keeps getting wrong, kind by kind, whichever action or process is to blame.
import { grouped, memo } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import type { Row } from '../../planning/facts.js';
import { effectsOf, type Law, type Payoff } from '../../planning/model.js';
import { isAsStated } from '../../planning/simulator.js';
import { kindOf, type Change } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Survey } from '../laws/inquiry.js';
import { byEffect, hasPaid } from '../laws/credence.js';
import type { Sort } from '../laws/signature.js';
import { shiftsIn, type Shift } from '../quantities/shifts.js';

/** Rewards with more values than this are measurements. */
const MOST_REWARDS = 8;
const FEW_PAYOFFS = 3;

/** Something that happens in some steps. */
export interface Target {
  readonly key: string;
  /** Unless it is a reward. */
  readonly predicate?: string;
  /** Of the rows. */
  readonly sorts: readonly Sort[];
  /** For each step, what it happened to, and what the laws allowed it to happen to. */
  readonly happened: readonly (readonly Row[])[];
  readonly allowed: readonly (readonly Row[])[];
  /** For each of those, the place of the law that allowed it. */
  readonly grounds?: readonly (readonly number[])[];
  /** For each step, what a number became. */
  readonly amounts?: readonly (readonly NewAmount[])[];
  readonly misses: number;
  readonly rules: readonly (Law | Payoff)[];
}

export interface NewAmount {
  readonly row: Row;
  readonly old: number;
  readonly value: number;
}

const KNOWN = new WeakMap<Survey['simulator'], { count: number; steps: Experience[]; targets: Target[] }>();

/** The steps that were really taken, and each kind of change and of reward in them. */
export function targetsOf(survey: Survey): { steps: Experience[]; targets: Target[] } {
  const steps = survey.inquiries
    .flatMap(({ evidence }) => evidence)
    .filter(({ trail, time, action }) => trail.actions[time] === action);
  const count = survey.steps;
  if (KNOWN.get(survey.simulator)?.count !== count) KNOWN.delete(survey.simulator);
  return memo(KNOWN, survey.simulator, () => ({
    count,
    steps,
    targets: [...changeTargets(steps, survey), ...rewardTargets(steps, survey)],
  }));
}

/** For each number of each quantity that is among the targets, that it or its change was above the mean, and that a reward was higher than was due. */
export function risesOf(
  steps: readonly Experience[],
  targets: readonly Target[],
  { simulator, comparison }: Survey,
): Target[] {
  const ofReadings = [...comparison.quantities.values()].flatMap((quantity) => {
    const target = targets.find(({ key }) => key === kindOf({ added: true, atom: quantity }));
    const watch = {
      quantity,
      isFunction: true,
      tolerances: [],
      gauged: comparison.noise.gauged(quantity),
      symbols: comparison.symbols,
      partial: true,
    };
    const shifts = target?.misses ? steps.map((step) => shiftsIn(step, watch)) : [];
    const misses = shifts.filter((own, i) => {
      const due = own.length > 0 ? simulator.next(steps[i].before, steps[i].action) : undefined;
      return own.some(({ atom }) => !comparison.has(due!, atom));
    }).length;
    const allowed = shifts.map((own, i) => [...own.map(({ atom }) => atom.row), ...target!.allowed[i]]);
    const grounds = shifts.map((own, i) => [...own.map(() => -1), ...target!.grounds![i]]);
    return (shifts.flat()[0]?.reading.values.flat() ?? []).flatMap((_, k) => {
      const valueOf = ({ reading }: Shift): number => reading.values.flat()[k];
      return [valueOf, (shift: Shift) => valueOf(shift) - shift.old!.values.flat()[k]].map((sizeOf, way): Target => {
        const usual = mean(shifts.flat().map(sizeOf));
        const happened = shifts.map((own) => own.flatMap((shift) => (sizeOf(shift) > usual ? [shift.atom.row] : [])));
        const amountOf = (shift: Shift): NewAmount => ({
          row: shift.atom.row,
          old: shift.old!.values.flat()[k],
          value: valueOf(shift),
        });
        const amounts = way === 0 ? shifts.map((own) => own.map(amountOf)) : undefined;
        return { ...target!, key: `${target!.key} ${k} ${way}`, happened, allowed, grounds, amounts, misses };
      });
    });
  });
  const surpluses = steps.map(({ before, action, after, reward, reached }) => {
    const stated = simulator.reward(before, action, after);
    return reached || isAsStated(reward, stated) ? 0 : reward - stated.reward;
  });
  const happened = surpluses.map((surplus): Row[] => (surplus > 0 ? [[]] : []));
  const amounts = steps.map(({ reward, ends }) => (ends ? [] : [{ row: [], old: 0, value: reward }]));
  // A long list may be right so far, and only restate a formula.
  const isList = simulator.model.payoffs.filter(({ ends }) => !ends).length > FEW_PAYOFFS;
  const misses = (isList ? steps.map(({ reward }) => reward) : surpluses).filter(Boolean).length;
  return [
    ...ofReadings,
    { key: 'reward', sorts: [], happened, allowed: steps.map(() => []), amounts, misses, rules: [] },
  ];
}

/** The cases of a law that has not paid count as missed. */
function changeTargets(steps: readonly Experience[], { simulator, comparison, errorBits }: Survey): Target[] {
  const { laws } = simulator.model;
  // One short law with few cases is only young.
  const doubtful = byEffect(laws).flatMap((own) => (own.length > 1 || own[0].body.length > 2 ? own : []));
  const unpaid = new Set(doubtful.filter((law) => !hasPaid(law)));
  if (laws.every(({ chance }) => !chance) && errorBits === 0 && unpaid.size === 0) return [];
  const seen = steps.map((step) => {
    const firings = simulator.allFirings(step.before, step.action, step.after);
    const changesBy = (arePaid: boolean): (Change & { law: Law })[] =>
      firings
        .filter(({ law }) => unpaid.has(law) !== arePaid)
        .flatMap(({ law, added, deleted }) => [
          ...added.map((atom) => ({ added: true, atom, law })),
          ...deleted.map((atom) => ({ added: false, atom, law })),
        ]);
    const errors = comparison.differences(step, simulator.next(step.before, step.action));
    const restated = changesBy(false).filter(
      ({ added, atom }) => step.before.has(atom) !== added && !comparison.quantities.has(atom.predicate),
    );
    return {
      due: changesBy(true),
      changes: comparison.differences(step, step.before),
      missed: errors.map(({ atom }) => atom.predicate),
      restated: restated.map(kindOf),
    };
  });
  const kinds = grouped(
    seen.flatMap(({ changes }) => changes),
    kindOf,
  );
  return [...kinds].map(([key, [{ atom }]]) => {
    const rowsOf = (changes: readonly Change[]): Row[] =>
      changes.flatMap((change) => (kindOf(change) === key ? [change.atom.row] : []));
    return {
      key,
      predicate: atom.predicate,
      sorts: comparison.signature.perceived.get(atom.predicate)!,
      happened: seen.map(({ changes }) => rowsOf(changes)),
      allowed: seen.map(({ due }) => rowsOf(due)),
      grounds: seen.map(({ due }) => due.flatMap((change) => (kindOf(change) === key ? laws.indexOf(change.law) : []))),
      misses: seen.filter(({ missed, restated }) => missed.includes(atom.predicate) || restated.includes(key)).length,
      rules: laws.filter((law) => effectsOf(law).includes(atom.predicate)),
    };
  });
}

/** The same for the steps and things of which the same laws allowed it. */
export function verdictOn({ allowed, grounds }: Target, step: number, isAbout: (row: Row) => boolean): number {
  return sumBy(new Set(allowed[step].flatMap((row, k) => (isAbout(row) ? grounds![step][k] : []))), (law) => 2 ** law);
}

/** The steps in which it happened to something that the action did not name. */
export function asideIn({ happened }: Target, steps: readonly Experience[]): Experience[] {
  return steps.filter(({ action }, i) => happened[i].some((row) => !row.some((each) => action.row.includes(each))));
}

function rewardTargets(steps: readonly Experience[], { simulator }: Survey): Target[] {
  const keyOf = ({ reward = 0, ends = false }: Partial<Payoff> = {}): string => `${reward} ${ends}`;
  const paid = steps.map((step) => (step.reached ? undefined : keyOf({ reward: step.reward, ends: step.ends })));
  const kinds = [...new Set(paid)].filter((key) => key !== undefined);
  if (kinds.length < 2 || kinds.length > MOST_REWARDS) return [];
  const due = steps.map(({ before, action, after }) => keyOf(simulator.payoff(before, action, after)));
  return kinds.map((key) => ({
    key,
    sorts: [],
    happened: paid.map((each) => (each === key ? [[]] : [])),
    allowed: steps.map(() => []),
    misses: paid.filter((each, i) => each === key && due[i] !== key).length,
    rules: simulator.model.payoffs,
  }));
}
