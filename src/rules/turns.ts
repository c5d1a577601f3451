import { cheapest } from '../logic/collections.js';
import type { Meter } from './space/meter.js';

/** A way to look for programs. It yields often, and notes in `Problem.unsearched` what it leaves untried. */
export type Strategy = Generator<void, void>;

export interface Turn {
  /** Among all that were added. */
  readonly place: number;
  strategy: Strategy;
  readonly share: number;
  readonly isNeedless?: () => boolean;
  spent: number;
  /** Its wait, and its work for each unit of its share. */
  work: number;
}

/** Shares work between strategies. */
export class Turns {
  readonly running: Turn[] = [];

  constructor(private readonly meter: Meter) {}

  /** It waits until the others have had `wait` for each unit of their shares. Add all before the first turn. */
  add(
    strategy: Strategy,
    share = 1,
    { wait = 0, isNeedless }: Pick<Turn, 'isNeedless'> & { wait?: number } = {},
  ): void {
    this.running.push({ place: this.running.length, strategy, share, isNeedless, spent: 0, work: wait });
  }

  /** Again and again, runs the strategy that has had the least work for its share, until it yields. */
  *run(): Strategy {
    const { meter, running } = this;
    while (running.length > 0) {
      const turn = cheapest(running, ({ work }) => work);
      const start = meter.work;
      const done = turn.isNeedless?.() || turn.strategy.next().done;
      meter.add(1);
      turn.spent += meter.work - start;
      turn.work += (meter.work - start) / turn.share;
      if (done) running.splice(running.indexOf(turn), 1);
      yield;
    }
  }
}
