// Means-ends analysis: what each action of a plan is there for. A change is a goal of its action if, were it undone,
// a later action would miss its own goals, or the plan its end. That asks nothing of the laws but to be run.
import type { Plan } from './planner.js';
import { State, type Atom } from './state.js';

export interface Change {
  readonly fact: Atom;
  /** False for a fact that must go. */
  readonly added: boolean;
}

export interface Purpose {
  readonly action: Atom;
  /** The facts that it must add or, if there are none, those that it must delete. */
  readonly goals: readonly Change[];
  /** The places in the plan of the actions that rely on it. */
  readonly serves: readonly number[];
}

/** Without a goal, the plan is one to a payoff, and all that its last action changes is wanted. */
export function purposesOf({ actions, states, simulator }: Plan, goal: readonly Atom[]): Purpose[] {
  const last = actions.length - 1;
  const [needed, wanted] = [[] as Change[][], State.of(goal)];
  const payoff = last >= 0 && goal.length === 0 && simulator.payoff(states[last], actions[last], states[last + 1]);

  const succeeds = (step: number, before: State): boolean => {
    const after = simulator.next(before, actions[step]);
    if (step === last && payoff && simulator.payoff(before, actions[step], after) !== payoff) return false;
    return needed[step].every((change) => isMade(change, after));
  };

  /** The later steps that need a change while it lasts. The plan's end counts as one more. */
  const usersOf = (change: Change, step: number): number[] => {
    const users: number[] = [];
    let later = step + 1;
    for (; later <= last && isMade(change, states[later]); later++) {
      if (!succeeds(later, undone(change, states[later]))) users.push(later);
    }
    const isWanted = goal.length === 0 ? step === last : change.added && wanted.has(change.fact);
    return later > last && isMade(change, states[later]) && isWanted ? [...users, later] : users;
  };

  const purposes: Purpose[] = [];
  for (let step = last; step >= 0; step--) {
    const changes = [
      ...states[step + 1].minus(states[step]).map((fact) => ({ fact, added: true })),
      ...states[step].minus(states[step + 1]).map((fact) => ({ fact, added: false })),
    ];
    const users = changes.map((change) => usersOf(change, step));
    needed[step] = changes.filter((_, i) => users[i].length > 0);
    const gains = needed[step].filter(({ added }) => added);
    const serves = [...new Set(users.flat())].filter((user) => user <= last).sort((a, b) => a - b);
    purposes[step] = { action: actions[step], goals: gains.length > 0 ? gains : needed[step], serves };
  }
  return purposes;
}

function isMade({ fact, added }: Change, state: State): boolean {
  return state.has(fact) === added;
}

function undone({ fact, added }: Change, state: State): State {
  return added ? state.changed([], [fact]) : state.changed([fact]);
}
