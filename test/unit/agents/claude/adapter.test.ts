import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asPlainText } from '@core/prompts/turn';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clientArguments } from '../../../../electron/agents/claude/arguments';
import { hookAnswer, parseHook } from '../../../../electron/agents/claude/hooks';
import { shellPath } from '../../../../electron/agents/claude/launch-files';
import { readPromptBox } from '../../../../electron/agents/claude/prompt-box';
import { statusPayload, statusReport } from '../../../../electron/agents/claude/status-line';
import { toolCall } from '../../../../electron/agents/claude/tools';
import { TranscriptFollower, transcriptHolds } from '../../../../electron/agents/claude/transcript';
import { usableWindow } from '../../../../electron/agents/claude/windows';
import { scratchFolder } from '../../support/scratch';

describe('the status line', () => {
  it.each([
    [1e6, 101_000, 25, 400_000],
    [1e6, 101_000, 51, 200_000],
    [1e6, 301_000, 30, 1e6],
    [200_000, 21_000, 11, 200_000],
    [1e6, 0, undefined, 400_000],
  ])('of a %d window with %d tokens at %s percent means %d usable', (size, tokens, percent, usable) => {
    expect(usableWindow(size, undefined, tokens, percent)).toBe(usable);
  });

  it('leaves unknown what is absent or malformed, and keeps the rest', () => {
    const payload = statusPayload.parse({
      session_id: 's',
      context_window: { total_input_tokens: 0, context_window_size: 200_000, used_percentage: null },
      prompt_cache: 'warm',
      rate_limits: { five_hour: { used_percentage: 12, resets_at: 100 }, seven_day: null },
    });
    expect(statusReport(payload)).toEqual({
      sessionId: 's',
      window: 200_000,
      plan: { fiveHour: { percent: 12, resetsAt: 100_000 } },
    });
  });
});

describe('the transcript', () => {
  const response = (id, tokens, more) =>
    JSON.stringify({
      type: 'assistant',
      message: { id, model: 'm', content: '灯', usage: { input_tokens: tokens } },
      ...more,
    });

  it('gives each response once, however its bytes arrive', () => {
    const path = join(scratchFolder(), 't.jsonl');
    const lines = [
      response('a', 1),
      response('a', 1),
      '{"type":"assistant",',
      response('s', 9, { isSidechain: true }),
      response('e', 0),
      response('b', 2),
    ];
    const bytes = Buffer.from(`${lines.join('\n')}\n`);
    fc.assert(
      fc.property(fc.array(fc.nat(bytes.length), { maxLength: 30 }), (cuts) => {
        writeFileSync(path, '');
        const follower = new TranscriptFollower(path);
        const seen = [...cuts.toSorted((a, b) => a - b), bytes.length].flatMap((end, index, ends) => {
          appendFileSync(path, bytes.subarray(ends[index - 1] ?? 0, end));
          return follower.newResponses();
        });
        expect(seen.map(({ id }) => id)).toEqual(['a', 'b']);
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it('tells a message that arrived from the same words said earlier', () => {
    const path = join(scratchFolder(), 't.jsonl');
    writeFileSync(
      path,
      JSON.stringify({ type: 'user', timestamp: new Date(5000).toISOString(), message: { content: 'run "it"\nnow' } }),
    );
    expect([4000, 6000].map((since) => transcriptHolds(path, 'run "it"\nnow', since))).toEqual([true, false]);
  });
});

describe('hooks', () => {
  it('pass over an unknown event, and fail on a tool call that cannot be read', () => {
    expect(parseHook({ hook_event_name: 'SomethingNew' })).toBeUndefined();
    expect(() => parseHook({ hook_event_name: 'PreToolUse', session_id: 's', cwd: '/' })).toThrow('tool_name');
  });

  it.each([
    ['passed', undefined],
    ['allowed', 'allow'],
    ['denied', 'deny'],
    ['abandoned', 'deny'],
  ])('answer a call that is %s with %s', (outcome, decision) => {
    expect(hookAnswer('PreToolUse', { outcome, context: [] }).hookSpecificOutput?.permissionDecision).toBe(decision);
  });

  it('cover the PowerShell tool', () => {
    expect(toolCall('1', 'PowerShell', { command: 'ls' }, 'C:\\p').action).toMatchObject({
      kind: 'shell',
      dialect: 'powershell',
    });
  });

  it('name a path so that every shell keeps it whole', () => {
    expect(shellPath('C:\\Users\\A B\\curl.conf', 'win32')).toBe('"C:/Users/A B/curl.conf"');
    expect(shellPath("/a's $HOME", 'linux')).toBe(`'/a'\\''s $HOME'`);
  });
});

it('does not pick a conversation or make a worktree again on a relaunch', () => {
  const args = ['first prompt', '--continue', '--worktree=w1', '--model', 'opus', '--add-dir', '/x'];
  const launch = { options: { worktree: true }, args, isFirst: false, runId: 'r', model: 'haiku', resume: 'id' };
  expect(clientArguments(launch)).toEqual(['--add-dir', '/x', '--model', 'haiku', '--resume', 'id']);
});

it.each(['!rm x', '/clear', ' /cle'])('keeps %j from running as a command', (text) =>
  expect(asPlainText(text)).toBe(`Message: ${text}`),
);

describe('the prompt box', () => {
  const rule = '─'.repeat(20);
  const read = (lines, y, solidLines = lines) => readPromptBox({ lines, solidLines, cursor: { x: 2, y } });

  it('tells a draft from a placeholder', () => {
    const lines = [rule, '❯ Try this', rule];
    expect([read(lines, 1), read(lines, 1, [rule, '❯', rule])]).toEqual([{ draft: 'Try this' }, { draft: '' }]);
  });

  it.each([
    ['a menu', [rule, '❯ 1. Upgrade', '  2. Wait', rule], 1],
    ['shell mode', [rule, '! ls', rule], 1],
    ['a dialog behind a draft', ['Send or clear your message to answer', rule, '❯ half', rule], 2],
    ['a cursor elsewhere', [rule, '❯', rule, 'Search:'], 3],
  ])('is not %s', (_name, lines, y) => expect(read(lines, y)).toBeUndefined());
});
