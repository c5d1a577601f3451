// How the perceived predicates are shared out between the laws of actions, processes, and chance.
import { callsIn } from '../../logic/goals.js';
import { indicatorOf } from '../../logic/term.js';
import type { Language } from '../../planning/language.js';
import { isProcess, type Law, type Model } from '../../planning/model.js';
import { bearingOn } from '../../planning/problem.js';
import { kindOf } from '../laws/changes.js';

export interface Division {
  /** Those that change whatever is done. No law of an action speaks of their changes. */
  readonly autonomous: ReadonlySet<string>;
  /** Of others, either the additions or the deletions are so: a candle is lit by hand, and goes out by itself. True for additions. */
  readonly shared: ReadonlyMap<string, boolean>;
  /** Of the autonomous, the ones that are known to change by chance. */
  readonly random: ReadonlySet<string>;
  /** Of the autonomous, the ones on which nothing else depends. The agent chooses as if they were not there. */
  readonly ignored: ReadonlySet<string>;
}

/** What is random and does not matter gets no law at all. */
export function unpredictableIn({ random, ignored }: Division): Set<string> {
  return new Set([...random].filter((predicate) => ignored.has(predicate)));
}

/** The kinds of change of the shared predicates that are the work of processes or, with false, of actions. */
export function sharesOf({ shared }: Division, ofProcesses: boolean): string[] {
  return [...shared].map(([predicate, added]) => kindOf({ added: added === ofProcesses, atom: { predicate } }));
}

/** As a theory's laws divide them. */
export function divisionOf(
  model: Omit<Model, 'definitions'>,
  random: ReadonlySet<string>,
  language: Language,
): Division {
  const processes = model.laws.filter(isProcess);
  const driven = new Set(model.laws.filter((law) => !isProcess(law)).flatMap(effectsOf));
  const added = new Set(processes.flatMap(({ adds }) => adds.map(indicatorOf)));
  const moved = processes.flatMap(effectsOf);
  const autonomous = new Set([...random, ...moved.filter((predicate) => !driven.has(predicate))]);
  const shared = new Map(moved.filter((predicate) => driven.has(predicate)).map((each) => [each, added.has(each)]));
  return { autonomous, shared, random, ignored: ignoredBy(model, language, autonomous, shared.keys()) };
}

export function effectsOf({ adds, deletes }: Law): string[] {
  return [...adds, ...deletes].map(indicatorOf);
}

/** The autonomous predicates that bear on no law of an action, no payoff and none of the `wanted`. */
export function ignoredBy(
  { laws, payoffs, counting = [] }: Omit<Model, 'definitions'>,
  language: Language,
  autonomous: ReadonlySet<string>,
  wanted: Iterable<string>,
): Set<string> {
  const read = [...laws.filter((law) => !isProcess(law)), ...payoffs].flatMap(({ body }) => body.flatMap(callsIn));
  // A process is followed whole or not at all.
  const processes = laws.filter(isProcess).map((law) => ({ ...law, body: [...law.body, ...law.adds, ...law.deletes] }));
  const relevant = bearingOn([...wanted, ...read], [...processes, ...counting], language);
  return new Set([...autonomous].filter((predicate) => !relevant.has(predicate)));
}
