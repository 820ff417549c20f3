import type { RunView } from '@core/app/run-view';
import { isListedAsRun } from '@core/app/tasks/board';
import type { RunState, World } from '@core/engine/types';
import { baseName, excerpt, formatPercent, formatUsd } from '@core/format';
import { t, translate } from '@core/i18n';
import { runTitle } from '@core/run/identity/names';
import { isLive } from '@core/run/process/feature';
import { gistOf, pressableOptions, type Waiting, waitingIn } from '../inbox/waiting';
import { type MenuEntry, opens, opensSection, quits, separator } from '../menu-model';

export type TrayState = 'idle' | 'working' | 'needs-you';

/** Of each list, so that the menu fits a small screen. Home has them all. */
const maxListed = 8;
const labelLength = 60;
const busyStates = new Set<RunState>(['working', 'handoff', 'starting']);

export function trayState(runs: readonly RunView[]): TrayState {
  if (runs.some(({ summary }) => summary.waiting > 0 || summary.state === 'needs-you')) return 'needs-you';
  return runs.some(({ summary }) => busyStates.has(summary.state)) ? 'working' : 'idle';
}

/** macOS tints a file named `…Template` to suit the menu bar. */
export const trayIconName = (state: TrayState, platform: NodeJS.Platform): string =>
  `tray-${state}${platform === 'darwin' ? 'Template' : ''}`;

export const trayToolTip = (state: TrayState): string =>
  `Sentinel – ${{ idle: t('Idle'), working: t('Working'), 'needs-you': t('Needs you') }[state]}`;

const projectName = (project: string) => excerpt(baseName(project), 32);

function waitingEntry({ card, origin, item }: Waiting): MenuEntry {
  const gist = gistOf(item, labelLength);
  const answers = pressableOptions(item).map(({ id, label }): MenuEntry => ({
    label: excerpt(translate(label), labelLength),
    command: { name: 'inbox.answer', input: { ...card, option: id } },
  }));
  return {
    label: `${excerpt(translate(item.title), labelLength)} – ${origin}`,
    submenu: [
      ...(gist ? [{ label: gist }] : []),
      { label: t('Show the card'), command: { name: 'card.show', input: card } },
      separator,
      ...answers,
    ],
  };
}

function liveEntry(run: RunView): MenuEntry {
  const { id, summary } = run;
  // The activity changes with every tool call, and each new text rebuilds the menu under the user's pointer.
  const doing = summary.state === 'working' ? t('Working') : excerpt(translate(summary.activity), 32);
  const context =
    summary.contextPercent === undefined
      ? []
      : [t('{{percent}} context', { percent: formatPercent(summary.contextPercent) })];
  const figures = [runTitle(run), doing, ...context, formatUsd(summary.costUsd)];
  return opens(figures.join(' · '), { name: 'session', runId: id });
}

const resumeEntry = (run: RunView): MenuEntry => ({
  label: [runTitle(run), translate(run.summary.activity), formatUsd(run.summary.costUsd)].join(' · '),
  command: { name: 'run.reopen', input: { runId: run.id } },
});

function recentEntry(folder: string, _index: number, all: readonly string[]): MenuEntry {
  const isAmbiguous = all.some((other) => other !== folder && baseName(other) === baseName(folder));
  return opens(isAmbiguous ? folder : projectName(folder), { name: 'new-session', intent: folder });
}

const group = (label: string, entries: MenuEntry[]): MenuEntry[] =>
  entries.length > 0 ? [{ label, submenu: entries.slice(0, maxListed) }] : [];

export function trayMenu(
  runs: readonly RunView[],
  recentProjects: readonly string[],
  night?: World['night'],
): MenuEntry[] {
  const live = runs.filter(isLive).toSorted((a, b) => a.createdAt - b.createdAt);
  const ended = runs.filter((run) => !isLive(run) && isListedAsRun(run)).toSorted((a, b) => b.createdAt - a.createdAt);
  const waiting = waitingIn(runs).slice(0, maxListed).map(waitingEntry);
  return [
    ...(waiting.length > 0 ? [{ label: t('Needs you') }, ...waiting, separator] : []),
    ...(live.length > 0 ? live.map(liveEntry) : [{ label: t('Nothing is running') }]),
    separator,
    opens(t('New run'), { name: 'new-session' }),
    ...group(t('Recent projects'), recentProjects.map(recentEntry)),
    ...group(t('Resume'), ended.map(resumeEntry)),
    separator,
    opensSection(night ? t('End the night…') : t('Start the night…'), 'night'),
    opens(t('Home'), { name: 'home' }),
    opensSection(t('Report'), 'report'),
    opensSection(t('History'), 'history'),
    opensSection(t('Settings'), 'settings'),
    separator,
    quits(t('Quit')),
  ];
}

/** The menu without what a busy run changes all the time. */
export function trayOutline(
  runs: readonly RunView[],
  recentProjects: readonly string[],
  night?: World['night'],
): MenuEntry[] {
  const steady = { state: 'working', contextPercent: undefined, costUsd: undefined } as const;
  const outlined = runs.map((run) =>
    busyStates.has(run.summary.state) ? { ...run, summary: { ...run.summary, ...steady } } : run,
  );
  return trayMenu(outlined, recentProjects, night);
}
