import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/sequencer.ts';

const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    sequence: { sequencer: LongestFirst },
    coverage: {
      provider: 'custom',
      customProviderModule: 'scripts/coverage.ts',
      include: ['*/**/*.ts'],
      // The runners' code is run in a sandbox, where nothing measures it.
      exclude: ['{test,bench,scripts,dist}/**', '**/{runner,fixtures}/**', '**/*.d.ts'],
      reporter: [['text', { skipFull: true }], 'html', 'json'],
      reportOnFailure: true,
      // The code that scans and gives verdicts.
      thresholds: { 'scan/**': { lines: 90 }, 'verify/**': { lines: 90 }, 'languages/*/read/**': { lines: 90 } },
    },
    projects: [
      // Needs only Node and npm.
      {
        test: {
          ...timeouts,
          name: 'core',
          // Test files share a worker's modules, so that the source is loaded once. None may leave anything changed.
          isolate: false,
          env: { TEST_COMMANDS: 'warm' },
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', 'test/faults/**', 'test/cluster/**', 'test/{package,released}/**'],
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
      // The same pages on PostgreSQL, behind a proxy that serves them under a path.
      {
        test: {
          ...timeouts,
          name: 'browser-proxied',
          include: ['test/browser/**/*.test.ts'],
          env: { TEST_DATABASE: 'postgres', TEST_PATH_PREFIX: '/tools/headwater' },
        },
      },
      { test: { name: 'package', include: ['test/package/*.test.ts'], testTimeout: 900_000, hookTimeout: 120_000 } },
      { test: { name: 'released', include: ['test/released/*.test.ts'], testTimeout: 300_000, hookTimeout: 900_000 } },
      { test: { ...timeouts, name: 'faults', include: ['test/faults/**/*.test.ts'] } },
    ],
  },
});
