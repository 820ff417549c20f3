const maxNamed = 20;

export function filesRestored(paths: string[]): string {
  const named = paths.slice(0, maxNamed).map((path) => JSON.stringify(path));
  const others = paths.length > maxNamed ? ` and ${paths.length - maxNamed} more` : '';
  return (
    `Sentinel here: a checkpoint was restored, which rewrote or removed ${named.join(', ')}${others}. ` +
    "Git's HEAD and index were not changed. Read these files again before you rely on them, " +
    'and redo what was undone only if you are asked to.'
  );
}

export const restoreCutShort =
  'Sentinel here: the restore of a checkpoint was cut short, so some files may be back at an earlier state. Read files again before you rely on them.';
