// A planner takes any number that its laws allow. The one farthest from their thresholds is the safest.
import { indices } from '../../../logic/collections.js';
import type { Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isQuantity } from '../../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { Planning } from '../planning.js';
import type { Dials } from './dials.js';

const SETTINGS = 48;

/** Plans to a goal of plain facts, in a world whose actions take numbers. */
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
    const { offered, goal, signature } = outlook;
    if (
      offered ||
      goal.length === 0 ||
      goal.some(({ predicate }) => signature.perceived.get(predicate)?.some(isQuantity))
    )
      return undefined;
    const [coarse, fine] = this.planners;
    const choice = coarse.pursue(outlook) ?? fine.pursue({ ...outlook, choices: finerChoices(this.dials, outlook) });
    const dials = this.dials.find(({ predicate }) => predicate === choice?.action.predicate);
    return choice && dials ? { ...choice, action: centred(choice.action, dials, outlook) } : choice;
  }
}

/** The first number is spread evenly, and any others are drawn. */
function finerChoices(all: readonly Dials[], outlook: Outlook): Outlook['choices'] {
  const finer = all.map((dials) => {
    const [[low, high]] = dials.ranges;
    const actions = indices(SETTINGS).flatMap((i) => {
      const action = dials.sampled(outlook);
      return action
        ? dials.set(action, dials.settingOf(action).with(0, low + ((i + 0.5) * (high - low)) / SETTINGS))
        : [];
    });
    return [dials.predicate, dials.choicesAmong(actions, outlook)] as const;
  });
  return new Map([...outlook.choices, ...finer]);
}

/** The action with each number moved to the middle of the stretch in which the laws predict the very same state. */
export function centred(action: Atom, dials: Dials, { simulator, state }: Outlook): Atom {
  const outcome = simulator.next(state, action).hash;
  const isSame = (other: Atom): boolean => simulator.next(state, other).hash === outcome;
  return dials.ranges.reduce((best, range, i) => {
    const setting = dials.settingOf(best);
    const [low, high] = range.map((end) => dials.edge(best, setting.with(i, end), isSame)[i]);
    const middle = dials.set(best, setting.with(i, (low + high) / 2));
    return isSame(middle) ? middle : best;
  }, action);
}
