import { cheapest } from '../logic/collections.js';
import type { Meter } from './space/meter.js';

/** A way to look for programs. It yields often, and notes in `Problem.unsearched` what it leaves untried. */
export type Strategy = Generator<void, void>;

/** Shares work between strategies. */
export class Turns {
  private readonly running: { readonly strategy: Strategy; readonly share: number; work: number }[] = [];

  constructor(private readonly meter: Meter) {}

  get left(): number {
    return this.running.length;
  }

  /** It waits until the others have had `work` for each unit of their shares. */
  add(strategy: Strategy, share = 1, work = 0): void {
    this.running.push({ strategy, share, work });
  }

  /** Runs the strategy that has had the least work for its share, until it yields. */
  next(): void {
    const { meter, running } = this;
    const turn = cheapest(running, ({ work }) => work);
    const start = meter.work;
    const { done } = turn.strategy.next();
    meter.add(1);
    turn.work += (meter.work - start) / turn.share;
    if (done) running.splice(running.indexOf(turn), 1);
  }
}
