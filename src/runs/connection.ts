import { type Description, type World, WorldError } from '../agent/world.js';
import type { Stopped } from '../agent/loop.js';
import { Halted } from '../logic/halting.js';
import { InputError } from '../logic/input-error.js';
import { bareName, builtInWorld, isBare, type ClosableWorld } from '../worlds/built-in.js';
import { CallerWorld } from '../worlds/caller-world.js';
import { CheckedWorld } from '../worlds/checked-world.js';
import { gymWorld, type GymSource } from '../worlds/gym/gym-world.js';
import { ProcessWorld, type ProcessOptions } from '../worlds/process-world.js';
import { pddlWorld, type Opening, type PddlSource } from './pddl-files.js';
import { untilAborted, type Proceed } from './turns.js';

/** A built-in world's name, a shell command that speaks the protocol, a Gymnasium environment, PDDL files, or a world in this process. */
export type WorldSource = string | ({ readonly exec: string } & ProcessOptions) | GymSource | PddlSource | World;

export interface BareOption {
  /** Gives a world of XPERO as poses and sizes only. A run that was made so is resumed and played so by default. */
  readonly bare?: boolean;
}

interface Reopening extends Opening, BareOption {
  /** That of a stored run. An adapter that can perceive in several ways is to keep to this one. */
  readonly stored?: Description;
}

/** For callers without types. */
function checkSource(source: unknown): void {
  const { exec, gym, pddl, describe } = Object(source) as Record<string, unknown>;
  const isNamed = [source, exec, gym].some((each) => typeof each === 'string') || Array.isArray(pddl);
  if (isNamed || typeof describe === 'function') return;
  throw new InputError(
    "a world is a built-in name, { exec: 'COMMAND' }, { gym: 'ID' }, { pddl: ['PATH'] }, or an object with describe, reset and step",
  );
}

/** One line for each kind of source. */
async function opened(source: Exclude<WorldSource, World>, opening?: Reopening): Promise<ClosableWorld> {
  const predicates = opening?.stored && Object.keys(opening.stored.predicates);
  if (typeof source === 'string') {
    const bare = opening?.bare ?? (opening?.stored && isBare(opening.stored.name));
    return builtInWorld(bare ? bareName(source) : source);
  }
  if ('pddl' in source) return pddlWorld(source, opening);
  if ('gym' in source) return gymWorld(source, predicates);
  return source.exec === '-' ? new CallerWorld(predicates) : new ProcessWorld(source.exec, source);
}

/** An open world, and the means to stop talking to it. */
export class Connection {
  readonly world: CheckedWorld;
  readonly proceed: Proceed;
  private closing?: Promise<unknown>;
  // A world that hangs must not hold up Ctrl-C.
  private readonly onAbort = (): void => void this.close();

  private constructor(
    world: World,
    private readonly owned: ClosableWorld | undefined,
    private readonly signal?: AbortSignal,
  ) {
    this.world = new CheckedWorld(world);
    this.proceed = untilAborted(signal);
    signal?.addEventListener('abort', this.onAbort);
  }

  static async open(source: WorldSource, signal?: AbortSignal, opening?: Reopening): Promise<Connection> {
    checkSource(source);
    if (opening?.bare && typeof source !== 'string') throw new InputError('only a built-in world can be made bare');
    if (typeof source !== 'string' && 'describe' in source) return new Connection(source, undefined, signal);
    const world = await opened(source, opening);
    return new Connection(world, world, signal);
  }

  /** How the work ended. A world that fails because it was closed for an interruption has not failed. */
  async outcomeOf(work: () => Promise<Stopped>): Promise<{ stopped: Stopped; failure?: WorldError }> {
    try {
      return { stopped: await work() };
    } catch (error) {
      if (error instanceof Halted) return { stopped: 'interrupted' };
      if (!(error instanceof WorldError)) throw error;
      return { stopped: 'interrupted', failure: this.signal?.aborted ? undefined : error };
    }
  }

  /** Closes a world that was opened here. False if a program had to be killed. */
  async close(): Promise<boolean> {
    this.signal?.removeEventListener('abort', this.onAbort);
    return (await (this.closing ??= Promise.resolve(this.owned?.close()))) !== false;
  }
}
