import type { Referee, Verdict } from '../referee.js';
import { modesFor, rowOf, type Problem, type Target } from '../space/problem.js';
import { range, sum, type Mode, type Rule } from '../space/rule.js';
import { ClauseSearch } from './clause-search.js';
import { ERROR_COST } from './cover.js';
import { Sample } from './sample.js';

/** The first sample where labels are trusted. Examples on which a program proves wrong are added later. */
const FIRST_POSITIVES = 96;
const FIRST_NEGATIVES = 192;
/** Where labels may be wrong, a sample has to be large and fair. */
const NOISY_SAMPLE = 8192;
/** When the search runs dry under a limit that it chose itself, it allows this many more variables, up to a point. */
const MORE_VARIABLES = 2;
const MOST_PART_VARIABLES = 12;

/** A call that was too slow gets more steps once they are no more than this share of the work so far. */
const RETRY_SHARE = 1 / 20;

/** The rows of a target's examples that its sample holds. */
interface Selection {
  readonly positives: number[];
  readonly negatives: number[];
}

/** Learns each target as a union of clauses that call no target. */
export class UnionStrategy {
  /** The latest program, which fits the sample. */
  rules: readonly Rule[] = [];
  private readonly selections = new Map<Target, Selection>();
  private readonly searches = new Map<Target, ClauseSearch>();

  constructor(
    private problem: Problem,
    private readonly referee: Referee,
    private readonly modes: readonly Mode[],
    /** The modes that this search is for. Other searches cover the bodies that have none of them. */
    private readonly featured: readonly Mode[] = [],
  ) {
    for (const [target, { missed }] of referee.judge([], Infinity).mistakes) {
      const { positives, negatives } = target;
      const share = Math.min(1, NOISY_SAMPLE / (positives.size + negatives.size));
      this.selections.set(target, {
        positives: missed.slice(0, problem.noisy ? Math.ceil(share * missed.length) : FIRST_POSITIVES),
        negatives: range(problem.noisy ? Math.ceil(share * negatives.size) : Math.min(FIRST_NEGATIVES, negatives.size)),
      });
      this.restart(target);
    }
  }

  get searchedLength(): number {
    return Math.min(this.problem.limits.body, ...[...this.searches.values()].map((search) => search.searchedLength));
  }

  get partVariables(): number {
    return this.problem.limits.partVariables;
  }

  get isComplete(): boolean {
    return [...this.searches.values()].every((search) => search.complete);
  }

  searchFor(target: Target): ClauseSearch {
    return this.searches.get(target)!;
  }

  /** Returns true when no better union is left. */
  *run(): Generator<void, boolean> {
    const { referee, searches } = this;
    const { vocabulary } = this.problem;
    let verdict: Verdict | undefined;
    for (let { generation } = vocabulary; ;) {
      if (generation !== vocabulary.generation) for (const target of searches.keys()) this.restart(target);
      ({ generation } = vocabulary);
      const before = this.cost();
      for (const search of searches.values())
        if (!search.complete && !search.isFull) yield* search.round(referee.ceiling);
      const gained = this.cost() < before;
      if (gained) {
        this.rules = [...searches.values()].flatMap((search) => search.rules);
        if (this.problem.noisy || this.cost() < referee.ceiling || referee.ceiling === Infinity) {
          if (this.cost() < Math.min(referee.ceiling, ERROR_COST) && !this.problem.noisy) referee.noteGain();
          verdict = referee.offer(this.rules, { enough: this.problem.noisy ? 0 : FIRST_NEGATIVES });
        }
        // Another strategy may have done better for some of the targets.
        for (const [{ predicate }, { cost, rules }] of searches.size > 1 ? searches : []) {
          if (rules.length > 0 && cost < referee.ceilingFor([predicate]))
            verdict = this.learnFrom(referee.offerPart(rules)) ? undefined : verdict;
        }
      }
      const complete = this.isComplete;
      const over = [...searches.values()].every((search) => search.complete || search.isFull);
      // While a search still gains, its program is wrong for want of search, not of examples.
      if (verdict && (over || !gained) && this.learnFrom(verdict)) verdict = undefined;
      else if (over && !vocabulary.retrySlowCalls(Infinity) && !(complete && this.widen())) return complete;
      if (vocabulary.retrySlowCalls(this.problem.meter.work * RETRY_SHARE)) referee.noteGain();
      yield;
    }
  }

  private cost(): number {
    return sum([...this.searches.values()].map(({ cost }) => cost));
  }

  /** Adds the examples that the program got wrong outside the sample, and starts again. Tells whether there were any. */
  private learnFrom({ mistakes, size }: Verdict): boolean {
    if (this.problem.noisy) return false;
    let grown = false;
    for (const [target, { missed, covered }] of mistakes) {
      const { positives, negatives } = this.selections.get(target)!;
      const added = grow(positives, missed, target.positives.size) + grow(negatives, covered, target.negatives.size);
      if (added > 0) this.restart(target);
      grown ||= added > 0;
    }
    if (grown && size < this.referee.ceiling) this.referee.noteGain();
    return grown;
  }

  private widen(): boolean {
    const { limits } = this.problem;
    const partVariables = Math.min(limits.partVariables + MORE_VARIABLES, limits.variables, MOST_PART_VARIABLES);
    if (partVariables <= limits.partVariables || this.referee.ceiling <= limits.partVariables) return false;
    this.problem = { ...this.problem, limits: { ...limits, partVariables } };
    for (const target of this.problem.targets) this.restart(target);
    return true;
  }

  private restart(target: Target): void {
    const { problem } = this;
    const selection = this.selections.get(target)!;
    const positives = selection.positives.map((row) => rowOf(target.positives, row));
    const negatives = selection.negatives.map((row) => rowOf(target.negatives, row));
    const sample = new Sample(positives, negatives);
    const weight = Math.max(1, (target.positives.size + target.negatives.size) / NOISY_SAMPLE);
    this.searches.set(
      target,
      new ClauseSearch(
        problem,
        target,
        sample,
        { modes: modesFor(target, this.modes), featured: new Set(this.featured.map(({ predicate }) => predicate)) },
        weight,
      ),
    );
  }
}

/** Adds the new mistakes, and after any, as many other examples, so that a few restarts reach a sample of any size. */
function grow(selected: number[], mistakes: readonly number[], available: number): number {
  const known = new Set(selected);
  const fresh = mistakes.filter((row) => !known.has(row)).slice(0, Math.max(FIRST_POSITIVES, selected.length));
  for (const row of fresh) known.add(row);
  const wanted = fresh.length === 0 ? 0 : Math.ceil(1.5 * selected.length);
  for (let row = 0; row < available && known.size < wanted; row++) known.add(row);
  const added = [...known].slice(selected.length);
  for (const row of added) selected.push(row);
  return added.length;
}
