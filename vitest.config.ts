import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: 'scripts/build.ts',
    projects: [
      // Needs only Node and npm.
      {
        test: {
          ...timeouts,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', 'test/faults/**', 'test/cluster/**', 'test/package/**'],
        },
      },
      // The same store, API and worker suites on the server at TEST_POSTGRES_URL, and those for several processes.
      {
        test: {
          ...timeouts,
          name: 'postgres',
          include: ['test/{store,api,notify,cluster}/**/*.test.ts', 'test/watcher/*.test.ts'],
          env: { TEST_DATABASE: 'postgres' },
        },
      },
      { test: { ...timeouts, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
      { test: { name: 'package', include: ['test/package/*.test.ts'], testTimeout: 900_000, hookTimeout: 120_000 } },
      { test: { ...timeouts, name: 'faults', include: ['test/faults/**/*.test.ts'] } },
    ],
  },
});
