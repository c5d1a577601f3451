import { addNew, memo } from './collections.js';
import { Bindings, Unknown, VISITS_PER_STEP, type Value } from './engine/bindings.js';
import { BUILTINS, type Builtin } from './engine/builtins.js';
import { CUT_SLOT, type Step } from './engine/compile.js';
import type { Definitions } from './engine/definitions.js';
import { Machine, type Clauses } from './engine/machine.js';
import { Abort, fail, Unsupported } from './engine/signals.js';
import { Tables } from './engine/tables.js';
import { BackgroundFault, ForeignNeeded } from './fault.js';
import type { Fault, Foreign } from './foreign.js';
import { conjunctionOf } from './goals.js';
import { InputError } from './input-error.js';
import type { Query } from './query.js';
import { Relation } from './relation.js';
import { Symbols } from './symbols.js';
import { argsOf, indicatorOf, literal, parseIndicator, type Literal, type Term } from './term.js';

/** Steps for a whole query: about a second, and a few hundred megabytes if it recurses without end. */
const QUERY_FUEL = 3_000_000;
/** Steps for one call, by default. */
const CALL_FUEL = 1_500_000;
/** What a call to a full Prolog counts as. */
const FOREIGN_STEPS = 100;
/** Inferences of a full Prolog for one query, and those that take as long as asking it. */
const FOREIGN_FUEL = 2_000_000;
const FOREIGN_CALL_INFERENCES = 200;
const FOREIGN_LIMIT: Fault = {
  kind: 'limit',
  message: 'its calls to SWI-Prolog did not end within the inference limit',
};
/** Of a call that only a full Prolog can run, where none may be started for it. */
export const UNSUPPORTED: Fault = { kind: 'error', message: 'its arguments are too open to run without a full Prolog' };

/** The ground answers to one call, as rows of symbols. */
export interface Answers {
  readonly rows: readonly (readonly number[])[];
  readonly fault?: Fault;
  /** The steps that it took. */
  readonly work: number;
}

interface Reply {
  readonly answers: readonly (readonly Value[])[];
  readonly fault?: Fault;
}

/** A program with some further facts. Get one from `Program.given`. */
export class Database {
  readonly symbols: Symbols;
  private readonly bindings: Bindings;
  private readonly machine: Machine;
  private readonly facts = new Map<string, Relation>();
  private readonly linked = new Map<string, Clauses | Builtin>();
  private tables: Tables<readonly Value[]> | undefined;
  private foreign: Foreign | undefined;
  private foreignFuel = 0;
  private lastCall: Step | undefined;

  constructor(
    private readonly definitions: Definitions,
    facts: readonly Literal[],
    private readonly connect: () => Foreign | undefined,
  ) {
    this.symbols = new Symbols(definitions.symbols);
    this.bindings = new Bindings(this.symbols);
    this.machine = new Machine(
      this.bindings,
      (key) => this.linked.get(key) ?? this.link(key),
      (key) => definitions.predicates.has(key) || this.facts.has(key),
    );
    for (const fact of facts) {
      const key = indicatorOf(fact);
      const row = argsOf(fact).map((arg) => this.symbols.intern(arg));
      if (row.includes(-1)) throw new InputError(`a fact of ${key} holds a variable`);
      memo(this.facts, key, () => new Relation(row.length)).add(row);
    }
  }

  /**
   * The distinct values of the answer variables, in Prolog's order. Throws `BackgroundFault` if a call throws or
   * loops.
   */
  solve(query: Query): Term[][] {
    const answers = new Map<string, Term[]>();
    this.run(query, (slots) => {
      const fresh = new Map<Unknown, Unknown>();
      const values = query.rule.head.map((pattern) => this.bindings.copy(this.machine.build(pattern, slots), fresh));
      const key = this.bindings.key(values);
      if (!answers.has(key)) answers.set(key, this.termsOf(values));
      return values.length === 0;
    });
    return [...answers.values()];
  }

  /** Whether an answer so far rests on a full Prolog, or on a float that it may round otherwise. */
  get isInDoubt(): boolean {
    return this.foreign !== undefined || this.bindings.approximated;
  }

  holds(query: Query): boolean {
    return this.run(query, () => true);
  }

  /** The predicate's rows, if it consists of ground facts alone. */
  relation(indicator: string): Relation | undefined {
    const clauses = this.linked.get(indicator) ?? this.link(indicator);
    if (typeof clauses === 'function' || clauses.length > 1) return undefined;
    const [only = new Relation(parseIndicator(indicator).arity)] = clauses;
    return only instanceof Relation ? only : undefined;
  }

  /**
   * Answers one call, whose arguments are symbols, or -1 where unbound. An answer that is not ground is a fault.
   * A `tentative` call is one that the user never asked for: it faults where it would have to start a full Prolog.
   */
  answers(indicator: string, symbols: readonly number[], { tentative = false, steps = CALL_FUEL } = {}): Answers {
    const ground = !symbols.includes(-1);
    const args = ground ? [...symbols] : symbols.map((symbol) => (symbol < 0 ? new Unknown() : symbol));
    const rows: (readonly number[])[] = [];
    const seen = ground ? undefined : new Set<string>();
    const collect = (): boolean => {
      const row = seen ? this.groundCopies(args) : symbols;
      if (seen && !addNew(seen, row.join())) return false;
      rows.push(row);
      return ground;
    };
    const call = this.callOf(indicator, symbols.length);
    const fault = this.guarded(steps, tentative ? [] : [indicator], () => this.machine.run(call, args, collect));
    return { rows, fault, work: steps - this.machine.fuel };
  }

