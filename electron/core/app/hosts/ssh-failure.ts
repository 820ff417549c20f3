import { excerpt } from '../../format';
import { type Phrase, phrase, verbatim } from '../../phrase';

/** Why `ssh` gave up, from what it printed. */
export function sshFailure(printed: string, destination: string): Phrase {
  if (/IDENTIFICATION HAS CHANGED|Host key for .* has changed/.test(printed)) {
    return phrase('The host key of {{destination}} has changed. Find out why before you trust the new one.', {
      // It may be a jump host's.
      destination: /Host key for (\S+) has changed/.exec(printed)?.[1] ?? destination,
    });
  }
  if (printed.includes('Host key verification failed')) {
    return phrase('The host key is not known yet. Run "ssh {{destination}}" once, and check its fingerprint.', {
      destination,
    });
  }
  if (/Permission denied \(/.test(printed)) {
    return phrase('{{destination}} wants a password or another key. Set up a key, and load it with ssh-add.', {
      destination,
    });
  }
  const lastLine = printed.trim().split('\n').at(-1);
  return lastLine ? verbatim(excerpt(lastLine, 300)) : phrase('The connection was closed.');
}
