// Effects on quantities: the fact with this key gets the values of a formula, or goes.
import { bitsWhere } from '../../logic/bit-set.js';
import { literalBits } from '../../logic/bits.js';
import { sumBy } from '../../logic/sums.js';
import type { Literal, Term } from '../../logic/term.js';
import type { Row } from '../../planning/facts.js';
import { callOf } from '../laws/phrasing.js';
import { bitsOf, needsOf, type Reference, type Scribe } from '../laws/reference.js';
import type { Assignment, Effect, Step } from '../laws/effect.js';
import { errorAt, ownBits, readBy } from './expression.js';
import type { Operations } from './operations.js';
import { readingsIn, type Reading } from './quantity.js';
import { isShift } from './shifts.js';
import { Writer } from './writer.js';

/** `keys` has, for each case, those that the arguments name. */
export function measuredAssignment(
  assignment: Assignment,
  args: readonly Reference[],
  keys: readonly (readonly Row[])[],
  steps: readonly Step[],
): Effect {
  const { watch, kind, formula = [] } = assignment;
  const { quantity, tolerances, symbols, isFunction, partial } = watch;
  const readingsAt = (i: number, side: 'before' | 'after', key: Row): readonly Reading[] =>
    readingsIn(steps[i].showing.experience[side], quantity, symbols).get(key.join()) ?? [];
  const isGiven = ({ values }: Reading, i: number): boolean =>
    formula.every((each, place) => errorAt(each, i, values[place]) <= tolerances[place]);
  const readsOld = isFunction && kind !== 'comes';
  const rows = keys.map((own, i) =>
    formula.some(({ at }) => !Number.isFinite(at(i, 0)))
      ? []
      : own.filter((key) => !readsOld || readingsAt(i, 'before', key).length > 0),
  );
  const made = steps.map(({ changes }, i) =>
    [...(rows[i].length > 0 ? changes.values() : [])].filter(
      (change) =>
        isShift(change) &&
        change.watch === watch &&
        change.kind === kind &&
        rows[i].some((key) => key.every((symbol, k) => symbol === change.reading.key[k])) &&
        isGiven(change.reading, i),
    ),
  );
  const isWrong = (key: Row, i: number): boolean => {
    const now = readingsAt(i, 'after', key);
    if (partial && !now.some(({ row }) => steps[i].showing.isInSight({ predicate: quantity.predicate, row })))
      return false;
    if (kind === 'goes') return now.some((reading) => isGiven(reading, i));
    if (!assignment.formula) return now.length > 0 && made[i].length < rows[i].length;
    const doubles = kind === 'comes' && isFunction && readingsAt(i, 'before', key).some((old) => !isGiven(old, i));
    return doubles || !now.some((reading) => isGiven(reading, i));
  };
  const needs = needsOf([...args, ...formula.flatMap(readBy)]);
  // A law that reads the old value for its formula need not read it again to delete it.
  const isRead = needs.some(({ predicate }) => predicate === quantity.predicate);
  const literals = readsOld && !isRead ? 2 : 1;
  return {
    added: kind !== 'goes',
    predicate: quantity.predicate,
    args,
    assignment,
    needs,
    bits: literals * literalBits(args.length) + sumBy(formula, ownBits) + bitsOf(needs),
    rows,
    made,
    defined: bitsWhere(steps.length, (i) => rows[i].length > 0),
    wrong: bitsWhere(steps.length, (i) => rows[i].some((key) => isWrong(key, i))),
  };
}

/** Adds the goals that it needs, and gives the facts that it deletes and adds. */
export function writeAssignment(
  { watch: { quantity, isFunction }, kind, formula }: Assignment,
  key: readonly Term[],
  scribe: Scribe,
  operations: Operations,
): { deletes: Literal[]; adds: Literal[] } {
  const { predicate, sorts, keyColumns, valueColumns } = quantity;
  const writer = new Writer(scribe, operations);
  const old = isFunction && kind !== 'comes' ? [writer.fact(quantity, key)] : [];
  const values = formula?.map((each) => writer.term(each));
  const args = sorts.map((_, column) => values?.[valueColumns.indexOf(column)] ?? key[keyColumns.indexOf(column)]);
  const given = values ? [callOf(predicate, args)] : [];
  return kind === 'goes' ? { deletes: [...old, ...given], adds: [] } : { deletes: old, adds: given };
}
