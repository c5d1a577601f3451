// The search for an equation. Sparse regression proposes formulas, edits improve them, and description length decides.
import type { Budget } from '../../logic/budget.js';
import { cheapest, memo } from '../../logic/collections.js';
import { varies } from '../data.js';
import { isNest, read, variablesIn, variablesOf, type Formula, type Variable } from '../formula.js';
import { deviation, squaredError } from '../statistics.js';
import { curves } from './curves.js';
import { dictionaryOf, MOST_LABELS, type Dictionary } from './dictionary.js';
import { reductions, variations } from './edits.js';
import { Grafts } from './grafts.js';
import { groupingsOf, withoutFactors } from './groups.js';
import { poolOf, type Pool } from './pool.js';
import { proposals, shortProposals, sumsWith } from './proposals.js';
import { lengthOf, type Sample } from './sample.js';
import { expanded, viewed, type View } from './view.js';

/** Each round has a larger dictionary, and this much work for edits. A unit is about a multiplication. */
const ROUNDS = [
  { entries: 1000, work: 1.5e8 },
  { entries: 12_000, work: 1.2e9 },
];
/** Estimated rates that amount to fewer readings than this get their share of the last round, since they can bear out less. */
const FULL_READINGS = 200;
/** Edits start in turn from the best formula within each length, since a long one is often a patchwork that leads nowhere. */
const LENGTHS = [60, Infinity, 45, 90];
/** A round ends after so many formulas whose edits gained nothing: fewer if there is nothing left to explain. */
const PATIENCE = { usual: 16, explained: 3 };
/**
 * A formula that leaves nothing to explain ends the search if it is too short to be a coincidence: within so many bits,
 * and so many for each digit to which it holds. Two digits are always granted.
 */
const SHORT = { bits: 85, perDigit: 22.5 };
/** Before the rounds, a few of the commonest terms are tried. They must be shorter to end the search. */
const GLANCE = { entries: 250, terms: 4, bits: 64, perDigit: 18 };
const MOST_GROUPINGS = 2;
/** Groups of inputs get a long search unless they lose so many bits in a short one, and end the search if they save as many. */
const CLEAR_GAIN = 10;
/** With more variables, the large dictionary is made of those that the first round found useful. */
const MOST_VARIABLES = 4;

export class Search {
  private readonly tested = new Map<Formula, boolean>();
  private readonly variables: Variable[];

  constructor(
    readonly sample: Sample,
    readonly budget: Budget,
    private readonly leavesOnlyNoise: (formula: Formula) => boolean,
  ) {
    const { inputs } = sample.data;
    this.variables = variablesOf(inputs, MOST_LABELS).filter((each) => varies(read(each, inputs)));
  }

  /** `hints` are tried before the inputs as they are. `withGroups`: more views are sought in the target's slopes. */
  run(rounds = ROUNDS.length, hints: readonly View[] = [], withGroups = false): Pool {
    const { sample, budget } = this;
    const few = dictionaryOf(this.variables, sample, GLANCE.entries);
    const glance = poolOf(shortProposals(few, GLANCE.terms, sample, budget), sample, budget);
    if (rounds === 0 || this.isDone(glance, GLANCE) || budget.exhausted) return glance;
    for (const view of hints) {
      this.through(view, 1, glance);
      if (this.isDone(glance) || budget.exhausted) return glance;
    }

    // Until a formula shows what the noise is like, it may be even or in proportion to the value.
    const uneven = sample.proportionalTo(sample.data.target.values, Math.max(0.05, this.leastFloor));
    const starts = [poolOf([], sample, budget), poolOf([], uneven, budget)];
    const pool = this.round(ROUNDS[0], this.variables, starts);
    for (const formula of glance.leaders()) pool.offer(formula);
    if (rounds === 1 || this.isDone(pool) || budget.exhausted) return pool;
    const useful = stillUseful(this.variables, pool);
    const views = [
      ...hints,
      ...(withGroups ? withoutFactors(pool.best.formula, sample) : []),
      ...(withGroups ? groupingsOf(pool.sample).slice(0, MOST_GROUPINGS) : []),
    ];
    if (!this.isSparedBy(views, pool) && !budget.exhausted) return this.round(this.lastRound, useful, [pool]);
    this.mend(pool);
    return pool;
  }

  isDone(pool: Pool, most = SHORT): boolean {
    const { formula, ownBits } = pool.best;
    const { data, count } = this.sample;
    const error = Math.sqrt(squaredError(this.sample.valuesOf(formula), data.target.values) / count);
    const digits = pool.isExact ? Infinity : Math.max(2, Math.log10(deviation(data.target.values) / error));
    return ownBits <= Math.min(most.bits, most.perDigit * digits) && this.isExplained(pool);
  }

