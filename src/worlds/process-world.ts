import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { WorldError, type Action, type Description, type Observation, type World } from '../agent/world.js';
import type { Request } from './checked-world.js';
import { isDeeperThan } from './json.js';
import { excerpt } from './protocol.js';

const DEFAULT_PATIENCE_SECONDS = 20;
const MOST_LINE_CHARACTERS = 64_000_000;
const DEEPEST = 100;
/** For a world to end by itself, and again after it is told to. */
const FAREWELL_MILLISECONDS = 1000;
/** For output that is already on its way. */
const DRAIN_MILLISECONDS = 100;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

export interface ProcessOptions {
  /** For each answer. */
  readonly timeoutSeconds?: number;
  /** Also hears what the program writes to standard error. */
  readonly onStderr?: (text: string) => void;
}

/** A world that is a shell command, and answers one JSON line with one JSON line. Its standard error is the user's. */
export class ProcessWorld implements World {
  private readonly child: ChildProcessByStdio<Writable, Readable, Readable | null>;
  private readonly exited: Promise<unknown>;
  private waiting?: { resolve: (line: string) => void; reject: (error: WorldError) => void };
  private failure?: WorldError;
  private partial = '';
  private readonly patienceSeconds: number;

  /** A list is a program and its arguments, which no shell reads. */
  constructor(
    command: string | readonly string[],
    { timeoutSeconds, onStderr }: ProcessOptions = {},
    /** Those of a stored run, whose perception is to be kept. */
    private readonly predicates?: readonly string[],
  ) {
    this.patienceSeconds = timeoutSeconds ?? DEFAULT_PATIENCE_SECONDS;
    const shell = typeof command === 'string';
    const [program, ...args] = shell ? [command] : command;
    // In a group of its own, Ctrl-C does not reach it in mid-step, and all that it starts can be ended together.
    this.child = spawn(program, args, {
      shell,
      stdio: ['pipe', 'pipe', onStderr ? 'pipe' : 'inherit'],
      detached: HAS_PROCESS_GROUPS,
    }) as typeof this.child;
    if (onStderr) this.child.stderr!.setEncoding('utf8').on('data', onStderr).pipe(process.stderr);
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => this.receive(text));
    // A broken pipe means that it has exited, which says more.
    this.child.stdin.on('error', () => {});
    this.exited = once(this.child, 'exit').then(
      ([status, signal]) => (signal ? `it was killed by ${signal}` : `it exited with status ${status}`),
      (error: Error) => `it could not be started: ${error.message}`,
    );
    void this.exited.then((cause) =>
      sleep(DRAIN_MILLISECONDS, undefined, { ref: this.waiting !== undefined }).then(() => this.fail(String(cause))),
    );
  }

  describe(): Promise<Description> {
    return this.ask({ op: 'describe', predicates: this.predicates });
  }

  reset(seed: number): Promise<Observation> {
    return this.ask({ op: 'reset', seed });
  }

  step(action: Action): Promise<Observation> {
    return this.ask({ op: 'step', action });
  }

  /** Closes its input, and ends it if that does not. Tells whether it left by itself. */
  async close(): Promise<boolean> {
    this.fail('it was closed');
    const leaves = (): Promise<boolean> =>
      Promise.race([this.exited.then(() => true), sleep(FAREWELL_MILLISECONDS, false, { ref: false })]);
    this.child.stdin.end();
    const leftByItself = await leaves();
    if (!leftByItself) {
      this.signal('SIGTERM');
      await leaves();
      this.signal('SIGKILL');
    }
    this.child.stdout.destroy();
    this.child.stderr?.destroy();
    return leftByItself;
  }

  private async ask<Reply>(request: Request): Promise<Reply> {
    if (this.failure) throw this.failure;
    const hang = `it gave no answer in ${this.patienceSeconds} s. Does it end each reply with a newline, and flush its output?`;
    // After Ctrl-Z the time is up before an answer that came long ago has been read.
    let timer = setTimeout(
      () => (timer = setTimeout(() => this.fail(hang), DRAIN_MILLISECONDS)),
      this.patienceSeconds * 1000,
    );
    const line = await new Promise<string>((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.child.stdin.write(`${JSON.stringify(request)}\n`);
    }).finally(() => clearTimeout(timer));
    if (isDeeperThan(DEEPEST, line)) throw new WorldError(`it wrote JSON that is nested more than ${DEEPEST} deep`);
    try {
      return JSON.parse(line) as Reply;
    } catch {
      throw new WorldError(
        `it wrote ${excerpt(line)}, which is not JSON. Messages for people belong on standard error`,
      );
    }
  }

  private receive(text: string): void {
    if (this.failure) return;
    const lines = text.split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop()!;
    if (this.partial.length > MOST_LINE_CHARACTERS)
      this.fail(`it wrote a line of more than ${MOST_LINE_CHARACTERS} characters`);
    for (const line of lines.map((each) => each.trim()).filter(Boolean)) {
      if (!this.waiting) return this.fail(`it had written a line that no request asked for: ${excerpt(line)}`);
      this.waiting.resolve(line);
      this.waiting = undefined;
    }
  }

  private fail(cause: string): void {
    this.failure ??= new WorldError(cause);
    this.waiting?.reject(this.failure);
    this.waiting = undefined;
  }

  private signal(name: NodeJS.Signals): void {
    try {
      process.kill(HAS_PROCESS_GROUPS ? -this.child.pid! : this.child.pid!, name);
    } catch {
      // It has gone already.
    }
  }
}
