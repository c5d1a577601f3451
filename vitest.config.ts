import { defineConfig } from 'vitest/config';

/** It mocks node:fs, so it needs modules of its own. The other files share theirs, which saves loading them anew. */
const MOCKING = ['test/runs/nothing-lost.test.ts'];
/** Each makes many whole runs. `npm run test:slow` has them. */
const SLOW = [
  'agent/insight/{agent,chance,control,frontier,values}',
  'cli/{discover,main}',
  'runs/{meaning,other-worlds,experiment/experiment}',
  'studio/server',
  'theory/{games,grammar,mixtures,processes,quantities,trends/trends}',
  'tools/lane-threads',
].map((name) => `test/${name}.test.ts`);

export default defineConfig({
  test: {
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: [...MOCKING, ...SLOW], isolate: false },
      },
      { extends: true, test: { name: 'slow', include: SLOW, isolate: false } },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
  },
});
