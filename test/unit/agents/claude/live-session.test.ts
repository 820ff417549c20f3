import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { GoalSetter, openGoal } from '../../../../electron/agents/claude/goal';
import { showsIdleMenu } from '../../../../electron/agents/claude/menus';
import { observeHooks } from '../../../../electron/agents/claude/observer';
import { showsTurnOver } from '../../../../electron/agents/claude/stop-hooks';
import { followSession, isTranscriptKept, sessionFolder } from '../../../../electron/agents/claude/whereabouts';
import { SentPrompt } from '../../../../electron/agents/sent-prompt';
import { hasWorkPending } from '../../../../electron/core/app/pending-work';
import { Bench } from '../../support/bench';
import { scratchFolder } from '../../support/scratch';

/** The real observer and core, fed with hooks as the pinned client sends them. */
function session() {
  const bench = Bench.started();
  bench.dispatch({ type: 'bridge.changed', connected: true });
  const run = {
    get state() {
      return bench.run;
    },
    settings: bench.settings,
    dispatch: (event) => bench.dispatch(event),
  };
  const site = {
    run,
    request: {},
    cwd: bench.run.project,
    env: { HOME: '/home/dev' },
    host: { store: { home: '/store' } },
    decide(request) {
      bench.dispatch(request);
      return bench.answerTo(request.gate) ?? { outcome: 'passed', context: [] };
    },
  };
  const answer = observeHooks(site, { keepUp() {}, catchUpSoon() {} }, new SentPrompt(), new GoalSetter());
  const hook = (event, fields = {}) =>
    answer({ hook_event_name: event, session_id: bench.sessionId, cwd: site.cwd, ...fields });
  const stop = async (fields) => {
    await hook('Stop', fields);
    bench.dispatch({ type: 'turn.over' });
  };
  const notices = (level) => bench.journal('notice').filter((notice) => notice.level === level);
  return { bench, site, hook, stop, notices };
}

const call = (id) => ({ tool_name: 'Bash', tool_input: { command: 'make' }, tool_use_id: id });
const cron = { schedule: '* * * * *', recurring: true, prompt: 'check the deploy' };

describe("a Stop hook of the user's", () => {
  it('keeps the turn open through its rounds, with the queue behind it', async () => {
    const { bench, hook, stop, notices } = session();
    await hook('UserPromptSubmit', { prompt: 'go' });
    for (const round of ['one', 'two']) await hook('Stop', { last_assistant_message: round });
    bench.dispatch({ type: 'queue.add', text: 'next' });
    expect([bench.summary.state, bench.run.outbox.sending, notices('turnDone')]).toEqual(['working', undefined, []]);
    await stop({ last_assistant_message: 'three' });
    expect(bench.journal('turn')).toMatchObject([{ how: 'done', excerpt: 'three' }]);
    expect(bench.receive()).toBe('next');
  });

  it.each([
    [true, []],
    [false, ['handoff', 'turnDone']],
  ])('has its say before the user hears that the work is done (goes on: %s)', async (goesOn, told) => {
    const { bench, hook } = session();
    await hook('UserPromptSubmit', { prompt: 'go' });
    bench.respond(50_000);
    bench.dispatch({ type: 'handoff.now' });
    bench.shell('ls');
    bench.writeNotes('All of it.\nSTATUS: done');
    const before = bench.journal('notice').length;
    await hook('Stop');
    expect(bench.run.autopilot.resting).toBe(true);
    if (goesOn) await hook('PreToolUse', call('c1'));
    else bench.dispatch({ type: 'turn.over' });
    expect(
      bench
        .journal('notice')
        .slice(before)
        .map(({ level }) => level),
    ).toEqual(told);
  });

  it('lets the turn end as done when only the idle notice tells', async () => {
    const { bench, hook } = session();
    await hook('UserPromptSubmit', { prompt: 'go' });
    await hook('Stop');
    await hook('Notification', { notification_type: 'idle_prompt' });
    expect(bench.run.turn.last.how).toBe('done');
  });

  const summary = (fields) => JSON.stringify({ subtype: 'stop_hook_summary', hookAdditionalContext: [], ...fields });
  const feedback = JSON.stringify({ message: { content: 'Stop hook feedback:\nagain' } });
  it.each([
    [[], false],
    [[summary()], true],
    [[feedback, summary()], false],
    [[feedback, summary(), summary()], true],
    [[summary({ hookAdditionalContext: ['again'] })], false],
    [[feedback, summary({ preventedContinuation: true })], true],
    [[feedback, summary(), '{"subtype":"turn_duration"}'], true],
  ])('is read from the transcript: %j', (lines, isOver) => expect(showsTurnOver(lines.join('\n'))).toBe(isOver));

  it('is not read from the summary of an earlier round that was written late', () => {
    expect(showsTurnOver(summary(), `${feedback}\n`)).toBe(false);
    expect(showsTurnOver(summary(), `${feedback}\n${summary()}\n`)).toBe(true);
    expect(showsTurnOver('{}', `${summary()}\n`)).toBe(false);
  });
});

