import { Proposals } from './invention/proposals.js';
import { ProgramSearch, recursiveGroups } from './recursion/program-search.js';
import { refold } from './recursion/refold.js';
import type { Referee } from './referee.js';
import { UnionStrategy } from './search/union-strategy.js';
import { negationsOf } from './space/modes.js';
import type { Problem } from './space/problem.js';
import { literalsIn, type Mode } from './space/rule.js';
import { Turns, type Strategy } from './turns.js';

/** No program with an invented predicate is smaller: two heads, a call and a literal. */
const SMALLEST_WITH_INVENTION = 4;
/** Where examples hold lists or other structures, the answer is most often a recursion over them. */
const STRUCTURE_SHARE = 5;
/** Of the work on unions. */
const REFOLD_SHARE = 0.3;
const LEAN_SHARE = 2.5;

/** Every strategy that the problem's limits allow. They share the referee, so each one's gains prune the others. */
export function strategiesFor(problem: Problem, referee: Referee, unions: UnionStrategy): Turns {
  const { limits, targets, vocabulary } = problem;
  const turns = new Turns(problem.meter);
  const unite = (search: UnionStrategy): Strategy =>
    limits.recursion ? withRefolding(problem, referee, search) : search.run();
  turns.add(unite(unions));
  // Negation and comparisons multiply the literals, and most answers need neither, so one search goes without them.
  const plain = problem.modes.filter(({ negated, predicate }) => !negated && predicate.kind !== 'comparison');
  if (limits.negation) {
    const lean = { ...problem, limits: { ...limits, negation: false } };
    turns.add(
      optional(unite(new UnionStrategy(lean, referee, plain)), () => unions.isComplete),
      LEAN_SHARE,
    );
  }
  const structured = targets.some(({ positives }) => positives.data.some((symbol) => vocabulary.symbols.cell(symbol)));
  const groups = limits.recursion ? recursiveGroups(problem) : [];
  // Where the examples suggest an output, a search that takes every argument as given is only a fallback.
  const guessed = groups.some((group) => group.some(({ outputs }) => outputs !== 0));
  for (const group of groups) {
    turns.add(
      new ProgramSearch(problem, referee, group).run(),
      (structured ? STRUCTURE_SHARE * (limits.negation ? 2 : 1) : 1 / 2) /
        (group.some(({ outputs }) => outputs !== 0) || !guessed ? 1 : 3),
    );
  }
  if (limits.invention && problem.modes.length > 0) turns.add(inventing(problem, referee), 2);
  return turns;
}

/** A strategy that another covers: it adds nothing to a proof, and ends when that one does. */
function* optional(strategy: Strategy, covered: () => boolean): Strategy {
  while (!covered() && !strategy.next().done) yield;
  return true;
}

/** Now and then, looks for the recursion that the latest union unrolls. */
function* withRefolding(problem: Problem, referee: Referee, unions: UnionStrategy): Strategy {
  const { meter } = problem;
  const search = unions.run();
  let folded = unions.rules;
  let folding: Generator<void> | undefined;
  let [credit, outcome]: [number, boolean | undefined] = [0, undefined];
  while (outcome === undefined || folding || unions.rules !== folded) {
    if (unions.rules !== folded && (!folding || literalsIn(unions.rules) < literalsIn(folded)))
      folding = refold(problem, referee, (folded = unions.rules));
    const before = meter.work;
    if (folding && (credit >= 0 || outcome !== undefined)) {
      if (folding.next().done) folding = undefined;
      credit -= meter.work - before;
    } else {
      const { done, value } = search.next();
      if (done) outcome = value;
      credit += REFOLD_SHARE * (meter.work - before);
    }
    yield;
  }
  return outcome;
}

/** Each family of proposals has a search of its own, so that the many elaborate ones do not slow the few simple ones. */
function* inventing(problem: Problem, referee: Referee): Strategy {
  const proposals = new Proposals(problem);
  const simple = yield* proposals.simple();
  function* searchWith(more: Iterable<void, Mode[]> | undefined): Strategy {
    const added = more ? yield* more : simple;
    const invented = more ? [...simple, ...added] : simple;
    const modes = [...problem.modes, ...invented, ...(problem.limits.negation ? negationsOf(invented) : [])];
    return added.length === 0 || (yield* new UnionStrategy(problem, referee, modes, added).run());
  }
  const turns = new Turns(problem.meter);
  for (const more of [undefined, proposals.helpers(), proposals.recursions()]) turns.add(searchWith(more));
  while (turns.left > 0 && referee.ceiling > SMALLEST_WITH_INVENTION) yield turns.next();
  return referee.ceiling <= SMALLEST_WITH_INVENTION;
}
