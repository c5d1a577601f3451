import { indices } from '../../logic/collections.js';
import { fullMask, has } from '../../logic/mask.js';
import type { Referee, Verdict } from '../referee.js';
import type { UnionStrategy } from '../search/union-strategy.js';
import { embeddings } from '../space/embedding.js';
import { ruleFor, targetFor, type Problem } from '../space/problem.js';
import { compacted, literalsIn, modeOf, variablesOf, type Rule } from '../space/rule.js';
import type { Strategy } from '../turns.js';

/** A longer program is a list of cases, not an unrolled recursion. */
const MAX_CLAUSES = 40;
/** The work that refolding gets, for each unit that the search for unions has had. */
const SHARE = 0.3;

const byLength = (a: Rule, b: Rule): number => a.body.length - b.body.length;

/**
 * Finds recursion, and calls between targets, in unions that have neither. Where a body holds another clause's body,
 * that part becomes a call to the other's head. The clause then covers more, which may make others needless.
 */
export class Refolder {
  /** The union that was last taken up, and the work on it that is left. */
  private source: readonly Rule[] = [];
  private job: Generator<void> | undefined;

  constructor(
    private readonly problem: Problem,
    private readonly referee: Referee,
    private readonly unions: UnionStrategy,
  ) {}

  /** Runs the search for unions, and refolds its latest program on the side. */
  *run(): Strategy {
    const { meter } = this.problem;
    const search = this.unions.run();
    let credit = 0;
    for (;;) {
      yield;
      const before = meter.work;
      if (credit >= 0 && this.step()) {
        credit -= meter.work - before;
        continue;
      }
      const { done } = search.next();
      credit += SHARE * (meter.work - before);
      if (!done) continue;
      while (this.step()) yield;
      return;
    }
  }

  /** Returns false if there is nothing to do. */
  private step(): boolean {
    const { rules } = this.unions;
    const isDue = rules !== this.source && (!this.job || literalsIn(rules) < literalsIn(this.source));
    if (isDue) {
      this.source = rules;
      this.job = rules.length <= MAX_CLAUSES ? this.refold(rules) : undefined;
    }
    if (!this.job) return false;
    if (this.job.next().done) this.job = undefined;
    return true;
  }

  private *refold(union: readonly Rule[]): Generator<void> {
    let program = this.referee.judge(union, Infinity);
    // Short clauses come first: they are the likeliest to be the steps of a recursion.
    const queue = union.toSorted(byLength);
    for (let rule; (rule = queue.shift());) {
      const best = program.rules.includes(rule) ? yield* this.bestFold(program, rule, union) : undefined;
      if (!best) continue;
      program = best.program;
      this.referee.offer(program.rules);
      queue.unshift(best.folded);
    }
  }

  private *bestFold(
    start: Verdict,
    rule: Rule,
    definers: readonly Rule[],
  ): Generator<void, { program: Verdict; folded: Rule } | undefined> {
    let best: { program: Verdict; folded: Rule } | undefined;
    for (const folded of foldsOf(rule, definers, this.problem)) {
      let program = this.ifNoWorse(start.rules.with(start.rules.indexOf(rule), folded), start);
      yield;
      if (!program) continue;
      for (const other of program.rules.toSorted(byLength).toReversed()) {
        if (other !== folded)
          program =
            this.ifNoWorse(
              program.rules.filter((each) => each !== other),
              program,
            ) ?? program;
        yield;
      }
      if (!best || (program.errors - best.program.errors || program.size - best.program.size) < 0)
        best = { program, folded };
    }
    return best;
  }

  private ifNoWorse(rules: readonly Rule[], than: Verdict): Verdict | undefined {
    const allowed = than.errors + (this.problem.noisy ? Math.max(0, literalsIn(than.rules) - literalsIn(rules)) : 0);
    const verdict = this.referee.judge(rules, allowed);
    return verdict.errors <= allowed ? verdict : undefined;
  }
}

/** The rule with one part of its body replaced by a call. Later parts come first, which gives tail recursion. */
function foldsOf(rule: Rule, definers: readonly Rule[], problem: Problem): Rule[] {
  const folds = definers.flatMap((definer) => {
    const { predicate, types, inputs } = targetFor(definer, problem);
    if (definer.body.length === 0) return [];
    return embeddings(definer.body, rule.body).flatMap(({ variables, matched }) => {
      const args = indices(predicate.arity).map((i) => variables[i]);
      const rest = rule.body.filter((_, i) => !matched.includes(i));
      const outside = variablesOf(rest) | fullMask(rule.head.arity);
      if (args.includes(undefined!) || variables.some((variable, i) => i >= predicate.arity && has(outside, variable)))
        return [];
      if (predicate === rule.head && args.every((arg, i) => arg === i)) return [];
      const folded = ruleFor(
        targetFor(rule, problem),
        compacted([...rest, { mode: modeOf(predicate, types, { inputs }), args }], rule.head.arity),
      );
      return folded ? [{ folded, last: Math.max(...matched) }] : [];
    });
  });
  return folds.sort((a, b) => b.last - a.last).map(({ folded }) => folded);
}