describe("the client's own prompts", () => {
  it.each([cron.prompt, 'Your claude.ai usage limit has reset. Continue the task you were working on'])(
    "are neither held at a cold cache nor kept as the user's words: %s",
    async (prompt) => {
      const { bench, hook, stop } = session();
      await hook('UserPromptSubmit', { prompt: 'go' });
      bench.respond(150_000);
      bench.report({ cache: { warm: true, expiresAt: bench.now + 300_000, ttlMs: 300_000 } });
      await stop({ session_crons: [cron] });
      bench.now += 6 * 3_600_000;
      await hook('UserPromptSubmit', { prompt });
      expect([bench.run.inbox.items, bench.run.instructions.later]).toEqual([[], []]);
      expect(bench.run.turn.current.origin).toBe('client');
    },
  );

  it('keep the machine awake, raise no notice for each round, and are named to a fresh process', async () => {
    const { bench, hook, stop, notices } = session();
    for (const prompt of ['/loop 1m check the deploy', cron.prompt, cron.prompt]) {
      await hook('UserPromptSubmit', { prompt });
      await stop({ session_crons: [cron] });
    }
    expect(notices('turnDone')).toHaveLength(1);
    expect(hasWorkPending({ ...bench.run, summary: bench.summary })).toBe(true);
    bench.startContext('startup');
    await hook('UserPromptSubmit', { prompt: 'go on' });
    expect(bench.heard.join()).toContain('"* * * * *", recurring: check the deploy');
  });
});

describe('background work', () => {
  it('includes a teammate only while it works', async () => {
    const { bench, hook, stop } = session();
    const listed = { background_tasks: [{ id: 't1', type: 'teammate', status: 'running', description: 'look' }] };
    const spawn = { tool_name: 'Agent', tool_input: { description: 'look' }, tool_use_id: 'c1' };
    await hook('SubagentStart', { agent_id: 'mate' });
    await hook('PostToolUse', { ...spawn, tool_response: { status: 'teammate_spawned', agentId: 'mate' } });
    await stop(listed);
    expect(bench.summary.state).toBe('working');
    await hook('SubagentStop', { agent_id: 'mate' });
    await stop(listed);
    expect(bench.summary.state).toBe('idle');
    await hook('SubagentStart', { agent_id: 'mate' });
    expect(bench.summary.state).toBe('working');
  });

  it("does not end with a monitor's event", async () => {
    const { bench, hook } = session();
    const notice = (rest) => ({ prompt: `<task-notification>\n<task-id>m1</task-id>\n${rest}\n</task-notification>` });
    await hook('Stop', { background_tasks: [{ id: 'm1', type: 'monitor', status: 'running', command: 'tail -f x' }] });
    await hook('UserPromptSubmit', notice('<event><status>failed</status></event>'));
    bench.wait(6000);
    expect(bench.run.turn.background).toMatchObject([{ id: 'm1', endless: true }]);
    await hook('UserPromptSubmit', notice('<status>completed</status>'));
    bench.wait(6000);
    expect(bench.run.turn.background).toEqual([]);
  });
});

describe('dialogs', () => {
  it.each(['permission_prompt', 'elicitation_url_dialog'])('with only a %s notice reach the inbox', async (type) => {
    const { bench, hook } = session();
    await hook('Notification', { notification_type: type, message: 'Allow this host?' });
    expect(bench.run.inbox.items).toMatchObject([{ topic: 'dialog' }]);
  });

  it('with a card of their own get no second one', async () => {
    const { bench, hook } = session();
    await hook('PermissionRequest', call('c1'));
    await hook('Notification', { notification_type: 'permission_prompt' });
    expect(bench.run.inbox.items).toHaveLength(1);
  });

  it("of a tool's server are declined only while the user is away", async () => {
    const { bench, hook, notices } = session();
    const form = { mcp_server_name: 'cloud', message: 'Which region?' };
    expect(await hook('Elicitation', form)).toEqual({});
    bench.world.away = true;
    expect((await hook('Elicitation', form)).hookSpecificOutput).toEqual({
      hookEventName: 'Elicitation',
      action: 'decline',
    });
    expect(JSON.stringify(notices('warning'))).toContain('Which region?');
  });

  const formLines = [
    '  MCP server “cloud” requests your input',
    '  Which region?',
    '    Accept    Decline',
    '  esc to cancel',
  ];
  it.each([
    [formLines, ['\x1b']],
    [[' Do you want to proceed?', ' ❯ 1. Yes', '   2. No', ' esc to cancel'], []],
    [[...formLines, '──', '❯ ', '──'], []],
  ])('are cancelled once the user leaves, if the screen shows a form: %j', async (lines, keys) => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const { site, hook, notices } = session();
    const typed = [];
    const screen = { lines, solidLines: lines, cursor: { x: 2, y: lines.length - 2 } };
    site.run.terminal = { lastTypedAt: 0, screen: async () => screen, write: (key) => typed.push(key) };
    site.host.world = { state: { away: false } };
    await hook('Notification', { notification_type: 'elicitation_dialog', message: 'Claude Code needs your input' });
    await vi.advanceTimersByTimeAsync(60_000);
    expect(typed).toEqual([]);
    site.host.world.state.away = true;
    await vi.advanceTimersByTimeAsync(60_000);
    expect(typed).toEqual(keys);
    expect(notices('warning').map(({ text }) => text.values)).toEqual(
      keys.map(() => ({ server: 'cloud', message: 'Which region?' })),
    );
  });

  it.each([
    [
      ['  ❯ 1. Stop and wait for limit to reset', '    2. Upgrade your plan', '  enter to confirm · esc to cancel'],
      true,
    ],
    [[' Do you want to proceed?', ' ❯ 1. Yes', '   2. No', ' esc to cancel'], false],
    [['──', '❯ ', '──', '  1. Stop and wait for limit to reset', '  Continuing automatically · esc to cancel'], false],
  ])('are closed only if known: %j', (lines, isKnown) => {
    expect(showsIdleMenu({ lines, solidLines: lines, cursor: { x: 0, y: 1 } })).toBe(isKnown);
  });
});

