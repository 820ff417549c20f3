import { setTimeout as sleep } from 'node:timers/promises';
import { test as base } from '@playwright/test';
import { Desktop } from './desktop';
import { ScriptedModel } from './model';
import { Sandbox } from './sandbox';
import { Sentinel } from './sentinel';

interface Fixtures {
  model: ScriptedModel;
  sandbox: Sandbox;
  sentinel: Sentinel;
  desktop: Desktop;
}

// oxlint-disable no-empty-pattern -- Playwright reads a fixture's dependencies from its destructuring pattern.
export const test = base.extend<Fixtures>({
  model: async ({}, provide) => {
    const model = await ScriptedModel.start();
    await provide(model);
    model.close();
  },
  sandbox: async ({ model }, provide) => {
    const sandbox = new Sandbox(model.url);
    await provide(sandbox);
    await sandbox.dispose();
  },
  sentinel: async ({ sandbox }, provide, testInfo) => {
    const sentinel = new Sentinel(sandbox);
    await provide(sentinel);
    if (testInfo.status !== testInfo.expectedStatus) {
      console.log(await Promise.race([sentinel.diagnostics(), sleep(15_000, 'The app hangs.', { ref: false })]));
    }
    await sentinel.dispose();
  },
  desktop: async ({}, provide) => {
    await provide(await Desktop.cleared());
  },
});
