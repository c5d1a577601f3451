import { Proposals } from './invention/proposals.js';
import { ProgramSearch, recursiveGroups } from './recursion/program-search.js';
import { refold } from './recursion/refold.js';
import type { Referee } from './referee.js';
import { UnionStrategy } from './search/union-strategy.js';
import { negationsOf } from './space/modes.js';
import type { Problem } from './space/problem.js';
import type { Mode, Rule } from './space/rule.js';
import { Turns, type Strategy } from './turns.js';

/** No program with an invented predicate is smaller: two heads, a call and a literal. */
const SMALLEST_WITH_INVENTION = 4;
/** Where examples hold lists or other structures, the answer is most often a recursion over them. */
const STRUCTURE_SHARE = 5;

/** Every strategy that the problem's limits allow. They share the referee, so each one's gains prune the others. */
export function strategiesFor(problem: Problem, referee: Referee, unions: UnionStrategy): Turns {
  const { limits, targets, vocabulary } = problem;
  const turns = new Turns(problem.meter);
  turns.add(limits.recursion ? withRefolding(problem, referee, unions) : unions.run());
  const structured = targets.some(({ positives }) => positives.data.some((symbol) => vocabulary.symbols.cell(symbol)));
  for (const group of limits.recursion ? recursiveGroups(problem) : []) {
    turns.add(new ProgramSearch(problem, referee, group).run(), structured ? STRUCTURE_SHARE : 1 / 2);
  }
  if (limits.invention && problem.modes.length > 0) turns.add(inventing(problem, referee));
  return turns;
}

/** After each new union, looks for the recursion that it unrolls. */
function* withRefolding(problem: Problem, referee: Referee, unions: UnionStrategy): Strategy {
  const search = unions.run();
  for (let folded: readonly Rule[] = unions.rules; ; yield) {
    const { done, value } = search.next();
    if (unions.rules !== folded) yield* refold(problem, referee, (folded = unions.rules));
    if (done) return value;
  }
}

/** Two searches take turns: one has the simple proposals, and the other has them all. */
function* inventing(problem: Problem, referee: Referee): Strategy {
  const proposals = new Proposals(problem);
  const searchWith = (invented: readonly Mode[]): Strategy => {
    const modes = [...problem.modes, ...invented, ...(problem.limits.negation ? negationsOf(invented) : [])];
    return new UnionStrategy(problem, referee, modes).run();
  };
  const simple = yield* proposals.simple();
  function* elaborate(): Strategy {
    const more = yield* proposals.elaborate();
    return more.length === 0 || (yield* searchWith([...simple, ...more]));
  }
  const turns = new Turns(problem.meter);
  if (simple.length > 0) turns.add(searchWith(simple));
  turns.add(elaborate());
  while (turns.left > 0 && referee.ceiling > SMALLEST_WITH_INVENTION) yield turns.next();
  return referee.ceiling <= SMALLEST_WITH_INVENTION;
}
