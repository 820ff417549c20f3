import { type SettingKey, settingKeys, t } from '@core/view';
import type { ComponentType } from 'react';
import { load, type Section } from '../../shell/slots';

interface GroupSpec {
  section: Section;
  title: () => string;
  /** What holds for all its settings. */
  note?: () => string;
  /** A row above its settings. */
  Lead?: ComponentType;
  prefixes: string[];
}

/** A setting goes to the group with the longest prefix of its key, so the empty prefix takes what no other does. */
const specs: GroupSpec[] = [
  { section: 'context', title: () => t('Autopilot settings'), prefixes: ['autopilot.'] },
  { section: 'context', title: () => t('Cache settings'), prefixes: ['cache.'] },
  { section: 'operations', title: () => t('Checking the work'), prefixes: ['verify.'] },
  { section: 'operations', title: () => t('Limits for a run'), prefixes: ['budget.'] },
  { section: 'operations', title: () => t('Limits for all runs'), prefixes: ['budget.all.'] },
  { section: 'operations', title: () => t('While you are away'), prefixes: ['away', 'keepAwake'] },
  { section: 'operations', title: () => t('Task settings'), prefixes: ['tasks.'] },
  { section: 'operations', title: () => t('Load limits'), prefixes: ['load.'] },
  {
    section: 'guardrails',
    title: () => t('Permissions'),
    note: () =>
      t("“As in Claude Code” adds nothing: Claude Code's own permissions decide whether the call runs or asks."),
    prefixes: ['permissions.'],
  },
  { section: 'guardrails', title: () => t('Permit'), prefixes: ['permit.'] },
  { section: 'guardrails', title: () => t('Checkpoint settings'), prefixes: ['checkpoints.'] },
  { section: 'guardrails', title: () => t('Subagent limits'), prefixes: ['subagents.'] },
  { section: 'guardrails', title: () => t('Stopping and looping'), prefixes: ['stopGuard.', 'loopBreaker.'] },
  { section: 'behaviour', title: () => t('Policies'), prefixes: ['policy.', 'answers.'] },
  { section: 'behaviour', title: () => t('Cascade'), prefixes: ['cascade.'] },
  { section: 'behaviour', title: () => t('Routing'), prefixes: ['router.'] },
  { section: 'behaviour', title: () => t('Custom routing'), prefixes: ['router.custom.'] },
  { section: 'setup', title: () => t('Appearance'), prefixes: ['ui.', 'terminal.'] },
  { section: 'setup', title: () => t('Notifications'), prefixes: ['notifications.'] },
  {
    section: 'setup',
    title: () => t('Phone'),
    Lead: load(() => import('../../features/phone/phone-row'), 'PhoneRow'),
    prefixes: ['phone.'],
  },
  { section: 'setup', title: () => t('Hotkeys'), prefixes: ['hotkeys.'] },
  { section: 'setup', title: () => t('Start-up and recovery'), prefixes: ['startAtLogin', 'recovery.', 'history.'] },
  { section: 'setup', title: () => t('Advanced'), prefixes: [''] },
];

const fit = (key: SettingKey, { prefixes }: GroupSpec): number =>
  Math.max(...prefixes.map((prefix) => (key.startsWith(prefix) ? prefix.length : -1)));

export const settingGroups = specs.map((spec) => ({
  ...spec,
  keys: settingKeys.filter((key) => specs.every((other) => fit(key, other) <= fit(key, spec))),
}));
