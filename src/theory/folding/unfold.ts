import { distinctBy } from '../../logic/collections.js';
import { termKey } from '../../logic/canonical.js';
import { negatedIn } from '../../logic/goals.js';
import { indicatorOf, variablesOf, substitute, variable, type Literal } from '../../logic/term.js';
import type { Language } from '../../planning/language.js';
import type { Concept } from '../theory.js';
import type { Fold } from './fold.js';

/** A larger concept would carry its errors into the laws that are learned with it. */
const MOST_REUSED_ARITY = 2;

/** The folded concepts that later learning may call: small, in several laws, and able to list their answers alone. */
export function reusable(folds: readonly Fold[], language: Language): Concept[] {
  const unfolded = unfolder(
    folds.map(({ concept }) => concept),
    language,
  );
  return folds.flatMap(({ concept, listable, uses }) => {
    if (concept.origin === 'negation') return listable && concept.sorts.length <= MOST_REUSED_ARITY ? [concept] : [];
    const [{ head, body }] = concept.clauses;
    const flat = unfolded(body, [head]);
    const bound = variablesOf(flat.filter((goal) => !negatedIn(goal)));
    const standsAlone = listable && [...variablesOf([head])].every((name) => bound.has(name));
    return standsAlone && uses > 1 && concept.sorts.length <= MOST_REUSED_ARITY
      ? [{ ...concept, clauses: [{ head, body: flat }] }]
      : [];
  });
}

export function isFolded({ origin }: Concept): boolean {
  return origin === 'shared' || origin === 'negation';
}

/**
 * Undoes folding, so that the theory can be folded afresh. An absence gives back only its negation, unless the goals
 * before that are needed to list its answers. The first of `around` is the action or the head, if there is one.
 */
export function unfolder(
  concepts: readonly Concept[],
  language: Language,
): (body: readonly Literal[], around: readonly Literal[]) => Literal[] {
  const folded = concepts.filter(isFolded);
  const absences = folded.flatMap(({ origin, clauses }) => (origin === 'negation' ? clauses : []));
  const listing = language.defining(absences);
  const plain = language.defining(
    folded.map(({ origin, clauses: [{ head, body }] }) => ({
      head,
      body: origin === 'negation' ? body.slice(-1) : body,
    })),
  );
  const isAbsence = (goal: Literal): boolean => listing.definitionOf(indicatorOf(goal)).length > 0;
  return (body, around) => {
    const bound = variablesOf([...around.slice(0, 1), ...body.filter((goal) => !negatedIn(goal) && !isAbsence(goal))]);
    const lists = (goal: Literal): boolean =>
      isAbsence(goal) && [...variablesOf([goal])].some((name) => !bound.has(name));
    const listed = body.flatMap((goal) => (lists(goal) ? listing.unfolded([goal]).slice(0, -1).concat(goal) : [goal]));
    const goals = distinctBy(plain.unfolded(listed), termKey);
    const taken = variablesOf([...around, ...body]);
    const fresh = [...variablesOf(goals)].filter((name) => !taken.has(name));
    const names = new Map(
      fresh.map((name) => {
        let n = taken.size;
        while (taken.has(`V${n}`)) n++;
        taken.add(`V${n}`);
        return [name, variable(`V${n}`)];
      }),
    );
    return goals.map((goal) => substitute(goal, (name) => names.get(name)));
  };
}
