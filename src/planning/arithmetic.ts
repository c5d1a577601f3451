// Arithmetic in a body, compiled. Laws over numbers run it at every imagined step, where the query engine would be the
// whole cost. It computes with the engine's own functions, and leaves anything unusual to the engine.
import { FUNCTIONS, quantityOf, termOf, type Quantity } from '../logic/engine/arithmetic.js';
import { NIL, type Symbols } from '../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isCompound,
  isList,
  isVariable,
  variablesOf,
  type Literal,
  type Term,
} from '../logic/term.js';
import type { Row } from './facts.js';

/** NaN where the engine must be asked. */
type Evaluation = (slots: Row) => Quantity;

/** Undefined where the engine must be asked. It may fill a slot. */
export type Check = (slots: number[]) => boolean | undefined;

const RELATIONS = new Map<string, (a: Quantity, b: Quantity) => boolean>([
  ['</2', (a, b) => a < b],
  ['>/2', (a, b) => a > b],
  ['=</2', (a, b) => a <= b],
  ['>=/2', (a, b) => a >= b],
  ['=:=/2', (a, b) => Number(a) === Number(b)],
  ['=\\=/2', (a, b) => Number(a) !== Number(b)],
]);

export const COMPARISONS: ReadonlySet<string> = new Set(RELATIONS.keys());

interface Setting {
  readonly symbols: Symbols;
  slotOf(name: string): number;
}

/** For `is`, a comparison, or `Vector = [X, Y]`, if all that it reads is bound. */
export function checkFor(goal: Literal, bound: ReadonlySet<string>, setting: Setting): Check | undefined {
  const [predicate, [left, right]] = [indicatorOf(goal), argsOf(goal)];
  const isBound = (term: Term): boolean => [...variablesOf([term])].every((name) => bound.has(name));
  const isFree = (term: Term): term is Term & { name: string } => isVariable(term) && !bound.has(term.name);
  const relation = RELATIONS.get(predicate);
  if (relation && isBound(goal)) {
    const [first, second] = [left, right].map((side) => evaluationOf(side, setting));
    return (slots) => {
      const [a, b] = [first(slots), second(slots)];
      return isPlain(a) && isPlain(b) ? relation(a, b) : undefined;
    };
  }
  if (predicate === 'is/2' && isFree(left) && isBound(right)) {
    const [slot, evaluation] = [setting.slotOf(left.name), evaluationOf(right, setting)];
    return (slots) => {
      const value = evaluation(slots);
      if (!isPlain(value)) return undefined;
      slots[slot] = setting.symbols.intern(termOf(value));
      return true;
    };
  }
  if (predicate !== '=/2' || !isVariable(left) || !isBound(left) || !isList(right) || right.tail) return undefined;
  if (!right.items.every(isFree) || variablesOf(right.items).size < right.items.length) return undefined;
  const [whole, ...parts] = [left, ...right.items].map(({ name }) => setting.slotOf(name));
  return (slots) => {
    const { items, tails } = setting.symbols.unrolled(slots[whole]);
    parts.forEach((slot, i) => (slots[slot] = items[i]));
    return items.length === parts.length && tails.at(-1) === NIL;
  };
}

function evaluationOf(term: Term, setting: Setting): Evaluation {
  if (isVariable(term)) {
    const slot = setting.slotOf(term.name);
    return (slots) => quantityOf(setting.symbols.term(slots[slot])) ?? NaN;
  }
  const operation = isCompound(term) && FUNCTIONS.get(indicatorOf(term));
  if (!operation) {
    const value = quantityOf(term) ?? NaN;
    return () => value;
  }
  const [first, second = () => 0n] = term.args.map((arg) => evaluationOf(arg, setting));
  return (slots) => {
    const [a, b] = [first(slots), second(slots)];
    try {
      return isPlain(a) && isPlain(b) ? operation(a, b) : NaN;
    } catch {
      return NaN;
    }
  };
}

/** Prolog has rules of its own for the rest. */
function isPlain(value: Quantity): boolean {
  return value < Number.MAX_SAFE_INTEGER && value > Number.MIN_SAFE_INTEGER;
}
