import { baseName, excerpt, formatDuration, formatUsd } from '../../format';
import { english } from '../../phrase';
import { englishMoment } from './moment';
import type { Figures, Report, RunReport } from './types';

/** One line that no Markdown reader takes for a link, an image, HTML or structure. */
const text = (words: string): string =>
  excerpt(words, 400)
    .replaceAll(/[\\`*_[\]<>|#~&]|(?<=^\d*)[-+.)](?= )|:(?=\/\/)/g, '\\$&')
    .replaceAll(/\p{Cc}/gu, '\uFFFD');

const section = (heading: string, items: string[]): string[] =>
  items.length > 0 ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];

const columns: [string, (figures: Figures) => string | number][] = [
  ['Milestones', ({ milestones }) => milestones],
  ['Missions', ({ missions }) => missions],
  ['Checks passed', ({ checksPassed, checksFailed }) => `${checksPassed} of ${checksPassed + checksFailed}`],
  ['Files', ({ files }) => files],
  ['Commits', ({ commits }) => commits],
  ['Handoffs', ({ handoffs }) => handoffs],
  ['Refusals', ({ refusals }) => refusals],
  ['Cost', ({ costUsd }) => formatUsd(costUsd).replace('<', '\\<')],
  ['Worked', ({ workedMs }) => formatDuration(workedMs)],
  ['Waited', ({ waitedMs }) => formatDuration(waitedMs)],
];

function overview({ runs, totals }: Report): string {
  const cells = (figures: Figures) => columns.map(([, cell]) => cell(figures));
  const head = ['Run', ...columns.map(([name]) => name)];
  const rows = [
    head,
    head.map(() => '---'),
    ...runs.map((run) => [text(baseName(run.project)), ...cells(run.figures)]),
  ];
  if (runs.length > 1) rows.push(['**All**', ...cells(totals)]);
  return rows.map((row) => `| ${row.join(' | ')} |`).join('\n');
}

const waits = { you: 'Waited for you', limit: 'Stopped by a limit', budget: 'Paused by a budget', watcher: 'Parked' };

function timeline({ marks, spans }: RunReport): string[] {
  const events = [
    ...marks.map(({ at, kind, text: what }) => ({
      at,
      line: kind === 'handoff' ? english(what) : `${kind}: ${english(what)}`,
    })),
    ...spans.flatMap(({ kind, from, to }) =>
      kind === 'working' || to - from < 1000
        ? []
        : [{ at: from, line: `${waits[kind]}, ${formatDuration(to - from)}` }],
    ),
  ];
  return events
    .toSorted((a, b) => a.at - b.at)
    .map(
      ({ at, line }) =>
        `${new Date(at).toTimeString().slice(0, 5)} ${text(line.charAt(0).toUpperCase() + line.slice(1))}`,
    );
}

const runSections = (run: RunReport): string[] => [
  `## ${text(baseName(run.project))} (${run.id}, ${run.state})`,
  ...(run.objective ? [`> ${text(run.objective)}`] : []),
  ...section('### Milestones done', run.milestones.map(text)),
  ...section(
    '### Checks',
    run.checks.map(({ command, ok }) => `${ok ? 'Passed' : 'Failed'}: ${text(command)}`),
  ),
  ...section(
    '### Commits',
    run.commits.map(({ hash, subject }) => `${hash} ${text(subject)}`),
  ),
  ...section('### Files', run.files.map(text)),
  ...section(
    '### Refusals',
    run.refusals.map(({ summary, reason }) => text(reason ? `${summary} (${english(reason)})` : summary)),
  ),
  ...section('### Timeline', timeline(run)),
];

export function reportAsMarkdown(report: Report): string {
  const needs = report.needs.map(
    ({ project, title, detail }) =>
      `**${text(baseName(project))}**: ${text(english(title))}${detail ? ` (${text(english(detail))})` : ''}`,
  );
  return [
    '# Sentinel report',
    `From ${englishMoment(report.since)}${report.sinceLeaving ? ', when you left,' : ''} to ${englishMoment(report.until)}.`,
    ...(needs.length > 0 ? section('## Needs you', needs) : ['Nothing needs you.']),
    ...(report.runs.length > 0 ? ['## Overview', overview(report)] : ['No run was at work.']),
    ...report.runs.flatMap(runSections),
  ].join('\n\n');
}
