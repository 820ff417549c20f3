import type { Comment } from '../features/review/feature';

function placeOf({ path, side, line, lastLine, commit }: Comment): string {
  const lines = lastLine > line ? `lines ${line}-${lastLine}` : `line ${line}`;
  const version = [side === 'old' && ' before the change', commit && ` in commit ${commit}`].filter(Boolean).join('');
  return `${JSON.stringify(path)}, ${lines}${version}`;
}

/** The remarks with their places, and without the code, which is not the user's own words. */
export const remarks = (comments: Comment[]): string =>
  comments.map((comment) => `${placeOf(comment)}: ${comment.text}`).join('\n');

export function reviewComments(comments: Comment[]): string {
  const blocks = comments.map((comment) =>
    [`${placeOf(comment)}:`, ...comment.quote.map((line) => `> ${line}`), `Comment: ${comment.text}`].join('\n'),
  );
  return [
    'Sentinel here: the user reviewed the changes and left these comments. Deal with each, and say what you did. ' +
      'Lines after ">" quote the file as the user saw it, and may have moved since.',
    ...blocks,
  ].join('\n\n');
}

const readAgain = 'Read what is there again before you rely on it.';
const named = (paths: string[]): string => paths.map((path) => JSON.stringify(path)).join(' and ');

export const changeReverted = (paths: string[], line?: number): string =>
  [
    'Sentinel here: in a review, the user reverted',
    `${line === undefined ? 'changes to' : `the change near line ${line} of`} ${named(paths)}.`,
    "Git's HEAD and index were not changed. Do not redo the change unless you are asked to.",
    readAgain,
  ].join(' ');

export const revertUndone = (paths: string[]): string =>
  `Sentinel here: the user undid their revert in ${named(paths)}, so that change is back. ${readAgain}`;
