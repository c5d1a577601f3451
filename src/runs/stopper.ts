// The ways in which a run is told to stop: a signal, a timeout, or a question that can be asked in the middle of its work.
import type { Agent } from '../agent/life.js';
import { WorldError } from '../agent/world.js';
import { haltable, Halted } from '../logic/halting.js';
import { InputError } from '../logic/input-error.js';
import type { DiscoveryOptions } from './discovery.js';

/** While the run waits for its world. */
const POLL_MILLISECONDS = 50;

export interface StopOptions {
  /** Ends the run early, with what it has learned so far. */
  readonly signal?: AbortSignal;
  /** So does this, and as `budget`. */
  readonly timeoutSeconds?: number;
  /** As the signal, but it is also asked during a long revision, when no event can arrive. */
  readonly shouldStop?: () => boolean;
}

/** It was told to stop before it had anything to save. */
export class StoppedEarly extends WorldError {}

export class Stopper {
  /** Why it stopped, once it has. */
  cause?: 'budget' | 'interrupted';
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  private readonly deadline: number;
  private readonly timer: NodeJS.Timeout;

  private constructor(private readonly options: StopOptions) {
    const { timeoutSeconds = Infinity, signal } = options;
    if (!(typeof timeoutSeconds === 'number' && timeoutSeconds > 0))
      throw new InputError(`timeoutSeconds must be a number above 0, not ${timeoutSeconds}`);
    this.deadline = performance.now() + 1000 * timeoutSeconds;
    this.timer = setInterval(this.isDue, POLL_MILLISECONDS).unref();
    signal?.addEventListener('abort', this.isDue);
    this.isDue();
  }

  static async during<T>(options: StopOptions, work: (stopper: Stopper) => Promise<T>): Promise<T> {
    const stopper = new Stopper(options);
    try {
      return await work(stopper);
    } catch (error) {
      if (!stopper.cause || !(error instanceof Halted || error instanceof WorldError)) throw error;
      const how = stopper.cause === 'budget' ? 'Stopped at the timeout' : 'Interrupted';
      throw new StoppedEarly(`${how} before there was a result. No run was changed.`);
    } finally {
      clearInterval(stopper.timer);
      options.signal?.removeEventListener('abort', stopper.isDue);
    }
  }

  readonly isDue = (): boolean => {
    const { signal, shouldStop } = this.options;
    if (signal?.aborted || shouldStop?.()) this.cause ??= 'interrupted';
    else if (performance.now() > this.deadline) this.cause ??= 'budget';
    if (this.cause) this.controller.abort();
    return this.cause !== undefined;
  };

  /** The options of a run whose agent throws `Halted` out of its work once it is to stop. */
  heeding<Options extends StopOptions & DiscoveryOptions>(options: Options): Options {
    const decorate: DiscoveryOptions['decorate'] = (agent, perception) =>
      halting(options.decorate?.(agent, perception) ?? agent, this.isDue);
    return { ...options, signal: this.signal, decorate };
  }
}

/** The agent, which throws `Halted` out of its work once `when` says true. */
export function halting(agent: Agent, when: () => boolean): Agent {
  return {
    get converged() {
      return agent.converged;
    },
    get onTrial() {
      return agent.onTrial;
    },
    begin: (percept) => haltable(when, () => agent.begin(percept)),
    choose: () => haltable(when, () => agent.choose()),
    observe: (outcome) => haltable(when, () => agent.observe(outcome)),
    end: (episode) => haltable(when, () => agent.end(episode)),
  };
}
