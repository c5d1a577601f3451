import { termKey } from '../logic/canonical.js';
import { grouped, indices, memo, once } from '../logic/collections.js';
import type { Database } from '../logic/database.js';
import type { ForeignNeeded } from '../logic/fault.js';
import { callsIn, negatedIn, negationOf } from '../logic/goals.js';
import type { Program } from '../logic/program.js';
import type { Symbols } from '../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  literal,
  parseIndicator,
  substitute,
  variable,
  type Clause,
  type Literal,
  type Term,
} from '../logic/term.js';
import { Computation } from './computation.js';
import { isContext } from './context.js';
import { Facts, type Row } from './facts.js';
import { Matcher, Template, type Callable } from './matcher.js';
import { unusedName, type Naming } from './naming.js';
import { literalOf, State } from './state.js';

/** What bodies may call: the predicates that states store, invented ones, and background knowledge. */
export class Language implements Callable {
  /** As `Computation` takes it. The languages that are made from this one share it. */
  onPrologNeeded?: (need: ForeignNeeded) => void;
  private readonly clauses: ReadonlyMap<string, readonly Clause[]>;
  private readonly lookups = new Map<string, (state: State) => Facts>();
  private readonly databases = new WeakMap<State, Database>();
  private readonly computations = new Map<string, Computation>();
  private extended?: Program;
  private renamings = 0;

  constructor(
    readonly symbols: Symbols,
    /** As `name/arity`. */
    readonly stored: ReadonlySet<string>,
    readonly background: Program,
    readonly definitions: readonly Clause[] = [],
    /** The language that this one was made from, by any number of steps. */
    private readonly first?: Language,
    /** Their predicates count as stored. A state that has no fact of one gets an unused name. */
    readonly namings: readonly Naming[] = [],
  ) {
    this.clauses = grouped(definitions, ({ head }) => indicatorOf(head));
  }

  /** The same language with other invented predicates. `stored` adds to those that states hold as facts. */
  defining(definitions: readonly Clause[], stored: readonly string[] = [], namings = this.namings): Language {
    return new Language(
      this.symbols,
      new Set([...this.stored, ...stored, ...namings.map(({ name }) => `${name}/1`)]),
      this.background,
      definitions,
      this.first ?? this,
      namings,
    );
  }

  /** The same with another table of symbols, which extends this one's. */
  over(symbols: Symbols): Language {
    return new Language(symbols, this.stored, this.background, this.definitions, undefined, this.namings);
  }

  definitionOf(predicate: string): readonly Clause[] {
    return this.clauses.get(predicate) ?? [];
  }

  /** A predicate's rows in a state. One that is not stored must be able to list its answers. */
  facts(state: State, predicate: string): Facts {
    return this.lookup(predicate)(state);
  }

  /** The same for many states. */
  lookup(predicate: string): (state: State) => Facts {
    return memo(this.lookups, predicate, () => {
      const naming = this.namings.find(({ name }) => `${name}/1` === predicate);
      if (naming)
        return (state) =>
          state.facts(predicate) === Facts.none ? unusedName(state, naming, this.symbols) : state.facts(predicate);
      if (this.stored.has(predicate) || isContext(predicate)) return (state) => state.facts(predicate);
      // A recursive one looks itself up while it is being made.
      const derivation = once(() => new Derivation(this, predicate));
      return (state) => derivation().in(state);
    });
  }

  /** The goals with each call of a one-clause definition replaced by its body. */
  unfolded(goals: readonly Literal[]): Literal[] {
    return goals.flatMap((goal): Literal[] => {
      const denied = negatedIn(goal);
      if (denied) return [negationOf(this.unfolded(denied))];
      const [clause, other] = this.definitionOf(indicatorOf(goal));
      const parameters = clause ? argsOf(clause.head).map((arg) => (isVariable(arg) ? arg.name : '')) : [];
      if (!clause || other || parameters.includes('') || new Set(parameters).size < parameters.length) return [goal];
      const suffix = `_${++this.renamings}`;
      const valueOf = (name: string): Term => argsOf(goal)[parameters.indexOf(name)] ?? variable(name + suffix);
      return this.unfolded(clause.body.map((each) => substitute(each, valueOf)));
    });
  }

  /** These calls, and all that they lead to. */
  behind(calls: readonly string[]): string[] {
    const { program } = this;
    return [...new Set(calls.flatMap((call) => [call, ...(program.defines(call) ? program.reachedFrom(call) : [])]))];
  }

  private get program(): Program {
    this.extended ??= this.background.extended(this.definitions, {
      open: [...this.stored].filter((predicate) => !this.background.defines(predicate)),
    });
    // SWI-Prolog may have been started since.
    this.extended.foreign = this.background.foreign;
    return this.extended;
  }

  /** What background knowledge says of a state is the same whatever is invented, so such calls go to the first language. */
  computation(goal: Literal, given: readonly string[], open: readonly string[]): Computation {
    const reached = this.behind(callsIn(goal));
    const reads = reached.filter((predicate) => this.stored.has(predicate));
    const call = { goal, given, open, reads };
    const { onPrologNeeded } = this.first ?? this;
    if (reads.length === 0) return new Computation(call, this.symbols, () => this.program.given([]), onPrologNeeded);
    const isOwn =
      !this.first ||
      reached.some((each) => this.clauses.has(each)) ||
      reads.some((each) => !this.first?.stored.has(each));
    if (!isOwn) return this.first.computation(goal, given, open);
    const key = termKey(goal, (name) => `_${given.indexOf(name)}_${open.indexOf(name)}`);
    return memo(
      this.computations,
      key,
      () => new Computation(call, this.symbols, (state) => this.databaseOf(state), onPrologNeeded),
    );
  }

  private databaseOf(state: State): Database {
    return memo(this.databases, state, () =>
      this.program.given(state.atoms().map((atom) => literalOf(atom, this.symbols))),
    );
  }
}

const NOWHERE = State.of([]);

/** One derived predicate's rows, found once for each state. A recursive one grows until it gains nothing. */
class Derivation {
  private readonly known = new WeakMap<State, Facts>();
  private readonly rules: readonly { matcher: Matcher; head: Template }[];
  private readonly recursive: boolean;
  private readonly isTable: boolean;

  constructor(language: Language, predicate: string) {
    const { name, arity } = parseIndicator(predicate);
    const call = literal(
      name,
      indices(arity).map((i) => variable(`A${i}`)),
    );
    const own = language.definitionOf(predicate);
    this.recursive = own.some(({ body }) => body.flatMap(callsIn).includes(predicate));
    this.isTable = own.length > 0 && own.every(({ body }) => body.length === 0);
    this.rules = (own.length > 0 ? own : [{ head: call, body: [call] }]).map(({ head, body }) => {
      const matcher = new Matcher(language, body);
      return { matcher, head: new Template(head, matcher) };
    });
  }

  in(state: State): Facts {
    if (this.isTable) state = NOWHERE;
    let facts = this.known.get(state);
    if (facts) return facts;
    facts = Facts.none;
    for (let size = -1; size < facts.rows.length;) {
      size = this.recursive ? facts.rows.length : Infinity;
      this.known.set(state, facts);
      const rows: Row[] = [];
      for (const { matcher, head } of this.rules) matcher.each(state, [], (slots) => rows.push(head.fill(slots).row));
      facts = new Facts(rows);
    }
    this.known.set(state, facts);
    return facts;
  }
}
