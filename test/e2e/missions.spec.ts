import { join } from 'node:path';
import { bash, callTool, expect, held, newestText, say, test, until, wholeText, write } from '../support';

const milestones = (input) => callTool('mcp__sentinel__milestones', input);
const decision = (input) => callTool('mcp__sentinel__decision_request', input);
const timesIn = (request, text) => wholeText(request).split(text).length - 1;

test('milestones, checks and decisions outlast a compaction and a handoff', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  const question = {
    question: 'Which lamp?',
    options: ['Oil', 'Electric'],
    context: 'Oil needs a keeper.',
    recommended: 2,
  };
  sandbox.env.CLAUDE_CODE_ENABLE_TODO_TOOLS = '1';
  model.reply(
    milestones({
      objective: 'A lighthouse',
      steps: [{ id: 1, title: 'Lay the base', status: 'in progress' }, { title: 'Fit the lamp' }],
    }),
    write(join(project, 'base.test.mjs'), "import test from 'node:test';\ntest('stands', () => {});\n"),
    bash('node --test'),
    bash('node --test missing.test.mjs || true'),
    milestones({ steps: [{ id: '1', status: 'completed' }] }),
    callTool('TaskCreate', { subject: 'Paint the tower', description: 'In stripes' }),
    callTool('TaskUpdate', { taskId: '1', status: 'in_progress' }),
    decision(question),
    decision(question),
    'Planned.',
  );
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Build it', args: ['--allowedTools', 'Write', 'Bash'] });
  const page = await sentinel.window(id);
  await expect.poll(() => sentinel.screen(id), { timeout: 60_000 }).toContain('Planned.');
  const view = await sentinel.view(id);
  expect(view.milestones.steps).toMatchObject([
    { id: '1', status: 'done', files: [join(project, 'base.test.mjs')], checks: [{ command: 'node --test' }] },
    { title: 'Fit the lamp', status: 'todo' },
    { title: 'Paint the tower', status: 'doing' },
  ]);
  expect(view.checks.latest.filter(({ ok }) => ok)).toHaveLength(1);
  await expect(page.locator('[data-figure="Milestones"]')).toContainText('1/3Paint the tower');
  expect(JSON.parse(await sentinel.output('decisions', '--json')).decisions).toMatchObject([
    { id: 'd1', runId: id, recommended: 'Electric' },
  ]);

  await test.step('a compaction in mid-turn', async () => {
    await sentinel.value('autopilot.pause', { runId: id, paused: true });
    model.reply(bash('echo "// cracked" >> base.test.mjs', { tokens: 990_000 }));
    await sentinel.output('queue', '--run', id, 'Go on');
    const first = await until(() =>
      model
        .main()
        .map(wholeText)
        .find((text) => text.includes('continued from a previous conversation')),
    );
    expect(first).toMatch(/\[todo\] Fit the lamp[^]*d1: Which lamp\?/);
    await expect.poll(async () => (await sentinel.view(id)).milestones.steps[0].stale).toBe(true);
  });

  await test.step('a handoff', async () => {
    const notes = join(project, 'NEXT_SESSION_PROMPT.md');
    model.reply(
      write(notes, 'NOTES\nSTATUS: continue\n'),
      'Written.',
      milestones({ objective: 'Paint', steps: [{ title: 'paint the tower' }] }),
    );
    await sentinel.output('queue', '--run', id, '--when', 'context', 'FRESH-WORK');
    await sentinel.output('handoff', '--run', id);
    const first = wholeText(await model.waitFor('<notes file='));
    expect(first).toMatch(/files changed since\] Lay the base[^]*Fit the lamp[^]*Paint the tower[^]*d1: Which lamp\?/);
    expect(first).toContain('FRESH-WORK');
    await model.waitFor('was kept');
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', handoffs: 1, waiting: 1 });
    expect(await sentinel.view(id)).toMatchObject({
      turn: { objective: 'A lighthouse' },
      milestones: { steps: { length: 3 } },
    });
  });

  expect(await sentinel.output('decide', 'D1', '2')).toBe('Answered: Electric');
  expect(timesIn(await model.waitFor('Question: Which lamp?\nAnswer: Electric'), 'Answer: Electric')).toBe(1);
  expect(await sentinel.cli('decide', 'd1', '1')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No open decision'),
  });
});

test('queued work arrives whole, once and in order, across a crash', async ({ sentinel, sandbox, model }) => {
  const working = held(bash('true'));
  model.reply(working, held(say('never')));
  await sentinel.launch();
  const id = await sentinel.open({ project: sandbox.project('夜 の project'), prompt: 'Begin' });
  const page = await sentinel.window(id);
  await working.requested();
  const queue = (...args) => sentinel.output('queue', '--run', id, ...args);
  const long = Array.from({ length: 1500 }, (_, n) => `line ${n} of the plan`).join('\n');
  await queue('!touch', 'pwned');
  await queue('/clear the table');
  await queue('-', 'a dash', '--verbose', '-h');
  await queue(long);
  await queue('--remove', await queue('REMOVED'));
  await queue('--when', 'next', 'STEER');

  await sentinel.value('window.show', { name: 'quick-add' });
  const box = await sentinel.page('#/quick-add');
  const field = box.getByLabel('Message to queue');
  await expect(field).toBeFocused();
  await field.fill('x'.repeat(200_001));
  await field.press('Enter');
  await expect(box.getByRole('alert')).toContainText('at most');
  expect(await field.inputValue()).toHaveLength(200_001);
  await field.fill('From the box');
  await Promise.all([box.waitForEvent('close'), box.getByRole('button', { name: 'Add' }).click({ noWaitAfter: true })]);

  await page.locator('[data-figure="Messages"]').click();
  await page.getByRole('article', { name: '/clear the table' }).getByLabel('Move up').click();
  await page.getByRole('article', { name: 'From the box' }).getByLabel('Edit').click();
  await page.locator('textarea:focus').fill('Edited in the panel');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: 'Edited in the panel' })).toBeVisible();

  working.release();
  await model.waitFor('STEER');
  await sentinel.kill();
  await sentinel.launch();
  await queue('While interrupted');
  const texts = [
    '/clear the table',
    '!touch pwned',
    '- a dash --verbose -h',
    long,
    'Edited in the panel',
    'While interrupted',
  ];
  expect(
    JSON.parse(await queue('--list', '--json'))
      .items.map(({ text }) => text)
      .slice(-6),
  ).toEqual(texts);

  await sentinel.value('run.reopen', { runId: id });
  const last = await model.waitFor('While interrupted');
  const turns = model.main().flatMap((request) => texts.filter((text) => newestText(request).includes(text)));
  expect(turns).toEqual(texts);
  expect(['STEER', 'REMOVED', ...texts].map((text) => timesIn(last, text))).toEqual([1, 0, 1, 1, 1, 1, 1, 1]);
  expect(await queue('--list')).toBe('The queue is empty.');
});
