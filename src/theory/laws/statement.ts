// From a draft to a law.
import { membersOf } from '../../logic/bit-set.js';
import { termKey } from '../../logic/canonical.js';
import { distinctBy, memo } from '../../logic/collections.js';
import { negationOf } from '../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  nameOf,
  substitute,
  variablesOf,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { type Chance, drawnIn, type Law } from '../../planning/model.js';
import { writeAssignment } from '../quantities/effects.js';
import type { Support } from '../theory.js';
import { countOf } from './conditions.js';
import type { Draft } from './draft.js';
import { drawnNumbersOf } from './draws.js';
import type { Effect } from './effect.js';
import type { Inquiry } from './inquiry.js';
import { callOf, parametersFor, Phrasing } from './phrasing.js';
import type { Reference } from './reference.js';

export function lawOf(draft: Draft, { action, signature, language }: Inquiry, chance?: Chance): Law & Support {
  const parameters = parametersFor(signature.actions.get(action)!.length);
  const phrasing = new Phrasing(language.symbols, [...parameters]);
  if (draft.scope.range) phrasing.roots.push(phrasing.termOf(draft.scope.range));
  // Effects on the same things share a variable, unless one of them pairs those things with each other.
  const shared = new Map<Reference, Term>();
  const termOf = (arg: Reference): Term => memo(shared, arg, () => phrasing.termOf(arg));
  const factOf = ({ predicate, args }: Effect): Literal =>
    callOf(
      predicate,
      args.map((arg, i) => (args.indexOf(arg) < i ? phrasing.termOf(arg) : termOf(arg))),
    );
  const [deletes, adds] = [false, true].map((added) =>
    draft.effects.filter((effect) => effect.added === added && !effect.assignment).map(factOf),
  );
  const keys = draft.effects.map(({ assignment, args }) => (assignment ? args.map(termOf) : []));
  const { within } = draft;
  for (const arg of within?.effects.flatMap(({ args }) => args) ?? []) termOf(arg);
  phrasing.ask([...new Set([...(within?.condition.tests ?? []), ...draft.condition.tests])]);
  phrasing.insert([...(within?.usedUp ?? []), ...draft.usedUp].map(factOf));
  if (draft.lacking) phrasing.goals.push(negationOf([factOf(draft.lacking)]));
  // The formulas come last, so that nothing is computed for a law that does not apply.
  draft.effects.forEach(({ assignment }, i) => {
    const facts = assignment && writeAssignment(assignment, keys[i], phrasing, draft.scope.numbers!.columns.operations);
    deletes.push(...(facts?.deletes ?? []));
    adds.push(...(facts?.adds ?? []));
  });
  const [gone, another] = adds.length === 0 && draft.scope.isOverPlaces ? deletes : [];
  // Of all the places of a map, only those that have the fact can lose it.
  const body =
    gone && !another && argsOf(gone).length === 1 && argsOf(gone)[0] === phrasing.roots.at(-1)
      ? phrasing.goals.with(0, gone)
      : phrasing.goals;

  const renaming = phrasing.synonyms(draft.scope.table.references, membersOf(draft.right), parameters);
  const renamed = (goals: readonly Literal[]): Literal[] => {
    const all = goals.map((goal) => substitute(goal, (name) => renaming.get(name)));
    return distinctBy(all, termKey);
  };
  const drawn = draft.effects.flatMap(drawnNumbersOf);
  return tightened({
    action: callOf(action, parameters),
    body: renamed(body).filter(
      (goal) => nameOf(goal) !== '==' || new Set(argsOf(goal).map((arg) => termKey(arg))).size > 1,
    ),
    adds: renamed(adds),
    deletes: renamed(deletes),
    ...(chance && { chance }),
    ...(drawn.length > 0 && { drawn }),
    right: countOf(draft.right),
    wrong: countOf(draft.wrong),
  });
}

/**
 * A law that only deletes a fact, and finds its arguments among any facts of that kind, may as well ask for that fact.
 * It says the same, and has one solution where it had many.
 */
export function tightened<T extends Law>(law: T): T {
  const {
    action,
    body,
    adds,
    deletes: [fact, other],
  } = law;
  if (!fact || other || adds.length > 0) return law;
  const place = body.findIndex((goal, i) => {
    const elsewhere = variablesOf([action, fact, ...body.toSpliced(i, 1)]);
    const isIdle = (arg: Term): boolean => isVariable(arg) && !elsewhere.has(arg.name);
    return (
      indicatorOf(goal) === indicatorOf(fact) &&
      argsOf(goal).every((arg, k) => isIdle(arg) || termKey(arg) === termKey(argsOf(fact)[k]))
    );
  });
  return place < 0 ? law : { ...law, body: body.with(place, fact) };
}

/** Sure laws with one body are one law. */
export function merged(laws: readonly (Law & Support)[]): (Law & Support)[] {
  const byBody = new Map<unknown, Law & Support>();
  for (const law of laws) {
    const key =
      law.chance ??
      law.body
        .map((goal) => termKey(goal))
        .sort()
        .join();
    const twin = byBody.get(key);
    byBody.set(
      key,
      twin
        ? {
            ...(twin.right > law.right ? twin : law),
            adds: [...twin.adds, ...law.adds],
            deletes: [...twin.deletes, ...law.deletes],
            ...((twin.drawn ?? law.drawn) && { drawn: drawnIn([twin, law]) }),
          }
        : law,
    );
  }
  return [...byBody.values()];
}
