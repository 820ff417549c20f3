import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, callTool, expect, httpError, newestText, say, test, until, wholeText, write } from '../support';

const args = ['--allowedTools', 'Bash', 'Write'];

const commandOf = (pid) => {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
};
const pidsOf = (sandbox, pattern) => sandbox.processes().filter((pid) => pattern.test(commandOf(pid)));
const inBackground = (command) => callTool('Bash', { command, run_in_background: true });

test('a silent run is woken, a frozen one restarted, and its detached job spared', async ({
  sentinel,
  sandbox,
  model,
}) => {
  await sentinel.set('recovery.silentMinutes', '0.05');
  await sentinel.launch();
  model.reply(
    bash('setsid nohup sleep 601 >/dev/null 2>&1 & nohup sleep 602 >/dev/null 2>&1 &'),
    inBackground('for step in $(seq 16); do echo "step $step"; sleep 0.3; done'),
    say('Building.'),
    inBackground('sleep 603; echo ready'),
    say('Waiting.', { delayMs: 4500 }),
    bash('sleep 604'),
  );
  const id = await sentinel.open({ prompt: 'Build the lighthouse', args });

  await test.step('a build that prints and long thinking are left alone, and a wait without end is not', async () => {
    expect(newestText(await model.waitFor('no progress'))).toContain('sleep 603');
    expect(model.main()).toHaveLength(6);
  });

  await test.step('a frozen client carries on in a new process', async () => {
    await until(() => pidsOf(sandbox, /^sleep 604/).length === 1, 'the command to start');
    process.kill(pidsOf(sandbox, /--mcp-config/)[0], 'SIGSTOP');
    await model.waitFor('has been resumed');
    await sentinel.output('queue', 'Paint it', '--run', id);
    const conversation = wholeText(await model.waitFor('Paint it'));
    expect(conversation).toMatch(/ended with it[^]*sleep 603[^]*sleep 604[^]*left them running:(\n- sleep 60[12]){2}/);
    expect(
      pidsOf(sandbox, /^sleep/)
        .map(commandOf)
        .toSorted(),
    ).toEqual(['sleep 601 ', 'sleep 602 ']);
    expect(await sentinel.output('report')).toMatch(/woke the agent[^]*frozen[^]*sleep 604[^]*left running/);
  });

  await test.step('a dialog is shown to the user, and nothing is typed into it', async () => {
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
    const page = await sentinel.window(id);
    await page.locator('.xterm').click();
    await page.keyboard.type('/theme');
    await expect.poll(() => sentinel.screen(id)).toContain('❯ /theme');
    await page.keyboard.press('Enter');
    await expect.poll(() => sentinel.screen(id)).toContain('Dark mode');
    await sentinel.output('queue', 'Light it', '--run', id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'needs-you' });
    expect(await sentinel.cli('doctor')).toMatchObject({ code: 1, stdout: expect.stringContaining('stuck: Theme') });
    expect(await sentinel.screen(id)).toContain('Dark mode');
    // A click could choose an option, and Esc would then interrupt the turn that follows.
    await page.locator('.xterm textarea').press('Escape');
    await model.waitFor('Light it');
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', waiting: 0 });
  });

  await test.step('a crash spares the jobs too, and a stop ends them', async () => {
    process.kill(pidsOf(sandbox, /--mcp-config/)[0], 'SIGKILL');
    await expect.poll(async () => (await sentinel.output('report')).match(/left running/g)).toHaveLength(2);
    await until(() => pidsOf(sandbox, /--mcp-config/).length === 1, 'the client to be resumed');
    expect(pidsOf(sandbox, /^sleep/)).toHaveLength(2);
    await sentinel.output('stop', '--run', id);
    await expect.poll(() => sentinel.output('report')).toMatch(/Ended with the agent's process: sleep 60[12]/);
    expect(pidsOf(sandbox, /^sleep/)).toEqual([]);
  });
});

test('a refused context is left behind, and eight subagents keep to their budget', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const project = sandbox.project();
  const refusal = httpError(
    400,
    'invalid_request_error',
    'messages.4: `tool_use` ids were found without `tool_result` blocks immediately after',
  );
  await sentinel.set('away', 'on');
  await sentinel.set('budget.usd', '3');
  await sentinel.set('budget.action', 'finish');
  await sentinel.launch();
  model.reply(bash('echo POISON > lamp.txt'));
  model.route = (request) => {
    const text = wholeText(request);
    if (text.includes('POISON')) return refusal;
    return /time to try again|taking over/.test(text) ? undefined : say('No.', { stopReason: 'refusal' });
  };
  const id = await sentinel.open({ project, prompt: 'Build the lighthouse. Commit each part.', args });

  const fresh = wholeText(await model.waitFor('could not write notes'));
  expect(fresh).toContain('Build the lighthouse. Commit each part.');
  expect(fresh).toContain('- lamp.txt');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', waiting: 0, handoffs: 1 });
  expect(await sentinel.output('report')).toMatch(/(tried once more[^]*){2}started a fresh one/);

  const costly = { usage: { output_tokens: 2000 }, delayMs: 200 };
  const dig = (n) => ({ name: 'Agent', input: { description: `Dig ${n}`, prompt: `Dig ${n}` } });
  model.route = (request) => {
    const newest = newestText(request);
    if (request.kind === 'subagent') return newest.includes('budget') ? say('Dug.', costly) : bash('echo dig', costly);
    if (request.kind !== 'main') return undefined;
    if (newest.includes('Dig eight wells')) return { tools: [1, 2, 3, 4, 5, 6, 7, 8].map(dig), ...costly };
    const notes = /Write handoff notes to (\S+),/.exec(newest)?.[1];
    return notes ? write(notes, 'Half dug.\nSTATUS: continue', costly) : say('ok', costly);
  };
  await sentinel.output('queue', 'Dig eight wells', '--run', id);
  await expect.poll(() => sentinel.status(id), { timeout: 60_000 }).toMatchObject({ state: 'paused' });
  const { costUsd } = await sentinel.status(id);
  expect(costUsd).toBeLessThanOrEqual(3.3);
  expect(costUsd).toBeGreaterThan(2.4);
  expect(readFileSync(join(project, 'NEXT_SESSION_PROMPT.md'), 'utf8')).toContain('Half dug.');
});
