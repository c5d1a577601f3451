// A long search is divided into lanes. Their reports are read at turns that work alone decides, so threads change
// only how soon a report is ready, and never the answer.
import { sumBy } from '../../logic/sums.js';
import type { Referee } from '../referee.js';
import { factCount, type Problem } from '../space/problem.js';
import type { LearnOptions, Task } from '../task.js';
import type { Strategy, Turn, Turns } from '../turns.js';
import { Link, openLane, type Lane, type Order, type Report } from './lane.js';

/** A lane starts its strategy anew, and a thread starts cold. That pays with so many times the work so far to come. */
const WORK_TO_COME = 4;
/** Each lane holds its own copy of the examples and of what is derived from the facts. */
const [MOST_LANES, MOST_ROWS] = [7, 100_000];
/** The work of one order to every lane. */
const ROUND_WORK = 4_000_000;
/** Orders that a lane has before it. With more it waits less, and hears later of a better program. */
const AHEAD = 5;

/** A lane on another thread. */
export interface Remote {
  send(order: Order): void;
  /** The next report, if it is there or, with `waits`, comes within a moment. */
  receive(waits: boolean): Report | undefined;
  /** No more reports will come. */
  isLost(): boolean;
  close(): void;
}

/** Gives the lanes that other threads take, by place. `ownShare` of the work stays on this one in any case. */
export type Threads = (
  lanes: readonly Pick<Turn, 'place' | 'share'>[],
  ownShare: number,
  options: LearnOptions,
) => Map<number, Remote>;

export interface CrewOptions extends LearnOptions {
  /** The work after which a long search is divided into lanes. The budget must then have no limit of work. */
  readonly dividesAfter?: number;
  readonly threads?: Threads;
}

interface Seat {
  readonly place: number;
  readonly orders: Order[];
  /** Each gives a report, or throws what the lane threw. */
  readonly outcomes: (() => Report)[];
  lane?: Lane;
}

export class Crew {
  private readonly seats: Seat[] = [];
  private remotes = new Map<number, Remote>();
  private mayDivide: boolean;

  constructor(
    private readonly task: Task,
    private readonly options: CrewOptions,
    private readonly problem: Problem,
    private readonly referee: Referee,
  ) {
    const rows = factCount(problem) + task.positives.length + task.negatives.length;
    // The answers of a full Prolog may depend on what it was asked before.
    this.mayDivide = rows <= MOST_ROWS && !task.background.foreign;
  }

  /** Moves strategies to lanes, once that is worth it for a search that will go on until `end` at least. */
  divide(turns: Turns, end: number): void {
    const { work } = this.problem.meter;
    const { dividesAfter = Infinity } = this.options;
    if (!this.mayDivide || work < dividesAfter || end - work < WORK_TO_COME * work) return;
    this.mayDivide = false;
    const shareOf = (some: readonly Turn[]): number => sumBy(some, ({ share }) => share);
    const all = shareOf(turns.running);
    // The first strategy explains a failure, so it stays. So does the one that would lose most by starting anew.
    const moved = turns.running
      .filter(({ place }) => place > 0)
      .sort((a, b) => b.share - a.share)
      .slice(1, 1 + MOST_LANES);
    this.remotes = this.options.threads?.(moved, all - shareOf(moved), this.options) ?? this.remotes;
    for (const turn of moved) turn.strategy = this.delegated(turn, (ROUND_WORK * turn.share) / all);
  }

  close(): void {
    for (const remote of this.remotes.values()) remote.close();
  }

  /** Stands in for the strategy. The first order repeats the work that it has had, and so counts for nothing. */
  private delegated({ place, spent }: Turn, slice: number): Strategy {
    const { problem, referee } = this;
    const link = new Link(problem, referee);
    const seat: Seat = { place, orders: [], outcomes: [] };
    const order = (work: number): void => {
      seat.orders.push({ ...link.tell(), work });
      this.remotes.get(place)?.send(seat.orders.at(-1)!);
    };
    this.seats.push(seat);
    order(spent);
    while (seat.orders.length <= AHEAD) order(slice);

    const reportAt = (index: number): Report => this.awaited(seat, index);
    return (function* () {
      for (let index = 0; ; index++) {
        const report = reportAt(index);
        link.hear(report);
        link.noteGaps(report);
        if (index > 0) {
          problem.meter.tested += report.tested;
          problem.meter.add(report.work);
          if (report.gain) referee.noteGain(report.gain === 'sure');
        }
        if (report.isDone) return;
        order(slice);
        yield;
      }
    })();
  }

  /** While another thread is busy with it, this one gets ahead with its own lanes. */
  private awaited(seat: Seat, index: number): Report {
    while (seat.outcomes.length <= index) {
      const remote = this.remotes.get(seat.place);
      if (!remote) {
        this.advance(seat);
        continue;
      }
      const spare = this.seats.find(
        ({ place, orders, outcomes }) => !this.remotes.has(place) && outcomes.length < orders.length,
      );
      const report = remote.receive(!spare);
      if (report) seat.outcomes.push(() => report);
      else if (remote.isLost()) {
        // The same orders give the same reports here.
        remote.close();
        this.remotes.delete(seat.place);
        seat.outcomes.length = 0;
      } else if (spare) this.advance(spare);
      this.problem.meter.poll();
    }
    return seat.outcomes[index]();
  }

  private advance(seat: Seat): void {
    try {
      seat.lane ??= openLane(this.task, this.options, seat.place);
      const report = seat.lane(seat.orders[seat.outcomes.length]);
      seat.outcomes.push(() => report);
    } catch (thrown) {
      seat.outcomes.push(() => {
        throw thrown;
      });
    }
  }
}
