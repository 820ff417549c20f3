import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { bash, callTool, expect, held, say, test, write } from '../support';

const check = `
const fs = require('node:fs');
setTimeout(() => process.exit(2), 120_000);
setInterval(() => fs.existsSync(process.argv[2]) && process.exit(process.argv[2] === 'good' ? 0 : 1), 50);
`;
const files = { 'check.cjs': check, 'package.json': JSON.stringify({ scripts: { test: 'node check.cjs' } }) };
const mouse = (...steps) => execFileSync('xdotool', steps.map(String), { encoding: 'utf8' });

test('the companion follows a run, on the band and then on the desktop', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project('shop', files);
  const set = (key, value) => sentinel.value('settings.set', { key, value });
  const steps = [
    held(callTool('Read', { file_path: join(project, 'README.md') })),
    held(write(join(project, 'notes.txt'), 'hello')),
    held(bash('npm test -- bad')),
    held(bash('npm test -- good')),
    held(bash('touch ../needs-a-yes')),
  ];
  model.reply(...steps, say('Done.'));
  await sentinel.launch();
  await set('load.level', 'off');
  const id = await sentinel.open({ project, prompt: 'Work', args: ['--allowedTools', 'Bash(npm test:*)', 'Write'] });
  const page = await sentinel.window(id);
  const owl = page.getByRole('button', { name: /^Companion/ });

  // Some moods and gestures pass in seconds, so the page keeps the list.
  const seen = await owl.evaluateHandle((element: HTMLElement) => {
    const looks = [element.dataset.mood];
    const note = () => looks.push(element.dataset.mood, element.dataset.clip);
    new MutationObserver(note).observe(element, { attributeFilter: ['data-mood', 'data-clip'] });
    return looks;
  });
  const shows = (look) => expect.poll(() => seen.jsonValue(), { timeout: 60_000 }).toContain(look);

  await test.step('its moods follow what the agent does, and it greets a click', async () => {
    await shows('thinking');
    for (const [index, mood] of ['reading', 'typing', 'watching'].entries()) {
      steps[index].release();
      await shows(mood);
    }
    sandbox.write(join(project, 'bad'), '');
    await shows('dismayed');
    sandbox.write(join(project, 'good'), '');
    steps[3].release();
    await shows('celebrating');
    steps[4].release();
    await shows('needs-you');
    await expect(owl.locator('canvas')).toHaveAttribute('data-frames', /^[1-9]/);
    await owl.click();
    await shows('greet');
  });

  await test.step('reduced motion holds it still', async () => {
    await set('ui.reduceMotion', 'on');
    await expect(owl.locator('canvas')).toHaveCount(0);
    await expect(owl).toHaveCSS('background-image', /sheet/);
    await set('ui.reduceMotion', 'off');
  });

  const boundsOfPet = async () =>
    (await sentinel.app.browserWindow(await sentinel.page('#/pet'))).evaluate((window) => window.getBounds());
  const petWindows = () => sentinel.app.windows().filter((one) => one.url().includes('#/pet'));
  await set('ui.companion', 'desktop');
  const pet = (await sentinel.page('#/pet')).getByRole('button');
  await expect(pet).toHaveAttribute('data-clip', 'needs-you');
  await expect(owl).toHaveCount(0);

  await test.step('on the desktop it is dragged, lets clicks through around it, and leads to the run', async () => {
    await page.close();
    // In its first corner, the desktop's notifications can cover it.
    const [x, y] = [600, 400];
    await sentinel.value('pet.move', { x, y });
    await expect.poll(boundsOfPet).toMatchObject({ x, y });
    await expect.poll(() => mouse('search', '--name', '^Companion', 'getwindowgeometry')).toContain(`${x},${y}`);
    const windowAt = (dx, dy) => /window:(\d+)/.exec(mouse('mousemove', x + dx, y + dy, 'getmouselocation'))[1];
    const aside = windowAt(-5, 20);
    expect(windowAt(5, 20)).toBe(aside);
    expect(windowAt(90, 120)).not.toBe(aside);

    const events = await pet.evaluateHandle((element) => {
      const types = [];
      for (const type of ['pointermove', 'pointerdown', 'pointerup'])
        element.addEventListener(type, () => types.push(type));
      return types;
    });
    // A new page drops input until it has been painted.
    await expect(async () => {
      mouse('mousemove', x + 91, y + 120, 'mousemove', x + 90, y + 120);
      expect(await events.jsonValue()).toContain('pointermove');
    }).toPass();
    mouse('mousedown', 1);
    await expect.poll(() => events.jsonValue()).toContain('pointerdown');
    mouse('mousemove', x + 50, y + 90);
    await expect.poll(boundsOfPet).toMatchObject({ x: x - 40, y: y - 30 });
    mouse('mouseup', 1);
    await expect.poll(() => events.jsonValue()).toContain('pointerup');
    expect(sentinel.app.windows().filter((one) => one.url().includes('#/session'))).toEqual([]);
    mouse('click', 1);
    await sentinel.window(id);

    await set('ui.companion', 'off');
    await expect.poll(petWindows).toEqual([]);
    await set('ui.companion', 'desktop');
    await expect.poll(boundsOfPet).toMatchObject({ x: x - 40, y: y - 30 });
  });
});
