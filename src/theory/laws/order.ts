import { increment, takeCheapest } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, nameOf, variablesOf, type Literal } from '../../logic/term.js';
import type { Facts } from '../../planning/facts.js';

/**
 * A body in the order in which one would say it, which is also the quickest to run: from what there is just one of,
 * along the narrowest links, to the denials. `samplesOf` gives a predicate's facts in some states, if it lists them.
 */
export function ordered(
  body: readonly Literal[],
  inputs: ReadonlySet<string>,
  samplesOf: (predicate: string) => readonly Facts[] | undefined,
): readonly Literal[] {
  const isTest = (goal: Literal): boolean => negatedIn(goal) !== undefined || nameOf(goal).endsWith('==');
  const left = body.filter((goal) => !isTest(goal));
  if (!left.every((goal) => samplesOf(indicatorOf(goal)))) return body;
  const bound = new Set(inputs);
  const cost = (goal: Literal): number => {
    const known = argsOf(goal).map((arg) => [...variablesOf([arg])].every((name) => bound.has(name)));
    const samples = samplesOf(indicatorOf(goal))!;
    const isLinked = [...variablesOf([goal])].some((name) => bound.has(name));
    const isAlwaysThere = samples.every(({ rows }) => rows.length > 0);
    return known.every(Boolean)
      ? 0
      : Math.max(1, ...samples.map((facts) => fanOut(facts, known))) + (isLinked ? 0 : isAlwaysThere ? 0.25 : 0.5);
  };
  const goals: Literal[] = [];
  while (left.length > 0) {
    goals.push(takeCheapest(left, cost));
    variablesOf(goals, bound);
  }
  return [...goals, ...body.filter(isTest)];
}

/** The most rows that agree on the known positions. */
export function fanOut({ rows }: Facts, known: readonly boolean[]): number {
  const counts = new Map<string, number>();
  let most = 0;
  for (const row of rows) {
    const key = row.filter((_, i) => known[i]).join();
    most = Math.max(most, increment(counts, key));
  }
  return most;
}
