import { baseName, excerpt } from '../../format';
import { t, translate } from '../../i18n';
import { holdsSecret, mask } from '../../mask';
import type { Phrase } from '../../phrase';
import type { InboxOption } from '../../run/inbox/feature';
import { reveal } from '../../unseen';
import { gist, headline } from '../report/headline';
import type { Report } from '../report/types';
import type { Matter } from './matters';
import type { Note } from './types';

/** ntfy takes 4,095 bytes of text, but the phones' push services only 4,000 with the title and the buttons. */
const maxBodyBytes = 2000;
const maxButtons = 3;
const maxListed = 10;
/** About what an opened notification shows above its buttons. */
const inSight = { length: 500, lines: 8 };

export interface Choice {
  option: string;
  label: string;
}

const bytesOf = (text: string): number => encodeURIComponent(JSON.stringify(text)).replaceAll(/%../g, '.').length;

/** ntfy turns titles and buttons into headers, and there decodes whatever looks like `=?utf-8?…?=`. */
const heading = (text: string, length: number): string => excerpt(text, length).replaceAll('=?', '= ?');

function fitted(text: string): string {
  let kept = text;
  while (bytesOf(kept) > maxBodyBytes) kept = `${kept.slice(0, Math.floor(kept.length * 0.9)).toWellFormed()}…`;
  return kept;
}

const paragraphs = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

const note = (title: string, ...parts: (string | false | undefined)[]): Note => ({
  title: heading(title, 100),
  body: fitted(reveal(mask(paragraphs(parts))).toWellFormed()),
});

const labelOf = ({ id, label }: InboxOption): string => (id === 'allow' ? t('Allow') : heading(translate(label), 30));

/** Whether the phone shows all that the card does, letter for letter. A quote can be cut before it gets here. */
function isShownWhole({ title, quote, detail, origin }: Matter): boolean {
  const command = quote?.text ?? '';
  const isInSight = command.length <= inSight.length && command.split('\n').length <= inSight.lines;
  if (!isInSight || command.endsWith('…') || holdsSecret(command)) return false;
  const parts = [command, detail && translate(detail), origin];
  return note(translate(title), ...parts).body.startsWith(paragraphs(parts.slice(0, 2)));
}

const offered = ({ kind, options }: Matter): InboxOption[] =>
  options.filter(({ id, text }) => text !== 'required' && !(kind === 'decision' && id === 'dismiss'));

/** The answers that get a button. No button grants more than the one call that is shown. */
export function choicesOf(matter: Matter, titlesOnly: boolean): Choice[] {
  const options = offered(matter);
  const choice = (option: InboxOption): Choice => ({ option: option.id, label: labelOf(option) });
  if (titlesOnly || matter.kind === 'approval') {
    const mayAllow = !titlesOnly && isShownWhole(matter);
    return options.filter(({ id }) => id === 'deny' || (id === 'allow' && mayAllow)).map(choice);
  }
  const kept = options.toSorted((a, b) => Number(b.tone === 'primary') - Number(a.tone === 'primary'));
  return options.flatMap((option, index) => {
    if (kept.indexOf(option) >= maxButtons) return [];
    // Two long options can begin alike.
    return { ...choice(option), label: `${matter.kind === 'decision' ? `${index + 1}. ` : ''}${labelOf(option)}` };
  });
}

function decisionNote(matter: Matter, detail: string | undefined): Note {
  const question = translate(matter.title);
  const options = offered(matter).map(({ label }, index) => `${index + 1}. ${excerpt(translate(label), 160)}`);
  return note(
    question,
    question.length > 50 && excerpt(question, 500),
    options.join('\n'),
    options.length > maxButtons && t('The options without a button can be chosen at the computer.'),
    options.length === 0 && t('Answer it at the computer.'),
    matter.origin,
    detail && excerpt(detail, 600),
  );
}

export function questionNote(matter: Matter, titlesOnly: boolean): Note {
  const { kind, quote, origin } = matter;
  const [title, detail] = [translate(matter.title), matter.detail && translate(matter.detail)];
  if (titlesOnly) return note(title, origin);
  if (kind === 'decision') return decisionNote(matter, detail);
  const isApproval = kind === 'approval';
  if (isApproval && isShownWhole(matter)) return note(title, quote?.text, detail, origin);
  return note(
    title,
    isApproval && t('Part of this is hidden or cut, so it can be allowed only at the computer.'),
    quote && excerpt(quote.text, inSight.length),
    detail && excerpt(detail, 600),
    origin,
  );
}

function listed(lines: string[]): string {
  const more = lines.length > maxListed ? ['…'] : [];
  return [...lines.slice(0, maxListed), ...more].join('\n');
}

const lineOf = (title: Phrase, origin: string): string => `• ${excerpt(translate(title), 80)} – ${origin}`;

export const digestNote = (matters: readonly Matter[]): Note =>
  note(
    t('More that needs you: {{n}}', { n: matters.length }),
    listed(matters.map(({ title, origin }) => lineOf(title, origin))),
  );

export const showNext = (): Choice => ({ option: 'next', label: t('Show the next') });

export const receiptNote = ({ title, origin }: Matter, { label }: Choice): Note =>
  note(t('Answered: {{answer}}', { answer: label }), lineOf(title, origin));

export const refusalNote = ({ title, origin }: Matter): Note =>
  note(t('Your answer could not be saved. Try again.'), lineOf(title, origin));

export const testNote = (): Note =>
  note(t('Sentinel is paired'), t('While you are away, what needs you arrives here.'));

export function summaryNote(report: Report, titlesOnly: boolean): Note {
  const title = t('The night has ended');
  const needs = report.needs.map((need) => lineOf(need.title, excerpt(baseName(need.project), 32)));
  if (titlesOnly) return note(title, translate(headline(report)));
  return note(title, translate(gist(report)), translate(headline(report)), listed(needs));
}
