import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { bash, callTool, expect, httpError, newestText, say, test, wholeText, write } from '../support';
import { ScriptedGemini } from '../support/gemini';
import { setClockAhead } from './clock';

const notesRequest = 'time to hand this work over';
const objective = 'Build the lighthouse, as @README.md says!';
const notesOf = (model) => `NOTES of ${model}\nSTATUS: continue\n`;
const shell = (command, tokens) => ({ tool: 'run_shell_command', args: { command }, tokens });

/** Each model fills its context with one command, unless it was handed the notes of `last`. */
function scriptClaude(notes, last, beforeWork = async (_model) => {}) {
  return async (request) => {
    if (request.kind !== 'main') return undefined;
    const newest = newestText(request);
    if (newest.includes(`<notes file="${notes}">\nNOTES of ${last}`)) return say('All done.');
    // On older models the client refuses to replace a file that has not been read.
    if (newest.includes(notesRequest)) return callTool('Read', { file_path: notes }, { tokens: 161_000 });
    if (/does not exist|\d\sNOTES of/.test(newest)) return write(notes, notesOf(request.model), { tokens: 161_000 });
    if (!newest.includes('lighthouse')) return say('Notes written.', { tokens: 162_000 });
    await beforeWork(request.model);
    return bash('echo working', { tokens: 160_000 });
  };
}

test('one run goes down the default chain and back to the top', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project('夜 の project');
  const notes = join(project, 'NEXT_SESSION_PROMPT.md');
  const gemini = await ScriptedGemini.start(sandbox, { tools: { allowed: ['run_shell_command'] } });
  const ownFiles = [sandbox.write('home/.claude/settings.json', '{}'), join(sandbox.home, '.gemini/settings.json')];
  const before = ownFiles.map((file) => readFileSync(file, 'utf8'));
  const outside = join(sandbox.dir, 'outside.txt');
  const seen = new Set();

  model.route = scriptClaude(notes, 'gemini', (name) => expect.poll(() => seen.has(name)).toBe(true));
  const steps = [
    shell('echo hello', 100_000),
    shell(`touch ${outside}`, 600_000),
    shell('echo full', 840_000),
    { tool: 'write_file', args: { file_path: notes, content: notesOf('gemini') }, tokens: 841_000 },
  ];
  gemini.route = () => steps.shift() ?? { text: 'Notes written.', tokens: 842_000 };

  await sentinel.set('cascade.enabled', true);
  await sentinel.set('permissions.rules', 'touch * = deploy');
  await sentinel.set('away', 'off');
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: objective });
  const page = await sentinel.window(id);
  const band = page.locator('[data-figure="Model"]');
  await expect(band).toContainText(/opus.4.6/i);
  seen.add('claude-opus-4-6');
  await expect(band).toContainText(/opus.4.5/i, { timeout: 60_000 });
  seen.add('claude-opus-4-5');
  await expect(band).toContainText(/Gemini.2\.5.Pro/i, { timeout: 60_000 });

  const { newest, tools } = await gemini.waitFor('NOTES of claude-opus-4-5');
  expect(newest).toContain('Build the lighthouse, as \\@README.md says!');
  expect(tools.filter((tool) => tool.startsWith('mcp_sentinel_'))).not.toEqual([]);
  await expect.poll(async () => (await sentinel.view(id)).inbox.items[0]?.quote?.text).toContain('touch');
  expect((await sentinel.status(id)).contextPercent).toBeCloseTo(57.2, 0);
  expect(await sentinel.output('check', '--run', id)).toBe('STATUS_OK');
  await page.locator('[data-figure="Cascade step"]').click();
  await expect(page.locator('[aria-current="step"]').getByRole('textbox').first()).toHaveValue('gemini-2.5-pro');
  const [held] = (await sentinel.view(id)).inbox.items;
  await sentinel.value('inbox.answer', { runId: id, itemId: held.id, option: 'deny' });

  await gemini.waitFor('Tool execution blocked');
  const back = await model.waitFor('NOTES of gemini');
  expect(newestText(back)).toContain(objective);
  await expect.poll(() => sentinel.status(id)).toMatchObject({ handoffs: 3, state: 'idle', waiting: 0 });
  await expect(band).toContainText(/opus.4.6/i);
  const second = await model.waitFor(`<notes file="${notes}">\nNOTES of claude-opus-4-6`);
  expect([second.model, back.model]).toEqual(['claude-opus-4-5', 'claude-opus-4-6']);
  expect(gemini.requests.map((request) => request.newest.includes(notesRequest))).toEqual([
    false,
    false,
    false,
    true,
    false,
  ]);
  expect(existsSync(outside)).toBe(false);
  expect(ownFiles.map((file) => readFileSync(file, 'utf8'))).toEqual(before);
  expect(readdirSync(join(sandbox.home, '.gemini'))).not.toContain('extensions');
  expect(sandbox.git(project, 'status', '--short', '--', '.gemini', '.claude')).toBe('');

  await page.getByRole('button', { name: 'Move step 3 up' }).click();
  await expect(page.getByLabel('Model of step 2')).toHaveValue('gemini-2.5-pro');
  await page.getByLabel('Threshold of step 2').fill('70 %');
  await page.keyboard.press('Enter');
  await expect
    .poll(() => sentinel.output('config', 'get', 'cascade.steps'))
    .toBe('claude-opus-4-6, gemini-2.5-pro 70%, claude-opus-4-5');
});

