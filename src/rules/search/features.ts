import { difference } from '../../logic/bit-set.js';
import { indices } from '../../logic/collections.js';
import { fullMask, has } from '../../logic/mask.js';
import { runnableOrder } from '../space/order.js';
import { settledBy, type Problem, type Target } from '../space/problem.js';
import {
  definitionsSize,
  inventionsIn,
  modeOf,
  renamed,
  variablesOf,
  widthOf,
  type Atom,
  type Predicate,
} from '../space/rule.js';
import type { Coverage, Sample } from './sample.js';

const NONE: readonly Predicate[] = [];
/** A head, and a call. */
const INVENTION_OVERHEAD = 2;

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

/**
 * The features found so far. Of those that hold on the same examples, it keeps only those that are best in some
 * way.
 */
export class Features {
  private readonly byCoverage = new Map<Coverage, Feature[]>();

  /** Whether a clause has few enough variables that a longer feature may be better for having fewer. */
  private readonly countVariables: boolean;

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
    private readonly sample: Sample,
  ) {
    this.countVariables = problem.limits.variables <= problem.limits.partVariables;
  }

  all(): Feature[] {
    return [...this.byCoverage.values()].flat();
  }

  /** Names the body as an invented predicate, and adds the feature that it does not hold. */
  addNegation(body: readonly Atom[], covered: Coverage): void {
    const { sample, target } = this;
    if (covered.negatives === 0 || covered.positives === sample.all.positives) return;
    const coverage = sample.coverage(difference(sample.all.bits, covered.bits));
    if (this.isBeaten(coverage, body.length + INVENTION_OVERHEAD)) return;
    const { arity } = target.predicate;
    const args = indices(arity).filter((variable) => has(variablesOf(body), variable));
    const rename = (variable: number): number =>
      variable < arity ? args.indexOf(variable) : variable - arity + args.length;
    const inputs = fullMask(args.length);
    const ordered = runnableOrder(
      body.map((atom) => renamed(atom, rename)),
      inputs,
    );
    if (!ordered) return;
    const predicate = this.problem.vocabulary.invent(args.length, (head) => [{ head, body: ordered }]);
    const mode = modeOf(
      predicate,
      args.map((variable) => target.types[variable]),
      { inputs, negated: true },
    );
    this.add([{ mode, args }], coverage);
  }

  add(body: readonly Atom[], coverage: Coverage): void {
    if (coverage.positives === 0 || this.isBeaten(coverage, body.length)) return;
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

  /** A quick way out: whether no feature of that size could be worth adding, whatever its other traits. */
  private isBeaten(coverage: Coverage, size: number): boolean {
    const beats = (known: Feature): boolean =>
      known.size < size && known.settles === this.target.required && (!this.countVariables || known.locals === 0);
    return this.byCoverage.get(coverage)?.some(beats) ?? false;
  }

  private dominates(a: Feature, b: Feature): boolean {
    if (a.size > b.size || b.settles & ~a.settles || a.body.length > b.body.length + a.inventions.length) return false;
    // An invention that other clauses share costs less than it seems to here.
    if (b.inventions.length > 0 && a.size + INVENTION_OVERHEAD >= b.size && a.body.length > b.body.length) return false;
    return a.locals <= b.locals || (!this.countVariables && a.size < b.size);
  }
}
