import { expect } from '../support';

/** A run's window, as its user works it. */
export async function sessionOf(sentinel, id) {
  const page = await sentinel.window(id);
  const panel = page.getByRole('complementary', { name: 'Control Room' });
  const idle = () => expect.poll(async () => (await sentinel.view(id)).summary.state, { timeout: 60_000 }).toBe('idle');
  const shows = (text) => expect.poll(async () => (await sentinel.screen(id)).replaceAll(/\s+/g, ' ')).toMatch(text);
  async function type(line) {
    await page.locator('.xterm textarea').focus();
    await page.keyboard.insertText(line);
    await shows(`❯ ${line.trim()}`);
    await page.keyboard.press('Enter');
  }
  async function enter(name, value) {
    await panel.getByRole('textbox', { name, exact: true }).fill(value);
    await page.keyboard.press('Enter');
  }
  const open = (name) => panel.getByRole('tab', { name }).click();
  const bridged = () => expect.poll(async () => (await sentinel.view(id)).process.bridge).toBe(true);
  return { page, panel, idle, shows, type, enter, open, bridged };
}

export const setting = (sentinel, key, project?) => expect.poll(() => sentinel.value('settings.get', { key, project }));
