import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { schema } from '@core/settings/schema';
import { format } from 'oxfmt';
import { expect, test } from 'vitest';
import { offlineSettings } from '../../../electron/cli/offline-settings';
import { createProgram, terminalVerbs } from '../../../electron/cli/program';
import { scratchFolder } from '../support/scratch';
import { settingsPage } from './settings-page';

const filesIn = (folder, ending) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));
const manual = filesIn('docs', '.md');
const pages = ['README.md', 'CHANGELOG.md', 'renderer/README.md', ...manual];

const read = (page) => readFileSync(page, 'utf8');
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const prose = (page) => read(page).replaceAll(/^```[^]*?^```/gm, '');
const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];

/** As GitHub makes them. */
const anchorsIn = (page) =>
  matches(prose(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksIn = (page) =>
  matches(prose(page), /\]\((?!https:)([^)]+)\)/g).map((link) => {
    const [path, anchor] = link.split('#');
    return { file: path ? join(dirname(page), path) : page, anchor };
  });

const examples = pages.flatMap((page) =>
  matches(read(page), /^```(?:sh|console)\r?\n([^]*?)^```/gm).flatMap((block) =>
    matches(block, /^(?:\$ )?sentinel ([^#\r\n]*)/gm),
  ),
);

test('the settings page is what the schema says', async () => {
  const { code } = await format('settings.md', settingsPage(), { printWidth: 120 });
  await expect(code).toMatchFileSnapshot('../../../docs/settings.md');
});

test('the command line page names every verb and flag', () => {
  const page = read('docs/cli.md');
  const words = withSubcommands(createProgram({ argv: [] }, terminalVerbs)).flatMap((command) => [
    command.name(),
    ...command.options.map(({ long }) => long),
  ]);
  expect(words.filter((word) => !page.includes(word))).toEqual([]);
});

test.each(pages)('the links in %s lead to files and headings', (page) => {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
  expect(linksIn(page).filter(isBroken)).toEqual([]);
});

test('the README leads to every page, and every picture is shown', () => {
  expect(linksIn('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(manual));
  expect(pages.flatMap(linksIn).map(({ file }) => file)).toEqual(
    expect.arrayContaining(filesIn('docs/images', '.png')),
  );
});

test('the settings that the pages name exist', () => {
  const groups = new Set(Object.keys(schema).map((key) => key.split('.')[0]));
  // The architecture names events, which look the same.
  const forUsers = pages.filter((page) => !page.endsWith('architecture.md'));
  const named = forUsers.flatMap((page) => matches(read(page), /`([a-z]\w*(?:\.[a-z][\w-]*)+)`/g));
  const keys = named.filter((name) => groups.has(name.split('.')[0]) && !/\.(json|tsx?)$/.test(name));
  expect(keys.filter((key) => !(key in schema))).toEqual([]);
});

test.each([...new Set(examples)])('the example "sentinel %s" is understood', async (line) => {
  const argv = matches(line, /("[^"]*"|'[^']*'|\S+)/g).map((word) => word.replaceAll(/^["']|["']$/g, ''));
  const home = scratchFolder();
  const cli = { argv, cwd: home, env: {}, callSettings: offlineSettings(home), print() {} };
  const program = createProgram(cli, terminalVerbs);
  // Only `config set` is carried out, since its key and value are read by its action.
  for (const command of withSubcommands(program)) {
    if (command.commands.length === 0 && command.name() !== 'set') command.action(() => {});
  }
  await expect(program.parseAsync(argv, { from: 'user' })).resolves.toBe(program);
});
