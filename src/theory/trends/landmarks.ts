// A threshold that a tree finds becomes a predicate, which any law may then use.
import { termKey } from '../../logic/canonical.js';
import { distinctBy } from '../../logic/collections.js';
import { argsOf, isVariable, literal, nameOf, substitute, type Literal, type Term } from '../../logic/term.js';
import type { Test } from '../../numeric/trees/tree.js';
import type { Survey } from '../laws/inquiry.js';
import type { Concept } from '../theory.js';
import { placeOf, VALUE, type Measure } from './trend.js';

/** A value of a fact's number, above which things go otherwise. */
export interface Landmark {
  readonly measure: Measure;
  readonly threshold: number;
}

export function landmarksIn(tests: readonly Test[], inputs: readonly Measure[]): Landmark[] {
  const all = tests.flatMap((test) =>
    'atMost' in test && !inputs[test.input].isOfAction ? [{ measure: inputs[test.input], threshold: test.atMost }] : [],
  );
  return distinctBy(all, ({ measure, threshold }) => `${measure.key} ${threshold}`);
}

/** `weight_above_4_5(A0) :- weight(A0, Value), Value > 4.5`. */
export function conceptFor(landmark: Landmark, nameFor: Survey['nameFor']): Concept {
  const { pattern, sorts } = landmark.measure;
  const { part } = placeOf(landmark.measure);
  const isOwn = (_: unknown, column: number): boolean => isArgument(argsOf(pattern)[column]);
  const entities = argsOf(pattern).filter(isOwn);
  const number = String(landmark.threshold).replace(/^-/, 'minus_').replaceAll(/\W/g, '_');
  const words = [nameOf(pattern), ...(part === undefined ? [] : [part + 1]), 'above', number];
  const name = nameFor(words.join('_'), entities.length);
  const clauses = [{ head: literal(name, entities), body: bodyOf(landmark) }];
  return { name, sorts: sorts.filter(isOwn), clauses, origin: 'threshold' };
}

/** The concept that is defined by this landmark, if there is one. */
export function conceptAt<T extends Concept>({ measure, threshold }: Landmark, concepts: readonly T[]): T | undefined {
  return concepts.find((each) => isAbout(measure, each) && argsOf(each.clauses[0].body[1])[1] === threshold);
}

export function isAbout({ pattern }: Measure, { origin, clauses }: Concept): boolean {
  const [reading, comparison, more] = clauses[0]?.body ?? [];
  if (origin !== 'threshold' || !comparison || more || nameOf(comparison) !== '>') return false;
  // Printing renames the variables.
  const [value] = argsOf(comparison);
  const shapeOf = (goal: Literal, marked: Term): string =>
    termKey(substitute(goal, (name) => (isVariable(marked) && name === marked.name ? '$value' : '_')));
  return shapeOf(reading, value) === shapeOf(pattern, VALUE);
}

function bodyOf({ measure, threshold }: Landmark): Literal[] {
  return [measure.pattern, literal('>', [VALUE, threshold])];
}

export function isArgument(term: Term): boolean {
  return isVariable(term) && /^A\d+$/.test(term.name);
}
