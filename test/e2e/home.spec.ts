import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, expect, test } from '../support';
import { expectAccessible } from '../support/accessible';
import { BareClient } from '../support/bare-client';
import { sessionOf } from './session-window';

const lightSlab = 'rgb(240, 240, 240)';

/** The colours painted behind a terminal's words. The client's logo and cursor are dark in any theme, and have none. */
const groundsOfWords = (page) =>
  page.locator('.xterm-rows span', { hasText: /\w/ }).evaluateAll((spans) => {
    const colours = spans.map((span) => span.ownerDocument.defaultView.getComputedStyle(span).backgroundColor);
    return [...new Set(colours)].filter((colour) => colour !== 'rgba(0, 0, 0, 0)');
  });

test('two runs in one project, one taken over from a terminal, are told apart and reached by keyboard', async ({
  sentinel,
  sandbox,
  model,
  desktop,
}) => {
  const project = sandbox.project('夜の shop');
  model.reply(`${'- One item found\n'.repeat(50)}\nThe cart is half mended.`);
  const own = new BareClient(sandbox, { project });
  await own.waitFor('❯');
  own.submit('Mend the cart. It loses items.');
  await own.waitFor('The cart is half mended.');

  await sentinel.launch();
  await sentinel.set('ui.theme', 'light');
  const home = await sentinel.page('#/home');
  const sidebar = home.getByRole('navigation', { name: 'Home' });
  await home.getByRole('button', { name: 'Start a run' }).click();
  const form = await sentinel.page('#/new-session');
  await form.getByLabel('Folder').fill(project);
  await form.getByRole('radio', { name: /^Mend the cart/ }).click();
  await form.getByRole('combobox', { name: 'Permission mode' }).click();
  await form.getByRole('option', { name: 'Ask first' }).click();
  await expectAccessible(form);
  await form.getByRole('button', { name: 'Take over' }).click();
  await sentinel.page('#/session/');
  const [{ id: cartId }] = await sentinel.runs();
  const cart = await sessionOf(sentinel, cartId);

  await test.step('the conversation goes on, even after a resume before the first prompt', async () => {
    await cart.shows('The cart is half mended.');
    await cart.idle();
    await sentinel.value('run.stop', { runId: cartId });
    await expect.poll(() => sentinel.status(cartId)).toMatchObject({ state: 'exited' });
    await sentinel.value('run.reopen', { runId: cartId });
    await cart.idle();
    model.reply(bash('git push nowhere main'));
    await cart.type('Finish it');
    expect(JSON.stringify((await model.waitFor('Finish it')).body.messages)).toContain('The cart is half mended.');
  });

  await test.step('the card is titled by its command, below a terminal that is light', async () => {
    const card = cart.page.getByRole('article', { name: 'git push nowhere main' });
    await expect(card.getByRole('heading')).toHaveText('git push nowhere main');
    const [screen, box] = [await cart.page.locator('.terminal-view').boundingBox(), await card.boundingBox()];
    expect(box.y).toBeGreaterThanOrEqual(screen.y + screen.height);
    await expect(cart.page.locator('.xterm-rows')).toContainText('Finish it');
    await expect.poll(() => groundsOfWords(cart.page)).toEqual([lightSlab]);
    const settings = join(sandbox.claudeConfig, 'settings.json');
    expect(existsSync(settings) ? readFileSync(settings, 'utf8') : '').not.toContain('theme');
  });

  const inline = ['--permission-mode', 'manual', '--settings', '{"tui":"default"}'];
  const againId = await sentinel.output('open', project, '--continue', '--', ...inline);
  const again = await sessionOf(sentinel, againId);

  await test.step('each has its own name, and follows the branch', async () => {
    await again.shows('The cart is half mended.');
    await expect(sidebar.getByRole('link', { name: /^Mend the cart \(2\).*main/ })).toBeVisible();
    sandbox.git(project, 'switch', '--create', 'fix/cart');
    await expect.poll(() => sentinel.status(againId)).toMatchObject({ name: 'Mend the cart (2)', branch: 'fix/cart' });
    await expect.poll(() => desktop.focusedTitle()).toBe('Mend the cart (2) · 夜の shop (fix/cart) – Sentinel');
  });

  await test.step('rows that scrolled away before the client asked for the colours are light too', async () => {
    const rows = again.page.locator('.xterm-rows');
    await expect(rows).toContainText('The cart is half mended.');
    await expect(async () => {
      await again.page.locator('.xterm textarea').press('Shift+PageUp');
      expect(await rows.textContent()).toContain('It loses items.');
      expect(await groundsOfWords(again.page)).toEqual([lightSlab]);
    }).toPass({ timeout: 15_000 });
  });

  await test.step('the switcher goes to the other run, and quick-add picks the one in front', async () => {
    await again.page.keyboard.press('Control+Shift+P');
    await expect(again.page.getByRole('option')).toHaveText([/^Mend the cart夜の shop \(fix\/cart\)/]);
    await again.page.keyboard.press('Enter');
    await expect.poll(() => desktop.focusedTitle()).toMatch(/^Mend the cart · /);
    await desktop.press('ctrl+alt+q');
    const quickAdd = await sentinel.page('#/quick-add');
    await expect(quickAdd.getByRole('combobox', { name: 'Run' })).toHaveText(/^Mend the cart · /);
  });

  await test.step('Home is worked by keyboard', async () => {
    await sentinel.output('show');
    await home.keyboard.press('Control+3');
    await expect(home.getByRole('heading', { level: 1 })).toHaveText('Report');
    await home.keyboard.press('Alt+ArrowDown');
    await expect(home.getByRole('heading', { level: 1 })).toHaveText('History');
    await home.keyboard.press('ArrowDown');
    await expect(home.getByRole('article', { name: 'git push nowhere main' })).toBeVisible();
    await expect(home.getByRole('heading', { level: 1 }).getByRole('button')).toHaveText('Mend the cart');
    await home.keyboard.press('F2');
    await expect(home.getByRole('textbox', { name: 'Name of the run' })).toBeFocused();
    await home.keyboard.insertText('  カート <b>  ');
    await home.keyboard.press('Enter');
    await expect(home.getByRole('heading', { level: 1 })).toHaveText('カート <b>');
    await expect(cart.page.getByRole('banner')).toContainText('カート <b>');
    await expectAccessible(home);
    await home.keyboard.press('Control+[');
    await expect(home.getByRole('list', { name: 'Past runs' })).toContainText('カート <b>');
  });
});
