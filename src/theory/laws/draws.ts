// A new thing may come with values that are drawn by chance. When it comes is then one question, and what it is another,
// so the learner first takes them as given. An attribute then gets a law for each value, and a number a usual one.
import { type Bits, membersOf } from '../../logic/bit-set.js';
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { extent } from '../../numeric/statistics.js';
import type { Row } from '../../planning/facts.js';
import type { DrawnNumber } from '../../planning/model.js';
import { VALUE_BITS } from '../priors.js';
import { constant, drawn, drawsOf, errorAt, type Expression } from '../quantities/expression.js';
import { gives, type Clue, type Formula } from '../quantities/formula-search.js';
import { NUMBER } from '../quantities/operations.js';
import { namesStranger, type Change } from './changes.js';
import type { Effect, Step } from './effect.js';
import type { Reference } from './reference.js';
import { isAttribute, isQuantity, type Signature } from './signature.js';

/** Fewer numbers may have a formula that has yet to show. */
const LEAST_DRAWS = 5;
/** More formulas only list the values that came. */
const MOST_FORMULAS = 2;

/** Whether the change says something of a thing that was not there. */
export function isOfNewThing({ added, atom }: Change, step: Step, signature: Signature): boolean {
  return added && !signature.partial && namesStranger(atom, step.showing.experience.before, signature);
}

/** The place of the attribute, if the change gives one to a thing that was not there. */
export function drawnPlace(change: Change, step: Step, signature: Signature): number | undefined {
  const sorts = signature.perceived.get(change.atom.predicate)!;
  const hasOne = !sorts.some(isQuantity) && sorts.filter(isAttribute).length === 1;
  return hasOne && isOfNewThing(change, step, signature) ? sorts.findIndex(isAttribute) : undefined;
}

/** In each step, the value that came. Where none did, any will do to show the law wrong. */
export function drawnReference(
  { atom }: Change,
  place: number,
  steps: readonly Step[],
  signature: Signature,
): Reference {
  const values = steps.map((step): Row => {
    const isLike = (change: Change): boolean =>
      change.atom.predicate === atom.predicate && drawnPlace(change, step, signature) === place;
    return [([...step.changes.values()].find(isLike)?.atom ?? atom).row[place]];
  });
  const sort = signature.perceived.get(atom.predicate)![place];
  return { way: { kind: 'drawn' }, sort, values, single: true, needs: [], rank: 0 };
}

export function isDrawn({ way }: Reference): boolean {
  return way.kind === 'drawn';
}

/** For the first readings of new things: each value by a formula that is always right, or else drawn. Nothing, if a few formulas do. */
export function drawnFormula(clues: readonly Clue[], known: readonly Formula[]): Formula | undefined {
  const isExplained = known.length <= MOST_FORMULAS && clues.every((clue) => known.some((each) => gives(each, clue)));
  if (clues.length < LEAST_DRAWS || isExplained) return undefined;
  const { quantity, tolerances } = clues[0].shift.watch;
  return quantity.valueColumns.map((column, place) => {
    const values = clues.map(({ shift }) => shift.reading.values[place]);
    const isRight = (guess: Expression): boolean =>
      clues.every(({ index }, i) => errorAt(guess, index, values[i]) <= tolerances[place]);
    const shape = quantity.sorts[column] === 'number' ? NUMBER : values[0].length;
    const guesses = [...known.map((each) => each[place]), constant(values[0], shape)];
    return guesses.find(isRight) ?? drawn(values, shape);
  });
}

export function drawnNumbersOf({ predicate, assignment }: Effect): DrawnNumber[] {
  return (assignment?.formula ?? []).flatMap((value, place) => {
    const draws = drawsOf(value);
    if (draws.length === 0) return [];
    const [low, high] = extent(draws.flat());
    return { predicate, column: assignment!.watch.quantity.valueColumns[place], low, high };
  });
}

/** What it takes to tell the values that came. */
export function drawBits({ effects, right }: { effects: readonly Effect[]; right: Bits }): number {
  const cases = membersOf(right);
  const ofAttribute = ({ values }: Reference): number =>
    sumBy(grouped(cases, (i) => values[i][0]).values(), ({ length }) => length * Math.log2(cases.length / length) + 1);
  const ofNumber = ({ low, high }: DrawnNumber): number =>
    cases.length * (Number.isInteger(low + high) ? Math.min(VALUE_BITS, Math.log2(high - low + 1)) : VALUE_BITS);
  return (
    sumBy(
      effects.flatMap(({ args }) => args.filter(isDrawn)),
      ofAttribute,
    ) + sumBy(effects.flatMap(drawnNumbersOf), ofNumber)
  );
}
