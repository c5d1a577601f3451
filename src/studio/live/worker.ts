// A live run is an ordinary call of `discover`, with a pilot that holds it between steps.
import { parentPort, workerData } from 'node:worker_threads';
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { optimiseLess } from '../../runs/compiler-flags.js';
import { discover } from '../../runs/discover.js';
import type { Command } from '../api.js';
import type { LiveRunSpec, Message } from './live-agent.js';
import { Pilot } from './pilot.js';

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

try {
  await discover(source, {
    method,
    seed,
    out: true,
    // The user may go on after it has converged.
    steps: Number.MAX_SAFE_INTEGER,
    signal: pilot.signal,
    decorate: (agent) => pilot.steering(agent),
    proceed: (underway) => pilot.hold(underway),
  });
  pilot.saveIfConverged();
} catch (error) {
  if (!(error instanceof InputError || error instanceof WorldError)) throw error;
  send({ failure: error instanceof WorldError ? `The world failed: ${error.message}` : error.message });
}
parentPort!.unref();
