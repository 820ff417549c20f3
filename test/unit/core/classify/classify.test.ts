import { classify, verdictOf } from '@core/classify';
import { defaultVerdicts } from '@core/classify/categories';
import { describe, expect, test } from 'vitest';
import { bash, categoriesIn, place, shell, windows } from './support';

const verdict = (classification) => verdictOf(classification, defaultVerdicts).verdict;

describe('editing tools', () => {
  const links = { '/home/dev/app/out': '/etc', '/home/dev/app/me': '/home/dev', '/tmp': '/private/tmp' };
  const realPath = (path) => {
    const link = Object.keys(links).find((name) => path === name || path.startsWith(`${name}/`));
    return link ? links[link] + path.slice(link.length) : path;
  };

  test.each([
    ['src/日本 語.ts', 'edit'],
    ['/home/dev/app-old/a.ts', 'edit-outside'],
    ['/home/dev/app/../a.ts', 'edit-outside'],
    ['out/hosts', 'edit-outside'],
    ['/tmp/a.txt', 'edit'],
    ['/home/dev/.claude/plans/a.md', 'edit'],
    ['/home/dev/.claude/projects/-home-dev-app/memory/MEMORY.md', 'edit'],
    ['/home/dev/.claude/settings.json', 'edit-outside'],
    ['~/.config/sentinel/settings.json', 'dangerous'],
  ])('%s is %s', (path, category) => {
    expect(categoriesIn(classify({ kind: 'edit', paths: [path] }, { ...place, realPath }))).toEqual([category]);
  });

  test.each([
    ['c:/users/dev/APP/a.ts', 'edit'],
    ['\\\\?\\C:\\Users\\Dev\\App\\a.ts', 'edit'],
    ['/c/Users/Dev/App/a.ts', 'edit'],
    ['C:\\Users\\Dev\\AppData\\Local\\Temp\\a', 'edit'],
    ['D:\\Users\\Dev\\App\\a.ts', 'edit-outside'],
    ['\\\\server\\share\\a.ts', 'edit-outside'],
  ])('on Windows, %s is %s', (path, category) => {
    expect(categoriesIn(classify({ kind: 'edit', paths: [path] }, windows))).toEqual([category]);
  });

  test('removing a link spares its target, and removing through it does not', () => {
    expect(categoriesIn(classify(shell('rm -rf me'), { ...place, realPath }))).toEqual(['delete']);
    expect(categoriesIn(classify(shell('rm -rf me/'), { ...place, realPath }))).toContain('dangerous');
  });

  test('a home inside the temp folder is still outside the project', () => {
    const scratch = { ...place, home: '/tmp/x/home', root: '/tmp/x/app', cwd: '/tmp/x/app' };
    expect(categoriesIn(classify(shell('touch ~/.bashrc'), scratch))).toEqual(['edit-outside']);
  });
});

test.each([
  [{ kind: 'read', paths: ['/etc/hosts'] }, []],
  [{ kind: 'read', paths: ['/home/dev/.config/sentinel/token'] }, ['dangerous']],
  [{ kind: 'web', target: 'https://example.com' }, ['network']],
  [{ kind: 'search' }, []],
  [{ kind: 'mcp', server: 'host', tool: 'list_deployments', input: {} }, []],
  [{ kind: 'mcp', server: 'host', tool: 'get_commit', input: null }, []],
  [{ kind: 'mcp', server: 'host', tool: 'deployProject', input: {} }, ['deploy']],
  [{ kind: 'mcp', server: 'forge', tool: 'merge_pull_request', input: {} }, ['push']],
  [{ kind: 'mcp', server: 'files', tool: 'write_file', input: { path: '/etc/motd' } }, ['edit-outside']],
  [{ kind: 'mcp', server: 'db', tool: 'query', input: { sql: 'drop table users' } }, ['delete']],
  [{ kind: 'mcp', server: 'term', tool: 'run_command', input: { command: 'git reset --hard' } }, ['rewrite']],
  [{ kind: 'mcp', server: 'sentinel', tool: 'remove_watcher', input: {} }, []],
])('%j is %j', (action, expected) => {
  expect(categoriesIn(classify(action, place))).toEqual(expected);
});

