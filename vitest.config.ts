import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const files = readdirSync('test/unit', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.ts'))
  .map((name) => `test/unit/${name.replaceAll('\\', '/')}`);

// Loading the core anew for each file is slow, and only a file that mocks needs it.
const mocking = files.filter((file) => /\bvi\./.test(readFileSync(file, 'utf8')));

// These run again with the features in reverse order, which shows one that leans on another without saying so.
const ofTheRun = files.filter((file) => /core\/(run|features|nights)\//.test(file) && !mocking.includes(file));

export default defineConfig({
  resolve: { alias: { '@core': resolve('electron/core') } },
  test: {
    testTimeout: 60_000,
    setupFiles: 'test/unit/support/print-trace.ts',
    maxWorkers: '100%',
    projects: [
      { extends: true, test: { name: 'plain', include: files, exclude: mocking, isolate: false } },
      {
        extends: true,
        test: { name: 'reversed', include: ofTheRun, isolate: false, env: { SENTINEL_FEATURE_ORDER: 'reverse' } },
      },
      { extends: true, test: { name: 'mocking', include: mocking } },
    ],
  },
});
