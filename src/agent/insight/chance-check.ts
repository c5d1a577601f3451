// A law that holds only at some rate may hide a cause: in the thing, or in how long things have stood.
import { cheapest, increment } from '../../logic/collections.js';
import { callsIn } from '../../logic/goals.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import { atomHash, literalOf, type Atom } from '../../planning/state.js';
import { predicateOf } from '../../theory/edition.js';
import { isEntity } from '../../theory/laws/signature.js';
import type { Support } from '../../theory/theory.js';
import { anyAction, durationOf, everyAction, idleAction, isIdle } from './actions.js';
import type { Choice, Faculty, Outlook } from './faculty.js';

/** Tries on one object in one episode. Three failures in a row are unlikely at the rates that laws have. */
const TRIES_EACH = 3;
/** Tries of one kind of action, after which its rate is left to stand. */
const MOST_TRIES = 90;
/** Tries at once, and tries after a pause, each go on until the rate lets one expect so many successes. */
const SUCCESSES = 12;
/** It is done after so many steps with no such try, since the state for one may come only now and then. */
const PATIENCE = 25;
/** Tries that tell a rate within five points. */
const MEASURED = 400;
/** The steps at random, in every other episode and in all. */
const ROAMING = { each: 30, all: 200 };
const MOST_ACTIONS = 500;

export class ChanceCheck implements Faculty {
  settled = true;
  /** How often each action was tried in this episode. */
  private readonly tries = new Map<number, number>();
  /** By `name/arity`: the tries at once, those after a pause, and those that only measure. */
  private readonly repeats = new Map<string, number>();
  private readonly timed = new Map<string, number>();
  private readonly measured = new Map<string, number>();
  /** The steps to wait before the next try, and what fills them, since that may be what counts. */
  private pause?: { steps: number; filler: Atom };
  private sinceTry = Infinity;
  private episodes = 0;
  private roamed = 0;

  constructor(private readonly hasStepsToSpare: () => boolean) {}

  begin(): void {
    this.tries.clear();
    this.pause = undefined;
    this.episodes++;
  }

  observe(): void {
    this.settled = ++this.sinceTry > PATIENCE;
  }

  experiment(outlook: Outlook): Choice | undefined {
    return this.repeat(outlook) ?? this.tryAfterPause(outlook) ?? this.measure(outlook) ?? this.stray(outlook);
  }

  private repeat(outlook: Outlook): Choice | undefined {
    const triesOf = (action: Atom): number => this.tries.get(atomHash(action)) ?? 0;
    const open = [...uncertain(this.repeats, outlook), ...this.counted(outlook)].filter(
      (action) => outlook.signature.actions.get(action.predicate)!.some(isEntity) && triesOf(action) < TRIES_EACH,
    );
    if (open.length === 0) return undefined;
    const action = cheapest(outlook.random.shuffled(open), (each) => -triesOf(each));
    increment(this.tries, atomHash(action));
    increment(this.repeats, action.predicate);
    this.sinceTry = 0;
    return experimentOn(action, 'works by chance, or for a reason', outlook);
  }

  /** A rare reward or ending that nothing explains may come again only off the way to the goal. */
  private stray(outlook: Outlook): Choice | undefined {
    const isRare = ({ wrong }: Support): boolean => wrong > 0 && wrong < SUCCESSES;
    const isDue = this.episodes % 2 === 0 && outlook.trail.actions.length < ROAMING.each && this.roamed < ROAMING.all;
    const action = isDue && outlook.theory.payoffs.some(isRare) ? anyAction(outlook) : undefined;
    if (!action) return undefined;
    [this.sinceTry, this.roamed] = [0, this.roamed + 1];
    return { action, purpose: 'experiment', reason: 'at random, to meet again a payoff that it cannot explain' };
  }

  /** Steps that a run has to spare go to the rate that has had the fewest. */
  private measure(outlook: Outlook): Choice | undefined {
    const actions = this.hasStepsToSpare() ? uncertain(this.measured, outlook, MEASURED) : [];
    if (actions.length === 0) return undefined;
    const action = cheapest(outlook.random.shuffled(actions), ({ predicate }) => this.measured.get(predicate) ?? 0);
    increment(this.measured, action.predicate);
    return experimentOn(action, 'works as often as its law says', outlook);
  }

  /** The actions whose late effects are left to chance. */
  private counted({ theory, choices, offered }: Outlook): readonly Atom[] {
    const calls = new Set(theory.laws.flatMap(({ chance, body }) => (chance ? body.flatMap(callsIn) : [])));
    const kinds = theory.concepts
      .flatMap((concept) => (calls.has(predicateOf(concept)) && concept.counter?.action) || [])
      .map(indicatorOf)
      .filter((action) => (this.repeats.get(action) ?? 0) < MOST_TRIES);
    return among(new Set(kinds), { choices, offered });
  }

  private tryAfterPause(outlook: Outlook): Choice | undefined {
    // Where things are out of sight, to wait is to lose the way.
    const [action] = outlook.signature.partial ? [] : outlook.random.shuffled(uncertain(this.timed, outlook));

    const idle = action && idleAction(outlook.state, outlook);
    if (!idle) return undefined;
    this.sinceTry = 0;
    this.pause ??= { steps: durationOf(outlook.random) - 1, filler: idle };
    const choice = experimentOn(action, 'depends on how long it waits', outlook);
    const { filler } = this.pause;
    if (this.pause.steps-- > 0) return { ...choice, action: isIdle(filler, outlook.state, outlook) ? filler : idle };
    this.pause = undefined;
    increment(this.timed, action.predicate);
    return choice;
  }
}

/** The actions that may go more than one way here, of the kinds that have not had their tries. */
function uncertain(
  tries: ReadonlyMap<string, number>,
  { theory, state, simulator, choices, offered }: Outlook,
  most?: number,
): Atom[] {
  const isOpen = ({ action, chance }: Law): boolean =>
    !!chance &&
    !chance.one &&
    (tries.get(indicatorOf(action)) ?? 0) < (most ?? Math.min(MOST_TRIES, SUCCESSES / chance.probability));
  const kinds = new Set(theory.laws.filter(isOpen).map(({ action }) => indicatorOf(action)));
  return among(kinds, { choices, offered }).filter(
    (action) =>
      simulator.firings(state, action).some(({ law }) => law.chance) &&
      simulator.prospects(state, action, undefined, 2).length > 1,
  );
}

function among(kinds: ReadonlySet<string>, { choices, offered }: Pick<Outlook, 'choices' | 'offered'>): Atom[] {
  if (kinds.size === 0) return [];
  const all = offered ?? everyAction(new Map([...choices].filter(([name]) => kinds.has(name))), MOST_ACTIONS) ?? [];
  return all.filter(({ predicate }) => kinds.has(predicate));
}

function experimentOn(action: Atom, question: string, { simulator }: Outlook): Choice {
  const words = printTerm(literalOf(action, simulator.language.symbols));
  return { action, purpose: 'experiment', reason: `to see whether ${words} ${question}` };
}
