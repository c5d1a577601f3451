import { Relation } from '../relation.js';
import { Symbols } from '../symbols.js';
import { argsOf, indicatorOf, nameOf, parseIndicator, type Clause, type Literal } from '../term.js';
import { BUILTINS } from './builtins.js';
import { Compiler, REDEFINABLE, type Rule } from './compile.js';

export interface Definition {
  readonly name: string;
  readonly arity: number;
  /** In order. Runs of ground facts are relations. */
  readonly clauses: (Relation | Rule)[];
  /** Each predicate that it calls, and whether it does so under negation. */
  readonly calls: Map<string, boolean>;
  /** Whether it cuts or takes terms apart, as the predicates do that were written for Prolog's order. */
  procedural: boolean;
  tabled: boolean;
}

interface Declarations {
  readonly open?: readonly string[];
  readonly tabled?: readonly string[];
}

/** A program's predicates, and what follows from who calls whom. */
export class Definitions {
  readonly symbols: Symbols;
  readonly predicates: Map<string, Definition>;
  private readonly foreign = new Map<string, boolean>();

  constructor(
    clauses: Iterable<Clause>,
    { open = [], tabled }: Declarations,
    private readonly base?: Definitions,
  ) {
    this.symbols = new Symbols(base?.symbols);
    this.predicates = new Map(base?.predicates);
    let last: Definition | undefined;
    for (const clause of clauses) {
      if (!last || !isHeadOf(last, clause.head)) last = this.declare(indicatorOf(clause.head));
      this.add(last, clause);
    }
    for (const indicator of open) this.declare(indicator);
    for (const [indicator, definition] of this.predicates) {
      if (this.isInherited(indicator)) continue;
      definition.tabled ||= tabled
        ? tabled.includes(indicator)
        : !definition.procedural && this.reachedFrom(indicator).has(indicator) && this.isStratified(indicator);
    }
  }

  defines(indicator: string): boolean {
    return this.predicates.has(indicator) || BUILTINS.has(indicator);
  }

  isForeign(indicator: string): boolean {
    if (REDEFINABLE.has(indicator) && !this.predicates.has(indicator)) return false;
    if (this.base) return this.base.defines(indicator) ? this.base.isForeign(indicator) : !this.defines(indicator);
    let foreign = this.foreign.get(indicator);
    if (foreign === undefined) {
      foreign = [indicator, ...this.reachedFrom(indicator)].some((callee) => {
        const definition = this.predicates.get(callee);
        return definition
          ? definition.tabled && !this.isStratified(callee)
          : !BUILTINS.has(callee) && !REDEFINABLE.has(callee);
      });
      this.foreign.set(indicator, foreign);
    }
    return foreign;
  }

  /** The predicates with rules through which these calls first enter the clauses that a full Prolog knows. */
  entrances(calls: readonly string[]): string[] {
    if (this.base)
      return this.base.entrances(calls.flatMap((key) => (this.isInherited(key) ? [key] : [...this.reachedFrom(key)])));
    return calls.filter((key) => this.predicates.get(key)?.calls.size);
  }

  /** Every predicate that a call to this one may lead to. */
  reachedFrom(indicator: string): Set<string> {
    const reached = new Set(this.predicates.get(indicator)?.calls.keys());
    for (const caller of reached)
      for (const callee of this.predicates.get(caller)?.calls.keys() ?? []) reached.add(callee);
    return reached;
  }

  private isStratified(indicator: string): boolean {
    return [indicator, ...this.reachedFrom(indicator)].every((caller) =>
      [...(this.predicates.get(caller)?.calls ?? [])].every(
        ([callee, negated]) => !negated || (callee !== indicator && !this.reachedFrom(callee).has(indicator)),
      ),
    );
  }

  private declare(indicator: string): Definition {
    const known = this.predicates.get(indicator);
    if (known && !this.isInherited(indicator)) return known;
    const { clauses = [], calls = [], procedural = false, tabled = false } = known ?? {};
    // An empty relation comes last, so that new facts do not land in one that the base shares.
    const { name, arity } = parseIndicator(indicator);
    const own = known ? [...clauses, new Relation(arity)] : [];
    const definition = { name, arity, clauses: own, calls: new Map(calls), procedural, tabled };
    this.predicates.set(indicator, definition);
    return definition;
  }

  private isInherited(indicator: string): boolean {
    return this.predicates.get(indicator) === this.base?.predicates.get(indicator);
  }

  private add(definition: Definition, { head, body }: Clause): void {
    const row = body.length === 0 ? argsOf(head).map((arg) => this.symbols.intern(arg)) : [-1];
    if (!row.includes(-1)) {
      let relation = definition.clauses.at(-1);
      if (!(relation instanceof Relation)) definition.clauses.push((relation = new Relation(row.length)));
      relation.add(row);
      return;
    }
    const compiler = new Compiler((term) => this.symbols.intern(term));
    const rule = compiler.rule(argsOf(head), body);
    definition.clauses.push(rule);
    definition.procedural ||= compiler.cuts || rule.head.some((arg) => typeof arg !== 'number');
    for (const [callee, negated] of compiler.calls)
      definition.calls.set(callee, negated || definition.calls.get(callee) === true);
  }
}

function isHeadOf(definition: Definition, head: Literal): boolean {
  return definition.name === nameOf(head) && definition.arity === argsOf(head).length;
}
