import { excerpt, formatDuration } from '../../format';
import { english, verbatim } from '../../phrase';
import { runTitle } from '../../run/identity/names';
import { outcomeName } from '../../run/outcome/selectors';
import { furtherFigures, type LabelledFigure, mainFigures } from './figures';
import { byOutcome, headline, tally } from './headline';
import { englishMoment } from './moment';
import type { Need, Report, RunReport } from './types';

/** One line that no Markdown reader takes for a link, an image, HTML or structure. */
const text = (words: string): string =>
  excerpt(words, 400)
    .replaceAll(/[\\`*_[\]<>|#~&]|(?<=^\d*)[-+.)](?= )|:(?=\/\/)/g, '\\$&')
    .replaceAll(/\p{Cc}/gu, '\uFFFD');

const section = (heading: string, items: string[]): string[] =>
  items.length > 0 ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];

/** Needs no backslashes, so that paths and commands read, and copy, as they are. */
function code(words: string): string {
  const line = excerpt(words, 400).replaceAll(/\p{Cc}/gu, '\uFFFD');
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

const title = ({ project, name, branch }: RunReport | Need): string =>
  text(runTitle({ project, summary: { name, branch: branch ?? undefined } }));

const inALine = (figures: LabelledFigure[]): string =>
  figures.map(({ label, value }) => `${english(label)} ${value}`).join(' · ');

function outcomeItem(run: RunReport): string {
  const name = run.outcome ? english(outcomeName(run.outcome, run.flags.length)) : 'Under way';
  const flags = run.flags.map(({ path, words }) => `  - Flag: ${english(words)}${path ? ` (${code(path)})` : ''}`);
  return [`**${name}**: ${title(run)}`, `  - ${text(english(run.reason))}`, ...flags].join('\n');
}

const needItem = (need: Need): string =>
  [title(need), ...[need.title, need.detail].flatMap((words) => (words ? `  - ${text(english(words))}` : []))].join(
    '\n',
  );

const waits = { you: 'Waited for you', limit: 'Stopped by a limit', budget: 'Paused by a budget', watcher: 'Waiting' };
const markWords: Partial<Record<string, string>> = { mission: 'message', refusal: 'denied' };

function timeline({ marks, spans }: RunReport): string[] {
  const events = [
    ...marks.map(({ at, kind, text: what }) => ({
      at,
      line: kind === 'handoff' ? english(what) : `${markWords[kind] ?? kind}: ${english(what)}`,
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
  `## ${title(run)}`,
  ...(run.objective && run.objective !== run.name ? [`> ${text(run.objective)}`] : []),
  [mainFigures(run.figures), [...furtherFigures(run.figures), { label: verbatim('Run'), value: run.id }]]
    .map(inALine)
    .join('\n'),
  ...section('### Milestones done', run.milestones.map(text)),
  ...section(
    '### Checks that the agent ran',
    run.checks.map(({ command, ok }) => `${ok ? 'Passed' : 'Failed'}: ${code(command)}`),
  ),
  ...section(
    '### Commits',
    run.commits.map(({ hash, subject }) => `${hash} ${text(subject)}`),
  ),
  ...section('### Files', run.files.map(code)),
  ...section(
    '### Denied calls',
    run.refusals.map(({ summary, reason }) => (reason ? `${code(summary)} (${text(english(reason))})` : code(summary))),
  ),
  ...section('### Timeline', timeline(run)),
];

/** It has no tables, so that it reads as well in a terminal as it does rendered. */
export function reportAsMarkdown(report: Report): string {
  const runs = byOutcome(report.runs);
  const period = `${englishMoment(report.since)} to ${englishMoment(report.until)}`;
  return [
    `# ${english(headline(report))}`,
    `${english(tally(report))}\n${report.isUnreviewed ? 'Not yet reviewed, from' : 'From'} ${period}`,
    ...section('## Outcomes', runs.map(outcomeItem)),
    ...section('## Needs you', report.needs.map(needItem)),
    ...(runs.length > 0 ? ['## All runs', inALine(mainFigures(report.totals))] : []),
    ...runs.filter(({ taskId }) => !taskId || runs.length === 1).flatMap(runSections),
  ].join('\n\n');
}
