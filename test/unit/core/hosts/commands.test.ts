import { needsKey } from '@core/app/hosts/keyless';
import { addressTask } from '@core/app/hosts/tasks';
import { defaults } from '@core/settings/schema';
import { expect, test } from 'vitest';

const settings = { ...defaults, 'budget.usd': 5, 'budget.all.usd': 50 };

test.each([
  ['permissions.push', 'default'],
  [' Permissions.Push', 'default'],
  ['permissions.dangerous', 'ask'],
  ['permit.enabled', 'on'],
  ['permit.commands', 'git push'],
  ['permit.hosts', 'example.com'],
  ['budget.usd', '6'],
  ['budget.all.usd', 'none'],
  ['budget.action', 'notify'],
  ['verify.command', 'git push'],
  ['tasks.setup', 'git push'],
  ['tasks.permissionMode', 'auto'],
  ['autopilot.notesFile', 'other.md'],
  ['paths.claude', '/opt/other'],
  ['bridge.enabled', 'off'],
])('setting %s to %s, or unsetting it, needs the key', (key, value) => {
  expect(needsKey('settings.set', { key, value }, settings)).toBe(true);
  expect(needsKey('settings.unset', { key }, settings)).toBe(true);
});

test.each([
  ['settings.set', { key: 'budget.usd', value: '4', project: '/shop' }],
  ['budget.set', { values: { hours: '1', usd: '6' } }],
  ['budget.set', { values: { usd: 'Default' } }],
  ['task.edit', { budget: '' }],
  ...`settings.import settings.reset mod.import profile.apply night.start night.end budget.reset task.accept task.merge
    task.pullRequest inbox.answer some.newVerb`
    .split(/\s+/)
    .map((name) => [name, {}]),
] as [string, object][])('%s %j needs the key', (name, input) => {
  expect(needsKey(name, input, settings)).toBe(true);
});

test.each([
  ['settings.set', { key: 'permissions.push', value: 'deny' }],
  ['settings.set', { key: 'budget.usd', value: '$4' }],
  ['settings.set', { key: 'permit.enabled', value: 'off' }],
  ['settings.set', { key: 'autopilot.threshold', value: '60%', project: '/shop' }],
  ['budget.set', { values: { usd: '4', hours: '2' } }],
  ['task.edit', { text: 'Tidy up' }],
  ...`run.open run.list queue.add handoff.now report.read night.terms night.probe task.add checkpoints.changes
    checkpoints.patch settings.export client.check problem.list outcome.refresh app.quit`
    .split(/\s+/)
    .map((name) => [name, {}]),
] as [string, object][])('%s %j needs none', (name, input) => {
  expect(needsKey(name, input, settings)).toBe(false);
});

test("a task's id leads to its host, and never to another machine's task", () => {
  expect(addressTask({ id: 't1', after: 't2' })).toEqual({ id: 't1', after: 't2' });
  expect(addressTask({ id: 'Box：t1', before: 'box:t2' })).toEqual({ host: 'box', id: 't1', before: 't2' });
  expect(addressTask({ host: 'Box', after: 'box:t2' })).toEqual({ host: 'box', after: 't2' });
  for (const input of [{ after: 'box:t2' }, { id: 'box:t1', before: 'lab:t2' }, { host: 'lab', id: 'box:t1' }])
    expect(() => addressTask(input)).toThrow('not on the same machine');
});
