import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/browser/*.e2e.ts'],
    // Each step waits for what it needs. These limits only end a test that has failed, even on a loaded machine.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 90_000 } },
  },
});
