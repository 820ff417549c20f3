import { once } from 'node:events';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { Command } from 'commander';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../electron/cli/connection';
import { asText, pickRun } from '../../../electron/cli/context';
import { scratchFolder } from '../support/scratch';

describe.skipIf(process.platform === 'win32')('a frozen app', () => {
  async function appThat(answer) {
    const home = scratchFolder();
    const socket = join(home, 's');
    const server = createServer(async (request, response) => {
      answer((await json(request)).name, () => response.end('{"ok":true,"value":"done"}'));
    });
    await once(server.listen(socket), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    writeFileSync(join(home, 'control.json'), JSON.stringify({ socket, token: 't', pid: 4242 }));
    return home;
  }

  test('is named, and not waited for', async () => {
    await expect(connect(await appThat(() => {}), 50)('run.list', {})).rejects.toThrow(/not answering.*4242/);
  });

  test('is noticed in the middle of a command', async () => {
    let isFrozen = false;
    const home = await appThat((name, reply) => (isFrozen ||= name !== 'ping') || reply());
    await expect(connect(home, 400)('run.list', {})).rejects.toThrow('not answering');
  });

  test('is told from a slow command', async () => {
    let [pings, finish] = [0, undefined];
    const home = await appThat((name, reply) => {
      if (name !== 'ping') finish = reply;
      else reply();
      if (++pings === 7) finish();
    });
    expect(await connect(home, 1000)('report.read', {})).toBe('done');
  });
});

test.each([
  ['shop', 'main'],
  ['shop/src/deep', 'main'],
  ['shop/.claude/worktrees/a', 'a'],
  ['shop/.claude/worktrees/a/src', 'a'],
  ['shop/.claude/worktrees/ended', 'ended'],
  ['elsewhere/b', 'b'],
  ['blog/src', 'b'],
])('in %s the run is %s', async (folder, id) => {
  const top = realpathSync.native(scratchFolder());
  const runs = [
    ['main', 'shop', 'shop', 'running'],
    ['a', 'shop', 'shop/.claude/worktrees/a', 'running'],
    ['ended', 'shop', 'shop/.claude/worktrees/ended', 'exited'],
    ['b', 'blog', 'elsewhere/b', 'running'],
  ].map(([name, project, root, phase]) => ({
    id: name,
    project: join(top, project),
    process: { root: join(top, root), phase },
  }));
  mkdirSync(join(top, folder), { recursive: true });
  expect(await pickRun(new Command(), { cwd: join(top, folder), env: {}, call: async () => runs })).toBe(id);
});

test('what is printed holds no secret and hides nothing, and JSON stays JSON', () => {
  const text = 'TOKEN="a1" cat \u202etxt\u{e0041}';
  expect(asText(text)).toBe('TOKEN="[hidden]" cat ⟨U+202E⟩txt⟨U+E0041⟩');
  const printed = asText(JSON.stringify({ text }));
  expect(printed).toMatch(/^[ -~]+$/);
  expect(JSON.parse(printed)).toEqual({ text: text.replace('a1', '[hidden]') });
});
