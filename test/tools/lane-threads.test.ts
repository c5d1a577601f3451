import { expect, test } from 'vitest';
import { PUZZLES } from '../../bench/learn/invention/puzzles.js';
import { filesOf } from '../../bench/learn/invention/scene.js';
import { Budget } from '../../src/logic/budget.js';
import type { CrewOptions, Threads } from '../../src/rules/lanes/crew.js';

// A thread runs built code.
const built = <Module>(path: string): Promise<Module> => import(new URL(`../../dist/${path}`, import.meta.url).href);
const { threadsFor } = await built<typeof import('../../src/tools/lane-threads.js')>('tools/lane-threads.js');
const { prepareTask } =
  await built<typeof import('../../src/rules/evaluation/prepare.js')>('rules/evaluation/prepare.js');
const { solve } = await built<typeof import('../../src/rules/evaluation/solve.js')>('rules/evaluation/solve.js');
const { learnRules } = await built<typeof import('../../src/rules/learn-rules.js')>('rules/learn-rules.js');
const { readAlephTask } = await built<typeof import('../../src/rules/formats/aleph.js')>('rules/formats/aleph.js');

function puzzle(name: string): ReturnType<typeof prepareTask> {
  const files = filesOf(
    PUZZLES.find((each) => each.name === name)!,
    'training',
    1,
  );
  return prepareTask(() => readAlephTask({ text: files['bk.pl'] + files['exs.pl'] }));
}

function divided(task: Awaited<ReturnType<typeof puzzle>>, options: CrewOptions): ReturnType<typeof learnRules> {
  return learnRules(
    { ...task, background: task.background.program },
    { arithmetic: true, dividesAfter: 100_000, ...options },
  );
}

/** Counts the reports of other threads, which fall silent after so many. */
function watched(threads: Threads, most = Infinity): Threads & { reports: number } {
  const own = Object.assign(
    (...args: Parameters<Threads>) => {
      const remotes = threads(...args);
      for (const [place, remote] of remotes) {
        remotes.set(place, {
          ...remote,
          isLost: () => own.reports >= most,
          receive(waits) {
            const report = own.reports < most ? remote.receive(waits) : undefined;
            if (report) own.reports++;
            return report;
          },
        });
      }
      return remotes;
    },
    { reports: 0 },
  );
  return own;
}

test.each(['no-path', 'parent-and-grandparent'])(
  '%s has one result on one thread, on three, and when a thread is lost',
  async (name) => {
    const task = await puzzle(name);
    const alone = divided(task, {});
    expect(alone.fits).toBe(true);
    for (const threads of [watched(threadsFor(task, 3)), watched(threadsFor(task, 2), 4)]) {
      expect(divided(task, { threads })).toEqual(alone);
      expect(threads.reports).toBeGreaterThan(3);
    }
  },
);

test('a search that waits for a thread can be stopped', async () => {
  const task = await puzzle('no-path');
  let [isWaiting, isClosed] = [false, false];
  const silent = {
    send() {},
    receive: () => void (isWaiting = true),
    isLost: () => false,
    close: () => void (isClosed = true),
  };
  const threads: Threads = (lanes) => new Map(lanes.map(({ place }) => [place, silent]));
  const { stopped } = divided(task, { threads, budget: new Budget(Infinity, () => isWaiting) });
  expect([stopped, isClosed]).toEqual(['cancelled', true]);
});

test('an easy task asks for no thread', async () => {
  const task = await puzzle('clear');
  expect((await solve(task, task, { threads: () => expect.unreachable() })).fits).toBe(true);
});
