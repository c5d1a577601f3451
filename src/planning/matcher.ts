// Joins over the relations of a state. Searches and learners run a few bodies on very many states, and this spares
// them a database for each. A goal that is no join goes to the query engine.
import { memo } from '../logic/collections.js';
import { quantityOf } from '../logic/engine/arithmetic.js';
import { negatedIn, totalIn, type Total } from '../logic/goals.js';
import { checkpoint } from '../logic/halting.js';
import { maskOf } from '../logic/mask.js';
import type { Symbols } from '../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isGround,
  isVariable,
  substitute,
  variablesOf,
  type Clause,
  type Literal,
  type Term,
} from '../logic/term.js';
import { checkFor } from './arithmetic.js';
import type { Computation } from './computation.js';
import { isContext } from './context.js';
import { type Facts, type Row, SCANNED_ROWS } from './facts.js';
import type { Atom, State } from './state.js';

/** The part of a `Language` that a body needs. */
export interface Callable {
  readonly symbols: Symbols;
  readonly stored: ReadonlySet<string>;
  definitionOf(predicate: string): readonly Clause[];
  lookup(predicate: string): (state: State) => Facts;
  unfolded(goals: readonly Literal[]): Literal[];
  computation(goal: Literal, given: readonly string[], open: readonly string[]): Computation;
}

/** Runs the rest of a body, and says true to stop. */
type Step = (state: State, slots: number[]) => boolean;

const EQUAL = new Map([
  ['=/2', true],
  ['==/2', true],
  ['\\=/2', false],
  ['\\==/2', false],
]);

/** A body, compiled. Each variable has a slot, and the inputs have the first ones. */
export class Matcher {
  readonly symbols: Symbols;
  private readonly slots = new Map<string, number>();
  private readonly first: Step;
  private found: (slots: Row) => boolean = () => true;

  constructor(
    private readonly language: Callable,
    goals: readonly Literal[],
    inputs: readonly string[] = [],
  ) {
    this.symbols = language.symbols;
    for (const name of inputs) this.slotOf(name);
    this.first = this.compile(language.unfolded(goals), new Set(inputs), (_, slots) => this.found(slots));
  }

  slotOf(name: string): number {
    return memo(this.slots, name, () => this.slots.size);
  }

  /** Of its solutions. */
  count(state: State): number {
    let count = 0;
    this.each(state, [], () => count++);
    return count;
  }

  holds(state: State, inputs: Row = []): boolean {
    return this.some(state, inputs, () => true);
  }

  /** Visits solutions until `visit` says true. The slots are reused, so copy what must last. */
  some(state: State, inputs: Row, visit: (slots: Row) => boolean): boolean {
    checkpoint();
    const outer = this.found;
    this.found = visit;
    const stopped = this.first(state, [...inputs]);
    this.found = outer;
    return stopped;
  }

  each(state: State, inputs: Row, visit: (slots: Row) => unknown): void {
    this.some(state, inputs, (slots) => (visit(slots), false));
  }

  private compile([goal, ...rest]: readonly Literal[], bound: ReadonlySet<string>, last: Step): Step {
    if (goal === undefined) return last;
    const denied = negatedIn(goal);
    if (denied) {
      const [test, next] = [this.compile(denied, bound, () => true), this.compile(rest, bound, last)];
      return (state, slots) => !test(state, slots) && next(state, slots);
    }
    const next = this.compile(rest, variablesOf([goal], new Set(bound)), last);
    const [predicate, args] = [indicatorOf(goal), argsOf(goal)];
    const total = totalIn(goal);
    if (total) return this.totalled(total, bound, next);
    const known = args.map((arg) => [...variablesOf([arg])].every((name) => bound.has(name)));
    if (!isFlat(goal)) return this.computed(goal, bound, next);
    if (EQUAL.has(predicate) && known.every(Boolean)) {
      const [[a, b], wanted] = [args.map((arg) => codeOf(arg, this)), EQUAL.get(predicate)];
      return (state, slots) => (valueOf(a, slots) === valueOf(b, slots)) === wanted && next(state, slots);
    }
    const listed =
      this.language.stored.has(predicate) || isContext(predicate) || this.language.definitionOf(predicate).length > 0;
    return listed ? this.joined(goal, known, next) : this.computed(goal, bound, next);
  }

