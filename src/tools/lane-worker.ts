// One of the threads of lane-threads.ts.
import { Budget } from '../logic/budget.js';
import { memo } from '../logic/collections.js';
import { prepareTask } from '../rules/evaluation/prepare.js';
import { openLane, type Lane, type Order, type Report } from '../rules/lanes/lane.js';
import type { LaneJob } from './lane-threads.js';
import { serveThread } from './threads.js';

await serveThread<LaneJob, [number, Order], [number, Report]>(async (job, showLife) => {
  const { background, positives, negatives, bias } = await prepareTask(() => job.task);
  const task = { background: background.program, positives, negatives, bias };
  const budget = new Budget(Infinity, () => {
    showLife();
    return false;
  });
  const lanes = new Map<number, Lane>();
  return ([place, order]) => [
    place,
    memo(lanes, place, () => openLane(task, { ...job.options, budget }, place))(order),
  ];
});
