import { statSync } from 'node:fs';
import { join } from 'node:path';
import { startFlags } from '../../electron/cli/connection';
import { expect, test } from '../support';

test("the window that loads while the app starts becomes the run's", async ({ sentinel, sandbox }) => {
  const app = await sentinel.launch({ args: startFlags('run.open') });
  const page = await app.firstWindow();
  const shown = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((one) => one.isVisible()));
  expect(await shown()).toEqual([false]);

  const id = await sentinel.open();
  expect(await sentinel.window(id)).toBe(page);
  expect(await shown()).toEqual([true]);
  const rows = page.locator('.xterm-rows');
  await expect(rows).toContainText('❯');
  await page.keyboard.type('a draft');
  await expect(rows).toContainText('a draft');
  await page.reload();
  await expect(rows).toContainText('a draft');

  await sentinel.quit();
  expect(statSync(join(sandbox.sentinelHome, 'chromium', 'app-code')).size).toBeGreaterThan(0);
});
