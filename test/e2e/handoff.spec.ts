import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, expect, newestText, say, test, wholeText, write } from '../support';

const notesRequest = 'time to hand this work over';

/** What the client itself counted for each context. */
function clientCosts(sandbox) {
  const folder = join(sandbox.claudeConfig, 'projects');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) =>
      readFileSync(join(folder, name), 'utf8')
        .split('\n')
        .findLast((line) => line.includes('"cost-state"')),
    )
    .map((line) => JSON.parse(line).totalCostUSD);
}

for (const route of ['bridge', 'typing']) {
  test(`three handoffs need no input, by ${route}`, async ({ sentinel, sandbox, model }) => {
    const project = sandbox.project('夜 の project');
    const notes = join(project, 'NEXT_SESSION_PROMPT.md');
    const ownSettings = JSON.stringify({
      statusLine: { type: 'command', command: 'echo OWN-STATUS' },
      hooks: { Stop: [{ hooks: [{ type: 'command', command: `touch ${sandbox.dir}/own-hook-ran` }] }] },
    });
    const settingsFile = sandbox.write('home/.claude/settings.json', ownSettings);

    let context = 1;
    let calls = 0;
    let draftTyped;
    const typed = new Promise((resolve) => (draftTyped = resolve));
    model.route = async (request) => {
      if (request.kind !== 'main') return undefined;
      await typed;
      const newest = newestText(request);
      if (newest.includes(notesRequest))
        return write(notes, `NOTES-${context}\nSTATUS: continue\n`, { tokens: 300_000 });
      if (newest.includes('NEXT_SESSION_PROMPT.md') && !newest.includes('<notes')) {
        [context, calls] = [context + 1, 0];
        return say('Notes written.', { tokens: 301_000 });
      }
      calls += 1;
      if (context === 4) return say('All done.');
      // The second context crosses the threshold in a turn's last response, the others in a burst of fast calls.
      if (context === 2 && calls === 2) return say(`OLD-${context}`, { tokens: 290_000 });
      return bash(`echo OLD-${context}`, { tokens: Math.min(calls * 50_000, 300_000) });
    };

    await sentinel.set('bridge.enabled', route === 'bridge');
    await sentinel.launch();
    const id = await sentinel.open({ project, prompt: 'Build the lighthouse' });
    const page = await sentinel.window(id);
    await model.waitFor('Build the lighthouse');
    await page.locator('.xterm').click();
    await page.keyboard.type('half typed');
    await expect.poll(() => sentinel.screen(id)).toContain('half typed');
    draftTyped();

    await expect
      .poll(() => sentinel.status(id), { timeout: 90_000 })
      .toMatchObject({ handoffs: 3, state: 'idle', waiting: 0 });
    for (const n of [1, 2, 3]) {
      const fresh = wholeText(await model.waitFor(`<notes file="${notes}">\nNOTES-${n}`));
      expect(fresh).toContain('Build the lighthouse');
      expect(fresh).not.toMatch(/OLD-|half typed/);
    }
    const firstAsked = model.main().findIndex((request) => newestText(request).includes(notesRequest));
    expect(firstAsked, 'the sixth response crosses the threshold').toBeLessThanOrEqual(route === 'bridge' ? 7 : 10);
    await expect.poll(() => sentinel.screen(id)).toMatch(/❯\shalf typed\n─+\n.*OWN-STATUS/);
    expect((await sentinel.view(id)).process.bridge).toBe(route === 'bridge');
    await expect(page.getByText('Sentinel could not read')).toHaveCount(0);

    await sentinel.output('stop', '--run', id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'exited' });
    const costs = clientCosts(sandbox);
    expect(costs).toHaveLength(4);
    expect((await sentinel.status(id)).costUsd).toBeCloseTo(
      costs.reduce((sum, cost) => sum + cost),
      5,
    );
    expect(readFileSync(settingsFile, 'utf8')).toBe(ownSettings);
    expect(readdirSync(sandbox.dir)).toContain('own-hook-ran');
  });
}
