import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { createInterface, type Interface } from 'node:readline';
import { WorldError, type Action, type Description, type Observation, type World } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import type { Request } from './checked-world.js';
import { parseJson } from './json.js';
import { excerpt } from './protocol.js';

/**
 * The program that started this one: it reads requests from standard output, and answers on standard input.
 * It goes by the descriptors, since a worker thread has no streams on them.
 */
export class CallerWorld implements World {
  private readonly input = pipedInput();
  private readonly reader: Interface = createInterface({ input: this.input });
  private readonly lines = this.reader[Symbol.asyncIterator]();

  /** `predicates` are those of a stored run, whose perception is to be kept. */
  constructor(private readonly predicates?: readonly string[]) {}

  describe(): Promise<Description> {
    return this.ask({ op: 'describe', predicates: this.predicates });
  }

  reset(seed: number): Promise<Observation> {
    return this.ask({ op: 'reset', seed });
  }

  step(action: Action): Promise<Observation> {
    return this.ask({ op: 'step', action });
  }

  close(): void {
    this.reader.close();
    this.input.destroy();
  }

  private async ask<Reply>(request: Request): Promise<Reply> {
    try {
      writeSync(1, `${JSON.stringify(request)}\n`);
    } catch {
      throw new WorldError('it no longer reads standard output');
    }
    const { done, value: line } = await this.lines.next();
    if (done) throw new WorldError('it closed standard input');
    try {
      return parseJson(line) as Reply;
    } catch {
      throw new WorldError(`it wrote ${excerpt(line)}, which is not JSON`);
    }
  }
}

function pipedInput(): Socket {
  try {
    return new Socket({ fd: 0, writable: false });
  } catch {
    throw new InputError('--exec - is for a program that runs wundt with pipes for its standard input and output');
  }
}