test('a refused model and a missing Gemini are skipped', async ({ sentinel, sandbox, model }) => {
  const notes = join(sandbox.project(), 'NEXT_SESSION_PROMPT.md');
  const work = scriptClaude(notes, 'claude-opus-4-6');
  model.route = (request) =>
    request.model === 'claude-opus-4-5' ? httpError(404, 'not_found_error', 'model: claude-opus-4-5') : work(request);
  sandbox.env.SENTINEL_GEMINI = join(sandbox.dir, 'no-gemini');

  await sentinel.set('cascade.enabled', true);
  await sentinel.launch();
  const id = await sentinel.open({ prompt: objective });
  const continuations = () =>
    model
      .main()
      .filter((request) => request.model === 'claude-opus-4-6' && newestText(request).includes('<notes file'));
  await expect.poll(continuations, { timeout: 90_000 }).toHaveLength(1);
  await expect.poll(() => sentinel.status(id)).toMatchObject({ handoffs: 1, state: 'idle', waiting: 0 });
  expect(continuations().map(newestText)).toEqual([expect.stringContaining(objective)]);
  const page = await sentinel.window(id);
  await expect(page.getByText('The cascade skipped gemini-2.5-pro. Gemini CLI was not found.')).toBeVisible();
  expect(Object.keys((await sentinel.view(id)).cascade.skipped)).toEqual(['claude-opus-4-5', 'gemini-2.5-pro']);
});

test('Gemini without hooks runs only with consent, and a model that it refuses is skipped', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const notes = join(sandbox.project(), 'NEXT_SESSION_PROMPT.md');
  const gemini = await ScriptedGemini.start(sandbox, { hooksConfig: { enabled: false } });
  gemini.route = ({ model: name, newest }) => {
    if (name === 'gemini-gone') return { status: 404 };
    if (!newest.includes(notesRequest)) return { text: 'Done for now.', tokens: 900_000 };
    return { tool: 'write_file', args: { file_path: notes, content: notesOf('gemini') }, tokens: 900_000 };
  };

  await sentinel.set('cascade.enabled', true);
  await sentinel.set('cascade.steps', 'gemini-gone, gemini-2.5-pro, claude-opus-4-6');
  await sentinel.set('away', 'off');
  await sentinel.launch();
  const id = await sentinel.open({ prompt: '/build the lighthouse' });
  const page = await sentinel.window(id);
  await expect(page.getByText('Run gemini-gone without Guardrails?')).toBeVisible();
  expect(gemini.requests).toEqual([]);
  await page.getByRole('button', { name: 'Run unguarded' }).click();
  await expect(page.locator('[data-figure="Guardrails"]')).toContainText('Unguarded');

  await expect.poll(() => model.main().length, { timeout: 120_000 }).toBe(1);
  expect(newestText(model.main()[0])).toMatch(/\/build the lighthouse[^]*NOTES of gemini/);
  const prompted = gemini.requests.filter(({ newest }) => newest.includes('Message: /build the lighthouse'));
  expect(prompted.map((request) => request.model)).toEqual(['gemini-gone', 'gemini-2.5-pro']);
});

test('a Gemini step takes part in the night, and its dialog does not end it', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  const gemini = await ScriptedGemini.start(sandbox);
  const lamp = { title: 'Fit the lamp', status: 'doing' };
  const question = { question: 'Which lamp?', options: ['Oil', 'Electric'] };
  const steps = [
    { cue: 'lighthouse', tool: 'mcp_sentinel_milestones', args: { steps: [lamp] } },
    { cue: 'Fit the lamp', tool: 'mcp_sentinel_decision_request', args: question },
    { cue: '階段を掃く', ...shell('touch stairs', 9000) },
  ];
  // Each step waits for its cue: on a busy machine the CLI can make an extra request.
  gemini.route = ({ newest }) => (steps[0] && newest.includes(steps[0].cue) ? steps.shift() : { text: 'Noted.' });

  await sentinel.set('cascade.enabled', true);
  await sentinel.set('cascade.steps', 'gemini-2.5-pro, claude-opus-4-6');
  await sentinel.set('away', 'on');
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Build the lighthouse' });
  await expect.poll(() => sentinel.status(id), { timeout: 90_000 }).toMatchObject({ state: 'idle', waiting: 1 });
  await sentinel.output('decide', 'd1', '2');
  await gemini.waitFor('Answer: Electric');
  await sentinel.output('queue', '--run', id, '- 階段を掃く');
  await gemini.waitFor('- 階段を掃く');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'needs-you' });
  for (const message of ['Answer: Electric', '- 階段を掃く'])
    expect(gemini.requests.filter(({ newest }) => newest.includes(message))).toHaveLength(1);

  await setClockAhead(sentinel, id, 2 * minute);
  const takeover = wholeText(await model.waitFor('was cut off before it wrote notes'));
  expect(takeover).toMatch(/Build the lighthouse[^]*Answer: Electric[^]*- 階段を掃く/);
  expect(takeover).toContain('[doing] Fit the lamp');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', waiting: 0 });
  expect(existsSync(join(project, 'stairs'))).toBe(false);
});