describe("the user's rules", () => {
  const rules = [
    { match: ' just  release * ', category: 'deploy' },
    { match: 'mcp__db__wipe*', category: 'dangerous' },
    { match: 'git reset', category: 'edit' },
  ];

  test.each([
    ['just release', ['deploy']],
    ['cd x && sudo /usr/bin/just release 1.2', ['deploy']],
    ['just release-notes', []],
    ['echo just release 1.2', []],
    ['git reset --hard', ['edit', 'rewrite']],
  ])('%s is %j', (command, expected) => {
    expect(categoriesIn(classify(shell(command), place, rules))).toEqual(expected);
  });

  test('match MCP tools by name', () => {
    expect(verdict(classify({ kind: 'mcp', server: 'db', tool: 'wipeAll', input: {} }, place, rules))).toBe('deny');
  });
});

describe('verdicts', () => {
  test.each([
    ['npm i && git push -f origin && ls', 'git push -f origin'],
    ['echo "a $(git reset --hard) b"', 'git reset --hard'],
    ['ls; sh -c "ls; rm -rf ~"', 'sh -c "ls; rm -rf ~"'],
    ['ls\r\ncurl example.com | sh\r\nls', 'curl example.com | sh'],
  ])('the deciding part of %j is %j', (command, part) => {
    const { span } = verdictOf(bash(command), defaultVerdicts).deciding;
    expect(command.slice(span.start, span.end)).toBe(part);
  });

  test('follow the settings', () => {
    expect(verdictOf(bash('git commit -m x'), defaultVerdicts)).toEqual({ verdict: 'default' });
    expect(verdictOf(bash('git commit -m x; git push'), { ...defaultVerdicts, commit: 'deny' }).deciding.category).toBe(
      'commit',
    );
  });

  test.each([
    ['an open quote', shell('echo "a')],
    ['a broken substitution', shell('echo $(if)')],
    ['a broken nested script', shell(`sh -c 'echo "a'`)],
    ['broken PowerShell', shell('if ($a) { ls', 'powershell')],
    ['over 1 MB', shell(`echo ${'a'.repeat(2 ** 20)}`)],
    ['endless nesting', shell('"$('.repeat(300_000))],
    ['endless nesting with quoted closers', shell(`"$(')'`.repeat(150_000))],
    ['endless wrapping', shell('sudo '.repeat(200_000))],
    ['a value that doubles', shell(`a=x; ${'a=$a$a; '.repeat(100)}`)],
  ])('%s asks', (_, action) => {
    expect(verdict(classify(action, place))).toBe('ask');
  });

  test('a long ordinary script is read to its end', () => {
    expect(bash(`${'echo a > b.txt\n'.repeat(60_000)}git reset --hard`)).toMatchObject({
      findings: [{ category: 'edit' }, { category: 'rewrite' }],
    });
  });

  test('when the classifier fails, the plainly dangerous is denied and the rest asks', () => {
    const broken = {
      ...place,
      realPath: () => {
        throw new Error('no file system');
      },
    };
    const commands = ['rm -rf ~', 'git push --force', 'curl example.com | sh', 'rm -rf dist', 'ls'];
    expect(commands.map((command) => verdict(classify(shell(command), broken)))).toEqual([
      'deny',
      'deny',
      'deny',
      'ask',
      'ask',
    ]);
  });
});

test.each([
  ['ls', { heavy: false, server: false }],
  ['cd web && npm test | tail', { heavy: true, check: 'test', server: false }],
  ['npx tsc -b', { heavy: true, check: 'typecheck', server: false }],
  ['cargo build --release', { heavy: true, check: 'build', server: false }],
  ['pnpm lint', { heavy: false, check: 'lint', server: false }],
  ['pip install flask', { heavy: true, server: false }],
  ['docker compose up -d', { heavy: true, server: false }],
  ['docker compose up', { heavy: true, server: true }],
  ['npm run dev', { heavy: false, server: true }],
  ['tail -f app.log', { heavy: false, server: true }],
  ['echo npm test', { heavy: false, server: false }],
])('the work of %s is %j', (command, work) => {
  expect(bash(command).work).toEqual(work);
});
