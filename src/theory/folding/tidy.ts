import { termKey } from '../../logic/canonical.js';
import { argsOf, indicatorOf, isVariable, substitute, variablesOf, type Literal, type Term } from '../../logic/term.js';
import type { Facts } from '../../planning/state.js';
import { fanOut } from '../laws/order.js';

/**
 * Merges goals that unfolding has stated twice. `at(A), at(B)` is one goal if no state had two such facts, and so is
 * any goal whose variables stand nowhere else. Variables in `kept` stay as they are.
 */
export function tidied(
  body: readonly Literal[],
  kept: ReadonlySet<string>,
  factsOf: (predicate: string) => readonly Facts[] | undefined,
): Literal[] {
  for (const [i, first] of body.entries()) {
    for (const [k, second] of body.entries()) {
      if (k <= i || indicatorOf(first) !== indicatorOf(second)) continue;
      const facts = factsOf(indicatorOf(first));
      const [a, b] = [argsOf(first), argsOf(second)];
      const differing = [...a.keys()].filter((at) => termKey(a[at]) !== termKey(b[at]));
      const isFree = (term: Term): term is Term & { name: string } => isVariable(term) && !kept.has(term.name);
      if (!facts || !differing.every((at) => isFree(a[at]) || isFree(b[at]))) continue;
      const isIdle = (args: readonly Term[], place: number): boolean => {
        const elsewhere = variablesOf(body.toSpliced(place, 1));
        return differing.every((at) => isFree(args[at]) && !elsewhere.has(args[at].name));
      };
      if (
        !isIdle(a, i) &&
        !isIdle(b, k) &&
        facts.some(
          (each) =>
            fanOut(
              each,
              a.map((_, at) => !differing.includes(at)),
            ) > 1,
        )
      )
        continue;
      const renaming = new Map(
        differing.map((at) => (isFree(b[at]) ? [b[at].name, a[at]] : [(a[at] as { name: string }).name, b[at]])),
      );
      return tidied(
        body.toSpliced(k, 1).map((goal) => substitute(goal, (name) => renaming.get(name))),
        kept,
        factsOf,
      );
    }
  }
  return [...body];
}
