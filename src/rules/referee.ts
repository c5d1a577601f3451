import { sequenceBits } from '../logic/bits.js';
import { indices } from '../logic/collections.js';
import { fullMask, has } from '../logic/mask.js';
import type { Relation } from '../logic/relation.js';
import { sumBy } from '../logic/sums.js';
import { targetFor, type Problem, type Target } from './space/problem.js';
import { Prover } from './space/prover.js';
import { inventionsIn, sizeOf, type Predicate, type Rule } from './space/rule.js';
import type { Support } from './task.js';

/** How a program does on all the examples. */
export interface Verdict {
  readonly rules: readonly Rule[];
  readonly size: number;
  /** For each target, the rows of the positives that it misses and of the negatives that it covers. */
  readonly mistakes: ReadonlyMap<Target, { readonly missed: number[]; readonly covered: number[] }>;
  readonly errors: number;
}

/** About what it takes to name a literal. */
export const BITS_PER_LITERAL = 12;
/** The work that one example may take. SWI-Prolog would need millions of inferences for it. */
const EXAMPLE_WORK = 3_000_000;

/** Runs whole programs on all the examples, and keeps the best. */
export class Referee {
  best: Verdict;
  /** Of the empty program. */
  readonly start: Verdict;
  /** The work at which a search last gained, whether or not the gain held up on all the examples. */
  lastGain = 0;
  /** The same for gains that were no luck, since the program was shorter than the labels that it explained. */
  lastSureGain = 0;

  constructor(
    private readonly problem: Problem,
    private readonly onBetter: (best: Verdict) => void,
  ) {
    this.start = this.judge([], Infinity);
    this.best = this.start;
  }

  /** The cost that a program must stay below to be of interest. Where labels are trusted, it is a size. */
  get ceiling(): number {
    const { size, errors } = this.best;
    return this.problem.noisy ? size + errors : errors === 0 ? size : Infinity;
  }

  /**
   * Takes the program if it is better than the best, or with `ties` as good. Mistakes past `enough` may go
   * unlisted.
   */
  offer(rules: readonly Rule[], { ties = false, enough = 0 } = {}): Verdict {
    const { best } = this;
    const size = sizeOf(rules);
    const verdict = this.judge(rules, Math.max(enough, this.problem.noisy ? this.ceiling - size : best.errors));
    const lead = this.problem.noisy
      ? this.ceiling - size - verdict.errors
      : best.errors - verdict.errors || best.size - size;
    if ((lead > 0 || (ties && lead === 0)) && this.keepsLimits(rules)) {
      this.best = verdict;
      if (lead > 0) this.noteGain(compresses(verdict));
      this.onBetter(verdict);
    }
    return verdict;
  }

  /** As `ceiling`, for the clauses of some targets alone. */
  ceilingFor(predicates: readonly Predicate[]): number {
    const errors = errorsOn(predicates, this.best);
    const size = sizeOf(this.best.rules.filter(({ head }) => predicates.includes(head)));
    return this.problem.noisy ? size + errors : errors === 0 ? size : Infinity;
  }

  /**
   * Offers the best program with these clauses in place of its own for their targets. The verdict is on those
   * alone. A head that is no target's is an invented predicate.
   */
  offerPart(clauses: readonly Rule[]): Verdict {
    const rules = withHelpersInlined(clauses, this.problem);
    const heads = rules.map(({ head }) => head);
    const verdict = this.offer([...this.best.rules.filter(({ head }) => !heads.includes(head)), ...rules], {
      enough: this.best.errors + 1,
    });
    return { ...verdict, errors: errorsOn(heads, verdict) };
  }

  noteGain(isSure = true): void {
    this.lastGain = this.problem.meter.work;
    if (isSure) this.lastSureGain = this.lastGain;
  }

  /** Stops once there are more than `maxErrors`. A call that faults or does not end is an error, whatever its sign. */
  judge(rules: readonly Rule[], maxErrors: number): Verdict {
    const { targets, meter } = this.problem;
    const all = [...targets.flatMap(({ prior }) => prior ?? []), ...rules];
    const mistakes = new Map(targets.map((target) => [target, { missed: [] as number[], covered: [] as number[] }]));
    let prover = new Prover(all, meter);
    let errors = 0;
    const check = (target: Target, examples: Relation, expected: boolean, wrong: number[]): void => {
      const { data, arity, size } = examples;
      const defined = all.some(({ head }) => head === target.predicate);
      let row = 0;
      const holds = (): boolean => prover.holds(target.predicate, data, row * arity);
      for (; row < size && errors <= maxErrors && (defined || expected); row++) {
        const answer = defined && meter.within(EXAMPLE_WORK, holds);
        const sound = answer !== undefined && !prover.troubled;
        if (!sound) prover = new Prover(all, meter);
        if (sound && answer === expected) continue;
        wrong.push(row);
        errors++;
      }
    };
    for (const [target, { missed, covered }] of mistakes) {
      if (target.functional && rules.length > 0) this.addWrongAnswers(target, all);
      check(target, target.positives, true, missed);
      check(target, target.negatives, false, covered);
    }
    meter.tested++;
    return { rules, size: sizeOf(rules), mistakes, errors };
  }

