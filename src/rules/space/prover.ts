import { Tables, type Table } from '../../logic/engine/tables.js';
import { bitsIn, fullMask } from '../../logic/mask.js';
import { NO_ROW, type Lookup } from '../../logic/relation.js';
import { Join } from './join.js';
import { Derived } from './memo.js';
import type { Meter } from './meter.js';
import { inputsOf, leadsTo, variablesIn, type Atom, type Predicate, type Rule } from './rule.js';

/** Nested calls that the JavaScript stack can hold. */
export const MAX_DEPTH = 400;
/** The work of opening a table, in lookups. */
const TABLE_WORK = 14;
/** More call patterns than any program has. */
const MAX_PROCEDURES = 256;

/** Runs rules as SWI-Prolog does when their predicates are tabled. */
export class Prover {
  /** Whether a call has faulted or gone too deep. Answers since then may be too few. */
  troubled = false;
  readonly tables = new Tables<number>();
  readonly stack: number[] = [];
  top = 0;
  depth = 0;
  maxDepth = MAX_DEPTH;
  private readonly procedures: Procedure[] = [];

  constructor(
    readonly rules: readonly Rule[],
    readonly meter: Meter,
  ) {}

  readonly lookupOf = (predicate: Predicate, mask: number): Lookup => {
    if (!predicate.isInline && !this.rules.some(({ head }) => head === predicate)) return predicate.lookup(mask);
    const procedure = this.procedure(predicate, mask);
    const isTest =
      mask === fullMask(predicate.arity) && !predicate.isInline && !leadsTo(this.rules, predicate, predicate);
    return isTest ? procedure.untabled() : procedure;
  };

  /** Whether the ground atom at that offset holds. */
  holds(predicate: Predicate, values: readonly number[], offset: number): boolean {
    return this.procedure(predicate, fullMask(predicate.arity)).holds(values, offset);
  }

  /** The answers to a call, which has -1 for each unbound argument. */
  answers(predicate: Predicate, call: readonly number[], mask: number): number[][] {
    const procedure = this.procedure(predicate, mask);
    const rows: number[][] = [];
    const places = bitsIn(mask);
    for (let row = procedure.first(call, 0, places); row >= 0; row = procedure.next[row]) {
      rows.push(procedure.data.slice(row * call.length, (row + 1) * call.length));
    }
    return rows;
  }

  private procedure(predicate: Predicate, mask: number): Procedure {
    for (const known of this.procedures) if (known.predicate === predicate && known.mask === mask) return known;
    const procedure = new Procedure(this, predicate, mask, this.procedures.length);
    this.procedures.push(procedure);
    return procedure;
  }
}

/** The tabled calls to one predicate that bind the same columns. */
class Procedure extends Derived {
  private joins: Join[] | undefined;
  private readonly ground: boolean;
  private readonly called: boolean;

  constructor(
    private readonly prover: Prover,
    readonly predicate: Predicate,
    readonly mask: number,
    private readonly index: number,
  ) {
    super(predicate.arity, mask);
    this.ground = mask === fullMask(predicate.arity);
    this.called = prover.rules.some(({ body }) => body.some(({ mode }) => mode.predicate === predicate));
  }

  holds(values: readonly number[], offset: number): boolean {
    if (this.called) return this.first(values, offset, this.columns) >= 0;
    return this.evaluate(values, offset, this.columns, undefined);
  }

  first(values: ArrayLike<number>, offset: number, places: readonly number[]): number {
    const { prover } = this;
    if (prover.depth >= prover.maxDepth) {
      prover.troubled = true;
      return NO_ROW;
    }
    const key = this.calls.idOf(values, offset, places) * MAX_PROCEDURES + this.index;
    return prover.tables.answers(key, (table) => this.evaluate(values, offset, places, table))[0] ?? NO_ROW;
  }

  /** For ground calls to a predicate that cannot meet itself, where a table costs more than it saves. */
  untabled(): Lookup {
    return {
      data: this.data,
      next: this.next,
      first: (values, offset, places) => (this.evaluate(values, offset, places, undefined) ? 0 : NO_ROW),
    };
  }

  /** Runs the clauses once. Tells whether a ground call was proved. */
  private evaluate(
    values: ArrayLike<number>,
    offset: number,
    places: readonly number[],
    table: Table<number> | undefined,
  ): boolean {
    const { prover, columns, ground } = this;
    const { stack, top: base } = prover;
    if (ground && table?.answers.length) return true;
    while (stack.length < base + this.arity) stack.push(0);
    for (let i = 0; i < columns.length; i++) stack[base + columns[i]] = values[offset + places[i]];
    const found = table && ((): boolean => this.record(table, base));
    if (table) prover.meter.add(TABLE_WORK);
    prover.depth++;
    let proved = false;
    this.joins ??= this.compile();
    for (const join of this.joins) {
      prover.top = base + join.frameSize;
      const outcome = join.run(stack, base, found);
      if (outcome === 'faulty') prover.troubled = true;
      if ((proved = outcome === 'stopped')) break;
    }
    prover.depth--;
    prover.top = base;
    return proved;
  }

  private record(table: Table<number>, base: number): boolean {
    const { stack, tables, meter } = this.prover;
    meter.add(TABLE_WORK / 2);
    const key = this.ground ? 0 : this.answerKey(base);
    if (!table.keys.has(key)) tables.add(table, key, this.append(stack, base, table.answers.at(-1) ?? NO_ROW));
    return this.ground;
  }

  private answerKey(base: number): number | string {
    const { stack } = this.prover;
    const free = ~this.mask & fullMask(this.arity);
    return (free & (free - 1)) === 0 ? stack[base + Math.log2(free)] : stack.slice(base, base + this.arity).join();
  }

  private compile(): Join[] {
    const { rules, lookupOf, meter } = this.prover;
    const options = { bound: this.columns, wanted: this.arity, lookupOf };
    const { predicate } = this;
    const own = predicate.isInline ? predicate.definition! : rules.filter(({ head }) => head === predicate);
    const runnable = own.filter(({ body }) => runsWith(body, this.mask, this.arity));
    if (runnable.length < own.length) this.prover.troubled = true;
    return runnable.map(({ body }) => new Join(body, options, meter));
  }
}

/** Whether each atom finds its inputs bound, and the head ends up ground. */
function runsWith(body: readonly Atom[], bound: number, arity: number): boolean {
  for (const atom of body) {
    if (inputsOf(atom) & ~bound) return false;
    bound |= variablesIn(atom);
  }
  return (fullMask(arity) & ~bound) === 0;
}
