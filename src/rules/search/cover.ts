import { difference, holds, membersOf, type Bits } from '../../logic/bit-set.js';
import type { Random } from '../../logic/random.js';
import { sumBy } from '../../logic/sums.js';
import type { Problem } from '../space/problem.js';
import { definitionsSize } from '../space/rule.js';
import type { Candidate } from './pool.js';
import type { Sample } from './sample.js';

/** Where labels are trusted, an error costs more than any program's size. */
export const ERROR_COST = 10_000;
/** Clauses that one move of the local search takes out, at most. */
const MAX_REMOVED = 3;

/** Chooses the clauses of a program, for the least size plus cost of errors. */
export class Cover {
  private readonly errorCost: number;

  constructor(
    private readonly problem: Problem,
    private readonly sample: Sample,
    /** How many examples each one in the sample stands for. */
    weight: number,
  ) {
    this.errorCost = problem.noisy ? weight : ERROR_COST;
  }

  /** The positives that the clauses miss, and the negatives that they still get right. */
  rest(chosen: readonly Candidate[]): Bits {
    const rest = this.sample.all.bits.slice();
    for (const { bits } of chosen) for (let i = 0; i < rest.length; i++) rest[i] &= ~bits[i];
    this.problem.meter.add(5 + (chosen.length * rest.length) / 8);
    return rest;
  }

  costOf(chosen: readonly Candidate[]): number {
    const { sample } = this;
    const rest = this.rest(chosen);
    const errors = sample.positivesIn(rest) + sample.all.negatives - sample.negativesIn(rest);
    const definitions = new Set(chosen.flatMap(({ inventions }) => inventions));
    return sumBy(chosen, ({ size }) => size) + definitionsSize(definitions) + this.errorCost * errors;
  }

  /** The clause that pays best when added to those chosen, if any pays. */
  bestAddition(
    chosen: readonly Candidate[],
    candidates: readonly Candidate[],
    banned: readonly Candidate[] = [],
  ): Candidate | undefined {
    const { sample, errorCost } = this;
    const { noisy, limits, meter } = this.problem;
    if (chosen.length >= limits.clauses) return undefined;
    const rest = this.rest(chosen);
    const left = sample.positivesIn(rest);
    if (left === 0) return undefined;
    const last = chosen.length + 1 === limits.clauses;
    let [best, bestWorth]: [Candidate | undefined, number] = [undefined, 0];
    for (const candidate of candidates) {
      const gained = sample.positivesIn(candidate.bits, rest);
      if (gained === 0 || banned.includes(candidate)) continue;
      const size = this.addedSize(candidate, chosen);
      const net = gained - (candidate.negatives > 0 ? sample.negativesIn(candidate.bits, rest) : 0);
      const worth = noisy || last ? net * errorCost - size : net / size;
      if (worth > bestWorth) [best, bestWorth] = [candidate, worth];
    }
    meter.add(candidates.length * (1 + (noisy ? sample.words : sample.positiveWords) / 5));
    return best;
  }

  /** Local search: takes a few clauses out, fills the gap greedily, and keeps the result if it is no worse. */
  improve(start: readonly Candidate[], candidates: readonly Candidate[], work: number, random: Random): Candidate[] {
    const { meter } = this.problem;
    const end = meter.work + work;
    let best = this.completed([...start], candidates, []);
    let bestCost = this.costOf(best);
    const moves = 8 * candidates.length;
    for (let move = 0; move < moves && meter.work < end; move++) {
      const kept = move === 0 ? [] : random.shuffled(best);
      const removed = kept.splice(0, 1 + random.int(MAX_REMOVED));
      // Forcing one clause in reaches programs that no greedy choice does, such as those that share an invention.
      if (move % 2 === 1) kept.push(random.pick(candidates));
      const next = this.completed(kept, candidates, move % 4 === 2 ? removed.slice(0, 1) : []);
      const cost = this.costOf(next);
      if (cost <= bestCost && next.length <= this.problem.limits.clauses) [best, bestCost] = [next, cost];
    }
    return best;
  }

  /** Branch and bound, for clauses without errors. Returns undefined if the work runs out before the proof does. */
  smallest(start: Candidate[], candidates: readonly Candidate[], work: number): Candidate[] | undefined {
    const { sample } = this;
    const { meter, limits } = this.problem;
    const coverable = membersOf(difference(sample.all.bits, this.rest(candidates)), sample.positiveWords);
    const options = coverable.map((example) => ({
      example,
      covering: candidates.filter(({ bits }) => holds(bits, example)),
    }));
    options.sort((a, b) => a.covering.length - b.covering.length);
    meter.add((coverable.length * candidates.length) / 4);
    const floor = this.errorCost * (sample.all.positives - coverable.length);
    let [best, bestSize] = [start, this.costOf(start) - floor];
    const excluded = new Set<Candidate>();
    const search = (chosen: Candidate[], size: number, rest: Bits, from: number): void => {
      while (from < options.length && !holds(rest, options[from].example)) from++;
      if (from === options.length) [best, bestSize] = [chosen, size];
      if (from === options.length || chosen.length >= limits.clauses) return;
      const tried = options[from].covering.filter((candidate) => !excluded.has(candidate));
      meter.add(10 + tried.length);
      for (const candidate of tried) {
        const next = size + this.addedSize(candidate, chosen);
        if (next < bestSize) search([...chosen, candidate], next, difference(rest, candidate.bits), from + 1);
        excluded.add(candidate);
      }
      for (const candidate of tried) excluded.delete(candidate);
    };
    return meter.within(work, () => {
      search([], 0, sample.all.bits, 0);
      return best;
    });
  }

  private addedSize({ size, inventions }: Candidate, chosen: readonly Candidate[]): number {
    if (inventions.length === 0) return size;
    return (
      size + definitionsSize(inventions.filter((each) => !chosen.some((other) => other.inventions.includes(each))))
    );
  }

  /** Adds clauses while any pays, then drops those that no longer do. */
  private completed(chosen: Candidate[], candidates: readonly Candidate[], banned: readonly Candidate[]): Candidate[] {
    for (let next; (next = this.bestAddition(chosen, candidates, banned));) chosen.push(next);
    let cost = this.costOf(chosen);
    for (const candidate of chosen.toSorted((a, b) => b.size - a.size)) {
      const without = chosen.toSpliced(chosen.indexOf(candidate), 1);
      const lower = this.costOf(without);
      if (lower <= cost) [chosen, cost] = [without, lower];
    }
    return chosen;
  }
}
