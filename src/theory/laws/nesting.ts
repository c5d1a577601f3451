// An action that does more under a further condition still needs what it always needs. The shortest body for the rarer
// effect leaves out whichever of those needs its few cases never put to the test.
import { goalsBits } from '../../logic/bits.js';
import { negatedIn } from '../../logic/goals.js';
import { substitute, variable, variablesOf, type Literal } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import { overlapOf } from '../folding/overlap.js';
import type { Inquiry } from './inquiry.js';
import { simulatorOf } from './simulation.js';

/** Gives each law all the conditions of another, if it has most of them and has never applied without the rest. */
export function nested<T extends Law>(laws: readonly T[], { evidence, language }: Inquiry): T[] {
  const casesOf = (law: Law): number => {
    const simulator = simulatorOf([{ ...law, chance: undefined }], language);
    return evidence.filter(({ before, action }) => simulator.next(before, action).hash !== before.hash).length;
  };
  return laws.map((law) => {
    const narrower = laws.flatMap((other) => (other === law || other.chance ? [] : (within(other, law) ?? [])));
    return narrower.find((each) => casesOf(each) === casesOf(law)) ?? law;
  });
}

/** The inner law with the tests that only the outer one has, if those are the lesser part. */
function within<T extends Law>(outer: Law, inner: T): T | undefined {
  const overlap = overlapOf([outer.action, ...outer.body], [inner.action, ...inner.body], false);
  if (overlap?.places[0] !== 0) return undefined;
  const missing = outer.body.filter((_, i) => overlap.places[i + 1] < 0);
  const isTest = (goal: Literal): boolean =>
    negatedIn(goal) !== undefined || [...variablesOf([goal])].every((name) => overlap.names.has(name));
  if (missing.length === 0 || !missing.every(isTest) || 2 * goalsBits(missing) > goalsBits(outer.body))
    return undefined;
  const renamed = (goal: Literal): Literal =>
    substitute(goal, (name) => variable(overlap.names.get(name) ?? `N${name}`));
  return { ...inner, body: [...inner.body, ...missing.map(renamed)] };
}
