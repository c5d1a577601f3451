import { indicatorOf } from '../../logic/term.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import type { Senses } from '../../theory/noise/senses.js';
import type { Choice, Outlook } from './faculty.js';
import { anyAction } from './actions.js';

const MOST_LOOKS = 2;
/** Actions drawn in search of one that does nothing. */
const DRAWS = 12;
/** Before a kind of step has been tried, it counts as one that changed so many facts. */
const FIRST_GUESS = { repeat: 0, other: 3 };
/** A repeat seldom undoes its own work, so another action must have stirred so many facts fewer. */
const REPEAT_MARGIN = 0.5;

/**
 * Where facts are misperceived, one look cannot tell a change from a slip of the senses, and the next action may undo it.
 * So after a step whose outcome is in doubt, the agent first does something that should change nothing, and looks again.
 * The laws may be wrong about what that is, so it goes by how much each kind of step has been seen to stir.
 */
export class SecondLook {
  private readonly stirs = new Map<string, { facts: number; steps: number }>();
  private looks = 0;

  constructor(private readonly senses: Senses) {}

  /** The outlook is the one in which the action was taken. Call it before the step joins the trail. */
  observe(action: Atom, outlook: Outlook, earlier: State, seen: State): void {
    if (this.senses.lag === 0) return;
    const kind = kindOf(action, outlook);
    const { facts, steps } = this.stirOf(kind);
    this.stirs.set(kind, { facts: facts + seen.minus(earlier).length + earlier.minus(seen).length, steps: steps + 1 });
  }

  /** The choice, or a pause before it. */
  before(choice: Choice | undefined, outlook: Outlook): Choice | undefined {
    const { trail, offered } = outlook;
    const last = trail.actions.at(-1);
    if (
      !choice ||
      !last ||
      this.senses.lag === 0 ||
      this.looks++ >= MOST_LOOKS ||
      !mayUndo(choice.action, this.senses.doubtsIn(trail), outlook)
    ) {
      this.looks = 0;
      return choice;
    }
    const drawn = Array.from({ length: DRAWS }, () => anyAction(outlook)!);
    const stirs = [...(offered ? [] : [last]), ...drawn].map((action) => {
      const { facts, steps } = this.stirOf(kindOf(action, outlook));
      return { action, mean: facts / steps + (action === last ? 0 : REPEAT_MARGIN) };
    });
    const { action } = stirs.reduce((a, b) => (b.mean < a.mean ? b : a));
    return { action, purpose: 'experiment', reason: 'to look again, since its senses may have erred' };
  }

  private stirOf(kind: string): { facts: number; steps: number } {
    return this.stirs.get(kind) ?? { facts: FIRST_GUESS[kind.startsWith('repeat') ? 'repeat' : 'other'], steps: 1 };
  }
}

/** Where it cannot, the look after it settles the doubts as well as a pause would. */
function mayUndo(action: Atom, doubts: readonly Atom[], { simulator }: Outlook): boolean {
  const { laws } = simulator.model;
  const own = laws.filter((law) => indicatorOf(law.action) === action.predicate);
  const mayChange = ({ predicate, row }: Atom): boolean =>
    own.length === 0
      ? action.row.length === 0 || row.some((symbol) => action.row.includes(symbol))
      : own.some(({ adds, deletes }) => [...adds, ...deletes].some((fact) => indicatorOf(fact) === predicate));
  return doubts.some(mayChange);
}

/** Which action it is, whether it repeats the last, and else whether it is expected to change nothing. */
function kindOf(action: Atom, { trail, state, simulator }: Outlook): string {
  const last = trail.actions.at(-1);
  const isRepeat = last !== undefined && atomHash(last) === atomHash(action);
  return `${isRepeat ? 'repeat' : 'other'} ${action.predicate} ${isRepeat || simulator.next(state, action).hash === state.hash}`;
}
