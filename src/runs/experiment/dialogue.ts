// No digest of files covers all that a program may load. But a run is a function of its seed and its world's replies,
// so if the world still answers each of a run's requests as it did, the run would come out the same.
import type { Action, Description, Observation, World } from '../../agent/world.js';
import { Connection, type WorldSource } from '../connection.js';
import { digest } from './digest.js';

/** Null for `describe`, a seed for `reset`, or an action. */
type Request = null | number | Action;

/** All that one start of a program was asked, each with a digest of the reply. */
export type Dialogue = [Request, string][];

/** Lets the work talk to the world, and adds what they say to the dialogue. */
export function recording<T>(
  source: WorldSource,
  dialogue: Dialogue,
  signal: AbortSignal,
  work: (world: World) => Promise<T>,
): Promise<T> {
  return connected(source, signal, (world) => {
    const ask = async <Reply>(request: Request): Promise<Reply> => {
      // The work names the request in its own error.
      const reply = await replyTo(request, world).catch((error: Error) => Promise.reject(error.cause));
      dialogue.push([request, digest(reply)]);
      return reply as Reply;
    };
    return work({ describe: () => ask<Description>(null), reset: ask<Observation>, step: ask<Observation> });
  });
}

/** Whether a new start of the world gives the same replies. If it fails first, so would the run: that is thrown. */
export function repeats(source: WorldSource, dialogue: Dialogue, signal: AbortSignal): Promise<boolean> {
  return connected(source, signal, async (world) => {
    for (const [request, reply] of dialogue) if (digest(await replyTo(request, world)) !== reply) return false;
    return true;
  });
}

async function replyTo(request: Request, world: World): Promise<Description | Observation> {
  if (request === null) return world.describe();
  return typeof request === 'number' ? world.reset(request) : world.step(request);
}

async function connected<T>(source: WorldSource, signal: AbortSignal, work: (world: World) => Promise<T>): Promise<T> {
  const connection = await Connection.open(source, signal);
  try {
    return await work(connection.world);
  } finally {
    await connection.close();
  }
}
