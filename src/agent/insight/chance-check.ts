// A law that holds only at some rate may hide a cause: in the thing, or in how long things have stood.
import { increment } from '../../logic/collections.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import { atomHash, literalOf, type Atom } from '../../planning/state.js';
import type { Experience } from '../../theory/laws/experience.js';
import { isEntity } from '../../theory/laws/signature.js';
import { durationOf, everyAction, idleAction } from './actions.js';
import type { Choice, Faculty, Outlook } from './faculty.js';

/** Tries on one object in one episode. Three failures in a row are unlikely at the rates that laws have. */
const TRIES_EACH = 3;
/** Tries of one kind of action, after which its rate is left to stand. */
const MOST_TRIES = 90;
/** Tries after a pause go on until the rate lets one expect so many successes. */
const TIMED_SUCCESSES = 12;
/** It is done after so many steps with no such try, since the state for one may come only now and then. */
const PATIENCE = 25;
const MOST_ACTIONS = 500;

export class ChanceCheck implements Faculty {
  settled = true;
  /** For this episode: how each action went in each state, and how often it was tried here. */
  private readonly outcomes = new Map<number, number>();
  private readonly tries = new Map<number, number>();
  /** By `name/arity`: the tries at once, which end when the action has gone two ways, and those after a pause. */
  private readonly repeats = new Map<string, number>();
  private readonly timed = new Map<string, number>();
  /** The steps to wait before the next try. */
  private pause?: number;
  private sinceTimedTry = Infinity;

  begin(): void {
    this.outcomes.clear();
    this.tries.clear();
    this.pause = undefined;
  }

  observe({ trail, time, action }: Experience, outlook: Outlook): void {
    const [key, outcome] = [trail.states[time].hash + atomHash(action), trail.states[time + 1].hash];
    if ((this.outcomes.get(key) ?? outcome) !== outcome) this.repeats.set(action.predicate, Infinity);
    this.outcomes.set(key, outcome);
    const doubted = this.unrepeated(outlook);
    this.settled = doubted.size === 0 && ++this.sinceTimedTry > PATIENCE;
    if (!doubted.has(action.predicate)) return;
    increment(this.tries, atomHash(action));
    increment(this.repeats, action.predicate);
  }

  experiment(outlook: Outlook): Choice | undefined {
    return this.repeat(outlook) ?? this.tryAfterPause(outlook);
  }

  private repeat(outlook: Outlook): Choice | undefined {
    const open = uncertain(this.unrepeated(outlook), outlook).filter(
      (action) => (this.tries.get(atomHash(action)) ?? 0) < TRIES_EACH,
    );
    if (open.length === 0) return undefined;
    const action = open.find((each) => this.outcomes.has(outlook.state.hash + atomHash(each)));
    return experimentOn(action ?? outlook.random.pick(open), 'works by chance, or for a reason', outlook);
  }

  private tryAfterPause(outlook: Outlook): Choice | undefined {
    const isOpen = ({ action, chance }: Law): boolean =>
      (this.timed.get(indicatorOf(action)) ?? 0) < Math.min(MOST_TRIES, TIMED_SUCCESSES / chance!.probability);
    const [action] = outlook.random.shuffled(uncertain(actionsOf(chancyLaws(outlook).filter(isOpen)), outlook));
    const idle = action && idleAction(outlook.state, outlook);
    if (!idle) return undefined;
    this.sinceTimedTry = 0;
    this.pause ??= durationOf(outlook.random) - 1;
    const choice = experimentOn(action, 'depends on how long it waits', outlook);
    if (this.pause-- > 0) return { ...choice, action: idle };
    this.pause = undefined;
    increment(this.timed, action.predicate);
    return choice;
  }

  /** The actions on objects that have a rate, and have not yet gone two ways. */
  private unrepeated(outlook: Outlook): Set<string> {
    const isOpen = (name: string): boolean =>
      (outlook.signature.actions.get(name)?.some(isEntity) ?? false) && (this.repeats.get(name) ?? 0) < MOST_TRIES;
    return new Set([...actionsOf(chancyLaws(outlook))].filter(isOpen));
  }
}

/** Where things are out of sight, no two states are known to be the same. */
function chancyLaws({ theory, signature }: Outlook): Law[] {
  return signature.partial ? [] : theory.laws.filter(({ chance }) => chance);
}

function actionsOf(laws: readonly Law[]): Set<string> {
  return new Set(laws.map(({ action }) => indicatorOf(action)));
}

/** Those of these kinds that may go more than one way here. */
function uncertain(kinds: ReadonlySet<string>, { state, simulator, choices, offered }: Outlook): Atom[] {
  if (kinds.size === 0) return [];
  const all = offered ?? everyAction(new Map([...choices].filter(([name]) => kinds.has(name))), MOST_ACTIONS) ?? [];
  return all.filter(
    (action) =>
      kinds.has(action.predicate) &&
      simulator.firings(state, action).some(({ law }) => law.chance) &&
      simulator.prospects(state, action, undefined, 2).length > 1,
  );
}

function experimentOn(action: Atom, question: string, { simulator }: Outlook): Choice {
  const words = printTerm(literalOf(action, simulator.language.symbols));
  return { action, purpose: 'experiment', reason: `to see whether ${words} ${question}` };
}
