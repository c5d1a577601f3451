// One of the threads of equation-threads.ts.
import { workerData, type MessagePort } from 'node:worker_threads';
import { searchShare, type Share } from './equation-threads.js';

const { port, ...share } = workerData as Share & { port: MessagePort };
port.postMessage(searchShare(share));
Atomics.store(share.flags, share.seed, 1);
Atomics.notify(share.flags, share.seed);
