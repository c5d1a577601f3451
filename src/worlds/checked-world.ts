import { WorldError, type Action, type Description, type Observation, type World } from '../agent/world.js';
import { checkedDescription, checkedObservation, excerpt } from './protocol.js';

export type Request =
  { op: 'describe'; predicates?: readonly string[] } | { op: 'reset'; seed: number } | { op: 'step'; action: Action };

/** Holds a world to the protocol. Whatever goes wrong in it comes out as a `WorldError` that names the request. */
export class CheckedWorld implements World {
  /** The reply to `describe`, as the world gave it. */
  selfDescription: unknown;
  /** Hears each request that was answered well, with the reply as the world gave it. */
  onReply?: (request: Request, reply: unknown) => void;
  private description?: Description;

  constructor(private readonly world: World) {}

  async describe(): Promise<Description> {
    const call = async (): Promise<unknown> => (this.selfDescription = await this.world.describe());
    return (this.description ??= await this.ask({ op: 'describe' }, call, checkedDescription));
  }

  reset(seed: number): Promise<Observation> {
    return this.observe({ op: 'reset', seed }, () => this.world.reset(seed));
  }

  step(action: Action): Promise<Observation> {
    return this.observe({ op: 'step', action }, () => this.world.step([...action]));
  }

  private async observe(request: Request, call: () => unknown): Promise<Observation> {
    const description = await this.describe();
    return this.ask(request, call, (reply) => checkedObservation(reply, description));
  }

  private async ask<T>(request: Request, call: () => unknown, check: (reply: unknown) => T): Promise<T> {
    let reply: unknown;
    let checked: T;
    try {
      reply = await call();
      checked = check(reply);
    } catch (error) {
      const cause = error instanceof WorldError ? error.message : `it threw ${String(error)}`;
      throw new WorldError(`on ${excerpt(request)}, ${cause}`, { cause: error });
    }
    this.onReply?.(request, reply);
    return checked;
  }
}
