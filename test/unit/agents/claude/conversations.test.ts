import { randomUUID } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clientArguments } from '../../../../electron/agents/claude/arguments';
import { conversationsIn } from '../../../../electron/agents/claude/conversations';
import { themeUnlessChosen } from '../../../../electron/agents/claude/theme';
import { scratchFolder } from '../../support/scratch';

const user = (content, fields = {}) => ({
  type: 'user',
  cwd: '/code/夜',
  gitBranch: 'main',
  message: { content },
  ...fields,
});

test("a folder's conversations are listed newest first, by their best title", async () => {
  const env = { HOME: scratchFolder() };
  expect(await conversationsIn('/code/夜', env, new Set())).toEqual([]);
  const folder = join(env.HOME, '.claude/projects/-code--');
  mkdirSync(folder, { recursive: true });
  let time = 0;
  function write(...lines) {
    const id = randomUUID();
    const file = join(folder, `${id}.jsonl`);
    writeFileSync(file, `${lines.map((line) => JSON.stringify(line)).join('\n')}\n{"type":"us`);
    utimesSync(file, ++time, time);
    return id;
  }
  write(
    user('Caveat', { isMeta: true }),
    user('<command-name>/clear</command-name>'),
    user([{ text: 'Mend the cart' }]),
  );
  write(user('Go'), user('x'.repeat(900_000)), user('On', { gitBranch: 'late' }), { customTitle: 'Named by hand' });
  write(user('Another folder with the same slug', { cwd: '/code/朝' }));
  write(user('<command-name>/exit</command-name>'));
  const ofARun = write(user("A run's own"));

  expect(await conversationsIn('/code/夜', env, new Set([ofARun]))).toMatchObject([
    { title: 'Named by hand', firstPrompt: 'Go', branch: 'late' },
    { title: 'Mend the cart', branch: 'main' },
  ]);
});

test('a conversation is copied until the copy is saved, and never again', () => {
  const launch = (fields) =>
    clientArguments({ options: { args: [], conversation: 'old' }, args: [], runId: 'r', ...fields });
  expect(launch({ isFirst: true })).toEqual(['--resume', 'old', '--fork-session']);
  expect(launch({ isCopyUnsaved: true })).toEqual(['--resume', 'old', '--fork-session']);
  expect(launch({ resume: 'copy' })).toEqual(['--resume', 'copy']);
  expect(launch({})).toEqual([]);
});

test('the theme is Auto only where the user chose none', () => {
  const env = { HOME: scratchFolder() };
  expect(themeUnlessChosen({}, env)).toEqual({ theme: 'auto' });
  expect(themeUnlessChosen({ theme: 'dark' }, env)).toEqual({});
  writeFileSync(join(env.HOME, '.claude.json'), '{"theme":"dark-daltonized"}');
  expect(themeUnlessChosen({}, env)).toEqual({});
});
