import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { isTyping } from '../../electron/core/app/terminal/input';
import { listProcesses } from '../../electron/system/process-tree';
import { bash, expect, newestText, test, until } from '../support';

const rowsOf = (page: Page) => page.locator('.xterm-rows');

test.skip(process.platform !== 'linux', "uses Linux's keys and process list");

test('the terminal serves the real client as a native one does', async ({ sentinel, sandbox, model }) => {
  const app = await sentinel.launch({ args: ['--disable-gpu'] });
  const runId = await sentinel.open({ args: ['--allowedTools', 'Bash'] });
  let page = await sentinel.window(runId);
  const input = await page.context().newCDPSession(page);
  const rows = rowsOf(page);
  await expect(rows).toContainText('❯');

  async function submit(expected: string, reply: string) {
    model.reply(reply);
    await expect(rows).toContainText(expected);
    await page.keyboard.press('Enter');
    await expect(rows).toContainText(reply);
    return model.main().at(-1);
  }

  async function middleOf(text: string) {
    const box = await until(() => rows.getByText(text).last().boundingBox());
    return [box.x + box.width / 2, box.y + box.height / 2] as const;
  }

  await test.step('composed text stays in the window, and Shift+Enter starts a line', async () => {
    const long = 'にほんご'.repeat(40);
    await input.send('Input.imeSetComposition', { text: long, selectionStart: 160, selectionEnd: 160 });
    await expect(page.locator('.composition-view')).toBeInViewport({ ratio: 0.99 });
    await input.send('Input.insertText', { text: '日本語' });
    await expect(rows).toContainText('日本語');
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('second line');
    expect(newestText(await submit('second line', 'Both lines arrived.'))).toContain('日本語\nsecond line');
    expect(model.main()).toHaveLength(1);
  });

  await test.step('pasted text and a dropped file reach the prompt', async () => {
    await app.evaluate(({ clipboard }) => clipboard.writeText('one\r\ntwo '));
    await page.keyboard.press('Control+Shift+V');
    await expect(rows).toContainText('two');
    const file = sandbox.write('work/my 資料.txt', 'notes');
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await input.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
    }
    const text = newestText(await submit('資料', 'See https://example.invalid/page'));
    expect(text).toContain('one\ntwo');
    expect(text).toContain(file);
  });

  await test.step('an image pasted from the menu is attached', async () => {
    const png = readFileSync(join(import.meta.dirname, '../../assets/icons/app.png'), 'base64');
    await app.evaluate(({ clipboard, nativeImage }, base64) => {
      clipboard.writeImage(nativeImage.createFromBuffer(Buffer.from(base64, 'base64')));
    }, png);
    await page.mouse.click(300, 300, { button: 'right' });
    await page.getByRole('menuitem', { name: 'Paste' }).click();
    expect(JSON.stringify((await submit('[Image #', 'A picture.')).body.messages)).toContain('"type":"image"');
  });

  await test.step('a link opens only on a modifier-click', async () => {
    await app.evaluate(({ shell }) => {
      globalThis.openedLinks = [];
      shell.openExternal = async (url) => void globalThis.openedLinks.push(url);
    });
    async function clickLink() {
      await page.mouse.move(0, 0);
      await page.mouse.move(...(await middleOf('example.invalid')), { steps: 3 });
      await expect(page.locator('.terminal-screen')).toHaveAttribute('title', /example\.invalid/);
      await page.mouse.down();
      await page.mouse.up();
    }
    await clickLink();
    await page.keyboard.down('Control');
    await clickLink();
    await page.keyboard.up('Control');
    await expect.poll(() => app.evaluate(() => globalThis.openedLinks)).toEqual(['https://example.invalid/page']);
  });

  await test.step('search selects a match, which can be copied', async () => {
    await page.keyboard.press('Control+Shift+F');
    await page.getByRole('textbox', { name: 'Find in terminal' }).fill('both lines');
    await expect(page.locator('.terminal-search')).toContainText('1 of 1');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+Shift+C');
    await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('Both lines');
  });

  await test.step('a reopened window shows the same screen, draft included', async () => {
    await page.keyboard.type('half a thought');
    await expect(rows).toContainText('half a thought');
    const conversation = async () => /日本語.*A picture\./s.exec(await rowsOf(page).innerText())?.[0];
    const before = await conversation();
    expect(before).toContain('Both lines arrived.');
    await sentinel.value('window.show', { name: 'home' });
    await sentinel.page('#/home');
    await page.close();
    await sentinel.value('window.show', { name: 'session', runId });
    page = await sentinel.window(runId);
    await expect.poll(conversation).toBe(before);
    await expect(rowsOf(page)).toContainText('half a thought');
  });

  await test.step('output draws no answer from the window', async () => {
    await app.evaluate(({ ipcMain }) => {
      globalThis.sent = '';
      ipcMain.on('terminal:input', (_event, _view, data) => (globalThis.sent += data));
    });
    const client = (await listProcesses()).find(
      ({ parentPid, name }) => parentPid === app.process().pid && name.startsWith('claude'),
    );
    writeFileSync(`/proc/${client.pid}/fd/1`, '\x1b[c\x1b]11;?\x07\x1b]52;c;?\x07');
    await page.keyboard.type('!');
    await expect(rowsOf(page)).toContainText('half a thought!');
    expect(isTyping((await app.evaluate(() => globalThis.sent)).replace('!', ''))).toBe(false);
  });

  await test.step('zoom changes the size of the text', async () => {
    const size = () => rowsOf(page).evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
    const before = await size();
    await page.keyboard.press('Control+=');
    await expect.poll(size).toBeGreaterThan(before);
    await page.keyboard.press('Control+0');
    await expect.poll(size).toBe(before);
  });

  await test.step('ending the run leaves no process, not even a detached one', async () => {
    const pidFile = join(sandbox.project(), 'pid');
    model.reply(bash(`setsid sh -c 'echo $$ > pid; exec sleep 300' > /dev/null 2>&1 &`), 'It is running.');
    await page.keyboard.press('Enter');
    await expect(rowsOf(page)).toContainText('It is running.');
    const detached = await until(() => existsSync(pidFile) && Number(readFileSync(pidFile, 'utf8')));
    const inProject = () => sandbox.processes().filter((pid) => existsSync(`/proc/${pid}/cwd/pid`));
    expect(inProject()).toContain(detached);
    await sentinel.value('run.stop', { runId });
    await expect.poll(inProject).toEqual([]);
  });
});
