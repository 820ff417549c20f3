import { phrase, Refusal } from '../../phrase';

export const hostKey = (input: string): string => input.normalize('NFKC').trim().toLowerCase();

/** Each host counts its own tasks and decisions, so away from it their ids begin with its name. */
export const idOnHost = (host: string | undefined, id: string): string => (host ? `${host}:${id}` : id);

export function splitId(typed: string): { host?: string; id: string } {
  const [, host, id = typed] = /^(.+):(.+)$/.exec(typed.normalize('NFKC')) ?? [];
  return { host: host && hostKey(host), id };
}

export function readHostName(input: string): string {
  const name = hostKey(input);
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u.test(name)) return name;
  throw new Refusal(phrase("A host's name is one word of up to 40 letters, digits, dots and dashes."));
}

/** `ssh` hands a destination to a shell in `ProxyCommand` and `Match exec`, so it may hold nothing that one reads. */
export function readDestination(input: string): string {
  const destination = input
    .normalize('NFKC')
    .trim()
    .replace(/^ssh\s+/, '');
  if (
    /^(ssh:\/\/)?(\w[\w.+@-]*@)?(\w[\w.:-]*|\[[\da-f:.]+\](:\d+)?)$/i.test(destination) &&
    destination.length <= 255
  ) {
    // Only as a URL does `ssh` take a port.
    return /^[^:]+:\d+$/.test(destination) ? `ssh://${destination}` : destination;
  }
  throw new Refusal(phrase('Give a destination such as me@server, me@server:2222 or a name from your ssh config.'));
}
