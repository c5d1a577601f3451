import { parentPort, workerData } from 'node:worker_threads';
import { foldsOf } from '../../rules/evaluation/cross-validation.js';
import { prepareTask } from '../../rules/evaluation/prepare.js';
import { FILES } from '../../tools/task-files.js';
import { takeFolds, type FoldJob } from './folds.js';
import { inputOf } from './input.js';

const { job, texts, endsAt, ...flags } = workerData as {
  job: FoldJob;
  texts: Map<string, string>;
  endsAt?: number;
  noisy?: boolean;
  optimal?: boolean;
};
texts.forEach((text, file) => FILES.texts.set(file, text));
const task = await prepareTask((await inputOf(job.path, job)).read);
const options = { ...flags, deadline: endsAt && endsAt - performance.timeOrigin };
await takeFolds(task, foldsOf(task, job.folds, job.seed), job, options, (...message) =>
  parentPort?.postMessage(message),
);
