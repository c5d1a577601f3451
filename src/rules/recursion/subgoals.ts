import { cheapestFew, distinctBy, indices } from '../../logic/collections.js';
import { mix } from '../../logic/hash.js';
import { has, maskOf } from '../../logic/mask.js';
import { CONS, NIL } from '../../logic/symbols.js';
import type { Problem, Target } from '../space/problem.js';
import { Prover } from '../space/prover.js';
import type { Rule } from '../space/rule.js';

const EXAMPLES = 12;
const MAX_GOALS = 250;
const SIGNATURE_WORK = 100_000;

/** Calls like those that a recursion over the examples would make, on which base clauses can be compared. */
export class Subgoals {
  /** The inputs that hold lists. Only with some is it clear enough where a recursion goes. */
  readonly lists: number;
  private readonly goals: number[][];

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
  ) {
    const { symbols } = problem.vocabulary;
    const suffixes = (symbol: number): number[] => symbols.unrolled(symbol).tails;
    const isNumber = (symbol: number): boolean => !Number.isNaN(problem.vocabulary.numberOf(symbol));
    const small = [0, 1, 2].map((value) => symbols.intern(value));
    const examples = indices(Math.min(EXAMPLES, target.positives.size)).map((row) =>
      target.positives.row(row).map((value, i) => (has(target.inputs, i) ? value : -1)),
    );
    const isList = (value: number): boolean => value >= 0 && symbols.cell(value)?.name === CONS;
    this.lists = examples.reduce((lists, row) => lists | maskOf(row, isList), 0);
    // An accumulator is empty in every example, and no longer where the recursion ends.
    const accumulated = examples.map((row) => {
      const item = suffixes(row.find(isList) ?? NIL).at(-2) ?? NIL;
      return row.map((value, i) => (value === NIL && !has(this.lists, i) ? item : value));
    });
    const goals = [...examples, ...accumulated].flatMap((row) => {
      const chains = row.map((value) => (value < 0 ? [value] : suffixes(value)));
      // Each list alone, all from their starts, and all from their ends; and each of those with small numbers.
      const walks = indices(Math.max(...chains.map(({ length }) => length))).flatMap((step) => [
        ...chains.map((chain, i) => row.with(i, chain[step] ?? NIL)).filter((_, i) => chains[i].length > step),
        chains.map((chain) => chain[step] ?? chain.at(-1)!),
        chains.map((chain) => chain.at(-1 - step) ?? chain[0]),
      ]);
      const counted = (goal: number[]): number[][] =>
        small.map((value) => goal.map((arg) => (arg >= 0 && isNumber(arg) ? value : arg)));
      return [...walks, ...walks.slice(0, 12).flatMap(counted)];
    });
    const distinct = distinctBy(goals, (goal) => goal.join());
    // The shortest lists are where recursion ends, so they are kept first.
    this.goals = cheapestFew(distinct, MAX_GOALS, (goal) =>
      Math.max(...goal.map((arg) => (arg < 0 ? 0 : suffixes(arg).length))),
    );
  }

  /** A hash of the clause's answers to the goals: 0 if it has none, and undefined if they could not be computed. */
  signatureOf(rule: Rule): number | undefined {
    const { meter } = this.problem;
    const prover = new Prover([rule], meter);
    const signature = meter.within(SIGNATURE_WORK, () => {
      let hash = 0;
      for (const goal of this.goals) {
        for (const answer of prover.answers(rule.head, goal, this.target.inputs))
          hash = (hash + answer.reduce(mix, rule.head.id)) | 0;
      }
      return hash;
    });
    return prover.troubled ? undefined : signature;
  }
}
