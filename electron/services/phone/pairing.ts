import { randomBytes } from 'node:crypto';
import { type Pairing, publicServer } from '@core/app/phone/types';
import { testNote } from '@core/app/phone/words';
import { phrase, Refusal } from '@core/phrase';
import type { Env } from '../../system/environment';
import { failureOf, Ntfy } from './ntfy';

export const newToken = (): string => randomBytes(16).toString('hex');

export const topicUrl = ({ server, topic }: Pairing): string => `${server}/${topic}`;

/** Empty text is not the public server: that is what a script's unset variable gives. */
export function readServer(input = publicServer): string {
  const typed = input.normalize('NFKC').trim();
  const scheme = /^(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/i.test(typed) ? 'http' : 'https';
  const address = typed.includes('://') ? typed : `${scheme}://${typed}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Refusal(phrase('Give the address of an ntfy server, such as https://ntfy.example.com.'));
  if (url.username || url.password)
    throw new Refusal(phrase('Give an access token instead of a name and password in the address.'));
  // Sent to a topic's URL, the first message would show the new topic to whoever reads that one.
  if (!/^\/*$/.test(url.pathname) || url.search)
    throw new Refusal(
      phrase('Give the server alone, as {{server}}. Sentinel makes the topic.', { server: url.origin }),
    );
  return url.origin;
}

export function readAccessToken(input: string | undefined): string | undefined {
  const token = input?.trim().replace(/^bearer\s+/i, '');
  if (!token) return undefined;
  if (!/^[\w.~+/=-]{1,200}$/.test(token))
    throw new Refusal(phrase('That is not an access token. They begin with tk_.'));
  return token;
}

async function orRefuse<Value>(server: string, request: Promise<Value>): Promise<Value> {
  try {
    return await request;
  } catch (error) {
    throw new Refusal(phrase('Could not send to {{server}}: {{cause}}.', { server, cause: failureOf(error).cause }));
  }
}

export const sendTest = (pairing: Pairing, environment: Promise<Env>): Promise<void> =>
  orRefuse(
    pairing.server,
    new Ntfy(pairing, environment).publish({ ...testNote(), id: newToken(), rings: true, buttons: [] }),
  );

/** New topics, on a server that has taken a first message. The phone finds that one there when it subscribes. */
export async function newPairing(
  input: { server?: string; accessToken?: string },
  environment: Promise<Env>,
): Promise<Pairing> {
  const [server, accessToken] = [readServer(input.server), readAccessToken(input.accessToken)];
  const pairing = { server, accessToken, topic: `sentinel-${newToken()}`, replyTopic: `sentinel-reply-${newToken()}` };
  await sendTest(pairing, environment);
  if (!accessToken) return pairing;
  const isOpenToAll = await orRefuse(server, new Ntfy(pairing, environment).takesAnonymousReplies());
  return { ...pairing, buttonsSignIn: !isOpenToAll };
}
