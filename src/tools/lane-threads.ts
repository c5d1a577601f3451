// The lanes of a long search for rules, on every core.
import { cheapest, indices } from '../logic/collections.js';
import type { PreparedTask } from '../rules/evaluation/prepare.js';
import type { WrittenTask } from '../rules/formats/source.js';
import type { Remote, Threads } from '../rules/lanes/crew.js';
import type { Order, Report } from '../rules/lanes/lane.js';
import type { LearnOptions } from '../rules/task.js';
import { Thread, threadCount } from './threads.js';

/** Between two waits, the search looks at whether it should stop. */
const MOMENT_MILLISECONDS = 20;

export interface LaneJob {
  readonly task: WrittenTask;
  readonly options: Pick<LearnOptions, 'noisy' | 'optimal' | 'arithmetic'>;
}

type LaneThread = Thread<LaneJob, [place: number, Order], [place: number, Report]>;

/** For a search on all the task's examples. `count` includes this thread, and by default the machine decides it. */
export function threadsFor({ background, positives, negatives, bias }: PreparedTask, count?: number): Threads {
  return (lanes, ownShare, { noisy, optimal, arithmetic }) => {
    const hosts = indices(count ?? threadCount()).map((i) => ({
      load: i === 0 ? ownShare : 0,
      places: [] as number[],
    }));
    for (const { place, share } of lanes) {
      const host = cheapest(hosts, ({ load }) => load);
      host.load += share;
      host.places.push(place);
    }
    const others = hosts.slice(1).filter(({ places }) => places.length > 0);
    if (others.length === 0) return new Map();
    const task = { background: background.sentences(), positives, negatives, bias, warnings: [] };
    const job: LaneJob = { task, options: { noisy, optimal, arithmetic } };
    return new Map(others.flatMap(({ places }) => remotesFor(places, job)));
  };
}

/** They share one thread. There are none if it cannot be started. */
function remotesFor(places: readonly number[], job: LaneJob): [number, Remote][] {
  let thread: LaneThread;
  try {
    thread = new Thread(new URL('lane-worker.js', import.meta.url), job);
  } catch {
    return [];
  }
  const inboxes = new Map(places.map((place) => [place, [] as Report[]]));
  return [...inboxes].map(([place, inbox]) => [
    place,
    {
      send: (order) => thread.ask([place, order]),
      receive(waits) {
        for (let answer; inbox.length === 0 && (answer = thread.answer(waits ? MOMENT_MILLISECONDS : 0));)
          inboxes.get(answer[0])!.push(answer[1]);
        return inbox.shift();
      },
      isLost: () => thread.isLost,
      close: () => thread.stop(),
    },
  ]);
}
