import { goalsBits } from '../../logic/bits.js';
import { termKey } from '../../logic/canonical.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  substitute,
  variablesOf,
  type Literal,
  type Term,
  nameOf,
} from '../../logic/term.js';
import type { Facts } from '../../planning/facts.js';
import { fanOut } from '../laws/order.js';

/** A predicate's facts in some states, if it lists them. */
type FactsOf = (predicate: string) => readonly Facts[] | undefined;

/**
 * Merges goals that unfolding has stated twice. `at(A), at(B)` is one goal if no state had two such facts, and so is
 * any goal whose variables stand nowhere else. Variables in `kept` stay as they are.
 */
export function tidied(body: readonly Literal[], kept: ReadonlySet<string>, factsOf: FactsOf): Literal[] {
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

/** A denial need not find again what the rest of the body has found, where that has one answer. Denials then come last. */
export function withBriefDenials(body: readonly Literal[], inputs: ReadonlySet<string>, factsOf: FactsOf): Literal[] {
  const found = body.filter((goal) => !negatedIn(goal));
  const bound = variablesOf(found, new Set(inputs));
  const brief = (goals: readonly Literal[]): readonly Literal[] => {
    for (const [place, goal] of goals.slice(0, -1).entries()) {
      const isOwn = (term: Term): term is Term & { name: string } => isVariable(term) && !bound.has(term.name);
      const [args, earlier] = [argsOf(goal), variablesOf(goals.slice(0, place))];
      const open = args.map((arg) => isOwn(arg) && !earlier.has(arg.name));
      const isSingle =
        nameOf(goal) === 'is' ||
        factsOf(indicatorOf(goal))?.every(
          (each) =>
            fanOut(
              each,
              open.map((it) => !it),
            ) <= 1,
        );
      const isSame = (other: Literal): boolean =>
        indicatorOf(other) === indicatorOf(goal) &&
        argsOf(other).every((arg, i) => open[i] || termKey(arg) === termKey(args[i]));
      const twin = isSingle && found.find(isSame);
      if (!twin) continue;
      const names = new Map(args.flatMap((arg, i) => (isOwn(arg) ? [[arg.name, argsOf(twin)[i]] as const] : [])));
      return brief(goals.toSpliced(place, 1).map((each) => substitute(each, (name) => names.get(name))));
    }
    return goals;
  };
  const denials = body.flatMap((goal) => (negatedIn(goal) ? [negationOf(brief(negatedIn(goal)!))] : []));
  return goalsBits([...found, ...denials]) < goalsBits(body) ? [...found, ...denials] : [...body];
}
