import { english } from '@core/phrase';
import { formatSetting, schema } from '@core/settings/schema';
import { settingGroups } from '../../../renderer/pages/settings/layout';

const introduction = `# Settings

<!-- Generated from the schema in electron/core/settings. To update it: npx vitest run test/unit/docs --update -->

Change a setting in Home, in the [Control Room](first-run.md#the-window), or with
\`sentinel config set KEY VALUE\`. A change applies to live runs. Values are read as people type them: \`70 %\`, \`150K\`,
\`150,000\`, \`$20\`, \`on\`.

A setting marked _project_ can differ for one project (\`sentinel config --project DIR set …\`). Such values live in
[Sentinel's store](store.md), never in the repository, so a cloned project cannot loosen a guard.
`;

const cell = (text) => text.replaceAll(/[|*<]/g, '\\$&');

function row(key) {
  const { field, default: initial, label, help, scope } = schema[key];
  const value = formatSetting(key, initial);
  const cells = [
    `\`${key}\``,
    value ? `\`${value}\`` : 'empty',
    cell(field.options?.join(', ') ?? english(field.accepts)),
    scope === 'run' ? 'project' : 'app',
    `**${cell(english(label))}.** ${cell(english(help))}`,
  ];
  return `| ${cells.join(' | ')} |`;
}

const section = ({ title, keys }) =>
  [`## ${title()}\n`, '| Key | Default | Takes | Scope | What it does |', '|-|-|-|-|-|', ...keys.map(row), ''].join(
    '\n',
  );

export const settingsPage = () => [introduction, ...settingGroups.map(section)].join('\n');
