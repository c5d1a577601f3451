import { termKey } from '../../logic/canonical.js';
import { memo } from '../../logic/collections.js';
import { negationOf, totalOf } from '../../logic/goals.js';
import type { Symbols } from '../../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  literal,
  nameOf,
  parseIndicator,
  variable,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { EQUALITY, MEMBERSHIP, type Probe, type Reference, type Scribe, type Test } from './reference.js';
import { isQuantity } from './signature.js';

/** Writes references and tests as the goals of one body. */
export class Phrasing implements Scribe {
  readonly goals: Literal[] = [];
  private readonly terms: Map<Reference, Term>;
  private readonly stated: Map<Probe, readonly Term[]>;
  /** The probes that were stated for their numbers. */
  private readonly readers = new Set<Probe>();
  private readonly counts = new Map<Probe, Term>();
  private readonly counter: { variables: number };

  /** Within `outer`, it writes goals that will stand under a negation, so what they bind stays there. */
  constructor(
    private readonly symbols: Symbols,
    readonly roots: Term[],
    outer?: Phrasing,
  ) {
    // What is denied reads its own numbers, so that it is the same wherever it stands and can become a concept.
    const isNumeric = ({ sort }: Reference): boolean => isQuantity(sort);
    this.terms = new Map([...(outer?.terms ?? [])].filter(([reference]) => !isNumeric(reference)));
    this.stated = new Map([...(outer?.stated ?? [])].filter(([probe]) => !outer!.readers.has(probe)));
    this.counter = outer?.counter ?? { variables: 0 };
  }

  /** Adds the goals that bind it. One that names several things gets a variable of its own at each use. */
  termOf(reference: Reference): Term {
    const { way } = reference;
    if (way.kind === 'root') return this.roots[way.index];
    if (way.kind === 'constant') return this.symbols.term(way.symbol);
    if (way.kind === 'computed') return way.write(this);
    if (way.kind === 'drawn') return this.fresh();
    if (isQuantity(reference.sort)) this.readers.add(way.probe);
    const term =
      this.terms.get(reference) ??
      (way.failing ? this.exception(way.probe, way.position) : this.state(way.probe)[way.position]);
    if (reference.single) this.terms.set(reference, term);
    return term;
  }

  fresh(): Term {
    return variable(`V${this.counter.variables++}`);
  }

  countOf(probe: Probe): Term {
    return memo(this.counts, probe, () => {
      const inner = new Phrasing(this.symbols, this.roots, this);
      inner.state(probe);
      const result = `V${this.counter.variables++}`;
      this.goals.push(totalOf({ goals: inner.goals, amount: 1, result }));
      return variable(result);
    });
  }

  askOfSome(range: Reference, tests: readonly Test[]): void {
    const inner = new Phrasing(this.symbols, [...this.roots, this.termOf(range)], this);
    inner.goals.push(...this.goals.splice(0));
    inner.ask(tests);
    this.goals.push(...inner.goals);
  }

  /** Negations come last, when all that they may mention is bound. */
  ask(tests: readonly Test[]): void {
    for (const test of tests) if (!test.negated) this.affirm(test);
    for (const test of tests) {
      if (!test.negated) continue;
      if (test.probe.predicate === EQUALITY)
        this.goals.push(
          literal(
            '\\==',
            test.probe.args.map((arg) => this.termOf(arg!)),
          ),
        );
      else this.deny((inner) => inner.affirm(test));
    }
  }

  /** Puts these facts before the closing negations. */
  insert(facts: readonly Literal[]): void {
    const end = this.goals.findLastIndex((goal) => !nameOf(goal).startsWith('\\'));
    this.goals.splice(end + 1, 0, ...facts);
  }

  /** For each variable that names the same as a root or an earlier variable in all these cases, that other one. */
  synonyms(references: readonly Reference[], cases: readonly number[], parameters: readonly Term[]): Map<string, Term> {
    const firsts = new Map<string, Term>();
    const renaming = new Map<string, Term>();
    const roots = references.filter(({ way }) => way.kind === 'root');
    for (const reference of [...roots, ...[...this.terms.keys()].filter((each) => references.includes(each))]) {
      const [term, key] = [this.termOf(reference), cases.map((i) => reference.values[i][0]).join()];
      const first = memo(firsts, key, () => term);
      if (!parameters.includes(term) && isVariable(term) && first !== term) renaming.set(term.name, first);
    }
    return renaming;
  }

  private affirm({ probe, failingAt }: Test): void {
    if (probe.write) probe.write(this);
    else if (probe.predicate === MEMBERSHIP) this.include(this.termOf(probe.args[0]!), probe.args[1]!);
    else if (failingAt === undefined) this.state(probe);
    else this.exception(probe, failingAt);
  }

  /** Says of the term all that the reference asks of what it names. */
  private include(term: Term, { way }: Reference): void {
    if (way.kind !== 'probe') return;
    const { probe, position, failing } = way;
    if (probe.args[position]) this.include(term, probe.args[position]);
    const write = (phrasing: Phrasing): unknown => phrasing.write(probe, (at) => (at === position ? term : undefined));
    if (failing) this.deny(write);
    else write(this);
  }

  /** Something that the probe's reference at this position names, and for which the probe fails. */
  private exception(probe: Probe, at: number): Term {
    const member = this.termOf(probe.args[at]!);
    this.deny((inner) => inner.write(probe, (position) => (position === at ? member : undefined)));
    return member;
  }

  private deny(write: (inner: Phrasing) => unknown): void {
    const inner = new Phrasing(this.symbols, this.roots, this);
    write(inner);
    this.goals.push(negationOf(inner.goals));
  }

  private state(probe: Probe): readonly Term[] {
    const args = this.stated.get(probe) ?? this.write(probe, () => undefined);
    if (probe.single) this.stated.set(probe, args);
    return args;
  }

  /** A probe with one match that an earlier goal has asked already is not asked again. */
  private write({ predicate, args, single }: Probe, given: (position: number) => Term | undefined): readonly Term[] {
    const known = args.map((arg, i) => given(i) ?? (arg && this.termOf(arg)));
    const isSame = (goal: Literal): boolean =>
      indicatorOf(goal) === predicate &&
      known.every((term, i) => term === undefined || termKey(term) === termKey(argsOf(goal)[i]));
    const earlier = single ? this.goals.find(isSame) : undefined;
    if (earlier) return argsOf(earlier);
    const terms = known.map((term) => term ?? this.fresh());
    this.goals.push(callOf(predicate, terms));
    return terms;
  }
}

/** A call of `name/arity` with these arguments by column. The tag keeps its blanks apart from those of other calls. */
export function callOf(predicate: string, given: Readonly<Record<number, Term>>, tag = ''): Literal {
  const { name, arity: length } = parseIndicator(predicate);
  const args = Array.from({ length }, (_, column) => given[column] ?? variable(`_${tag}${column}`));
  return literal(name, args);
}

export function parametersFor(arity: number): Term[] {
  return Array.from({ length: arity }, (_, i) => variable(`A${i}`));
}