  private joined(goal: Literal, known: readonly boolean[], next: Step): Step {
    const [predicate, codes] = [indicatorOf(goal), argsOf(goal).map((arg) => codeOf(arg, this))];
    const mask = maskOf(known, Boolean);
    const open = codes.map((_, i) => i).filter((i) => !known[i]);
    const repeated = open.filter((i) => codes.indexOf(codes[i]) < i);
    const given = codes.map((_, i) => i).filter((i) => known[i]);
    // A variable narrows the rows more than a constant does.
    const lead = given.find((i) => codes[i] < 0) ?? given[0];
    const fits = (row: Row, slots: number[]): boolean => {
      for (let k = 0; k < given.length; k++) if (row[given[k]] !== valueOf(codes[given[k]], slots)) return false;
      for (let k = 0; k < repeated.length; k++)
        if (row[repeated[k]] !== row[codes.indexOf(codes[repeated[k]])]) return false;
      for (let k = 0; k < open.length; k++) slots[~codes[open[k]]] = row[open[k]];
      return true;
    };
    const factsIn = this.language.lookup(predicate);
    return (state, slots) => {
      const facts = factsIn(state);
      const isScanned = lead === undefined || facts.rows.length <= SCANNED_ROWS || codes.length === 1;
      const rows = isScanned ? facts.rows : facts.having(lead, valueOf(codes[lead], slots));
      if (rows.length > SCANNED_ROWS && given.length > Number(open.length > 0)) {
        const key = codes.map((code, i) => (known[i] ? valueOf(code, slots) : 0));
        return facts.some(mask, key, (row) => fits(row, slots) && next(state, slots));
      }
      for (let k = 0; k < rows.length; k++) if (fits(rows[k], slots) && next(state, slots)) return true;
      return false;
    };
  }

  private totalled({ goals, amount, result }: Total, bound: ReadonlySet<string>, next: Step): Step {
    const [each, slot, isKnown] = [codeOf(amount, this), this.slotOf(result), bound.has(result)];
    let sum = 0;
    const add = this.compile(
      goals,
      bound,
      (_, slots) => ((sum += Number(quantityOf(this.symbols.term(valueOf(each, slots))))), false),
    );
    return (state, slots) => {
      sum = 0;
      add(state, slots);
      const symbol = this.symbols.intern(sum);
      if (isKnown && slots[slot] !== symbol) return false;
      slots[slot] = symbol;
      return next(state, slots);
    };
  }

  private computed(goal: Literal, bound: ReadonlySet<string>, next: Step): Step {
    const names = [...variablesOf([goal])];
    const [given, open] = [true, false].map((isBound) => names.filter((name) => bound.has(name) === isBound));
    const [inputs, places] = [given, open].map((each) => each.map((name) => this.slotOf(name)));
    const computation = this.language.computation(goal, given, open);
    const asked: Step = (state, slots) =>
      computation
        .answers(
          state,
          inputs.map((slot) => slots[slot]),
        )
        .some((values) => {
          values.forEach((value, i) => (slots[places[i]] = value));
          return next(state, slots);
        });
    const check = checkFor(goal, bound, this);
    if (!check) return asked;
    return (state, slots) => {
      const holds = check(slots);
      return holds === undefined ? asked(state, slots) : holds && next(state, slots);
    };
  }
}

/** A literal over a body's variables, which each solution makes a fact. */
export class Template {
  private readonly predicate: string;
  private readonly parts: readonly (number | Term[])[];

  constructor(
    pattern: Literal,
    private readonly matcher: Matcher,
  ) {
    this.predicate = indicatorOf(pattern);
    this.parts = argsOf(pattern).map((arg) => (isVariable(arg) || isGround(arg) ? codeOf(arg, matcher) : [arg]));
  }

  fill(slots: Row): Atom {
    const { matcher } = this;
    const built = (term: Term): number =>
      matcher.symbols.intern(substitute(term, (name) => matcher.symbols.term(slots[matcher.slotOf(name)])));
    const row = this.parts.map((part) => (typeof part === 'number' ? valueOf(part, slots) : built(part[0])));
    return { predicate: this.predicate, row };
  }
}

/** Whether each argument is a variable or ground. */
export function isFlat(goal: Literal): boolean {
  return argsOf(goal).every((arg) => isVariable(arg) || isGround(arg));
}

/** A constant's symbol, or the complement of a variable's slot. */
function codeOf(arg: Term, matcher: Matcher): number {
  return isVariable(arg) ? ~matcher.slotOf(arg.name) : matcher.symbols.intern(arg);
}

function valueOf(code: number, slots: Row): number {
  return code < 0 ? slots[~code] : code;
}
