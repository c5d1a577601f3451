// A planner takes any number that its laws allow. The one farthest from their thresholds is the safest.
import type { Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isQuantity } from '../../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Planning } from '../planning.js';
import type { Dials } from './dials.js';

/** Plans to a goal of plain facts, in a world whose actions take numbers. */
export class Centring implements Faculty {
  constructor(
    private readonly planning: Planning,
    private readonly dials: readonly Dials[],
  ) {}

  begin(): void {
    this.planning.begin();
  }

  observe(experience: Experience, outlook: Outlook): void {
    this.planning.observe(experience, outlook);
  }

  pursue(outlook: Outlook): Choice | undefined {
    const { offered, goal, signature } = outlook;
    if (
      offered ||
      goal.length === 0 ||
      goal.some(({ predicate }) => signature.perceived.get(predicate)?.some(isQuantity))
    )
      return undefined;
    const choice = this.planning.pursue(outlook);
    const dials = this.dials.find(({ predicate }) => predicate === choice?.action.predicate);
    return choice && dials ? { ...choice, action: centred(choice.action, dials, outlook) } : choice;
  }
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
