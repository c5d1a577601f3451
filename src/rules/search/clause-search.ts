import { holds, intersection, membersOf, type Bits } from '../../logic/bit-set.js';
import { sumBy } from '../../logic/sums.js';
import { cheapest } from '../../logic/collections.js';
import { Random } from '../../logic/random.js';
import type { Problem, Target } from '../space/problem.js';
import { callsTarget, type Rule } from '../space/rule.js';
import { ConjunctionSearch, type Effort } from './conjunctions.js';
import { Cover, ERROR_COST } from './cover.js';
import { FeatureSearch, type Language } from './feature-search.js';
import type { Feature } from './features.js';
import { Pool, type Candidate } from './pool.js';
import { Focus, type Coverage, type Sample } from './sample.js';

/** The first round's work on each length of feature: a millisecond or so. Each round doubles it. */
const FIRST_SHARE = 10_000;
/** Joining seldom takes more than twice this many shares. */
const JOINING_SHARES = 24;
/** The first rounds stop at short features, since a small program found at once spares the search for long ones. */
const FIRST_LENGTHS = [2, 4];
/** Foci that steer the next round's features. */
const MAX_FOCI = 8;
const MAX_CLASSES = 20;
const MAX_MEAGRE = 3;

/** About how many sizes of conjunction, and of feature, a search meets. */
const LEVELS = 4;
const FEATURES_PER_WIDTH = 12;
const MIN_WIDTH = 3;

