import { once } from 'node:events';
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { bash, callTool, expect, newestText, say, test, until, wholeText, write } from '../support';

const occurrences = (text, part) => text.split(part).length - 1;

const commandOf = (pid) => {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
};
const pidsOf = (sandbox, pattern) => sandbox.processes().filter((pid) => pattern.test(commandOf(pid)));

/** Writes the notes whenever asked, and otherwise does what `work` says. */
function cooperate(model, project, work) {
  model.route = (request) => {
    if (request.kind !== 'main') return undefined;
    const asked = newestText(request).includes('Write handoff notes');
    return asked ? write(join(project, 'NEXT_SESSION_PROMPT.md'), `Next: the lamp (${request.at})`) : work(request);
  };
}

/** Kills the app the moment it has saved a run that matches, before any effect of that step. */
function dieAfterSaving(sentinel, pattern) {
  return sentinel.app.evaluate((_electron, source) => {
    const fs = process.getBuiltinModule('fs');
    const { writeFileSync } = fs;
    fs.writeFileSync = (path, text, options) => {
      writeFileSync(path, text, options);
      if (!String(path).endsWith('run.json.spare') || !new RegExp(source).test(text)) return;
      process.kill(process.pid, 'SIGKILL');
    };
    process.getBuiltinModule('module').syncBuiltinESMExports();
  }, pattern.source);
}