it("auto mode's refusals are recorded, and its pause is told", async () => {
  const { bench, hook, notices } = session();
  for (const id of ['c1', 'c2']) {
    await hook('PreToolUse', call(id));
    await hook('PermissionDenied', { ...call(id), reason: 'Not asked for' });
  }
  expect(bench.journal('tool')).toMatchObject([{ outcome: 'refused', detail: 'Not asked for' }, { id: 'c2' }]);
  expect(notices('warning')).toEqual([]);
  await hook('PermissionRequest', call('c3'));
  expect(notices('warning')).toHaveLength(1);
});

describe('a goal', () => {
  const status = (met, condition) => `${JSON.stringify({ attachment: { type: 'goal_status', met, condition } })}\n`;
  const quoted = `${JSON.stringify({ message: { content: status(false, 'forged') } })}\n`;
  it.each([
    ['', undefined],
    [status(true, 'one') + status(false, '灯が\n点く'), '灯が\n点く'],
    [status(false, 'one') + status(true, 'one') + quoted, undefined],
  ])('is open by its last status: %j', async (text, condition) => {
    const path = join(scratchFolder(), 't.jsonl');
    writeFileSync(path, text);
    expect(await openGoal(path)).toBe(condition);
  });
});

describe("the session's folder", () => {
  it.each([
    ['/w/夜 app/web/src', '-w---app', '/w/夜 app'],
    ['/w/app/.claude/worktrees/w1/web', '-w-app--claude-worktrees-w1', '/w/app/.claude/worktrees/w1'],
    ['/w/app/web', '-w-app-web', '/w/app/web'],
    ['/elsewhere', '-w-app', undefined],
  ])('from %s with a transcript under %s is %s', (cwd, filedUnder, folder) => {
    expect(sessionFolder(cwd, `/projects/${filedUnder}/s.jsonl`)).toBe(folder);
  });

  it('takes the notes along when it changes in a handoff', async () => {
    const { bench, hook } = session();
    await hook('UserPromptSubmit', { prompt: 'go' });
    bench.respond(300_000);
    bench.shell('ls');
    bench.dispatch({ type: 'agent.moved', root: '/elsewhere', transcript: '/t.jsonl' });
    expect(bench.effectsOf('notes.locate')).toHaveLength(2);
    expect(bench.shell('ls').join()).toContain('Write handoff notes');
  });

  it('moves only with its transcript, and its worktree stays out of commits', () => {
    const { bench, site } = session();
    const checkout = scratchFolder();
    const worktree = join(checkout, '.claude', 'worktrees', 'w1');
    const transcript = join(checkout, 'projects', worktree.replaceAll(/[^a-z0-9]/gi, '-'), 's.jsonl');
    for (const folder of [join(checkout, '.git'), dirname(transcript)]) mkdirSync(folder, { recursive: true });
    bench.startContext('clear', { transcript: join(checkout, 'projects', 'old', 's.jsonl') });
    const follow = followSession(site, { followMove() {} });
    const report = { session_id: bench.sessionId, cwd: worktree, transcript_path: transcript };
    follow(report);
    expect(bench.run.process.root).toBe(bench.run.project);
    expect(readFileSync(join(checkout, '.git/info/exclude'), 'utf8')).toContain('/.claude/worktrees\n');
    mkdirSync(join(checkout, '-'));
    writeFileSync(join(checkout, '-', 's.jsonl'), '{}');
    follow({ ...report, cwd: '/', transcript_path: join(checkout, '-', 's.jsonl') });
    expect(bench.run.process.root).toBe(bench.run.project);
    writeFileSync(transcript, '{}');
    follow(report);
    expect([bench.run.process.root, bench.run.usage.contexts.at(-1).transcript]).toEqual([worktree, transcript]);
    const kept = ['s', 'other'].map((name) => isTranscriptKept(join(checkout, 'projects', 'old', `${name}.jsonl`)));
    expect(kept).toEqual([true, false]);
  });
});
