import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaults } from '@core/settings/schema';
import { expect, it, onTestFinished } from 'vitest';
import { Conversation } from '../../../../electron/agents/gemini/conversation';
import { writeLaunchHome } from '../../../../electron/agents/gemini/launch-home';
import { approvalMode } from '../../../../electron/agents/gemini/permissions';
import { readIdlePrompt, readModelDialog } from '../../../../electron/agents/gemini/screen';
import { obstacleToHooks } from '../../../../electron/agents/gemini/user-settings';

function homeWith(settings) {
  const home = mkdtempSync(join(tmpdir(), "gemini's "));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(join(home, '.gemini/extensions/mine'), { recursive: true });
  writeFileSync(join(home, '.gemini/settings.json'), settings);
  return { home, env: { HOME: home, GEMINI_CLI_SYSTEM_SETTINGS_PATH: join(home, 'none.json') } };
}

it.each([
  [{ args: [] }, 'default'],
  [{ args: ['--permission-mode', 'dontAsk'] }, 'default'],
  [{ args: ['--permission-mode=plan'] }, 'plan'],
  [{ args: [], permissionMode: 'auto' }, 'auto_edit'],
  [{ args: ['--dangerously-skip-permissions'] }, 'yolo'],
])('maps %j to %s', (options, mode) => expect(approvalMode(options)).toBe(mode));

it.each([
  ['\uFEFF// mine\r\n{"tools": {"sandbox": false}}', undefined],
  ['{"hooksConfig": {"enabled": false}}', 'hooks off'],
  ['{"security": {"allowedExtensions": ["^mine$"]}}', 'listed extensions'],
  ['{"tools": {"sandbox": "docker"}}', 'sandbox'],
])('finds in %j the obstacle %s', (settings, cause) => {
  const { home, env } = homeWith(settings);
  expect(obstacleToHooks(join(home, 'project'), env)?.text).toEqual(cause && expect.stringContaining(cause));
});

it.skipIf(process.platform === 'win32')(
  "keeps the user's extensions, and refuses a call that cannot be reported",
  () => {
    const { home, env } = homeWith('{}');
    // With its configuration gone, curl fails before it connects to anything.
    const host = { listener: { url: '' }, tools: [] };
    const site = { host, run: { settings: defaults }, env, cwd: home, folder: join(home, 'launch') };
    const mirror = join(writeLaunchHome(site, 'token', true).GEMINI_CLI_HOME, '.gemini');
    expect(readdirSync(join(mirror, 'extensions'))).toEqual(['mine', 'sentinel']);
    expect(readdirSync(join(home, '.gemini/extensions'))).toEqual(['mine']);

    rmSync(join(mirror, 'curl.conf'));
    const { hooks } = JSON.parse(readFileSync(join(mirror, 'extensions/sentinel/hooks/hooks.json'), 'utf8'));
    const result = spawnSync('bash', ['-c', hooks.BeforeTool[0].hooks[0].command], { encoding: 'utf8' });
    expect(result).toMatchObject({ status: 2, stdout: expect.stringContaining('was not run') });
  },
);

const box = (text, above = '') => ({ lines: [above, '───', '▄▄▄', text, '▀▀▀'], cursor: { x: 3, y: 3 } });

it.each([
  [box(' >   Type your message or @path/to/file'), { draft: '' }],
  [box(' * half typed'), { draft: 'half typed' }],
  [box(' !   Type your shell command'), undefined],
  [box('│ ● 1. Allow once │'), undefined],
  [box(' >   Type your message or @path/to/file', ' ⠧ Thinking... (esc to cancel, 3s)'), undefined],
])('reads the prompt of %j', (screen, expected) => expect(readIdlePrompt(screen)).toEqual(expected));

it("reads a model dialog, but not an earlier launch's", () => {
  const lines = ['╭──╮', '│ No access. │', '│ ● 1. Keep trying │', '│   2. Stop │', '╰──╯'];
  expect(readModelDialog({ lines })).toBe('No access.');
  expect(readModelDialog({ lines: [...lines, ...box(' > ').lines] })).toBeUndefined();
});

it('warns of a message that cannot be read, and counts the one after it', () => {
  const transcript = join(homeWith('{}').home, 'chat.jsonl');
  const events = [];
  const conversation = new Conversation({ run: { dispatch: ({ type }) => events.push(type) }, request: {} });
  conversation.start('session', 'startup', transcript);
  const message = (tokens) => JSON.stringify({ id: 'a', timestamp: '', type: 'gemini', content: '', tokens });
  writeFileSync(transcript, `{"$set":{}}\n${message({ input: 'many' })}\n${message({ input: 5 })}\n`);
  conversation.catchUp();
  expect(events.slice(2)).toEqual(['notice.raise', 'response.seen']);
});
