// What the expressions about one action are made of.
import { tuplesOf } from '../../logic/collections.js';
import type { Inquiry } from '../laws/inquiry.js';
import { areAkin, isAttribute, isEntity, isQuantity, type Sort } from '../laws/signature.js';
import { applied, argument, reading, type Expression, type Name } from './expression.js';
import type { Moment } from './moment.js';
import { NUMBER, type Operation, type Operations, type Shape } from './operations.js';
import { quantitiesIn, type Quantity } from './quantity.js';

/** An attribute with more values than this is not named value by value. */
const MOST_CONSTANTS = 6;
/** The ways to call one operation. */
const MOST_CALLS = 30;
/** Longer vectors are images or the like, and have no laws of this kind. */
const LONGEST_VECTOR = 8;

export class Operands {
  /** Those that have one value for each key. The others list places. */
  readonly functions: readonly Quantity[];
  readonly relations: readonly Quantity[];
  /** The kinds of entity that quantities are about. */
  readonly bearers: readonly Sort[];
  /** The places of the action's arguments that are attributes. */
  readonly attributes: readonly number[];
  private readonly named: readonly Sort[];

  constructor(
    { action, signature }: Inquiry,
    readonly moments: readonly Moment[],
    readonly operations: Operations,
  ) {
    this.named = signature.actions.get(action)!;
    this.attributes = [...this.named.keys()].filter((i) => isAttribute(this.named[i]));
    const quantities = quantitiesIn(new Map([...signature.perceived, ...signature.derived])).filter((quantity) =>
      this.shapesOf(quantity).every((shape) => shape <= LONGEST_VECTOR),
    );
    const isFunction = ({ predicate, keyColumns }: Quantity): boolean =>
      moments.every((moment) => {
        const { rows } = moment.facts(predicate);
        return rows.length < 2 || new Set(rows.map((row) => keyColumns.map((i) => row[i]).join())).size === rows.length;
      });
    this.functions = quantities.filter(isFunction);
    this.relations = quantities.filter((quantity) => !this.functions.includes(quantity));
    this.bearers = [...new Set(this.functions.flatMap(({ sorts }) => sorts.filter(isEntity)))];
  }

  /** Of each value. One that was never seen has no finite shape. */
  shapesOf({ predicate, sorts, valueColumns }: Quantity): Shape[] {
    const rowIn = (moment: Moment) => moment.facts(predicate).rows[0] ?? moment.after.facts(predicate).rows[0];
    const moment = this.moments.find(rowIn);
    return valueColumns.map((column) =>
      sorts[column] === 'number' ? NUMBER : moment?.amount(rowIn(moment)[column])?.length || Infinity,
    );
  }

  /** The action's numbers, and each reading whose key is made of its other arguments and of slots of these sorts. */
  over(slots: readonly Sort[]): Expression[] {
    const [first] = this.moments;
    const given = this.named.flatMap((sort, index) => {
      const shape = sort === 'number' ? NUMBER : first.amount(first.action[index])?.length || Infinity;
      return isQuantity(sort) && shape <= LONGEST_VECTOR ? [argument(index, shape)] : [];
    });
    const read = this.functions.flatMap((quantity) => {
      const shapes = this.shapesOf(quantity);
      return this.keysOf(quantity, slots).flatMap((key) =>
        shapes.map((shape, place) => reading({ quantity, key, place }, shape)),
      );
    });
    return [...given, ...read];
  }

  /** The background's operations on distinct operands. */
  calls(operands: readonly Expression[], isWanted: (operation: Operation) => boolean): Expression[] {
    return this.operations.all.filter(isWanted).flatMap((operation) =>
      tuplesOf(operation.inputs.map((shape) => operands.filter((each) => each.shape === shape)))
        .filter((args) => new Set(args).size === args.length)
        .map((args) => applied(operation, args))
        .sort((a, b) => a.bits - b.bits)
        .slice(0, MOST_CALLS),
    );
  }

  private keysOf(quantity: Quantity, slots: readonly Sort[]): Name[][] {
    const keys = tuplesOf(quantity.keyColumns.map((column) => this.namesFor(quantity, column, slots)));
    const isRepeated = (key: Name[]): boolean =>
      key.some((name, i) => name.kind !== 'any' && key.slice(0, i).some((other) => isSame(name, other)));
    return keys.filter((key) => !isRepeated(key));
  }

  private namesFor({ predicate, sorts, keyColumns }: Quantity, column: number, slots: readonly Sort[]): Name[] {
    const [sort, { moments }] = [sorts[column], this];
    const values = (moment: Moment): number[] => moment.facts(predicate).rows.map((row) => row[column]);
    const given = this.named.flatMap((own, index): Name[] =>
      areAkin(own, sort) && moments.some((moment) => values(moment).includes(moment.action[index]))
        ? [{ kind: 'argument', index }]
        : [],
    );
    const open = slots.flatMap((own, index): Name[] =>
      own === sort || (sort === '?' && isEntity(own)) ? [{ kind: 'slot', index }] : [],
    );
    const isLone = moments.every((moment) => new Set(values(moment)).size < 2);
    const any: Name[] = isLone || (keyColumns.length > 1 && !isEntity(sort)) ? [{ kind: 'any' }] : [];
    const seen = isEntity(sort) || isLone ? [] : [...new Set(moments.flatMap(values))];
    const constants = seen.length > MOST_CONSTANTS ? [] : seen.map((symbol): Name => ({ kind: 'constant', symbol }));
    return [...given, ...open, ...any, ...constants];
  }
}

function isSame(a: Name, b: Name): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
