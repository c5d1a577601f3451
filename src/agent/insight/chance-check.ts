// A law that holds only at some rate may hide a cause. Chance is believed once one action in one state has gone two ways.
import { increment } from '../../logic/collections.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf } from '../../logic/term.js';
import { atomHash, literalOf, type Atom } from '../../planning/state.js';
import type { Experience } from '../../theory/laws/experience.js';
import { isEntity } from '../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from './faculty.js';
import { everyAction } from './actions.js';

/** Tries on one object in one episode. Three failures in a row are unlikely at the rates that laws have. */
const TRIES_EACH = 3;
/** Tries of one kind of action, after which its rate is left to stand. */
const MOST_TRIES = 90;
const MOST_ACTIONS = 500;

export class ChanceCheck implements Faculty {
  settled = true;
  /** For this episode: how each action went in each state, and how often it was tried here. */
  private readonly outcomes = new Map<number, number>();
  private readonly tries = new Map<number, number>();
  /** By `name/arity`. Infinite for an action that has gone two ways. */
  private readonly spent = new Map<string, number>();

  begin(): void {
    this.outcomes.clear();
    this.tries.clear();
  }

  observe({ trail, time, action }: Experience, outlook: Outlook): void {
    const [key, outcome] = [trail.states[time].hash + atomHash(action), trail.states[time + 1].hash];
    if ((this.outcomes.get(key) ?? outcome) !== outcome) this.spent.set(action.predicate, Infinity);
    this.outcomes.set(key, outcome);
    const doubted = this.doubted(outlook);
    this.settled = doubted.size === 0;
    if (!doubted.has(action.predicate)) return;
    this.tries.set(atomHash(action), this.triesOf(action) + 1);
    increment(this.spent, action.predicate);
  }

  experiment(outlook: Outlook): Choice | undefined {
    const { state, simulator, choices, offered, random } = outlook;
    const doubted = this.doubted(outlook);
    if (doubted.size === 0) return undefined;
    const all = offered ?? everyAction(new Map([...choices].filter(([name]) => doubted.has(name))), MOST_ACTIONS) ?? [];
    const open = all.filter(
      (action) =>
        doubted.has(action.predicate) &&
        this.triesOf(action) < TRIES_EACH &&
        simulator.prospects(state, action).length > 1,
    );
    if (open.length === 0) return undefined;
    const action = open.find((each) => this.outcomes.has(state.hash + atomHash(each))) ?? random.pick(open);
    const words = printTerm(literalOf(action, simulator.language.symbols));
    return { action, purpose: 'experiment', reason: `to see whether ${words} works by chance, or for a reason` };
  }

  private triesOf(action: Atom): number {
    return this.tries.get(atomHash(action)) ?? 0;
  }

  /** The actions on objects whose laws have a rate. Where things are out of sight, no two states are known to be the same. */
  private doubted({ theory, signature }: Outlook): Set<string> {
    const chancy = signature.partial
      ? []
      : theory.laws.filter(({ chance }) => chance).map(({ action }) => indicatorOf(action));
    return new Set(
      chancy.filter((name) => signature.actions.get(name)?.some(isEntity) && (this.spent.get(name) ?? 0) < MOST_TRIES),
    );
  }
}
