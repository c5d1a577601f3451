// A lane runs one strategy on a problem of its own. What it reports depends on its orders alone, wherever it runs.
import { BackgroundFault } from '../../logic/fault.js';
import { Referee, type Verdict } from '../referee.js';
import { UnionStrategy } from '../search/union-strategy.js';
import { buildProblem } from '../space/build.js';
import { Meter } from '../space/meter.js';
import type { Problem } from '../space/problem.js';
import { strategiesFor } from '../strategies.js';
import type { LearnOptions, Task } from '../task.js';
import { packed, unpacked, type Parcel } from './parcel.js';

interface News {
  /** The sender's best program, if it has changed. */
  readonly best?: Parcel;
  /** Whether that may need a call that takes more steps than are allowed at first. */
  readonly isSlow: boolean;
}

export interface Order extends News {
  readonly work: number;
}

export interface Report extends News {
  readonly work: number;
  readonly tested: number;
  readonly gain?: 'sure' | 'doubtful';
  readonly isDone: boolean;
  readonly unsearched: readonly string[];
  /** For each predicate with rules. */
  readonly faults: readonly (readonly Pick<BackgroundFault, 'goal' | 'fault'>[])[];
}

export type Lane = (order: Order) => Report;

/** For the strategy at that place among all. */
export function openLane(task: Task, options: LearnOptions, place: number): Lane {
  const meter = new Meter();
  const problem = buildProblem(task, options, meter);
  const referee = new Referee(problem, () => {});
  const { strategy } = strategiesFor(problem, referee, new UnionStrategy(problem, referee, problem.modes)).running[
    place
  ];
  const link = new Link(problem, referee);
  meter.limitTo(options.budget);
  return (order) => {
    const { work, tested } = meter;
    link.hear(order);
    const { lastGain, lastSureGain } = referee;
    let isDone = false;
    for (const end = meter.work + order.work; !isDone && meter.work < end; meter.add(1))
      isDone = strategy.next().done === true;
    return {
      ...link.tell(),
      work: meter.work - work,
      tested: meter.tested - tested,
      gain: referee.lastSureGain > lastSureGain ? 'sure' : referee.lastGain > lastGain ? 'doubtful' : undefined,
      isDone,
      unsearched: [...problem.unsearched],
      faults: problem.vocabulary.calls.map(({ faults }) =>
        [...faults.values()].map(({ goal, fault }) => ({ goal, fault })),
      ),
    };
  };
}

/** One end of the exchange of best programs between two referees. */
export class Link {
  /** The latest that the other end is known to have. */
  private shared: Verdict;

  constructor(
    private readonly problem: Problem,
    private readonly referee: Referee,
  ) {
    this.shared = referee.start;
  }

  tell(): News {
    const { problem, referee, shared } = this;
    this.shared = referee.best;
    const best = referee.best === shared ? undefined : packed(referee.best.rules, problem);
    return { best, isSlow: problem.vocabulary.generation > 0 };
  }

  hear({ best, isSlow }: News): void {
    if (!best) return;
    const { problem, referee } = this;
    const rules = unpacked(best, problem);
    // Each end may have done better for another target.
    for (const { predicate } of problem.targets.length > 1 ? problem.targets : [])
      referee.offerPart(rules.filter(({ head }) => head === predicate));
    do referee.offer(rules);
    while (referee.best.rules !== rules && isSlow && problem.vocabulary.retrySlowCalls(Infinity));
    if (referee.best.rules === rules) this.shared = referee.best;
  }

  /** Takes over what a lane has passed over, so that no proof is claimed in spite of it. */
  noteGaps({ unsearched, faults }: Report): void {
    for (const gap of unsearched) this.problem.unsearched.add(gap);
    for (const [i, { faults: own }] of this.problem.vocabulary.calls.entries()) {
      for (const { goal, fault } of faults[i])
        if (!own.has(fault.kind)) own.set(fault.kind, new BackgroundFault(goal, fault));
    }
  }
}
