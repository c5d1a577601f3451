import { memo } from '../../logic/collections.js';
import type { Database } from '../../logic/database.js';
import { quantityOf } from '../../logic/engine/arithmetic.js';
import { FAULT, NO_ROW, Relation, type Lookup } from '../../logic/relation.js';
import type { Symbols } from '../../logic/symbols.js';
import { literal, variable, type Literal, type Term } from '../../logic/term.js';
import { RuleCalls } from './calls.js';
import { memoised, tabulated, type Solver } from './memo.js';
import type { Meter } from './meter.js';
import { Prover } from './prover.js';
import { ANY, modeOf, type Mode, type Predicate, type Rule } from './rule.js';

/** A kind of arithmetic. */
export type Family = 'aggregates' | 'joinedAggregates' | 'formulas';

/** Makes the predicates that clauses can call. */
export class Vocabulary {
  private created = 0;
  private frees = 0;
  readonly symbols: Symbols;
  /** Goes up when a predicate that was set aside can be used, so that searches can start again. */
  generation = 0;
  readonly calls: RuleCalls[] = [];
  /** The modes of each family that has been asked for. */
  readonly computing = new Map<Family, Mode[]>();
  readonly equal: Predicate;
  /** Holds of every value. It stands for a head variable that the body leaves free, and is printed as nothing. */
  readonly anything: Predicate;
  readonly atLeast = this.comparison('>=', (x, y) => x >= y);
  private readonly atMost = this.comparison('=<', (x, y) => x <= y);
  readonly less = this.comparison('<', (x, y) => x < y);
  /** The two ways to compare a variable with a constant: `>=`, then `=<`. */
  readonly thresholds = [this.atLeast, this.atMost].map((test) =>
    modeOf(test, [ANY, ANY], { inputs: 0b01, constants: 0b10 }),
  );
  private readonly numbers = new Map<number, number>();
  private readonly known = new Map<string, Predicate>();

  constructor(
    readonly database: Database,
    readonly meter: Meter,
  ) {
    this.symbols = database.symbols;
    this.equal = this.create('=', 2, 'equality', (mask) => new Equality(mask));
    this.anything = {
      ...this.create('', 1, 'equality', () => ALWAYS),
      render: ([value]) => literal('=', [value, variable(`Free${this.frees++}`)]),
    };
  }

  /** The symbol's value, or NaN if it is not a number. */
  numberOf(symbol: number): number {
    if (this.symbols.isAtom(symbol)) return NaN;
    let value = this.numbers.get(symbol);
    if (value === undefined) {
      value = this.symbols.cell(symbol) ? NaN : Number(quantityOf(this.symbols.term(symbol)) ?? NaN);
      this.numbers.set(symbol, value);
    }
    return value;
  }

  background(name: string, arity: number): Predicate {
    const indicator = `${name}/${arity}`;
    return memo(this.known, indicator, () => {
      const facts = this.database.relation(indicator);
      return facts ? this.table(name, facts) : this.computed(name, arity);
    });
  }

  table(name: string, facts: Relation): Predicate {
    return { ...this.create(name, facts.arity, 'facts', (mask) => facts.index(mask)), facts };
  }

  /** Many unary tables as one, whose second column names the table, so that one lookup tests them all. */
  family(members: readonly Predicate[]): Predicate {
    const facts = new Relation(2);
    for (const member of members) {
      const name = this.symbols.intern(member.name);
      for (const value of member.facts!.data) facts.add([value, name]);
    }
    return { ...this.table('', facts), members, render: ([value, name]) => literal(name as string, [value]) };
  }

  target(name: string, arity: number): Predicate {
    const none = new Relation(arity);
    return this.create(name, arity, 'target', (mask) => none.index(mask));
  }

  /** `define` gets the new predicate, for its heads and its recursive calls. It is named when it is printed. */
  invent(arity: number, define: (self: Predicate) => Rule[], tabledBy?: number): Predicate {
    let prover: Prover | undefined;
    const solve: Solver = (call, mask) => {
      // A prover that an exception or a fault has touched is not used again.
      const current = prover ?? new Prover(self.definition, this.meter);
      prover = undefined;
      const rows = current.answers(self, call, mask);
      if (!current.troubled) prover = current;
      return current.troubled ? undefined : rows;
    };
    const lookup = tabledBy === undefined ? memoised(arity, solve) : tabulated(arity, tabledBy, solve);
    const self = { ...this.create('', arity, 'invented', lookup), tabledBy, definition: [] as Rule[] };
    self.definition = define(self);
    return self;
  }

  /** An invented predicate that may call the target, or others that call it. */
  inlined(arity: number, definition: readonly Rule[]): Predicate {
    return { ...this.target('', arity), kind: 'invented', definition, isInline: true };
  }

  /** A predicate that computes a number. */
  derived(kind: 'aggregate' | 'formula', arity: number, render: Predicate['render'], solve: Solver): Predicate {
    return { ...this.create('', arity, kind, memoised(arity, solve)), render };
  }

  /** A predicate that the engine runs. `render` gives the goal that the user knows it by. */
  computed(name: string, arity: number, render = (args: readonly Term[]): Literal => literal(name, args)): Predicate {
    const calls = new RuleCalls(
      `${name}/${arity}`,
      arity,
      (call) => render(this.termsOf(call)),
      this.database,
      this.meter,
    );
    this.calls.push(calls);
    return { ...this.create(name, arity, 'rules', (mask) => calls.lookup(mask)), calls, render };
  }

  /** Gives calls that were too slow more steps, if that takes no more than this work. Tells whether one now ends. */
  retrySlowCalls(work: number): boolean {
    let ended = false;
    for (const calls of this.calls) {
      let own = false;
      while (!own && calls.retryWork < work) own = calls.retry();
      ended ||= own;
    }
    if (ended) this.generation++;
    return ended;
  }

  /** With a variable for each -1. */
  termsOf(symbols: readonly number[]): Term[] {
    return symbols.map((symbol, i) => (symbol < 0 ? variable(`_${i}`) : this.symbols.term(symbol)));
  }

  private comparison(name: string, holds: (x: number, y: number) => boolean): Predicate {
    const lookup: Lookup = {
      data: [0, 0],
      next: [NO_ROW],
      first: (values, offset, places) => {
        const x = this.numberOf(values[offset + places[0]]);
        const y = this.numberOf(values[offset + places[1]]);
        return Number.isNaN(x + y) ? FAULT : holds(x, y) ? 0 : NO_ROW;
      },
    };
    return this.create(name, 2, 'comparison', () => lookup);
  }

  private create(name: string, arity: number, kind: Predicate['kind'], lookup: Predicate['lookup']): Predicate {
    return { id: ++this.created, name, arity, kind, lookup, render: (args) => literal(name, args) };
  }
}

const ALWAYS: Lookup = { data: [0], next: [NO_ROW], first: () => 0 };

/** `X = Y`, as one row that each call overwrites. */
class Equality implements Lookup {
  readonly data = [0, 0];
  readonly next = [NO_ROW];

  constructor(private readonly mask: number) {}

  first(values: ArrayLike<number>, offset: number, places: readonly number[]): number {
    if (this.mask === 0) return FAULT;
    const value = values[offset + places[0]];
    this.data.fill(value);
    return this.mask !== 3 || value === values[offset + places[1]] ? 0 : NO_ROW;
  }
}
