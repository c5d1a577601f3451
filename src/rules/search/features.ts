import { settledBy, type Target } from '../space/problem.js';
import { definitionsSize, inventionsIn, widthOf, type Atom, type Predicate } from '../space/rule.js';
import type { Coverage } from './sample.js';

/**
 * Literals that are joined by variables of their own. The features of one body share only the head's variables,
 * so the body holds exactly where all of them do.
 */
export interface Feature {
  readonly body: readonly Atom[];
  readonly coverage: Coverage;
  /** How many variables it has of its own. */
  readonly locals: number;
  /** The required head arguments that it accounts for. */
  readonly settles: number;
  readonly inventions: readonly Predicate[];
  /** Its literals, and those of its inventions. */
  readonly size: number;
}

/** The features found so far. Of those that hold on the same examples, it keeps only those that are best in some way. */
export class Features {
  private readonly byCoverage = new Map<Coverage, Feature[]>();

  /** With `countVariables`, a longer feature is kept if it has fewer variables. */
  constructor(
    private readonly target: Target,
    private readonly countVariables: boolean,
  ) {}

  all(): Feature[] {
    return [...this.byCoverage.values()].flat();
  }

  /** Whether no feature of that size could be worth adding, whatever its other traits. A quick way out. */
  beats(coverage: Coverage, size: number): boolean {
    const { required } = this.target;
    return (
      this.byCoverage
        .get(coverage)
        ?.some(
          (known) => known.size < size && known.settles === required && (!this.countVariables || known.locals === 0),
        ) ?? false
    );
  }

  add(body: readonly Atom[], coverage: Coverage): void {
    const { arity } = this.target.predicate;
    const inventions = body.some(({ mode }) => mode.predicate.definition) ? [...inventionsIn(body)] : NONE;
    const feature: Feature = {
      body,
      coverage,
      locals: widthOf(body, arity) - arity,
      settles: settledBy(body, this.target) & this.target.required,
      inventions,
      size: body.length + definitionsSize(inventions),
    };
    const rivals = this.byCoverage.get(coverage) ?? [];
    if (rivals.some((rival) => this.dominates(rival, feature))) return;
    this.byCoverage.set(coverage, [...rivals.filter((rival) => !this.dominates(feature, rival)), feature]);
  }

  private dominates(a: Feature, b: Feature): boolean {
    if (a.size > b.size || b.settles & ~a.settles || a.body.length > b.body.length + a.inventions.length) return false;
    // An invention that other clauses share costs less than it seems to here.
    if (b.inventions.length > 0 && a.size + 2 >= b.size && a.body.length > b.body.length) return false;
    return a.locals <= b.locals || (!this.countVariables && a.size < b.size);
  }
}

const NONE: readonly Predicate[] = [];
