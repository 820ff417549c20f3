import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { clientArguments, takeOption } from '../../../../electron/agents/claude/arguments';
import { writeLaunchFiles } from '../../../../electron/agents/claude/launch-files';
import { LaunchWatch, modeInFooter } from '../../../../electron/agents/claude/launch-watch';
import { minimumVersion } from '../../../../electron/agents/claude/program';
import { refusalIn } from '../../../../electron/agents/claude/refusals';
import { statusLineShell } from '../../../../electron/agents/claude/user-status-line';
import { modelWindow } from '../../../../electron/agents/claude/windows';
import { approvalMode } from '../../../../electron/agents/gemini/permissions';
import { Bench } from '../../support/bench';
import { scratchFolder } from '../../support/scratch';

const again = (args, more = {}) => clientArguments({ options: {}, args, isFirst: false, runId: 'r', ...more });

it('asks for the version that the tests run', () => {
  const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(minimumVersion).toBe(devDependencies['@anthropic-ai/claude-code']);
});

describe('a relaunch', () => {
  it.each([
    ['--effort high migrate', '--effort high'],
    ['--verbose migrate --add-dir a b', '--verbose --add-dir a b'],
    ['--from-pr 12 --teleport --chrome', '--chrome'],
    ['-wfix --tmux -c migrate', ''],
    ['--add-dir=a migrate', '--add-dir=a'],
    ['--append-system-prompt -c --new-option value', '--append-system-prompt -c --new-option value'],
    ['--tools a -- --migrate', '--tools a'],
  ])('of %s keeps "%s"', (args, kept) => expect(again(args.split(' ')).join(' ')).toBe(kept));

  it('drops the prompt wherever it stood', () => {
    const options = [['--verbose'], ['--model', 'opus'], ['--effort=low'], ['-n', 'night'], ['--ide']];
    const orders = fc.shuffledSubarray([...options, ['PROMPT']], { minLength: 6 });
    const holds = (order) => {
      const args = takeOption(order.flat(), ['--settings']).rest;
      expect(again(args)).toEqual(order.flat().filter((word) => word !== 'PROMPT'));
      expect(again(args, { isFirst: true })[0]).toBe('PROMPT');
    };
    fc.assert(fc.property(orders, holds), { seed: 1 });
  });

  it('is in the last mode, from which a run that began unchecked can go back', () => {
    expect(again(['--permission-mode=plan'], { mode: 'auto' })).toEqual(['--permission-mode', 'auto']);
    expect(again(['--dangerously-skip-permissions'], { mode: 'manual' }).join(' ')).toBe(
      '--allow-dangerously-skip-permissions --permission-mode manual',
    );
    expect(approvalMode({ args: [] }, 'auto')).toBe('auto_edit');
    expect(approvalMode({ args: ['--dangerously-skip-permissions'] }, 'manual')).toBe('default');
  });
});

describe('the launch files', () => {
  function launch(settings = {}, process = {}) {
    const bench = Bench.started(settings);
    const folder = scratchFolder();
    const host = { listener: { url: 'http://127.0.0.1:1', socket: 's' }, tools: [{ name: 'milestones' }] };
    const run = { settings: bench.settings, state: { project: folder, process: { ...bench.run.process, ...process } } };
    const site = { host, run, folder, cwd: folder, env: { CLAUDE_CONFIG_DIR: folder } };
    const args = writeLaunchFiles(site, { hooks: 'a', bridge: 'b' }, {}, {});
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    return { args, settings: JSON.parse(read('settings.json')), prompt: read('system-prompt.md') };
  }

  it('turn early compaction off only where Sentinel hands off', () => {
    expect(launch().settings).toMatchObject({ idleCompaction: false, precomputeCompactionEnabled: false });
    expect(launch({ 'autopilot.enabled': false }).settings).not.toHaveProperty('idleCompaction');
  });

  it('leave out what a policy refuses, and promise the model no tool that it lacks', () => {
    const { args, prompt } = launch({}, { refusals: ['managed-mcp'] });
    expect([args.includes('--mcp-config'), args.includes('--plugin-dir')]).toEqual([false, true]);
    expect(prompt).not.toContain('milestones');
    expect(launch().prompt).toContain('milestones');
  });

  it('name a prompt file that is missing', () => {
    const options = { args: ['--append-system-prompt-file', 'gone.md'] };
    expect(() => launch({}, { options })).toThrow(/gone\.md/);
  });
});

it('reads a refusal across a broken line, and only once', () => {
  const lines = ['You cannot dynamically configure MCP servers when an enterp', 'rise MCP config is present'];
  expect([refusalIn(lines), refusalIn(lines, ['managed-mcp'])]).toEqual(['managed-mcp', undefined]);
});

it("takes the mode from the footer, and from nobody's text above it", () => {
  expect(modeInFooter(['❯', "  ⏵⏵ don't ask on (shift+tab to cycle)", ''])).toBe('dontAsk');
  expect(modeInFooter(['⏵⏵ bypass permissions on', 'Esc to cancel'])).toBeUndefined();
});

it('warns of a status line that never runs', () => {
  vi.useFakeTimers();
  const bench = Bench.started();
  const watch = new LaunchWatch(
    { state: bench.run, dispatch: (event) => bench.dispatch(event) },
    { catchUp() {} },
    300_000,
  );
  watch.hook({ hook_event_name: 'Stop', session_id: bench.sessionId, context_window: { context_window_size: 1e6 } });
  vi.runAllTimers();
  vi.useRealTimers();
  expect(bench.run.usage.window).toBe(300_000);
  expect(JSON.stringify(bench.run.notices.warnings)).toContain('status line');
});

it.each([
  ['sonnet', {}, 1e6],
  ['claude-sonnet-5-6', { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }, 200_000],
  ['haiku', { CLAUDE_CODE_USE_BEDROCK: '1' }, undefined],
  ['us.anthropic.claude-opus-5-6', { CLAUDE_CODE_USE_BEDROCK: '1' }, 1e6],
  ['opus', { ANTHROPIC_DEFAULT_OPUS_MODEL: 'claude-opus-4-6' }, 200_000],
])('the window of %s under %j is %s', (model, env, size) => expect(modelWindow(model, env)).toBe(size));

it('runs a status line on Windows in Git Bash, or else in PowerShell', () => {
  const files = { git: 'C:\\Git\\cmd\\git.exe', 'C:\\Git\\bin\\bash.exe': 'found' };
  expect(statusLineShell({}, 'win32', (name) => files[name])).toEqual(['C:\\Git\\bin\\bash.exe', '-c']);
  expect(statusLineShell({}, 'win32', () => undefined)[0]).toBe('powershell.exe');
});
