// Where the likeliest future holds no plan, one that is drawn by the chances may. Such a plan serves for one step.
import { Budget } from '../../logic/budget.js';
import { cheapest, indices } from '../../logic/collections.js';
import { indicatorOf, type Literal } from '../../logic/term.js';
import { planFor } from '../../planning/aims.js';
import type { Law } from '../../planning/model.js';
import type { Atom, State } from '../../planning/state.js';
import { isQuantity } from '../../theory/laws/signature.js';
import { idleAction } from './actions.js';
import { expectedReward } from './expected-payoff.js';
import type { Outlook } from './faculty.js';

/** The work for one future. */
const EFFORT = 1_500_000;
/** The draws that may fail in a row before it skips any, and stops waiting. */
const SURE_DRAWS = 8;
/** The states from which readings are drawn. */
const MOST_PAST = 100;
const IDLE_DRAWS = 8;

export class DrawnFutures {
  private readonly past: State[] = [];
  private misses = 0;
  private hasServed = false;

  remember(state: State): void {
    if (this.past.push(state) > MOST_PAST) this.past.shift();
  }

  tryOne(outlook: Outlook): { actions?: readonly Atom[]; spent: number } {
    const { simulator, state, choices, offered, goal, random } = outlook;
    if (!isUncertain(outlook) || !random.chance(SURE_DRAWS / (1 + this.misses))) return { spent: 0 };
    const future = { seed: random.int(2 ** 30), past: [...this.past, state] };
    const budget = new Budget(EFFORT);
    const plan = planFor(simulator, { state, choices, offered, goal, future }, budget);
    this.misses = plan ? 0 : this.misses + 1;
    this.hasServed ||= plan !== undefined;
    // Where such futures have held plans before, a better moment may come.
    const isPatient = !plan && this.hasServed && this.misses <= SURE_DRAWS;
    return { actions: isPatient ? waitingIn(outlook) : plan?.actions, spent: budget.spent };
  }
}

/** One action that does nothing and costs least, if a few draws find one. */
function waitingIn(outlook: Outlook): Atom[] | undefined {
  const idle = indices(IDLE_DRAWS).flatMap(() => idleAction(outlook.state, outlook) ?? []);
  return idle.length > 0 ? [cheapest(idle, (action) => -expectedReward(action, outlook))] : undefined;
}

/** Whether a law has a chance, or takes a reading away and gives none. */
function isUncertain({ simulator, signature }: Outlook): boolean {
  const isBlurred = (fact: Literal, { adds }: Law): boolean =>
    signature.perceived.get(indicatorOf(fact))!.every(isQuantity) &&
    !adds.some((each) => indicatorOf(each) === indicatorOf(fact));
  return simulator.model.laws.some((law) => law.chance || law.deletes.some((fact) => isBlurred(fact, law)));
}
