// A planner takes any number that its laws allow. The one farthest from their thresholds is the safest.
import { indices } from '../../../logic/collections.js';
import { argsOf, indicatorOf, variablesOf, type Variable } from '../../../logic/term.js';
import type { Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isQuantity } from '../../../theory/laws/signature.js';
import { isRestless } from '../control/faculty.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { Planning } from '../planning.js';
import type { Dials } from './dials.js';

const SETTINGS = 48;

/** Plans to a goal of plain facts or a reward, in a world whose actions take numbers. */
export class Centring implements Faculty {
  /** With the few stops of each range, and with many settings, for what only a narrow stretch of it does. */
  private readonly planners: readonly Planning[];

  constructor(
    private readonly dials: readonly Dials[],
    plays: boolean,
  ) {
    this.planners = [new Planning(plays), new Planning(plays)];
  }

  begin(): void {
    for (const planner of this.planners) planner.begin();
  }

  observe(experience: Experience, outlook: Outlook): void {
    for (const planner of this.planners) planner.observe(experience, outlook);
  }

  pursue(outlook: Outlook): Choice | undefined {
    const { offered, goal, signature, simulator } = outlook;
    // A reward by formula, or readings that never rest, leave no one stretch to aim at.
    const hasAim = goal.length > 0 || !(simulator.model.payoffs.some(({ amount }) => amount) || isRestless(outlook));
    if (offered || !hasAim || goal.some(({ predicate }) => signature.perceived.get(predicate)?.some(isQuantity)))
      return undefined;
    const [coarse, fine] = this.planners;
    const choice = coarse.pursue(outlook) ?? fine.pursue({ ...outlook, choices: finerChoices(this.dials, outlook) });
    const dials = this.dials.find(({ predicate }) => predicate === choice?.action.predicate);
    return choice && dials
      ? { ...choice, action: centred(choice.action, dials, outlook, choice.plan?.length === 0) }
      : choice;
  }
}

/** The arguments that the laws ask about share the settings. Each is spread evenly, and set to the readings too. */
function finerChoices(all: readonly Dials[], outlook: Outlook): Outlook['choices'] {
  const { laws, payoffs } = outlook.simulator.model;
  const finer = all.flatMap((dials) => {
    const rules = [...laws, ...payoffs].filter(({ action }) => action && indicatorOf(action) === dials.predicate);
    const numeric = [...dials.spans.keys()].filter((i) => dials.spans[i][1] > 0);
    const asked = numeric.filter((i) =>
      rules.some(({ action, body }) => variablesOf(body).has((argsOf(action!)[i] as Variable).name)),
    );
    const [varied, first] = [asked.length > 0 ? asked : numeric, dials.sampled(outlook)];
    if (!first) return [];
    const count = Math.ceil(SETTINGS ** (1 / varied.length));
    const spread = indices(count).map((i) => {
      const drawn = dials.any(outlook.random);
      return dials.ranges.map(([low, high], k) =>
        dials.spans.some(([start]) => start === k) ? low + ((i + 0.5) * (high - low)) / count : drawn[k],
      );
    });
    const actions = [...dials.aimedAtReadings(first, outlook).slice(0, count), ...spread].map((each) =>
      dials.set(first, each),
    );
    const choices = dials
      .choicesAmong(actions, outlook)
      .map((own, i) => (numeric.includes(i) && !varied.includes(i) ? own.slice(0, 1) : own));
    return [[dials.predicate, choices] as const];
  });
  return new Map([...outlook.choices, ...finer]);
}

/**
 * The action with each number moved to the middle of the stretch in which the laws predict the very same state. Of the
 * last state of a plan, only the goal and the reward matter.
 */
export function centred(action: Atom, dials: Dials, { simulator, state, goal }: Outlook, isLast = false): Atom {
  const outcomeOf = (each: Atom): string => {
    const next = simulator.next(state, each);
    return [
      isLast ? goal.every((fact) => next.has(fact)) : next.hash,
      simulator.reward(state, each, next).reward,
    ].join();
  };
  const outcome = outcomeOf(action);
  const isSame = (other: Atom): boolean => outcomeOf(other) === outcome;
  return dials.ranges.reduce((best, range, i) => {
    const setting = dials.settingOf(best);
    const [low, high] = range.map((end) => dials.edge(best, setting.with(i, end), isSame)[i]);
    const middle = dials.set(best, setting.with(i, (low + high) / 2));
    return isSame(middle) ? middle : best;
  }, action);
}
