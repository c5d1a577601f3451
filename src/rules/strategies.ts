import { helping } from './invention/helpers.js';
import { Proposals } from './invention/proposals.js';
import { SketchSearch } from './invention/sketch-search.js';
import { recursiveGroups } from './recursion/groups.js';
import { ProgramSearch } from './recursion/program-search.js';
import { Refolder } from './recursion/refold.js';
import type { Referee } from './referee.js';
import { UnionStrategy } from './search/union-strategy.js';
import { computingModes } from './space/arithmetic.js';
import { negationsOf } from './space/modes.js';
import type { Problem } from './space/problem.js';
import type { Mode } from './space/rule.js';
import { Turns, type Strategy } from './turns.js';

/** Shares of the work, where the search for unions in the whole language has 1. */
const LEAN_UNIONS = 2.5;
const INVENTION = 2.5;
const ARITHMETIC = 2.5;
/**
 * The share of the search for whole programs with inventions, and the work that each other search gets first for its
 * own. A language that was inferred is so wide that this search comes last.
 */
const SKETCHES = { declared: [4, 1_000_000], inferred: [2, 6_000_000] } as const;
const ARITHMETIC_WAIT = 50_000;
/** The kinds of arithmetic, with their shares of that. */
const FAMILIES = [
  ['aggregates', 3],
  ['joinedAggregates', 1],
  ['formulas', 1],
] as const;
/** Where examples hold lists or other structures, the answer is most often a recursion over them. */
const RECURSION_OVER_STRUCTURES = 5;
const RECURSION_OVER_TABLES = 1.5;
/**
 * Factors on those: for the lean language, which is less likely to do where the user asked for more, and for taking every argument as given where the examples suggest an
 * output.
 */
const LEAN_RECURSION = { declared: 0.5, inferred: 3 };
const FALLBACK_DIRECTIONS = 0.25;

/** The share of the search for recursive helpers, and the work that each other search gets first for its own. */
const HELPERS = [16, 1_000_000] as const;

/** No program with an invented predicate is smaller: two heads, a call and a literal. */
const SMALLEST_WITH_INVENTION = 4;

/** Every strategy that the problem's limits allow. They share the referee, so each one's gains prune the others. */
export function strategiesFor(problem: Problem, referee: Referee, unions: UnionStrategy): Turns {
  const { limits, modes, meter } = problem;
  const turns = new Turns(meter);
  const unite = (search: UnionStrategy): Strategy =>
    limits.recursion ? new Refolder(problem, referee, search).run() : search.run();

  turns.add(unite(unions));
  if (limits.negation) {
    const lean = { ...leanVersion(problem, { thresholds: false }), limits: { ...limits, negation: false } };
    turns.add(unite(new UnionStrategy(lean, referee, lean.modes)), LEAN_UNIONS, {
      isNeedless: () => unions.isComplete,
    });
  }
  if (problem.arithmetic) turns.add(computing(problem, referee), ARITHMETIC, { wait: ARITHMETIC_WAIT });
  if (limits.recursion) addRecursion(turns, problem, referee);
  if (limits.invention && modes.length > 0) {
    const isNeedless = (): boolean => referee.ceiling <= SMALLEST_WITH_INVENTION;
    const [share, wait] = SKETCHES[problem.language];
    turns.add(inventing(problem, referee), INVENTION, { isNeedless });
    for (const target of problem.noisy ? [] : problem.targets)
      turns.add(new SketchSearch(problem, referee, target).run(), share / problem.targets.length, { wait, isNeedless });
  }
  return turns;
}

/** Negation and comparisons multiply the literals, and most answers need neither, so some searches go without them. */
function leanVersion(problem: Problem, { thresholds }: { thresholds: boolean }): Problem {
  const modes = problem.modes.filter(
    ({ negated, predicate }) => !negated && (thresholds || predicate.kind !== 'comparison'),
  );
  return { ...problem, modes, limits: { ...problem.limits, negation: false, thresholds } };
}

function* computing(problem: Problem, referee: Referee): Strategy {
  const lean = leanVersion(problem, problem.limits);
  const turns = new Turns(problem.meter);
  for (const [family, share] of FAMILIES) {
    const added = computingModes(family, problem);
    if (added.length > 0) turns.add(new UnionStrategy(lean, referee, [...lean.modes, ...added], added).run(), share);
  }
  if (turns.running.length === 0) return;
  yield* turns.run();
  problem.unsearched.add('arithmetic under a negation or within a recursion');
}

function addRecursion(turns: Turns, problem: Problem, referee: Referee): void {
  const { limits, targets, vocabulary } = problem;
  const structured = targets.some(({ positives }) => positives.data.some((symbol) => vocabulary.symbols.cell(symbol)));
  const computes = problem.modes.some(({ predicate }) => predicate.kind === 'rules');
  const perTarget = (structured ? RECURSION_OVER_STRUCTURES : RECURSION_OVER_TABLES) / targets.length;
  for (const { group, isFallback } of recursiveGroups(problem)) {
    const share = perTarget * (isFallback ? FALLBACK_DIRECTIONS : 1);
    turns.add(new ProgramSearch(problem, referee, group).run(), share);
    if (structured && (limits.negation || limits.thresholds)) {
      turns.add(
        new ProgramSearch(leanVersion(problem, { thresholds: false }), referee, group).run(),
        LEAN_RECURSION[problem.language] * share,
      );
    }
    if (limits.invention && computes && !problem.noisy && !isFallback && group.length === 1) {
      const lean = { ...leanVersion(problem, { thresholds: false }), limits };
      turns.add(helping(lean, referee, group[0]), HELPERS[0] / targets.length, { wait: HELPERS[1] });
    }
  }
}

/**
 * Each family of proposals has a search of its own, so that the many elaborate ones do not slow the few simple
 * ones.
 */
function* inventing(problem: Problem, referee: Referee): Strategy {
  const proposals = new Proposals(problem);
  const simple = yield* proposals.simple();

  function* search(base: Problem, invented: readonly Mode[], featured: readonly Mode[]): Strategy {
    const modes = [...base.modes, ...invented, ...(base.limits.negation ? negationsOf(invented) : [])];
    if (featured.length > 0) yield* new UnionStrategy(base, referee, modes, featured).run();
  }
  function* searchWith(family: Generator<void, Mode[]>): Strategy {
    const added = yield* family;
    yield* search(problem, [...simple, ...added], added);
  }

  const turns = new Turns(problem.meter);
  turns.add(search(problem, simple, simple));
  if (problem.limits.negation) turns.add(search(leanVersion(problem, problem.limits), simple, simple));
  turns.add(searchWith(proposals.exceptions()));
  turns.add(searchWith(proposals.recursions()));
  yield* turns.run();
  if (problem.noisy) problem.unsearched.add('invented predicates of other shapes than those proposed');
}
