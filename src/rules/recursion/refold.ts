import type { Referee, Verdict } from '../referee.js';
import { embeddings } from '../space/embedding.js';
import { ruleFor, type Problem } from '../space/problem.js';
import { compacted, fullMask, modeOf, range, variablesOf, type Rule } from '../space/rule.js';

/** A longer program is a list of cases, not an unrolled recursion. */
const MAX_CLAUSES = 40;

/**
 * Finds recursion, and calls between targets, in a program that has neither. Where a body holds another clause's body,
 * that part becomes a call to the other's head. The clause then covers more, which may make others needless.
 */
export function* refold(problem: Problem, referee: Referee, start: readonly Rule[]): Generator<void> {
  if (start.length > MAX_CLAUSES) return;
  let current = referee.judge(start, Infinity);
  const keeps = (rules: readonly Rule[]): Verdict | undefined => {
    const slack = problem.noisy ? 1 : 0;
    const verdict = referee.judge(rules, current.errors + slack);
    const cost = ({ errors, size }: Verdict): number => errors + (problem.noisy ? size : 0);
    return verdict.errors <= current.errors + slack && cost(verdict) <= cost(current) ? verdict : undefined;
  };
  // Short clauses come first: they are the likeliest to be the steps of a recursion.
  for (const original of start.toSorted((a, b) => a.body.length - b.body.length)) {
    let rule: Rule | undefined = original;
    while (rule && current.rules.includes(rule)) {
      const index = current.rules.indexOf(rule);
      const options: Rule[] = foldsOf(rule, start, problem);
      rule = undefined;
      let best: Verdict | undefined;
      for (const option of options) {
        let verdict = keeps(current.rules.with(index, option));
        if (verdict) {
          for (const other of verdict.rules.toSorted((a, b) => b.body.length - a.body.length)) {
            if (other !== option) verdict = keeps(verdict.rules.filter((each) => each !== other)) ?? verdict;
            yield;
          }
          if (!best || verdict.errors < best.errors || (verdict.errors === best.errors && verdict.size < best.size))
            [best, rule] = [verdict, option];
        }
        yield;
      }
      if (best) referee.offer((current = best).rules);
    }
  }
}

/** The rule with one part of its body replaced by a call. Later parts come first, which gives tail recursion. */
function foldsOf(rule: Rule, definers: readonly Rule[], { targets }: Problem): Rule[] {
  const targetOf = ({ head }: Rule): Problem['targets'][number] => targets.find(({ predicate }) => predicate === head)!;
  const folds = definers.flatMap((definer) => {
    const { predicate, types, inputs } = targetOf(definer);
    if (definer.body.length === 0) return [];
    return embeddings(definer.body, rule.body).flatMap(({ variables, matched }) => {
      const args = range(predicate.arity).map((i) => variables[i]);
      const rest = rule.body.filter((_, i) => !matched.includes(i));
      const outside = variablesOf(rest) | fullMask(rule.head.arity);
      if (
        args.includes(undefined!) ||
        variables.some((variable, i) => i >= predicate.arity && (outside >> variable) & 1)
      )
        return [];
      if (predicate === rule.head && args.every((arg, i) => arg === i)) return [];
      const folded = ruleFor(
        targetOf(rule),
        compacted([...rest, { mode: modeOf(predicate, types, { inputs }), args }], rule.head.arity),
      );
      return folded ? [{ folded, last: Math.max(...matched) }] : [];
    });
  });
  return folds.sort((a, b) => b.last - a.last).map(({ folded }) => folded);
}
