import { phrase } from '@core/phrase';
import { defaults } from '@core/settings/schema';
import { expect, test } from 'vitest';
import { appMenu } from '../../../electron/desktop/app-menu';
import { planHotkeys } from '../../../electron/desktop/hotkeys/plan';
import { type MenuEntry, toTemplate } from '../../../electron/desktop/menu-model';
import { trayMenu, trayState } from '../../../electron/desktop/tray/tray-model';
import { question, runView } from './views';

const flatten = (entries: MenuEntry[]): MenuEntry[] =>
  entries.flatMap((entry) => [entry, ...flatten(entry.submenu ?? [])]);

test('the icon shows the most urgent state', () => {
  const [idle, working] = [runView('a'), runView('b', { state: 'handoff' })];
  const asking = runView('c', { items: [question('q', { blocking: false })] });
  expect([[], [idle], [idle, working], [working, asking]].map(trayState)).toEqual([
    'idle',
    'idle',
    'working',
    'needs-you',
  ]);
});

test('the tray lists questions with their answers, runs with their figures, and what can be resumed', () => {
  const options = [...question('').options, { id: 'own', label: phrase('Other'), text: 'required' as const }];
  const runs = [
    runView('shop', { items: [question('q', { options })], contextPercent: 41.6, costUsd: 1.5, branch: 'main' }),
    runView('blog'),
    runView('old', { phase: 'interrupted' }),
  ];
  const entries = flatten(trayMenu(runs, ['/a/app', '/b/app', '/c/site']));
  expect(entries.flatMap(({ label }) => label ?? []).join(' | ')).toBe(
    [
      'Needs you | Allow a push? – Fix it · shop (main) | git push | Show the card | Allow | Allow for this run | Deny',
      'Fix it · shop (main) · Waiting for you · 42% context · $1.50 | Fix it · blog · Ready · –',
      'New run | Recent projects | /a/app | /b/app | site | Resume | Fix it · old · Interrupted · –',
      'Start the night… | Home | Report | History | Settings | Quit',
    ].join(' | '),
  );
  expect(entries.find(({ label }) => label === 'Deny')?.command).toEqual({
    name: 'inbox.answer',
    input: { runId: 'shop', itemId: 'q', option: 'deny' },
  });
});

test('a caption is greyed and keeps its ampersands', () => {
  expect(toTemplate([{ label: 'a && b' }], () => {})).toEqual([{ label: 'a &&&& b', enabled: false }]);
});

test.each([
  ['darwin', /Cmd\+/],
  ['win32', /^Ctrl\+Shift\+(?![CVAF]$)/],
  ['linux', /^Ctrl\+Shift\+(?![CVAF]$)/],
] as const)("on %s the application menu takes none of the terminal's keys", (platform, allowed) => {
  const entries = flatten(appMenu(platform));
  const accelerators = entries.flatMap(({ accelerator }) => accelerator ?? []);
  expect(accelerators.filter((keys) => !allowed.test(keys))).toEqual([]);
  expect(new Set(accelerators).size).toBe(accelerators.length);
  const withOwnKeys = entries.filter(({ role, accelerator }) => role && role !== 'about' && !accelerator);
  expect(withOwnKeys.length > 0).toBe(platform === 'darwin');
});

test.each([
  ['win32', 'hotkeys.dashboard'],
  ['darwin', undefined],
] as const)('on %s hotkeys clash by their keys, however they are spelt', (platform, clashesWith) => {
  const settings = { ...defaults, 'hotkeys.allow': 'Alt+CommandOrControl+S', 'hotkeys.deny': null };
  expect(planHotkeys(['hotkeys.dashboard', 'hotkeys.deny', 'hotkeys.allow'], settings, platform)).toEqual([
    { key: 'hotkeys.dashboard', accelerator: 'Control+Alt+S' },
    { key: 'hotkeys.allow', accelerator: 'Alt+CommandOrControl+S', clashesWith },
  ]);
});
