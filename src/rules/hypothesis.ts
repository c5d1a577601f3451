import { sumBy } from '../logic/sums.js';
import { memorises } from './explanation.js';
import type { Referee, Verdict } from './referee.js';
import { clauseOf, nameInventions } from './space/printing.js';
import type { Problem } from './space/problem.js';
import type { Predicate, Rule } from './space/rule.js';
import type { Hypothesis, Support, Task } from './task.js';

/** The program as the user gets it. */
export function hypothesisOf(verdict: Verdict, problem: Problem, task: Task): Hypothesis {
  const { rules, mistakes } = verdict;
  const { vocabulary, targets } = problem;
  const isTaken = (indicator: string): boolean =>
    task.background.defines(indicator) ||
    targets.some(({ predicate }) => `${predicate.name}/${predicate.arity}` === indicator);
  const names = nameInventions(rules, isTaken);
  const indicatorOf = (predicate: Predicate): string => `${names.get(predicate) ?? predicate.name}/${predicate.arity}`;
  const all = [...inOrder(rules, problem), ...[...names.keys()].flatMap(({ definition }) => definition!)];
  const clauses = all.map((rule) => clauseOf(rule, names, vocabulary));
  const falseNegatives = sumBy(mistakes, ([{ contradictions }, { missed }]) => contradictions.length + missed.length);
  // Negatives that the learner made up are not the user's to be scored on.
  const falsePositives = task.negatives.length === 0 ? 0 : sumBy(mistakes.values(), ({ covered }) => covered.length);
  return {
    clauses,
    tabled: [...new Set(all.map(({ head }) => head))].filter((head) => needsTable(head, all, problem)).map(indicatorOf),
    invented: [...names.keys()].map(indicatorOf),
    size: sumBy(clauses, ({ body }) => body.length + 1),
    memorises: memorises(verdict, problem),
    score: {
      truePositives: task.positives.length - falseNegatives,
      falseNegatives,
      trueNegatives: task.negatives.length - falsePositives,
      falsePositives,
    },
  };
}

/** For each clause of a target, as they are printed. */
export function supportOf(referee: Referee, problem: Problem): Support[] {
  return inOrder(referee.best.rules, problem).map((rule) => referee.supportOf(rule));
}

function inOrder(rules: readonly Rule[], { targets }: Problem): Rule[] {
  return targets.flatMap(({ predicate }) => rules.filter(({ head }) => head === predicate));
}

/** Recursion is tabled, unless its one recursive call walks down a list, which must end. */
function needsTable(predicate: Predicate, rules: readonly Rule[], problem: Problem): boolean {
  const reached = new Set([predicate]);
  const calls: { rule: Rule; args: readonly number[] }[] = [];
  for (const caller of reached) {
    for (const rule of rules.filter(({ head }) => head === caller)) {
      for (const { mode, args } of rule.body) {
        reached.add(mode.predicate);
        if (mode.predicate === predicate) calls.push({ rule, args });
      }
    }
  }
  if (calls.length !== 1 || calls[0].rule.head !== predicate) return calls.length > 0;
  const [{ rule, args }] = calls;
  const { symbols } = problem.vocabulary;
  const nested = symbols.intern({ kind: 'list', items: ['a', 'b'] });
  const takesTail = (from: number, to: number): boolean =>
    rule.body.some(({ mode, args: [list, rest] }) => {
      if (list !== from || rest !== to || mode.predicate.arity !== 2 || mode.negated) return false;
      const lookup = mode.predicate.calls?.suggest(0b01);
      const row = lookup?.first([nested], 0, [0]) ?? -1;
      return row >= 0 && lookup!.next[row] < 0 && lookup!.data[row * 2 + 1] === symbols.cell(nested)!.args[1];
    });
  return !args.some((arg, position) => takesTail(position, arg));
}
