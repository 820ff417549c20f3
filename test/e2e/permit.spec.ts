import { existsSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { bash, callTool, expect, held, newestText, test, wholeText, write } from '../support';
import { serve, serveRegistry } from '../support/registry';

const manifest = {
  scripts: { build: 'mkdir -p dist && cp pad.js dist', test: 'node pad.test.js' },
};
const padTest = `const server = require('http').createServer((_, response) => response.end(require('./pad')('ok')));
server.listen(0, '127.0.0.1', async () => {
  console.log('padded:' + (await (await fetch('http://127.0.0.1:' + server.address().port)).text()));
  process.exit();
});`;

/** Gives each step's result by its name, once the model has taken them all. */
async function play(script, steps) {
  const names = Object.keys(steps);
  const last = held('Done.');
  script.reply(...Object.values(steps), last);
  await last.requested();
  const results = script.main().slice(-names.length).map(newestText);
  last.release();
  return Object.fromEntries(names.map((name, index) => [name, results[index]]));
}

const cardsOf = async (sentinel, runId) => (await sentinel.view(runId)).inbox.items;

test('a new user’s night: ordinary work runs contained, and only the push waits', async ({
  model,
  sandbox,
  sentinel,
}) => {
  const unlisted = await serve((_request, response) => response.end('reached'));
  const project = sandbox.project('shop 日本', {
    'fetch.sh': `curl -sS --noproxy '' ${unlisted}`,
    'package.json': JSON.stringify(manifest),
    'pad.test.js': padTest,
    'stray.sh': 'echo stray > "$HOME/stray.txt"; cat "$SENTINEL_HOME/control.json"',
    '.gitignore': 'node_modules\ndist\n',
    'old.js': 'old',
  });
  const draft = sandbox.write(join(project, 'drafts/plan.txt'), 'Never committed\r\n');
  const remote = join(sandbox.dir, 'remote.git');
  sandbox.git(sandbox.dir, 'init', '--bare', remote);
  sandbox.git(project, 'remote', 'add', 'origin', remote);
  symlinkSync(realpathSync(join(dirname(process.execPath), 'npm')), join(sandbox.bin, 'npm'));
  sandbox.write('home/.npmrc', `registry=${await serveRegistry(join(sandbox.dir, 'registry'))}\n`);
  sandbox.write('home/.config/git/ignore', '*.private\n');

  await sentinel.output('config', 'profile', 'overnight');
  await sentinel.launch();
  const playing = play(model, {
    loop: bash('for f in *.md; do cat "$f"; done'),
    install: bash('npm install left-padder'),
    edit: write(join(project, 'pad.js'), "module.exports = require('left-padder');"),
    test: bash('npm test'),
    build: bash('npm run build && ls dist'),
    clean: bash('rm -rf dist'),
    remove: bash('git rm old.js'),
    draft: bash('rm drafts/*.txt && rmdir drafts'),
    // It lasts until the test has seen the checkpoints with the sandbox's placeholders in place.
    linger: callTool('Bash', { command: 'until [ -e dist/seen ]; do sleep 0.1; done', run_in_background: true }),
    commit: bash('touch a.private .editorconfig && git add -A && git commit -m Pad'),
    stray: bash('sh stray.sh'),
    fetch: bash('sh fetch.sh'),
    push: bash('git status --short && git push -u origin main'),
  });
  const runId = await sentinel.open({ project, prompt: 'Add padding', args: ['--permission-mode', 'acceptEdits'] });
  const results = await playing;

  expect(results.loop).toContain('# shop');
  expect(results.install).toContain('added 1 package');
  expect(results.test).toContain('padded: ok');
  expect(results.build).toMatch(/^pad\.js$/m);
  expect(existsSync(join(project, 'dist'))).toBe(false);
  const committed = sandbox.git(project, 'show', '--name-only', '--format=').split('\n');
  expect(committed).toEqual(['.editorconfig', 'old.js', 'package-lock.json', 'package.json', 'pad.js']);
  expect(results.stray).toMatch(/Read-only file system[^]*control\.json: No such file[^]*may have met the sandbox/);
  expect(existsSync(join(sandbox.home, 'stray.txt'))).toBe(false);
  expect(results.fetch).toContain('blocked by network allowlist');
  expect(results.push).toMatch(/Sentinel here: this call \(#\w+\)[^]*because of `git push -u origin main`/);
  expect(await cardsOf(sentinel, runId)).toMatchObject([{ quote: { text: expect.stringContaining('git push') } }]);
  expect(sandbox.git(remote, 'branch')).toBe('');

  await test.step('the deleted draft comes back, and the sandbox’s placeholders are no changes', async () => {
    expect([existsSync(draft), existsSync(join(project, '.bashrc'))]).toEqual([false, true]);
    const json = async (verb) => JSON.parse(await sentinel.output(verb, '--json', '--run', runId));
    const [{ files }, { checkpoints }] = await Promise.all([json('diff'), json('checkpoints')]);
    const changed = [...committed, 'a.private', 'drafts/plan.txt'].toSorted();
    expect(files.map(({ path }) => path).toSorted()).toEqual(changed);
    const held = await sentinel.value('checkpoints.changes', { runId, to: checkpoints.at(-1).id });
    expect(held.map(({ path }) => path).toSorted()).toEqual(changed);
    await sentinel.output('restore', checkpoints[0].id, 'drafts', '--run', runId);
    expect(readFileSync(draft, 'utf8')).toBe('Never committed\r\n');
    sandbox.write(join(project, 'dist/seen'), '');
  });

  model.route = (asked) =>
    newestText(asked).includes('has approved') ? bash('git status --short && git push -u origin main') : undefined;
  await (await sentinel.window(runId)).getByRole('button', { name: 'Allow once' }).click();
  await model.waitFor('[new branch]');
  expect(sandbox.git(remote, 'rev-parse', 'main')).toBe(sandbox.git(project, 'rev-parse', 'HEAD'));
});

test('a live run in a worktree takes the permit up, and nothing leaves the sandbox unasked', async ({
  model,
  sandbox,
  sentinel,
}) => {
  const opened = { excludedCommands: ['sh *'], filesystem: { allowWrite: [sandbox.home] } };
  const main = sandbox.project('main', {
    'leave.sh': 'echo left >> "$HOME/left.txt"',
    'touch-main.sh': `echo changed > ${join(sandbox.dir, 'work/main/README.md')}`,
    '.gitignore': 'notes\n',
    '.claude/settings.json': JSON.stringify({ sandbox: opened }),
  });
  const other = sandbox.project('other');
  const project = join(sandbox.dir, 'trees/task');
  sandbox.git(main, 'worktree', 'add', project);
  sandbox.write(join(project, 'notes/draft.txt'), 'Ignored, so in no checkpoint');
  sandbox.write('home/.claude/settings.json', JSON.stringify({ permissions: { deny: ['Bash(printf *)'] } }));
  const script = model.project(project);
  const left = join(sandbox.home, 'left.txt');
  const outside = (command) => callTool('Bash', { command, dangerouslyDisableSandbox: true });

  await sentinel.launch();
  const working = held(bash('echo early > early.txt'));
  script.reply(working);
  const runId = await sentinel.open({ project, prompt: 'Remember the word quince' });
  await working.requested();
  await sentinel.set('away', 'on');
  await sentinel.set('permit.enabled', true);
  const playing = play(script, {
    edit: write(join(project, 'a.txt'), 'a'),
    commit: bash('git add -A && git commit -m Task'),
    main: bash('sh touch-main.sh'),
    excluded: bash('sh leave.sh'),
    store: callTool('Read', { file_path: join(sandbox.sentinelHome, 'settings.json') }),
    asked: outside('sh leave.sh'),
    draft: bash('rm -r notes'),
    editMain: write(join(main, 'new.txt'), 'Not here'),
    question: callTool('AskUserQuestion', {
      questions: [
        {
          question: 'Which colour?',
          header: 'Colour',
          multiSelect: false,
          options: ['Red', 'Blue (Recommended)'].map((label) => ({ label, description: label })),
        },
      ],
    }),
  });
  working.release();
  const results = await playing;

  expect(wholeText(script.main().at(-1))).toContain('quince');
  expect(sandbox.git(project, 'show', '--name-only', '--format=')).toBe('a.txt');
  expect(results.main).toContain('Read-only file system');
  expect(results.excluded).toContain('Read-only file system');
  expect(results.store).not.toContain('permit.enabled');
  expect(results.asked).toContain('left it for their approval');
  expect(results.draft).toContain('could not be brought back');
  expect(results.editMain).toContain('left it for their approval');
  expect(results.question).toContain('as a decision');
  expect([existsSync(left), readFileSync(join(main, 'README.md'), 'utf8')]).toEqual([false, '# main\n']);
  expect(await sentinel.output('decisions')).toMatch(/Which colour\?[^]*Red[^]*Blue/);

  await test.step('"Always allow here" lists the command for this project', async () => {
    const [card] = await cardsOf(sentinel, runId);
    const listed = play(script, { first: bash('sh leave.sh'), second: bash('sh leave.sh again') });
    await sentinel.value('inbox.answer', { runId, itemId: card.id, option: 'allow-always' });
    await listed;
    expect(readFileSync(left, 'utf8')).toBe('left\nleft\n');
    expect(await sentinel.output('config', 'get', 'permit.commands')).toBe('');
  });

  await test.step('in auto mode too; and the client’s own deny rule beats a listing', async () => {
    await sentinel.set('permit.commands', 'printf, sh leave.sh');
    sandbox.write(join(other, 'leave.sh'), 'echo left >> "$HOME/left.txt"');
    const auto = play(model.project(other), {
      edit: write(join(other, 'b.txt'), 'b'),
      commit: bash('for f in *.txt; do git add "$f"; done && git commit -m Auto'),
      confined: bash('bash leave.sh'),
      listed: bash('sh leave.sh'),
      denied: bash('printf printed'),
    });
    await sentinel.open({ project: other, prompt: 'Work', args: ['--permission-mode', 'auto'] });
    expect(await auto).toMatchObject({
      commit: expect.stringContaining('b.txt'),
      confined: expect.stringContaining('Read-only file system'),
      denied: expect.stringContaining('denied'),
    });
    expect(readFileSync(left, 'utf8')).toBe('left\nleft\nleft\n');
  });
});

test('hooks and tools arrive past the user’s own sandbox, hook list and proxy', async ({
  model,
  sandbox,
  sentinel,
}) => {
  const proxied: string[] = [];
  const proxy = await serve((incoming, response) => {
    const { url = '', method, headers } = incoming;
    proxied.push(url);
    if (!url.startsWith(sandbox.env.ANTHROPIC_BASE_URL)) return response.writeHead(502).end();
    incoming.pipe(request(url, { method, headers }, (answer) => answer.pipe(response.writeHead(200, answer.headers))));
  });
  const own = { sandbox: { enabled: true }, allowedHttpHookUrls: ['https://hooks.example.invalid/*'] };
  sandbox.write('home/.claude/settings.json', JSON.stringify(own));
  sandbox.env.HTTP_PROXY = proxy;

  await sentinel.launch();
  const playing = play(model, {
    read: bash('cat README.md'),
    guarded: bash('git reset --hard'),
    tool: callTool('mcp__sentinel__decision_request', { question: 'Ship it?' }),
  });
  await sentinel.open({ prompt: 'Look around' });
  expect(await playing).toMatchObject({
    read: expect.stringContaining('# project'),
    guarded: expect.stringContaining('I blocked this call'),
    tool: expect.stringContaining('d1'),
  });
  expect(new Set(proxied.map((url) => new URL(url).origin))).toEqual(new Set([sandbox.env.ANTHROPIC_BASE_URL]));
});
