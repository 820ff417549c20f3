// Values are plain strings in which private-use characters stand for what is known only at run time.
// They travel through variables, pipes, files and nested shells as any other text does.

export const UNKNOWN = '\uE000';
/** Text that came from the network. */
export const FETCHED = '\uE001';
/** A variable that the command never set. Each command gets a new shell, so it may well be empty. */
export const UNSET = `${UNKNOWN}\uE003`;
/** The name of some file in the current folder. */
export const SOME_FILE = `./${UNKNOWN}`;
/** The names of all the files that git does not track. */
export const UNTRACKED = `${SOME_FILE}untracked`;
/** Any folders, or none, between the one before it and the name after it. */
export const ANY_DEPTH = `${UNKNOWN}\uE004`;
/** A reply from an API or from this machine: dangerous to run, but no download when it is saved. */
export const REPLY = `${FETCHED}\n`;
/** The ids of more processes than one job has. */
export const MANY_PROCESSES = `${UNKNOWN}\uE005`;
/** SQL that replaces what a database holds. */
export const DUMP = `${UNKNOWN}\uE006`;
/** What a file held at the last commit. */
export const committed = (path: string): string => `${UNKNOWN}committed:${path}`;

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN) && !text.includes(FETCHED);

/** What is left of text after a program we know nothing about has worked on it. */
export function filtered(text: string): string {
  if (text === SOME_FILE || text === MANY_PROCESSES || text === DUMP) return text;
  return text.includes(FETCHED) ? FETCHED : UNKNOWN;
}

/** The text for people and for matching, with `…` for each part that is not known. */
export const spelledOut = (text: string): string => text.replaceAll(/[\uE000-\uE006]+/g, '…');

const loopbackHost = /^(([\w-]+\.)*localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(?=:\d))(:[\d\uE000\uE003]+)?([/?#]|$)/i;

/** Whether a URL, or a host with or without its port, is on this machine. */
export const isLoopback = (address: string): boolean =>
  loopbackHost.test(address.slice(0, 300).replace(/^(\w+:\/\/)?([^/@\s]*@)?/, ''));

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** One pattern that matches what any of these does, with the flags of the first. */
export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), patterns[0]?.flags);

export const setOf = (text: string): ReadonlySet<string> => new Set(words(text));

/** `*` matches any text. Unlike a regular expression, this never backtracks. */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text;
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** `/usr/bin/Git.exe` is `git`, and `python3.12` is `python`. */
export function programName(word: string): string {
  if (/^[a-z-]*$/.test(word)) return word;
  return word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$/, '')
    .replace(/^(python|pypy|pip|ruby|perl|php)[\d.]+$/, '$1')
    .replace(/^(mkfs|newfs)[._].*/s, '$1');
}

// Every JavaScript runtime has it, but only the DOM and Node types declare it.
declare function atob(encoded: string): string;

export function fromBase64(text: string): string {
  try {
    return atob(text);
  } catch {
    return filtered(text);
  }
}
