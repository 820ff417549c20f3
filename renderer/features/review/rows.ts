import type { FileDiffMetadata, SelectionSide } from '@pierre/diffs';

/** A line of the unified diff. An unchanged one goes by its number on the new side. */
export interface Row {
  side: SelectionSide;
  lineNumber: number;
  hunk: number;
  isChanged: boolean;
}

export function rowsOf({ hunks }: FileDiffMetadata): Row[] {
  return hunks.flatMap(({ hunkContent }, hunk) => {
    const run = (side: SelectionSide, index: number, length: number, isChanged: boolean): Row[] =>
      Array.from({ length }, (_row, offset) => ({ side, lineNumber: index + offset + 1, hunk, isChanged }));
    return hunkContent.flatMap((part) =>
      part.type === 'context'
        ? run('additions', part.additionLineIndex, part.lines, false)
        : [
            ...run('deletions', part.deletionLineIndex, part.deletions, true),
            ...run('additions', part.additionLineIndex, part.additions, true),
          ],
    );
  });
}
