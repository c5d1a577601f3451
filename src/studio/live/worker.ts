// A live run is an ordinary call of `discover`, with a pilot that holds it between steps.
import { stripVTControlCharacters } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { optimiseLess } from '../../runs/compiler-flags.js';
import { discover } from '../../runs/discover.js';
import type { Command } from '../api.js';
import type { LiveRunSpec, Message } from './live-agent.js';
import { Pilot } from './pilot.js';

const MOST_SAID = 2000;

optimiseLess();
const { source, method, seed } = workerData as LiveRunSpec;
const send = (message: Message): void => parentPort!.postMessage(message);
const pilot = new Pilot((news) => send({ news }));

parentPort!.on('message', (command: Command) => {
  try {
    pilot.obey(command);
    send({ answer: true });
  } catch (error) {
    if (!(error instanceof InputError || error instanceof WorldError)) throw error;
    send({ answer: true, refusal: error.message });
  }
});

/** A program tells of its faults on standard error, which the page's user may not have in view. */
let said = '';
const onStderr = (text: string): void => void (said = (said + text).slice(-MOST_SAID));
const watched = typeof source === 'string' || 'pddl' in source ? source : { ...source, onStderr, frames: true };

try {
  await discover(watched, {
    method,
    seed,
    out: true,
    // The user may go on after it has converged.
    steps: Number.MAX_SAFE_INTEGER,
    signal: pilot.signal,
    decorate: (agent) => pilot.steering(agent),
    proceed: (underway) => pilot.hold(underway),
  });
} catch (error) {
  if (!(error instanceof InputError || error instanceof WorldError)) throw error;
  const cause = error instanceof WorldError ? `The world failed: ${error.message}` : error.message;
  send({ failure: said.trim() ? `${cause}\nIt last wrote:\n${stripVTControlCharacters(said).trim()}` : cause });
}
parentPort!.unref();
