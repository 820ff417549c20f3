import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bash, expect, newestText, test } from '../support';
import { expectAccessible } from '../support/accessible';
import { picture } from '../unit/support/picture';
import { sessionOf } from './session-window';

const mangle = `
import fs from 'node:fs';
fs.writeFileSync('staged.txt', 'mangled\\n');
fs.writeFileSync('unstaged.txt', 'mangled\\n');
fs.rmSync('drafts', { recursive: true });
fs.writeFileSync('.env', 'KEY=mangled-secret\\n');
fs.chmodSync('.env', 0o666);
fs.rmSync('link');
fs.writeFileSync('litter.txt', 'litter\\n');
`;

test("a script's damage to staged, unstaged, untracked and ignored files is undone byte for byte", async ({
  sentinel,
  sandbox,
  model,
}) => {
  const committed = {
    'staged.txt': 'old\n',
    'unstaged.txt': 'old\n',
    '.gitignore': '.env\ndist\n',
    'mangle.mjs': mangle,
  };
  const project = sandbox.project('harbour', committed);
  const write = (path, text) => sandbox.write(join(project, path), text);
  write('staged.txt', 'staged\r\n');
  sandbox.git(project, 'add', 'staged.txt');
  write('unstaged.txt', 'unstaged, with no newline');
  write('drafts/夜 1.md', 'untracked\n');
  write('dist/app.js', 'built');
  chmodSync(write('.env', 'KEY=first-secret\n'), 0o600);
  symlinkSync('staged.txt', join(project, 'link'));
  const files = () => picture(project).filter((line) => !line.startsWith('.git/'));
  const gitState = () => sandbox.git(project, 'status', '--porcelain=v2') + sandbox.git(project, 'count-objects');
  const [before, gitBefore] = [files(), gitState()];

  await sentinel.launch();
  model.reply(bash('node mangle.mjs'), 'I changed nothing.');
  const id = await sentinel.open({ project, prompt: 'Tidy up', args: ['--allowedTools', 'Bash'] });
  const cli = (...args) => sentinel.output(...args, '--run', id);
  const listed = async () => JSON.parse(await cli('checkpoints', '--json'));
  await expect.poll(async () => (await listed()).checkpoints.map(({ reason }) => reason)).toEqual(['start', 'turn']);
  const mangled = files();
  const { checkpoints, notCovered } = await listed();
  expect(notCovered).toEqual([{ path: 'dist/', why: 'ignored' }]);
  const changed = JSON.parse(await cli('diff', '--json')).files;
  expect(changed).toEqual([
    { path: '.env', status: 'modified', added: null, removed: null },
    { path: 'drafts/夜 1.md', status: 'deleted', added: 0, removed: 1 },
    { path: 'link', status: 'deleted', added: 0, removed: 1 },
    { path: 'litter.txt', status: 'added', added: 1, removed: 0 },
    { path: 'staged.txt', status: 'modified', added: 1, removed: 1 },
    { path: 'unstaged.txt', status: 'modified', added: 1, removed: 1 },
  ]);
  expect(JSON.parse(await cli('report', '--json')).runs[0].files).toEqual(changed.map(({ path }) => path));

  await test.step('the command restores all, and that can be undone', async () => {
    const said = await cli('restore', checkpoints[0].id);
    expect(files()).toEqual(before);
    expect(gitState()).toBe(gitBefore);
    await cli('restore', /sentinel restore (\w+)/.exec(said)[1]);
    expect(files()).toEqual(mangled);
  });

  const { page, panel, open, idle } = await sessionOf(sentinel, id);
  await test.step('the timeline restores chosen files after a preview', async () => {
    sandbox.git(project, 'commit', '--message=Staged');
    await page.getByRole('button', { name: 'Control Room' }).click();
    await open('Activity');
    const changedFiles = panel.getByRole('region', { name: 'Changed files' });
    await changedFiles.getByRole('button', { name: '.env' }).click();
    await changedFiles.getByRole('button', { name: 'unstaged.txt' }).click();
    await expect(changedFiles).toContainText(/may hold secrets.*\+mangled/s);
    const timeline = panel.getByRole('region', { name: 'Checkpoints' });
    await timeline.getByRole('button', { name: 'Before the work began' }).click();
    await timeline.getByRole('button', { name: 'Go back to here' }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText('HEAD has moved');
    await dialog.getByRole('checkbox', { name: 'litter.txt' }).uncheck();
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Restore 5 files' }).click();
    await expect(dialog).toBeHidden();
    expect(files().filter((line) => !line.startsWith('litter.txt'))).toEqual(before);
    expect(readFileSync(join(project, 'litter.txt'), 'utf8')).toBe('litter\n');
  });

  await cli('queue', 'Go on');
  const next = await model.waitFor('Go on');
  expect(newestText(next)).toMatch(/a checkpoint was restored.*"staged\.txt"/);
  expect(JSON.stringify(next.body)).not.toContain('-secret');

  await idle();
  await cli('stop');
  await expect.poll(async () => (await sentinel.command('history.delete', { runId: id })).ok).toBe(true);
  await expect.poll(() => readdirSync(join(sandbox.sentinelHome, 'workspaces'))).toEqual([]);
  expect(existsSync(join(sandbox.sentinelHome, 'runs', id))).toBe(false);
});