  /** The code for one call, whose arguments are the first slots. */
  private callOf(key: string, arity: number): Step {
    if (this.lastCall?.key !== key) {
      const args = Array.from({ length: arity }, (_, slot) => ~slot);
      this.lastCall = { op: 'call', key, args, slot: 0, other: undefined, next: undefined };
    }
    return this.lastCall;
  }

  private groundCopies(values: readonly Value[]): number[] {
    const copies = values.map((value) => this.bindings.copy(value));
    return copies.every((copy) => typeof copy === 'number') ? copies : fail('an answer is not ground');
  }

  private run(query: Query, found: (slots: Value[]) => boolean): boolean {
    const slots: Value[] = [];
    for (let i = 0; i < query.rule.slots; i++) slots.push(i === CUT_SLOT ? 0 : new Unknown());
    for (const { slot, term } of query.constants) slots[slot] = this.symbols.intern(term);
    let stopped = false;
    const fault = this.guarded(
      QUERY_FUEL,
      query.calls,
      () => (stopped = this.machine.run(query.rule.body, slots, () => found(slots))),
    );
    if (!fault) return stopped;
    const goal = conjunctionOf(query.goals);
    throw new BackgroundFault(goal, fault);
  }

  /** Where the action meets something unsupported, `calls` are handed to a full Prolog and it runs again. */
  private guarded(fuel: number, calls: readonly string[], action: () => unknown): Fault | undefined {
    this.machine.allow(fuel);
    this.foreignFuel = FOREIGN_FUEL;
    try {
      action();
      return undefined;
    } catch (thrown) {
      this.bindings.undo(0);
      this.tables?.abandon();
      if (thrown instanceof Abort) return thrown.fault;
      // Without tables, it takes a cyclic or very deep term to fill the stack.
      if (thrown instanceof Unsupported || (thrown instanceof RangeError && !this.tables)) {
        const entrances = this.definitions.entrances(calls);
        for (const key of entrances) this.linked.set(key, this.foreignCall(key));
        if (entrances.length > 0) return this.guarded(fuel, [], action);
        if (thrown instanceof Unsupported) return UNSUPPORTED;
      }
      if (thrown instanceof RangeError) return { kind: 'limit', message: 'its calls or terms nest too deeply' };
      throw thrown;
    }
  }

  private link(key: string): Clauses | Builtin {
    const own = this.definitions.predicates.get(key);
    const facts = this.facts.get(key);
    const clauses = [...(own?.clauses ?? []), ...(facts ? [facts] : [])];
    let linked: Clauses | Builtin = clauses;
    if ((own || !facts) && (this.definitions.isForeign(key) || !this.definitions.defines(key)))
      linked = this.foreignCall(key);
    else if (own?.tabled) linked = this.tabledCall(key, clauses);
    else if (!own && !facts) linked = BUILTINS.get(key)!;
    this.linked.set(key, linked);
    return linked;
  }

  private tabledCall(key: string, clauses: Clauses): Builtin {
    const tables = (this.tables ??= new Tables());
    return (args) => {
      const call = this.copies(args);
      return this.instances(
        tables.answers(key + ':' + this.bindings.key(call), (table) =>
          this.machine.call(clauses, call, () => {
            const answer = this.copies(call);
            this.bindings.visit(VISITS_PER_STEP);
            tables.add(table, this.bindings.key(answer), answer);
            return false;
          }),
        ),
      );
    };
  }

  private foreignCall(key: string): Builtin {
    const replies = new Map<string, Reply>();
    return (args) => {
      const foreign = (this.foreign ??= this.connect());
      if (!foreign) throw new ForeignNeeded(key);
      const call = this.copies(args);
      const ask = (): Reply => {
        if (this.foreignFuel < 0) throw new Abort(FOREIGN_LIMIT);
        const reply = foreign.answers(literal(parseIndicator(key).name, this.termsOf(call)));
        this.foreignFuel -= FOREIGN_CALL_INFERENCES + (reply.inferences ?? 0);
        return { answers: reply.answers.map((answer) => this.valuesOf(answer)), fault: reply.fault };
      };
      this.machine.fuel -= FOREIGN_STEPS;
      return this.replay(memo(replies, this.bindings.key(call), ask));
    };
  }

  private *replay({ answers, fault }: Reply): Iterable<Value[]> {
    yield* this.instances(answers);
    if (fault) throw new Abort(fault);
  }

  /** Also yields the answers that the table gains meanwhile. */
  private *instances(answers: readonly (readonly Value[])[]): Iterable<Value[]> {
    for (const answer of answers) yield this.copies(answer);
  }

  private copies(values: readonly Value[]): Value[] {
    const fresh = new Map<Unknown, Unknown>();
    return values.map((value) => this.bindings.copy(value, fresh));
  }

  private valuesOf(terms: readonly Term[]): Value[] {
    const variables = new Map<string, Unknown>();
    return terms.map((term) => this.bindings.value(term, variables));
  }

  private termsOf(values: readonly Value[]): Term[] {
    const names: Unknown[] = [];
    return values.map((value) => this.bindings.term(value, names));
  }
}
