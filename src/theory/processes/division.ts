// How the perceived predicates are shared out between the laws of actions, processes, and chance.
import { callsIn } from '../../logic/goals.js';
import { indicatorOf } from '../../logic/term.js';
import type { Language } from '../../planning/language.js';
import { isProcess, type Law, type Model } from '../../planning/model.js';
import { bearingOn } from '../../planning/problem.js';

export interface Division {
  /** Those that change whatever is done. No law of an action speaks of their changes. */
  readonly autonomous: ReadonlySet<string>;
  /** Of those, the ones that are known to change by chance. */
  readonly random: ReadonlySet<string>;
  /** Of those, the ones on which nothing else depends. The agent chooses as if they were not there. */
  readonly ignored: ReadonlySet<string>;
}

/** What is random and does not matter gets no law at all. */
export function unpredictableIn({ random, ignored }: Division): Set<string> {
  return new Set([...random].filter((predicate) => ignored.has(predicate)));
}

export function effectsOf({ adds, deletes }: Law): string[] {
  return [...adds, ...deletes].map(indicatorOf);
}

/** The autonomous predicates that bear on no law of an action, no payoff and none of the `wanted`. */
export function ignoredBy(
  { laws, payoffs }: Pick<Model, 'laws' | 'payoffs'>,
  language: Language,
  autonomous: ReadonlySet<string>,
  wanted: Iterable<string>,
): Set<string> {
  const read = [...laws.filter((law) => !isProcess(law)), ...payoffs].flatMap(({ body }) => body.flatMap(callsIn));
  // A process is followed whole or not at all.
  const processes = laws.filter(isProcess).map((law) => ({ ...law, body: [...law.body, ...law.adds, ...law.deletes] }));
  const relevant = bearingOn([...wanted, ...read], processes, language);
  return new Set([...autonomous].filter((predicate) => !relevant.has(predicate)));
}