test('a handoff goes on, once, though the app is killed at each of its steps', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  cooperate(model, project, () => undefined);
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Build the lighthouse' });
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', contextPercent: 5 });

  const steps = [
    /"name": "preparing"/,
    /"sending": \{\s*"message": \{[^}]*"handoff-request"/,
    /"name": "checking"/,
    /"name": "clearing"/,
    /"sending": \{\s*"message": \{\s*"id": "handoff-continuation"/,
    /"unanswered": \[\s*\{\s*"message": \{\s*"id": "handoff-continuation"/,
  ];
  for (const step of steps) {
    const died = once(sentinel.app.process(), 'exit');
    await dieAfterSaving(sentinel, step);
    await sentinel.cli(...(step === steps[0] ? ['handoff', '--run', id] : ['resume', id]));
    await died;
    await sentinel.launch();
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'interrupted' });
  }
  await sentinel.output('resume', id);

  // The dying client may have kept the last prompt, which is then no longer the newest text.
  await expect.poll(() => wholeText(model.main().at(-1))).toContain('Next: the lamp');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', handoffs: 1, waiting: 0 });
  const conversation = wholeText(model.main().at(-1));
  expect(occurrences(conversation, '<notes')).toBe(1);
  expect(conversation).not.toContain('Write handoff notes');
  await expect.poll(() => pidsOf(sandbox, /claude/)).toHaveLength(1);
});

test('a busy run loses and repeats nothing when the app is killed at random', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  const server = callTool('Bash', { command: 'tail -f /dev/null', run_in_background: true });
  cooperate(model, project, (request) => {
    const newest = newestText(request);
    if (newest.includes('Start the server')) return server;
    return newest.includes('MISSION-') ? bash('echo working', { delayMs: 100 }) : say('Done.', { delayMs: 100 });
  });
  await sentinel.set('recovery.autoResume', true);
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Start the server', args: ['--allowedTools', 'Bash'] });
  await until(() => pidsOf(sandbox, /^tail/).length === 1, 'the server to start');

  const missions = [];
  for (const delay of fc.sample(fc.integer({ min: 0, max: 1500 }), { seed: 11, numRuns: 4, unbiased: true })) {
    await expect.poll(async () => (await sentinel.status(id)).state).toMatch(/idle|working/);
    for (let count = 0; count < 3; count++) {
      missions.push(`MISSION-${missions.length}.`);
      await sentinel.output('queue', missions.at(-1), '--run', id);
    }
    await sleep(delay);
    await sentinel.kill();
    await sentinel.launch();
  }

  await expect.poll(() => wholeText(model.main().at(-1)), { timeout: 60_000 }).toContain(missions.at(-1));
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
  expect(wholeText(model.main().at(-1)).match(/MISSION-\d+\./g)).toEqual(missions);
  await expect
    .poll(() => pidsOf(sandbox, /^tail|claude/).map(commandOf))
    .toEqual([expect.stringContaining('--resume')]);
});

test('after a kill, one click brings a run back with all that it held', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  cooperate(model, project, () => undefined);
  await sentinel.launch();
  await sentinel.set('autopilot.threshold', '150k');
  await sentinel.set('away', 'on');
  await sentinel.set('budget.all.usd', '40');
  await sentinel.output('config', 'set', 'permissions.commit', 'ask', '--project', project);
  await sentinel.output('config', 'profile', 'Harbour', '--save');
  const steps = [
    { title: 'Lay the base', status: 'done' },
    { title: 'Fit the lamp', status: 'doing' },
  ];
  model.reply(
    callTool('mcp__sentinel__milestones', { steps }),
    callTool('mcp__sentinel__decision_request', { question: 'Which colour?', options: ['Red', 'White'] }),
    bash('git push origin main'),
    say('The base is laid.'),
  );
  const id = await sentinel.open({ project, prompt: 'Build the lighthouse' });
  await model.waitFor('and I will tell you their answer');
  await sentinel.output('handoff', '--run', id);
  await model.waitFor('Next: the lamp');
  await expect.poll(async () => (await sentinel.view(id)).summary).toMatchObject({ state: 'idle', handoffs: 1 });
  await sentinel.output('budget', '--usd', '25', '--run', id);
  await sentinel.output('watch', 'in 30 days', 'Check the lamp', '--wake', 'warm', '--run', id);
  await sentinel.output('queue', 'Paint the door', '--run', id);
  const before = await sentinel.view(id);

  await sentinel.kill();
  // How test/fixtures/store-1 was made; see docs/store.md.
  const filter = (path) => !/\/(chromium|logs|control\.json|\w{8}-\w{8})$|\.spare$/.test(path);
  if (process.env.KEEP_STORE) cpSync(sandbox.sentinelHome, process.env.KEEP_STORE, { recursive: true, filter });
  await sentinel.launch();
  const home = await sentinel.page('#/home');
  await expect(home.getByText('Interrupted').first()).toBeVisible();
  await home.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(async () => (await sentinel.view(id)).process.phase).toBe('running');

  const after = await sentinel.view(id);
  for (const slice of ['queue', 'decisions', 'away', 'inbox', 'milestones', 'overrides'])
    expect(after[slice], slice).toEqual(before[slice]);
  expect(after.watchers.pending).toEqual(before.watchers.pending);
  expect(after.summary).toMatchObject({ handoffs: 1, waiting: 2, costUsd: expect.closeTo(before.summary.costUsd, 6) });

  await sentinel.output('decide', 'd1', 'White');
  await sentinel.value('watcher.wakeNow', { runId: id, watcherId: after.watchers.pending[0].id });
  const conversation = wholeText(await model.waitFor('Paint the door'));
  for (const part of ['Next: the lamp', 'Check the lamp', 'Paint the door'])
    expect(occurrences(conversation, part), part).toBe(1);
  expect(conversation).not.toContain('The base is laid.');
  await model.waitFor(/Which colour\?[^]*White/);
});

test('a crashed client, strange hooks, a full disk and a deleted folder lose nothing', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const project = sandbox.project();
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Build the lighthouse' });
  const page = await sentinel.window(id);
  await expect.poll(async () => (await sentinel.status(id)).costUsd).toBeGreaterThan(0);
  const { costUsd } = await sentinel.status(id);

  await test.step('the client is resumed in its context, with its cost', async () => {
    process.kill(pidsOf(sandbox, /claude/)[0], 'SIGKILL');
    await until(() => pidsOf(sandbox, /--resume/).length === 1, 'the client to be resumed');
    await sentinel.output('queue', 'Paint it', '--run', id);
    expect(wholeText(await model.waitFor('Paint it'))).toContain('Build the lighthouse');
    await expect.poll(async () => (await sentinel.status(id)).costUsd).toBeCloseTo(2 * costUsd, 4);
  });

  await test.step("the hook token only reports, and what it can't read is said", async () => {
    const { launchId } = (await sentinel.view(id)).process;
    const settings = JSON.parse(
      readFileSync(join(sandbox.sentinelHome, 'runs', id, launchId, 'settings.json'), 'utf8'),
    );
    const { url, headers } = settings.hooks.PreToolUse[0].hooks[0];
    const post = async (path, body) =>
      (await fetch(new URL(path, url), { method: 'POST', headers, body: JSON.stringify(body) })).status;
    expect(await post('/', { name: 'settings.set', input: { key: 'away', value: 'on' } })).toBe(404);
    expect(await post('/command', { line: 'autopilot off' })).toBe(404);
    expect(await post('/hook', { hook_event_name: 'SomethingNew' })).toBe(200);
    expect(await post('/hook', { hook_event_name: 'PreToolUse', tool_input: 7 })).toBe(500);
    await expect(page.getByText('a hook that Sentinel could not read')).toBeVisible();
    const { usage } = await sentinel.view(id);
    const { sessionId, transcript } = usage.contexts.at(-1);
    appendFileSync(transcript, '{"type":"new-kind"}\n{"type":"assistant","message":7}\n{"type":"assis\n');
    await post('/status', ['not', 'a', 'status']);
    await expect(page.getByText('a status that Sentinel could not read')).toBeVisible();
    expect(await post('/status', { session_id: sessionId, cost: 'free', context_window: [], model: 7 })).toBe(200);
    expect((await sentinel.view(id)).usage.contexts).toEqual(usage.contexts);
    expect(readFileSync(join(sandbox.sentinelHome, 'logs/sentinel.log'), 'utf8')).not.toContain(
      headers.Authorization.slice(7),
    );
  });

  await test.step('a full disk refuses what it cannot keep, and the run goes on', async () => {
    const setFull = (full) =>
      sentinel.app.evaluate((_electron, isFull) => {
        const fs = process.getBuiltinModule('fs');
        globalThis.writeFileSync ??= fs.writeFileSync;
        const refuse = () => {
          throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
        };
        fs.writeFileSync = isFull ? refuse : globalThis.writeFileSync;
        process.getBuiltinModule('module').syncBuiltinESMExports();
      }, full);
    await setFull(true);
    expect(await sentinel.cli('queue', 'Unsaved', '--run', id)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('the disk is full'),
    });
    await page.locator('.xterm').click();
    await page.keyboard.type('Still here');
    await expect.poll(() => sentinel.screen(id)).toContain('Still here');
    await page.keyboard.press('Enter');
    expect(wholeText(await model.waitFor('Still here'))).not.toContain('Unsaved');
    await expect
      .poll(() => sentinel.cli('doctor'))
      .toMatchObject({ code: 1, stdout: expect.stringContaining('goes on unsaved') });
    await setFull(false);
    await expect
      .poll(() => sentinel.cli('doctor'))
      .toMatchObject({ code: 0, stdout: expect.not.stringContaining('goes on unsaved') });
    expect(readFileSync(join(sandbox.sentinelHome, 'runs', id, 'journal.jsonl'), 'utf8')).toContain('Still here');
  });

  await test.step('a clock that is set back and a deleted folder are named, and the run is kept', async () => {
    await sentinel.app.evaluate(() => {
      const { now } = Date;
      Date.now = () => now() - 3_600_000;
    });
    await sentinel.output('queue', 'An hour earlier', '--run', id);
    await model.waitFor('An hour earlier');
    rmSync(project, { recursive: true });
    await expect(page.getByText(`The folder ${project} is gone`)).toBeVisible();
    await expect.poll(() => sentinel.output('doctor')).toContain('The clock went back by 1h');
    await sentinel.output('stop', '--run', id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'exited' });
    expect(await sentinel.cli('resume', id)).toMatchObject({
      code: 1,
      stderr: `sentinel: There is no folder at ${project}.\n`,
    });
    await expect
      .poll(() => readdirSync(join(sandbox.sentinelHome, 'runs', id)).toSorted())
      .toEqual(['journal.jsonl', 'run.json', 'run.json.spare']);
  });
});