  /** The examples for which the clause's body holds, given the best program. */
  supportOf(rule: Rule): Support {
    const { targets, vocabulary, meter } = this.problem;
    const own = { head: vocabulary.target('', rule.head.arity), body: rule.body };
    const all = [...targets.flatMap(({ prior }) => prior ?? []), ...this.best.rules, own];
    let prover = new Prover(all, meter);
    const count = ({ data, arity, size }: Relation): number =>
      sumBy(indices(size), (row) => {
        const holds = meter.within(EXAMPLE_WORK, () => prover.holds(own.head, data, row * arity));
        if (holds === undefined || prover.troubled) prover = new Prover(all, meter);
        return Number(holds === true);
      });
    const { positives, negatives } = targetFor(rule, this.problem);
    return { positives: count(positives), negatives: count(negatives) };
  }

  /** Where the outputs are a function of the inputs, any other answer that the program gives is a negative. */
  private addWrongAnswers({ predicate, positives, negatives, outputs }: Target, rules: readonly Rule[]): void {
    const { meter } = this.problem;
    const prover = new Prover(rules, meter);
    meter.within(EXAMPLE_WORK, () => {
      for (let row = 0; row < positives.size; row++) {
        const call = positives.row(row).map((value, column) => (has(outputs, column) ? -1 : value));
        const answers = prover.answers(predicate, call, fullMask(predicate.arity) & ~outputs);
        const wrong = answers.find((answer) => !positives.has(answer));
        if (wrong && !negatives.has(wrong)) negatives.add(wrong);
      }
    });
  }

  private keepsLimits(rules: readonly Rule[]): boolean {
    const definitions = [...inventionsIn(rules.flatMap(({ body }) => body))].flatMap(({ definition }) => definition!);
    return rules.length + definitions.length <= this.problem.limits.clauses;
  }
}

/** By how many bits the labels are shorter, given what the program covers. */
export function savedBits({ mistakes }: Verdict): number {
  return sumBy(
    mistakes,
    ([{ positives, negatives }, { missed, covered }]) =>
      sequenceBits(positives.size, negatives.size) -
      sequenceBits(positives.size - missed.length, covered.length) -
      sequenceBits(missed.length, negatives.size - covered.length),
  );
}

/** Whether the program saves more than it takes, which none does on random labels. */
function compresses(verdict: Verdict): boolean {
  return BITS_PER_LITERAL * verdict.size < savedBits(verdict);
}

/** The targets' clauses, calling invented predicates that carry their definitions. */
function withHelpersInlined(rules: readonly Rule[], { targets, vocabulary }: Problem): readonly Rule[] {
  const isHelper = ({ head }: Rule): boolean => !targets.some(({ predicate }) => predicate === head);
  if (!rules.some(isHelper)) return rules;
  const definitions = new Map(rules.filter(isHelper).map(({ head }) => [head, [] as Rule[]]));
  const made = new Map([...definitions].map(([head, own]) => [head, vocabulary.inlined(head.arity, own)]));
  const own = (predicate: Predicate): Predicate => made.get(predicate) ?? predicate;
  const recurses = ({ head, body }: Rule): number => Number(body.some(({ mode }) => mode.predicate === head));
  const rest: Rule[] = [];
  for (const { head, body } of rules.toSorted((a, b) => recurses(a) - recurses(b))) {
    const atoms = body.map(({ mode, args }) => ({ mode: { ...mode, predicate: own(mode.predicate) }, args }));
    (definitions.get(head) ?? rest).push({ head: own(head), body: atoms });
  }
  return rest;
}

function errorsOn(predicates: readonly Predicate[], { mistakes }: Verdict): number {
  return sumBy(mistakes, ([{ predicate }, { missed, covered }]) =>
    predicates.includes(predicate) ? missed.length + covered.length : 0,
  );
}
