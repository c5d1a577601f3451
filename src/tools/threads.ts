// Further threads for a search that never yields to the event loop, and so has to wait for their answers in place.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, freemem } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker, workerData, type MessagePort } from 'node:worker_threads';

/** A search takes up to about this much memory. */
const BYTES_PER_THREAD = 5e8;
/** A thread that runs out of memory ends without a word. */
const SILENCE_MILLISECONDS = 10_000;
const LIMITS = '/proc/self/limits';
/** The counters that a thread shares with its owner. */
const [ANSWERS, SIGNS_OF_LIFE, FAILURES] = [0, 1, 2];

interface Start<Input> {
  readonly input: Input;
  readonly port: MessagePort;
  readonly counters: Int32Array;
}

/** How many can run at once, this one included. */
export function threadCount(): number {
  // Under `ulimit -v`, a thread that finds no room ends the whole process.
  if (existsSync(LIMITS) && /^Max address space +\d/m.test(readFileSync(LIMITS, 'utf8'))) return 1;
  const memory = Math.min(freemem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_THREAD)));
}

/** Runs the module at `url`, which calls `serveThread`. */
export class Thread<Input, Question, Answer> {
  private readonly counters = new Int32Array(new SharedArrayBuffer(12));
  private readonly port: MessagePort;
  private readonly worker: Worker;
  private heard = { signs: 0, at: Date.now() };

  constructor(url: URL, input: Input) {
    const { port1, port2: port } = new MessageChannel();
    const start: Start<Input> = { input, port, counters: this.counters };
    this.port = port1;
    this.worker = new Worker(url, { workerData: start, transferList: [port] });
    // Its owner does without it.
    this.worker.on('error', () => {}).unref();
  }

  /** Whether it has failed, or has long been silent. Ask only while it owes an answer. */
  get isLost(): boolean {
    const signs = Atomics.load(this.counters, SIGNS_OF_LIFE);
    if (signs !== this.heard.signs) this.heard = { signs, at: Date.now() };
    return Atomics.load(this.counters, FAILURES) > 0 || Date.now() - this.heard.at > SILENCE_MILLISECONDS;
  }

  ask(question: Question): void {
    this.port.postMessage(question);
  }

  /** The next answer, if it comes in time. */
  answer(milliseconds: number): Answer | undefined {
    const given = Atomics.load(this.counters, ANSWERS);
    const ready = receiveMessageOnPort(this.port);
    if (!ready) Atomics.wait(this.counters, ANSWERS, given, milliseconds);
    return (ready ?? receiveMessageOnPort(this.port))?.message as Answer | undefined;
  }

  stop(): void {
    void this.worker.terminate();
  }
}

type Answerer<Question, Answer> = (question: Question) => Answer;

/** The worker's half of `Thread`. Long work should call `showLife` now and then. */
export async function serveThread<Input, Question, Answer>(
  open: (input: Input, showLife: () => void) => Answerer<Question, Answer> | Promise<Answerer<Question, Answer>>,
): Promise<void> {
  const { input, port, counters } = workerData as Start<Input>;
  process.on('exit', () => Atomics.add(counters, FAILURES, 1));
  const answerTo = await open(input, () => Atomics.add(counters, SIGNS_OF_LIFE, 1));
  port.on('message', (question: Question) => {
    port.postMessage(answerTo(question));
    Atomics.add(counters, ANSWERS, 1);
    Atomics.notify(counters, ANSWERS);
  });
}
