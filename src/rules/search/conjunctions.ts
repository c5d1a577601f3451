import { intersection, type Bits } from '../../logic/bit-set.js';
import { indices } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { ones } from '../../logic/mask.js';
import { ruleFor, type Problem, type Target } from '../space/problem.js';
import { definitionsSize, renamed, type Atom, type Predicate } from '../space/rule.js';
import type { Feature } from './features.js';
import type { Pool } from './pool.js';
import type { Focus } from './sample.js';
import { Top } from './top.js';

/** Features, joined. Its counts are within the focus. */
interface Conjunction {
  readonly parent: Opened;
  readonly last: Feature;
  /** Its literals, and those of its inventions. */
  readonly size: number;
  readonly negatives: number;
}

/** A conjunction that has been taken up, with what follows from its features. */
interface Opened {
  readonly features: readonly Feature[];
  readonly bits: Bits;
  readonly size: number;
  readonly negatives: number;
  readonly length: number;
  readonly locals: number;
  readonly settles: number;
}

export interface Effort {
  /** Conjunctions that are extended, of each size. */
  readonly width: number;
  /** Features that are tried, of each size. */
  readonly features: number;
}

/** Each focus gives the pool this many clauses, and this many more for each unit of the beam's width. */
const MIN_CLAUSES = 12;
const CLAUSES_PER_WIDTH = 3;
/** The same features in another order are the same conjunction, so a level holds more than it extends. */
const DUPLICATES = 4;
/** Bits credited for each covered positive, so that among useless features the broad ones come first. */
const RECALL_WEIGHT = 0.05;
/** The largest conjunction that may steer the search for features. */
const LEAD_SIZE = 3;
/** Long clauses are less often the answer, so after this many sizes the beam narrows at each. */
const FULL_WIDTH_LEVELS = 4;
const NARROWING = 0.75;

/** Finds clauses for a focus, as conjunctions of features, by a beam search over their sizes. It runs no query. */
export class ConjunctionSearch {
  /** Whether nothing was left out. */
  complete = true;
  private readonly leads = new Top<Opened>(1);
  private rootSize = 0;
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

  /** The best conjunction of a few more literals, that is not yet a clause. */
  get lead(): Pick<Opened, 'features' | 'bits'> | undefined {
    return this.leads.sorted()[0];
  }

