import { addNew, cheapestFew, indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { programHash } from '../space/hash.js';
import { settledBy, type Problem } from '../space/problem.js';
import { callsTarget, variablesOf, type Predicate, type Rule } from '../space/rule.js';
import type { Drafts } from './drafts.js';
import { Subgoals } from './subgoals.js';
import type { Trial } from './trial.js';

/** The number of recursive calls in a clause. */
type Kind = 0 | 1 | 2;

/** All programs whose clauses have these kinds and sizes. */
type Block = readonly { readonly kind: Kind; readonly size: number }[];

export const MAX_BASE_SIZE = 5;
const MAX_STEP_SIZE = 9;
const SURELY_IDLE = 3;
const OPEN_BASE = 1;
/** Under noise, a base clause may cover this share of the negatives. */
const NOISY_BASE = 0.3;
/** About how many times more clauses, and more work to list them, each further literal brings. */
const GROWTH = 8;
/** The usual work of testing one program. Two recursive calls take longer, and are seldom the answer. */
const TEST_WORK = 1000;
const SECOND_CALL = 8;
/** Each clause after the second makes a program this much less likely. */
const FURTHER_CLAUSE = 2;
/** Past three clauses there are too many programs, unless each clause starts from this size at most. */
const MOST_CLAUSES = 5;
const SHORT_CLAUSE = 5;
/** Each literal makes a program this much less likely. */
const PER_LITERAL = 1.6;

/**
 * Lists the programs from which the search starts: one or two bases that cover no negative, and some recursive
 * cores. The block that takes the least work for its size comes first, so three short clauses come before two long ones.
 */
export class Starts {
  /** By kind, then by size. */
  private readonly clauses: Rule[][][] = [[[]], [[], []], [[], [], []]];
  private readonly draftWork = [0, 0, 0];
  /** Clauses without recursion that cover negatives, and are to be specialised into bases of the next size. */
  private loose: Rule[] = [];
  private readonly subgoals: Map<Predicate, Subgoals>;
  private readonly signatures = new Set<string>();
  private readonly hasConstants: boolean;
  /** Bases that start too general, since a constant or a threshold is best chosen within the whole recursion. */
  private readonly open = new Set<Rule>();

  constructor(
    private readonly problem: Problem,
    private readonly drafts: readonly Drafts[],
    private readonly trial: Trial,
  ) {
    this.hasConstants =
      problem.limits.thresholds ||
      problem.modes.some(({ predicate, constants }) => predicate.kind === 'rules' && constants !== 0);
    this.subgoals = new Map(drafts.map(({ target }) => [target.predicate, new Subgoals(problem, target)]));
  }

  /** Yields undefined while it drafts. It leaves out programs that are not below the ceiling. */
  *programs(ceiling: () => number): Generator<Rule[] | undefined> {
    let blocks = this.ordered(allBlocks(this.problem), ceiling());
    for (let next; (next = blocks[0]);) {
      const missing = sizeOf(next) < ceiling() && next.find(({ kind, size }) => !this.clauses[kind][size]);
      if (missing) {
        yield* this.draft(missing.kind);
        blocks = this.ordered(blocks, ceiling());
        continue;
      }
      blocks.shift();
      if (sizeOf(next) >= ceiling()) continue;
      for (const rules of choices(next.map(({ kind, size }) => this.clauses[kind][size]))) {
        if (sizeOf(next) >= ceiling()) break;
        if (rules.length > 2 && rules.some((rule) => this.open.has(rule))) continue;
        if (this.drafts.every(({ target }) => rules.some(({ head }) => head === target.predicate))) yield rules;
      }
    }
  }

  /** Those that may still have a better program, by the work that they are likely to take. */
  private ordered(blocks: readonly Block[], ceiling: number): Block[] {
    const left = blocks.filter(
      (block) => sizeOf(block) < ceiling && block.every(({ kind, size }) => this.clauses[kind][size]?.length !== 0),
    );
    this.problem.meter.add(blocks.length + 10 * left.length);
    return cheapestFew(left, left.length, (block) => this.workOf(block));
  }

  /** Over lists, a base that answers the likely subgoals as a smaller one does, or answers none, is left out. */
  private isNovel(base: Rule): boolean {
    const subgoals = this.subgoals.get(base.head)!;
    const signature = subgoals.lists !== 0 && !this.problem.exhaustive ? subgoals.signatureOf(base) : undefined;
    if (signature === undefined) return true;
    // A short one may wait for a value that the subgoals happen to lack.
    if (
      signature === 0 &&
      base.body.length < SURELY_IDLE &&
      base.body.some(({ mode }) => !mode.negated && mode.predicate.members)
    )
      return true;
    const { target } = this.draftsOf(base);
    return signature !== 0 && addNew(this.signatures, `${signature} ${settledBy(base.body, target) & target.required}`);
  }

  private draftsOf({ head }: Rule): Drafts {
    return this.drafts.find(({ target }) => target.predicate === head)!;
  }

  private workOf(block: Block): number {
    let [tests, drafting] = [FURTHER_CLAUSE ** (block.length - 2), 0];
    for (const { kind, size } of block) {
      const levels = this.clauses[kind];
      const ahead = Math.max(0, size + 1 - levels.length);
      tests *= Math.max(1, levels[size - ahead].length) * GROWTH ** ahead * (kind === 2 ? SECOND_CALL : 1);
      if (ahead > 0) drafting += this.draftWork[kind] * GROWTH ** ahead;
    }
    return (tests * TEST_WORK + drafting) * PER_LITERAL ** sizeOf(block);
  }

  private *draft(kind: Kind): Generator<undefined> {
    const size = this.clauses[kind].length;
    const before = sumBy(this.drafts, ({ work }) => work);
    let cores: Rule[] = [];
    for (const drafts of this.drafts) cores = cores.concat(yield* drafts.cores(size - 1));
    cores = cores.filter(({ body }) => body.filter(callsTarget).length === kind);
    this.draftWork[kind] = Math.max(this.draftWork[kind], sumBy(this.drafts, ({ work }) => work) - before);
    this.clauses[kind].push(kind === 0 ? yield* this.bases(cores) : cores);
  }

  private *bases(cores: readonly Rule[]): Generator<undefined, Rule[]> {
    const parents = this.loose;
    const bases: Rule[] = [];
    const seen = new Set<number>();
    const sort = (rule: Rule): void => {
      if (!addNew(seen, programHash([rule]))) return;
      const wrong = this.trial.wrongShare([rule]);
      const isSound = wrong <= (this.problem.noisy ? NOISY_BASE : 0);
      if (!isSound && this.hasConstants && rule.body.length <= OPEN_BASE && cores.includes(rule)) this.open.add(rule);
      // Subgoals are not among the negatives, so a base that never looks at them may be far too general all the same.
      const { lists } = this.subgoals.get(rule.head)!;
      const isBlind = lists !== 0 && !(variablesOf(rule.body) & lists) && cores.includes(rule);
      const endsAnywhere =
        isBlind && !(variablesOf(rule.body) & this.draftsOf(rule).target.inputs) && !this.problem.exhaustive;
      if (this.open.has(rule) || (isSound && this.isNovel(rule) && !endsAnywhere)) bases.push(rule);
      if (wrong > 0 || isBlind) this.loose.push(rule);
      this.draftWork[0] += TEST_WORK;
    };
    this.loose = [];
    for (const core of cores) {
      sort(core);
      yield;
    }
    for (const parent of parents) {
      for (const { rule } of this.draftsOf(parent).specialisations(parent)) sort(rule);
      yield;
    }
    return bases;
  }
}

const sizeOf = (block: Block): number => sumBy(block, ({ size }) => size);

function allBlocks({ limits }: Problem): Block[] {
  const sized = (kind: Kind, largest: number): Block =>
    indices(Math.min(largest, limits.body + 1) + 1)
      .slice(kind + 1)
      .map((size) => ({ kind, size }));
  const bases = sized(0, MAX_BASE_SIZE);
  const steps = [...sized(1, MAX_STEP_SIZE), ...sized(2, MAX_STEP_SIZE)];
  const isShort = ({ kind, size }: Block[number]): boolean => kind < 2 && size <= SHORT_CLAUSE;
  return indices(Math.min(limits.clauses, MOST_CLAUSES) + 1).flatMap((clauses) =>
    [1, 2]
      .filter((ends) => ends < clauses)
      .flatMap((ends) => {
        const some = (all: Block, count: number): Block[] => [
          ...choices(Array<Block>(count).fill(clauses > 3 ? all.filter(isShort) : all)),
        ];
        return some(steps, clauses - ends).flatMap((first) => some(bases, ends).map((last) => [...first, ...last]));
      }),
  );
}

/** One item from each list. Of two from the same list, only one order is given, and they may be the same core. */
function* choices<T>([list, ...rest]: readonly (readonly T[])[], from = 0): Generator<T[]> {
  for (let i = from; i < list.length; i++) {
    if (rest.length === 0) yield [list[i]];
    else for (const others of choices(rest, rest[0] === list ? i : 0)) yield [list[i], ...others];
  }
}