  /** Offers the pool what a search in the view finds, and gives the length of the best of that. */
  through(view: View, rounds: number, pool: Pool): number {
    const sample = viewed(this.sample, view);
    if (!sample || this.budget.exhausted) return Infinity;
    const search = new Search(sample, this.budget, (formula) => this.leavesOnlyNoise(expanded(formula, view)));
    const found = search
      .run(rounds)
      .leaders()
      .map((formula) => expanded(formula, view));
    const own = poolOf(found, pool.sample, this.budget);
    for (const formula of own.leaders()) pool.offer(formula);
    return lengthOf(own.best);
  }

  /** A view may have been a near miss, which edits of the whole formula can mend. */
  mend(pool: Pool): void {
    const { entries, work } = ROUNDS[0];
    if (!this.isDone(pool) && !this.budget.exhausted)
      this.improve(pool, this.variables, dictionaryOf(this.variables, this.sample, entries), work);
  }

  /** The leaders, under the noise that the best of them shows. */
  reweighted(pool: Pool): Pool {
    return poolOf(pool.leaders(), this.sample.weightedFor(pool.best.formula, this.leastFloor), this.budget);
  }

  private get lastRound(): (typeof ROUNDS)[0] {
    const share = Math.min(1, this.sample.precision.readings / FULL_READINGS);
    const scaled = (key: 'entries' | 'work'): number => Math.max(ROUNDS[0][key], Math.round(share * ROUNDS[1][key]));
    return { entries: scaled('entries'), work: scaled('work') };
  }

  /** Rows where the target passes through 0 would get such weights that only a perfect formula could gain anything. */
  private get leastFloor(): number {
    const { values } = this.sample.data.target;
    return values.some((value) => value * values[0] < 0) ? 0.5 : 0;
  }

  private isExplained({ isExact, best: { formula } }: Pool): boolean {
    return isExact || memo(this.tested, formula, () => this.leavesOnlyNoise(formula));
  }

  private round({ entries, work }: (typeof ROUNDS)[0], variables: readonly Variable[], pools: readonly Pool[]): Pool {
    const dictionary = dictionaryOf(variables, this.sample, entries);
    for (const each of pools) if (this.propose(dictionary, each)) break;
    const pool = cheapest(pools, ({ best }) => lengthOf(best));
    this.improve(pool, variables, dictionary, work);
    return this.reweighted(pool);
  }

  /** Tells whether it ended early, at the deadline or with an exact formula that even the glance would take. */
  private propose(dictionary: Dictionary, pool: Pool): boolean {
    for (const batch of proposals(dictionary, pool.sample, this.budget)) {
      for (const formula of batch) pool.offer(formula);
      if (this.budget.exhausted || (pool.isExact && this.isDone(pool, GLANCE))) return true;
    }
    for (const formula of curves(dictionary, pool.sample, this.budget)) pool.offer(formula, true);
    return false;
  }

  /** Searches in the views, and tells whether the last round on the inputs can be spared. */
  private isSparedBy(views: readonly View[], pool: Pool): boolean {
    const before = lengthOf(pool.best);
    const tried: { view: View; bits: number }[] = [];
    for (const view of views) {
      tried.push({ view, bits: this.through(view, 1, pool) });
      if (this.isDone(pool)) return true;
    }
    const likeliest = cheapest(tried, ({ bits }) => bits);
    if (tried.length === 0 || likeliest.bits > before + CLEAR_GAIN) return false;
    this.through(likeliest.view, ROUNDS.length, pool);
    return this.isDone(pool) || lengthOf(pool.best) < before - CLEAR_GAIN;
  }

  private improve(pool: Pool, variables: readonly Variable[], dictionary: Dictionary, work: number): void {
    const { budget } = this;
    const end = budget.spent + work;
    if (pool.isExact) pool.prune();
    const isOver = (idle: number): boolean =>
      idle >= PATIENCE.usual || (idle >= PATIENCE.explained && this.isExplained(pool));
    for (let turn = 0, idle = 0; budget.spent < end && !budget.exhausted && !isOver(idle); turn++) {
      const [before, taken] = [lengthOf(pool.best), pool.take(LENGTHS[turn % LENGTHS.length])];
      if (!taken) return;
      const { formula } = taken;
      const parts = formula.flatMap(({ factors }) =>
        factors.filter((each) => isNest(each) && (each.apply ?? each.power !== 1)),
      );
      for (const each of reductions(formula)) pool.offer(each);
      for (const each of new Grafts(formula, dictionary, pool.sample, budget).all()) pool.offer(each);
      for (const each of variations(formula, variables, pool.sample)) pool.offer(each);
      if (parts.length > 0) for (const each of sumsWith(parts, dictionary, pool.sample, budget)) pool.offer(each);
      if (pool.isExact) pool.prune();
      idle = lengthOf(pool.best) < before - 1 ? 0 : idle + 1;
    }
  }
}

function stillUseful(variables: Variable[], { front }: Pool): Variable[] {
  if (variables.length <= MOST_VARIABLES) return variables;
  const used = new Set(front.flatMap(({ formula }) => variablesIn(formula)).map(({ input }) => input));
  return used.size === 0 ? variables : variables.filter(({ input }) => used.has(input));
}
