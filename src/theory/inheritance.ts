// What a run takes over from an earlier one.
import { grouped } from '../logic/collections.js';
import { callsIn, negatedIn, totalIn } from '../logic/goals.js';
import { indicatorOf, type Literal } from '../logic/term.js';
import { isContext } from '../planning/context.js';
import { effectsOf, isProcess } from '../planning/model.js';
import { languageWith, predicateOf, registersOf, type Findings } from './edition.js';
import { isFolded, unfolder } from './folding/unfold.js';
import type { Closeness, Fit } from './laws/inquiry.js';
import { simulatorOf } from './laws/simulation.js';
import { type Division, divisionOf, pooledIn, topicOf } from './processes/division.js';
import type { StudyOptions, Study } from './study.js';
import type { Concept, Theory } from './theory.js';

export interface Inheritance {
  /** The earlier laws and concepts, as far as they speak of this world. */
  readonly findings: Findings;
  readonly division: Division;
  /** Those of the earlier concepts, which are no insights of this run. */
  readonly predicates: ReadonlySet<string>;
  /** Newly learned laws, and those of the earlier ones that nothing in this run has put to the test. */
  completed(action: string, fit: Fit, study: Study): Fit;
}

export function inherit(theory: Theory | undefined, { signature, language }: StudyOptions): Inheritance {
  const known = new Set([...signature.perceived.keys(), ...signature.derived.keys(), 'seen/2', 'did/2']);
  const isKnown = (goal: Literal): boolean =>
    (negatedIn(goal) ?? totalIn(goal)?.goals)?.every(isKnown) ??
    (known.has(indicatorOf(goal)) || isContext(indicatorOf(goal)) || language.background.defines(indicatorOf(goal)));
  const applies = ({ action, body }: { action?: Literal; body: readonly Literal[] }): boolean =>
    (!action || isProcess({ action }) || signature.actions.has(indicatorOf(action))) && body.every(isKnown);
  const speaksOfThisWorld = ({ clauses, counter, naming }: Concept): boolean =>
    naming?.mentions.every(([predicate]) => known.has(predicate)) ?? (counter ? [counter] : clauses).every(applies);
  const concepts: Concept[] = [];
  for (const concept of theory?.concepts ?? []) {
    const predicate = predicateOf(concept);
    if (known.has(predicate) || concept.origin === 'plans') continue;
    known.add(predicate);
    if (speaksOfThisWorld(concept)) concepts.push(concept);
    else known.delete(predicate);
  }
  const unfolded = unfolder(concepts, language);
  const laws = (theory?.laws ?? [])
    .filter(
      (law) => applies(law) && [...law.adds, ...law.deletes].every((fact) => signature.perceived.has(callsIn(fact)[0])),
    )
    .map((law) => ({ ...law, body: unfolded(law.body, [law.action]) }));
  const payoffs = (theory?.payoffs ?? [])
    .filter(applies)
    .map((each) => ({ ...each, body: unfolded(each.body, each.action ? [each.action] : []) }));
  const counting = registersOf(concepts).flatMap((register) => register.laws);
  const random = new Set(theory?.unpredictable?.filter((predicate) => signature.perceived.has(predicate)));

  const division = divisionOf({ laws, payoffs, counting }, random, languageWith(concepts, language));
  const byFit = grouped(laws, (law) =>
    topicOf(effectsOf(law).find((each) => division.pooled.has(each)) ?? '', indicatorOf(law.action), division),
  );
  const lawsOf = (action: string): typeof laws => byFit.get(action) ?? [];
  const closenessIn = (own: typeof laws): Map<string, Closeness> =>
    new Map(
      Object.entries(theory?.tolerances ?? {})
        .filter(([predicate]) => own.flatMap(effectsOf).includes(predicate))
        .map(([predicate, tolerances]) => [
          predicate,
          { tolerances, isRight: !theory!.approximated?.includes(predicate) },
        ]),
    );
  const fits = new Map(
    [...byFit].map(([action, own]) => [action, { laws: own, errorBits: 0, closeness: closenessIn(own) }]),
  );
  return {
    division,
    findings: { fits, payoffs: { payoffs, errorBits: 0 }, concepts: concepts.filter((concept) => !isFolded(concept)) },
    predicates: new Set(concepts.map(predicateOf)),
    completed(action, fit, study) {
      if (!fits.has(action)) return fit;
      const earlier = simulatorOf(lawsOf(action), study.language);
      const tested = new Set(
        study
          .inquiry(action, false)
          .evidence.flatMap((step) =>
            earlier
              .allFirings(step.before, pooledIn(action).length > 0 ? step.trail.actions[step.time] : step.action)
              .map(({ law }) => law),
          ),
      );
      return { ...fit, laws: [...fit.laws, ...lawsOf(action).filter((law) => !tested.has(law))] };
    },
  };
}
