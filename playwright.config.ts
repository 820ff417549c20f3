import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test',
  testMatch: process.env.INSTALLED_COMMANDS ? 'packages/*.spec.ts' : ['contract/**/*.spec.ts', 'e2e/**/*.spec.ts'],
  tsconfig: './tsconfig.base.json',
  // The tests of a shard share one desktop, with one focus, tray and set of hotkeys.
  workers: 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
});