  /** Adds the best clauses to the pool. They all have the `first` features, which hold throughout the focus. */
  run(all: readonly Feature[], first: readonly Feature[]): this {
    const { focus, effort } = this;
    const features = this.shortlist(all);
    const empty = {
      features: [],
      bits: focus.sample.all.bits,
      size: 0,
      negatives: focus.negatives,
      length: 0,
      locals: 0,
      settles: 0,
    };
    const root = first.reduce(
      (parent: Opened, last) => this.open({ parent, last, size: parent.size + last.size, negatives: focus.negatives }),
      empty,
    );
    this.rootSize = root.size;
    if (this.problem.noisy || root.negatives === 0) this.submit(root);
    this.extend(root, features);
    let depth = 0;
    for (let size = 1; size < this.levels.length; size++) {
      const level = this.levels[size];
      if (!level) continue;
      let width = Math.ceil(effort.width * NARROWING ** Math.max(0, ++depth - FULL_WIDTH_LEVELS));
      for (const conjunction of level.sorted()) {
        if (width === 0) this.complete = false;
        else if (this.extend(this.open(conjunction), features)) width--;
      }
      if (level.overflowed) this.complete = false;
    }
    for (const clause of this.clauses.sorted()) this.submit(this.open(clause));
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
      const score = this.scoreOf(positives, sample.negativesIn(bits, focus.bits));
      (bySize[feature.size] ??= new Top(this.effort.features)).add(feature, score);
    }
    this.problem.meter.add(all.length * (4 + sample.words / 4));
    if (bySize.some(({ overflowed }) => overflowed)) this.complete = false;
    return bySize.flatMap((top) => top.sorted());
  }

  /** Returns false if it was passed over. */
  private extend(opened: Opened, features: readonly Feature[]): boolean {
    const { focus, pool, target } = this;
    const { limits, meter } = this.problem;
    const { positiveWords, words } = focus.sample;
    const covered = focus.sample.positivesIn(opened.bits);
    const hash = hashOf(
      opened.bits,
      opened.settles + (limits.variables <= limits.partVariables ? opened.locals << 16 : 0),
    );
    if (this.seen.has(hash) || !pool.admits(opened.bits, covered, opened.length + 2)) return false;
    this.seen.add(hash);
    if (opened.size > this.rootSize && opened.size <= this.rootSize + LEAD_SIZE && opened.negatives > 0) {
      this.leads.add(opened, this.scoreOf(focus.sample.positivesIn(opened.bits, focus.bits), opened.negatives));
    }

    // Most words of a conjunction soon hold no example, so only the others are visited.
    const bits = intersection(opened.bits, focus.bits);
    const live = indices(words).filter((word) => bits[word] !== 0);
    const split = live.filter((word) => word < positiveWords).length;
    const spare = limits.variables - target.predicate.arity - opened.locals;
    const inventions = opened.features.flatMap((feature) => feature.inventions);
    let maxLength = limits.body - opened.length;
    while (maxLength > 1 && !pool.admits(opened.bits, covered, opened.length + maxLength + 1)) maxLength--;
    let tried = 0;
    for (const feature of features) {
      if (feature.body.length > maxLength || feature.locals > spare) continue;
      tried++;
      const other = feature.coverage.bits;
      let positives = 0;
      let negatives = 0;
      for (let i = 0; i < split; i++) positives += ones(bits[live[i]] & other[live[i]]);
      if (positives === 0) continue;
      for (let i = split; i < live.length; i++) negatives += ones(bits[live[i]] & other[live[i]]);
      if (negatives === opened.negatives && !(feature.settles & ~opened.settles)) continue;
      const saved = inventions.length > 0 ? sharedSize(feature.inventions, inventions) : 0;
      this.consider(opened, feature, opened.size + feature.size - saved, positives, negatives);
    }
    meter.add(100 + features.length / 8 + tried * (2 + live.length / 5) + 3 * words);
    meter.tested += tried;
    return true;
  }

  private consider(parent: Opened, last: Feature, size: number, positives: number, negatives: number): void {
    const { noisy, limits } = this.problem;
    if (noisy && positives <= size + 1) return;
    const settled = (parent.settles | last.settles) === this.target.required;
    if (settled && negatives <= (noisy ? limits.clauseNoise : 0)) {
      const worth = noisy ? positives - negatives - size - 1 : positives / (size + 1);
      if (worth > 0 && this.clauses.wants(worth)) this.clauses.add({ parent, last, size, negatives }, worth);
    }
    if (negatives === 0 && settled) return;
    const level = (this.levels[size] ??= new Top(DUPLICATES * this.effort.width));
    const score = this.scoreOf(positives, negatives);
    if (level.wants(score)) level.add({ parent, last, size, negatives }, score);
  }

  private scoreOf(positives: number, negatives: number): number {
    return this.focus.gain(positives, negatives) + RECALL_WEIGHT * positives;
  }

  private open({ parent, last, size, negatives }: Conjunction): Opened {
    this.problem.meter.add(40 + parent.bits.length);
    return {
      features: [...parent.features, last],
      bits: intersection(parent.bits, last.coverage.bits),
      size,
      negatives,
      length: parent.length + last.body.length,
      locals: parent.locals + last.locals,
      settles: parent.settles | last.settles,
    };
  }

  private submit({ features, bits, length, size }: Opened): void {
    const { pool, focus, target } = this;
    const { arity } = target.predicate;
    if (
      (size === length && pool.knows(bits, size + 1)) ||
      !pool.admits(bits, focus.sample.positivesIn(bits), length + 1)
    )
      return;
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
    if (!rule) this.complete &&= body.length === 0;
    else if (!repeatsExample(body, arity)) pool.add(rule, bits);
  }
}

function sharedSize(some: readonly Predicate[], others: readonly Predicate[]): number {
  return some.length === 0 ? 0 : definitionsSize(some.filter((each) => others.includes(each)));
}

/** Whether the clause would be a ground fact, which only repeats an example. */
function repeatsExample(body: readonly Atom[], arity: number): boolean {
  return (
    arity > 0 &&
    body.filter(({ mode }) => mode.headOnly && mode.predicate.kind === 'equality' && mode.constants !== 0).length >=
      arity
  );
}