/** Searches for the best union of clauses for one target, on one sample, in rounds of growing effort. */
export class ClauseSearch {
  chosen: Candidate[] = [];
  /** Size plus the cost of errors, on the sample. */
  cost: number;
  /** Whether no better program is left. */
  complete = false;
  private readonly search: FeatureSearch;
  private readonly pool: Pool;
  private readonly cover: Cover;
  private readonly random = new Random(1);
  private readonly whole: Focus;
  private foci: Focus[];
  private share = FIRST_SHARE;
  private rounds = 0;
  private others = 0;

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
    readonly sample: Sample,
    language: Language,
    weight: number,
  ) {
    this.search = new FeatureSearch(problem, target, sample, language);
    this.pool = new Pool(problem, sample);
    this.cover = new Cover(problem, sample, weight);
    this.whole = new Focus(sample, sample.all.bits);
    this.foci = [this.whole];
    this.cost = this.cover.costOf([]);
  }

  get rules(): Rule[] {
    return this.chosen.toSorted((a, b) => b.positives - a.positives).map(({ rule }) => rule);
  }

  /** Those that cover more than two positives for each literal. */
  get broadRules(): Rule[] {
    return this.chosen.filter(({ positives, size }) => positives > 2 * size).map(({ rule }) => rule);
  }

  /** Whether it is complete, or has run out of room for features. */
  get isOver(): boolean {
    return this.complete || this.search.frontier.overflowed;
  }

  get searchedLength(): number {
    return this.search.frontier.shortest;
  }

  /** `best` is the best program of any search, and `ceiling` its cost. */
  *round(best: readonly Rule[], ceiling: number): Generator<void> {
    const { meter } = this.problem;
    for (const { head, body } of best) {
      const standsAlone = body.every((atom) => !callsTarget(atom) && !atom.mode.predicate.isInline);
      if (head === this.target.predicate && standsAlone) this.search.borrow(body);
    }
    // Other searches run at each yield, and their work is not this one's.
    for (const _ of this.steps(ceiling)) {
      const paused = meter.work;
      yield;
      this.others += meter.work - paused;
    }
  }

  private get work(): number {
    return this.problem.meter.work - this.others;
  }

  private *steps(ceiling: number): Generator<void> {
    const { pool, search, share } = this;
    pool.tighten(Math.min(ceiling, this.cost), this.chosen);
    const admits = ({ bits, positives }: Coverage, length: number): boolean => pool.admits(bits, positives, length + 1);
    const start = this.work;
    yield* search.run({ share, maxLength: FIRST_LENGTHS[this.rounds++] ?? Infinity, foci: this.foci, admits });

    // Joining features and choosing clauses each get work in proportion to what finding the features took.
    const work = Math.max(this.work - start, 2 * share);
    const joining = this.work;
    const { leads, complete: joinedAll } = yield* this.joinFeatures(work);
    pool.tighten(Math.min(ceiling, this.cost), this.chosen);
    const provedSmallest = this.chooseClauses(work);

    const { frontier } = search;
    this.complete =
      frontier.shortest === Infinity && !frontier.overflowed && joinedAll && !pool.overflowed && provedSmallest;
    this.foci = this.nextFoci(leads);
    // Covering with poor features can take far more than its due, and then the features must catch up.
    this.share = Math.max(2 * share, (this.work - joining) / JOINING_SHARES);
  }

  /** Adds clauses to the pool: for the whole sample, and for what other clauses leave. */
  private *joinFeatures(work: number): Generator<void, { leads: Focus[]; complete: boolean }> {
    const features = this.search.features.all();
    const leads: Focus[] = [];
    const usual = this.effortFor(work / (this.chosen.length + 3));
    const classes = classesAmong(features, this.sample);
    const join = (focus: Focus, effort: Effort, first: readonly Feature[], isLead = false): ConjunctionSearch => {
      const found = new ConjunctionSearch(this.problem, this.target, this.pool, focus, effort).run(features, first);
      const { lead } = found;
      if (!lead || isLead) return found;
      leads.push(new Focus(this.sample, intersection(lead.bits, focus.bits)));
      // The cuts of one strong quantity fill the shortlist. A weak condition gets onto it once one of them is given.
      if (lead.features.some(({ body }) => body.at(-1)!.mode.predicate.kind === 'comparison'))
        join(leads.at(-1)!, effort, lead.features, true);
      return found;
    };
    // Where each thing has one class, what is known of the thing gains nothing until the class is fixed.
    const explore = (focus: Focus, effort = usual): ConjunctionSearch => {
      if (classes.length === 0) return join(focus, effort, []);
      const largest = cheapest(classes, ({ coverage }) => -this.sample.positivesIn(coverage.bits, focus.bits));
      const [found] = (focus === this.whole ? classes : [largest]).map((each) => {
        leads.push(new Focus(this.sample, intersection(each.coverage.bits, focus.bits)));
        return join(leads.at(-1)!, usual, [each]);
      });
      return focus === this.whole ? join(focus, effort, []) : found;
    };
    const { complete } = explore(this.whole, this.effortFor(work / 3));
    yield* this.coverGreedily(explore, this.work + work / 2);
    yield* this.replaceClauses(explore, this.work + work / 2);
    return { leads, complete };
  }

  /** Tells whether the choice is proved the best that the pool allows. */
  private chooseClauses(work: number): boolean {
    const { cover, pool } = this;
    this.adopt(cover.improve(this.chosen, pool.candidates, work / 4, this.random));
    if (this.problem.noisy) return pool.candidates.length <= 1;
    const smallest = cover.smallest(this.chosen, pool.candidates, work / 8);
    if (smallest) this.adopt(smallest);
    return smallest !== undefined;
  }

  /** A positive that no clause covers, with a negative that has every feature found for it. */
  lookalikes(limit: number): [positive: readonly number[], negative: readonly number[]][] {
    const { sample } = this;
    const features = this.search.features.all();
    return membersOf(this.cover.rest(this.chosen), sample.positiveWords)
      .slice(0, limit)
      .flatMap((example) => {
        const own = features.filter(({ coverage }) => holds(coverage.bits, example));
        const alike = own.reduce(
          (bits: Bits, { coverage }: Feature) => intersection(bits, coverage.bits),
          sample.all.bits,
        );
        const negative = membersOf(alike).find((other) => !sample.isPositive(other));
        return negative === undefined ? [] : [[sample.rows[example], sample.rows[negative]]];
      });
  }

  /** Splits the work between the beam's width and the number of features. */
  private effortFor(work: number): Effort {
    const pairs = work / (LEVELS * LEVELS * (2 + this.sample.words / 10));
    const width = Math.max(MIN_WIDTH, Math.round(Math.sqrt(pairs / FEATURES_PER_WIDTH)));
    return { width, features: width * FEATURES_PER_WIDTH };
  }

  /** Sequential covering: the best clause for the positives that are left, again and again. */
  private *coverGreedily(explore: (focus: Focus) => unknown, end: number): Generator<void> {
    const { cover, pool, sample } = this;
    const chosen: Candidate[] = [];
    let [left, meagre] = [sample.all.positives, 0];
    for (let next; (next = cover.bestAddition(chosen, pool.candidates));) {
      chosen.push(next);
      const focus = new Focus(sample, cover.rest(chosen));
      if (focus.positives === 0 || (!this.problem.noisy && cover.costOf(chosen) % ERROR_COST > this.cost)) break;
      // Clauses that cover less than their size are a sign that the features they need are still to come.
      if (left - focus.positives < next.size) meagre++;
      left = focus.positives;
      if (this.work < end || meagre < MAX_MEAGRE) explore(focus);
      yield;
    }
    this.adopt(chosen);
  }

  /** Looks for a better clause in the place of one of the program's, or of a few. */
  private *replaceClauses(explore: (focus: Focus) => unknown, end: number): Generator<void> {
    const { cover, chosen, random, sample } = this;
    const singles = random.shuffled(chosen).map((candidate) => [candidate]);
    const groups = chosen.length > 2 ? singles.map(([one]) => [one, random.pick(chosen), random.pick(chosen)]) : [];
    for (const removed of chosen.length > 1 ? [[], ...singles, ...groups] : []) {
      if (this.work > end) break;
      const focus = new Focus(sample, cover.rest(chosen.filter((candidate) => !removed.includes(candidate))));
      if (focus.positives > 0) explore(focus);
      yield;
    }
  }

  /** The whole sample, what the program's best few clauses leave, and where the best short conjunctions hold. */
  private nextFoci(leads: readonly Focus[]): Focus[] {
    const { cover, sample, random } = this;
    const ordered: Candidate[] = [];
    for (let next; (next = cover.bestAddition(ordered, this.chosen));) ordered.push(next);
    const tails = ordered
      .map((_, i) => new Focus(sample, cover.rest(ordered.slice(0, i + 1))))
      .filter(({ positives }) => positives > 0);
    const some = (foci: readonly Focus[]): Focus[] => random.shuffled(foci).slice(0, MAX_FOCI / 2 - 1);
    return [this.whole, ...tails.slice(-1), ...some(tails.slice(0, -1)), ...some(leads)];
  }

  private adopt(chosen: Candidate[]): void {
    const cost = this.cover.costOf(chosen);
    if (cost <= this.cost) [this.chosen, this.cost] = [chosen, cost];
  }
}

/** The constants of the head's last argument, if there are a few and each positive has one of them. */
function classesAmong(features: readonly Feature[], { all, rows }: Sample): Feature[] {
  const classes = features.filter(
    ({ body: [{ mode, args }, ...rest] }) =>
      rest.length === 0 && mode.headOnly && mode.constants !== 0 && args[0] > 0 && args[0] === rows[0].length - 1,
  );
  return classes.length <= MAX_CLASSES && sumBy(classes, ({ coverage }) => coverage.positives) === all.positives
    ? classes
    : [];
}
