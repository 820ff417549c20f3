import { excerpt } from '@core/format';
import { translate } from '@core/i18n';
import { type InboxOption, isBlocking } from '@core/run/inbox/feature';
import type { NotificationConstructorOptions } from 'electron';
import { gistOf, pressableOptions, type Waiting } from '../inbox/waiting';

export interface Content {
  title: string;
  body: string;
  buttons?: InboxOption[];
  /** The answer that a typed reply gives. */
  reply?: InboxOption;
  /** Stays on screen until it is dealt with. */
  lasting?: boolean;
}

const maxBodyLength = 300;
/** macOS cuts a body here without a sign of it, which beside Allow would hide the end of a command. */
const maxMacBodyBytes = 256;
/** A Windows toast with more than five buttons is not shown, and a reply box takes one of them. */
const maxButtons = 4;

const escapeMarkup = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** The longest cut that the system shows whole. */
function fitted(cut: (length: number) => string, platform: NodeJS.Platform): string {
  for (let length = maxBodyLength; ;) {
    const body = cut(length);
    const excess = platform === 'darwin' ? Buffer.byteLength(body) - maxMacBodyBytes : 0;
    if (excess <= 0) return body;
    length = Math.min(length, body.length) - Math.ceil(excess / 3);
  }
}

export function questionContent({ origin, item }: Waiting, platform = process.platform): Content {
  const rank = ({ id }: InboxOption) => (id === 'allow' ? 0 : id === 'deny' ? 1 : 2);
  // A reply gives a message with a denial, or is itself the answer. It never approves.
  const typed = item.options.filter(({ id, text }) => text === 'required' || (text === 'optional' && id === 'deny'));
  return {
    title: `${translate(item.title)} – ${origin}`,
    body: fitted((length) => gistOf(item, length), platform),
    buttons: pressableOptions(item)
      .toSorted((a, b) => rank(a) - rank(b))
      .slice(0, maxButtons),
    reply: typed.length === 1 ? typed[0] : undefined,
    lasting: isBlocking(item),
  };
}

export function nativeOptions(content: Content, platform: NodeJS.Platform): NotificationConstructorOptions {
  const { buttons = [], reply, lasting } = content;
  const title = excerpt(content.title, 120);
  const body = fitted((length) => excerpt(content.body, length), platform);
  const timeoutType = lasting ? 'never' : 'default';
  // On Linux the body is markup, and the only action is a click.
  if (platform === 'linux') return { title, body: escapeMarkup(body), timeoutType, urgency: 'normal' };
  return {
    title,
    body,
    timeoutType,
    actions: buttons.map(({ label }) => ({ type: 'button', text: excerpt(translate(label), 40) })),
    hasReply: reply !== undefined,
    replyPlaceholder: reply && translate(reply.label),
  };
}
