import { ruleFor, type Problem, type Target } from '../space/problem.js';
import { definitionsSize, renamed, type Atom, type Predicate } from '../space/rule.js';
import { hashOf, intersection, ones, type Bits } from './bits.js';
import type { Feature } from './features.js';
import type { Pool } from './pool.js';
import type { Focus } from './sample.js';
import { Top } from './top.js';

/** Features, joined. Its counts are within the focus. */
interface Conjunction {
  readonly parent: Conjunction | undefined;
  readonly last: Feature | undefined;
  readonly size: number;
  readonly positives: number;
  readonly negatives: number;
}

/** A conjunction that has been taken up, with what follows from its features. */
interface Opened {
  readonly features: readonly Feature[];
  readonly bits: Bits;
  readonly length: number;
  readonly locals: number;
  readonly settles: number;
  readonly inventions: readonly Predicate[];
}

export interface Effort {
  /** Conjunctions that are extended, of each size. */
  readonly width: number;
  /** Features that are tried, of each size. */
  readonly features: number;
}

/** Finds clauses for a focus, as conjunctions of features, by a beam search over their sizes. It runs no query. */
export class ConjunctionSearch {
  /** Whether nothing was left out. */
  complete = true;
  private readonly leads = new Top<Bits>(1);
  private readonly levels: Top<Conjunction>[] = [];
  private readonly clauses: Top<Conjunction>;
  private readonly seen = new Set<number>();

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
    private readonly pool: Pool,
    private readonly focus: Focus,
    private readonly effort: Effort,
  ) {
    this.clauses = new Top(CLAUSES_PER_WIDTH * effort.width + MIN_CLAUSES);
  }

  /** Where the best conjunction of a few literals holds, that is not yet a clause. */
  get lead(): Bits | undefined {
    return this.leads.sorted()[0];
  }

  /** Adds the best clauses to the pool. */
  run(all: readonly Feature[]): this {
    const features = this.shortlist(all);
    const { positives, negatives } = this.focus;
    const root = { parent: undefined, last: undefined, size: 0, positives, negatives };
    this.consider(root, this.target.required === 0);
    for (let size = 0; size < this.levels.length; size++) {
      const level = this.levels[size];
      let extended = 0;
      for (const conjunction of level?.sorted() ?? []) {
        if (extended === this.effort.width) this.complete = false;
        else if (this.extend(conjunction, features)) extended++;
      }
      if (level?.overflowed) this.complete = false;
    }
    for (const clause of this.clauses.sorted()) this.submit(clause);
    this.complete &&= !this.clauses.overflowed;
    return this;
  }

  /** The best features of each size, shortest first. */
  private shortlist(all: readonly Feature[]): Feature[] {
    const { focus, pool } = this;
    const { sample } = focus;
    const bySize: Top<Feature>[] = [];
    for (const feature of all) {
      const { bits } = feature.coverage;
      const positives = sample.positivesIn(bits, focus.bits);
      if (positives === 0 || !pool.admits(bits, feature.coverage.positives, feature.body.length + 1)) continue;
      const score = focus.gain(positives, sample.negativesIn(bits, focus.bits)) + RECALL_WEIGHT * positives;
      (bySize[feature.size] ??= new Top(this.effort.features)).add(feature, score);
    }
    this.problem.meter.add(all.length * (4 + sample.words / 4));
    if (bySize.some(({ overflowed }) => overflowed)) this.complete = false;
    return bySize.flatMap((top) => top.sorted());
  }

  /** Returns false if it was passed over. */
  private extend(conjunction: Conjunction, features: readonly Feature[]): boolean {
    const { focus, pool, target } = this;
    const { limits, meter } = this.problem;
    const { positiveWords } = focus.sample;
    const opened = this.open(conjunction);
    const covered = focus.sample.positivesIn(opened.bits);
    const hash = hashOf(
      opened.bits,
      opened.settles + (limits.variables <= limits.partVariables ? opened.locals << 16 : 0),
    );
    if (this.seen.has(hash) || !pool.admits(opened.bits, covered, opened.length + 2)) return false;
    this.seen.add(hash);
    if (conjunction.size > 0 && conjunction.size <= LEAD_SIZE && conjunction.negatives > 0)
      this.leads.add(opened.bits, this.scoreOf(conjunction));

    // Most words of a conjunction soon hold no example, so only the others are visited.
    const bits = intersection(opened.bits, focus.bits);
    const live: number[] = [];
    for (let i = 0; i < bits.length; i++) if (bits[i] !== 0) live.push(i);
    const split = live.filter((word) => word < positiveWords).length;
    const spare = limits.variables - target.predicate.arity - opened.locals;
    let maxLength = limits.body - opened.length;
    while (maxLength > 1 && !pool.admits(opened.bits, covered, opened.length + maxLength + 1)) maxLength--;
    let tried = 0;
    for (const feature of features) {
      if (feature.body.length > maxLength || feature.locals > spare) continue;
      tried++;
      const other = feature.coverage.bits;
      let [positives, negatives] = [0, 0];
      for (let i = 0; i < split; i++) positives += ones(bits[live[i]] & other[live[i]]);
      if (positives === 0) continue;
      for (let i = split; i < live.length; i++) negatives += ones(bits[live[i]] & other[live[i]]);
      if (negatives === conjunction.negatives && !(feature.settles & ~opened.settles)) continue;
      const shares = opened.inventions.length > 0 && feature.inventions.length > 0;
      const saved = shares ? definitionsSize(feature.inventions.filter((each) => opened.inventions.includes(each))) : 0;
      const child = {
        parent: conjunction,
        last: feature,
        size: conjunction.size + feature.size - saved,
        positives,
        negatives,
      };
      this.consider(child, (opened.settles | feature.settles) === target.required);
    }
    meter.add(features.length / 8 + tried * (2 + live.length / 5) + 3 * bits.length);
    meter.tested += tried;
    return true;
  }

  private consider(conjunction: Conjunction, settled: boolean): void {
    const { size, positives, negatives } = conjunction;
    const { noisy, limits } = this.problem;
    if (noisy && positives <= size + 1) return;
    if (settled && negatives <= (noisy ? limits.clauseNoise : 0)) {
      const worth = noisy ? positives - negatives - size - 1 : positives / (size + 1);
      if (worth > 0) this.clauses.add(conjunction, worth);
    }
    if (negatives > 0 || !settled)
      (this.levels[size] ??= new Top(DUPLICATES * this.effort.width)).add(conjunction, this.scoreOf(conjunction));
  }

  private scoreOf({ positives, negatives }: Conjunction): number {
    return this.focus.gain(positives, negatives) + RECALL_WEIGHT * positives;
  }

  private open(conjunction: Conjunction): Opened {
    const features: Feature[] = [];
    for (let at: Conjunction | undefined = conjunction; at?.last; at = at.parent) features.unshift(at.last);
    const bits = this.focus.sample.all.bits.slice();
    let [length, locals, settles] = [0, 0, 0];
    for (const feature of features) {
      for (let i = 0; i < bits.length; i++) bits[i] &= feature.coverage.bits[i];
      length += feature.body.length;
      locals += feature.locals;
      settles |= feature.settles;
    }
    this.problem.meter.add(20 + (features.length * bits.length) / 4);
    return { features, bits, length, locals, settles, inventions: features.flatMap(({ inventions }) => inventions) };
  }

  private submit(conjunction: Conjunction): void {
    const { features, bits, length } = this.open(conjunction);
    const { pool, focus, target } = this;
    const { arity } = target.predicate;
    if (pool.knows(bits, length + 1) || !pool.admits(bits, focus.sample.positivesIn(bits), length + 1)) return;
    if (focus.sample.negativesIn(bits) > this.problem.limits.clauseNoise) return;
    const body: Atom[] = [];
    let shift = 0;
    for (const feature of features) {
      body.push(
        ...feature.body.map((atom) => renamed(atom, (variable) => (variable < arity ? variable : variable + shift))),
      );
      shift += feature.locals;
    }
    const rule = ruleFor(target, body);
    // Another body with the same coverage might have kept to the directions.
    if (!rule) this.complete = false;
    else if (!repeatsExample(body, arity)) pool.add(rule, bits);
  }
}

/** Each focus gives the pool this many clauses, and this many more for each unit of the beam's width. */
const MIN_CLAUSES = 12;
const CLAUSES_PER_WIDTH = 3;
/** The same features in another order are the same conjunction, so a level holds more than it extends. */
const DUPLICATES = 4;
/** Bits credited for each covered positive, so that among useless features the broad ones come first. */
const RECALL_WEIGHT = 0.05;
const LEAD_SIZE = 3;

/** Whether the clause would be a ground fact, which only repeats an example. */
function repeatsExample(body: readonly Atom[], arity: number): boolean {
  return (
    arity > 0 &&
    body.filter(({ mode }) => mode.headOnly && mode.predicate.kind === 'equality' && mode.constants !== 0).length >=
      arity
  );
}
