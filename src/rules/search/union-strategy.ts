import { sequenceBits } from '../../logic/bits.js';
import { indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { BITS_PER_LITERAL, type Referee, type Verdict } from '../referee.js';
import { modesFor, MOST_PART_VARIABLES, type Problem, type Target } from '../space/problem.js';
import type { Mode, Rule } from '../space/rule.js';
import type { Strategy } from '../turns.js';
import { ClauseSearch } from './clause-search.js';
import { ERROR_COST } from './cover.js';
import { Sample } from './sample.js';

/** The first sample where labels are trusted. Examples on which a program proves wrong are added later. */
const FIRST_POSITIVES = 96;
const FIRST_NEGATIVES = 192;
/** Each restart makes the sample at least this much larger, so that a few reach any size. */
const SAMPLE_GROWTH = 1.5;
/** Where labels may be wrong, a sample has to be large and fair. */
const NOISY_SAMPLE = 8192;
/** When the search runs dry under a limit that it chose itself, it allows this many more variables, up to a point. */
const MORE_VARIABLES = 2;
/** A call that was too slow gets more steps once they are no more than this share of the work so far. */
const RETRY_SHARE = 1 / 20;

/** The rows of a target's examples that its sample holds. */
interface Selection {
  readonly positives: number[];
  readonly negatives: number[];
}

/** Learns each target as a union of clauses that call no target. */
export class UnionStrategy {
  /** The latest program. */
  rules: readonly Rule[] = [];
  /** How that program did on all the examples, until the samples have learned from it. */
  private verdict: Verdict | undefined;
  private readonly selections = new Map<Target, Selection>();
  private readonly searches = new Map<Target, ClauseSearch>();
  private generation: number;

  constructor(
    private problem: Problem,
    private readonly referee: Referee,
    private readonly modes: readonly Mode[],
    /** The modes that this search is for. Other searches cover the bodies that have none of them. */
    private readonly featured: readonly Mode[] = [],
  ) {
    this.generation = problem.vocabulary.generation;
    for (const [target, { missed }] of referee.start.mistakes)
      this.selections.set(target, firstSelection(target, missed, problem.noisy));
    this.restartAll();
  }

  get searchedLength(): number {
    return Math.min(this.problem.limits.body, ...this.all.map((search) => search.searchedLength));
  }

  get partVariables(): number {
    return this.problem.limits.partVariables;
  }

  get isComplete(): boolean {
    return this.all.every((search) => search.complete);
  }

  searchFor(target: Target): ClauseSearch {
    return this.searches.get(target)!;
  }

  *run(): Strategy {
    for (;;) {
      const before = this.cost;
      for (const search of this.all)
        if (!search.isOver) yield* search.round(this.referee.best.rules, this.referee.ceiling);
      const gained = this.cost < before;
      if (gained) this.offer();

      const over = this.all.every((search) => search.isOver);
      // While a search still gains, its program is wrong for want of search, not of examples.
      const restarted =
        ((over || !gained) && this.learnFromMistakes()) ||
        this.admitSlowCalls(over) ||
        (this.isComplete && this.widen());
      if (over && !restarted) break;
      yield;
    }
    if (!this.isComplete) this.problem.unsearched.add('longer clauses, for want of memory');
  }

  private get all(): ClauseSearch[] {
    return [...this.searches.values()];
  }

  private get cost(): number {
    return sumBy(this.all, ({ cost }) => cost);
  }

  private offer(): void {
    const { referee, cost } = this;
    const { noisy } = this.problem;
    this.rules = this.all.flatMap((search) => search.rules);
    if (noisy || cost < referee.ceiling) {
      if (!noisy && cost < ERROR_COST) this.noteFit(cost);
      this.verdict = this.rejection() ?? referee.offer(this.rules, { enough: noisy ? 0 : FIRST_NEGATIVES });
    }
    if (this.searches.size === 1) return;
    // Another strategy may have done better for some of the targets, and worse for others.
    for (const [{ predicate }, search] of this.searches) {
      if (search.rules.length > 0 && search.cost < referee.ceilingFor([predicate]))
        this.verdict = referee.offerPart(search.rules);
    }
  }

  /**
   * Clauses that cover few of the sample often fit it by chance, and take long to run on very many examples. If the
   * program soon proves wrong, this offers its other clauses alone, and gives the mistakes so far.
   */
  private rejection(): Verdict | undefined {
    const { referee, problem, rules } = this;
    const broad = this.all.flatMap((search) => search.broadRules);
    if (problem.noisy || broad.length === rules.length || problem.targets.every((each) => noisyShare(each) === 1))
      return undefined;
    const verdict = referee.judge(rules, FIRST_NEGATIVES);
    if (verdict.errors <= FIRST_NEGATIVES) return undefined;
    referee.offer(broad);
    return verdict;
  }

  /**
   * Adds the examples that the program got wrong outside the sample, and starts again. Tells whether there were
   * any.
   */
  private learnFromMistakes(): boolean {
    const { verdict, referee } = this;
    this.verdict = undefined;
    if (!verdict || this.problem.noisy) return false;
    const grown = [...verdict.mistakes].filter(([target, { missed, covered }]) => {
      const { positives, negatives } = this.selections.get(target)!;
      return grow(positives, missed, target.positives.size) + grow(negatives, covered, target.negatives.size) > 0;
    });
    for (const [target] of grown) this.restart(target);
    if (grown.length > 0 && verdict.size < referee.ceiling) this.noteFit(verdict.size);
    return grown.length > 0;
  }

  /** A program of this size fits the samples. */
  private noteFit(size: number): void {
    const bits = sumBy(this.selections.values(), (rows) => sequenceBits(rows.positives.length, rows.negatives.length));
    this.referee.noteGain(BITS_PER_LITERAL * size < bits);
  }

  /** Starts again if a background call that was too slow can now be used. */
  private admitSlowCalls(atAnyCost: boolean): boolean {
    const { vocabulary, meter } = this.problem;
    vocabulary.retrySlowCalls(atAnyCost ? Infinity : RETRY_SHARE * meter.work);
    if (this.generation === vocabulary.generation) return false;
    this.generation = vocabulary.generation;
    this.restartAll();
    return true;
  }

  /** Starts again with more variables, if the limit was the learner's own and a better program could use them. */
  private widen(): boolean {
    const { limits } = this.problem;
    const partVariables = Math.min(limits.partVariables + MORE_VARIABLES, limits.variables, MOST_PART_VARIABLES);
    if (partVariables <= limits.partVariables || this.referee.ceiling <= limits.partVariables) return false;
    this.problem = { ...this.problem, limits: { ...limits, partVariables } };
    this.restartAll();
    return true;
  }

  private restartAll(): void {
    for (const target of this.problem.targets) this.restart(target);
  }

  private restart(target: Target): void {
    const selection = this.selections.get(target)!;
    const sample = new Sample(
      selection.positives.map((row) => target.positives.row(row)),
      selection.negatives.map((row) => target.negatives.row(row)),
    );
    const language = {
      modes: modesFor(target, this.modes),
      featured: new Set(this.featured.map(({ predicate }) => predicate)),
    };
    this.searches.set(target, new ClauseSearch(this.problem, target, sample, language, 1 / noisyShare(target)));
  }
}

function noisyShare({ positives, negatives }: Target): number {
  return Math.min(1, NOISY_SAMPLE / (positives.size + negatives.size));
}

/** `open` are the positives that the background does not already prove. */
function firstSelection(target: Target, open: readonly number[], noisy: boolean): Selection {
  const count = (available: number, first: number): number =>
    noisy ? Math.ceil(noisyShare(target) * available) : Math.min(first, available);
  return {
    positives: open.slice(0, count(open.length, FIRST_POSITIVES)),
    negatives: indices(count(target.negatives.size, FIRST_NEGATIVES)),
  };
}

/** Adds the new mistakes, and after any, some other examples. Gives the number added. */
function grow(selected: number[], mistakes: readonly number[], available: number): number {
  const known = new Set(selected);
  const fresh = mistakes.filter((row) => !known.has(row)).slice(0, Math.max(FIRST_POSITIVES, selected.length));
  if (fresh.length === 0) return 0;
  for (const row of fresh) known.add(row);
  for (let row = 0; row < available && known.size < SAMPLE_GROWTH * selected.length; row++) known.add(row);
  const added = [...known].slice(selected.length);
  for (const row of added) selected.push(row);
  return added.length;
}
