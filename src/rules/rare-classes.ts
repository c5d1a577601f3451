// Where a class is rare, the fewest errors may come of never predicting it. Then the search runs again on fewer
// examples of the common class, and the program that describes all the labels in fewer bits is kept.
import { sequenceBits } from '../logic/bits.js';
import { grouped, indices } from '../logic/collections.js';
import { Relation } from '../logic/relation.js';
import { sumBy } from '../logic/sums.js';
import { omissions, shortenings } from './polish.js';
import { BITS_PER_LITERAL, type Referee, type Verdict } from './referee.js';
import { isFunction } from './space/examples.js';
import type { Problem, Target } from './space/problem.js';
import type { Rule } from './space/rule.js';

/** A side is rare if the other has this many examples for each of its own. The second search sees half as many. */
const SKEW = 4;
/** A last argument is a class if the others determine it, and each value has this many positives on average. */
const CLASS_SIZE = 20;
const PRUNING_WORK = 20_000_000;

/** The rows of the examples that are about one class. */
interface Class {
  readonly positives: readonly number[];
  readonly negatives: readonly number[];
}

export class RareClasses {
  private readonly classes: Map<Target, Class[]>;

  constructor(
    private readonly problem: Problem,
    private readonly referee: Referee,
  ) {
    this.classes = new Map(problem.targets.map((target) => [target, classesOf(target)]));
  }

  /** Undefined unless the best program is wrong on most of some rare side. */
  rebalanced(): Problem | undefined {
    const targets = this.problem.targets.map((target) => {
      const kept = this.tallies(target, this.referee.best).map(({ positives, negatives, missed, covered }) => {
        const thinned = (common: readonly number[], { length }: readonly number[], wrong: number): readonly number[] =>
          SKEW * length <= common.length && 2 * wrong > length ? common.slice(0, (SKEW / 2) * length) : common;
        return { positives: thinned(positives, negatives, covered), negatives: thinned(negatives, positives, missed) };
      });
      const [positives, negatives] = (['positives', 'negatives'] as const).map((side) => {
        const relation = new Relation(target.predicate.arity);
        for (const row of kept.flatMap((each) => each[side]).sort((a, b) => a - b)) relation.add(target[side].row(row));
        return relation;
      });
      return { ...target, positives, negatives };
    });
    return countOf(targets) < countOf(this.problem.targets) ? { ...this.problem, targets } : undefined;
  }

  /** Drops the clauses and literals that do not pay in bits, and makes the rest the best program if it takes fewer. */
  adopt(rules: readonly Rule[]): boolean {
    const { problem, referee } = this;
    let best = referee.judge(rules, Infinity);
    problem.meter.within(PRUNING_WORK, () => {
      for (let before; before !== best;) {
        const own = (before = best).rules;
        for (const rewrite of [...omissions(own), ...shortenings(own, problem)]) {
          const verdict = referee.judge(rewrite() ?? own, Infinity);
          if (this.bitsOf(verdict) < this.bitsOf(best)) best = verdict;
        }
      }
    });
    if (this.bitsOf(best) >= this.bitsOf(referee.best)) return false;
    referee.best = best;
    return true;
  }

  /** The program, less its heads, which are given; then the labels of what it covers; and then those of the rest. */
  private bitsOf(verdict: Verdict): number {
    const tallies = this.problem.targets.flatMap((target) => this.tallies(target, verdict));
    return (
      BITS_PER_LITERAL * (verdict.size - verdict.rules.length) +
      sumBy(
        tallies,
        ({ positives, negatives, missed, covered }) =>
          sequenceBits(positives.length - missed, covered) + sequenceBits(missed, negatives.length - covered),
      )
    );
  }

  private tallies(target: Target, { mistakes }: Verdict): (Class & { missed: number; covered: number })[] {
    const [missed, covered] = [new Set(mistakes.get(target)!.missed), new Set(mistakes.get(target)!.covered)];
    return this.classes.get(target)!.map(({ positives, negatives }) => ({
      positives,
      negatives,
      missed: positives.filter((row) => missed.has(row)).length,
      covered: negatives.filter((row) => covered.has(row)).length,
    }));
  }
}

function countOf(targets: readonly Target[]): number {
  return sumBy(targets, ({ positives, negatives }) => positives.size + negatives.size);
}

function classesOf({ positives, negatives, predicate: { arity } }: Target): Class[] {
  const [ofPositives, ofNegatives] = [positives, negatives].map(({ data, size }) =>
    grouped(indices(size), (row) => data[(row + 1) * arity - 1]),
  );
  if (arity < 2 || CLASS_SIZE * ofPositives.size > positives.size || !isFunction(positives, 1 << (arity - 1)))
    return [{ positives: indices(positives.size), negatives: indices(negatives.size) }];
  return [...new Set([...ofPositives.keys(), ...ofNegatives.keys()])].map((value) => ({
    positives: ofPositives.get(value) ?? [],
    negatives: ofNegatives.get(value) ?? [],
  }));
}
