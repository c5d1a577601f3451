// A process may ask what the action's own laws make of a fact, and PDDL reads only the state before. A fact holds
// afterwards if one of those laws adds it, or if it held and none deletes it.
import { tuplesOf } from '../../logic/collections.js';
import { quantityOf } from '../../logic/engine/arithmetic.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isVariable,
  literal,
  substitute,
  variable,
  variablesOf,
} from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { askedBy, askedIn, NEXT } from '../../planning/context.js';
import { effectsOf } from '../../planning/model.js';
import { MOST_CASES, Unwritable } from './amounts.js';
import { isParameter, type Way } from './effects.js';

/** Ways that read only the state before, and together do what this one does. `others` are its action's ways. */
export function regressed(way: Way, others: readonly Way[]): Way[] {
  const sure = others.filter(({ law }) => !law.chance && askedIn([law], NEXT).length === 0);
  const awaited = askedIn([way.law], NEXT);
  if (others.some(({ law }) => law.chance && effectsOf(law).some((each) => awaited.includes(each))))
    throw new Unwritable('it depends on how another chance goes in the same step');
  let copies = 0;
  const causes = (fact: Literal, isDeleted: boolean): Literal[][] =>
    sure.flatMap(({ goals, changes }) =>
      changes
        .flatMap((change) => (isDeleted ? (negatedIn(change) ?? []) : [change]))
        .filter((changed) => indicatorOf(changed) === indicatorOf(fact))
        .map((changed) => aimedAt(fact, changed, goals, ++copies)),
    );
  const casesOf = (goals: readonly Literal[]): Literal[][] => {
    const options = goals.map((goal): Literal[][] => {
      const [denied, asked] = [negatedIn(goal), askedBy(goal)];
      if (askedIn([{ body: [goal] }], NEXT).length === 0) return [[goal]];
      if (denied) return [casesOf(denied).map(negationOf)];
      if (!asked) return [[goal]];
      const fact = asked.what as Literal;
      return [...causes(fact, false), [fact, ...causes(fact, true).map(negationOf)]];
    });
    if (options.reduce((count, { length }) => count * length, 1) > MOST_CASES)
      throw new Unwritable(`it has more than ${MOST_CASES} cases`);
    return tuplesOf(options).map((parts) => parts.flat());
  };
  const cases = casesOf(way.goals);
  // Several cases may hold at once, and the chance would be drawn for each.
  if (way.law.chance && cases.length > 1) throw new Unwritable('its chance rests on what else happens in the step');
  // The ways of one law would be taken for rivals.
  return cases.map((goals) => withoutEqualities({ ...way, law: { ...way.law }, goals }, way.goals));
}

/** A variable that the regression has equated with something gives way to it, which spares a quantifier. */
function withoutEqualities(way: Way, original: readonly Literal[]): Way {
  for (const goal of way.goals) {
    const [own, value] = argumentsIf(goal, '=', 2) ?? [];
    if (!own || !isVariable(own) || isParameter(own.name) || original.includes(goal)) continue;
    const tied = (each: Literal): Literal =>
      variablesOf([each]).has(own.name) ? substitute(each, (name) => (name === own.name ? value : undefined)) : each;
    const goals = way.goals.filter((each) => each !== goal).map(tied);
    return withoutEqualities({ ...way, goals, changes: way.changes.map(tied) }, original);
  }
  return way;
}

/** The goals of a law, with variables of their own, where the fact that it changes is this one. */
function aimedAt(fact: Literal, changed: Literal, goals: readonly Literal[], copy: number): Literal[] {
  const taken = new Map<string, Term>();
  const renamed = (name: string): Term | undefined =>
    isParameter(name) ? undefined : (taken.get(name) ?? variable(`${name} in ${copy}`));
  const pairs = argsOf(changed).flatMap((own, i) => {
    const isFree = isVariable(own) && !isParameter(own.name) && !taken.has(own.name);
    if (isFree) taken.set(own.name, argsOf(fact)[i]);
    return isFree ? [] : [[argsOf(fact)[i], own]];
  });
  return [
    ...goals.map((goal) => substitute(goal, renamed)),
    ...pairs.map(([arg, own]) => literal(quantityOf(own) === undefined ? '=' : 'is', [arg, substitute(own, renamed)])),
  ];
}
