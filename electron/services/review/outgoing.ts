import { resolve } from 'node:path';
import type { Outgoing } from '@core/app/review/types';
import { parse } from 'shell-quote';
import type { Git } from '../../system/git';
import { findCommit } from './commit-source';

interface Push {
  folder: string;
  remote?: string;
  refspecs: string[];
  mayGrow: boolean;
}

const maxListed = 5;
/** These change neither which commits go nor where. With any other option, that is not worked out. */
const harmless =
  /^(-[ufqv]+|--(set-upstream|force(-with-lease(=.*)?|-if-includes)?|quiet|verbose|no-verify|follow-tags))$/;

function commandsIn(text: string): string[][] {
  // The parser takes neither a line break for the end of a command, nor the number in `2>` for part of the operator.
  const line = text.replaceAll(/\\\r?\n|\s\d?>>?\s*&?[\w./-]+/g, ' ').replaceAll(/\r?\n/g, ' ; ');
  const commands: string[][] = [[]];
  for (const token of parse(line, (name) => `$${name}`)) {
    if (typeof token === 'string') commands.at(-1)?.push(token);
    else if ('pattern' in token) commands.at(-1)?.push(token.pattern);
    else commands.push([]);
  }
  return commands.filter((words) => words.length > 0);
}

/** The plain `git push`es in a command line. None if one of them is not plain, since a part would mislead. */
export function pushesIn(text: string, cwd: string): Push[] {
  const pushes: Push[] = [];
  let [here, mayGrow] = [cwd, false];
  for (const [program, ...words] of commandsIn(text)) {
    const [elsewhere = '', verb, ...args] = words[0] === '-C' ? words.slice(1) : ['', ...words];
    if (program === 'cd') here = resolve(here, words[0] ?? '~');
    else if (program === 'git' && verb === 'push') {
      const [remote, ...refspecs] = args.filter((word) => !harmless.test(word));
      if ([remote ?? '', ...refspecs].some((word) => /^(-|\+?:)|[$`*]/.test(word))) return [];
      pushes.push({ folder: resolve(here, elsewhere), remote, refspecs, mayGrow });
    } else if (words.includes('push')) return [];
    else mayGrow = true;
  }
  return pushes;
}

/** Goes by what the repository last heard from its remote, and calls no host. */
export async function outgoing(git: Git, { folder, remote: named, refspecs, mayGrow }: Push): Promise<Outgoing[]> {
  const ask = async (...args: string[]) => (await git.text(folder, args, { accept: [1, 128] })).trim();
  const current = (await ask('branch', '--show-current')) || 'HEAD';
  const usual = await ask('for-each-ref', '--format=%(push:remotename) %(push:lstrip=3)', `refs/heads/${current}`);
  const [usualRemote, usualBranch] = usual.split(' ');
  const remote = named ?? (usualRemote || 'origin');
  const isKnownRemote = (await ask('remote')).split('\n').includes(remote);
  if (!isKnownRemote) return [];
  const implied = `${current}:${(remote === usualRemote && usualBranch) || current}`;

  async function describe(refspec: string): Promise<Outgoing[]> {
    const [source = '', destination] = refspec.replace(/^\+/, '').split(':');
    const branch = source === 'HEAD' ? current : source;
    const target = `${remote}/${(destination ?? branch).replace(/^refs\/heads\//, '')}`;
    const tip = await findCommit(git, folder, source);
    if (!tip) return [];
    const known = await findCommit(git, folder, `refs/remotes/${target}`);
    const range = [tip, '--not', known ?? `--remotes=${remote}`, '--'];
    const log = await ask('log', `--max-count=${maxListed}`, '--format=%h %s', ...range);
    const commits = [...log.matchAll(/(\w+) ?([^\n]*)/g)].map(([, hash = '', subject = '']) => ({ hash, subject }));
    const count = Number(await ask('rev-list', '--count', ...range));
    const behind = known ? Number(await ask('rev-list', '--count', `${tip}..${known}`, '--')) : 0;
    return [{ branch, target, commits, count, behind, mayGrow }];
  }
  return (await Promise.all((refspecs.length > 0 ? refspecs : [implied]).map(describe))).flat();
}
