import { defineConfig } from 'vitest/config';

/** It mocks node:fs, so it needs modules of its own. The other files share theirs, which saves loading them anew. */
const MOCKING = ['test/runs/nothing-lost.test.ts'];

export default defineConfig({
  test: {
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
  },
});
