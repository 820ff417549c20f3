import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, httpError, test, write } from '../support';

const agent = (description, input) => ({
  name: 'Agent',
  input: { description, prompt: `TASK ${description}`, ...input },
});
const definition = (name, more = '') => `---\r\nname: ${name}\r\ndescription: A helper\r\n${more}---\r\nHelp.\r\n`;

test('balanced routes subagents and the conversation, and writes no settings', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project('project', {
    '.claude/agents/pinned.md': definition('pinned', 'model: opus\r\n'),
    '.claude/agents/open.md': definition('open'),
  });
  const settingsFile = sandbox.write('home/.claude/settings.json', '{}');
  await sentinel.set('router.strategy', 'balanced');
  await sentinel.launch();
  const id = await sentinel.open({ project });
  const page = await sentinel.window(id);
  const band = page.locator('[data-figure="Model"]');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
  await expect.poll(() => sentinel.screen(id)).toContain('❯');

  const notes = '## Next\nImplement the parser\n';
  model.reply('Fixed.', write(join(project, 'NEXT_SESSION_PROMPT.md'), notes), 'Written.', {
    tools: [
      agent('look', { subagent_type: 'Explore' }),
      agent('named', { subagent_type: 'Explore', model: 'opus' }),
      agent('defined', { subagent_type: 'pinned' }),
      agent('left open', { subagent_type: 'open' }),
    ],
  });
  await page.locator('.xterm').click();
  await page.keyboard.type('Fix the typo');
  await expect.poll(() => sentinel.screen(id)).toContain('Fix the typo');
  await page.keyboard.press('Enter');
  expect((await model.waitFor('Fix the typo')).model).toContain('haiku');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
  await expect(band).toContainText('haiku');
  expect(model.main()).toHaveLength(1);

  await sentinel.value('handoff.now', { runId: id });
  expect((await model.waitFor('<notes file')).model).toContain('opus');
  await expect(band).toContainText('opus');
  const expected = { look: 'haiku', named: 'opus', defined: 'opus', 'left open': 'sonnet' };
  for (const [task, tier] of Object.entries(expected)) {
    expect((await model.waitFor(`TASK ${task}`, 'subagent')).model, task).toContain(tier);
  }

  await page.locator('[data-figure="Cache time left"]').click();
  await page.getByRole('tab', { name: 'Behaviour' }).click();
  await expect(page.getByRole('region', { name: 'Router choices' })).toContainText(
    'Trivial work at the start: it says “typo”',
  );
  expect(readFileSync(settingsFile, 'utf8')).toBe('{}');

  const overloaded = httpError(529, 'overloaded_error', 'Overloaded', { 'x-should-retry': 'true' });
  model.route = (request) => (request.model.includes('opus') ? overloaded : undefined);
  const second = await sentinel.open({ project, prompt: 'Go', args: ['--fallback-model', 'sonnet'] });
  await expect
    .poll(() => sentinel.view(second))
    .toMatchObject({ summary: { state: 'idle' }, cache: { reportedExpiry: expect.any(Number) } });
  await expect((await sentinel.window(second)).locator('[data-figure="Model"]')).toContainText('sonnet');
});
