// The laws of most predicates are learned action by action. Those that change whatever is done are pooled: their laws
// are learned from the steps of all actions, with the action as one more thing that a body may ask about.
import { grouped } from '../../logic/collections.js';
import { callsIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, variablesOf } from '../../logic/term.js';
import { isShared, spelledOut, askedIn, NEXT } from '../../planning/context.js';
import type { Language } from '../../planning/language.js';
import { effectsOf, isProcess, type Law, type Model, PROCESS } from '../../planning/model.js';
import { bearingOn } from '../../planning/problem.js';
import type { Fit } from '../laws/inquiry.js';

export interface Division {
  readonly pooled: ReadonlySet<string>;
  /** Of the pooled, the ones that several actions steer alike. They are learned first, so that the rest may react to them. */
  readonly steered: ReadonlySet<string>;
  /** Of the rest, the ones that the same draws change, and the readings. Each of the others is learned by itself. */
  readonly tied: ReadonlySet<string>;
  /** Of the pooled, the ones that are known to change by chance. */
  readonly random: ReadonlySet<string>;
  /** Of the pooled, the ones on which nothing else depends. The agent chooses as if they were not there. */
  readonly ignored: ReadonlySet<string>;
}

/** What is random and does not matter gets no law at all. */
export function unpredictableIn({ random, ignored }: Division): Set<string> {
  return new Set([...random].filter((predicate) => ignored.has(predicate)));
}

/** A topic is what one fit is about: an action, by its `name/arity`, or some pooled predicates. These are the latter. */
export function processTopics(division: Division): string[] {
  const { pooled, steered, tied } = division;
  const unpredictable = unpredictableIn(division);
  const groups = grouped(
    [...pooled].filter((each) => !unpredictable.has(each)).sort(),
    (each) => [steered, tied].find((group) => group.has(each)) ?? each,
  );
  return [...groups.values()].map((predicates) => PROCESS + JSON.stringify(predicates));
}

/** None, if the topic is an action. */
export function pooledIn(topic: string): string[] {
  return topic.startsWith(PROCESS) ? (JSON.parse(topic.slice(PROCESS.length)) as string[]) : [];
}

/** The topic whose laws change this predicate when that action is done. */
export function topicOf(predicate: string, action: string, division: Division): string {
  return processTopics(division).find((topic) => pooledIn(topic).includes(predicate)) ?? action;
}

/** Whether the fit bears on any of the predicates. What an action leaves unexplained may be anything. */
export function touches(topic: string, { laws, errorBits }: Fit, predicates: readonly string[]): boolean {
  const own = pooledIn(topic);
  if (own.length === 0 && errorBits > 0) return true;
  return [...own, ...laws.flatMap(effectsOf)].some((each) => predicates.includes(each));
}

/** As a theory's laws divide them. */
export function divisionOf(
  model: Omit<Model, 'definitions'>,
  random: ReadonlySet<string>,
  language: Language,
): Division {
  const pooled = new Set([...random, ...model.laws.filter(isProcess).flatMap(effectsOf)]);
  const others = new Set(
    model.laws.filter((law) => !isShared(law) || askedIn([law], NEXT).length > 0).flatMap(effectsOf),
  );
  const steered = new Set([...pooled].filter((each) => !others.has(each) && !random.has(each)));
  const joint = model.laws.map((law) => new Set(effectsOf(law).filter((each) => pooled.has(each))));
  const tied = new Set(joint.flatMap((effects) => (effects.size > 1 ? [...effects] : [])));
  return { pooled, steered, tied, random, ignored: ignoredBy(model, language, pooled, []) };
}

/** The pooled predicates that no action changes, and that bear on no law of an action, no payoff and none of the `wanted`. */
export function ignoredBy(
  { laws, payoffs, counting = [] }: Omit<Model, 'definitions'>,
  language: Language,
  pooled: ReadonlySet<string>,
  wanted: Iterable<string>,
): Set<string> {
  // A law is followed whole or not at all.
  const whole = laws.map((law) => ({ ...law, body: [...law.body, ...law.adds, ...law.deletes] }));
  const read = [...whole.filter((law) => !isProcess(law) || isShared(law)), ...payoffs].flatMap(({ body }) =>
    body.flatMap(callsIn),
  );
  const processes = [...whole.filter(isProcess), ...counting];
  const relevant = bearingOn([...wanted, ...read], processes, language);
  // What is worked out from numbers that actions set, as a place is from a speed, is their doing too.
  const driven = new Set(laws.flatMap((law) => (isProcess(law) && !isShared(law) ? [] : effectsOf(law))));
  const following = laws.filter((law) => isProcess(law) && operandsOf(law).some((each) => driven.has(each)));
  for (const predicate of bearingOn(following.flatMap(effectsOf), processes, language)) relevant.add(predicate);
  return new Set([...pooled].filter((predicate) => !relevant.has(predicate)));
}

/** The predicates whose numbers its formulas read. */
function operandsOf({ body }: Law): string[] {
  const operands = variablesOf(body.filter((goal) => indicatorOf(goal) === 'is/2'));
  return body.flatMap((goal) => ([...variablesOf([goal])].some((name) => operands.has(name)) ? indicatorOf(goal) : []));
}

/** A shared law as one of each action that it can hold of. The agent experiments and plans action by action. */
export function sharesOf<T extends Law>(law: T, actions: Iterable<string>, language: Language): T[] {
  return spelledOut([law], actions).filter(({ action, body }) =>
    body.every((goal) => {
      const rows = language.definitionOf(indicatorOf(goal));
      const isTable = argsOf(goal)[0] === action && rows.length > 0 && rows.every((row) => row.body.length === 0);
      return !isTable || rows.some(({ head }) => argsOf(head)[0] === action);
    }),
  );
}
