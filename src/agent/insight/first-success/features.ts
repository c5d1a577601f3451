// What an action might ask of its arguments, and which of that is likely.
import { termKey } from '../../../logic/canonical.js';
import { callsIn } from '../../../logic/goals.js';
import { argsOf, indicatorOf, type Literal } from '../../../logic/term.js';
import type { Row } from '../../../planning/facts.js';
import type { Atom } from '../../../planning/state.js';
import { callOf } from '../../../theory/laws/phrasing.js';
import type { Sort } from '../../../theory/laws/signature.js';
import type { Outlook } from '../faculty.js';

/** A set of features fits a 32-bit mask. */
export const MOST_FEATURES = 30;
/** Some action reads nearly every predicate, so these odds are shared among those that may read one that no law does. */
const UNREAD_ODDS = 8;

/** A fact about some of an action's arguments, given by their positions. */
export interface Feature {
  readonly predicate: string;
  readonly positions: readonly number[];
}

export function factOf({ predicate, positions }: Feature, args: Row): Atom {
  return { predicate, row: positions.map((position) => args[position]) };
}

/** The feature over the variables of a law's action. */
export function goalOf({ predicate, positions }: Feature, action: Literal): Literal {
  return callOf(
    predicate,
    positions.map((at) => argsOf(action)[at]),
  );
}

/** Each way to fill a predicate with different arguments of the action, or more than `MOST_FEATURES` of them. */
export function featuresOf(sorts: readonly Sort[], { signature, percept }: Outlook): Feature[] {
  const objects = new Map(Object.entries(percept.observation.objects ?? {}));
  const fits = (own: Sort, wanted: Sort): boolean => {
    const [names = [], wider] = [objects.get(own), new Set(objects.get(wanted))];
    return own === wanted || (names.length > 0 && names.every((name) => wider.has(name)));
  };
  const extended = (all: number[][], wanted: Sort): number[][] =>
    all
      .flatMap((taken) =>
        sorts.flatMap((own, at) => (!taken.includes(at) && fits(own, wanted) ? [[...taken, at]] : [])),
      )
      .slice(0, MOST_FEATURES + 1);
  return [...signature.perceived].flatMap(([predicate, wanted]) =>
    wanted.reduce(extended, [[]]).map((positions) => ({ predicate, positions })),
  );
}

/** The odds that an action needs each predicate, going by the actions that could read it and have laws. */
export function oddsOfPredicates(
  features: ReadonlyMap<string, readonly Feature[]>,
  { simulator: { model, language }, signature, goal }: Outlook,
): Map<string, number> {
  const read = new Map<string, string[]>();
  for (const { action, body, deletes } of model.laws) {
    const own = [...language.unfolded(body), ...deletes].flatMap(callsIn);
    read.set(indicatorOf(action), [...(read.get(indicatorOf(action)) ?? []), ...own]);
  }
  const oddsOf = (predicate: string): number => {
    const able = [...features].filter(([, own]) => own.some((each) => each.predicate === predicate));
    const known = able.filter(([action]) => read.has(action));
    const readers = known.filter(([action]) => read.get(action)!.includes(predicate)).length;
    const isUnread = readers === 0 && goal.every((fact) => fact.predicate !== predicate);
    return isUnread ? 1 + UNREAD_ODDS / (able.length - known.length) : (readers + 0.5) / (known.length - readers + 0.5);
  };
  return new Map([...signature.perceived.keys()].map((predicate) => [predicate, oddsOf(predicate)]));
}

/** For each feature, whether the law of another action with the same sorts of arguments asks for it or adds it. */
export function askedByKin(action: string, features: readonly Feature[], { simulator, signature }: Outlook): boolean[] {
  const sortsOf = (each: string): string => String(signature.actions.get(each));
  const kin = simulator.model.laws.filter((law) => sortsOf(indicatorOf(law.action)) === sortsOf(action));
  return features.map((feature) =>
    kin.some((law) =>
      [...law.body, ...law.adds].some((goal) => termKey(goal) === termKey(goalOf(feature, law.action))),
    ),
  );
}
