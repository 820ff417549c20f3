import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, expect, held, say, test } from '../support';

const pass = (type: string, tokens: number) => ({
  type,
  input_tokens: tokens,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
  output_tokens: 20,
});
const advised = (tokens: number) => ({
  input_tokens: 2 * tokens - 1000,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
  iterations: [pass('message', tokens - 1000), pass('advisor_message', 70_000), pass('message', tokens)],
});

test('settings change without the app; a slip in them stops a start; a night shows no secret', async ({
  sentinel,
  sandbox,
  model,
  desktop,
}) => {
  const values = {
    'budget.usd': 50,
    'budget.hours': 9,
    'budget.all.usd': 90,
    'load.heavyJobs': 4,
    'subagents.limit': 3,
  };
  const mod = { 'settings.v1': { autopilot: { thresholdPercent: 55 } } };
  sandbox.write('home/.claude/plugins/store/project-sentinel_1.json', JSON.stringify(mod));
  await Promise.all([
    ...Object.entries(values).map(([key, value]) => sentinel.set(key, value)),
    sentinel.output('config', 'import-mod'),
    sentinel.set('away', 'on'),
  ]);
  const file = join(sandbox.sentinelHome, 'settings.json');
  const good = readFileSync(file, 'utf8');
  expect(JSON.parse(good).all).toMatchObject({ 'autopilot.threshold': '55%', away: 'on', ...values });
  expect(existsSync(join(sandbox.sentinelHome, 'control.json'))).toBe(false);

  await sentinel.launch();
  const project = sandbox.project();
  sandbox.write(file, good.replace(/("format": \d+),/, '$1'));
  const [refused, doctor] = await Promise.all([sentinel.cli('open', project), sentinel.cli('doctor')]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/No run starts.* at 3:3/) });
  expect(doctor.code).toBe(1);
  await desktop.notification('No run starts');
  sandbox.write(file, good);

  // Neither command can do harm: the project has no remote, and the guard files the push.
  const secret = 'Zq7xW2mK9pL4';
  const last = held(say(`Stuck on DB_PASSWORD=${secret}`, { usage: advised(153_000) }));
  model.reply(
    bash(`echo "password: ${secret}"; exit 1`, { tokens: 30_000 }),
    bash(`git push file://me:${secret}@nowhere/repo.git`, { usage: advised(152_000) }),
    last,
  );
  const id = await sentinel.open({
    project,
    prompt: 'Ship it',
    model: 'claude-opus-4-6[1m]',
    args: ['--allowedTools', 'Bash'],
  });
  await last.requested();
  await expect.poll(async () => (await sentinel.view(id)).usage.tokens).toBe(152_000);
  last.release();
  await desktop.notification('me:[hidden]@nowhere');
  await desktop.notification('Stuck on DB_PASSWORD=[hidden]');
  await expect((await sentinel.window(id)).getByText(`me:${secret}@nowhere`).first()).toBeVisible();

  const { usage, autopilot } = await sentinel.view(id);
  expect([usage.tokens, autopilot.handoff]).toEqual([153_000, undefined]);
  const [report, verdict] = await Promise.all([
    sentinel.output('report', '--json'),
    sentinel.output('check', '--transcript', usage.contexts[0]?.transcript ?? '', '--window', '200k'),
  ]);
  expect(verdict).toBe('STATUS_OK');
  const journal = readFileSync(join(sandbox.sentinelHome, 'runs', id, 'journal.jsonl'), 'utf8');
  for (const text of [report, journal, JSON.stringify(await desktop.notifications())]) {
    expect(text).toContain('[hidden]');
    expect(text).not.toContain(secret);
  }
  const entries = journal.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
  const readings = entries.filter(({ kind }) => kind === 'reading').map(({ tokens }) => tokens);
  expect([...new Set(readings)]).toEqual([30_000, 152_000, 153_000]);
});
