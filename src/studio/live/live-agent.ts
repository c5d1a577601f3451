// The server's end of a live run. The agent and its world work in a thread of their own, so the page is always served.
import { Worker } from 'node:worker_threads';
import type { World } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { WorldSource } from '../../runs/connection.js';
import type { MethodName } from '../../runs/methods/method.js';
import type { Statement } from '../../views/statement.js';
import type { Command, Status } from '../api.js';

export interface LiveRunSpec {
  readonly source: Exclude<WorldSource, World>;
  readonly method: MethodName;
  readonly seed: number;
}

export interface News {
  readonly folder: string;
  readonly status: Status;
  /** What the audit found open, while the run is paused. */
  readonly open?: readonly string[];
  /** Left out when they would cost too much of the agent's time. */
  readonly statements?: readonly Statement[];
}

/** Commands are answered in the order in which they were sent. */
export type Message = { news: News } | { answer: true; refusal?: string } | { failure: string };

export class LiveAgent {
  news?: News;
  statements: readonly Statement[] = [];
  failure?: string;
  ended = false;
  revision = 0;
  /** Settles when there is news, or when it has ended without any. */
  readonly begun: Promise<void>;
  private readonly worker: Worker;
  private readonly exited: Promise<void>;
  private readonly unanswered: ((refusal?: string) => void)[] = [];

  constructor(spec: LiveRunSpec) {
    this.worker = new Worker(new URL('worker.js', import.meta.url), { workerData: spec });
    this.worker.on('message', (message: Message) => this.hear(message));
    this.worker.on('error', (error) => {
      console.error(error);
      this.failure = error.message;
    });
    this.exited = new Promise((resolve) => {
      this.worker.on('exit', () => {
        this.ended = true;
        this.revision++;
        for (const answer of this.unanswered) answer();
        resolve();
      });
    });
    const told = new Promise<void>((resolve) => this.worker.on('message', () => this.news && resolve()));
    this.begun = Promise.race([told, this.exited]);
  }

  async send(command: Command): Promise<void> {
    this.worker.postMessage(command);
    const refusal = await new Promise<string | undefined>((resolve) => this.unanswered.push(resolve));
    if (refusal !== undefined) throw new InputError(refusal);
    if (command.do === 'finish') await this.exited;
  }

  private hear(message: Message): void {
    this.revision++;
    if ('answer' in message) this.unanswered.shift()?.(message.refusal);
    else if ('failure' in message) this.failure = message.failure;
    else {
      this.news = message.news;
      this.statements = message.news.statements ?? this.statements;
    }
  }
}
