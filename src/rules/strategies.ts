import { Proposals } from './invention/proposals.js';
import { ProgramSearch, recursiveGroups } from './recursion/program-search.js';
import { refold } from './recursion/refold.js';
import type { Referee } from './referee.js';
import { UnionStrategy } from './search/union-strategy.js';
import { negationsOf } from './space/modes.js';
import type { Problem } from './space/problem.js';
import type { Mode, Rule } from './space/rule.js';

/** A way to look for programs. It yields often, and returns whether it left none untried. */
export type Strategy = Generator<void, boolean>;

/** No program with an invented predicate is smaller: two heads, a call and a literal. */
const SMALLEST_WITH_INVENTION = 4;

/** Every strategy that the problem's limits allow. They share the referee, so each one's gains prune the others. */
export function strategiesFor(problem: Problem, referee: Referee, unions: UnionStrategy): Strategy[] {
  const { recursion, invention } = problem.limits;
  const strategies = [recursion ? withRefolding(problem, referee, unions) : unions.run()];
  if (recursion)
    strategies.push(...recursiveGroups(problem).map((group) => new ProgramSearch(problem, referee, group).run()));
  if (invention && problem.modes.length > 0) strategies.push(inventing(problem, referee));
  return strategies;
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
  const turns = new Turns(problem, simple.length > 0 ? [searchWith(simple), elaborate()] : [elaborate()]);
  while (turns.left > 0 && referee.ceiling > SMALLEST_WITH_INVENTION) yield turns.next();
  return referee.ceiling <= SMALLEST_WITH_INVENTION;
}

/** Shares work evenly between strategies. */
export class Turns {
  /** Whether all that have ended left nothing untried. */
  complete = true;
  private readonly running: { readonly strategy: Strategy; work: number }[];

  constructor(
    private readonly problem: Problem,
    strategies: readonly Strategy[],
  ) {
    this.running = strategies.map((strategy) => ({ strategy, work: 0 }));
  }

  get left(): number {
    return this.running.length;
  }

  /** Runs the strategy that has had the least work, until it yields. */
  next(): void {
    const { meter } = this.problem;
    const turn = this.running.reduce((least, other) => (other.work < least.work ? other : least));
    const start = meter.work;
    const { done, value } = turn.strategy.next();
    meter.add(1);
    turn.work += meter.work - start;
    if (!done) return;
    this.running.splice(this.running.indexOf(turn), 1);
    this.complete &&= value;
  }
}
