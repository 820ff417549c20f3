import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'oxfmt';
import { expect, test } from 'vitest';
import { createProgram, terminalVerbs } from '../../../electron/cli/program';
import { settingsPage } from './settings-page';

const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

test('the settings page is what the schema says', async () => {
  const { code } = await format('settings.md', settingsPage(), { printWidth: 120 });
  await expect(code).toMatchFileSnapshot('../../../docs/settings.md');
});

test('the command line page names every verb and flag', () => {
  const page = readFileSync('docs/cli.md', 'utf8');
  const words = (command) => [
    command.name(),
    ...command.options.map(({ long }) => long),
    ...command.commands.flatMap(words),
  ];
  const program = createProgram({ argv: [] }, terminalVerbs);
  expect(words(program).filter((word) => !page.includes(word))).toEqual([]);
});

test.each(pages)('the links in %s lead to files', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});
