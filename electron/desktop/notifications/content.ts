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
/** A Windows toast with more than five buttons is not shown, and a reply box takes one of them. */
const maxButtons = 4;

const escapeMarkup = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export function questionContent({ origin, item }: Waiting): Content {
  const rank = ({ id }: InboxOption) => (id === 'allow' ? 0 : id === 'deny' ? 1 : 2);
  // A reply gives a message with a denial, or is itself the answer. It never approves.
  const typed = item.options.filter(({ id, text }) => text === 'required' || (text === 'optional' && id === 'deny'));
  return {
    title: `${translate(item.title)} – ${origin}`,
    body: gistOf(item, maxBodyLength),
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
  const body = excerpt(content.body, maxBodyLength);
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
