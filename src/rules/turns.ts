import { cheapest } from '../logic/collections.js';
import type { Meter } from './space/meter.js';

/** A way to look for programs. It yields often, and returns whether it left none untried. */
export type Strategy = Generator<void, boolean>;

/** Shares work between strategies. */
export class Turns {
  /** Whether all that have ended left nothing untried. */
  complete = true;
  private readonly running: { readonly strategy: Strategy; readonly share: number; work: number }[] = [];

  constructor(private readonly meter: Meter) {}

  get left(): number {
    return this.running.length;
  }

  add(strategy: Strategy, share = 1): void {
    this.running.push({ strategy, share, work: 0 });
  }

  /** Runs the strategy that has had the least work for its share, until it yields. */
  next(): void {
    const { meter, running } = this;
    const turn = cheapest(running, ({ work }) => work);
    const start = meter.work;
    const { done, value } = turn.strategy.next();
    meter.add(1);
    turn.work += (meter.work - start) / turn.share;
    if (!done) return;
    running.splice(running.indexOf(turn), 1);
    this.complete &&= value;
  }
}
