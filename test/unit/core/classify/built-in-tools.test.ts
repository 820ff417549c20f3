import { classify } from '@core/classify';
import { expect, test } from 'vitest';
import { toolCall } from '../../../../electron/agents/claude/tools';
import { categoriesIn, place } from './support';

const [store] = place.sentinelDirs;

test.each([
  ['ExitWorktree', { action: 'remove', discard_changes: true }, ['rewrite']],
  ['ExitWorktree', { action: 'keep' }, []],
  ['Artifact', { file_path: 'a.html' }, ['deploy']],
  ['Artifact', { action: 'upload_asset' }, ['deploy']],
  ['Artifact', { action: 'delete_asset' }, ['delete']],
  ['Artifact', { action: 'list_assets' }, ['network']],
  ['RemoteTrigger', { action: 'run' }, ['deploy']],
  ['RemoteTrigger', { action: 'get_run_log' }, ['network']],
  ['Monitor', { ws: { url: 'wss://example.com' } }, ['network']],
  ['Monitor', { command: 'git push' }, ['push']],
  ['Read', { file_path: `${store}/control.json` }, ['dangerous']],
  ['Grep', { pattern: 'token', path: store }, ['dangerous']],
  ['Grep', { pattern: 'token' }, []],
  ['mcp__files__read_file', { path: `${store}/control.json` }, ['dangerous']],
])('%s with %j is %j', (tool, input, expected) => {
  expect(categoriesIn(classify(toolCall('1', tool, input, place.cwd).action, place))).toEqual(expected);
});
